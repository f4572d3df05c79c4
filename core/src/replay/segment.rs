//! One `.orb` file: its header, its outline and its end.

use std::sync::Arc;

use orebit_abi::{Rules, RulesError, is_name};

use super::chunk::{self, Chunk, FRAME_BYTES, Kind};
use super::error::{ReplayError, damaged};
use super::outline::{MAX_TICK, Outline};
use super::source::{ReplaySource, read_up_to};
use super::stored::{KeyframePlace, StoredEnd, StoredHeader, StoredIndex, StoredTicks};
use super::{FORMAT_VERSION, MAGIC, ticks};
use crate::archive;
use crate::game::Plan;
use crate::log::Header;

pub(super) const FIRST_CHUNK: u64 = (MAGIC.len() + size_of::<u32>()) as u64;
const END_BYTES: u64 = (FRAME_BYTES + size_of::<StoredEnd>()) as u64;

/// A match's header, and the version of the meter that its scripts ran under.
pub(super) type Heading = (Header, u32);

#[derive(Debug)]
pub(super) struct Segment {
    pub source: Arc<dyn ReplaySource>,
    pub outline: Outline,
    /// The final hash, if the file has its end record.
    pub end: Option<u64>,
    /// Whether the outline is the index's word, so that most checksums are still to be checked.
    by_index: bool,
}

impl Segment {
    /// Reads the index if there is one, and otherwise the whole file.
    pub fn open(source: Arc<dyn ReplaySource>) -> Result<(Self, Heading), ReplayError> {
        check_preamble(&*source)?;
        let segment = match find_index(&*source) {
            Some(index) => Self::by_index(source, &index)?,
            None => Self::scan(source)?,
        };
        let (mut heading, map_offset) = read_first_chunk(&*segment.source)?;
        heading.0.map = read_map(&*segment.source, map_offset)?;
        let Outline { start, next_tick, index, .. } = &segment.outline;
        if *next_tick <= segment.outline.first_tick() {
            return Err(ReplayError::CutOff(None));
        }
        let first_keyframe = index.keyframes.first().map(|it| it.tick);
        if start.as_ref().is_some_and(|start| first_keyframe != Some(start.first_tick - 1)) {
            return Err(damaged("it starts without a keyframe"));
        }
        Ok((segment, heading))
    }

    fn by_index(source: Arc<dyn ReplaySource>, chunk: &Chunk) -> Result<Self, ReplayError> {
        let mut outline = Outline::default();
        for chunk in chunk::walk(&*source, FIRST_CHUNK) {
            let chunk = chunk?;
            if !matches!(chunk.kind, Kind::Header | Kind::Map | Kind::Start) {
                break;
            }
            add(&mut outline, &*source, &chunk)?;
        }
        let end = read_end(&*source, &Chunk::expect(&*source, chunk.end(), Kind::End)?)?;
        let raw = chunk.unpack(&*source)?;
        let index = raw.split_last_chunk::<8>().and_then(|(index, _)| archive::decode(index));
        let is_in_order = |index: &StoredIndex| {
            index.keyframes.is_sorted_by(|one, next| one.tick < next.tick)
                && index.keyframes.last().is_none_or(|last| last.tick <= end.last_tick)
                && end.last_tick <= MAX_TICK
        };
        outline.index = index.filter(is_in_order).ok_or_else(|| chunk.malformed())?;
        outline.next_tick = end.last_tick + 1;
        Ok(Self { source, outline, end: Some(end.hash), by_index: true })
    }

    /// Checks every chunk's checksum and size.
    fn scan(source: Arc<dyn ReplaySource>) -> Result<Self, ReplayError> {
        let (mut outline, mut last) = (Outline::default(), None);
        for chunk in chunk::walk(&*source, FIRST_CHUNK) {
            add(&mut outline, &*source, last.insert(chunk?))?;
        }
        let mut end = None;
        if let Some(last) = last.filter(|last| last.kind == Kind::End && outline.next_tick > 0) {
            let StoredEnd { last_tick: claimed, hash } = read_end(&*source, &last)?;
            if last.end() != source.size() {
                return Err(damaged("there are stray bytes after its end record"));
            }
            let last_tick = outline.next_tick - 1;
            if claimed != last_tick {
                return Err(damaged(format!("it claims {claimed} ticks, but holds {last_tick}")));
            }
            end = Some(hash);
        }
        Ok(Self { source, outline, end, by_index: false })
    }

    /// Checks what opening it by its index has left unchecked, and the index too.
    pub fn check_all(&self) -> Result<(), ReplayError> {
        if self.by_index && Self::scan(self.source.clone())?.outline.index != self.outline.index {
            return Err(damaged("its index is not that of its chunks"));
        }
        Ok(())
    }

    pub fn last_tick(&self) -> u64 {
        self.outline.next_tick - 1
    }

    /// The hash that the log has for a keyframe's tick.
    pub fn hash_before(&self, place: &KeyframePlace) -> Result<u64, ReplayError> {
        if let Some(start) = self.outline.start.as_ref().filter(|it| it.first_tick > place.tick) {
            return Ok(start.hash);
        }
        let chunk = Chunk::expect(&*self.source, place.ticks_offset, Kind::Ticks)?;
        ticks::last_hash(&read_ticks(&*self.source, &chunk)?.0).ok_or_else(|| chunk.malformed())
    }
}

fn add(outline: &mut Outline, source: &dyn ReplaySource, chunk: &Chunk) -> Result<(), ReplayError> {
    let payload = chunk.read(source)?;
    if (chunk.kind == Kind::Header) != (chunk.offset == FIRST_CHUNK) {
        return Err(damaged("its header is missing or repeated"));
    }
    let added = outline.add(chunk.offset, chunk.kind, chunk.frame.ticks, &payload);
    added.ok_or_else(|| chunk.malformed())
}

/// The index, if the file ends as one with an index does.
fn find_index(source: &dyn ReplaySource) -> Option<Chunk> {
    let end = source.size().checked_sub(END_BYTES)?;
    let offset = read_up_to(source, end.checked_sub(8)?, 8).ok()?.try_into().ok()?;
    let chunk = Chunk::at(source, u64::from_le_bytes(offset)).ok()??;
    (chunk.kind == Kind::Index && chunk.end() == end).then_some(chunk)
}

fn read_end(source: &dyn ReplaySource, chunk: &Chunk) -> Result<StoredEnd, ReplayError> {
    archive::decode(&chunk.unpack(source)?).ok_or_else(|| chunk.malformed())
}

/// The records of a chunk of ticks, and their size.
pub(super) fn read_ticks(
    source: &dyn ReplaySource,
    chunk: &Chunk,
) -> Result<(StoredTicks, usize), ReplayError> {
    let raw = chunk.unpack(source)?;
    let stored: StoredTicks = archive::decode(&raw).ok_or_else(|| chunk.malformed())?;
    if let Some(tag) = ticks::unknown_tag(&stored) {
        return Err(ReplayError::Newer(format!("a record with tag {tag}")));
    }
    if ticks::count_ticks(&stored) != chunk.frame.ticks as usize
        || stored.nodes.controls.len() > ticks::MAX_NODES
    {
        return Err(chunk.malformed());
    }
    Ok((stored, raw.len()))
}

pub(super) fn check_preamble(source: &dyn ReplaySource) -> Result<(), ReplayError> {
    let start = read_up_to(source, 0, FIRST_CHUNK as usize)?;
    if start.is_empty() || !start.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(ReplayError::NotAReplay);
    }
    let version = start.get(MAGIC.len()..).and_then(<[u8]>::first_chunk);
    match u32::from_le_bytes(*version.ok_or(ReplayError::CutOff(None))?) {
        0 => Err(damaged("its format version is 0")),
        1..=FORMAT_VERSION => Ok(()),
        later => Err(ReplayError::Newer(format!(
            "format version {later}, and this release reads up to {FORMAT_VERSION}"
        ))),
    }
}

/// The heading without its map, and where any map would be.
pub(super) fn read_first_chunk(source: &dyn ReplaySource) -> Result<(Heading, u64), ReplayError> {
    let first = Chunk::at(source, FIRST_CHUNK)?.ok_or(ReplayError::CutOff(None))?;
    let stored = archive::decode(&first.unpack(source)?).filter(|_| first.kind == Kind::Header);
    Ok((read_header(stored.ok_or_else(|| first.malformed())?)?, first.end()))
}

pub(super) fn read_map(
    source: &dyn ReplaySource,
    offset: u64,
) -> Result<Option<Arc<str>>, ReplayError> {
    let Some(chunk) = Chunk::at(source, offset)?.filter(|chunk| chunk.kind == Kind::Map) else {
        return Ok(None);
    };
    let map = String::from_utf8(chunk.unpack(source)?).ok();
    let map = map.filter(|map| map.len() <= Plan::MAX_MAP_BYTES);
    Ok(Some(map.ok_or_else(|| chunk.malformed())?.into()))
}

fn read_header(stored: StoredHeader) -> Result<Heading, ReplayError> {
    let StoredHeader { revisions: [core, abi, meter], seed, players, level, settings, rules } =
        stored;
    if core > crate::REVISION || abi > orebit_abi::VERSION {
        return Err(ReplayError::Newer(format!(
            "revision {core} of the world and {abi} of the guest interface"
        )));
    }
    let rules = Rules::decode(&rules).map_err(|error| match error {
        RulesError::Unknown(record) => {
            ReplayError::Newer(format!("rule {} of table {}", record.tag, record.table))
        }
        invalid => damaged(format!("its rules are past a limit: {invalid}")),
    })?;
    if !is_name(&level) || !settings.iter().all(|(name, _)| is_name(name)) {
        return Err(damaged("its level or a setting has an impossible name"));
    }
    Ok((Header { level, seed, settings, players, rules, map: None }, meter))
}
