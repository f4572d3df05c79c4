//! What a file's chunks add up to. Its writer and its readers work that out with the same code.

use super::chunk::{Kind, Packed};
use super::stored::{KeyframePlace, RewindPlace, StoredIndex, StoredStart};
use crate::archive;

/// No match has a later tick, so sums of ticks cannot overflow.
pub(super) const MAX_TICK: u64 = i64::MAX as u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub start: Option<StoredStart>,
    pub index: StoredIndex,
    /// One more than the last tick so far.
    pub next_tick: u64,
    /// Where the latest chunk of ticks is, or 0.
    ticks_offset: u64,
    latest: Option<Kind>,
}

impl Outline {
    pub fn first_tick(&self) -> u64 {
        self.start.as_ref().map_or(0, |start| start.first_tick)
    }

    /// Takes in the next chunk, unless it cannot come there.
    pub fn add(&mut self, offset: u64, kind: Kind, ticks: u32, payload: &Packed) -> Option<()> {
        let StoredIndex { keyframes, scripts, rewinds } = &mut self.index;
        match (kind, self.latest) {
            (Kind::Header, None) | (Kind::Map, Some(Kind::Header)) => {}
            (Kind::Start, Some(Kind::Header | Kind::Map)) => {
                let start: StoredStart = archive::decode(&payload.unpack()?)?;
                self.next_tick = Some(start.first_tick).filter(|it| (1..MAX_TICK).contains(it))?;
                self.start = Some(start);
            }
            (Kind::Header | Kind::Map | Kind::Start, _) | (_, None) => return None,
            (Kind::Keyframe, Some(Kind::Keyframe)) => {}
            (Kind::Keyframe, _) => {
                let is_new = |tick: &u64| keyframes.last().is_none_or(|last| last.tick < *tick);
                let tick = self.next_tick.checked_sub(1).filter(is_new)?;
                keyframes.push(KeyframePlace { tick, offset, ticks_offset: self.ticks_offset });
            }
            (_, Some(Kind::Start)) => return None,
            (Kind::Ticks, _) => {
                self.next_tick += u64::from(ticks);
                self.ticks_offset = offset;
            }
            (Kind::Rewind, _) => {
                let fewest = self.start.as_ref().map_or(1, |start| start.first_tick);
                let kept = payload.number().filter(|it| (fewest..=self.next_tick).contains(it))?;
                keyframes.truncate(keyframes.partition_point(|it| it.tick < kept));
                rewinds.truncate(rewinds.partition_point(|it| it.kept < kept));
                rewinds.push(RewindPlace { offset, kept });
                self.next_tick = kept;
            }
            (Kind::Script, _) => scripts.push(offset),
            (Kind::Faults | Kind::KeyframeTexts | Kind::Index | Kind::End | Kind::Write, _) => {}
        }
        self.latest = Some(kind);
        Some(())
    }

    /// How many of the match's ticks stand, if a rewind follows this offset.
    pub fn ticks_kept_at(&self, offset: u64) -> Option<u64> {
        let rewinds = &self.index.rewinds;
        rewinds.get(rewinds.partition_point(|it| it.offset < offset)).map(|it| it.kept)
    }

    /// The keyframes before a tick, and the rest.
    pub fn keyframes_around(&self, tick: u64) -> (&[KeyframePlace], &[KeyframePlace]) {
        let keyframes = &self.index.keyframes;
        keyframes.split_at(keyframes.partition_point(|it| it.tick < tick))
    }
}
