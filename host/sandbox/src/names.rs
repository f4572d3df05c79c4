//! Function names as people read them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use orebit_core::Fault;

/// A module's names, as its compiler spelled them. They are untrusted.
pub struct FunctionNames(BTreeMap<u32, Box<str>>);

impl FunctionNames {
    /// Reads a module's name section.
    pub fn read(wasm: &[u8]) -> Self {
        // Room for any real symbol, and a bound on the time that demangling takes.
        let cut = |name: &str| name[..name.floor_char_boundary(16 * Fault::MAX_TEXT_BYTES)].into();
        let names = orebit_meter::function_names(wasm);
        // Indices must rise, so this leaves out no function that can exist.
        let most = orebit_meter::Limit::Functions.most() + orebit_meter::Limit::Imports.most();
        Self(names.take(most as usize).map(|(index, name)| (index, cut(name))).collect())
    }

    /// Demangled, and without the hash, which changes from build to build.
    pub fn of(&self, function: u32) -> String {
        let Some(name) = self.0.get(&function) else { return format!("function {function}") };
        // A short symbol can stand for a huge name, so writing stops when the buffer is full.
        let mut buffer = Cursor::new([0; Fault::MAX_TEXT_BYTES]);
        let _ = write!(buffer, "{:#}", rustc_demangle::demangle(name));
        String::from_utf8_lossy(&buffer.get_ref()[..buffer.position() as usize]).into()
    }
}
