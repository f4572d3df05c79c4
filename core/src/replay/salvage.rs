//! What can be saved of a damaged file: each stretch of ticks that follows its start or a keyframe.

use std::io::Write;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::chunk::{Chunk, Kind, Packed};
use super::copy::Copier;
use super::error::ReplayError;
use super::outline::Outline;
use super::segment::{Heading, check_preamble, read_first_chunk, read_map, read_ticks};
use super::source::ReplaySource;
use super::stored::{StoredEnd, StoredStart};
use super::survey::{Found, survey};
use super::writer::put_header;
use super::{keyframe, ticks};
use crate::archive;

/// All that can be saved of one file. It goes by checksums, and plays nothing.
#[derive(Debug)]
#[non_exhaustive]
pub struct Salvage {
    /// In order. Ticks are lost between one and the next.
    pub stretches: Vec<Stretch>,
    /// Where each damaged part starts.
    pub damage: Vec<u64>,
    /// Whether the file ends with its end record.
    pub has_end: bool,
    heading: Arc<Heading>,
}

impl Salvage {
    /// Reads a whole file. If its header or its map is lost, it takes that of a `relative` in its chain.
    pub fn of(source: Arc<dyn ReplaySource>, relative: Option<&Self>) -> Result<Self, ReplayError> {
        let (heading, damage) = match check_preamble(&*source)
            .and_then(|()| read_first_chunk(&*source))
        {
            Ok((mut heading, offset)) => {
                // Only a re-run needs the map, so the ticks are worth saving without it.
                let spare = |_| relative.and_then(|it| it.heading.0.map.clone());
                heading.0.map = read_map(&*source, offset).unwrap_or_else(spare);
                (Arc::new(heading), Vec::new())
            }
            Err(error @ (ReplayError::Newer(_) | ReplayError::Unreadable(_))) => return Err(error),
            Err(error) => (relative.ok_or(error)?.heading.clone(), vec![0]),
        };
        let found = Self { stretches: Vec::new(), damage, has_end: false, heading };
        let mut search = Search { source: &source, found, current: None, done_to: 0 };
        search.open(None);
        survey(&*source, |found| {
            search.take(found);
            Ok(())
        })?;
        search.close();
        Ok(search.found)
    }
}

struct Search<'a> {
    source: &'a Arc<dyn ReplaySource>,
    found: Salvage,
    current: Option<Stretch>,
    /// The end of the latest sound chunk or keyframe.
    done_to: u64,
}

impl Search<'_> {
    fn take(&mut self, found: Found) {
        self.found.has_end = matches!(&found, Found::Sound(chunk, _) if chunk.kind == Kind::End);
        match found {
            Found::Sound(chunk, payload) if chunk.offset >= self.done_to => {
                self.done_to = chunk.end();
                self.take_sound(&chunk, &payload);
            }
            Found::Damage(offset) => self.note_damage(offset),
            _ => {}
        }
    }

    /// Damage that runs on from earlier damage is one part with it.
    fn note_damage(&mut self, offset: u64) {
        if self.found.damage.last().is_none_or(|&last| last < self.done_to) {
            self.found.damage.push(offset);
        }
    }

    fn take_sound(&mut self, chunk: &Chunk, payload: &Packed) {
        let source = &**self.source;
        let next_tick = self.current.as_ref().map(|stretch| stretch.outline.next_tick);
        let first_tick_in = |chunk| read_ticks(source, chunk).ok().map(|(it, _)| it.first_tick);
        match chunk.kind {
            Kind::Header | Kind::Map | Kind::KeyframeTexts => return,
            Kind::Start => {
                return self.open(payload.unpack().and_then(|raw| archive::decode(&raw)));
            }
            Kind::Keyframe => {
                let Ok((world, end)) = keyframe::read_world(source, chunk.offset) else { return };
                self.done_to = end;
                let first_tick = world.tick().saturating_add(1);
                if Some(first_tick) != next_tick {
                    let previous = String::new();
                    self.open(Some(StoredStart { first_tick, hash: world.hash(), previous }));
                }
            }
            // Damage that took no ticks with it breaks no stretch.
            Kind::Ticks if !self.found.damage.is_empty() && first_tick_in(chunk) != next_tick => {
                self.close()
            }
            _ => {}
        }
        if self.current.as_mut().is_some_and(|it| it.add(chunk, payload, self.done_to).is_none()) {
            self.note_damage(chunk.offset);
            self.close();
        }
    }

    fn open(&mut self, start: Option<StoredStart>) {
        self.close();
        let mut outline = Outline::default();
        outline.add(0, Kind::Header, 0, &Packed::stored(&[]));
        let started = start.map_or(Some(()), |start| {
            outline.add(0, Kind::Start, 0, &Packed::stored(&archive::encode(&start)))
        });
        self.current = started.map(|()| Stretch {
            source: self.source.clone(),
            heading: self.found.heading.clone(),
            outline,
            ranges: Vec::new(),
            last: None,
        });
    }

    fn close(&mut self) {
        self.found.stretches.extend(self.current.take().filter(|stretch| stretch.last.is_some()));
    }
}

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
}

impl Stretch {
    fn add(&mut self, chunk: &Chunk, payload: &Packed, end: u64) -> Option<()> {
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
        self.outline.first_tick()..=self.last.map_or(0, |(_, tick)| tick)
    }

    /// Writes it as a whole replay.
    pub fn write_to(&self, out: &mut dyn Write) -> Result<(), ReplayError> {
        let (chunk, last_tick) = self.last.ok_or(ReplayError::CutOff(None))?;
        let hash = ticks::last_hash(&read_ticks(&*self.source, &chunk)?.0);
        let mut copier = Copier::new(out);
        put_header(&mut copier.framer, &self.heading.0, self.heading.1);
        if let Some(start) = &self.outline.start {
            copier.framer.put(Kind::Start, &archive::encode(start));
        }
        for range in &self.ranges {
            copier.copy(&*self.source, range.start..range.end.min(chunk.end()), |_| true)?;
        }
        copier.finish(Some(StoredEnd { last_tick, hash: hash.ok_or_else(|| chunk.malformed())? }))
    }
}
