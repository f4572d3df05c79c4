//! The half of the sandbox that is the same on every WebAssembly engine.
//!
//! To run a [metered](orebit_meter::meter) module on another engine, link each [`Import`] to
//! [`Import::serve`], set the meter's globals to [`Counters::start`], call the export, and hand
//! the outcome to [`Counters::finish`].
//!
//! It is public for our tests on a second engine, and is not part of the promise.

mod counters;
mod imports;
mod state;

pub use counters::{Counters, Exit, Trap};
pub use imports::{Guest, Import, Returns};
pub use state::State;

/// The name under which a script exports its memory.
pub const MEMORY: &str = "memory";
