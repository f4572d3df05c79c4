//! Reads a module from a file, in binary or as text.

use std::io::Read;
use std::path::Path;

use orebit_meter::Limit;

use super::LoadError;
use crate::locked_file::open_unless_locked;

pub(super) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    let bytes = read_bytes(path)?;
    if is_text(path) { from_text(&bytes) } else { Ok(bytes) }
}

pub(crate) fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wat"))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, LoadError> {
    let file = open_unless_locked(path).map_err(LoadError::Unreadable)?;
    let len = file.metadata().map_err(LoadError::Unreadable)?.len();
    Limit::FileBytes.check(len)?;
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::with_capacity(len as usize);
    file.take(Limit::FileBytes.most() + 1)
        .read_to_end(&mut bytes)
        .map_err(LoadError::Unreadable)?;
    Limit::FileBytes.check(bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn from_text(bytes: &[u8]) -> Result<Vec<u8>, LoadError> {
    let text = str::from_utf8(bytes)
        .map_err(|_| LoadError::Text("the file is not UTF-8; save it as UTF-8".into()))?;
    wat::parse_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| LoadError::Text(on_one_line(&error.to_string())))
}

/// The parser gives a message, then `--> <anon>:LINE:COLUMN`, then an excerpt. For a long line
/// it gives `MESSAGE at <anon>:LINE:COLUMN`.
fn on_one_line(error: &str) -> String {
    let Some((message, rest)) = error.split_once("<anon>:") else { return error.into() };
    let message = message.trim_end().trim_end_matches("-->").trim_end_matches(" at").trim_end();
    let place = rest.lines().next().unwrap_or_default().replace(':', ", column ");
    format!("line {place}: {message}")
}
