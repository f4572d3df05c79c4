//! The `.orb` format, and the ways of playing one back.
//!
//! A file is a magic number and a format version, then chunks: a header and any map, then ticks,
//! scripts, fault texts and keyframes as the match produces them, any index, and an end record.

mod chunk;
mod compare;
mod copy;
mod cursor;
mod error;
mod framer;
mod interventions;
mod keyframe;
mod modules;
mod nodes;
mod outline;
mod playback;
mod reader;
mod rerun;
mod revive;
mod salvage;
mod script_index;
mod segment;
mod shadow;
mod source;
mod stored;
mod stretch;
mod survey;
mod ticks;
mod torn;
mod writer;

pub(crate) use chunk::Packed;
pub use compare::{CompareError, Split, compare};
pub(crate) use compare::{NO_NODE, first_different_node};
pub use error::{Mismatch, RecordError, ReplayError};
pub use interventions::Interventions;
pub use playback::{Checkpoint, Playback};
pub use reader::{EarlierFile, Replay};
pub use rerun::Rerun;
pub use salvage::Salvage;
pub use shadow::{Shadow, ShadowTick};
pub use source::ReplaySource;
pub use stretch::{Sequel, Stretch};
pub use torn::{LogEnd, find_log_end, write_mark};
pub use writer::ReplayWriter;

/// The version of the file's layout that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// The high first byte marks it as binary, and the line ends catch a transfer that rewrote them.
const MAGIC: [u8; 8] = *b"\x89ORB\r\n\x1a\n";
