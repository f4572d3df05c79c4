//! Compiled code on its way from a child process to its parent.

use orebit_core::Code;
use orebit_meter::{Mode, Outline};
use wasmtime::Module;

use super::compiled::engine_failed;
use super::{LoadError, Program, Sandbox, SandboxOptions};

impl Program {
    /// What [`Sandbox::adopt`] takes.
    pub(crate) fn compiled_bytes(&self) -> Result<Vec<u8>, LoadError> {
        self.0.linked.module().serialize().map_err(engine_failed)
    }
}

impl Sandbox {
    pub(crate) fn options(&self) -> &SandboxOptions {
        &self.0.options
    }

    /// The program of a module without a source, if the cache on disk has it. This never compiles.
    pub(crate) fn cached(&self, code: Code) -> Option<Program> {
        let module =
            self.0.cache.as_ref()?.get(self.0.linker.engine(), code.hash(), Mode::Plain)?;
        self.link(code.clone(), Outline::read(code.wasm()).ok()?, &module).ok()
    }

    /// Takes on code that another process compiled, and caches it. This never compiles.
    ///
    /// # Safety
    ///
    /// `compiled` must be what [`Program::compiled_bytes`] gave for `code`.
    #[expect(unsafe_code, reason = "the engine cannot check compiled code")]
    pub(crate) unsafe fn adopt(&self, code: Code, compiled: &[u8]) -> Result<Program, LoadError> {
        // SAFETY: the caller vouches that the engine made these bytes.
        let module = unsafe { Module::deserialize(self.0.linker.engine(), compiled) };
        let module = module.map_err(engine_failed)?;
        if let Some(cache) = &self.0.cache {
            // A cache that cannot be written only costs another child, next time.
            let _ = cache.put(&module, code.hash(), Mode::Plain);
        }
        self.link(code.clone(), Outline::read(code.wasm())?, &module)
    }
}
