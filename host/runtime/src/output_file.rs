//! A file that takes the place of an older one only when it is whole.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file being written. Unless it is [kept](Self::keep), it is removed, and what had its name
/// stays as it was. A device or a pipe is written as it is. Every error names the file.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    /// What it holds, in words.
    what: &'static str,
    file: File,
    /// Where the bytes are until they are whole, unless it is a device or a pipe.
    unfinished: Option<TempPath>,
    /// The older file, behind any links.
    replaces: Option<PathBuf>,
}

impl OutputFile {
    /// Starts a file, whether or not one has its name.
    pub fn create(path: &Path, what: &'static str) -> io::Result<Self> {
        match Self::create_new(path, what) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Self::replace(path, what).map_err(|error| failed(path, what, &error))
            }
            created => created,
        }
    }

    /// Starts a file under a name that must be free. With nothing to spare, it is written in place,
    /// so that even a process that is killed leaves what it had written.
    pub fn create_new(path: &Path, what: &'static str) -> io::Result<Self> {
        let create = || {
            let absolute = std::path::absolute(path)?;
            let file = File::create_new(path)?;
            let unfinished = Some(TempPath::try_from_path(absolute)?);
            Ok(Self { path: path.into(), what, file, unfinished, replaces: None })
        };
        create().map_err(|error| failed(path, what, &error))
    }

    fn replace(path: &Path, what: &'static str) -> io::Result<Self> {
        let Some(older) = path.canonicalize().ok().filter(|older| older.is_file()) else {
            let file = File::create(path)?;
            return Ok(Self { path: path.into(), what, file, unfinished: None, replaces: None });
        };
        // Renaming would replace even a file that may not be written.
        let permissions = File::options().write(true).open(&older)?.metadata()?.permissions();
        let folder = older.parent().unwrap_or(&older);
        let beside = tempfile::Builder::new().prefix("orebit-").suffix(".part").tempfile_in(folder);
        let (file, unfinished) = beside?.into_parts();
        file.set_permissions(permissions)?;
        Ok(Self {
            path: path.into(),
            what,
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
        kept.map_err(|error| failed(&self.path, self.what, &error))?;
        Ok(self.path)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| failed(&self.path, self.what, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failed(path: &Path, what: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: cannot write the {what}: {error}", path.display()))
}
