//! The half of the sandbox that is the same on every WebAssembly engine, a browser's included.
//!
//! To run a [metered](orebit_meter::meter) module on an engine, link each [`Import`] to
//! [`Import::serve`] and each [`SystemCall`] to [`SystemCall::serve`]. For a call, set the meter's
//! globals to [`Counters::start`], and call the export, in a fresh instance after those of
//! [`Outline::start_up`](orebit_meter::Outline::start_up). Then call [`System::end_call`], and hand
//! the outcome to [`Counters::finish`].
//!
//! It is for Orebit's own hosts. Only [`ProgramRole`] and [`LoadError`] are part of the promise.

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

pub use checks::ProgramRole;
pub use error::LoadError;
#[doc(hidden)]
pub use {
    checks::{check_exports, check_imports, interface_revision, missing_resolve},
    counters::{Counters, Exit, Trap},
    imports::{Guest, Import, Returns},
    link::Link,
    memory::{MEMORY, Memory},
    names::FunctionNames,
    source::{check_source, javascript_module, whole_module},
    state::State,
    system::{NumberType, System, SystemCall},
};
