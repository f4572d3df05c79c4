//! What can keep a server from starting, or stop it.

use std::io;
use std::path::{Path, PathBuf};

use orebit_core::{MatchError, ReplayError};

/// Why a server cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// Another server has the data folder.
    #[error("another server is using {}: stop it, or choose another data folder", .0.display())]
    Locked(PathBuf),
    /// A file of the data folder cannot be read.
    #[error("cannot read {path}: {cause}", path = .0.display(), cause = .1)]
    Read(PathBuf, io::Error),
    /// A file of the data folder cannot be written, as when the disk is full.
    #[error("cannot write {path}: {cause}; the world is safe up to its last sync, and carries on \
        when the server is started again", path = .0.display(), cause = .1)]
    Write(PathBuf, io::Error),
    /// A file of the data folder is missing, damaged, or from a later release.
    #[error("{path}: {what}", path = .0.display(), what = .1)]
    Data(PathBuf, String),
    /// The log cannot be carried on.
    #[error("{path}: {cause}{advice}", path = .0.display(), cause = .1, advice = match .1 {
        ReplayError::Damaged(_) | ReplayError::NotAReplay | ReplayError::CutOff(_) => {
            "; nothing was changed, and `orebit repair` on its folder says what can be saved"
        }
        _ => "",
    })]
    Log(PathBuf, ReplayError),
    /// The data folder holds another world than was asked for.
    #[error("{path} already holds a world, and {what}: leave that out to carry it on, or choose \
        another data folder", path = .0.display(), what = .1)]
    Conflict(PathBuf, String),
    /// The data folder's match has ended.
    #[error("the match in {} is over: choose another data folder for a new one", .0.display())]
    Over(PathBuf),
    /// The log has reached [`Limits::log_bytes`](crate::Limits::log_bytes).
    #[error("the log has reached its limit of {0} MiB, so the world has stopped")]
    LogFull(u64),
    /// The match cannot start or go on.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// The system refused a thread, a socket or random bytes.
    #[error("cannot run the server: {0}")]
    System(io::Error),
}

impl ServerError {
    pub(crate) fn data(path: &Path, what: impl ToString) -> Self {
        Self::Data(path.into(), what.to_string())
    }
}
