//! What a trace's file holds. rkyv has no schema evolution, so these types never change.

use orebit_abi::Queue;
use rkyv::{Archive, Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::patch;
use crate::script::{FaultKind, NativeResult, Notes, Stop};
use crate::world::Room;

/// By code. Code 0 is a turn that returned.
const FAULTS: [Option<FaultKind>; 5] = [
    None,
    Some(FaultKind::Panic),
    Some(FaultKind::Trap),
    Some(FaultKind::Fuel),
    Some(FaultKind::Stack),
];
/// The ending of a turn that the host gave up on.
pub(super) const CUT_SHORT: u8 = 5;

#[derive(Archive, Serialize, Deserialize)]
pub(super) struct StoredTrace {
    pub meter: u32,
    pub rules: Vec<u8>,
    pub modules: Vec<Vec<u8>>,
    pub runs: Vec<StoredRun>,
}

/// Turns of one instance, with none missing between them.
#[derive(Archive, Serialize, Deserialize)]
pub(super) struct StoredRun {
    pub module: u32,
    pub name: String,
    pub setup: Vec<u8>,
    /// The instance before the first turn. Empty if that is its very first.
    pub state: Vec<u8>,
    pub turns: Vec<StoredTurn>,
    pub meter: u32,
}

/// A bot's calls on one tick: `init` if it is fresh, and `tick`.
#[derive(Clone, Archive, Serialize, Deserialize)]
pub(super) struct StoredTurn {
    pub tick: u64,
    pub fuel: u64,
    pub log_hash: u64,
    pub fleet: u32,
    pub ending: u8,
    pub capacity: StoredRoom,
    pub room: StoredRoom,
    /// This and the next two are patches of the turn before's.
    pub observation: Vec<u8>,
    pub briefing: Vec<u8>,
    pub commands: Vec<u8>,
    pub natives: Vec<StoredNative>,
}

#[derive(Clone, Copy, Archive, Serialize, Deserialize)]
pub(super) struct StoredRoom {
    commands: u32,
    nodes: u32,
}

#[derive(Clone, Archive, Serialize, Deserialize)]
pub(super) struct StoredNative {
    key: u64,
    price: u64,
    value: Vec<u8>,
    /// Each command, and whether it is for the instant queue.
    commands: Vec<(Vec<u8>, bool)>,
}

/// What a run's patches have come to, and the next turn's start from.
#[derive(Default)]
pub(super) struct Patched {
    pub observation: Vec<u8>,
    pub briefing: Vec<u8>,
    pub commands: Vec<u8>,
}

impl Patched {
    pub fn advance(&mut self, turn: &StoredTurn) -> Option<()> {
        patch::apply(&mut self.observation, &turn.observation)?;
        patch::apply(&mut self.briefing, &turn.briefing)?;
        patch::apply(&mut self.commands, &turn.commands)
    }
}

impl StoredTurn {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let native = |it: &StoredNative| {
            let commands = it.commands.iter().map(|pair| size_of_val(pair) + pair.0.len());
            size_of::<StoredNative>() + it.value.len() + commands.sum::<usize>()
        };
        let patches = self.observation.len() + self.briefing.len() + self.commands.len();
        size_of::<Self>() + patches + self.natives.iter().map(native).sum::<usize>()
    }

    pub fn fault(&self) -> Option<FaultKind> {
        FAULTS.get(usize::from(self.ending)).copied().flatten()
    }
}

pub(super) fn ending_of(stop: Option<&Stop>) -> u8 {
    let fault = match stop {
        None => None,
        Some(Stop::Fault(fault)) => Some(fault.kind),
        Some(Stop::Host(_) | Stop::Overdue) => return CUT_SHORT,
    };
    FAULTS.iter().position(|&it| it == fault).expect("every kind has a code") as u8
}

/// Of the lines that the bot itself wrote: the wording of the line that marks a cut can change.
pub(super) fn log_hash(notes: &Notes) -> u64 {
    let own = &notes.lines[..notes.lines.len() - usize::from(notes.cut)];
    own.iter().fold(0, |hash, line| xxh3_64_with_seed(line.as_bytes(), hash))
}

impl From<Room> for StoredRoom {
    fn from(room: Room) -> Self {
        let narrow = |count: usize| count.try_into().unwrap_or(u32::MAX);
        Self { commands: narrow(room.commands), nodes: narrow(room.nodes) }
    }
}

impl From<StoredRoom> for Room {
    fn from(room: StoredRoom) -> Self {
        Self { commands: room.commands as usize, nodes: room.nodes as usize }
    }
}

impl From<&NativeResult> for StoredNative {
    fn from(result: &NativeResult) -> Self {
        let commands = result.commands.iter();
        Self {
            key: result.key,
            price: result.price,
            value: result.value.clone(),
            commands: commands.map(|(to, nodes)| (nodes.clone(), *to == Queue::Instant)).collect(),
        }
    }
}

impl From<&StoredNative> for NativeResult {
    fn from(stored: &StoredNative) -> Self {
        let queue = |is_instant| if is_instant { Queue::Instant } else { Queue::Tick };
        let commands = stored.commands.iter();
        Self {
            key: stored.key,
            price: stored.price,
            value: stored.value.clone(),
            commands: commands.map(|(nodes, instant)| (queue(*instant), nodes.clone())).collect(),
        }
    }
}
