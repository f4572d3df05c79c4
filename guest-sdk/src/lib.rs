//! Write bots and levels for Orebit.
//!
//! A bot implements [`Bot`], reads the [`Game`], and orders its [`Robot`]s, either tick by tick or
//! from straight-line [`Tasks`]. A level starts from [`level`]. This is a whole bot:
//!
//! ```
//! use orebit_sdk::prelude::*;
//!
//! struct Digger;
//!
//! impl Bot for Digger {
//!     fn new(_: &Game, _: &mut Params) -> Self {
//!         Self
//!     }
//!
//!     fn tick(&mut self, game: &Game) {
//!         for bot in game.bots() {
//!             let result = if bot.is_full() { bot.deliver() } else { bot.gather(50) };
//!             if result == Err(Reason::Blocked) {
//!                 log!("{bot} is stuck");
//!             }
//!         }
//!     }
//! }
//!
//! export_bot!(Digger);
//! ```
//!
//! Costs are given in fuel, which is about one unit for each WebAssembly instruction. They are
//! rough guides for a release build. By default a bot has 10 million a tick.
//!
//! # What later releases keep
//!
//! A project that compiles against this SDK compiles against every later one. The promise covers
//! all that these pages show, and [`glam`] as it is re-exported here. Types marked
//! `#[non_exhaustive]` may grow, and a trait gains only methods that have defaults. Fuel costs,
//! and which of several equal paths a search takes, may change when a script is built again.

mod bot;
pub mod creature;
pub mod draw;
mod geometry;
pub mod level;
pub mod prelude;
mod rng;
mod services;
#[doc(hidden)]
pub mod sys;

#[cfg(feature = "forward")]
pub use bot::Forecast;
#[cfg(any(not(target_arch = "wasm32"), feature = "link"))]
pub use bot::link_bot;
pub use bot::{
    Aim, Bot, Entity, Field, Game, Goal, Order, Params, Reached, Repeat, Robot, Search, Tasks,
    beside, race,
};
pub use geometry::Place;
pub use glam;
pub use orebit_abi as abi;
pub use rng::Rng;
pub use services::{NativeError, fuel_left, native};
