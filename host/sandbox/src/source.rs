//! A script that is source, for an interpreter.

use orebit_core::{Call, FaultKind, Script, Stop};
use orebit_meter::{Limit, split_source, strip, with_source};

use crate::LoadError;

/// A JavaScript file as a module that holds nothing else.
pub fn javascript_module(file_name: &str, text: &[u8]) -> Vec<u8> {
    with_source(None, &[file_name.replace('\n', " ").as_bytes(), b"\n", text].concat())
}

/// A module as it plays and is stored: stripped, and if it is a source alone, joined to the
/// JavaScript engine.
pub fn whole_module(bytes: &[u8], engine: &[u8]) -> Result<Vec<u8>, LoadError> {
    let stripped = strip(bytes)?;
    match split_source(&stripped)? {
        (_, Some(source)) if stripped == with_source(None, source) => {
            Limit::SourceBytes.check(source.len() as u64)?;
            Ok(with_source(Some(strip(engine)?), tidy(source)?.as_bytes()))
        }
        _ => Ok(stripped),
    }
}

/// However a file was saved, it gives the same module, and so burns the same fuel.
fn tidy(source: &[u8]) -> Result<String, LoadError> {
    let not_text = || LoadError::Source("the file is not UTF-8; save it as UTF-8".into());
    let source = str::from_utf8(source).ok().filter(|text| !text.contains('\0'));
    let (name, text) = source.and_then(|it| it.split_once('\n')).ok_or_else(not_text)?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(format!("{name}\n{}\n", text.trim_end()))
}

/// Has a fresh script of an interpreter load its source. What only a match's own limits can judge,
/// such as the fuel, is left to the match.
pub fn check_source(script: &mut dyn Script) -> Result<(), LoadError> {
    match Call::try_init(script) {
        Err(Stop::Fault(fault)) if fault.kind == FaultKind::Panic => {
            Err(LoadError::Source(fault.message))
        }
        Err(Stop::Host(error)) => Err(LoadError::Host(error)),
        _ => Ok(()),
    }
}
