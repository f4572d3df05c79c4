//! The tokens that this user holds under one name at one address.
//!
//! One address can serve different worlds at different times, so each world has a file. One more
//! has the tokens whose world is not known, as an earlier release saved them. A file is a list, and
//! a token leaves it only when its seat is known to be gone.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use url::Url;

use crate::error::{ClientError, Result};

pub(crate) struct TokenStore {
    folder: PathBuf,
    /// Whether the folder was there before.
    had_folder: bool,
    /// The name of the file for no world, with which those of the others start.
    stem: String,
    /// The name of this world's file.
    file_name: String,
}

impl TokenStore {
    pub fn of(socket: &Url, name: &str) -> Result<Self> {
        let chosen = env::var_os("OREBIT_TOKENS").filter(|folder| !folder.is_empty());
        let usual = || Some(dirs::data_local_dir()?.join("orebit").join("tokens"));
        let folder = chosen.map(PathBuf::from).or_else(usual);
        let missing = "there is no folder for tokens; name one in OREBIT_TOKENS";
        let folder = folder.ok_or_else(|| ClientError::Host(missing.into()))?;
        let stem = short_hash(&format!("{socket} {}", name.to_lowercase()));
        Ok(Self { had_folder: folder.exists(), folder, file_name: stem.clone(), stem })
    }

    /// `world` is as the server gave it, and untrusted.
    pub fn set_world(&mut self, world: Option<&str>) {
        let suffix = world.map(|world| format!("-{}", short_hash(world)));
        self.file_name = format!("{}{}", self.stem, suffix.unwrap_or_default());
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.file_name)
    }

    /// The files whose tokens may be this world's, its own first.
    fn files(&self) -> Vec<PathBuf> {
        if self.file_name != self.stem {
            return vec![self.path(), self.folder.join(&self.stem)];
        }
        let prefix = format!("{}-", self.stem);
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let others = entries.filter(|it| it.file_name().to_string_lossy().starts_with(&prefix));
        [self.path()].into_iter().chain(others.map(|it| it.path())).collect()
    }

    /// The tokens that may be this world's. The one that worked last comes first.
    pub fn list(&self) -> Result<Vec<String>> {
        Ok(self.files().iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Saves a token that has opened a seat in this world, which ends any claim.
    pub fn put_first(&self, token: &str) -> Result<()> {
        let mut list = read(&self.path())?;
        if list.first().is_none_or(|first| first != token) {
            list.retain(|other| other != token);
            list.insert(0, token.into());
            self.save(&self.path(), &list)?;
        }
        self.drop_claim();
        Ok(())
    }

    pub fn remove(&self, token: &str) -> Result<()> {
        for path in self.files() {
            let mut list = read(&path)?;
            if list.extract_if(.., |other| other == token).count() > 0 {
                self.save(&path, &list)?;
            }
        }
        Ok(())
    }

    /// The session with which to ask for a seat: that of an earlier request whose answer never came,
    /// since only it gets the same seat, or else `fresh`, which is saved for that case.
    pub fn claim(&self, fresh: u128) -> Result<u128> {
        let saved = read(&self.claim_path())?.pop();
        match saved.and_then(|text| u128::from_str_radix(&text, 16).ok()) {
            Some(session) => Ok(session),
            None => self.save(&self.claim_path(), &[format!("{fresh:x}")]).map(|()| fresh),
        }
    }

    /// One that cannot be removed does no harm.
    pub fn drop_claim(&self) {
        fs::remove_file(self.claim_path()).ok();
        if !self.had_folder {
            // This fails unless the claim was all that it held.
            fs::remove_dir(&self.folder).ok();
        }
    }

    fn claim_path(&self) -> PathBuf {
        self.folder.join(format!("claim-{}", self.file_name))
    }

    fn save(&self, path: &Path, lines: &[String]) -> Result<()> {
        let write = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            // Only its owner can read such a file, from the moment that it exists.
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            lines.iter().try_for_each(|line| writeln!(file, "{line}"))?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(())
        };
        write().map_err(|error| cannot("write", path, &error))
    }
}

fn short_hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..24].into()
}

fn read(path: &Path) -> Result<Vec<String>> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.map_err(|error| cannot("read", path, &error))?,
    };
    Ok(text.trim_start_matches('\u{feff}').split_whitespace().map(Into::into).collect())
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> ClientError {
    ClientError::Host(format!("cannot {verb} {}: {error}", path.display()))
}
