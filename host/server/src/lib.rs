//! Hosts a live, persistent Orebit world for many players.
//!
//! A [`Server`] is a few threads round one hub. The hub holds the match and all of the protocol's
//! logic, and owns no socket, file or clock. One thread drives it, one serves every socket, one
//! writes the data folder, and one waits on the child processes that compile uploads.

mod error;
mod folder;
mod hub;
mod metrics;
mod net;
mod options;
mod plan;
mod registry;
mod server;
mod snapshot;
mod start;
mod threads;
mod tick_loop;
mod usage;

pub use error::ServerError;
pub use options::{Limits, Options, WorldPlan};
pub use server::Server;
pub use start::{Opening, Origin};
pub use tick_loop::Ending;

/// The hub without its threads, for tests in virtual time. It is no part of the promised API.
#[doc(hidden)]
pub mod bare {
    pub use crate::folder::{Batch, Folder};
    pub use crate::hub::{ConnectionId, Hub, Output};
    pub use crate::start::open;
}

/// The version of the data folder's layout that this release writes.
pub const DATA_VERSION: u32 = 2;
