//! The data folder. The log is appended to, and every other file is replaced whole, so a crash at
//! any moment leaves something that can be carried on.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read};
use std::path::PathBuf;
use std::sync::Arc;

use orebit_core::Code;

use crate::disk::{Disk, make_private_folder, private_file};
use crate::files::Files;
use crate::log_files::{LogFiles, NextSegment};
use crate::registry::Digest;
use crate::snapshot::{self, Snapshot};
use crate::{Options, ServerError};

pub(crate) const REGISTRY: &str = "seats.json";
pub(crate) const SNAPSHOT: &str = "snapshot";
pub(crate) const SCRIPTS: &str = "scripts";
const LOCK: &str = "lock";
/// The largest file that is read whole. None that a server writes comes near it.
const MAX_FILE_BYTES: u64 = 2 << 30;

/// What is to be made durable at once, in the order of its fields.
#[derive(Default)]
pub struct Batch {
    /// Rises by one with each batch.
    pub number: u64,
    pub(crate) modules: Vec<Code>,
    pub(crate) registry: Option<Vec<u8>>,
    pub(crate) log: Vec<u8>,
    pub(crate) next_segment: Option<NextSegment>,
    pub(crate) snapshot: Option<Box<Snapshot>>,
}

/// A data folder that no other server has.
#[derive(Debug)]
pub struct Folder {
    files: Files,
    pub(crate) log: LogFiles,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
}

impl Folder {
    pub(crate) fn lock(options: &Options, disk: Arc<dyn Disk>) -> Result<Self, ServerError> {
        let path = &options.data;
        let unusable =
            |error| ServerError::data(path, format!("it cannot be a data folder: {error}"));
        let is_new = !path.exists();
        make_private_folder(&path.join(SCRIPTS)).map_err(unusable)?;
        let lock = private_file().create(true).open(path.join(LOCK)).map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(ServerError::Locked(path.into())),
            Err(TryLockError::Error(error)) => return Err(unusable(error)),
        }
        // A server that was killed may have left names that are not on the disk yet.
        let folders = [path.join(SCRIPTS), path.clone()].into_iter();
        let mut folders = folders.chain(is_new.then(|| path.join("..")));
        folders.try_for_each(|folder| disk.sync_folder(&folder)).map_err(unusable)?;
        let files = Files { path: path.clone(), disk };
        Ok(Self { log: LogFiles::new(files.clone(), options.keep)?, files, _lock: lock })
    }

    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.files.path_of(name)
    }

    pub(crate) fn read(&self, name: &str) -> Result<Option<Vec<u8>>, ServerError> {
        let path = self.path_of(name);
        if fs::metadata(&path).is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
            let what = format!("it is past the limit of {} GiB", MAX_FILE_BYTES >> 30);
            return Err(ServerError::Data(path, what));
        }
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| ServerError::Read(path, error)),
        }
    }

    pub(crate) fn module(&self, digest: &Digest) -> Result<Vec<u8>, ServerError> {
        let name = module_name(digest);
        let wasm = self.read(&name)?.filter(|wasm| Digest::of(wasm) == *digest);
        wasm.ok_or_else(|| {
            ServerError::Data(self.path_of(&name), "it is missing or damaged".into())
        })
    }

    /// Returns once the disk has all of it.
    pub fn write(&mut self, batch: Batch) -> Result<(), ServerError> {
        // First, so that a disk that has filled up gets its room back.
        let next_bytes = batch.next_segment.as_ref().map_or(0, |next| next.bytes.len());
        self.log.drop_old_segments(batch.log.len() + next_bytes)?;
        for code in &batch.modules {
            let digest = Digest::of_code(code.hash());
            if self.module(&digest).is_err() {
                self.files.replace(&module_name(&digest), code.wasm())?;
            }
        }
        if let Some(registry) = &batch.registry {
            self.files.replace(REGISTRY, &registry[..])?;
        }
        self.log.append(&batch.log)?;
        batch.next_segment.iter().try_for_each(|next| self.log.start_segment(next))?;
        if let Some(Snapshot { game, weather, modules }) = batch.snapshot.map(|it| *it) {
            let [line, game] = snapshot::encode(game, weather.as_ref());
            self.files.replace(SNAPSHOT, line.chain(&game[..]))?;
            self.sweep(&modules);
        }
        self.log.drop_old_segments(0)
    }

    /// Removes the modules that nothing refers to. One that stays only takes room.
    fn sweep(&self, needed: &BTreeSet<Digest>) {
        for entry in fs::read_dir(self.path_of(SCRIPTS)).into_iter().flatten().flatten() {
            let name = entry.file_name().into_string().unwrap_or_default();
            let digest = name.strip_suffix(".wasm").map(|stem| Digest::try_from(stem.to_owned()));
            if digest.and_then(Result::ok).is_some_and(|digest| !needed.contains(&digest)) {
                self.files.disk.remove(&entry.path()).ok();
            }
        }
    }
}

fn module_name(digest: &Digest) -> String {
    format!("{SCRIPTS}/{}.wasm", digest.as_str())
}
