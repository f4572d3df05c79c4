//! A live match whose scripts are rebuilt as they are saved.

mod play;
mod screen;
mod watch;

pub use play::{Cast, Play, Setup, Word};
pub use screen::Screen;
pub use watch::{Change, Watcher};
