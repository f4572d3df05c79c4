//! Shows Orebit matches in a browser.
//!
//! The page is one HTML file that holds its scripts and the core, compiled to WebAssembly, and
//! plays the command log itself. [`Export`] puts a replay in that file too. A [`Server`] serves it
//! with a replay, or with a match that a [`Live`] handle feeds as it is played.

mod export;
mod guard;
mod live;
mod notes;
mod page;
mod server;
mod shadows;

pub use export::{Export, ExportError};
pub use live::Live;
pub use server::Server;
