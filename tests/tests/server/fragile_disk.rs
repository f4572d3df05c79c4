//! A disk that loses, tears and reorders whatever was not synced, names included.
//!
//! It passes each change on to the real folder, which stands for the system's cache, and keeps
//! beside that what a power cut is sure to leave.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use orebit_server::bare::{Disk, DiskFile, SystemDisk};

/// Smaller than any real one, so that a write of a few ticks has several.
const SECTOR: usize = 64;

#[derive(Clone, Debug, Default)]
struct Inode {
    synced: Vec<u8>,
    cached: Vec<u8>,
}

/// A change to a folder: the name that a file loses, the name that it gains, and the file.
#[derive(Debug)]
struct Renaming(Option<PathBuf>, Option<PathBuf>, usize);

#[derive(Debug, Default)]
struct State {
    inodes: Vec<Inode>,
    synced_names: BTreeMap<PathBuf, usize>,
    cached_names: BTreeMap<PathBuf, usize>,
    unsynced: Vec<Renaming>,
    /// How many more calls succeed.
    calls_left: u64,
    flaw: Option<Flaw>,
}

/// A promise that a disk can break, to show that the tests would notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    SyncsNoFile,
    SyncsNoFolder,
}

#[derive(Clone, Debug)]
pub struct FragileDisk(Arc<Mutex<State>>);

#[derive(Debug)]
struct FragileFile(FragileDisk, File, usize);

impl Renaming {
    fn apply(&self, names: &mut BTreeMap<PathBuf, usize>) {
        let Self(from, to, inode) = self;
        names.retain(|name, other| (Some(name), &*other) != (from.as_ref(), inode));
        names.extend(to.clone().map(|to| (to, *inode)));
    }
}

impl State {
    fn rename(&mut self, renaming: Renaming) {
        renaming.apply(&mut self.cached_names);
        self.unsynced.push(renaming);
    }
}

impl Inode {
    fn after_power_cut(&self, rng: &mut fastrand::Rng) -> Vec<u8> {
        let Self { synced, cached } = self;
        let same = synced.iter().zip(cached).take_while(|(old, new)| old == new).count();
        let lengths = [synced.len(), cached.len(), rng.usize(same..=cached.len())];
        let mut left = vec![0; *rng.choice(&lengths).unwrap()];
        left[..same].copy_from_slice(&synced[..same]);
        let (mut start, loss) = (same, rng.choice([0.0, 0.2, 0.9]).unwrap());
        while start < left.len() {
            let end = left.len().min((start + 1).next_multiple_of(SECTOR));
            let kept = if rng.f64() < loss { synced } else { cached };
            match kept.get(start..end) {
                Some(bytes) => left[start..end].copy_from_slice(bytes),
                None if rng.bool() => rng.fill(&mut left[start..end]),
                None => {}
            }
            start = end;
        }
        left
    }
}

impl FragileDisk {
    /// Takes all that a data folder holds as synced.
    pub fn of(folder: &Path, flaw: Option<Flaw>) -> Self {
        let mut state = State { calls_left: u64::MAX, flaw, ..State::default() };
        let entries = [folder, &folder.join("scripts")].map(|it| fs::read_dir(it).unwrap());
        let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.is_file()) {
            let bytes = fs::read(&path).unwrap();
            state.synced_names.insert(path, state.inodes.len());
            state.inodes.push(Inode { synced: bytes.clone(), cached: bytes });
        }
        state.cached_names = state.synced_names.clone();
        Self(Arc::new(state.into()))
    }

    /// Has every call fail after so many more, as if the process had died there.
    pub fn die_after(&self, calls: u64) {
        self.0.lock().unwrap().calls_left = calls;
    }

    /// Leaves in the real folder what the disk might hold as the power comes back.
    pub fn cut_power(&self, rng: &mut fastrand::Rng) {
        let mut state = self.0.lock().unwrap();
        let State { inodes, synced_names, cached_names, unsynced, .. } = &mut *state;
        rng.shuffle(unsynced);
        unsynced.drain(..).filter(|_| rng.bool()).for_each(|it| it.apply(synced_names));
        cached_names.keys().for_each(|path| fs::remove_file(path).unwrap());
        let mut left = Vec::new();
        for (path, inode) in &mut *synced_names {
            let bytes = inodes[*inode].after_power_cut(rng);
            fs::write(path, &bytes).unwrap();
            *inode = left.len();
            left.push(Inode { synced: bytes.clone(), cached: bytes });
        }
        (*inodes, *cached_names) = (left, synced_names.clone());
    }

    fn call(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.0.lock().unwrap();
        state.calls_left =
            state.calls_left.checked_sub(1).ok_or(io::Error::other("the power is off"))?;
        Ok(state)
    }
}

impl Disk for FragileDisk {
    fn create(&self, path: &Path) -> io::Result<Box<dyn DiskFile>> {
        let mut state = self.call()?;
        let (file, inode) = (File::create_new(path)?, state.inodes.len());
        state.inodes.push(Inode::default());
        state.rename(Renaming(None, Some(path.into()), inode));
        Ok(Box::new(FragileFile(self.clone(), file, inode)))
    }

    fn reopen(&self, path: &Path, len: u64) -> io::Result<Box<dyn DiskFile>> {
        let mut state = self.call()?;
        SystemDisk.reopen(path, len)?;
        let inode = state.cached_names[path];
        state.inodes[inode].cached.truncate(len as usize);
        Ok(Box::new(FragileFile(self.clone(), File::options().append(true).open(path)?, inode)))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        fs::rename(from, to)?;
        let inode = state.cached_names[from];
        state.rename(Renaming(Some(from.into()), Some(to.into()), inode));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        fs::remove_file(path)?;
        let inode = state.cached_names[path];
        state.rename(Renaming(Some(path.into()), None, inode));
        Ok(())
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        let State { synced_names, unsynced, flaw, .. } = &mut *state;
        let is_synced = |Renaming(from, to, _): &mut Renaming| {
            *flaw != Some(Flaw::SyncsNoFolder)
                && to.as_ref().or(from.as_ref()).unwrap().parent() == Some(path)
        };
        unsynced.extract_if(.., is_synced).for_each(|it| it.apply(synced_names));
        Ok(())
    }
}

impl Write for FragileFile {
    /// It takes half of a long write, so that a process can die in the middle of one.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken =
            if (150..1000).contains(&bytes.len()) { &bytes[..bytes.len() / 2] } else { bytes };
        self.0.call()?.inodes[self.2].cached.extend(taken);
        self.1.write_all(taken).map(|()| taken.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl DiskFile for FragileFile {
    fn sync(&mut self) -> io::Result<()> {
        let mut state = self.0.call()?;
        if state.flaw != Some(Flaw::SyncsNoFile) {
            let inode = &mut state.inodes[self.2];
            inode.synced.clone_from(&inode.cached);
        }
        Ok(())
    }
}
