//! The `.orb` format, and the ways of playing one back.
//!
//! A file is a magic number and a format version, then chunks: a header and any map, then ticks,
//! scripts and fault texts as the match produces them, and an end record.

mod chunk;
mod compare;
mod error;
mod interventions;
mod nodes;
mod playback;
mod reader;
mod rerun;
mod revive;
mod script_index;
mod shadow;
mod stored;
mod ticks;
mod writer;

pub(crate) use chunk::Packed;
pub use compare::{CompareError, Split, compare};
pub(crate) use compare::{NO_NODE, first_different_node};
pub use error::{Mismatch, RecordError, ReplayError};
pub use interventions::Interventions;
pub use playback::{Checkpoint, Playback};
pub use reader::Replay;
pub use rerun::Rerun;
pub use shadow::{Shadow, ShadowTick};
pub use writer::ReplayWriter;

/// The version of the file's layout that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// The high first byte marks it as binary, and the line ends catch a transfer that rewrote them.
const MAGIC: [u8; 8] = *b"\x89ORB\r\n\x1a\n";
