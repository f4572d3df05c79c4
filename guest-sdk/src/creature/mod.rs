//! Creatures for levels: they sleep, wander, hunt, flee, die and return, at little cost in fuel.
//!
//! A level keeps one [`Creatures`], fills its spawn table in `configure`, and hands it each callback.
//! A [`Species`] gives the numbers, a [`Mind`] the reflexes, and [`Judges`] the taste.
//!
//! ```
//! use orebit_sdk::creature::{Creatures, Instinct, Personality, Species};
//! use orebit_sdk::glam::ivec2;
//! use orebit_sdk::level::*;
//!
//! #[derive(Default)]
//! struct Den(Creatures);
//!
//! impl Level for Den {
//!     fn spec() -> Spec<Self> {
//!         Spec::new("den", "One wolf.")
//!     }
//!
//!     fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
//!         let mut species = Species::new(KindId(0));
//!         species.personality = Personality::SAVAGE;
//!         let wolves = self.0.add_species(species, Instinct);
//!         self.0.add(wolves, "greyback", ivec2(9, 9));
//!
//!         let mut wolf = Kind::new("wolf", 'w');
//!         wolf.health = 80;
//!         wolf.points = 1;
//!         wolf.damage = 15;
//!         wolf.allow(&[Op::Move, Op::Attack]);
//!         let mut rules = Rules::default();
//!         rules.kinds = vec![wolf];
//!         rules.level_events = Creatures::EVENTS;
//!         Ok(rules)
//!     }
//!
//!     fn prepare(&mut self, world: &World) {
//!         self.0.prepare(world);
//!     }
//!
//!     fn resume(&mut self, world: &World) {
//!         self.0.resume(world);
//!     }
//!
//!     fn animate(&mut self, world: &World) {
//!         self.0.animate(world);
//!     }
//! }
//! ```

mod body;
mod judges;
mod mind;
mod movement;
mod souls;
mod species;
mod wheel;

pub use body::{Creature, Mood};
pub use judges::Judges;
pub use mind::{Change, Death, Instinct, Mind};
pub use souls::{Creatures, SpeciesId};
pub use species::{Personality, Pursuit, Rhythm, Species};
