//! All that changes a data folder, so that a test can say what a power cut would leave of it.

use std::fmt::Debug;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

/// Nothing that is done to a folder's names is sure to last until the folder has been synced.
pub trait Disk: Debug + Send + Sync {
    /// Makes a file under a name that is free.
    fn create(&self, path: &Path) -> io::Result<Box<dyn DiskFile>>;
    /// Opens a file to write after its first `len` bytes, and drops the rest.
    fn reopen(&self, path: &Path, len: u64) -> io::Result<Box<dyn DiskFile>>;
    /// Renames a file, in place of any that has the name.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Returns once the disk has a folder's names.
    fn sync_folder(&self, path: &Path) -> io::Result<()>;
}

/// Nothing that is done to a file is sure to last until it has been synced.
pub trait DiskFile: Debug + Send + Write {
    /// Returns once the disk has all of it.
    fn sync(&mut self) -> io::Result<()>;
}

/// The real one.
#[derive(Debug)]
pub struct SystemDisk;

impl Disk for SystemDisk {
    fn create(&self, path: &Path) -> io::Result<Box<dyn DiskFile>> {
        Ok(Box::new(private_file().create_new(true).open(path)?))
    }

    fn reopen(&self, path: &Path, len: u64) -> io::Result<Box<dyn DiskFile>> {
        // Windows does not shorten a file that was opened to append.
        let mut file = File::options().write(true).open(path)?;
        file.set_len(len)?;
        file.seek(SeekFrom::End(0))?;
        // An earlier release left the log open to all. Only its owner can change that.
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
        Ok(Box::new(file))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        // Windows syncs a folder's names by itself.
        if cfg!(unix) { File::open(path.join("."))?.sync_all() } else { Ok(()) }
    }
}

impl DiskFile for File {
    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

/// Writes a file that, if it is new, only its owner can read. The log and the snapshot hold the
/// seed, and the scripts are the players' own.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes a folder and those above it, unless they are there, for their owner alone.
pub(crate) fn make_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Neither Linux nor Wine refuses to shorten a file that was opened to append, as Windows does.
    /// So this looks for the other mark of such a file, which is that its writes go to the end.
    #[test]
    fn a_reopened_file_is_shortened_and_is_not_open_to_append() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        fs::write(&path, "whole, torn").unwrap();
        let mut file = SystemDisk.reopen(&path, 5).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "whole");
        fs::write(&path, "whole...").unwrap();
        file.write_all(b"!").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "whole!..");
    }
}
