//! The data folder. The log is appended to, and every other file is replaced whole, so a crash at
//! any moment leaves something that can be carried on.

use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use orebit_core::Code;
use orebit_runtime::MAX_REPLAY_BYTES;

use crate::ServerError;
use crate::registry::Digest;
use crate::snapshot::{self, Snapshot};

pub(crate) const LOG: &str = "world.orb";
pub(crate) const REGISTRY: &str = "seats.json";
pub(crate) const SNAPSHOT: &str = "snapshot";
const SCRIPTS: &str = "scripts";
const LOCK: &str = "lock";
/// What a file is called until it is whole.
const DRAFT: &str = "draft";

/// What is to be made durable at once, in the order of its fields.
#[derive(Default)]
pub struct Batch {
    /// Rises by one with each batch.
    pub number: u64,
    pub(crate) modules: Vec<Code>,
    pub(crate) registry: Option<Vec<u8>>,
    pub(crate) log: Vec<u8>,
    pub(crate) snapshot: Option<Box<Snapshot>>,
}

/// A data folder that no other server has.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    log: Option<File>,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
}

impl Folder {
    pub(crate) fn lock(path: &Path) -> Result<Self, ServerError> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(path.join(SCRIPTS));
        let lock = made.and_then(|()| private_file().create(true).open(path.join(LOCK)));
        let unusable =
            |error| ServerError::data(path, format!("it cannot be a data folder: {error}"));
        let lock = lock.map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.into(), log: None, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(ServerError::Locked(path.into())),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
        }
    }

    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(crate) fn read(&self, name: &str) -> Result<Option<Vec<u8>>, ServerError> {
        let path = self.path_of(name);
        if fs::metadata(&path).is_ok_and(|file| file.len() > MAX_REPLAY_BYTES) {
            let what = format!("it is past the limit of {} GiB", MAX_REPLAY_BYTES >> 30);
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

    /// Has the next batch's log follow the first `len` bytes of the file.
    pub(crate) fn continue_log(&mut self, len: u64) -> Result<(), ServerError> {
        let path = self.path_of(LOG);
        let log = File::options().append(true).open(&path);
        let log = log.and_then(|log| log.set_len(len).map(|()| log));
        let log = log.map_err(|error| ServerError::Write(path, error))?;
        // An earlier release left it open to all. Only its owner can change that.
        #[cfg(unix)]
        log.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
        self.log = Some(log);
        Ok(())
    }

    /// Returns once the disk has all of it.
    pub fn write(&mut self, batch: Batch) -> Result<(), ServerError> {
        for code in &batch.modules {
            let digest = Digest::of_code(code.hash());
            if self.module(&digest).is_err() {
                self.replace(&module_name(&digest), &[code.wasm()])?;
            }
        }
        if let Some(registry) = &batch.registry {
            self.replace(REGISTRY, &[registry])?;
        }
        match &mut self.log {
            None => {
                self.replace(LOG, &[&batch.log])?;
                self.continue_log(batch.log.len() as u64)?;
            }
            Some(_) if batch.log.is_empty() => {}
            Some(log) => {
                let synced = log.write_all(&batch.log).and_then(|()| log.sync_data());
                synced.map_err(|error| ServerError::Write(self.path_of(LOG), error))?;
            }
        }
        if let Some(Snapshot { game, weather, modules }) = batch.snapshot.map(|it| *it) {
            let [line, game] = snapshot::encode(game, weather.as_ref());
            self.replace(SNAPSHOT, &[&line, &game])?;
            self.sweep(&modules);
        }
        Ok(())
    }

    fn replace(&self, name: &str, parts: &[&[u8]]) -> Result<(), ServerError> {
        let draft = self.path_of(DRAFT);
        let path = self.path_of(name);
        let write = || -> io::Result<()> {
            // One that a crash left would keep its permissions.
            fs::remove_file(&draft).ok();
            let mut file = private_file().create_new(true).open(&draft)?;
            parts.iter().try_for_each(|part| file.write_all(part))?;
            file.sync_all()?;
            fs::rename(&draft, &path)?;
            // The new name is the folder's own data, which Windows syncs by itself.
            match path.parent() {
                Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
                _ => Ok(()),
            }
        };
        write().map_err(|error| {
            // On a full disk, the draft has the last of the room.
            fs::remove_file(&draft).ok();
            ServerError::Write(path.clone(), error)
        })
    }

    /// Removes the modules that nothing refers to. One that stays only takes room.
    fn sweep(&self, needed: &BTreeSet<Digest>) {
        for entry in fs::read_dir(self.path_of(SCRIPTS)).into_iter().flatten().flatten() {
            let name = entry.file_name().into_string().unwrap_or_default();
            let digest = name.strip_suffix(".wasm").map(|stem| Digest::try_from(stem.to_owned()));
            if digest.and_then(Result::ok).is_some_and(|digest| !needed.contains(&digest)) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }
}

/// Writes a file that, if it is new, only its owner can read. The log and the snapshot hold the
/// seed, and the scripts are the players' own.
fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn module_name(digest: &Digest) -> String {
    format!("{SCRIPTS}/{}.wasm", digest.as_str())
}
