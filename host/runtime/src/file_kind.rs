//! Tells Orebit's own files apart, so that no output takes the place of one of another kind.

use std::io::{self, Read};
use std::path::Path;

use orebit_core::{Replay, ReplayError, Trace};

use crate::locked_file::{is_locked, open_unless_locked};
use crate::replay_files::{NEWEST_SEGMENT, NEXT_SEGMENT, first_tick_of_segment};

/// The files that make a folder a server's.
const SERVER_MARKS: [&str; 2] = [NEWEST_SEGMENT, "seats.json"];
const OTHER_SERVER_FILES: [&str; 4] = ["snapshot", "lock", "draft", NEXT_SEGMENT];
/// What SQLite adds to a database's name for the files beside it.
const DATABASE_SIDE_FILES: [&str; 3] = ["-wal", "-journal", "-shm"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// There is no file, or it is empty.
    Nothing,
    Replay,
    Trace,
    Module,
    Database,
    ServerData,
    Other,
}

impl FileKind {
    /// What a name holds or is kept for. It is not a link, a device or a pipe.
    pub fn of(path: &Path) -> io::Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_servers = SERVER_MARKS.contains(&&*name)
            || OTHER_SERVER_FILES.contains(&&*name)
            || first_tick_of_segment(&name).is_some();
        if is_servers && SERVER_MARKS.iter().all(|mark| path.with_file_name(mark).exists()) {
            return Ok(Self::ServerData);
        }
        let mut databases = DATABASE_SIDE_FILES.iter().filter_map(|end| name.strip_suffix(end));
        let is_database =
            |name| matches!(Self::held_by(&path.with_file_name(name)), Ok(Self::Database));
        if databases.any(is_database) {
            return Ok(Self::Database);
        }
        Self::held_by(path)
    }

    fn held_by(path: &Path) -> io::Result<Self> {
        if is_locked(path) {
            return Ok(Self::Database);
        }
        let mut start = Vec::new();
        if path.is_file() {
            open_unless_locked(path)?.take(16).read_to_end(&mut start)?;
        }
        Ok(if start.is_empty() {
            Self::Nothing
        } else if Trace::is_marked(&start) {
            Self::Trace
        } else if start == b"SQLite format 3\0" {
            Self::Database
        } else if start.starts_with(b"\0asm") || crate::sandbox::source::is_text(path) {
            Self::Module
        } else if matches!(Replay::open(start), Err(ReplayError::NotAReplay)) {
            Self::Other
        } else {
            Self::Replay
        })
    }
}
