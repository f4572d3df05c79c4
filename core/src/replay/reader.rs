//! Opens a replay, and reads its log. Chunks are unpacked one at a time, as they are needed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use orebit_abi::{Node, Rules, RulesError, Seat, is_name};

use super::chunk::{self, Chunk, Kind};
use super::error::{ReplayError, damaged};
use super::stored::{StoredEnd, StoredFault, StoredHeader, StoredTicks};
use super::ticks::{self, Decoder};
use super::{FORMAT_VERSION, MAGIC};
use crate::archive;
use crate::game::Plan;
use crate::log::{Header, Record, TickLog};
use crate::script::{Code, CodeHash, Fault};

#[derive(Debug)]
struct Contents {
    file: Vec<u8>,
    header: Header,
    meter: u32,
    chunks: Vec<Chunk>,
    last_tick: u64,
    /// The final hash, if the file has its end record.
    end: Option<u64>,
}

/// A replay whose checksums have passed. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Replay(Arc<Contents>);

impl Replay {
    /// Checks every chunk's checksum and size, and reads the header. A file that is cut off opens
    /// with its whole chunks: see [`Replay::check_whole`].
    pub fn open(file: Vec<u8>) -> Result<Self, ReplayError> {
        let mut offset = check_preamble(&file)?;
        let mut chunks = Vec::<Chunk>::new();
        // The places of the chunks of ticks that stand, each with the ticks that come before it.
        let mut standing = Vec::new();
        let mut ticks = 0;
        while let Some(chunk) = chunk::read(&file, offset)? {
            if (chunk.kind == Kind::Header) != chunks.is_empty() {
                return Err(damaged("its header is missing or repeated"));
            }
            match chunk.kind {
                Kind::Map if chunks.len() != 1 => return Err(chunk.malformed()),
                Kind::Ticks => standing.push((chunks.len(), ticks)),
                Kind::Rewind => {
                    let kept = chunk.unpack(&file)?.try_into().ok().map(u64::from_le_bytes);
                    ticks = kept
                        .filter(|kept| (1..=ticks).contains(kept))
                        .ok_or_else(|| chunk.malformed())?;
                    rewind(&mut chunks, &mut standing, ticks);
                }
                _ => {}
            }
            ticks += chunk.ticks();
            offset = chunk.payload.end;
            chunks.push(chunk);
        }
        let (Some(first), Some(last)) = (chunks.first(), chunks.last()) else {
            return Err(ReplayError::CutOff(None));
        };
        let (mut header, meter) =
            read_header(archive::decode(&first.unpack(&file)?).ok_or_else(|| first.malformed())?)?;
        if let Some(chunk) = chunks.get(1).filter(|chunk| chunk.kind == Kind::Map) {
            let map = String::from_utf8(chunk.unpack(&file)?).ok();
            let map = map.filter(|map| map.len() <= Plan::MAX_MAP_BYTES);
            header.map = Some(map.ok_or_else(|| chunk.malformed())?.into());
        }
        let last_tick = ticks.checked_sub(1).ok_or(ReplayError::CutOff(None))?;
        let mut end = None;
        if last.kind == Kind::End {
            let stored: StoredEnd =
                archive::decode(&last.unpack(&file)?).ok_or_else(|| last.malformed())?;
            if offset != file.len() {
                return Err(damaged("there are stray bytes after its end record"));
            }
            if stored.last_tick != last_tick {
                return Err(damaged(format!(
                    "it claims {} ticks, but holds {last_tick}",
                    stored.last_tick
                )));
            }
            end = Some(stored.hash);
        }
        Ok(Self(Arc::new(Contents { file, header, meter, chunks, last_tick, end })))
    }

    /// Opens a file in order to carry on writing it. It drops the end record, and whatever a crash
    /// left after the last chunk that ends with a whole tick: [`Replay::bytes`] is what stays.
    pub fn open_to_append(mut file: Vec<u8>) -> Result<Self, ReplayError> {
        let (mut offset, mut chunks) = (check_preamble(&file)?, Vec::new());
        // A power cut can leave zeros in place of what was not yet written.
        let written = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        while let Some(chunk) =
            chunk::read(&file, offset).or_else(|_| chunk::read(&file[..written], offset))?
        {
            offset = chunk.payload.end;
            chunks.push(chunk);
        }
        for chunk in chunks.iter().rev().filter(|chunk| chunk.kind == Kind::Ticks) {
            let stored = archive::decode(&chunk.unpack(&file)?).ok_or_else(|| chunk.malformed())?;
            if ticks::ends_whole(&stored) {
                file.truncate(chunk.payload.end);
                return Self::open(file);
            }
        }
        Err(ReplayError::CutOff(None))
    }

    /// What was fixed at the start of the match.
    pub fn header(&self) -> &Header {
        &self.0.header
    }

    /// The version of the fuel meter that its scripts ran under.
    pub fn meter(&self) -> u32 {
        self.0.meter
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u64 {
        self.0.last_tick
    }

    /// The file's bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0.file
    }

    /// Fails if the file stops before its end record.
    pub fn check_whole(&self) -> Result<(), ReplayError> {
        self.0.end.map(drop).ok_or(ReplayError::CutOff(Some(self.last_tick())))
    }

    /// Fails if it has no such tick.
    pub fn check_tick(&self, asked: u64) -> Result<(), ReplayError> {
        let last = self.last_tick();
        if asked > last { Err(ReplayError::NoSuchTick { asked, last }) } else { Ok(()) }
    }

    pub(super) fn final_hash(&self) -> Option<u64> {
        self.0.end
    }

    /// The module with this hash, unless the replay left it out.
    pub fn code(&self, hash: &CodeHash) -> Result<Option<Code>, ReplayError> {
        for chunk in self.0.chunks.iter().filter(|chunk| chunk.kind == Kind::Script) {
            if let Some(wasm) = chunk.unpack(&self.0.file)?.strip_prefix(hash) {
                let code = Code::new(wasm);
                return if code.hash() == *hash { Ok(Some(code)) } else { Err(chunk.malformed()) };
            }
        }
        Ok(None)
    }

    /// The hashes of the modules that it holds.
    pub(super) fn code_hashes(&self) -> Result<BTreeSet<CodeHash>, ReplayError> {
        let scripts = self.0.chunks.iter().filter(|chunk| chunk.kind == Kind::Script);
        let hash = |chunk: &Chunk| {
            chunk.unpack(&self.0.file)?.first_chunk().copied().ok_or_else(|| chunk.malformed())
        };
        scripts.map(hash).collect()
    }

    /// The same replay without its scripts and fault texts, as `--no-scripts` would have written it.
    pub fn without_scripts(&self) -> Vec<u8> {
        let (mut out, mut start) = (Vec::new(), 0);
        for chunk in &self.0.chunks {
            if !matches!(chunk.kind, Kind::Script | Kind::Faults) {
                out.extend_from_slice(&self.0.file[start..chunk.payload.end]);
            }
            start = chunk.payload.end;
        }
        out
    }

    /// Visits every record in order, without playing anything.
    pub fn scan(&self, mut visit: impl FnMut(u64, &Record)) -> Result<(), ReplayError> {
        let (mut cursor, mut log) = (Cursor::new(self), TickLog::default());
        while cursor.read(&mut log)? {
            log.records.iter().for_each(|record| visit(log.tick, record));
        }
        Ok(())
    }
}

/// Takes back all that follows the first `kept` ticks.
fn rewind(chunks: &mut [Chunk], standing: &mut Vec<(usize, u64)>, kept: u64) {
    while let Some((place, _)) = standing.pop_if(|(_, before)| *before >= kept) {
        chunks[place].ticks_kept = Some(0);
    }
    if let Some(&(place, before)) = standing.last() {
        chunks[place].ticks_kept = Some((kept - before) as u32);
    }
}

/// Gives the offset of the first chunk.
fn check_preamble(file: &[u8]) -> Result<usize, ReplayError> {
    if file.is_empty() || !file.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(ReplayError::NotAReplay);
    }
    let version =
        file.get(MAGIC.len()..).and_then(<[u8]>::first_chunk).ok_or(ReplayError::CutOff(None))?;
    match u32::from_le_bytes(*version) {
        0 => Err(damaged("its format version is 0")),
        1..=FORMAT_VERSION => Ok(MAGIC.len() + version.len()),
        later => Err(ReplayError::Newer(format!(
            "format version {later}, and this release reads up to {FORMAT_VERSION}"
        ))),
    }
}

fn read_header(stored: StoredHeader) -> Result<(Header, u32), ReplayError> {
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

/// The records of a chunk of ticks, less any that a rewind has taken back.
fn read_ticks(chunk: &Chunk, raw: &[u8]) -> Result<StoredTicks, ReplayError> {
    let mut stored: StoredTicks = archive::decode(raw).ok_or_else(|| chunk.malformed())?;
    if let Some(tag) = ticks::unknown_tag(&stored) {
        return Err(ReplayError::Newer(format!("a record with tag {tag}")));
    }
    if ticks::count_ticks(&stored) != chunk.frame.ticks as usize
        || stored.nodes.controls.len() > ticks::MAX_NODES
    {
        return Err(chunk.malformed());
    }
    if let Some(kept) = chunk.ticks_kept {
        ticks::cut_after(&mut stored, kept);
    }
    Ok(stored)
}

/// The most bytes of records in one tick, so that a small file cannot ask for unbounded memory.
const MAX_TICK_BYTES: usize = 1 << 30;

/// What a [`Cursor`] can be reopened from.
pub(super) struct Bookmark {
    next_chunk: usize,
    /// How far into the chunk before that it was, unless it had finished it.
    records_read: Option<usize>,
    faults: Arc<BTreeMap<(u64, Seat), StoredFault>>,
    fault_bytes: usize,
    next_tick: u64,
}

/// A place in a replay's log. Cloning it is cheap.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub replay: Replay,
    next_chunk: usize,
    current: Arc<StoredTicks>,
    decoder: Decoder,
    /// The texts of the faults in the chunk being read, by tick and seat.
    faults: Arc<BTreeMap<(u64, Seat), StoredFault>>,
    /// The bytes of fault texts unpacked since a chunk last completed a tick.
    fault_bytes: usize,
    next_tick: u64,
}

impl Cursor {
    pub fn new(replay: &Replay) -> Self {
        Self {
            replay: replay.clone(),
            next_chunk: 0,
            current: Arc::default(),
            decoder: Decoder::default(),
            faults: Arc::default(),
            fault_bytes: 0,
            next_tick: 0,
        }
    }

    /// A cursor that has just read the end of `tick` into `log`. Earlier chunks are not unpacked.
    pub fn after(replay: &Replay, tick: u64, log: &mut TickLog) -> Result<Self, ReplayError> {
        replay.check_tick(tick)?;
        let mut cursor = Self::new(replay);
        let chunks = replay.0.chunks.iter().zip(1..).filter(|(chunk, _)| chunk.kind == Kind::Ticks);
        for (chunk, next_chunk) in chunks {
            let next_tick = cursor.next_tick + chunk.ticks();
            if next_tick > tick {
                break;
            }
            (cursor.next_chunk, cursor.next_tick) = (next_chunk, next_tick);
        }
        while cursor.read(log)? && log.tick < tick {}
        Ok(cursor)
    }

    /// Its place, without the unpacked chunk, which is large and quick to unpack again.
    pub fn bookmark(&self) -> Bookmark {
        let Self { next_chunk, fault_bytes, next_tick, .. } = *self;
        let records_read =
            (!self.decoder.is_done(&self.current)).then(|| self.decoder.records_read());
        Bookmark { next_chunk, records_read, faults: self.faults.clone(), fault_bytes, next_tick }
    }

    pub fn reopen(replay: &Replay, bookmark: &Bookmark) -> Option<Self> {
        let &Bookmark { next_chunk, records_read, fault_bytes, next_tick, .. } = bookmark;
        let faults = bookmark.faults.clone();
        let mut cursor = Self { next_chunk, faults, fault_bytes, next_tick, ..Self::new(replay) };
        if let Some(records) = records_read {
            let chunk = replay.0.chunks.get(next_chunk - 1)?;
            let raw = chunk.unpack(&replay.0.file).ok()?;
            let mut nodes = Vec::new();
            cursor.current = Arc::new(read_ticks(chunk, &raw).ok()?);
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
                    let fault = Fault { refused: text.refused, ..Fault::new(kind, &text.message) };
                    log.faults.push((seat, fault.with_backtrace(&text.backtrace)));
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
        // A cut-off file can stop in the middle of a tick.
        log.records.truncate(whole);
        Ok(true)
    }

    /// Unpacks chunks until there is a record to read, and says whether there is one.
    fn refill(&mut self, unpacked_bytes: &mut usize) -> Result<bool, ReplayError> {
        let Contents { file, chunks, .. } = &*self.replay.0;
        while self.decoder.is_done(&self.current) {
            let Some(chunk) = chunks.get(self.next_chunk) else { return Ok(false) };
            self.next_chunk += 1;
            if !matches!(chunk.kind, Kind::Ticks | Kind::Faults) || chunk.ticks_kept == Some(0) {
                continue;
            }
            let raw = chunk.unpack(file)?;
            *unpacked_bytes += raw.len();
            if *unpacked_bytes > MAX_TICK_BYTES {
                return Err(chunk.malformed());
            }
            if chunk.kind == Kind::Faults {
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
                continue;
            }
            let stored = read_ticks(chunk, &raw)?;
            if stored.first_tick != self.next_tick {
                return Err(damaged(format!("tick {} is missing or out of order", self.next_tick)));
            }
            // A tick that spans chunks keeps its texts to its end.
            if chunk.frame.ticks > 0 {
                self.fault_bytes = 0;
            }
            (self.current, self.decoder) = (Arc::new(stored), Decoder::default());
        }
        Ok(true)
    }
}
