//! A script's logs and drawings, as `page/logs.js` reads them.

use std::ops::Range;

use orebit_core::Notes;
use orebit_core::abi::Drawing;
use serde_json::{Value, json};

/// The page asks for notes in blocks of this many ticks.
const BLOCK_TICKS: u64 = 64;

/// Only a player's script can be shown a recorded world.
pub(crate) const NONE_OF_THE_LEVEL: &str = "A replay has the level's echoes, but not its log.";

pub(crate) fn ticks_of(block: u32) -> Range<u64> {
    u64::from(block) * BLOCK_TICKS..(u64::from(block) + 1) * BLOCK_TICKS
}

pub(crate) fn is_empty(notes: &Notes) -> bool {
    notes.lines.is_empty() && notes.drawings.is_empty()
}

pub(crate) fn to_json(tick: u64, notes: &Notes) -> Value {
    let drawings = Drawing::decode(&notes.drawings).map(|(drawing, text)| {
        let Drawing { shape, colour, from, to, .. } = drawing;
        json!([shape, colour, from.x, from.y, to.x, to.y, String::from_utf8_lossy(text)])
    });
    json!({"tick": tick, "lines": notes.lines, "drawings": Value::from_iter(drawings)})
}
