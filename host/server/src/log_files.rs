//! The log on the disk: a chain of segments, of which only the newest is written to.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use orebit_core::{LogEnd, Replay, find_log_end, write_mark};
use orebit_runtime::{
    FileSource, NEWEST_SEGMENT, NEXT_SEGMENT, older_segments, segment_name, with_older_segments,
};

use crate::disk::DiskFile;
use crate::files::Files;
use crate::{Keep, ServerError};

/// The bytes of all segments, as the latest write left them.
#[derive(Clone, Debug, Default)]
pub(crate) struct LogSize(Arc<AtomicU64>);

impl LogSize {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// The start of a segment, with at least one tick.
pub(crate) struct NextSegment {
    /// The first tick of the segment that it follows.
    pub follows: u64,
    pub bytes: Vec<u8>,
}

/// A log that has been found, and not yet changed.
pub(crate) struct FoundLog {
    /// The newest segment up to its last whole tick, after the one before it.
    pub replay: Replay,
    /// The newest segment's first tick.
    pub first_tick: u64,
    pub end: LogEnd,
}

#[derive(Debug)]
struct OlderSegment {
    first_tick: u64,
    bytes: u64,
    written_at: SystemTime,
}

#[derive(Debug)]
pub(crate) struct LogFiles {
    files: Files,
    keep: Keep,
    older: VecDeque<OlderSegment>,
    older_bytes: u64,
    newest: Option<Box<dyn DiskFile>>,
    newest_bytes: u64,
    /// Whether the newest is known to have a write mark.
    is_marked: bool,
    pub size: LogSize,
}

impl LogFiles {
    pub fn new(files: Files, keep: Keep) -> Result<Self, ServerError> {
        // A crash between two segments' names: see `start_segment`.
        if files.path_of(NEXT_SEGMENT).exists() {
            match files.path_of(NEWEST_SEGMENT).exists() {
                true => files.remove(NEXT_SEGMENT)?,
                false => files.rename(NEXT_SEGMENT, NEWEST_SEGMENT)?,
            }
        }
        let first_ticks = older_segments(&files.path);
        let first_ticks =
            first_ticks.map_err(|error| ServerError::Read(files.path.clone(), error))?;
        let mut log = Self {
            files,
            keep,
            older: VecDeque::new(),
            older_bytes: 0,
            newest: None,
            newest_bytes: 0,
            is_marked: false,
            size: LogSize::default(),
        };
        first_ticks.into_iter().try_for_each(|first_tick| log.add_older(first_tick))?;
        Ok(log)
    }

    fn add_older(&mut self, first_tick: u64) -> Result<(), ServerError> {
        let path = self.files.path_of(&segment_name(first_tick));
        let found = path.metadata().and_then(|file| Ok((file.len(), file.modified()?)));
        let (bytes, written_at) = found.map_err(|error| ServerError::Read(path, error))?;
        self.older.push_back(OlderSegment { first_tick, bytes, written_at });
        self.older_bytes += bytes;
        Ok(())
    }

    /// Reads the newest segment, and no other. Without one, the folder has no world.
    pub fn find(&self) -> Result<Option<FoundLog>, ServerError> {
        let path = self.files.path_of(NEWEST_SEGMENT);
        let unreadable = |error| ServerError::Read(path.clone(), error);
        let bad_log = |error| ServerError::Log(path.clone(), error);
        let size = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound && self.older.is_empty() => {
                return Ok(None);
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let advice = "it is missing; `orebit repair` on its folder says what can be saved";
                return Err(ServerError::data(&path, advice));
            }
            file => file.map_err(unreadable)?.len(),
        };
        let open = |size| File::open(&path).map(|file| FileSource::new(&path, file, size));
        let end = find_log_end(&open(size).map_err(unreadable)?).map_err(bad_log)?;
        let newest =
            Replay::open_from(Arc::new(open(end.kept).map_err(unreadable)?)).map_err(bad_log)?;
        check_order(
            &self.files.path,
            self.older.back().map(|it| it.first_tick),
            newest.first_tick(),
        )?;
        // The snapshot can be of a tick just before the newest segment.
        let replay = with_older_segments(&newest, &self.files.path, 1).map_err(unreadable)?;
        Ok(Some(FoundLog { replay, first_tick: newest.first_tick(), end }))
    }

    /// Has the next write follow the log's last whole tick. Says what it has set aside, if anything.
    pub fn carry_on(&mut self, found: &FoundLog) -> Result<Option<String>, ServerError> {
        let LogEnd { kept, is_damaged, is_unfinished } = found.end;
        let is_torn = is_damaged || is_unfinished;
        let warning =
            is_torn.then(|| self.set_aside(kept, found.replay.last_tick())).transpose()?;
        self.reopen(kept).map(|()| warning)
    }

    fn set_aside(&self, from: u64, last_tick: u64) -> Result<String, ServerError> {
        let path = self.files.path_of(NEWEST_SEGMENT);
        let open = || -> io::Result<(File, u64)> {
            let mut file = File::open(&path)?;
            file.seek(SeekFrom::Start(from))?;
            let bytes = file.metadata()?.len() - from;
            Ok((file, bytes))
        };
        let (file, bytes) = open().map_err(|error| ServerError::Read(path.clone(), error))?;
        let mut names = (1..).map(|number| format!("set-aside-{number}"));
        let name = names.find(|name| !self.files.path_of(name).exists()).unwrap_or_default();
        self.files.replace(&name, file.take(bytes))?;
        Ok(format!(
            "the last write to {} is damaged, as by a power cut: its {bytes} bytes after tick \
             {last_tick} are set aside in {}",
            path.display(),
            self.files.path_of(&name).display()
        ))
    }

    fn reopen(&mut self, len: u64) -> Result<(), ServerError> {
        let path = self.files.path_of(NEWEST_SEGMENT);
        // Synced first, or a power cut could mix what was dropped with what is written next.
        let file =
            self.files.disk.reopen(&path, len).and_then(|mut file| file.sync().map(|()| file));
        self.newest = Some(file.map_err(|error| ServerError::Write(path, error))?);
        self.newest_bytes = len;
        self.is_marked = false;
        self.count();
        Ok(())
    }

    /// Adds to the newest segment, or makes the first.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), ServerError> {
        if self.newest.is_none() {
            self.files.replace(NEWEST_SEGMENT, bytes)?;
            return self.reopen(bytes.len() as u64);
        }
        if bytes.is_empty() {
            return Ok(());
        }
        // Only after a sound mark can a write that has lost its own be told from several.
        if !std::mem::replace(&mut self.is_marked, true) {
            self.write(&[])?;
        }
        self.write(bytes)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), ServerError> {
        let mark = write_mark(self.newest_bytes);
        let written = self.newest.as_mut().map(|file| {
            [&mark, bytes].into_iter().try_for_each(|part| file.write_all(part))?;
            file.sync()
        });
        written
            .transpose()
            .map_err(|it| ServerError::Write(self.files.path_of(NEWEST_SEGMENT), it))?;
        self.newest_bytes += (mark.len() + bytes.len()) as u64;
        self.count();
        Ok(())
    }

    /// The next segment is whole before the last one gives up its name, so a crash loses neither.
    pub fn start_segment(&mut self, next: &NextSegment) -> Result<(), ServerError> {
        self.files.replace(NEXT_SEGMENT, &next.bytes[..])?;
        self.files.rename(NEWEST_SEGMENT, &segment_name(next.follows))?;
        self.files.rename(NEXT_SEGMENT, NEWEST_SEGMENT)?;
        self.add_older(next.follows)?;
        self.reopen(next.bytes.len() as u64)
    }

    /// Drops the oldest segments that are not to be kept once `coming` more bytes are written. They
    /// go one by one, so that a crash leaves no gap.
    pub fn drop_old_segments(&mut self, coming: usize) -> Result<(), ServerError> {
        while let Some(oldest) = self.older.front()
            && match self.keep {
                Keep::All => false,
                Keep::Bytes(most) => self.older_bytes + self.newest_bytes + coming as u64 > most,
                Keep::Age(most) => oldest.written_at.elapsed().is_ok_and(|age| age > most),
            }
        {
            self.files.remove(&segment_name(oldest.first_tick))?;
            self.older_bytes -= oldest.bytes;
            self.older.pop_front();
            self.count();
        }
        Ok(())
    }

    fn count(&self) {
        self.size.0.store(self.older_bytes + self.newest_bytes, Ordering::Relaxed);
    }
}

/// Fails if the newest segment is not after the latest of the others, as when an old copy of it has
/// been put back. The next segment would take that one's name.
pub(crate) fn check_order(
    folder: &Path,
    latest_older: Option<u64>,
    newest: u64,
) -> Result<(), ServerError> {
    let Some(later) = latest_older.filter(|&tick| tick >= newest).map(segment_name) else {
        return Ok(());
    };
    let what = format!(
        "it starts no later than {later}: move away either it, or the segments from its first tick on"
    );
    Err(ServerError::data(&folder.join(NEWEST_SEGMENT), what))
}
