//! The database as a file: who may read it, the lock on it, and opening one that is read-only.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use orebit_runtime::LockedFile;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::error::{ArenaError, Result};

/// With this, SQLite holds its lock until the end, and needs no shared memory.
const KEEP_LOCK: &str = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -512";
const VFS_WITHOUT_LOCKS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };

/// An open database, which no other process can write.
pub(crate) struct DatabaseFile {
    pub connection: Connection,
    /// If it cannot be written: the connection that found so, which still holds its lock.
    refused_writer: Option<Connection>,
    _locked: LockedFile,
}

pub(crate) fn failure(path: &Path, error: rusqlite::Error) -> ArenaError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => ArenaError::file(path, "another program has it open"),
        Some(ErrorCode::NotADatabase) => not_a_tournament(path),
        _ => ArenaError::file(path, format_args!("cannot use the database: {error}")),
    }
}

pub(crate) fn not_a_tournament(path: &Path) -> ArenaError {
    ArenaError::file(path, "it is not a tournament's database: give --db another name")
}

impl DatabaseFile {
    /// Opens or creates it: to write if that is allowed, and otherwise to read.
    pub fn open(path: &Path) -> Result<Self> {
        let failed = |error| failure(path, error);
        let unusable =
            |error| ArenaError::file(path, format_args!("cannot use the database: {error}"));
        create_for_owner(path).map_err(unusable)?;
        let locked = LockedFile::note(path).map_err(unusable)?;
        // SQLite gives other meanings to names such as `:memory:` and `file:x`.
        let writer = Connection::open(Path::new(".").join(path)).map_err(failed)?;
        writer.busy_timeout(Duration::from_secs(1)).map_err(failed)?;
        let trial = format!("{KEEP_LOCK}; PRAGMA schema_version; BEGIN IMMEDIATE; ROLLBACK");
        match writer.execute_batch(&trial) {
            Ok(()) => Ok(Self { connection: writer, refused_writer: None, _locked: locked }),
            Err(error) if is_denial(&error, &writer) => {
                let connection = connect_read_only(locked.path()).map_err(failed)?;
                Ok(Self { connection, refused_writer: Some(writer), _locked: locked })
            }
            Err(error) => Err(failed(error)),
        }
    }

    pub fn is_read_only(&self) -> bool {
        self.refused_writer.is_some()
    }
}

/// Whether the file, its write-ahead log or its folder may not be written.
fn is_denial(error: &rusqlite::Error, connection: &Connection) -> bool {
    match error.sqlite_error_code() {
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => true,
        // The system refuses a writer's lock on a file that is open only to read.
        Some(ErrorCode::SystemIoFailure) => connection.is_readonly("main").unwrap_or(false),
        _ => false,
    }
}

/// A new database will hold the secret behind the seeds. SQLite gives its side files the same mode.
fn create_for_owner(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(0o600);
        if let Ok(file) = fs::metadata(path)
            && file.is_file()
            && file.len() == 0
        {
            // Only its owner can, and another user's file is as that user wants it.
            let mode = file.permissions().mode() & 0o700;
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).ok();
        }
    }
    if !fs::exists(path)? {
        options.append(true).create(true).open(path)?;
    }
    Ok(())
}

/// SQLite's usual ways to read a database with a write-ahead log all write or lock something.
fn connect_read_only(path: &Path) -> rusqlite::Result<Connection> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    // `immutable` would pass over the log, and with it the last games of a tournament that was killed.
    let how = match Path::new(&log).exists() {
        true => format!("vfs={VFS_WITHOUT_LOCKS}"),
        false => "immutable=1".into(),
    };
    let name = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{name}?{how}"), flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.execute_batch(KEEP_LOCK)?;
    Ok(connection)
}
