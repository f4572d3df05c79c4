//! What can stop a match. A bot's fault cannot: it is part of the result.

use orebit_abi::{Printable, RulesError};

use super::PlanError;
use crate::script::{Fault, HostError, Stop};
use crate::world::{InputError, SeatError};

/// Why a match cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The level cannot be played as asked.
    #[error(transparent)]
    Plan(#[from] PlanError),
    /// The level refused its settings.
    #[error("{}", Printable(.0))]
    Refused(String),
    /// The level's replies make no sense.
    #[error("the level is broken: {0}")]
    BadLevel(String),
    /// The level's rules are out of range.
    #[error("the level's rules are invalid: {}", Printable(&.0.to_string()))]
    Rules(RulesError),
    /// The level's script faulted.
    #[error("the level faulted on tick {tick} ({}): {}", fault.kind, Printable(&fault.message))]
    #[non_exhaustive]
    LevelFault {
        /// When.
        tick: u64,
        /// How.
        fault: Fault,
    },
    /// A seat cannot be used that way.
    #[error(transparent)]
    Seat(#[from] SeatError),
    /// A name, parameters or a request are too long to log.
    #[error("{0} may take at most {1} bytes")]
    TooLong(&'static str, usize),
    /// The match is over, or an earlier error stopped it.
    #[error("the match is over")]
    Over,
    /// The host could not go on.
    #[error(transparent)]
    Host(#[from] HostError),
}

// `#[from]` would make it the source as well, and a report of the chain would say it twice.
impl From<RulesError> for MatchError {
    fn from(error: RulesError) -> Self {
        Self::Rules(error)
    }
}

#[doc(hidden)]
impl From<InputError> for MatchError {
    fn from(error: InputError) -> Self {
        if let InputError::Seat(error) = error { error.into() } else { Self::Over }
    }
}

impl MatchError {
    pub(crate) fn of_level(tick: u64, stop: Stop) -> Self {
        match stop {
            Stop::Fault(fault) if fault.refused => Self::Refused(fault.message),
            Stop::Fault(fault) => Self::LevelFault { tick, fault },
            Stop::Host(error) => Self::Host(error),
            Stop::Overdue => Self::Host(HostError("the level took too long".into())),
        }
    }
}
