//! The command log: everything that enters a match, in order. A replay is this log as bytes.

use std::ops::Range;
use std::sync::Arc;

use orebit_abi::{Entry, Node, Rules, Seat};

use crate::command::Sender;
use crate::script::{Code, CodeHash, Fault, FaultKind, NativeResult};
use crate::world::Input;

/// What is fixed before a match's first record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The level's name in its pack.
    pub level: String,
    /// The seed.
    pub seed: u64,
    /// The value of each of the level's settings.
    pub settings: Vec<(String, i64)>,
    /// How many seats are taken in tick 0.
    pub players: u16,
    /// The rules.
    pub rules: Rules,
    /// The map that the level was given, if any. Untrusted.
    pub map: Option<Arc<str>>,
}

/// Which script a seat runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
#[non_exhaustive]
pub struct ScriptRef {
    /// What it is called. Untrusted.
    pub name: String,
    /// Its parameters.
    pub params: Vec<(String, String)>,
    /// Its module's hash, or `None` if it was linked natively.
    pub hash: Option<CodeHash>,
    /// The revision of the fuel meter that it runs under.
    pub meter: u32,
}

impl Default for ScriptRef {
    fn default() -> Self {
        Self { name: String::new(), params: Vec::new(), hash: None, meter: 1 }
    }
}

/// One entry of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A player with this name took a seat.
    Join(Seat, String),
    /// A player left, and its script with it.
    Leave(Seat),
    /// A seat, or the level, got a fresh script in place of any that it had.
    Load(Seat, Box<ScriptRef>),
    /// A seat got a script that had been shown the seat's observations since tick 1.
    Fork(Seat, Box<ScriptRef>),
    /// A seat lost its script.
    Unload(Seat),
    /// A script that had faulted started afresh.
    Restart(Seat),
    /// The host called a function of the level: its name and arguments, as variants.
    Request(Vec<u8>),
    /// A command entered a tick queue. The range is for [`TickLog::command`].
    Submit(Sender, Range<usize>),
    /// A tick queue was emptied.
    Clear(Sender),
    /// The scripts were shown the world as it is at this point.
    Observe,
    /// A script used a native function.
    Native(Seat, Box<NativeResult>),
    /// A script was called.
    #[non_exhaustive]
    Call {
        /// Whose script it is.
        seat: Seat,
        /// Which export ran.
        entry: Entry,
        /// What it was charged.
        fuel: u64,
        /// How many ticks late its commands are.
        late: u8,
        /// How it went wrong, if it did.
        fault: Option<FaultKind>,
    },
    /// The level's `resolve` gave a command. The range is for [`TickLog::command`].
    Resolve(Range<usize>),
    /// The tick was played, and left this hash.
    Step(u64),
    /// The level's closing commands ran, and left this hash.
    Finish(u64),
}

/// A step in the life of a seat's script.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScriptChange<'a> {
    /// A fresh script replaces any that the seat had.
    Load(&'a ScriptRef),
    /// The seat's next understudy, which runs this script, takes over.
    Fork(&'a ScriptRef),
    /// The seat is left with no script.
    Unload,
    /// The script starts afresh after a fault.
    Restart,
}

impl Record {
    /// What it does to a seat's script, if anything.
    pub(crate) fn script_change(&self) -> Option<(Seat, ScriptChange<'_>)> {
        Some(match self {
            Self::Load(seat, script) => (*seat, ScriptChange::Load(script)),
            Self::Fork(seat, script) => (*seat, ScriptChange::Fork(script)),
            Self::Unload(seat) | Self::Leave(seat) => (*seat, ScriptChange::Unload),
            Self::Restart(seat) => (*seat, ScriptChange::Restart),
            _ => return None,
        })
    }
}

/// The records of one tick. The last is a [`Record::Step`] or a [`Record::Finish`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TickLog {
    /// Which tick it is.
    pub tick: u64,
    /// What happened, in order.
    pub records: Vec<Record>,
    /// The details of each fault, in order, unless a replay left them out.
    pub faults: Vec<(Seat, Fault)>,
    /// The modules that a live match loaded. A replay's are found by their hashes.
    pub code: Vec<(Seat, Code)>,
    pub(crate) nodes: Vec<Node>,
    /// In a live match: the state hash that its first record follows.
    pub(crate) hash_before: Option<u64>,
}

impl TickLog {
    /// The command that a [`Record::Submit`] or a [`Record::Resolve`] of this log points to.
    pub fn command(&self, range: &Range<usize>) -> &[Node] {
        &self.nodes[range.clone()]
    }

    /// What one of its records does to the world, if anything.
    #[doc(hidden)]
    pub fn input<'a>(&'a self, record: &'a Record) -> Option<Input<'a>> {
        Some(match record {
            Record::Join(seat, name) => Input::Join(*seat, name),
            Record::Leave(seat) => Input::Leave(*seat),
            Record::Submit(sender, range) => Input::Submit(*sender, self.command(range)),
            Record::Clear(sender) => Input::Clear(*sender),
            Record::Resolve(range) => Input::Resolve(self.command(range)),
            Record::Step(hash) => Input::Step(*hash),
            Record::Finish(hash) => Input::Finish(*hash),
            _ => return None,
        })
    }

    /// Each command submitted, with its sender.
    pub fn submits(&self) -> impl Iterator<Item = (Sender, &[Node])> {
        self.records.iter().filter_map(|record| match record {
            Record::Submit(sender, range) => Some((*sender, self.command(range))),
            Record::Resolve(range) => Some((Sender::Level, self.command(range))),
            _ => None,
        })
    }

    /// Each fault, with its details if the log has them.
    pub fn all_faults(&self) -> impl Iterator<Item = (Seat, Fault)> {
        self.records.iter().filter_map(|record| {
            let &Record::Call { seat, fault: Some(kind), .. } = record else { return None };
            let details = self.faults.iter().find(|(other, _)| *other == seat);
            Some((
                seat,
                details.map_or(Fault::new(kind, ""), |(_, fault)| Fault { kind, ..fault.clone() }),
            ))
        })
    }

    /// The reverse of [`Self::input`].
    pub(crate) fn push(&mut self, input: Input<'_>) {
        let mut keep = |command| {
            let start = self.nodes.len();
            self.nodes.extend_from_slice(command);
            start..self.nodes.len()
        };
        self.records.push(match input {
            Input::Join(seat, name) => Record::Join(seat, name.into()),
            Input::Leave(seat) => Record::Leave(seat),
            Input::Submit(sender, command) => Record::Submit(sender, keep(command)),
            Input::Clear(sender) => Record::Clear(sender),
            Input::Resolve(command) => Record::Resolve(keep(command)),
            Input::Step(hash) => Record::Step(hash),
            Input::Finish(hash) => Record::Finish(hash),
        });
    }

    /// Whether its tick has been played.
    #[cfg(feature = "store")]
    pub(crate) fn is_whole(&self) -> bool {
        matches!(self.records.last(), Some(Record::Step(_) | Record::Finish(_)))
    }

    pub(crate) fn clear(&mut self) {
        self.records.clear();
        self.faults.clear();
        self.code.clear();
        self.nodes.clear();
    }
}
