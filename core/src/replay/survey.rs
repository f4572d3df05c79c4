//! Finds the sound chunks of a file, however much of it is damaged.

use super::chunk::{self, Chunk, FRAME_BYTES, Packed};
use super::error::ReplayError;
use super::segment::FIRST_CHUNK;
use super::source::{ReplaySource, read_up_to};

const WINDOW_BYTES: usize = 64 << 10;

pub(super) enum Found {
    /// A chunk whose checksums pass.
    Sound(Chunk, Packed),
    /// Bytes from this offset, up to whatever is found next, that are no sound chunk. Their frame may
    /// be sound.
    Damage(u64, Option<Chunk>),
    /// The start of a chunk, in which the file stops.
    Unfinished,
}

/// Gives `visit` all that a file holds after its first bytes.
pub(super) fn survey(
    source: &dyn ReplaySource,
    mut visit: impl FnMut(Found) -> Result<(), ReplayError>,
) -> Result<(), ReplayError> {
    let mut offset = FIRST_CHUNK;
    while offset < source.size() {
        let (found, next) = match Chunk::at(source, offset) {
            Ok(None) => (Found::Unfinished, source.size()),
            Ok(Some(chunk)) => match chunk.read(source) {
                Ok(payload) => (Found::Sound(chunk, payload), chunk.end()),
                Err(ReplayError::Damaged(_)) => (Found::Damage(offset, Some(chunk)), chunk.end()),
                Err(error) => return Err(error),
            },
            Err(ReplayError::Damaged(_)) => {
                (Found::Damage(offset, None), next_frame(source, offset + 1)?)
            }
            Err(error) => return Err(error),
        };
        visit(found)?;
        offset = next;
    }
    Ok(())
}

/// The offset of the first frame from `offset` on, or the file's size.
fn next_frame(source: &dyn ReplaySource, mut offset: u64) -> Result<u64, ReplayError> {
    // The window grows, so that many short searches cost no more than one long one.
    let mut window = FRAME_BYTES;
    while offset < source.size() {
        let bytes = read_up_to(source, offset, window + FRAME_BYTES - 1)?;
        if let Some(place) = bytes.windows(FRAME_BYTES).position(chunk::is_frame) {
            return Ok(offset + place as u64);
        }
        offset += window as u64;
        window = WINDOW_BYTES.min(2 * window);
    }
    Ok(source.size())
}
