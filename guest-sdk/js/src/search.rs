//! Searches and fields.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::rc::Rc;

use orebit_sdk::glam::IVec2;
use orebit_sdk::{Field, Goal, Reached, Robot, Search};
use rquickjs::Coerced;

use crate::binding::{Binding, Bound, bindings, wrap};
use crate::convert::{FromScript, ToScript, list, to_script};
use crate::engine::{Function, Result, Value};

type Setting = Rc<dyn for<'a> Fn(Search<'a>) -> Search<'a>>;

/// A [`Search`] borrows its robot, so a script holds the way to make one.
pub struct SearchPlan {
    robot: Rc<Robot>,
    settings: Vec<Setting>,
}

impl SearchPlan {
    pub fn new(robot: Rc<Robot>) -> Self {
        let start = robot.at();
        Self { robot, settings: Vec::new() }.with(move |search| search.from(start))
    }

    fn with(&self, setting: impl for<'a> Fn(Search<'a>) -> Search<'a> + 'static) -> Self {
        let mut settings = self.settings.clone();
        settings.push(Rc::new(setting));
        Self { robot: self.robot.clone(), settings }
    }

    fn search(&self) -> Search<'_> {
        self.settings.iter().fold(self.robot.search(), |search, setting| setting(search))
    }
}

/// Runs a search that asks a script's function about each tile. Once that has thrown, the answer
/// is `None`.
fn asking<T>(
    function: &Function,
    search: impl FnOnce(&mut dyn FnMut(Reached) -> Option<Value>) -> T,
) -> Result<T> {
    let mut failure = None;
    let found = search(&mut |tile| {
        if failure.is_some() {
            return None;
        }
        let answer = tile.to_script().and_then(|tile| function.call((tile,)));
        answer.map_err(|error| failure = Some(error)).ok()
    });
    failure.map_or(Ok(found), Err)
}

pub fn is_truthy(value: &Value) -> bool {
    value.get::<Coerced<bool>>().is_ok_and(|truth| truth.0)
}

/// A number that is not NaN.
#[derive(PartialEq)]
struct Worth(f64);

impl Eq for Worth {}

impl PartialOrd for Worth {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Worth {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl Bound for SearchPlan {
    const NAME: &str = "Search";
    const METHODS: &[Binding] = bindings! { plan: Rc<SearchPlan>;
        from(start: IVec2) => plan.with(move |search| search.from(start));
        loaded() => plan.with(|search| search.loaded());
        unloaded() => plan.with(|search| search.unloaded());
        withoutDigging() => plan.with(|search| search.without_digging());
        unknown(points: Option<u32>) => plan.with(move |search| search.unknown(points));
        crowd(points: u32) => plan.with(move |search| search.crowd(points));
        effort(tiles: u32) => plan.with(move |search| search.effort(tiles));
        within(points: u32) => plan.with(move |search| search.within(points));

        each(visit: Function) => asking(&visit, |ask| {
            let stops = |answer| String::from_script(&answer).is_some_and(|word| word == "stop");
            plan.search().each(|tile| match ask(tile).is_none_or(stops) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            })
        });
        nearest(suits: Function) => asking(&suits, |ask| {
            plan.search().nearest(|tile| ask(tile).is_none_or(|answer| is_truthy(&answer)))
        });
        best(worth: Function) => asking(&worth, |ask| {
            plan.search().best(|tile| ask(tile)?.as_number().filter(|it| !it.is_nan()).map(Worth))
        });
        pathTo(goal: Goal) => plan.search().path_to(goal);
        field(sources: Vec<IVec2>) => plan.search().field(sources);
    };
}

impl Bound for Field {
    const NAME: &str = "Field";
    const METHODS: &[Binding] = bindings! { field: Rc<Field>;
        cost(at: IVec2) => field.cost(at);
        downhill(at: IVec2) => field.downhill(at);
        path(at: IVec2) => list(field.path(at));
    };
}

to_script! {
    SearchPlan, |plan| wrap::<SearchPlan>(plan);
    Field, |field| wrap::<Field>(field);
}
