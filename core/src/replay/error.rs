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
    /// A tick was asked for that comes before its first.
    #[error("there is no tick {asked}: the first tick is {first}")]
    #[non_exhaustive]
    TooEarly {
        /// The tick asked for.
        asked: u64,
        /// The first tick that it has.
        first: u64,
    },
    /// A script was to be run again, but the replay's first tick is this one, and not 0.
    #[error(
        "its scripts cannot be run again: it starts at tick {0}, and a replay holds no script's memory"
    )]
    StartsLate(u64),
    /// The system could not give its bytes.
    #[error("cannot read it: {0}")]
    Unreadable(String),
    /// A copy of it could not be written.
    #[error("{0}")]
    Unwritable(String),
    /// Its scripts cannot be run.
    #[error(transparent)]
    Match(#[from] MatchError),
}

/// Why a tick cannot be added to a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A tick before it was not recorded.
    #[error("tick {0} has not been recorded, so no later one can be: record after every step")]
    Gap(u64),
    /// The match has gone on from a state that the replay does not have at that tick.
    #[error("the match goes on from another tick {0} than the one that was recorded")]
    OtherMatch(u64),
    /// The match has gone back further than the replay can follow.
    #[error("the match has gone back too far: its recording can follow it by at most {0} ticks")]
    TooFarBack(usize),
}

pub(super) fn damaged(what: impl Into<String>) -> ReplayError {
    ReplayError::Damaged(what.into())
}

pub(super) fn mismatch(tick: u64, what: impl Into<String>) -> ReplayError {
    Mismatch { tick, what: what.into() }.into()
}
