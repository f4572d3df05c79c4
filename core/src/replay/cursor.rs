//! Reads a replay's log. Chunks are unpacked one at a time, as they are needed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use orebit_abi::{Node, Seat};

use super::chunk::{self, Chunk, Kind};
use super::error::{ReplayError, damaged};
use super::reader::Replay;
use super::segment::{FIRST_CHUNK, Segment, read_ticks};
use super::stored::{KeyframePlace, StoredFault, StoredTicks};
use super::ticks::{self, Decoder};
use crate::archive;
use crate::log::{Record, TickLog};

/// The most bytes of records in one tick, so that a small file cannot ask for unbounded memory.
const MAX_TICK_BYTES: usize = 1 << 30;

/// A place among a replay's chunks.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// Which of the replay's files it is in.
    segment: usize,
    next_chunk: u64,
    /// The chunk of ticks being read, or 0.
    ticks_chunk: u64,
    /// How many of its ticks stand, if a rewind has taken back its last records.
    ticks_kept: Option<u32>,
}

/// What a [`Cursor`] can be reopened from.
pub(super) struct Bookmark {
    place: Place,
    /// How far into the chunk of ticks it was, unless it had finished it.
    records_read: Option<usize>,
    faults: Arc<BTreeMap<(u64, Seat), StoredFault>>,
    fault_bytes: usize,
    next_tick: u64,
}

/// A place in a replay's log. Cloning it is cheap.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub replay: Replay,
    place: Place,
    current: Arc<StoredTicks>,
    decoder: Decoder,
    /// The texts of the faults in the chunk being read, by tick and seat.
    faults: Arc<BTreeMap<(u64, Seat), StoredFault>>,
    /// The bytes of fault texts unpacked since a chunk last completed a tick.
    fault_bytes: usize,
    next_tick: u64,
}

impl Cursor {
    /// Before the replay's first tick.
    pub fn new(replay: &Replay) -> Self {
        Self {
            replay: replay.clone(),
            place: Place { next_chunk: FIRST_CHUNK, ..Place::default() },
            current: Arc::default(),
            decoder: Decoder::default(),
            faults: Arc::default(),
            fault_bytes: 0,
            next_tick: replay.first_tick(),
        }
    }

    /// At the latest keyframe before a tick, or at the start if there is none.
    pub fn at_keyframe_before(replay: &Replay, tick: u64) -> Result<Self, ReplayError> {
        replay.check_tick(tick)?;
        let mut cursor = Self::new(replay);
        cursor.place.segment = replay.segment_with(tick);
        let segment = replay.segment(cursor.place.segment)?;
        if let Some(keyframe) = segment.outline.keyframes_around(tick).0.last() {
            cursor.place.next_chunk = keyframe.offset;
            cursor.place.ticks_chunk = keyframe.ticks_offset;
            cursor.next_tick = keyframe.tick + 1;
        }
        Ok(cursor)
    }

    /// A cursor that has just read the end of `tick` into `log`. Earlier chunks are not unpacked.
    pub fn after(replay: &Replay, tick: u64, log: &mut TickLog) -> Result<Self, ReplayError> {
        let mut cursor = Self::at_keyframe_before(replay, tick)?;
        let segment = replay.segment(cursor.place.segment)?;
        for chunk in chunk::walk(&*segment.source, cursor.place.next_chunk) {
            let chunk = chunk?;
            if chunk.kind == Kind::Ticks {
                let ticks = cursor.ticks_kept(segment, &chunk).unwrap_or(chunk.frame.ticks);
                if cursor.next_tick + u64::from(ticks) > tick {
                    break;
                }
                cursor.next_tick += u64::from(ticks);
                cursor.place.next_chunk = chunk.end();
            }
        }
        while cursor.read(log)? && log.tick < tick {}
        Ok(cursor)
    }

    /// The keyframe that stands between the last tick read and the next, if both are there.
    pub fn keyframe(&self) -> Result<Option<(&Segment, &KeyframePlace)>, ReplayError> {
        let tick = self.next_tick;
        if tick > self.replay.last_tick() {
            return Ok(None);
        }
        let number = self.replay.segment_with(tick);
        let segment = self.replay.segment(number)?;
        let latest = segment.outline.keyframes_around(tick).0.last();
        let Some(keyframe) = latest.filter(|keyframe| keyframe.tick + 1 == tick) else {
            return Ok(None);
        };
        // Or a seek would pass over records that a playback from the start takes in.
        let ticks_chunk = if number == self.place.segment { self.place.ticks_chunk } else { 0 };
        if !self.decoder.is_done(&self.current) || keyframe.ticks_offset != ticks_chunk {
            return Err(damaged(format!("a keyframe is in the middle of tick {tick}")));
        }
        Ok(Some((segment, keyframe)))
    }

    /// Says which file of a chain an error at the next tick is in.
    pub fn naming(&self, error: ReplayError) -> ReplayError {
        self.replay.naming(self.replay.segment_with(self.next_tick), error)
    }

    /// Its place, without the unpacked chunk, which is large and quick to unpack again.
    pub fn bookmark(&self) -> Bookmark {
        let Self { place, fault_bytes, next_tick, .. } = *self;
        let records_read =
            (!self.decoder.is_done(&self.current)).then(|| self.decoder.records_read());
        Bookmark { place, records_read, faults: self.faults.clone(), fault_bytes, next_tick }
    }

    pub fn reopen(replay: &Replay, bookmark: &Bookmark) -> Option<Self> {
        let &Bookmark { place, records_read, fault_bytes, next_tick, .. } = bookmark;
        let faults = bookmark.faults.clone();
        let mut cursor = Self { place, faults, fault_bytes, next_tick, ..Self::new(replay) };
        let source = &*replay.segment(place.segment).ok()?.source;
        if let Some(records) = records_read {
            let chunk = Chunk::expect(source, place.ticks_chunk, Kind::Ticks).ok()?;
            cursor.begin(read_ticks(source, &chunk).ok()?.0);
            let mut nodes = Vec::new();
            for _ in 0..records {
                nodes.clear();
                cursor.decoder.take(&cursor.current, &mut nodes)?;
            }
        }
        Some(cursor)
    }

    /// Reads the next tick's log, and says whether there was one. The last tick's has the match's
    /// finish too, so that a tick number always means one state.
    pub fn read(&mut self, log: &mut TickLog) -> Result<bool, ReplayError> {
        let last_tick = self.replay.last_tick();
        if self.next_tick > last_tick {
            return Ok(false);
        }
        log.clear();
        log.tick = self.next_tick;
        let (mut whole, mut chunk_bytes, mut faulted) = (0, 0, BTreeSet::new());
        while self.refill(&mut chunk_bytes)? {
            let malformed = || damaged(format!("tick {} has a malformed record", log.tick));
            let record = self.decoder.take(&self.current, &mut log.nodes).ok_or_else(malformed)?;
            let bytes = chunk_bytes
                + log.nodes.len() * Node::BYTES
                + log.records.len() * size_of::<Record>();
            if bytes > MAX_TICK_BYTES {
                return Err(damaged(format!("tick {} is past the limit of 1 GiB", log.tick)));
            }
            if let Record::Call { seat, fault: Some(kind), .. } = record {
                if !faulted.insert(seat) {
                    return Err(damaged(format!("seat {seat} faults twice on tick {}", log.tick)));
                }
                if let Some(text) = self.faults.get(&(log.tick, seat)) {
                    log.faults.push((seat, text.to_fault(kind)));
                }
            }
            self.next_tick += u64::from(matches!(record, Record::Step(_)));
            log.records.push(record);
            if log.is_whole() {
                whole = log.records.len();
                if self.next_tick > log.tick && log.tick < last_tick {
                    break;
                }
            }
        }
        if self.next_tick != log.tick + 1 {
            return Err(damaged(format!("it claims {last_tick} ticks, but holds another number")));
        }
        // A cut-off file can stop in the middle of a tick.
        log.records.truncate(whole);
        Ok(true)
    }

    /// Unpacks chunks until there is a record to read, and says whether there is one.
    #[inline]
    fn refill(&mut self, unpacked_bytes: &mut usize) -> Result<bool, ReplayError> {
        while self.decoder.is_done(&self.current) {
            let replay = self.replay.clone();
            let Place { segment: number, next_chunk, .. } = self.place;
            let segment = replay.segment(number)?;
            let named = |error| replay.naming(number, error);
            match Chunk::at(&*segment.source, next_chunk).map_err(named)? {
                Some(chunk) => {
                    self.place.next_chunk = chunk.end();
                    *unpacked_bytes += self.take_in(segment, &chunk).map_err(named)?;
                    if *unpacked_bytes > MAX_TICK_BYTES {
                        return Err(named(chunk.malformed()));
                    }
                }
                None if replay.segment_with(self.next_tick) > number => {
                    self.place =
                        Place { segment: number + 1, next_chunk: FIRST_CHUNK, ..Place::default() };
                }
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Unpacks a chunk if it is part of the log, and says how many bytes that took.
    fn take_in(&mut self, segment: &Segment, chunk: &Chunk) -> Result<usize, ReplayError> {
        let ticks_kept = self.ticks_kept(segment, chunk);
        match chunk.kind {
            Kind::Faults => {
                let raw = chunk.unpack(&*segment.source)?;
                // They come just before the ticks that they belong to, and replace the last lot.
                if self.fault_bytes == 0 {
                    let current = self.next_tick;
                    Arc::make_mut(&mut self.faults).retain(|&(tick, _), _| tick == current);
                }
                self.fault_bytes += raw.len().max(1);
                let texts = archive::decode::<Vec<StoredFault>>(&raw)
                    .filter(|_| self.fault_bytes <= chunk::MAX_BYTES);
                let texts = texts.ok_or_else(|| chunk.malformed())?.into_iter();
                Arc::make_mut(&mut self.faults)
                    .extend(texts.map(|text| ((text.tick, chunk.frame.seat), text)));
                Ok(raw.len())
            }
            Kind::Ticks if ticks_kept != Some(0) => {
                let (stored, bytes) = read_ticks(&*segment.source, chunk)?;
                if stored.first_tick != self.next_tick {
                    let tick = self.next_tick;
                    return Err(damaged(format!("tick {tick} is missing or out of order")));
                }
                // A tick that spans chunks keeps its texts to its end.
                if chunk.frame.ticks > 0 {
                    self.fault_bytes = 0;
                }
                self.place = Place { ticks_chunk: chunk.offset, ticks_kept, ..self.place };
                self.begin(stored);
                Ok(bytes)
            }
            _ => Ok(0),
        }
    }

    /// How many ticks of the next chunk stand, if a rewind has taken back its last records.
    fn ticks_kept(&self, segment: &Segment, chunk: &Chunk) -> Option<u32> {
        let left = segment.outline.ticks_kept_at(chunk.offset)?.saturating_sub(self.next_tick);
        left.try_into().ok().filter(|&left| left <= chunk.frame.ticks)
    }

    fn begin(&mut self, mut stored: StoredTicks) {
        if let Some(kept) = self.place.ticks_kept {
            ticks::cut_after(&mut stored, kept);
        }
        (self.current, self.decoder) = (Arc::new(stored), Decoder::default());
    }
}
