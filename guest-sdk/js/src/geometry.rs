//! Places, directions and goals.

use orebit_sdk::abi::{Dir, Pos};
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::{Goal, Place};

use crate::binding::{Binding, Bound, bindings, instance};
use crate::convert::{ToScript, field, from_script, list, to_script};
use crate::engine::{Result, Value};

impl Bound for IVec2 {
    const NAME: &str = "Place";
    const METHODS: &[Binding] = bindings! { at: IVec2;
        step(dir: Dir) => at.step(dir);
        stepsTo(other: IVec2) => at.steps_to(other);
        neighbours() => list(at.neighbours());
        dirTo(other: IVec2) => at.dir_to(other);
        add(other: IVec2) => at.saturating_add(other);
        sub(other: IVec2) => at.saturating_sub(other);
        equals(other: Option<IVec2>) => Some(at) == other;
        toString() => format!("({}, {})", at.x, at.y);
    };
}

impl ToScript for IVec2 {
    fn to_script(self) -> Result<Value> {
        let place = instance::<Self>()?;
        place.set("x", self.x)?;
        place.set("y", self.y)?;
        place.to_script()
    }
}

impl Bound for Goal {
    const NAME: &str = "Goal";
    const METHODS: &[Binding] = bindings! { goal: Goal;
        stepsFrom(at: IVec2) => goal.steps_from(at);
    };
}

impl ToScript for Goal {
    fn to_script(self) -> Result<Value> {
        let goal = instance::<Self>()?;
        goal.set("at", self.at.to_script()?)?;
        goal.set("within", self.within)?;
        goal.to_script()
    }
}

/// The members of `Goal`.
pub const GOALS: &[Binding] = bindings! {
    near(at: IVec2, within: u32) => Goal::near(at, within);
};

from_script! {
    IVec2, "a place, with numbers x and y", |value| Some(ivec2(field(value, "x")?, field(value, "y")?));
    Dir, "\"north\", \"east\", \"south\" or \"west\"", |value| {
        Dir::from_word(&String::from_script(value)?)
    };
    Goal, "a place or a goal", |value| match field(value, "within") {
        Some(within) => Some(Goal::near(field(value, "at")?, within)),
        None => IVec2::from_script(value).map(Goal::from),
    };
}

to_script! {
    Pos, |at| IVec2::from(at.xy());
    Dir, |dir| dir.name();
}
