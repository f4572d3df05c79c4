//! The files that this process has locked, and so must not open a second time.
//!
//! SQLite takes POSIX locks, which a process loses as it closes any descriptor of the file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static LOCKED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// While this lasts, no script, replay or output opens the file, by any name.
#[derive(Debug)]
pub struct LockedFile(PathBuf);

impl LockedFile {
    /// Takes note of a file that exists. The lock itself is the caller's.
    pub fn note(path: &Path) -> io::Result<Self> {
        let path = path.canonicalize()?;
        locked().push(path.clone());
        Ok(Self(path))
    }

    /// Its name, behind any links.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        let mut locked = locked();
        if let Some(place) = locked.iter().position(|path| *path == self.0) {
            locked.swap_remove(place);
        }
    }
}

fn locked() -> MutexGuard<'static, Vec<PathBuf>> {
    LOCKED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn is_locked(path: &Path) -> bool {
    locked().iter().any(|locked| is_same_file(locked, path))
}

/// Opens a file that a user has named, to read it.
pub(crate) fn open_unless_locked(path: &Path) -> io::Result<File> {
    if is_locked(path) {
        return Err(io::Error::other("it is the tournament's database"));
    }
    File::open(path)
}

/// Whether two names lead to one ordinary file. It costs no lock, and waits on no pipe.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && have_one_identity(one, other).unwrap_or(false)
}

#[cfg(unix)]
fn have_one_identity(one: &Path, other: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| path.metadata().map(|file| (file.dev(), file.ino()));
    Ok(identity(one)? == identity(other)?)
}

/// This opens both, but here a lock belongs to its handle.
#[cfg(not(unix))]
fn have_one_identity(one: &Path, other: &Path) -> io::Result<bool> {
    same_file::is_same_file(one, other)
}
