//! The types that chunks hold. rkyv has no schema evolution, so these are frozen: they grow only
//! by new tags, and nothing outside the codec may depend on them.

use rkyv::{Archive, Deserialize, Serialize};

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

#[derive(Archive, Serialize, Deserialize)]
pub(super) struct StoredEnd {
    pub last_tick: u64,
    pub hash: u64,
}
