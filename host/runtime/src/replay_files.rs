//! Replays on the disk: one file, or the chain of segments in a server's data folder.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use orebit_core::{EarlierFile, Replay, ReplayError, ReplaySource};

use crate::locked_file::open_unless_locked;

/// The newest segment of a server's log.
pub const NEWEST_SEGMENT: &str = "world.orb";
/// What the next segment is called, until the one before it has taken its own name.
pub const NEXT_SEGMENT: &str = "world-next.orb";

/// What a segment is called once there is a later one.
pub fn segment_name(first_tick: u64) -> String {
    format!("world-{first_tick:012}.orb")
}

/// The reverse of [`segment_name`].
pub(crate) fn first_tick_of_segment(name: &str) -> Option<u64> {
    let tick = name.strip_prefix("world-")?.strip_suffix(".orb")?.parse().ok();
    tick.filter(|&tick| segment_name(tick) == name)
}

/// The first tick of each of a data folder's segments but the newest, in order.
pub fn older_segments(folder: &Path) -> io::Result<Vec<u64>> {
    let mut ticks = Vec::new();
    for entry in fs::read_dir(folder.join("."))? {
        ticks.extend(entry?.file_name().to_str().and_then(first_tick_of_segment));
    }
    ticks.sort_unstable();
    Ok(ticks)
}

/// The data folder that a path is, or whose newest segment it names.
pub fn data_folder_of(path: &Path) -> Option<&Path> {
    if path.is_dir() {
        return Some(path);
    }
    path.parent().filter(|_| path.ends_with(NEWEST_SEGMENT))
}

/// The largest replay that is read from a pipe, since that is held in memory. A file has no limit.
pub const MAX_REPLAY_BYTES: u64 = 4 << 30;

/// Why a replay file cannot be opened. The caller names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The file cannot be read.
    #[error("cannot read it: {0}")]
    Io(io::Error),
    /// It is a pipe, with more than [`MAX_REPLAY_BYTES`].
    #[error("it is past the limit of {} GiB for a pipe: save it as a file", MAX_REPLAY_BYTES >> 30)]
    TooLarge,
    /// Its bytes are not a sound replay.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

// `#[from]` would make it the source as well, and a report of the chain would say it twice.
impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Opens a replay file, which is then read in pieces, as [`Replay::open_from`] says. A server's data
/// folder, or the `world.orb` in it, gives all of the world's log that is there.
pub fn open_replay(path: &Path) -> Result<Replay, OpenError> {
    let Some(folder) = data_folder_of(path) else {
        return Ok(Replay::open_from(open_source(path)?)?);
    };
    let newest = open_newest_segment(folder).map_err(|error| match error {
        OpenError::Io(error) if error.kind() == ErrorKind::NotFound && path.is_dir() => {
            io::Error::other(format!("it is a folder, but has no {NEWEST_SEGMENT}")).into()
        }
        error => error,
    })?;
    Ok(with_older_segments(&Replay::open_from(newest)?, folder, usize::MAX)?)
}

/// A data folder's newest segment, even while a server is starting the next.
pub fn open_newest_segment(folder: &Path) -> Result<Arc<dyn ReplaySource>, OpenError> {
    let open = |name| open_source(&folder.join(name));
    match open(NEWEST_SEGMENT) {
        Err(OpenError::Io(error)) if error.kind() == ErrorKind::NotFound => {
            open(NEXT_SEGMENT).or_else(|_| open(NEWEST_SEGMENT))
        }
        opened => opened,
    }
}

/// A data folder's newest segment, after up to `most` of those before it.
pub fn with_older_segments(newest: &Replay, folder: &Path, most: usize) -> io::Result<Replay> {
    if newest.first_tick() == 0 {
        return Ok(newest.clone());
    }
    let (reader, mut earlier) = (Arc::default(), Vec::new());
    let older = older_segments(folder)?.into_iter().filter(|&tick| tick < newest.first_tick());
    for first_tick in older.rev().take(most) {
        let name = segment_name(first_tick);
        let path = folder.join(&name);
        let size = match path.metadata() {
            // A running server has just dropped it, and all before it.
            Err(error) if error.kind() == ErrorKind::NotFound => break,
            file => file?.len(),
        };
        let source = FileSource { path, size, reader: Arc::clone(&reader) };
        earlier.push(EarlierFile::new(name, first_tick, Arc::new(source)));
    }
    Ok(newest.preceded_by(earlier))
}

/// One file's bytes as they are now, whatever is then added to it, or takes its name.
pub fn open_source(path: &Path) -> Result<Arc<dyn ReplaySource>, OpenError> {
    let mut file = open_unless_locked(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() {
        return Ok(Arc::new(FileSource::new(path, file, metadata.len())));
    }
    // The start alone shows up a stream of another kind, however long it is.
    let mut bytes = Vec::new();
    Read::by_ref(&mut file).take(16).read_to_end(&mut bytes)?;
    if let Err(error @ ReplayError::NotAReplay) = Replay::open(bytes.clone()) {
        return Err(error.into());
    }
    file.take(MAX_REPLAY_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_REPLAY_BYTES {
        Err(OpenError::TooLarge)
    } else {
        Ok(Arc::new(bytes))
    }
}

/// The start of a file.
#[derive(Debug)]
pub struct FileSource {
    path: PathBuf,
    size: u64,
    /// The older segments of a chain share one, so that any number take one file descriptor.
    reader: Arc<Mutex<Option<Reader>>>,
}

#[derive(Debug)]
struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    /// Where the next read starts, unless the last one failed.
    position: Option<u64>,
}

impl Reader {
    fn new(path: &Path, file: File) -> Self {
        Self { path: path.into(), file: BufReader::with_capacity(32 << 10, file), position: None }
    }
}

impl FileSource {
    /// The first `size` bytes of a file that was opened at `path`.
    pub fn new(path: &Path, file: File, size: u64) -> Self {
        Self { path: path.into(), size, reader: Arc::new(Some(Reader::new(path, file)).into()) }
    }
}

impl ReplaySource for FileSource {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let reader = match &mut *reader {
            Some(reader) if reader.path.as_os_str() == self.path.as_os_str() => reader,
            other => {
                let named = |error| io::Error::other(format!("{}: {error}", self.path.display()));
                other.insert(Reader::new(&self.path, File::open(&self.path).map_err(named)?))
            }
        };
        match reader.position.take() {
            Some(position) => {
                reader.file.seek_relative(offset.wrapping_sub(position).cast_signed())?
            }
            None => drop(reader.file.seek(SeekFrom::Start(offset))?),
        }
        reader.file.read_exact(into)?;
        reader.position = Some(offset + into.len() as u64);
        Ok(())
    }
}
