//! Write bots and levels for Orebit.

pub mod creature;
pub mod draw;
mod geometry;
pub mod level;
mod rng;
mod services;
#[doc(hidden)]
pub mod sys;

pub use geometry::Place;
pub use glam;
pub use orebit_abi as abi;
pub use rng::Rng;
pub use services::{NativeError, fuel_left, log_line, native};
