//! Shows Orebit matches in a browser.
//!
//! The page is one HTML file that holds its scripts and the core, compiled to WebAssembly, and
//! plays the command log itself. [`Export`] puts a replay in that file too. A [`Server`] serves it
//! with a replay, or with a match as it is played: a [`Tape`] that a [`Live`] handle has on show.
//! [`play_page`] is another page, for the players of a live world.

mod console_line;
mod download;
mod export;
mod feed;
mod guard;
mod listeners;
mod live;
mod notes;
mod notes_json;
mod page;
mod playground;
mod replay_notes;
mod served_replay;
mod server;
mod site;
mod tape;

pub use export::{Export, ExportError};
pub use live::Live;
pub use page::play_page;
pub use server::Server;
pub use tape::Tape;
// For the `orebit` command, and no part of the promise.
#[doc(hidden)]
pub use {
    feed::Pace,
    playground::{PlaygroundError, write_playground},
    site::{site_page, site_script},
};
