//! An author's project: starting one, keeping its copy of the SDK fresh, building it, and
//! putting it back into a match whenever it is saved.
//!
//! It prints nothing of its own, though a build can pass on what a compiler prints.

mod cargo;
mod clang;
mod folders;
mod go;
mod language;
mod lineup;
mod loading;
mod local_paths;
mod manifests;
mod project;
mod reload;
mod rust_target;
mod scaffold;
mod sdk;
mod stamps;
mod template;
mod tool;
mod watch;

pub use language::Language;
pub use lineup::{Lineup, Scripts};
pub use loading::{build_if_project, load_bot, load_level, read_map};
pub use project::{Build, Messages, Progress, Project};
pub use reload::{DevMatch, LogEntry, Reloaded};
pub use scaffold::create;
pub use template::Template;
pub use watch::{Change, MapFile, Watcher};
