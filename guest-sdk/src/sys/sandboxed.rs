//! The imports of `orebit_v2`.
//!
//! This is the guest's side of the sandbox, and the SDK's only `unsafe`: each import is handed
//! the pointer and length of a live slice, and the host touches nothing outside them.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::thread::LocalKey;

use orebit_abi::{Document, Entry, Query, Queue};

use super::{Buffer, Guest};

mod raw {
    #[link(wasm_import_module = "orebit_v2")]
    unsafe extern "C" {
        pub fn submit(queue: i32, ptr: *const u8, len: usize) -> i32;
        pub safe fn clear(queue: i32) -> i32;
        pub fn observe(ptr: *mut u8, cap: usize) -> i32;
        pub fn read(document: i32, ptr: *mut u8, cap: usize) -> i32;
        pub fn query(query: *const orebit_abi::Query, ptr: *mut u8, cap: usize) -> i32;
        pub fn native(name: *const u8, name_len: usize, args: *const u8, args_len: usize) -> i32;
        pub fn reply(ptr: *const u8, len: usize);
        // The linker would otherwise bind the name to the logarithm of the maths library.
        #[link_name = "log"]
        pub fn log_line(ptr: *const u8, len: usize);
        pub fn draw(ptr: *const u8, len: usize);
        pub safe fn fuel_left() -> i64;
        pub fn panic(ptr: *const u8, len: usize) -> !;
        pub fn refuse(ptr: *const u8, len: usize) -> !;
    }
}

/// Runs an export on the instance's one guest, which the first call makes.
pub fn enter<G: Guest>(guest: &'static LocalKey<RefCell<Option<G>>>, entry: Entry) {
    guest.with_borrow_mut(|guest| {
        let guest = guest.get_or_insert_with(|| {
            std::panic::set_hook(Box::new(report_panic));
            #[cfg(feature = "log")]
            super::logger::install();
            G::default()
        });
        guest.enter(entry);
    });
}

fn report_panic(info: &std::panic::PanicHookInfo<'_>) {
    let message = info.payload_as_str().unwrap_or("a panic with no message");
    match info.location() {
        Some(location) => fail(&format!("{location}: {message}")),
        None => fail(message),
    }
}

/// A panic with no location in front, for a message that names the author's own line.
pub fn fail(message: &str) -> ! {
    // SAFETY: the host reads the slice.
    unsafe { raw::panic(message.as_ptr(), message.len()) }
}

pub(super) fn submit_bytes(queue: Queue, bytes: &[u8]) -> i32 {
    // SAFETY: the host reads the slice.
    unsafe { raw::submit(queue as i32, bytes.as_ptr(), bytes.len()) }
}

pub(crate) fn clear(queue: Queue) {
    raw::clear(queue as i32);
}

pub(crate) fn observe(buffer: &mut Buffer) {
    // SAFETY: the host writes within the slice.
    buffer.fill(|out| unsafe { raw::observe(out.as_mut_ptr(), out.len()) });
}

pub(super) fn read(document: Document, buffer: &mut Buffer) -> bool {
    // SAFETY: the host writes within the slice.
    buffer.fill(|out| unsafe { raw::read(document as i32, out.as_mut_ptr(), out.len()) })
}

pub(crate) fn query(query: &Query, buffer: &mut Buffer) -> bool {
    // SAFETY: the host reads one query, and writes within the slice.
    buffer.fill(|out| unsafe { raw::query(query, out.as_mut_ptr(), out.len()) })
}

pub(super) fn native_bytes(name: &str, args: &[u8]) {
    // SAFETY: the host reads the two slices.
    unsafe { raw::native(name.as_ptr(), name.len(), args.as_ptr(), args.len()) };
}

pub(crate) fn reply(bytes: &[u8]) {
    // SAFETY: the host reads the slice.
    unsafe { raw::reply(bytes.as_ptr(), bytes.len()) }
}

pub(crate) fn log(line: &str) {
    // SAFETY: the host reads the slice.
    unsafe { raw::log_line(line.as_ptr(), line.len()) }
}

pub(crate) fn draw(bytes: &[u8]) {
    // SAFETY: the host reads the slice.
    unsafe { raw::draw(bytes.as_ptr(), bytes.len()) }
}

pub(crate) fn fuel_left() -> i64 {
    raw::fuel_left()
}

pub(crate) fn refuse(message: &str) -> ! {
    // SAFETY: the host reads the slice.
    unsafe { raw::refuse(message.as_ptr(), message.len()) }
}

/// Exports a [`Guest`]'s entry points from a wasm module, as `name => Entry` pairs.
#[doc(hidden)]
#[macro_export]
macro_rules! export_entries {
    ($guest:ty: $($name:ident => $entry:ident),*) => {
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

/// Keeps items that only a linked script has.
#[doc(hidden)]
#[macro_export]
macro_rules! if_linked {
    ($($item:item)*) => {};
}
