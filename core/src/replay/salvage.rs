//! What can be saved of a damaged file: each stretch of ticks that follows its start or a keyframe.

use std::sync::Arc;

use super::chunk::{Chunk, Kind, Packed};
use super::error::ReplayError;
use super::keyframe;
use super::segment::{Heading, check_preamble, read_first_chunk, read_map, read_ticks};
use super::source::ReplaySource;
use super::stored::{StoredEnd, StoredStart};
use super::stretch::{Sequel, Stretch};
use super::survey::{Found, survey};
use crate::archive;

/// All that can be saved of one file. It goes by checksums, and plays nothing.
#[derive(Debug)]
#[non_exhaustive]
pub struct Salvage {
    /// Ticks before the stretches, which only the file before this one can give a use.
    pub sequel: Option<Sequel>,
    /// In order.
    pub stretches: Vec<Stretch>,
    /// Where each damaged part starts.
    pub damage: Vec<u64>,
    /// The first tick that the file had, if that can be told.
    pub first_tick: Option<u64>,
    /// The latest tick that it shows any sign of.
    pub last_tick: u64,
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
        let current = Stretch::new(&source, &heading, None);
        let (sequel, stretches, first_tick) = (None, Vec::new(), None);
        let found = Self { sequel, stretches, damage, first_tick, last_tick: 0, heading };
        let mut search = Search { source: &source, found, current, state: State::default() };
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
    state: State,
}

#[derive(Default)]
struct State {
    start: Option<StoredStart>,
    /// The end of the latest sound chunk or keyframe.
    done_to: u64,
    has_passed_ticks: bool,
    /// Whether the stretch under way has no keyframe.
    is_in_sequel: bool,
    /// Whether the chunk just before was part of a keyframe that cannot be read.
    is_in_bad_keyframe: bool,
}

impl Search<'_> {
    fn take(&mut self, found: Found) {
        match found {
            Found::Sound(chunk, payload) if chunk.offset >= self.state.done_to => {
                self.note_first_tick(&chunk);
                self.state.done_to = chunk.end();
                self.state.is_in_bad_keyframe &= chunk.kind == Kind::Keyframe;
                self.take_sound(&chunk, &payload);
            }
            Found::Damage(offset, chunk) => {
                chunk.iter().for_each(|chunk| self.note_first_tick(chunk));
                self.note_damage(offset);
                if let Some(chunk) = chunk.filter(|chunk| chunk.kind == Kind::Ticks) {
                    let first_tick =
                        self.next_tick().unwrap_or(self.found.last_tick.saturating_add(1));
                    self.note_ticks(first_tick, &chunk);
                    self.close();
                }
            }
            _ => {}
        }
    }

    /// A file starts at tick 0 if anything but a start follows its header and its map.
    fn note_first_tick(&mut self, chunk: &Chunk) {
        if self.found.damage.is_empty()
            && !matches!(chunk.kind, Kind::Header | Kind::Map | Kind::Start)
        {
            self.found.first_tick.get_or_insert(0);
        }
    }

    fn note_ticks(&mut self, first_tick: u64, chunk: &Chunk) {
        self.state.has_passed_ticks = true;
        self.found.last_tick =
            first_tick.saturating_add(chunk.frame.ticks.into()).saturating_sub(1);
    }

    /// Damage that runs on from earlier damage is one part with it.
    fn note_damage(&mut self, offset: u64) {
        if self.found.damage.last().is_none_or(|&last| last < self.state.done_to) {
            self.found.damage.push(offset);
        }
    }

    fn next_tick(&self) -> Option<u64> {
        self.current.as_ref().map(Stretch::next_tick)
    }

    fn take_sound(&mut self, chunk: &Chunk, payload: &Packed) {
        match chunk.kind {
            Kind::Header | Kind::Map | Kind::KeyframeTexts => return,
            Kind::Start => {
                self.state.start = payload.unpack().and_then(|raw| archive::decode(&raw));
                self.found.first_tick = self.state.start.as_ref().map(|start| start.first_tick);
                return self.close();
            }
            Kind::End => {
                let end = payload.unpack().and_then(|raw| archive::decode::<StoredEnd>(&raw));
                self.found.last_tick = end.map_or(self.found.last_tick, |end| end.last_tick);
            }
            Kind::Keyframe if !self.take_keyframe(chunk) => return,
            Kind::Ticks => self.take_ticks(chunk),
            _ => {}
        }
        let end = self.state.done_to;
        if self.current.as_mut().is_some_and(|it| it.add(chunk, payload, end).is_none()) {
            self.note_damage(chunk.offset);
            self.close();
        }
    }

    /// Starts a stretch at a keyframe that the one under way does not lead to. Says if it is sound.
    fn take_keyframe(&mut self, chunk: &Chunk) -> bool {
        let read = || keyframe::read_world(&**self.source, chunk.offset).ok();
        let Some((world, end)) = (!self.state.is_in_bad_keyframe).then(read).flatten() else {
            self.state.is_in_bad_keyframe = true;
            return false;
        };
        self.state.done_to = end;
        let first_tick = world.tick().saturating_add(1);
        if self.next_tick() != Some(first_tick) || self.state.is_in_sequel {
            let own = self.state.start.take().filter(|start| start.first_tick == first_tick);
            let previous = own.map(|start| start.previous).unwrap_or_default();
            self.open(&StoredStart { first_tick, hash: world.hash(), previous });
        }
        true
    }

    /// Damage that took no ticks with it breaks no stretch.
    fn take_ticks(&mut self, chunk: &Chunk) {
        let expected = self.next_tick();
        let stored = || read_ticks(&**self.source, chunk).ok().map(|(it, _)| it.first_tick);
        let first_tick = expected.filter(|_| self.found.damage.is_empty()).or_else(stored);
        if first_tick != expected {
            self.close();
            if let Some(first_tick) = first_tick.filter(|_| !self.state.has_passed_ticks) {
                self.open(&StoredStart { first_tick, hash: 0, previous: String::new() });
                self.state.is_in_sequel = true;
            }
        }
        first_tick.into_iter().for_each(|first_tick| self.note_ticks(first_tick, chunk));
    }

    fn open(&mut self, start: &StoredStart) {
        self.close();
        self.current = Stretch::new(self.source, &self.found.heading, Some(start));
    }

    fn close(&mut self) {
        let stretch = self.current.take().filter(Stretch::has_ticks);
        match std::mem::take(&mut self.state.is_in_sequel) {
            true => self.found.sequel = stretch.map(Sequel),
            false => self.found.stretches.extend(stretch),
        }
    }
}
