//! Tells whether files have been saved, by looking at them.
//!
//! The system's file events would be quicker, but a network drive or WSL's `/mnt/c` sends none, and
//! macOS limits how many folders can be watched.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Some file systems keep times only to two seconds. So a file's bytes are compared too, for this long
/// after its time is first seen.
const COARSEST_TIME: Duration = Duration::from_secs(3);
/// No script or map is longer.
const MOST_BYTES_COMPARED: u64 = 64 << 20;

/// How a file looked. One that is missing has no stamp.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    len: u64,
    hash: Option<blake3::Hash>,
}

/// A file's stamp, and since when it has had that.
struct Seen {
    stamp: Option<Stamp>,
    since: Instant,
}

impl Seen {
    fn new(path: &Path) -> Self {
        Self { stamp: stamp_of(path, || hash_of(path)), since: Instant::now() }
    }

    fn is_outdated(&self, path: &Path) -> bool {
        let hash = || match self.since.elapsed() < COARSEST_TIME {
            true => hash_of(path),
            false => self.stamp?.hash,
        };
        stamp_of(path, hash) != self.stamp
    }
}

fn stamp_of(path: &Path, hash: impl FnOnce() -> Option<blake3::Hash>) -> Option<Stamp> {
    let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some(Stamp { modified: about.modified().ok(), len: about.len(), hash: hash() })
}

fn hash_of(path: &Path) -> Option<blake3::Hash> {
    let file = File::open(path).ok()?.take(MOST_BYTES_COMPARED);
    Some(blake3::Hasher::new().update_reader(file).ok()?.finalize())
}

/// Some files, as they last looked.
#[derive(Default)]
pub struct Stamps(BTreeMap<PathBuf, Seen>);

impl Stamps {
    /// Follows these files too, from how they look now.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.0.entry(path).or_insert_with_key(|path| Seen::new(path));
        }
    }

    /// Says whether any file that it follows has changed, or any of `paths` is new to it. From then
    /// on it follows just those.
    pub fn update(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> bool {
        let mut old = std::mem::take(&mut self.0);
        let mut has_changed = false;
        for path in paths {
            self.0.entry(path).or_insert_with_key(|path| {
                let same = old.remove(path).filter(|seen| !seen.is_outdated(path));
                has_changed |= same.is_none();
                same.unwrap_or_else(|| Seen::new(path))
            });
        }
        has_changed || old.iter().any(|(path, seen)| seen.is_outdated(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_keeps_the_time_and_the_size_is_seen_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.js");
        let save = |text| {
            fs::write(&path, text).unwrap();
            File::options()
                .write(true)
                .open(&path)
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        };
        save("one");
        let mut stamps = Stamps::default();
        stamps.add([path.clone()]);
        assert!(!stamps.update([path.clone(), path.clone()]));
        save("two");
        assert!(stamps.update([path.clone()]));
        assert!(!stamps.update([path.clone()]));
        fs::remove_file(&path).unwrap();
        assert!(stamps.update([]), "it has gone from its folder's list");
        assert!(!stamps.update([]));
    }
}
