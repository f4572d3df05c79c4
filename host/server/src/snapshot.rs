//! The snapshot's file: a line of JSON with the weather, which is no part of the match, and then
//! the match.

use std::collections::BTreeSet;

use orebit_core::Capture;
use orebit_protocol::Cue;

use crate::registry::Digest;

/// A snapshot on its way to the disk, whose thread has the time to encode it.
pub(crate) struct Snapshot {
    pub game: Capture,
    pub weather: Option<Cue>,
    /// The only modules that are needed from it on.
    pub modules: BTreeSet<Digest>,
}

/// The file, in two parts.
pub(crate) fn encode(game: Capture, weather: Option<&Cue>) -> [Vec<u8>; 2] {
    let mut line = serde_json::to_vec(&weather).expect("a cue is plain data");
    line.push(b'\n');
    [line, game.encode()]
}

pub(crate) fn decode(file: &[u8]) -> Option<(Option<Cue>, &[u8])> {
    let (line, rest) = file.split_at(file.iter().position(|&byte| byte == b'\n')?);
    Some((serde_json::from_slice(line).ok()?, &rest[1..]))
}
