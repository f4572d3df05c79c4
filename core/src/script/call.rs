//! What each import means, written once for every engine and for native scripts.
//!
//! A sandbox adds only the pointers and the prices.

use std::collections::VecDeque;
use std::sync::Arc;

use orebit_abi::{
    Command, Document, Entry, Node, Observation, Query, Queue, Rejection, Rules, Seat, Variant,
};

use super::natives::{NativeResult, Natives, Role, request_key};
use super::{Script, Stop};
use crate::command::{self, Sender};
use crate::observer::Observer;
use crate::random;
use crate::world::{Room, World};

/// What a script wrote for its author in one tick. It is untrusted, and no replay stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The lines that it logged.
    pub lines: Vec<String>,
    /// What it drew, for [`Drawing::decode`](orebit_abi::Drawing::decode).
    pub drawings: Vec<u8>,
    /// Whether it passed the limit, so that the rest was dropped. The last line then says so.
    pub cut: bool,
}

/// The commands that one call gave for one queue. They take effect together, or not at all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outbox {
    /// Whether the queue is emptied first.
    pub clear: bool,
    pub nodes: Vec<Node>,
    /// Where each command ends in `nodes`.
    pub ends: Vec<usize>,
}

impl Outbox {
    pub fn commands(&self) -> impl Iterator<Item = &[Node]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.nodes[start..end])
    }

    pub fn empty(&mut self) {
        self.clear = false;
        self.nodes.clear();
        self.ends.clear();
    }
}

/// What one call may spend.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grant {
    pub budget: u64,
    pub cap: u64,
    pub memory_pages: u32,
}

impl Grant {
    /// For a call of a bot that has so many units.
    pub fn for_bot(rules: &Rules, fleet: u32) -> Self {
        let budget = rules.fuel_per_tick + rules.fuel_per_unit * u64::from(fleet);
        let cap = budget * u64::from(rules.hard_cap_budgets);
        Self { budget, cap, memory_pages: rules.memory_pages }
    }

    /// For a call of the level, which is never late, on a map of so many tiles.
    pub fn for_level(rules: &Rules, tiles: usize) -> Self {
        let budget = rules.level_fuel + rules.level_fuel_per_tile * tiles as u64;
        Self { budget, cap: budget, memory_pages: rules.level_memory_pages }
    }
}

/// All that a bot's call asks of its world beside the observation, as a trace recalls it.
#[derive(Debug)]
#[cfg_attr(not(feature = "store"), allow(dead_code))]
pub(crate) struct Recalled {
    pub rules: Vec<u8>,
    pub briefing: Vec<u8>,
    pub revision: u32,
    /// What its tick queue takes when empty, and what it can still take.
    pub capacity: Room,
    pub room: Room,
}

/// One call of a script: what it may read, and what it has asked for so far.
///
/// It owns all that it needs, so an engine can move it into its store or to another thread.
#[derive(Debug, Default)]
pub struct Call {
    pub(crate) seat: Seat,
    /// Set only during a call, so that the match can change the world between calls.
    pub(crate) world: Option<Arc<World>>,
    /// Stands in for the world, when a trace is played.
    pub(crate) recalled: Option<Box<Recalled>>,
    pub(crate) natives: Option<Arc<Natives>>,
    pub(crate) setup: Vec<u8>,
    /// The seed in the setup.
    pub(crate) seed: u64,
    /// Only the level has it.
    pub(crate) map: Option<Arc<str>>,
    /// Only an interpreter has it.
    source: Option<Arc<[u8]>>,
    pub(crate) request: Vec<u8>,
    pub(crate) observer: Observer,
    pub(crate) grant: Grant,
    pub(crate) fuel_used: u64,
    pub(crate) outboxes: [Outbox; 2],
    pub(crate) notes: Notes,
    pub(crate) note_bytes_left: usize,
    pub(crate) reply: Vec<u8>,
    /// Logged results that stand in for the native functions.
    pub(crate) recorded: VecDeque<NativeResult>,
    pub(crate) results: Vec<NativeResult>,
    pub(crate) rejection: Option<Rejection>,
    result: Vec<u8>,
    answer: Vec<u8>,
}

impl Call {
    /// The most bytes that `reply` keeps.
    pub const MAX_REPLY_BYTES: usize = 1 << 20;
    /// The most bytes in a native function's name and arguments.
    pub const MAX_NATIVE_BYTES: usize = 8 << 10;
    /// The most native functions that one call may use, since each result is logged.
    pub const MAX_NATIVE_CALLS: usize = 1024;

    /// A call with no world, for a pack's `levels` and `configure`.
    pub(crate) fn worldless() -> Self {
        let rules = Rules::default();
        let grant = Grant::for_level(&rules, 0);
        Self { grant, note_bytes_left: rules.log_bytes as usize, ..Self::default() }
    }

    /// Runs a fresh script's `init` with no world, as an interpreter does to load its source.
    #[doc(hidden)]
    pub fn try_init(script: &mut dyn Script) -> Result<(), Stop> {
        script.run(Entry::Init, &mut Self::worldless())
    }

    /// Sets what [`Document::Source`] holds, which is part of the script's module.
    #[doc(hidden)]
    pub fn set_source(&mut self, source: Option<Arc<[u8]>>) {
        self.source = source;
    }

    /// Readies it for one run. Nothing that the last run left can be read, so none of it is state.
    pub(crate) fn begin(&mut self, world: Option<Arc<World>>) {
        (self.world, self.fuel_used) = (world, 0);
        self.reply.clear();
        self.result.clear();
        self.source = None;
    }

    /// The fuel that the call can burn without being late.
    pub fn budget(&self) -> u64 {
        self.grant.budget
    }

    /// The fuel past which the call is a fault.
    pub fn fuel_cap(&self) -> u64 {
        self.grant.cap
    }

    /// The most memory that the script may have, in pages of 64 KiB.
    pub fn memory_pages(&self) -> u32 {
        self.grant.memory_pages
    }

    /// The tick that the call decides, or 0 before there is a world.
    pub fn tick(&self) -> u64 {
        Observation::parse(self.observer.bytes()).map_or(0, |seen| seen.header.tick)
    }

    /// Fills bytes from the seat's own stream, which tells nothing of the match's seed. They
    /// depend only on the seat's seed, the tick and `draw`.
    #[doc(hidden)]
    pub fn fill_randomly(&self, draw: u64, bytes: &mut [u8]) {
        random::fill(self.seed, [self.tick(), draw], bytes);
    }

    /// Whether the rest of this tick's log and drawings would be dropped.
    #[doc(hidden)]
    pub fn is_log_full(&self) -> bool {
        self.notes.cut
    }

    /// Reports what the call burned. An unmetered script leaves it at 0.
    pub fn set_fuel_used(&mut self, fuel: u64) {
        self.fuel_used = fuel;
    }

    /// `observe` of `orebit_v1`: the observation, aligned to 8 bytes. Empty before the world exists.
    pub fn observation(&self) -> &[u8] {
        self.observer.first_revision_bytes()
    }

    /// `observe` of `orebit_v2`: the same, with what the world's second revision adds.
    pub fn observation_v2(&self) -> &[u8] {
        self.observer.bytes()
    }

    /// `read`: a document, or `None` if there is no such thing.
    pub fn read(&self, document: i32) -> Option<&[u8]> {
        Some(match Document::from_code(document.try_into().ok()?)? {
            Document::Rules if let Some(recalled) = &self.recalled => &recalled.rules,
            Document::Briefing if let Some(recalled) = &self.recalled => &recalled.briefing,
            Document::Rules => self.world.as_ref()?.rule_bytes(),
            Document::Briefing => self.world.as_ref()?.briefing(self.seat).as_bytes(),
            Document::Setup => &self.setup,
            Document::Result => &self.result,
            Document::Request => &self.request,
            Document::Map => self.map.as_ref()?.as_bytes(),
            Document::Source => self.source.as_ref()?,
            _ => return None,
        })
    }

    /// `query`: the answer and the work it took, in bytes read, or `None` for a bot or a bad query.
    pub fn query(&mut self, query: &Query) -> Option<(&[u8], u64)> {
        let world = self.world.as_ref().filter(|_| self.seat == Seat::LEVEL)?;
        self.answer.clear();
        let work = super::query::answer(world, query, &mut self.answer)?;
        Some((&self.answer, work))
    }

    /// `submit`: 0, or a [`Rejection`]'s code.
    pub fn submit(&mut self, queue: i32, bytes: &[u8]) -> i32 {
        let result = queue_numbered(queue).and_then(|queue| self.try_submit(queue, bytes));
        self.code_of(result)
    }

    /// `clear`: 0, or a [`Rejection`]'s code. It also drops what this call has submitted. In
    /// `resolve`, whose commands wait in no queue, that is all that it does.
    pub fn clear(&mut self, queue: i32) -> i32 {
        let result = queue_numbered(queue).map(|queue| {
            let outbox = &mut self.outboxes[queue as usize];
            outbox.empty();
            outbox.clear = true;
        });
        self.code_of(result)
    }

    fn code_of(&mut self, result: Result<(), Rejection>) -> i32 {
        self.rejection = self.rejection.or(result.err());
        result.map_or_else(|rejection| rejection as i32, |()| 0)
    }

    /// What this call may put in a queue, and the revision of the world that checks it.
    fn room_and_revision(&self, queue: Queue) -> Option<(Room, u32)> {
        // Instant queues are outside the replay, so how full they are must not reach a script.
        let is_empty = self.outboxes[queue as usize].clear || queue == Queue::Instant;
        let Some(world) = &self.world else {
            let recalled = self.recalled.as_ref()?;
            let room = if is_empty { recalled.capacity } else { recalled.room };
            return Some((room, recalled.revision));
        };
        let sender = Sender::script_of(self.seat);
        let room = if queue == Queue::Tick && world.is_resolving() {
            Room::FOR_RESOLVE
        } else if is_empty {
            world.capacity(sender)
        } else {
            world.room(sender)
        };
        Some((room, world.rules().revision))
    }

    fn try_submit(&mut self, queue: Queue, bytes: &[u8]) -> Result<(), Rejection> {
        let (room, revision) = self.room_and_revision(queue).ok_or(Rejection::Absent)?;
        let sender = Sender::script_of(self.seat);
        let outbox = &mut self.outboxes[queue as usize];
        let start = outbox.nodes.len();
        let Room { commands, nodes } = room;
        let too_long =
            bytes.len() > Command::MAX_BYTES || start + bytes.len() / Node::BYTES > nodes;
        if too_long || outbox.ends.len() >= commands {
            return Err(Rejection::QueueFull);
        }
        if !bytes.len().is_multiple_of(Node::BYTES) {
            return Err(Rejection::Malformed);
        }
        let (records, _) = bytes.as_chunks::<{ Node::BYTES }>();
        outbox.nodes.extend(records.iter().map(|record| bytemuck::cast::<_, Node>(*record)));
        let checked = command::check_in_revision(revision, sender, queue, &outbox.nodes[start..]);
        match checked {
            Ok(()) => outbox.ends.push(outbox.nodes.len()),
            Err(_) => outbox.nodes.truncate(start),
        }
        checked
    }

    /// `reply`. A reply past [`Self::MAX_REPLY_BYTES`] is dropped.
    pub fn reply(&mut self, bytes: &[u8]) {
        self.reply.clear();
        if bytes.len() <= Self::MAX_REPLY_BYTES {
            self.reply.extend_from_slice(bytes);
        }
    }

    /// `log`: one line. Bytes that are not UTF-8 are replaced.
    pub fn log(&mut self, line: &[u8]) {
        if self.notes.cut {
            return;
        }
        let kept = &line[..line.len().min(self.note_bytes_left)];
        self.notes.lines.push(String::from_utf8_lossy(kept).into());
        // The line's end counts too, so that empty lines run out as well.
        self.spend_note_bytes(line.len() + 1);
    }

    /// `draw`.
    pub fn draw(&mut self, drawings: &[u8]) {
        if !self.notes.cut && self.spend_note_bytes(drawings.len()) {
            self.notes.drawings.extend_from_slice(drawings);
        }
    }

    fn spend_note_bytes(&mut self, bytes: usize) -> bool {
        if let Some(left) = self.note_bytes_left.checked_sub(bytes) {
            self.note_bytes_left = left;
            return true;
        }
        self.notes.cut = true;
        self.notes.lines.push("[cut: too much log and drawing for one tick]".into());
        false
    }

    /// `native`: calls a function, and gives its price in fuel. What it returned is then
    /// [`Document::Result`].
    pub fn native(&mut self, name: &[u8], args: &[u8]) -> u64 {
        let refusal = if name.len() + args.len() > Self::MAX_NATIVE_BYTES {
            format!("a native call takes at most {} bytes", Self::MAX_NATIVE_BYTES)
        } else if self.results.len() >= Self::MAX_NATIVE_CALLS {
            format!("one call may use at most {} native functions", Self::MAX_NATIVE_CALLS)
        } else if let Some(result) = self.native_result(name, args) {
            for (queue, command) in &result.commands {
                self.submit(*queue as i32, command);
            }
            let price = result.price;
            self.result.clone_from(&result.value);
            self.results.push(result);
            return price;
        } else if self.recalled.is_some() {
            "the trace has no answer to this call".into()
        } else {
            "native functions need a world, and there is none yet".into()
        };
        self.result = Variant::encode(&[Variant::Error(refusal)]);
        0
    }

    fn native_result(&mut self, name: &[u8], args: &[u8]) -> Option<NativeResult> {
        let key = request_key(name, args);
        if let Some(place) = self.recorded.iter().position(|result| result.key == key) {
            return self.recorded.remove(place);
        }
        let role = if self.seat == Seat::LEVEL { Role::Level } else { Role::Bot(self.seat) };
        Some(self.natives.as_ref()?.answer(self.world.as_ref()?, role, name, args))
    }
}

fn queue_numbered(queue: i32) -> Result<Queue, Rejection> {
    queue.try_into().ok().and_then(Queue::from_code).ok_or(Rejection::NoSuchQueue)
}
