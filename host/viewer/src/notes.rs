//! A script's logs and drawings, as `page/logs.js` reads them.

use std::ops::Range;

pub(crate) use crate::notes_json::{is_empty, to_json};

/// The page asks for notes in blocks of this many ticks.
const BLOCK_TICKS: u64 = 64;

/// Only a player's script can be shown a recorded world.
pub(crate) const NONE_OF_THE_LEVEL: &str = "A replay has the level's echoes, but not its log.";

pub(crate) fn ticks_of(block: u32) -> Range<u64> {
    u64::from(block) * BLOCK_TICKS..(u64::from(block) + 1) * BLOCK_TICKS
}
