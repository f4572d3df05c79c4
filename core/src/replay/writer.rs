//! Turns a match's log into the bytes of a replay, as the match runs.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use orebit_abi::Seat;

use super::chunk::{self, Kind, Packed};
use super::error::{RecordError, ReplayError, mismatch};
use super::framer::Framer;
use super::keyframe::{self, Spacing};
use super::modules;
use super::reader::Replay;
use super::stored::{StoredEnd, StoredFault, StoredHeader, StoredStart};
use super::ticks::Encoder;
use crate::archive;
use crate::game::{Match, Tally};
use crate::log::{Header, Record, TickLog};
use crate::script::CodeHash;
use crate::world::World;

/// How many ticks back a restored match can be followed.
const MAX_REWIND: usize = 1 << 16;

/// Encodes a replay. It holds at most one unfinished chunk, so its memory stays flat.
///
/// The bytes depend on nothing but the match and the calls of [`ReplayWriter::flush`].
#[derive(Debug)]
pub struct ReplayWriter {
    framer: Framer,
    encoder: Encoder,
    spacing: Option<Spacing>,
    with_scripts: bool,
    written: BTreeSet<CodeHash>,
    faults: BTreeMap<Seat, Vec<StoredFault>>,
    fault_bytes: usize,
    next_tick: u64,
    hash: u64,
    /// The hashes that the latest steps left, to tell whether a restored match is the same one.
    recent: VecDeque<u64>,
    is_finished: bool,
}

impl ReplayWriter {
    /// Starts a replay of scripts that run under version `meter` of the fuel meter. Without
    /// scripts, it keeps only their hashes, and no fault texts.
    pub fn new(header: &Header, meter: u32, with_scripts: bool) -> Self {
        let mut framer = Framer::new();
        put_header(&mut framer, header, meter);
        Self::with_framer(framer, with_scripts)
    }

    fn with_framer(framer: Framer, with_scripts: bool) -> Self {
        Self {
            framer,
            encoder: Encoder::default(),
            spacing: Some(Spacing::AT_THE_START),
            with_scripts,
            written: BTreeSet::new(),
            faults: BTreeMap::new(),
            fault_bytes: 0,
            next_tick: 0,
            hash: 0,
            recent: VecDeque::new(),
            is_finished: false,
        }
    }

    /// Carries on a file from [`Replay::open_to_append`], whose match has been brought to its last
    /// tick as `world`. It gives only the bytes that come after the file's, and no index.
    pub fn append(replay: &Replay, world: &World, with_scripts: bool) -> Result<Self, ReplayError> {
        if replay.check_whole().is_ok() || world.tick() != replay.last_tick() {
            return Err(mismatch(world.tick(), "the replay cannot be carried on from here"));
        }
        let mut writer = Self::with_framer(Framer::default(), with_scripts);
        writer.written = replay.code_hashes()?;
        writer.go_on_from(world);
        // A unit of work takes about a byte.
        let last = replay.segment(replay.segments() - 1)?;
        let keyframe = last.outline.index.keyframes.last().map_or(0, |it| it.offset);
        writer.spacing = Some(Spacing::after(last.source.size().saturating_sub(keyframe)));
        Ok(writer)
    }

    /// Starts a file that follows the one named `previous`, straight after a step. Only the server
    /// needs it, so it is no promise.
    #[doc(hidden)]
    pub fn following(previous: &str, game: &Match, meter: u32, with_scripts: bool) -> Self {
        let mut writer = Self::new(game.header(), meter, with_scripts);
        writer.start_after(game.world(), game.tally(), previous);
        writer
    }

    /// For a file into which its host puts bytes of its own. It is no promise either.
    #[doc(hidden)]
    pub fn without_index(mut self) -> Self {
        self.framer.forgo_index();
        self
    }

    /// For a file that the first release must be able to read. It is no promise either.
    #[doc(hidden)]
    pub fn without_keyframes(self) -> Self {
        Self { spacing: None, ..self }
    }

    /// Has a new file start with a keyframe.
    pub(super) fn start_after(&mut self, world: &World, tally: &Tally, previous: &str) {
        let (first_tick, hash) = (world.next_tick(), world.hash());
        let start = StoredStart { first_tick, hash, previous: previous.into() };
        self.framer.put(Kind::Start, &archive::encode(&start));
        keyframe::write(&mut self.framer, world, tally, self.with_scripts);
        self.spacing = Some(Spacing::after(0));
        self.go_on_from(world);
    }

    fn go_on_from(&mut self, world: &World) {
        (self.next_tick, self.hash) = (world.next_tick(), world.hash());
        self.recent = [world.hash()].into();
        self.flush();
    }

    /// Adds what a match's latest step or finish did, and a keyframe if one is due.
    pub fn record_match(&mut self, game: &Match) -> Result<(), RecordError> {
        self.record_charging(game, |_, _| {})
    }

    /// [`ReplayWriter::record_match`], telling `charge` how many bytes each seat's commands, results,
    /// faults and modules take before compression. Only the server needs it, so it is no promise.
    #[doc(hidden)]
    pub fn record_charging(
        &mut self,
        game: &Match,
        mut charge: impl FnMut(Seat, usize),
    ) -> Result<(), RecordError> {
        self.add(game.log(), &mut charge)?;
        self.offer_keyframe(game.log(), game.world(), game.tally());
        Ok(())
    }

    /// Adds a keyframe after a log that has just been recorded, if one is due.
    pub(super) fn offer_keyframe(&mut self, log: &TickLog, world: &World, tally: &Tally) {
        if matches!(log.records.last(), Some(Record::Step(_)))
            && self.spacing.as_mut().is_some_and(|spacing| spacing.count(log, world, tally))
        {
            self.flush();
            keyframe::write(&mut self.framer, world, tally, self.with_scripts);
        }
    }

    /// Adds what one step or finish logged. A log that [`ReplayWriter::try_record`] would refuse is
    /// left out.
    pub fn record(&mut self, log: &TickLog) {
        self.try_record(log).ok();
    }

    /// Adds what one step or finish logged. If the match has been restored to an earlier tick, the
    /// replay goes back with it, and so is of the match as it finally went. A log alone makes no
    /// keyframe: [`ReplayWriter::record_match`] does.
    pub fn try_record(&mut self, log: &TickLog) -> Result<(), RecordError> {
        self.add(log, &mut |_, _| {})
    }

    /// Makes the replay end where a log begins.
    fn go_to_start_of(&mut self, log: &TickLog) -> Result<(), RecordError> {
        let has_step = log.records.iter().rev().any(|record| matches!(record, Record::Step(_)));
        let next_tick = log.tick.saturating_add((!has_step).into());
        let back = self.next_tick.checked_sub(next_tick).ok_or(RecordError::Gap(self.next_tick))?;
        if self.next_tick == 0 {
            return Ok(());
        }
        let kept = self.recent.len().checked_sub(back.try_into().unwrap_or(usize::MAX));
        let kept =
            kept.filter(|&kept| kept > 0).ok_or(RecordError::TooFarBack(self.recent.len() - 1))?;
        let hash = self.recent[kept - 1];
        if log.hash_before.is_some_and(|before| before != hash) {
            return Err(RecordError::OtherMatch(next_tick - 1));
        }
        if back == 0 && !self.is_finished {
            return Ok(());
        }

        self.recent.truncate(kept);
        self.next_tick = next_tick;
        self.hash = hash;
        self.is_finished = false;
        self.faults.values_mut().for_each(|faults| faults.retain(|it| it.tick < next_tick));
        self.faults.retain(|_, faults| !faults.is_empty());
        // The chunk under way can be cut short, unless part of a tick to be dropped has gone out.
        match next_tick.checked_sub(self.encoder.stored.first_tick) {
            Some(ticks @ 1..) => self.encoder.keep_ticks(ticks as u32),
            _ => {
                self.encoder = Encoder::default();
                self.flush();
                self.framer.put(Kind::Rewind, &next_tick.to_le_bytes());
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        log: &TickLog,
        charge: &mut dyn FnMut(Seat, usize),
    ) -> Result<(), RecordError> {
        // A match that has just been restored has an empty log. Any other that is not whole is still
        // being filled, and comes again with its tick.
        if !log.is_whole() {
            let has_moved = log.records.is_empty() && log.hash_before != Some(self.hash);
            return if has_moved { self.go_to_start_of(log) } else { Ok(()) };
        }
        self.go_to_start_of(log)?;
        if self.with_scripts {
            for (seat, code) in &log.code {
                for code in [code.base(), code] {
                    if self.written.insert(code.hash()) {
                        charge(*seat, modules::own_bytes(code).len());
                        self.framer.put_packed(Kind::Script, *seat, 0, modules::pack(code));
                    }
                }
            }
            for (seat, fault) in &log.faults {
                self.faults.entry(*seat).or_default().push(StoredFault::new(log.tick, fault));
                self.fault_bytes += fault.text_bytes();
                charge(*seat, fault.text_bytes());
            }
        }
        for record in &log.records {
            let before = self.encoder.bytes();
            self.encoder.put(record, log);
            match *record {
                Record::Step(hash) => {
                    self.next_tick = log.tick + 1;
                    self.hash = hash;
                    if self.recent.len() > MAX_REWIND {
                        self.recent.pop_front();
                    }
                    self.recent.push_back(hash);
                }
                Record::Finish(hash) => {
                    self.hash = hash;
                    self.is_finished = true;
                }
                Record::Resolve(_) => charge(Seat::LEVEL, self.encoder.bytes() - before),
                Record::Submit(sender, _) => charge(sender.seat(), self.encoder.bytes() - before),
                Record::Native(seat, _) | Record::Load(seat, _) => {
                    charge(seat, self.encoder.bytes() - before);
                }
                _ => {}
            }
            if self.encoder.is_full() {
                self.flush();
            }
        }
        if self.encoder.ticks >= chunk::MAX_TICKS || self.fault_bytes >= chunk::MAX_BYTES / 8 {
            self.flush();
        }
        Ok(())
    }

    /// Closes the chunk under way, so that everything recorded so far is in the bytes.
    pub fn flush(&mut self) {
        // Before the ticks, so that a cut-off file has the texts of every fault in it.
        for (seat, faults) in std::mem::take(&mut self.faults) {
            self.framer.put_packed(Kind::Faults, seat, 0, &Packed::new(&archive::encode(&faults)));
        }
        let Encoder { stored, ticks, .. } = std::mem::take(&mut self.encoder);
        if !stored.tags.is_empty() {
            let payload = Packed::new(&archive::encode(&stored));
            self.framer.put_packed(Kind::Ticks, Seat::LEVEL, ticks, &payload);
        }
        (self.encoder.stored.first_tick, self.fault_bytes) = (self.next_tick, 0);
    }

    /// Takes the bytes that are ready to be appended to the file.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.framer.take_bytes()
    }

    /// Adds any index and the end record, and gives the bytes that have not been taken.
    pub fn finish(mut self) -> Vec<u8> {
        self.flush();
        let end = StoredEnd { last_tick: self.next_tick.saturating_sub(1), hash: self.hash };
        self.framer.finish(&end)
    }
}

pub(super) fn put_header(framer: &mut Framer, header: &Header, meter: u32) {
    let stored = StoredHeader {
        // Each revision of the world came with that of the interface.
        revisions: [header.rules.revision, header.rules.revision, meter],
        seed: header.seed,
        players: header.players,
        level: header.level.clone(),
        settings: header.settings.clone(),
        rules: header.rules.encode(),
    };
    framer.put(Kind::Header, &archive::encode(&stored));
    if let Some(map) = &header.map {
        framer.put(Kind::Map, map.as_bytes());
    }
}
