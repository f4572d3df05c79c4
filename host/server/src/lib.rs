//! Hosts a live, persistent Orebit world for many players.
//!
//! A [`Server`] is a few threads round one hub. The hub holds the match and all of the protocol's
//! logic, and owns no socket, file or clock. One thread drives it, one serves every socket, one
//! writes the data folder, and one waits on the child processes that compile uploads.

mod disk;
mod error;
mod files;
mod folder;
mod hub;
mod log_files;
mod metrics;
mod names;
mod net;
mod options;
mod plan;
mod registry;
mod server;
mod snapshot;
mod soundness;
mod start;
mod threads;
mod tick_loop;
mod usage;
mod world_copy;

pub use error::ServerError;
pub use options::{Keep, Limits, Options, WorldPlan};
pub use server::Server;
#[doc(hidden)]
pub use soundness::check_folder;
pub use start::{Opening, Origin};
pub use tick_loop::Ending;
pub use world_copy::{WorldCopy, back_up, repair};

/// The hub without its threads, for tests in virtual time. It is no part of the promised API.
#[doc(hidden)]
pub mod bare {
    pub use crate::disk::{Disk, DiskFile, SystemDisk};
    pub use crate::folder::{Batch, Folder};
    pub use crate::hub::{ConnectionId, Hub, Output};
    pub use crate::start::{open, open_on};
}

/// The version of the data folder's layout that this release writes.
pub const DATA_VERSION: u32 = 2;
