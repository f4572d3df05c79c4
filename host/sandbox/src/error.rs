//! Why a script cannot be loaded.

use std::io;

use orebit_abi::{IMPORT_MODULES, Printable};
use orebit_core::HostError;
use orebit_meter::Refusal;

use crate::Import;

/// Why a script cannot be loaded. It shows on one line, safe for a terminal, without the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file cannot be read.
    #[error("cannot read the file: {0}")]
    Unreadable(io::Error),
    /// A `.wat` file does not parse.
    #[error("not valid WebAssembly text: {}", shown(.0))]
    Text(String),
    /// A `.js` file is not text, does not parse, or throws as it is loaded.
    #[error("{}", shown(.0))]
    Source(String),
    /// The module is not wasm, is invalid, is past a limit, or does what a script may not.
    #[error("{}", shown(&.0.to_string()))]
    Refused(Refusal),
    /// It imports something that the host does not have.
    #[error(
        "unknown import `{}`; a script can import only WASI preview 1, AssemblyScript's `abort`, \
         `trace` and `seed`, `orebit_meter.stack_left`, and from `{}`: {}",
        shown(.0),
        IMPORT_MODULES.join("` and `"),
        Import::ALL.iter().map(|import| import.name()).collect::<Vec<_>>().join(", ")
    )]
    UnknownImport(String),
    /// An import or export has the wrong type.
    #[error("wrong signature: `{name}` must be {expected}, but is {}", shown(.found))]
    #[non_exhaustive]
    WrongSignature {
        /// The import or export.
        name: &'static str,
        /// What it must be.
        expected: String,
        /// What it is.
        found: String,
    },
    /// It lacks an export that its role needs.
    #[error("missing export `{name}`, which {role} must have")]
    #[non_exhaustive]
    MissingExport {
        /// The export.
        name: &'static str,
        /// The role, in words.
        role: &'static str,
    },
    /// It was built as a program that runs once, and not as a library that the host calls.
    #[error(
        "it was built as a command, which runs `_start` once. Build it as a library: with \
         `-mexec-model=reactor` for clang, `-buildmode=c-shared` for Go, or \
         `crate-type = [\"cdylib\"]` for Rust"
    )]
    Command,
    /// The engine could not compile a module that is within every limit.
    #[error("cannot compile the module: {}", shown(&.0.0))]
    Host(HostError),
}

impl From<Refusal> for LoadError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// These texts can quote names of any length from the module.
fn shown(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(300)];
    format!("{}{}", Printable(kept), if kept.len() < text.len() { "..." } else { "" })
}
