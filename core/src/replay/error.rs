//! What can be wrong with a replay.

use crate::game::MatchError;

/// A replay that can be read, but that says something untrue.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tick {tick}: {what}")]
#[non_exhaustive]
pub struct Mismatch {
    /// The first tick that is wrong.
    pub tick: u64,
    /// What is wrong, in words that are safe for a terminal.
    pub what: String,
}

/// Why a replay cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file does not start as a replay does.
    #[error("this is not an Orebit replay")]
    NotAReplay,
    /// The file stops before its end record.
    #[error("the replay is cut off{}", match .0 {
        Some(tick) => format!(" after tick {tick}: it has no end record"),
        None => " before its first whole tick".into(),
    })]
    CutOff(Option<u64>),
    /// A checksum fails, or a part is impossible.
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    /// It uses something that this release does not know.
    #[error("the replay needs a newer release of Orebit: it has {0}")]
    Newer(String),
    /// Playing it gives something other than it says.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// A tick was asked for that it does not have.
    #[error("there is no tick {asked}: the last tick is {last}")]
    #[non_exhaustive]
    NoSuchTick {
        /// The tick asked for.
        asked: u64,
        /// The last tick that it has.
        last: u64,
    },
    /// Its scripts cannot be run.
    #[error(transparent)]
    Match(#[from] MatchError),
}

pub(super) fn damaged(what: impl Into<String>) -> ReplayError {
    ReplayError::Damaged(what.into())
}

pub(super) fn mismatch(tick: u64, what: impl Into<String>) -> ReplayError {
    Mismatch { tick, what: what.into() }.into()
}
