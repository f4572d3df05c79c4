//! A data folder's files by name. Each change has reached the disk when it returns.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::ServerError;
use crate::disk::Disk;

/// What a file is called until it is whole.
const DRAFT: &str = "draft";

#[derive(Clone, Debug)]
pub(crate) struct Files {
    pub path: PathBuf,
    pub disk: Arc<dyn Disk>,
}

impl Files {
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Writes a whole file. A crash leaves either all of it, or whatever had its name.
    pub fn replace(&self, name: &str, bytes: impl Read) -> Result<(), ServerError> {
        let draft = self.path_of(DRAFT);
        // One that a crash left would keep its permissions.
        self.disk.remove(&draft).ok();
        let written = self.disk.create(&draft).and_then(|mut file| {
            io::copy(&mut BufReader::with_capacity(1 << 20, bytes), &mut file)?;
            file.sync()
        });
        let written = written.map_err(|error| ServerError::Write(self.path_of(name), error));
        // On a full disk, the draft has the last of the room.
        written
            .and_then(|()| self.rename(DRAFT, name))
            .inspect_err(|_| drop(self.disk.remove(&draft)))
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), ServerError> {
        self.change(to, |to| self.disk.rename(&self.path_of(from), to))
    }

    /// Removes a file, if it is there.
    pub fn remove(&self, name: &str) -> Result<(), ServerError> {
        self.change(name, |path| match self.disk.remove(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        })
    }

    fn change(
        &self,
        name: &str,
        change: impl Fn(&Path) -> io::Result<()>,
    ) -> Result<(), ServerError> {
        let path = self.path_of(name);
        let changed =
            change(&path).and_then(|()| self.disk.sync_folder(path.parent().unwrap_or(&path)));
        changed.map_err(|error| ServerError::Write(path, error))
    }
}
