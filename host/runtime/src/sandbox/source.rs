//! A script as it is handed in: a module in binary or as text, or JavaScript.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use orebit_meter::Limit;
use orebit_sandbox::{javascript_module, whole_module};

use super::LoadError;
use crate::builtins;
use crate::locked_file::open_unless_locked;

const TEXT_ENDING: &str = "wat";
const JAVASCRIPT_ENDINGS: [&str; 2] = ["js", "mjs"];

/// A module as it was handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Upload {
    /// The bytes of a `.wasm` file.
    Binary(Vec<u8>),
    /// The bytes of a `.wat` file.
    Text(Vec<u8>),
}

impl Upload {
    /// Reads a file without parsing it: as text if its name ends in `.wat`. One that ends in `.js`
    /// or `.mjs` becomes a binary module that holds only that source.
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let bytes = read_bytes(path)?;
        Ok(if ends_in(path, &JAVASCRIPT_ENDINGS) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Self::Binary(javascript_module(&name, &bytes))
        } else if ends_in(path, &[TEXT_ENDING]) {
            Self::Text(bytes)
        } else {
            Self::Binary(bytes)
        })
    }

    /// Whether a file's name says that it is a script.
    #[doc(hidden)]
    pub fn is_named_as_script(path: &Path) -> bool {
        ends_in(path, &["wasm"]) || is_text(path)
    }

    /// Its bytes.
    pub fn bytes(&self) -> &[u8] {
        let (Self::Binary(bytes) | Self::Text(bytes)) = self;
        bytes
    }

    pub(crate) fn binary(&self) -> Result<Cow<'_, [u8]>, LoadError> {
        Ok(match self {
            Self::Binary(bytes) => bytes.into(),
            Self::Text(bytes) => from_text(bytes)?.into(),
        })
    }
}

/// A binary module as it plays and is stored.
pub(crate) fn whole(bytes: &[u8]) -> Result<Vec<u8>, LoadError> {
    whole_module(bytes, builtins::JAVASCRIPT)
}

/// Whether a file's name says that it is a script which a person wrote.
pub(crate) fn is_text(path: &Path) -> bool {
    ends_in(path, &[TEXT_ENDING]) || ends_in(path, &JAVASCRIPT_ENDINGS)
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, LoadError> {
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

fn from_text(bytes: &[u8]) -> Result<Vec<u8>, LoadError> {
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
