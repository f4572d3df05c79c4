//! What can be learned from a replay: each player's [`Statistics`], and an [`Export`] of every tick.
//!
//! Both follow a [`Playback`](orebit_core::Playback) one tick at a time, in memory that does not
//! grow with the replay's length. Nothing here knows of files, so a page can use it too.

mod export;
mod features;
mod statistics;

pub use export::{Export, ExportError};
pub use features::{has_action, has_bank, has_cargo};
pub use statistics::{Row, Statistics};
