//! Turns a match's log into the bytes of a replay, as the match runs.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use orebit_abi::Seat;

use super::chunk::{self, Kind, Packed};
use super::error::{RecordError, ReplayError, mismatch};
use super::reader::Replay;
use super::stored::{StoredEnd, StoredFault, StoredHeader};
use super::ticks::Encoder;
use super::{FORMAT_VERSION, MAGIC};
use crate::archive;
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
    out: Vec<u8>,
    encoder: Encoder,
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
        let stored = StoredHeader {
            // Each revision of the world came with that of the interface.
            revisions: [header.rules.revision, header.rules.revision, meter],
            seed: header.seed,
            players: header.players,
            level: header.level.clone(),
            settings: header.settings.clone(),
            rules: header.rules.encode(),
        };
        let mut out = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat();
        chunk::write(&mut out, Kind::Header, Seat::LEVEL, 0, &archive::encode(&stored));
        if let Some(map) = &header.map {
            chunk::write(&mut out, Kind::Map, Seat::LEVEL, 0, map.as_bytes());
        }
        Self {
            out,
            encoder: Encoder::default(),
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
    /// tick as `world`. It gives only the bytes that come after the file's.
    pub fn append(replay: &Replay, world: &World, with_scripts: bool) -> Result<Self, ReplayError> {
        if replay.check_whole().is_ok() || world.tick() != replay.last_tick() {
            return Err(mismatch(world.tick(), "the replay cannot be carried on from here"));
        }
        let mut writer = Self {
            out: Vec::new(),
            written: replay.code_hashes()?,
            next_tick: world.next_tick(),
            hash: world.hash(),
            recent: [world.hash()].into(),
            ..Self::new(replay.header(), replay.meter(), with_scripts)
        };
        writer.flush();
        Ok(writer)
    }

    /// Adds what one step or finish logged. A log that [`ReplayWriter::try_record`] would refuse is
    /// left out.
    pub fn record(&mut self, log: &TickLog) {
        self.try_record(log).ok();
    }

    /// Adds what one step or finish logged. If the match has been restored to an earlier tick, the
    /// replay goes back with it, and so is of the match as it finally went.
    pub fn try_record(&mut self, log: &TickLog) -> Result<(), RecordError> {
        self.record_charging(log, |_, _| {})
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
                chunk::write(&mut self.out, Kind::Rewind, Seat::LEVEL, 0, &next_tick.to_le_bytes());
            }
        }
        Ok(())
    }

    /// [`ReplayWriter::try_record`], telling `charge` how many bytes each seat's commands, results,
    /// faults and modules take before compression. Only the server needs it, so it is no promise.
    #[doc(hidden)]
    pub fn record_charging(
        &mut self,
        log: &TickLog,
        mut charge: impl FnMut(Seat, usize),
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
                if self.written.insert(code.hash()) {
                    charge(*seat, code.wasm().len());
                    let pack = || Packed::new(&[&code.hash(), code.wasm()].concat());
                    code.packed.get_or_init(pack).write(&mut self.out, Kind::Script, *seat, 0);
                }
            }
            for (seat, fault) in &log.faults {
                let (message, backtrace) = (fault.message.clone(), fault.backtrace.clone());
                let stored =
                    StoredFault { tick: log.tick, refused: fault.refused, message, backtrace };
                self.faults.entry(*seat).or_default().push(stored);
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
            chunk::write(&mut self.out, Kind::Faults, seat, 0, &archive::encode(&faults));
        }
        let Encoder { stored, ticks, .. } = std::mem::take(&mut self.encoder);
        if !stored.tags.is_empty() {
            chunk::write(&mut self.out, Kind::Ticks, Seat::LEVEL, ticks, &archive::encode(&stored));
        }
        (self.encoder.stored.first_tick, self.fault_bytes) = (self.next_tick, 0);
    }

    /// Takes the bytes that are ready to be appended to the file.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.out)
    }

    /// Adds the end record, and gives the bytes that have not been taken.
    pub fn finish(mut self) -> Vec<u8> {
        self.flush();
        let end = StoredEnd { last_tick: self.next_tick.saturating_sub(1), hash: self.hash };
        chunk::write(&mut self.out, Kind::End, Seat::LEVEL, 0, &archive::encode(&end));
        self.out
    }
}
