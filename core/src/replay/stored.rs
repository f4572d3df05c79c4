//! The types that chunks hold. rkyv has no schema evolution, so these are frozen: they grow only
//! by new tags, and nothing outside the codec may depend on them.

use rkyv::{Archive, Deserialize, Serialize};

use crate::script::{Fault, FaultKind};

#[derive(Archive, Serialize, Deserialize)]
pub(super) struct StoredHeader {
    /// The revisions of the core's behaviour, the guest interface and the meter.
    pub revisions: [u32; 3],
    pub seed: u64,
    pub players: u16,
    pub level: String,
    pub settings: Vec<(String, i64)>,
    /// Tagged integers.
    pub rules: Vec<u8>,
}

/// A run of records, by column, since like bytes compress best side by side.
#[derive(Clone, Debug, Default, Archive, Serialize, Deserialize)]
pub(super) struct StoredTicks {
    /// The tick that the first record belongs to.
    pub first_tick: u64,
    /// One for each record.
    pub tags: Vec<u8>,
    /// Each record's small numbers, as LEB128.
    pub numbers: Vec<u8>,
    /// Each record's state hash, or other bytes that will not compress.
    pub hashes: Vec<u8>,
    /// Each record's text, or other bytes whose length is among its numbers.
    pub blobs: Vec<u8>,
    pub nodes: StoredNodes,
}

/// Commands' nodes, each as its difference from the node in the same place of its sender's
/// previous command.
#[derive(Clone, Debug, Default, Archive, Serialize, Deserialize)]
pub(super) struct StoredNodes {
    /// One for each node: the low three bits of `mode`, and a bit for each part that differs.
    pub controls: Vec<u8>,
    /// The parts that differ: the node's first 4 bytes, next 4, and then three runs of 8.
    pub parts: [Vec<u8>; 5],
}

#[derive(Clone, Debug, Archive, Serialize, Deserialize)]
pub(super) struct StoredFault {
    pub tick: u64,
    pub refused: bool,
    pub message: String,
    pub backtrace: Vec<String>,
}

impl StoredFault {
    pub fn new(tick: u64, fault: &Fault) -> Self {
        let Fault { refused, message, backtrace, .. } = fault.clone();
        Self { tick, refused, message, backtrace }
    }

    pub fn to_fault(&self, kind: FaultKind) -> Fault {
        let fault = Fault { refused: self.refused, ..Fault::new(kind, &self.message) };
        fault.with_backtrace(&self.backtrace)
    }
}

#[derive(Archive, Serialize, Deserialize)]
pub(super) struct StoredEnd {
    pub last_tick: u64,
    pub hash: u64,
}

/// Says that a file starts after tick 0.
#[derive(Clone, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub(super) struct StoredStart {
    pub first_tick: u64,
    /// The hash that the tick before it left.
    pub hash: u64,
    /// The file that has the ticks before it, if it is one of a chain.
    pub previous: String,
}

/// A match straight after a step, without its scripts' memories.
#[derive(PartialEq, Eq, Archive, Serialize, Deserialize)]
pub(super) struct StoredKeyframe {
    pub bot_ticks: u64,
    /// What `World::snapshot` gives.
    pub world: Vec<u8>,
    /// From the level's.
    pub seats: Vec<StoredSeat>,
}

#[derive(PartialEq, Eq, Archive, Serialize, Deserialize)]
pub(super) struct StoredSeat {
    pub fuel: u64,
    pub fault_count: u64,
    pub late_calls: u64,
    pub actions: u64,
    pub name: String,
    /// One, or none.
    pub script: Vec<StoredScript>,
    /// An op's code, a reason's code, and how often.
    pub failures: Vec<[u64; 3]>,
    /// A tick, and a fault's code.
    pub faults: Vec<[u64; 2]>,
}

#[derive(PartialEq, Eq, Archive, Serialize, Deserialize)]
pub(super) struct StoredScript {
    pub name: String,
    /// Empty if it was linked natively.
    pub hash: Vec<u8>,
    pub params: Vec<(String, String)>,
    pub meter: u32,
}

/// Where to find what a reader would otherwise have to search the file for. Each list is in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub(super) struct StoredIndex {
    /// Those that no rewind has taken back.
    pub keyframes: Vec<KeyframePlace>,
    pub scripts: Vec<u64>,
    /// Those that no later one goes back as far as.
    pub rewinds: Vec<RewindPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub(super) struct KeyframePlace {
    /// The tick that it follows.
    pub tick: u64,
    pub offset: u64,
    /// The chunk that ends with that tick, or 0 if the file starts after it.
    pub ticks_offset: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub(super) struct RewindPlace {
    pub offset: u64,
    /// How many of the match's ticks stand.
    pub kept: u64,
}
