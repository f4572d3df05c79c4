//! Turns a match's log into the bytes of a replay, as the match runs.

use std::collections::{BTreeMap, BTreeSet};

use orebit_abi::Seat;

use super::chunk::{self, Kind, Packed};
use super::error::{ReplayError, mismatch};
use super::reader::Replay;
use super::stored::{StoredEnd, StoredFault, StoredHeader};
use super::ticks::Encoder;
use super::{FORMAT_VERSION, MAGIC};
use crate::archive;
use crate::log::{Header, Record, TickLog};
use crate::script::CodeHash;
use crate::world::World;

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
}

impl ReplayWriter {
    /// Starts a replay of scripts that run under version `meter` of the fuel meter. Without
    /// scripts, it keeps only their hashes, and no fault texts.
    pub fn new(header: &Header, meter: u32, with_scripts: bool) -> Self {
        let stored = StoredHeader {
            revisions: [crate::REVISION, orebit_abi::VERSION, meter],
            seed: header.seed,
            players: header.players,
            level: header.level.clone(),
            settings: header.settings.clone(),
            rules: header.rules.encode(),
        };
        let mut out = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat();
        chunk::write(&mut out, Kind::Header, Seat::LEVEL, 0, &archive::encode(&stored));
        Self {
            out,
            encoder: Encoder::default(),
            with_scripts,
            written: BTreeSet::new(),
            faults: BTreeMap::new(),
            fault_bytes: 0,
            next_tick: 0,
            hash: 0,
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
            ..Self::new(replay.header(), replay.meter(), with_scripts)
        };
        writer.flush();
        Ok(writer)
    }

    /// Adds what one step or finish logged.
    pub fn record(&mut self, log: &TickLog) {
        self.record_charging(log, |_, _| {});
    }

    /// [`ReplayWriter::record`], telling `charge` how many bytes each seat's commands, results,
    /// faults and modules take before compression. Only the server needs it, so it is no promise.
    #[doc(hidden)]
    pub fn record_charging(&mut self, log: &TickLog, mut charge: impl FnMut(Seat, usize)) {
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
                Record::Step(hash) | Record::Finish(hash) => {
                    (self.next_tick, self.hash) = (log.tick + 1, hash);
                }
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
