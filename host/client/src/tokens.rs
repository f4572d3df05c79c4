//! The tokens that this user holds under one name at one address.
//!
//! One address can serve different worlds at different times, and each knows only its own tokens.
//! So there is a list, and a token leaves it only when its seat is known to be gone.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use url::Url;

use crate::error::{ClientError, Result};

pub(crate) struct TokenFile {
    folder: PathBuf,
    path: PathBuf,
}

impl TokenFile {
    pub fn of(socket: &Url, name: &str) -> Result<Self> {
        let chosen = env::var_os("OREBIT_TOKENS").filter(|folder| !folder.is_empty());
        let usual = || Some(dirs::data_local_dir()?.join("orebit").join("tokens"));
        let folder = chosen.map(PathBuf::from).or_else(usual);
        let missing = "there is no folder for tokens; name one in OREBIT_TOKENS";
        let folder = folder.ok_or_else(|| ClientError::Host(missing.into()))?;
        let key = blake3::hash(format!("{socket} {}", name.to_lowercase()).as_bytes());
        Ok(Self { path: folder.join(&key.to_hex()[..24]), folder })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The one that worked last comes first.
    pub fn list(&self) -> Result<Vec<String>> {
        let text = match fs::read_to_string(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| self.cannot("read", &error))?,
        };
        Ok(text.trim_start_matches('\u{feff}').split_whitespace().map(Into::into).collect())
    }

    pub fn put_first(&self, token: &str) -> Result<()> {
        let mut list = self.list()?;
        if list.first().is_some_and(|first| first == token) {
            return Ok(());
        }
        list.retain(|other| other != token);
        list.insert(0, token.into());
        self.save(&list)
    }

    pub fn remove(&self, token: &str) -> Result<()> {
        let mut list = self.list()?;
        list.retain(|other| other != token);
        self.save(&list)
    }

    fn save(&self, list: &[String]) -> Result<()> {
        let write = || -> std::io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            // Only its owner can read such a file, from the moment that it exists.
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            list.iter().try_for_each(|token| writeln!(file, "{token}"))?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            Ok(())
        };
        write().map_err(|error| self.cannot("write", &error))
    }

    fn cannot(&self, verb: &str, error: &std::io::Error) -> ClientError {
        ClientError::Host(format!("cannot {verb} {}: {error}", self.path.display()))
    }
}
