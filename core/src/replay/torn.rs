//! Tells a write that a power cut has torn from damage further back.
//!
//! A host that syncs each write before the next starts each with a mark. A sound mark so shows that
//! all before it had reached the disk.

use orebit_abi::Seat;

use super::chunk::{self, Chunk, Kind, Packed};
use super::error::ReplayError;
use super::segment::{check_preamble, read_ticks};
use super::source::ReplaySource;
use super::survey::{Found, survey};
use super::ticks;

/// What starts a write at `offset`. It holds the offset, so no copy of it can pass for a mark.
pub fn write_mark(offset: u64) -> Vec<u8> {
    let mut mark = Vec::new();
    Packed::stored(&offset.to_le_bytes()).write(&mut mark, Kind::Write, Seat::LEVEL, 0);
    mark
}

/// Where a log can be carried on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogEnd {
    /// Its length up to the last chunk that ends with a whole tick.
    pub kept: u64,
    /// Whether it has damage, which no sign of a later write follows.
    pub is_damaged: bool,
    /// Whether it stops in the middle of a chunk.
    pub is_unfinished: bool,
}

/// Fails if the log is damaged anywhere but in its last write.
pub fn find_log_end(source: &dyn ReplaySource) -> Result<LogEnd, ReplayError> {
    check_preamble(source)?;
    let (mut tick_chunks, mut has_marks, mut damage) = (Vec::new(), false, None);
    let mut is_unfinished = false;
    survey(source, |found| {
        let (chunk, payload) = match found {
            Found::Sound(chunk, payload) => (chunk, payload),
            Found::Damage(offset, _) => {
                damage.get_or_insert(offset);
                return Ok(());
            }
            Found::Unfinished => {
                is_unfinished = true;
                return Ok(());
            }
        };
        let is_mark = chunk.kind == Kind::Write && payload.number() == Some(chunk.offset);
        match (damage, chunk.kind) {
            // Without marks, any chunk of ticks may be a write of its own.
            (Some(offset), kind) if is_mark || (kind == Kind::Ticks && !has_marks) => {
                return Err(chunk::corrupt(offset));
            }
            (None, Kind::Ticks) => tick_chunks.push(chunk.offset),
            _ => has_marks |= is_mark,
        }
        Ok(())
    })?;
    for offset in tick_chunks.into_iter().rev() {
        let chunk = Chunk::expect(source, offset, Kind::Ticks)?;
        if ticks::ends_whole(&read_ticks(source, &chunk)?.0) {
            return Ok(LogEnd { kept: chunk.end(), is_damaged: damage.is_some(), is_unfinished });
        }
    }
    Err(damage.map_or(ReplayError::CutOff(None), chunk::corrupt))
}
