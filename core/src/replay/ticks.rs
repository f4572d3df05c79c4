//! Records to columns and back.

use std::ops::Range;

use orebit_abi::{Command, Entry, Node, Queue, Seat};

use super::nodes::{History, Offsets};
use super::stored::StoredTicks;
use crate::command::Sender;
use crate::game::Entrant;
use crate::log::{Record, ScriptRef, TickLog};
use crate::script::{FaultKind, NativeResult};

const JOIN: u8 = 1;
const LEAVE: u8 = 2;
const LOAD: u8 = 3;
const FORK: u8 = 4;
const UNLOAD: u8 = 5;
const RESTART: u8 = 6;
const REQUEST: u8 = 7;
const SUBMIT: u8 = 8;
const CLEAR: u8 = 9;
const OBSERVE: u8 = 10;
const NATIVE: u8 = 11;
const CALL: u8 = 12;
const STEP: u8 = 13;
const FINISH: u8 = 14;
const RESOLVE: u8 = 15;
const LOAD_WITH_METER: u8 = 16;
const FORK_WITH_METER: u8 = 17;

/// A call's fault is stored as its place here.
const FAULTS: [Option<FaultKind>; 5] = [
    None,
    Some(FaultKind::Panic),
    Some(FaultKind::Trap),
    Some(FaultKind::Fuel),
    Some(FaultKind::Stack),
];

/// The most nodes in one chunk. A writer starts a new one well before, and a reader refuses more.
pub(super) const MAX_NODES: usize = 2 * Command::MAX_BYTES / Node::BYTES;
pub(super) const MAX_SEAT: u16 = 1024;

pub(super) fn fault_code(fault: Option<FaultKind>) -> u64 {
    FAULTS.iter().position(|&kind| kind == fault).unwrap_or(0) as u64
}

/// The fault with a code, if the code is known.
pub(super) fn fault_of(code: u64) -> Option<Option<FaultKind>> {
    FAULTS.get(usize::try_from(code).ok()?).copied()
}

/// Fills one chunk.
#[derive(Debug, Default)]
pub(super) struct Encoder {
    pub stored: StoredTicks,
    /// How many ticks the chunk completes.
    pub ticks: u32,
    history: History,
}

impl Encoder {
    /// Whether the chunk has as much as it should. Whatever record comes next still fits.
    pub fn is_full(&self) -> bool {
        let StoredTicks { tags, blobs, nodes, .. } = &self.stored;
        nodes.controls.len() >= MAX_NODES / 4 || tags.len() >= 1 << 18 || blobs.len() >= 8 << 20
    }

    /// What it holds so far.
    #[inline]
    pub fn bytes(&self) -> usize {
        let StoredTicks { tags, numbers, hashes, blobs, nodes, .. } = &self.stored;
        let parts: usize = nodes.parts.iter().map(Vec::len).sum();
        tags.len() + numbers.len() + hashes.len() + blobs.len() + nodes.controls.len() + parts
    }

    fn number(&mut self, number: impl Into<u64>) {
        match number.into() {
            small @ 0..0x80 => self.stored.numbers.push(small as u8),
            large => {
                let (bytes, len) = leb128fmt::encode_u64(large).unwrap_or_default();
                self.stored.numbers.extend_from_slice(&bytes[..len]);
            }
        }
    }

    fn blob(&mut self, bytes: impl AsRef<[u8]>) {
        self.number(bytes.as_ref().len() as u64);
        self.stored.blobs.extend_from_slice(bytes.as_ref());
    }

    fn hash(&mut self, hash: u64) {
        self.stored.hashes.extend_from_slice(&hash.to_le_bytes());
    }

    fn sender(&mut self, sender: Sender) {
        self.number(sender.seat().0 * 2 + sender.slot() as u16);
    }

    fn script(&mut self, seat: Seat, script: &ScriptRef) {
        self.number(seat.0);
        self.blob(&script.name);
        self.blob(script.hash.as_ref().map_or(&[][..], |hash| hash));
        self.number(script.params.len() as u64);
        for (name, value) in &script.params {
            self.blob(name);
            self.blob(value);
        }
    }

    fn command(&mut self, sender: Sender, command: &[Node]) {
        self.number(command.len() as u64);
        self.history.encode(sender, command, &mut self.stored.nodes);
    }

    /// Drops all that follows its first `ticks` ticks.
    pub fn keep_ticks(&mut self, ticks: u32) {
        let Self { stored: old, .. } = std::mem::take(self);
        self.stored.first_tick = old.first_tick;
        let mut decoder = Decoder::default();
        let mut log = TickLog::default();
        while self.ticks < ticks
            && let Some(record) = decoder.take(&old, &mut log.nodes)
        {
            self.put(&record, &log);
            log.nodes.clear();
        }
    }

    pub fn put(&mut self, record: &Record, log: &TickLog) {
        let tag = match record {
            Record::Join(seat, name) => {
                self.number(seat.0);
                self.blob(name);
                JOIN
            }
            Record::Leave(seat) | Record::Unload(seat) | Record::Restart(seat) => {
                self.number(seat.0);
                match record {
                    Record::Leave(_) => LEAVE,
                    Record::Unload(_) => UNLOAD,
                    _ => RESTART,
                }
            }
            Record::Load(seat, script) | Record::Fork(seat, script) => {
                self.script(*seat, script);
                let is_fork = usize::from(matches!(record, Record::Fork(..)));
                if script.meter == 1 {
                    [LOAD, FORK][is_fork]
                } else {
                    self.number(script.meter);
                    [LOAD_WITH_METER, FORK_WITH_METER][is_fork]
                }
            }
            Record::Request(request) => {
                self.blob(request);
                REQUEST
            }
            Record::Submit(sender, range) => {
                self.sender(*sender);
                self.command(*sender, log.command(range));
                SUBMIT
            }
            Record::Resolve(range) => {
                self.command(Sender::Level, log.command(range));
                RESOLVE
            }
            Record::Clear(sender) => {
                self.sender(*sender);
                CLEAR
            }
            Record::Observe => OBSERVE,
            Record::Native(seat, result) => {
                self.number(seat.0);
                self.hash(result.key);
                self.number(result.price);
                self.blob(&result.value);
                self.number(result.commands.len() as u64);
                for (queue, command) in &result.commands {
                    self.number(*queue as u8);
                    self.blob(command);
                }
                NATIVE
            }
            &Record::Call { seat, entry, fuel, late, fault } => {
                let fault = fault_code(fault);
                for number in [seat.0.into(), entry as u64, late.into(), fault, fuel] {
                    self.number(number);
                }
                CALL
            }
            Record::Step(hash) => {
                self.hash(*hash);
                self.ticks += 1;
                STEP
            }
            Record::Finish(hash) => {
                self.hash(*hash);
                FINISH
            }
        };
        self.stored.tags.push(tag);
    }
}

/// Reads one chunk's records. Cloning it, with the chunk shared, marks a place to come back to.
#[derive(Clone, Debug, Default)]
pub(super) struct Decoder {
    tags: usize,
    numbers: usize,
    hashes: usize,
    blobs: usize,
    nodes: Offsets,
    history: History,
}

/// The first tag in a chunk that this release does not know.
pub(super) fn unknown_tag(stored: &StoredTicks) -> Option<u8> {
    stored.tags.iter().copied().find(|tag| !(JOIN..=FORK_WITH_METER).contains(tag))
}

pub(super) fn count_ticks(stored: &StoredTicks) -> usize {
    stored.tags.iter().filter(|&&tag| tag == STEP).count()
}

/// Drops the records that follow a chunk's first `ticks` ticks.
pub(super) fn cut_after(stored: &mut StoredTicks, ticks: u32) {
    let steps = stored.tags.iter().zip(1..).filter(|(tag, _)| **tag == STEP);
    let end = steps.take(ticks as usize).last().map_or(0, |(_, end)| end);
    stored.tags.truncate(end);
}

impl Decoder {
    pub fn records_read(&self) -> usize {
        self.tags
    }

    pub fn is_done(&self, stored: &StoredTicks) -> bool {
        self.tags == stored.tags.len()
    }

    fn number<T: TryFrom<u64>>(&mut self, stored: &StoredTicks) -> Option<T> {
        leb128fmt::decode_uint_slice::<u64, 64>(&stored.numbers, &mut self.numbers)
            .ok()?
            .try_into()
            .ok()
    }

    fn blob<'a>(&mut self, stored: &'a StoredTicks) -> Option<&'a [u8]> {
        let blob = stored.blobs.get(self.blobs..)?.get(..self.number::<usize>(stored)?)?;
        self.blobs += blob.len();
        Some(blob)
    }

    fn text(&mut self, stored: &StoredTicks) -> Option<String> {
        let blob = self.blob(stored).filter(|blob| blob.len() <= Entrant::MAX_TEXT_BYTES)?;
        String::from_utf8(blob.into()).ok()
    }

    fn hash(&mut self, stored: &StoredTicks) -> Option<u64> {
        let bytes = stored.hashes.get(self.hashes..)?.first_chunk()?;
        self.hashes += bytes.len();
        Some(u64::from_le_bytes(*bytes))
    }

    fn seat(&mut self, stored: &StoredTicks) -> Option<Seat> {
        self.number(stored).filter(|&seat| seat <= MAX_SEAT).map(Seat)
    }

    fn sender(&mut self, stored: &StoredTicks) -> Option<Sender> {
        let code: u16 = self.number(stored)?;
        let seat = Seat(code / 2);
        Some(if code.is_multiple_of(2) {
            Sender::script_of(seat)
        } else {
            Sender::console_of(seat)
        })
    }

    fn list<T>(
        &mut self,
        stored: &StoredTicks,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        (0..self.number::<u16>(stored)?).map(|_| item(self)).collect()
    }

    fn script(&mut self, stored: &StoredTicks, tag: u8) -> Option<Box<ScriptRef>> {
        let name = self.text(stored)?;
        let hash = match self.blob(stored)? {
            [] => None,
            hash => Some(hash.try_into().ok()?),
        };
        let params = self.list(stored, |this| Some((this.text(stored)?, this.text(stored)?)))?;
        let meter = if tag < LOAD_WITH_METER { 1 } else { self.number(stored)? };
        Some(Box::new(ScriptRef { name, params, hash, meter }))
    }

    fn command(
        &mut self,
        sender: Sender,
        stored: &StoredTicks,
        nodes: &mut Vec<Node>,
    ) -> Option<Range<usize>> {
        let start = nodes.len();
        let len = self.number(stored)?;
        self.history.decode(sender, len, &stored.nodes, &mut self.nodes, nodes)?;
        Some(start..nodes.len())
    }

    /// The next record, or `None` if it is malformed. A command's nodes go on the end of `nodes`.
    pub fn take(&mut self, stored: &StoredTicks, nodes: &mut Vec<Node>) -> Option<Record> {
        let tag = *stored.tags.get(self.tags)?;
        self.tags += 1;
        Some(match tag {
            JOIN => Record::Join(self.seat(stored)?, self.text(stored)?),
            LEAVE => Record::Leave(self.seat(stored)?),
            LOAD | LOAD_WITH_METER => Record::Load(self.seat(stored)?, self.script(stored, tag)?),
            FORK | FORK_WITH_METER => Record::Fork(self.seat(stored)?, self.script(stored, tag)?),
            UNLOAD => Record::Unload(self.seat(stored)?),
            RESTART => Record::Restart(self.seat(stored)?),
            REQUEST => Record::Request(self.blob(stored)?.into()),
            SUBMIT => {
                let sender = self.sender(stored)?;
                Record::Submit(sender, self.command(sender, stored, nodes)?)
            }
            RESOLVE => Record::Resolve(self.command(Sender::Level, stored, nodes)?),
            CLEAR => Record::Clear(self.sender(stored)?),
            OBSERVE => Record::Observe,
            NATIVE => {
                let (seat, key, price) =
                    (self.seat(stored)?, self.hash(stored)?, self.number(stored)?);
                let value = self.blob(stored)?.into();
                let command = |this: &mut Self| {
                    Some((Queue::from_code(this.number(stored)?)?, this.blob(stored)?.into()))
                };
                Record::Native(
                    seat,
                    Box::new(NativeResult {
                        key,
                        price,
                        value,
                        commands: self.list(stored, command)?,
                    }),
                )
            }
            CALL => Record::Call {
                seat: self.seat(stored)?,
                entry: Entry::from_code(self.number(stored)?)?,
                late: self.number(stored)?,
                fault: fault_of(self.number(stored)?)?,
                fuel: self.number(stored)?,
            },
            STEP => Record::Step(self.hash(stored)?),
            FINISH => Record::Finish(self.hash(stored)?),
            _ => return None,
        })
    }
}

/// Whether a chunk stops between two ticks.
pub(super) fn ends_whole(stored: &StoredTicks) -> bool {
    matches!(stored.tags.last(), Some(&(STEP | FINISH)))
}

/// The latest state hash in a chunk.
pub(super) fn last_hash(stored: &StoredTicks) -> Option<u64> {
    if ends_whole(stored) {
        return stored.hashes.last_chunk().copied().map(u64::from_le_bytes);
    }
    let (mut decoder, mut nodes, mut last) = (Decoder::default(), Vec::new(), None);
    while let Some(record) = decoder.take(stored, &mut nodes) {
        if let Record::Step(hash) | Record::Finish(hash) = record {
            last = Some(hash);
        }
        nodes.clear();
    }
    last
}
