//! An author's Cargo project: starting one, keeping its copy of the SDK fresh, building it, and
//! putting it back into a match whenever it is saved.
//!
//! It prints nothing of its own, though a build can pass on what Rust's tools print.

mod cargo;
mod lineup;
mod manifests;
mod reload;
mod scaffold;
mod sdk;
mod watch;

pub use cargo::{Build, Messages, Progress, Project};
pub use lineup::{Lineup, Scripts};
pub use reload::{DevMatch, LogEntry, Reloaded};
pub use scaffold::{Template, create};
pub use watch::{Change, MapFile, Watcher};
