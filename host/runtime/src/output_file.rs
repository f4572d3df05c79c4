//! Every file that a command gives its user. It takes an older one's place only when it is whole.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::file_kind::FileKind;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// What an [`OutputFile`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A match.
    Replay,
    /// A tournament's standings.
    Csv,
    /// A match or a tournament, for a browser.
    Page,
    /// Where a script's fuel went.
    FlameGraph,
    /// A live bot's recent ticks.
    Trace,
    /// A module that a page fetches.
    Module,
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Replay => "replay",
            Self::Csv => "CSV",
            Self::Page => "page",
            Self::FlameGraph => "flame graph",
            Self::Trace => "trace",
            Self::Module => "module",
        }
    }

    /// Fails if a slip of the hand has named a file that this must not take the place of.
    fn check_target(self, path: &Path, target: &Path) -> io::Result<()> {
        let is_orb = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("orb"));
        let found = match FileKind::of(target)? {
            FileKind::Replay if self != Self::Replay => "a replay",
            FileKind::Trace if self != Self::Trace => "a trace",
            // It may be a bot's source.
            FileKind::Other if self == Self::Trace => "not a trace",
            FileKind::Other if self == Self::Replay && !is_orb => "not a replay",
            FileKind::Module if self != Self::Module => "a script's module",
            FileKind::Database => "a database's file",
            FileKind::ServerData => "a server's data",
            FileKind::Nothing
            | FileKind::Replay
            | FileKind::Trace
            | FileKind::Module
            | FileKind::Other => return Ok(()),
        };
        Err(io::Error::other(format!(
            "it is {found}, so Orebit will not overwrite it; give another name"
        )))
    }
}

/// A file being written. Unless it is [kept](Self::keep), it is removed, and what had its name
/// stays as it was. A device or a pipe is written as it is. Every error names the file.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: OutputKind,
    file: File,
    /// Where the bytes are until they are whole, unless it is a device or a pipe.
    unfinished: Option<TempPath>,
    /// The older file, behind any links.
    replaces: Option<PathBuf>,
}

impl OutputFile {
    /// Writes a whole file, as [`Self::create`] allows.
    pub fn save(path: &Path, kind: OutputKind, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path, kind)?;
        file.write_all(bytes)?;
        file.keep().map(drop)
    }

    /// Starts a file, unless an Orebit file of another kind has its name.
    pub fn create(path: &Path, kind: OutputKind) -> io::Result<Self> {
        let create = || {
            let target = behind_links(path)?;
            // A link of the system's own, such as `/dev/stdout`, may lead to a file with no name.
            if path.exists() && !target.is_file() {
                let file = File::create(path)?;
                return Ok(Self {
                    path: path.into(),
                    kind,
                    file,
                    unfinished: None,
                    replaces: None,
                });
            }
            kind.check_target(path, &target)?;
            match Self::in_place(path, kind, &target) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    Self::beside(path, kind, target)
                }
                created => created,
            }
        };
        create().map_err(|error| failed(path, kind, &error))
    }

    /// Fails now if [`Self::create`] would, and changes nothing.
    pub fn check(path: &Path, kind: OutputKind) -> io::Result<()> {
        // Opening a pipe would wait for its reader, and closing it would end what that reads.
        let is_stream = path.exists() && !path.is_file() && !path.is_dir();
        if is_stream { Ok(()) } else { Self::create(path, kind).map(drop) }
    }

    /// Starts a file under a name that must be free.
    pub fn create_new(path: &Path, kind: OutputKind) -> io::Result<Self> {
        Self::in_place(path, kind, path).map_err(|error| failed(path, kind, &error))
    }

    /// Starts `STEM.ENDING`, or if that is taken `STEM-2.ENDING`, and so on.
    pub fn create_numbered(stem: &str, ending: &str, kind: OutputKind) -> io::Result<Self> {
        let (mut name, mut copy) = (format!("{stem}.{ending}"), 1);
        loop {
            match Self::create_new(name.as_ref(), kind) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
                created => return created,
            }
            name = format!("{stem}-{copy}.{ending}");
        }
    }

    /// With no older file to spare, even a process that is killed leaves what it had written.
    fn in_place(path: &Path, kind: OutputKind, target: &Path) -> io::Result<Self> {
        let absolute = std::path::absolute(target)?;
        let file = File::create_new(target)?;
        let unfinished = Some(TempPath::try_from_path(absolute)?);
        Ok(Self { path: path.into(), kind, file, unfinished, replaces: None })
    }

    fn beside(path: &Path, kind: OutputKind, older: PathBuf) -> io::Result<Self> {
        // Renaming would replace even a file that may not be written.
        let permissions = File::options().write(true).open(&older)?.metadata()?.permissions();
        let folder = older.parent().unwrap_or(&older);
        let beside = tempfile::Builder::new().prefix("orebit-").suffix(".part").tempfile_in(folder);
        let (file, unfinished) = beside?.into_parts();
        file.set_permissions(permissions)?;
        Ok(Self {
            path: path.into(),
            kind,
            file,
            unfinished: Some(unfinished),
            replaces: Some(older),
        })
    }

    /// Makes it the file of its name, and gives that name.
    pub fn keep(self) -> io::Result<PathBuf> {
        let kept = match (self.unfinished, self.replaces) {
            (Some(unfinished), Some(older)) => {
                self.file.sync_data().and_then(|()| Ok(unfinished.persist(older)?))
            }
            (Some(unfinished), None) => unfinished.keep().map(drop).map_err(Into::into),
            (None, _) => Ok(()),
        };
        kept.map_err(|error| failed(&self.path, self.kind, &error))?;
        Ok(self.path)
    }
}

/// The absolute name that a path leads to, whether or not a file has it.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(link) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(link);
    }
    Err(io::Error::other("its links go round in a circle"))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| failed(&self.path, self.kind, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failed(path: &Path, kind: OutputKind, error: &io::Error) -> io::Error {
    let what = kind.name();
    io::Error::new(error.kind(), format!("{}: cannot write the {what}: {error}", path.display()))
}
