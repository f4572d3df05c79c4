//! The host's imports as safe functions, in the sandbox and linked natively.
//!
//! It is public only so that the export macros can reach it, and is not part of the promise.

#[cfg(not(target_arch = "wasm32"))]
#[path = "linked.rs"]
mod host;
#[cfg(target_arch = "wasm32")]
#[path = "sandboxed.rs"]
mod host;

use orebit_abi::{Document, Entry, Node, Queue, Rejection, Variant};

pub use host::*;
#[cfg(not(target_arch = "wasm32"))]
pub use orebit_core::Script;

pub use crate::bot::Seated;
pub use crate::level::pack::{Listing, Pack};

/// A script's whole state, and the way into it.
pub trait Guest: Default + 'static {
    /// Runs one export.
    fn enter(&mut self, entry: Entry);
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

/// Calls a native function.
pub(crate) fn native(name: &str, args: &[Variant]) -> Variant {
    native_bytes(name, &Variant::encode(args));
    match Variant::decode(document(Document::Result).bytes()) {
        Ok(mut list) => list.pop().unwrap_or_default(),
        Err(error) => Variant::Error(error.to_string()),
    }
}

/// Exports a [`Guest`]'s entry points from a wasm module, as `name => Entry` pairs.
#[doc(hidden)]
#[macro_export]
macro_rules! export_entries {
    ($guest:ty: $($name:ident => $entry:ident),*) => {
        #[cfg(target_arch = "wasm32")]
        const _: () = {
            ::std::thread_local! {
                static GUEST: ::std::cell::RefCell<::std::option::Option<$guest>> =
                    const { ::std::cell::RefCell::new(::std::option::Option::None) };
            }
            $(
                // The host finds an export by its plain name, which nothing else in a guest has.
                #[unsafe(no_mangle)]
                extern "C" fn $name() {
                    $crate::sys::enter(&GUEST, $crate::abi::Entry::$entry);
                }
            )*
        };
    };
}
