//! The database: a tournament's settings, its entrants, their modules, and each game's result.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use orebit_runtime::Program;
use rusqlite::{Connection, Params, params};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::admission::Entrant;
use crate::database_file::{DatabaseFile, failure, not_a_tournament};
use crate::error::{ArenaError, Result};
use crate::job::{Digest, GameResult, Job, Outcome, to_json};
use crate::setup::Setup;

/// "ORBT".
const APPLICATION_ID: i32 = 0x4f52_4254;
/// The version of the tournament database that this release writes. It opens every earlier one,
/// and brings it up to this.
pub const DATABASE_VERSION: u32 = MIGRATIONS.len() as u32;
/// The SQL that takes a database from each version to the next, starting with an empty file. A
/// change to the tables, or to the JSON in them, is one more step: a released step never changes.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE tournament (id INTEGER PRIMARY KEY CHECK (id = 1), setup TEXT NOT NULL) STRICT;
    CREATE TABLE entrants (name TEXT PRIMARY KEY, entrant TEXT NOT NULL) STRICT;
    CREATE TABLE modules (hash TEXT PRIMARY KEY, module BLOB NOT NULL) STRICT;
    CREATE TABLE rounds (round INTEGER PRIMARY KEY, pairings TEXT NOT NULL) STRICT;
    CREATE TABLE games (key TEXT PRIMARY KEY, job TEXT NOT NULL, outcome TEXT NOT NULL, desync TEXT) STRICT;
    CREATE TABLE replays (key TEXT PRIMARY KEY, replay BLOB NOT NULL) STRICT;",
    // A seat in an outcome can be `unloaded`, which an earlier release would take for a desync. It
    // would also pass over a setup's `seats`, the terms' `map` and an entrant's `interface`.
    "",
];

#[derive(Deserialize)]
pub(crate) struct StoredGame {
    pub outcome: Outcome,
    /// Another result of the same job, which differs.
    pub desync: Option<Outcome>,
    pub has_replay: bool,
}

pub(crate) struct Store {
    file: DatabaseFile,
    path: PathBuf,
}

impl Store {
    /// Opens or creates it, and keeps every other process out.
    pub fn open(path: &Path) -> Result<Self> {
        let store = Self::open_with(path, MIGRATIONS)?;
        if store.file.is_read_only() {
            let cause = "it is read-only, so no game can be played: make it and its folder \
                writable, or name no bots to see its results";
            return Err(ArenaError::file(path, cause));
        }
        Ok(store)
    }

    /// [`Self::open`], but it may be read-only.
    pub fn open_to_read(path: &Path) -> Result<Self> {
        Self::open_with(path, MIGRATIONS)
    }

    fn open_with(path: &Path, migrations: &[&str]) -> Result<Self> {
        let store = Self { file: DatabaseFile::open(path)?, path: path.into() };
        let batch = |sql: &str| {
            store.file.connection.execute_batch(sql).map_err(|error| failure(path, error))
        };
        let marks =
            "SELECT json_array(application_id, user_version, (SELECT count(*) FROM sqlite_schema))
            FROM pragma_application_id, pragma_user_version";
        let version = match store.read::<[i32; 3]>(marks, [])?.pop() {
            Some([0, 0, 0]) => 0,
            Some([APPLICATION_ID, version, _]) if version > 0 => version as usize,
            Some([APPLICATION_ID, ..]) => return Err(store.damaged("it has no version")),
            _ => return Err(not_a_tournament(path)),
        };
        let Some(steps) = migrations.get(version..) else {
            let cause = format!(
                "it needs a newer release of Orebit: it has version {version} of the database, \
                and this release reads up to {}",
                migrations.len()
            );
            return Err(ArenaError::file(path, cause));
        };
        if store.file.is_read_only() {
            // A step with no SQL changes nothing that a reader sees.
            if steps.iter().all(|step| step.is_empty()) {
                return Ok(store);
            }
            let cause = "it is read-only, and must be brought up to date: use a writable copy";
            return Err(ArenaError::file(path, cause));
        }
        if !steps.is_empty() {
            // One transaction, so that a failure leaves it as the older release can read it.
            batch(&format!(
                "BEGIN; PRAGMA application_id = {APPLICATION_ID}; {} PRAGMA user_version = {}; COMMIT;",
                steps.concat(),
                migrations.len()
            ))?;
        }
        // A killed process loses nothing. A power cut may lose the last games, which are replayed.
        batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        Ok(store)
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> ArenaError {
        ArenaError::file(&self.path, format_args!("the database is damaged: {cause}"))
    }

    fn column<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        params: impl Params,
    ) -> Result<Vec<T>> {
        let rows = self
            .file
            .connection
            .prepare_cached(sql)
            .and_then(|mut statement| statement.query_map(params, |row| row.get(0))?.collect());
        rows.map_err(|error| failure(&self.path, error))
    }

    fn read<T: DeserializeOwned>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        let parse = |text: &String| serde_json::from_str(text).map_err(|error| self.damaged(error));
        self.column(sql, params)?.iter().map(parse).collect()
    }

    fn write(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<usize>) -> Result<()> {
        let done = self.file.connection.unchecked_transaction().and_then(|transaction| {
            change(&transaction)?;
            transaction.commit()
        });
        done.map_err(|error| failure(&self.path, error))
    }

    pub fn setup(&self) -> Result<Option<Setup>> {
        match self.read::<Setup>("SELECT setup FROM tournament", [])?.pop() {
            Some(setup) if !setup.is_sound() => Err(self.damaged("bad players")),
            setup => Ok(setup),
        }
    }

    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        self.read("SELECT entrant FROM entrants ORDER BY name", [])
    }

    pub fn module(&self, hash: Digest) -> Result<Vec<u8>> {
        let module = self.file_by_hash(hash)?;
        module.ok_or_else(|| self.damaged(format_args!("it has lost the module {hash}")))
    }

    /// A map is kept among the modules, by its hash as they are.
    pub fn map(&self, hash: Digest) -> Result<Arc<str>> {
        let text = self.file_by_hash(hash)?.and_then(|bytes| String::from_utf8(bytes).ok());
        text.map(Arc::from).ok_or_else(|| self.damaged("it has lost the map"))
    }

    fn file_by_hash(&self, hash: Digest) -> Result<Option<Vec<u8>>> {
        let mut rows: Vec<Vec<u8>> =
            self.column("SELECT module FROM modules WHERE hash = ?", [hash.to_string()])?;
        Ok(rows.pop().filter(|bytes| Digest::of(bytes) == hash))
    }

    pub fn enter<'a>(
        &self,
        setup: &Setup,
        entrants: &[Entrant],
        programs: impl IntoIterator<Item = &'a Program>,
        map: Option<&str>,
    ) -> Result<()> {
        self.write(|db| {
            let mut insert = db.prepare_cached("INSERT OR IGNORE INTO modules VALUES (?, ?)")?;
            for program in programs {
                let hash = Digest::of_program(program).to_string();
                insert.execute(params![hash, program.code().wasm()])?;
            }
            if let Some(map) = map.map(str::as_bytes) {
                insert.execute(params![Digest::of(map).to_string(), map])?;
            }
            for entrant in entrants {
                let row = [&entrant.name, &to_json(entrant)];
                db.prepare_cached("REPLACE INTO entrants VALUES (?, ?)")?.execute(row)?;
            }
            db.execute("REPLACE INTO tournament VALUES (1, ?)", [to_json(setup)])
        })
    }

    /// Who meets whom in a round, by name.
    pub fn pairings(&self, round: u32) -> Result<Vec<Vec<String>>> {
        let rows = self.read("SELECT pairings FROM rounds WHERE round = ?", [round]);
        Ok(rows?.pop().unwrap_or_default())
    }

    pub fn set_pairings(&self, round: u32, pairings: &[Vec<String>]) -> Result<()> {
        let row = params![round, to_json(&pairings)];
        self.write(|db| db.execute("REPLACE INTO rounds VALUES (?, ?)", row))
    }

    pub fn game(&self, key: Digest) -> Result<Option<StoredGame>> {
        let sql =
            "SELECT json_object('outcome', json(outcome), 'desync', json(desync), 'has_replay',
            json(iif(EXISTS (SELECT 1 FROM replays WHERE key = ?1), 'true', 'false')))
            FROM games WHERE key = ?1";
        Ok(self.read(sql, [key.to_string()])?.pop())
    }

    pub fn job(&self, key: Digest) -> Result<Option<Job>> {
        Ok(self.read("SELECT job FROM games WHERE key = ?", [key.to_string()])?.pop())
    }

    pub fn replay(&self, key: Digest) -> Result<Option<Vec<u8>>> {
        Ok(self.column("SELECT replay FROM replays WHERE key = ?", [key.to_string()])?.pop())
    }

    /// Stores a result and its replay, both or neither.
    pub fn put(&self, job: &Job, played: &GameResult) -> Result<()> {
        let key = played.key.to_string();
        self.write(|db| {
            // An earlier result's replay would show another game.
            db.prepare_cached("DELETE FROM replays WHERE key = ?")?.execute([&key])?;
            if let Some(replay) = &played.replay {
                let mut insert = db.prepare_cached("REPLACE INTO replays VALUES (?, ?)")?;
                insert.execute(params![key, replay])?;
            }
            let row = [&key, &to_json(job), &to_json(&played.outcome)];
            db.prepare_cached("REPLACE INTO games VALUES (?, ?, ?, NULL)")?.execute(row)
        })
    }

    pub fn put_desync(&self, played: &GameResult) -> Result<()> {
        let row = [to_json(&played.outcome), played.key.to_string()];
        self.write(|db| db.execute("UPDATE games SET desync = ? WHERE key = ?", row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_release_migrates_wholly_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("t");
        let pairings = [vec!["a".to_owned(), "b".into()]];
        Store::open(&path).unwrap().set_pairings(1, &pairings).unwrap();
        let later = |step| Store::open_with(&path, &[MIGRATIONS, &[step]].concat());

        assert!(later("DELETE FROM rounds; DROP TABLE missing;").is_err());
        assert_eq!(Store::open(&path).unwrap().pairings(1).unwrap(), pairings);
        for _ in 0..2 {
            let store = later("UPDATE rounds SET round = round + 1;").unwrap();
            assert_eq!(store.pairings(2).unwrap(), pairings);
        }
        let refusal = Store::open(&path).err().unwrap().to_string();
        assert!(refusal.contains("needs a newer release"), "{refusal}");
    }
}
