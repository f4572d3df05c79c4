//! The first release's SDK, as a project of that day could use it. The test is that it compiles.
//!
//! Add to it as the SDK grows. Never change or remove a line: each stands for someone's project.
#![allow(dead_code)]

#[rustfmt::skip]
mod calls;

use orebit_sdk::Forecast;
use orebit_sdk::creature::*;
use orebit_sdk::level::*;
use orebit_sdk::prelude::*;

#[derive(Default)]
struct Least;

impl Bot for Least {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self
    }

    fn tick(&mut self, game: &Game) {
        log!("{game:?}");
    }
}

impl Level for Least {
    fn spec() -> Spec<Self> {
        Spec::new("least", "Only what it must have.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        Ok(Rules::default())
    }

    fn prepare(&mut self, _: &World) {}
}

impl Mind for Least {}

#[derive(Default)]
struct Most;

impl Level for Most {
    fn spec() -> Spec<Self> {
        Spec::new("most", "All that it may have.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        TextMap::parse(".", &Legend::default())?;
        Ok(Rules::default())
    }

    fn prepare(&mut self, _: &World) {}
    fn resume(&mut self, _: &World) {}
    fn animate(&mut self, _: &World) {}
    fn finish(&mut self, _: &World) {}
    fn failed(&mut self, _: &World, _: &Mistake) {}
}

impl Mind for Most {
    fn think(&mut self, _: &mut Creature<'_>) {}
    fn on_attribute_changed(&mut self, _: &mut Creature<'_>, _: &Change) {}
    fn on_die(&mut self, _: &World, _: &Death<'_>) {}
    fn on_escape(&mut self, _: &mut Creature<'_>, _: EntityId) {}
    fn on_follow(&mut self, _: &mut Creature<'_>, _: EntityId) {}
    fn on_sleep(&mut self, _: &mut Creature<'_>) {}
}

export_bot!(Least);
orebit_sdk::export_levels!(Least, Most);

/// Reads each field as its type.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),* })*) => {$(
        const _: fn(&$owner) = |owner| { $(let _: &$type = &owner.$field;)* };
    )*};
}

fields! {
    Entity {
        id: EntityId, at: IVec2, owner: Seat, kind: KindId, is_home: bool, health: u32, cargo: u32,
        attributes: [i32; 6]
    }
    Goal { at: IVec2, within: u32 }
    Reached { at: IVec2, tile: Option<Tile>, cost: u32 }
    World {
        grid: Grid, entities: Entities, players: Players, environment: Environment,
        settings: Settings
    }
    Mistake { failure: orebit_sdk::abi::Failure, line: Option<&std::panic::Location<'_>> }
    Placement { at: IVec2, kind: KindId, owner: Seat, home: bool }
    MapError { line: usize, column: usize, problem: String }
    Creature<'_> { world: &World, body: Entity, species: &Species, rng: &mut Rng }
    Change { attribute: Attribute, by: Option<EntityId>, amount: i32, value: i32, from: IVec2 }
    Death<'_> { name: &str, at: IVec2, killer: Option<EntityId> }
    Personality { aggression: u32, caution: u32, restlessness: u32 }
    Rhythm { fighting: u32, idle: u32, asleep: u32 }
    Species {
        kind: KindId, personality: Personality, rhythm: Rhythm, senses: u32, territory: u32,
        pursuit: Pursuit, healing: u32, returns_after: Option<u32>, judges: Judges
    }
    orebit_harness::Difference { tick: u64, given: String, recorded: String }
}

fn values(at: IVec2, id: EntityId, judges: &mut Judges) {
    let _: [Aim; 5] =
        [Aim::Here, Aim::Towards(Dir::East), Aim::At(id), Dir::East.into(), id.into()];
    let _ = [Mood::Asleep, Mood::Idle, Mood::Following(id), Mood::Escaping(id)];
    let _ = [Pursuit::Line, Pursuit::Trail, Pursuit::InStep];
    let _ = [Personality::SAVAGE, Personality::STEADY, Personality::CAUTIOUS];
    let _: [u32; 5] = [draw::WHITE, draw::RED, draw::GREEN, draw::BLUE, draw::YELLOW];
    let _: (u32, Goal, &dyn Mind) = (Creatures::EVENTS, at.into(), &Instinct);
    let _: (IVec2, u32) = (at.step(Dir::East), at.steps_to(ivec2(0, 0)));
    let _: ([IVec2; 4], Option<Dir>) = (at.neighbours(), at.dir_to(at));
    let _: [Command; 2] = [Order::nothing().into(), Order::nothing().repeat(1).into()];
    let _: (Creatures, Tasks, Rng, Goal, Legend, Judges) = Default::default();
    let _: fn() -> Box<dyn orebit_core::Script> = link;
    judges.target = |_, _| Some(0_i64);
    judges.threat = |_, _| Some(0_i64);
    judges.danger = |_, _| 0_i64;
    judges.stroll = |_, _| 0_u32;
    copied::<(Entity, Goal, Reached, Aim, Mood, Change, Personality, Rhythm, SpeciesId)>();
    cloned::<(Game, Robot, Order, Rng, Species, Forecast, Legend, TextMap)>();
}

fn copied<T: Copy + Eq + std::fmt::Debug>() {}

fn cloned<T: Clone + std::fmt::Debug>() {}
