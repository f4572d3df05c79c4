//! The half of the sandbox that is the same on every WebAssembly engine, a browser's included.
//!
//! To run a [metered](orebit_meter::meter) module on an engine, link each [`Import`] to
//! [`Import::serve`] and each [`SystemCall`] to [`SystemCall::serve`]. For a call, set the meter's
//! globals to [`Counters::start`], and call the export, in a fresh instance after those of
//! [`Outline::start_up`](orebit_meter::Outline::start_up). Then call [`System::end_call`], and hand
//! the outcome to [`Counters::finish`].
//!
//! It is for Orebit's own hosts. Only what `orebit-runtime` documents of it is part of the promise.

mod checks;
mod counters;
mod error;
mod imports;
mod link;
mod memory;
mod names;
mod source;
mod state;
mod system;

pub use checks::{ProgramRole, check_exports, check_imports, interface_revision, missing_resolve};
pub use counters::{Counters, Exit, Trap};
pub use error::LoadError;
pub use imports::{Guest, Import, Returns};
pub use link::Link;
pub use memory::{MEMORY, Memory};
pub use names::FunctionNames;
pub use source::{check_source, javascript_module, whole_module};
pub use state::State;
pub use system::{NumberType, System, SystemCall};
