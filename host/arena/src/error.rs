//! What stops the arena, and what it says while it works.

use std::fmt::Display;
use std::path::PathBuf;

use orebit_core::{HostError, MatchError, PlanError};

pub(crate) type Result<T, E = ArenaError> = std::result::Result<T, E>;

/// Why a comparison, a tournament or a worker cannot go on. Its text may quote untrusted names.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// What was asked for cannot be done.
    #[error("{0}")]
    Input(String),
    /// A file or the database cannot be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// Which.
        path: PathBuf,
        /// Why.
        cause: String,
    },
    /// The NATS server cannot be used.
    #[error("{0}")]
    Network(String),
    /// The level cannot be played as asked.
    #[error(transparent)]
    Plan(#[from] PlanError),
    /// A match cannot start.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// This machine is short of something.
    #[error(transparent)]
    Host(#[from] HostError),
}

impl ArenaError {
    pub(crate) fn file(path: impl Into<PathBuf>, cause: impl Display) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn host(cause: impl Display) -> Self {
        Self::Host(HostError(cause.to_string()))
    }
}

/// Something for the user to see while the work goes on. Texts may quote untrusted names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// For the log.
    Note(String),
    /// Something that may need putting right.
    Warning(String),
    /// Another game has a result.
    #[non_exhaustive]
    Progress {
        /// How many have one.
        done: u64,
        /// How many there may be. It is at least `done`, and at least 1.
        total: u64,
    },
}

/// Takes each [`Event`].
pub type Listener<'a> = &'a dyn Fn(Event);
