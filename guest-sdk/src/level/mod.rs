//! Write levels: scripts that build the world, set the goal and run everything that no player does.
//!
//! Implement [`Level`], and list your levels in [`export_levels!`](crate::export_levels).
//!
//! ```
//! use orebit_sdk::glam::ivec2;
//! use orebit_sdk::level::*;
//!
//! #[derive(Default)]
//! struct Stroll;
//!
//! impl Level for Stroll {
//!     fn spec() -> Spec<Self> {
//!         Spec::new("stroll", "Walk to the east edge.")
//!     }
//!
//!     fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
//!         let mut bot = Kind::new("bot", 'b');
//!         bot.unit = true;
//!         bot.points = 1;
//!         bot.allow(&[Op::Move]);
//!         let mut rules = Rules::default();
//!         rules.width = 8;
//!         rules.height = 1;
//!         rules.kinds = vec![bot];
//!         Ok(rules)
//!     }
//!
//!     fn prepare(&mut self, world: &World) {
//!         world.entities.spawn(KindId(0), ivec2(0, 0)).owner(Seat(1));
//!     }
//!
//!     fn animate(&mut self, world: &World) {
//!         if world.entities.at(ivec2(7, 0)).is_some() {
//!             world.environment.end(Verdict::Won, None, "You made it.");
//!         }
//!     }
//! }
//!
//! orebit_sdk::export_levels!(Stroll);
//! # fn main() {}
//! ```

mod act;
mod entities;
mod environment;
mod grid;
mod mistake;
mod orders;
pub(crate) mod pack;
mod players;
mod settings;
mod spec;
mod text_map;
mod values;
mod world;

pub use act::Act;
pub use entities::{Entities, Spawn};
pub use environment::{Ending, Environment};
pub use grid::Grid;
pub use mistake::Mistake;
pub use orebit_abi::{
    Appearance, Attribute, AttributeSpec, Command, Dir, EntityId, Event, EventKind, Kind, KindId,
    Node, Op, RefusalId, RefusalSpec, Rules, Seat, Sprite, Status, StatusId, Team, TeamId, Terrain,
    Tile, TileTag, ValueId, ValueSpec, Variant, VariantType, Verb, VerbId, Verdict, Visibility,
};
pub use players::Players;
pub use settings::{Setting, Settings};
pub use spec::Spec;
pub use text_map::{Legend, MapError, Placement, TextMap};
pub use values::Values;
pub use world::World;

pub use crate::Entity;

/// One game: its rules, its world and its goal.
///
/// A level reads the world as the last tick left it. What it orders runs first in the tick being
/// decided, before any player's command, so a read never shows an order of the same call.
pub trait Level: Default + 'static {
    /// The level's name, players, settings and published functions.
    fn spec() -> Spec<Self>;

    /// Gives the rules, before the world exists. It runs once per instance, ahead of all else.
    ///
    /// An error refuses the settings: say what does not fit, and what would.
    fn configure(&mut self, settings: &Settings) -> Result<Rules, String>;

    /// Builds the world, as tick 0. The first players are already seated.
    fn prepare(&mut self, world: &World);

    /// Runs in place of [`prepare`](Self::prepare) when this instance takes over a match that is
    /// under way. Read back from the world whatever the level keeps in memory.
    fn resume(&mut self, _world: &World) {}

    /// Runs on every tick after tick 0.
    fn animate(&mut self, _world: &World) {}

    /// Runs on every tick after tick 0 if the rules have [`resolves`](Rules::resolves), once the
    /// players' commands have run and before damage lands.
    ///
    /// It reads the world as those commands left it, and its orders take effect in the same tick.
    /// It can answer each of [`World::acts`], or [refuse](World::refuse) it.
    fn resolve(&mut self, _world: &World) {}

    /// Runs after the last tick, and its orders are part of that tick: the place for last scores,
    /// and for the verdict when time ran out. [`Environment::ending`] says why the match is over.
    /// Nothing runs later to be told if one of its orders fails.
    fn finish(&mut self, _world: &World) {}

    /// Is told of each order that failed in the last tick, unless it was only an
    /// [attempt](World::attempt). By default the match ends, with an error that names the order,
    /// the reason and the line that gave it.
    fn failed(&mut self, _world: &World, mistake: &Mistake) {
        crate::sys::fail(&mistake.to_string());
    }

    /// The level's memory as bytes, so that a match in which it is linked natively can be saved,
    /// restored and cloned. By default it cannot. In the sandbox every level can, without this.
    ///
    /// Leave out what [`configure`](Self::configure) sets. A level that keeps all else in the world
    /// gives `Some(Vec::new())`.
    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    /// Takes back the memory that [`save`](Self::save) gave, just after
    /// [`configure`](Self::configure).
    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        if saved.is_empty() { Ok(()) } else { Err("it does not implement `Level::restore`".into()) }
    }
}
