//! A folder beside the page, with a file for each game.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use orebit_runtime::{OutputFile, OutputKind};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use crate::error::{ArenaError, Result};
use crate::export::unwritten;
use crate::job::Digest;

const ID_DIGITS: usize = 16;

/// What a game's files are named by.
pub fn game_id(key: Digest) -> String {
    key.to_string()[..ID_DIGITS].into()
}

fn is_game_id(text: &str) -> bool {
    text.len() == ID_DIGITS && text.bytes().all(|it| matches!(it, b'0'..=b'9' | b'a'..=b'f'))
}

pub fn make(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .map_err(|error| ArenaError::file(folder, format_args!("cannot make the folder: {error}")))
}

pub struct GameFolder {
    path: PathBuf,
    /// The names that this export has given.
    saved: HashSet<String>,
}

impl GameFolder {
    pub fn beside(page: &Path, suffix: &str) -> Self {
        let mut name = page.file_stem().unwrap_or_default().to_owned();
        name.push(suffix);
        Self { path: page.with_file_name(name), saved: HashSet::new() }
    }

    pub fn check(&self) -> Result<()> {
        match self.path.exists() && !self.path.is_dir() {
            true => {
                Err(ArenaError::file(&self.path, "cannot make the folder: a file has its name"))
            }
            false => Ok(()),
        }
    }

    /// The page's link to a file in it.
    pub fn link(&self, name: &str) -> String {
        let folder = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        format!("{}/{name}", percent_encode(folder, NON_ALPHANUMERIC))
    }

    /// Gives the link to the file.
    pub fn save(&mut self, name: String, kind: OutputKind, bytes: &[u8]) -> Result<String> {
        if self.saved.is_empty() {
            make(&self.path)?;
        }
        let file = self.path.join(&name);
        // Replacing a file waits for the disk, and a site that is written again has mostly the same games.
        let is_same =
            file.metadata().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
                && fs::read(&file).is_ok_and(|older| older == bytes);
        if !is_same {
            OutputFile::save(&file, kind, bytes).map_err(|error| unwritten(&file, error))?;
        }
        let link = self.link(&name);
        self.saved.insert(name);
        Ok(link)
    }

    /// Removes the games that only an earlier export wrote. A file with any other name is the user's.
    pub fn remove_other_games(self, ending: &str) -> Result<()> {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = entry.file_name().into_string().unwrap_or_default();
            let is_game = name.split_once('.').is_some_and(|it| is_game_id(it.0) && it.1 == ending);
            if is_game && !self.saved.contains(&name) {
                let file = entry.path();
                fs::remove_file(&file).map_err(|error| {
                    ArenaError::file(&file, format_args!("cannot remove this old game: {error}"))
                })?;
            }
        }
        Ok(())
    }
}
