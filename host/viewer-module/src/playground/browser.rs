//! The browser's WebAssembly engine. `page/playground/engine.js` is the other side.
//!
//! Whatever goes wrong there, short of a script's own trap, is thrown through this module, and the
//! page starts another.

use std::borrow::Cow;
use std::ops::Range;

use orebit_core::Fault;
use orebit_sandbox::{Counters, Memory, Trap};

#[link(wasm_import_module = "browser")]
unsafe extern "C" {
    // These only read what their pointers lead to.
    safe fn compile(wasm: *const u8, len: usize, links: *const u8, links_len: usize) -> u32;
    safe fn call(instance: u32, name: *const u8, len: usize) -> u32;
    safe fn write(instance: u32, start: usize, bytes: *const u8, len: usize);

    safe fn instantiate(module: u32) -> u32;
    safe fn release(handle: u32);
    safe fn counter(instance: u32, which: u32) -> i64;
    safe fn set_counter(instance: u32, which: u32, value: i64);
    safe fn memory_size(instance: u32) -> usize;
    safe fn end_call();
    safe fn frame(depth: usize) -> i32;

    /// Writes `len` bytes at `out`.
    fn read(instance: u32, start: usize, out: *mut u8, len: usize);
}

/// By the codes that `call` gives, after those of a return and of an import's fault.
const TRAPS: [Trap; 8] = [
    Trap::Unreachable,
    Trap::MemoryOutOfBounds,
    Trap::TableOutOfBounds,
    Trap::NullFunction,
    Trap::WrongFunctionType,
    Trap::DivisionByZero,
    Trap::Overflow,
    Trap::NotANumber,
];

/// How a call ended.
pub enum End {
    Returned,
    /// By [`end_running_call`].
    Ended,
    Trapped(Trap),
}

/// A metered module, compiled.
pub struct Module(u32);

impl Module {
    /// `links` is JSON: each import's module, name and signature.
    pub fn compile(wasm: &[u8], links: &[u8]) -> Self {
        Self(compile(wasm.as_ptr(), wasm.len(), links.as_ptr(), links.len()))
    }

    pub fn instantiate(&self) -> Instance {
        Instance(instantiate(self.0))
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        release(self.0);
    }
}

pub struct Instance(u32);

impl Instance {
    pub fn call(&self, export: &str) -> End {
        match call(self.0, export.as_ptr(), export.len()) {
            0 => End::Returned,
            1 => End::Ended,
            code => End::Trapped(TRAPS[code as usize - 2]),
        }
    }

    pub fn counters(&self) -> Counters {
        let [fuel, stack, pages] = [0, 1, 2].map(|which| counter(self.0, which));
        Counters { fuel, stack, pages }
    }

    pub fn set_counters(&self, Counters { fuel, stack, pages }: Counters) {
        (0..).zip([fuel, stack, pages]).for_each(|(which, it)| set_counter(self.0, which, it));
    }

    pub fn set_fuel(&self, fuel: i64) {
        set_counter(self.0, 0, fuel);
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        release(self.0);
    }
}

impl Memory for &Instance {
    fn size(&self) -> usize {
        memory_size(self.0)
    }

    fn read(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        let mut bytes = vec![0; range.len()];
        // SAFETY: the browser writes just as many bytes as there are.
        unsafe { read(self.0, range.start, bytes.as_mut_ptr(), bytes.len()) };
        bytes.into()
    }

    fn write(&mut self, start: usize, bytes: &[u8]) {
        write(self.0, start, bytes.as_ptr(), bytes.len());
    }
}

/// Has the import that is being served end its script's call, in place of returning to it.
pub fn end_running_call() {
    end_call();
}

/// The functions that were running when the latest call failed, innermost first.
pub fn backtrace() -> impl Iterator<Item = u32> {
    (0..Fault::MAX_FRAMES).map_while(|depth| frame(depth).try_into().ok())
}
