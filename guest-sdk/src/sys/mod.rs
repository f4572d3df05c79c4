//! The host's imports as safe functions, in the sandbox and linked natively.
//!
//! It is public only so that the export macros can reach it, and is not part of the promise.

#[cfg(any(not(target_arch = "wasm32"), feature = "link"))]
#[path = "linked.rs"]
mod host;
#[cfg(all(target_arch = "wasm32", not(feature = "link")))]
#[path = "sandboxed.rs"]
mod host;
#[cfg(all(target_arch = "wasm32", feature = "log", not(feature = "link")))]
mod logger;
mod saved;

use orebit_abi::{Document, Entry, Node, Queue, Rejection, Variant};

pub use host::*;
#[cfg(any(not(target_arch = "wasm32"), feature = "link"))]
pub use orebit_core::Script;
pub(crate) use saved::{Reader, Writer};

pub use crate::bot::Seated;
pub use crate::level::pack::{Listing, Pack};

/// A script's whole state, and the way into it.
pub trait Guest: Default + 'static {
    /// Runs one export.
    fn enter(&mut self, entry: Entry);

    /// Its whole state between calls, if its author's part can be saved.
    fn save(&self) -> Option<Vec<u8>>;

    /// The guest that gave these bytes.
    fn restore(saved: &[u8]) -> Result<Self, String>;
}

/// Bytes from the host, aligned for any record. Reusing one spares an allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buffer {
    words: Vec<u64>,
    len: usize,
}

impl Buffer {
    /// What it holds.
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    /// A buffer that holds a copy of some bytes.
    pub fn holding(bytes: &[u8]) -> Self {
        let mut words = vec![0; bytes.len().div_ceil(size_of::<u64>())];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        Self { words, len: bytes.len() }
    }

    /// `copy` gives the length that it needs, and copies only if that fits.
    fn fill(&mut self, mut copy: impl FnMut(&mut [u8]) -> i32) -> bool {
        self.len = 0;
        loop {
            let Ok(len) = usize::try_from(copy(bytemuck::cast_slice_mut(&mut self.words))) else {
                return false;
            };
            if len <= size_of_val(&*self.words) {
                self.len = len;
                return true;
            }
            self.words.resize((len + len / 4).div_ceil(size_of::<u64>()), 0);
        }
    }
}

/// What [`log!`](crate::log) calls.
pub fn log_line(line: std::fmt::Arguments<'_>) {
    log(&std::fmt::format(line));
}

/// Queues one command.
pub(crate) fn submit(queue: Queue, nodes: &[Node]) -> Result<(), Rejection> {
    match submit_bytes(queue, bytemuck::cast_slice(nodes)) {
        0 => Ok(()),
        code => Err(Rejection::from_code(code as u8).unwrap_or(Rejection::Malformed)),
    }
}

/// A document, or no bytes if there is none.
pub(crate) fn document(document: Document) -> Buffer {
    let mut buffer = Buffer::default();
    read(document, &mut buffer);
    buffer
}

/// A copy of a document, or no bytes if there is none.
pub fn bytes(which: Document) -> Vec<u8> {
    document(which).bytes().into()
}

/// Whether there is such a document.
pub fn has(document: Document) -> bool {
    read(document, &mut Buffer::default())
}

/// A document that is text, if there is one.
pub fn text(document: Document) -> Option<String> {
    let mut buffer = Buffer::default();
    read(document, &mut buffer).then(|| String::from_utf8_lossy(buffer.bytes()).into())
}

/// Calls a native function.
pub(crate) fn native(name: &str, args: &[Variant]) -> Variant {
    native_bytes(name, &Variant::encode(args));
    match Variant::decode(document(Document::Result).bytes()) {
        Ok(mut list) => list.pop().unwrap_or_default(),
        Err(error) => Variant::Error(error.to_string()),
    }
}
