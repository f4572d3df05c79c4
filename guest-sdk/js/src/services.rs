//! Parameters, random numbers and drawings.

use std::cell::RefCell;
use std::rc::Rc;

use orebit_sdk::glam::IVec2;
use orebit_sdk::{Params, Rng, draw};

use crate::binding::{Binding, Bound, bindings, wrap};
use crate::convert::{ToScript, from_script, list, to_script};
use crate::engine::{Object, Result, Value, type_error};
use crate::records::Bits;

/// The parameters, while `init` runs.
pub type OpenParams = RefCell<Option<Params>>;

/// A parameter's default, which gives its type.
enum Fallback {
    Number(f64),
    Bool(bool),
    Text(String),
}

fn read<T>(params: &OpenParams, get: impl FnOnce(&mut Params) -> T) -> Result<T> {
    let closed = || type_error("parameters can be read only while `init` runs");
    params.borrow_mut().as_mut().map(get).ok_or_else(closed)
}

impl Bound for OpenParams {
    const NAME: &str = "Params";
    const METHODS: &[Binding] = bindings! { params: Rc<OpenParams>;
        get(name: String, fallback: Fallback) => read(&params, |params| match fallback {
            Fallback::Number(number) => params.get(&name, number).to_script(),
            Fallback::Bool(truth) => params.get(&name, truth).to_script(),
            Fallback::Text(text) => params.get(&name, text).to_script(),
        });
        getIn(name: String, fallback: f64, least: f64, most: f64) => {
            read(&params, |params| params.get_in(&name, fallback, least..=most))
        };
    };
}

impl Bound for RefCell<Rng> {
    const NAME: &str = "Rng";
    const METHODS: &[Binding] = bindings! { rng: Rc<RefCell<Rng>>;
        state() => Bits(rng.borrow().state());
        nextU64() => Bits(rng.borrow_mut().next_u64());
        below(n: u32) => rng.borrow_mut().below(n);
        range(start: i32, end: i32) => rng.borrow_mut().range(start..end);
        chance(num: u32, den: u32) => rng.borrow_mut().chance(num, den);
        dir() => rng.borrow_mut().dir();
        dirs() => list(rng.borrow_mut().dirs());
        pick(items: Vec<Value>) => rng.borrow_mut().pick(&items).cloned();
        shuffle(items: List) => {
            let List(array, mut items) = items;
            rng.borrow_mut().shuffle(&mut items);
            (0_u32..).zip(items).try_for_each(|(index, item)| array.set(index, item))
        };
    };
}

/// An array that is to be changed, and its items.
struct List(Object, Vec<Value>);

from_script! {
    Fallback, "a number, a boolean or a string", |value| {
        let number = value.as_number().map(Fallback::Number);
        let text = || String::from_script(value).map(Fallback::Text);
        number.or(value.as_bool().map(Fallback::Bool)).or_else(text)
    };
    List, "an array", |value| Some(List(value.as_array()?.as_object().clone(), Vec::from_script(value)?));
}

to_script! {
    Rng, |rng| wrap::<RefCell<Rng>>(RefCell::new(rng));
}

/// The functions of `draw`.
pub const DRAWINGS: &[Binding] = bindings! {
    line(from: IVec2, to: IVec2, colour: u32) => draw::line(from, to, colour);
    path(tiles: Vec<IVec2>, colour: u32) => draw::path(&tiles, colour);
    tile(at: IVec2, colour: u32) => draw::tile(at, colour);
    tiles(corner: IVec2, opposite: IVec2, colour: u32) => draw::tiles(corner, opposite, colour);
    label(at: IVec2, text: String, colour: u32) => draw::label(at, &text, colour);
};
