//! The source that an interpreter's module carries, in a custom section at its end.
//!
//! A source is its file's name, a line feed, and the file's text.

use wasm_encoder::{CustomSection, Module, Section};

use crate::Refusal;
use crate::sections::sections;

pub(crate) const SOURCE_SECTION: &str = "orebit:source";

/// An interpreter with a source. With no interpreter, the module holds nothing else, and a host
/// runs it as JavaScript.
pub fn with_source(interpreter: Option<Vec<u8>>, source: &[u8]) -> Vec<u8> {
    let mut module = interpreter.unwrap_or_else(|| Module::HEADER.into());
    CustomSection { name: SOURCE_SECTION.into(), data: source.into() }.append_to(&mut module);
    module
}

/// A [stripped](crate::strip) module as it is without its source, and any source.
pub fn split_source(wasm: &[u8]) -> Result<(&[u8], Option<&[u8]>), Refusal> {
    let last = sections(wasm)?.pop();
    let split = last.and_then(|last| Some((&wasm[..last.start], Some(last.source()?))));
    Ok(split.unwrap_or((wasm, None)))
}
