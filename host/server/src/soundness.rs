//! Whether a data folder is sound. Its server may be running.

use std::fs;
use std::path::{Path, PathBuf};

use orebit_core::Replay;
use orebit_runtime::{older_segments, open_newest_segment, open_replay};

use crate::ServerError;
use crate::folder::{REGISTRY, SCRIPTS};
use crate::log_files::check_order;
use crate::registry::{Digest, SeatRegistry};

/// Checks a world's seats, its modules and every checksum of its log.
pub fn check_folder(folder: &Path) -> Result<(), ServerError> {
    check_registry(folder, folder)?;
    check_segment_order(folder)?;
    if let Some(name) = script_names(folder).find(|name| is_damaged_module(&folder.join(name))) {
        return Err(ServerError::data(&folder.join(name), "it is damaged"));
    }
    let checked = open_replay(folder).and_then(|log| Ok(log.check_all()?));
    checked.map_err(|error| ServerError::data(folder, error))
}

/// Checks the registry in `copy`, and blames that in `folder`.
pub(crate) fn check_registry(copy: &Path, folder: &Path) -> Result<(), ServerError> {
    let bytes = fs::read(copy.join(REGISTRY)).map_err(|error| error.to_string());
    let checked = bytes.and_then(|bytes| SeatRegistry::decode(&bytes));
    checked.map(drop).map_err(|what| ServerError::data(&folder.join(REGISTRY), what))
}

/// The others are listed before the newest is opened, so a segment that starts meanwhile is no fault.
pub(crate) fn check_segment_order(folder: &Path) -> Result<(), ServerError> {
    let older = older_segments(folder).map_err(|error| ServerError::Read(folder.into(), error))?;
    let newest = open_newest_segment(folder).ok().and_then(|it| Replay::open_from(it).ok());
    newest.map_or(Ok(()), |newest| check_order(folder, older.last().copied(), newest.first_tick()))
}

pub(crate) fn script_names(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder.join(SCRIPTS)).into_iter().flatten().flatten();
    entries.map(|entry| Path::new(SCRIPTS).join(entry.file_name()))
}

/// Whether a file is named by a hash that is not its own.
pub(crate) fn is_damaged_module(path: &Path) -> bool {
    let named = path.file_stem().and_then(|stem| Digest::try_from(stem.to_str()?.to_owned()).ok());
    named.is_some_and(|named| fs::read(path).is_ok_and(|wasm| Digest::of(&wasm) != named))
}
