//! The module `orebit`, which a script can import.

use std::cell::RefCell;

use orebit_sdk::abi::{EntityId, Variant};
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::{Rng, Tasks, beside, draw, fuel_left, native};
use rquickjs::module::{Declarations, Exports, ModuleDef};
use rquickjs::{Ctx, Exception, Module, Persistent};

use crate::binding::{Binding, bindings, class, define, wrap};
use crate::convert::{ToScript, object, record};
use crate::engine::{Function, Object, Result, Value, context};
use crate::records::Bits;
use crate::{geometry, orders, services, tasks, waits};

const FUNCTIONS: &[Binding] = bindings! {
    ivec2(x: i32, y: i32) => ivec2(x, y);
    beside(at: IVec2) => beside(at);
    race(first: Function, second: Function) => waits::promise(tasks::race(first, second));
    fuelLeft() => fuel_left();
    native(name: String, args: Option<Vec<Variant>>) => {
        let answer = native(&name, &args.unwrap_or_default());
        answer.map_err(|error| Exception::throw_message(&context(), error.message()))
    };
};

const CONSTRUCTORS: &[Binding; 2] = bindings! {
    Tasks() => wrap::<RefCell<Tasks>>(RefCell::default());
    Rng(seed: Bits) => Rng::new(seed.0);
};

type Make = fn() -> Result<Value>;

const VALUES: [(&str, Make); 6] = [
    ("Tasks", || class::<RefCell<Tasks>>(&CONSTRUCTORS[0])),
    ("Rng", || class::<RefCell<Rng>>(&CONSTRUCTORS[1])),
    ("Order", || with(orders::ORDERS, object([])?)),
    ("Goal", || with(geometry::GOALS, object([])?)),
    ("NEWEST", || EntityId::NEWEST.to_script()),
    ("draw", || {
        let colours = record! {
            WHITE: draw::WHITE,
            RED: draw::RED,
            GREEN: draw::GREEN,
            BLUE: draw::BLUE,
            YELLOW: draw::YELLOW,
        };
        with(services::DRAWINGS, colours?)
    }),
];

fn with(functions: &'static [Binding], object: Object) -> Result<Value> {
    define(&object, functions)?;
    object.to_script()
}

pub fn declare() -> Result<()> {
    Module::declare_def::<Orebit, _>(context(), "orebit").map(drop)
}

struct Orebit;

impl ModuleDef for Orebit {
    fn declare(declarations: &Declarations<'_>) -> Result<()> {
        let mut names = FUNCTIONS.iter().map(|it| it.name).chain(VALUES.map(|(name, _)| name));
        names.try_for_each(|name| declarations.declare(name).map(drop))
    }

    fn evaluate<'js>(lender: &Ctx<'js>, exports: &Exports<'js>) -> Result<()> {
        let export = |name: &str, value: Value| {
            exports.export(name, Persistent::save(&context(), value).restore(lender)?).map(drop)
        };
        FUNCTIONS.iter().try_for_each(|it| export(it.name, it.function()?.into_value()))?;
        VALUES.iter().try_for_each(|(name, make)| export(name, make()?))
    }
}
