//! An author's Cargo project: starting one, keeping its copy of the SDK fresh, and building it.

mod cargo;
mod manifests;
mod scaffold;
mod sdk;

pub use cargo::{Messages, Project};
pub use scaffold::{Template, create};
