//! An author's Cargo project: starting one, keeping its copy of the SDK fresh, building it, and
//! putting it back into a match whenever it is saved.
//!
//! It prints nothing of its own, though a build can pass on what Rust's tools print.

mod cargo;
mod lineup;
mod local_paths;
mod manifests;
mod project;
mod reload;
mod rust_target;
mod scaffold;
mod sdk;
mod tool;
mod watch;

pub use lineup::{Lineup, Scripts};
pub use project::{Build, Messages, Progress, Project};
pub use reload::{DevMatch, LogEntry, Reloaded};
pub use scaffold::{Template, create};
pub use watch::{Change, MapFile, Watcher};
