//! An unbroken run of ticks from a damaged file.

use std::io::Write;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::chunk::{Chunk, Kind, Packed};
use super::copy::Copier;
use super::error::ReplayError;
use super::outline::Outline;
use super::segment::{Heading, read_ticks};
use super::source::ReplaySource;
use super::stored::{StoredEnd, StoredStart};
use super::ticks;
use super::writer::put_header;
use crate::archive;

/// Ticks that can be written as a replay that plays by itself.
#[derive(Debug)]
pub struct Stretch {
    source: Arc<dyn ReplaySource>,
    heading: Arc<Heading>,
    outline: Outline,
    /// Its chunks, after the header and the start.
    ranges: Vec<Range<u64>>,
    /// The latest chunk that completes a tick, and that tick.
    last: Option<(Chunk, u64)>,
    /// What it takes from the next files of a chain.
    sequels: Vec<Self>,
}

/// The first ticks of a file that has lost the keyframe before them. They can only follow the
/// stretch that ends the file before it.
#[derive(Debug)]
pub struct Sequel(pub(super) Stretch);

impl Stretch {
    /// One with no chunks yet, unless its start is impossible.
    pub(super) fn new(
        source: &Arc<dyn ReplaySource>,
        heading: &Arc<Heading>,
        start: Option<&StoredStart>,
    ) -> Option<Self> {
        let mut outline = Outline::default();
        let nothing = Packed::stored(&[]);
        outline.add(0, Kind::Header, 0, &nothing)?;
        if let Some(start) = start {
            outline.add(0, Kind::Start, 0, &Packed::stored(&archive::encode(start)))?;
            outline.add(0, Kind::Keyframe, 0, &nothing)?;
        }
        let (source, heading) = (source.clone(), heading.clone());
        Some(Self { source, heading, outline, ranges: Vec::new(), last: None, sequels: Vec::new() })
    }

    pub(super) fn next_tick(&self) -> u64 {
        self.outline.next_tick
    }

    pub(super) fn has_ticks(&self) -> bool {
        self.last.is_some()
    }

    /// Takes in a chunk, and whatever belongs with it up to `end`, unless it cannot come there.
    pub(super) fn add(&mut self, chunk: &Chunk, payload: &Packed, end: u64) -> Option<()> {
        self.outline.add(chunk.offset, chunk.kind, chunk.frame.ticks, payload)?;
        match self.ranges.last_mut() {
            Some(range) if range.end == chunk.offset => range.end = end,
            _ => self.ranges.push(chunk.offset..end),
        }
        let may_finish =
            || read_ticks(&*self.source, chunk).is_ok_and(|it| ticks::ends_whole(&it.0));
        if chunk.kind == Kind::Ticks && (chunk.frame.ticks > 0 || may_finish()) {
            let last_tick = self.outline.next_tick.checked_sub(1)?;
            self.last =
                Some((*chunk, last_tick)).filter(|_| last_tick >= self.outline.first_tick());
        }
        Some(())
    }

    /// Its first tick and its last.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        let last = self.sequels.last().unwrap_or(self).last;
        self.outline.first_tick()..=last.map_or(0, |(_, tick)| tick)
    }

    /// Adds a sequel if that starts with its next tick, and otherwise gives it back.
    pub fn join(&mut self, sequel: Sequel) -> Option<Sequel> {
        if self.ticks().end() + 1 != *sequel.0.ticks().start() {
            return Some(sequel);
        }
        self.sequels.push(sequel.0);
        None
    }

    /// Writes it as a whole replay.
    pub fn write_to(&self, out: &mut dyn Write) -> Result<(), ReplayError> {
        let mut copier = Copier::new(out);
        put_header(&mut copier.framer, &self.heading.0, self.heading.1);
        if let Some(start) = &self.outline.start {
            copier.framer.put(Kind::Start, &archive::encode(start));
        }
        let mut end = None;
        for Self { source, ranges, last, .. } in [self].into_iter().chain(&self.sequels) {
            let (chunk, last_tick) = last.ok_or(ReplayError::CutOff(None))?;
            for range in ranges {
                copier.copy(&**source, range.start..range.end.min(chunk.end()), |_| true)?;
            }
            let hash = ticks::last_hash(&read_ticks(&**source, &chunk)?.0);
            end = Some(StoredEnd { last_tick, hash: hash.ok_or_else(|| chunk.malformed())? });
        }
        copier.finish(end)
    }
}
