//! A module's machine code, which all of its scripts share.

use std::sync::{Arc, OnceLock};

use orebit_core::{Code, HostError};
use orebit_meter::Outline;
use orebit_sandbox::{FunctionNames, LoadError};
use wasmtime::InstancePre;

use super::linker::Host;

pub(super) struct Compiled {
    pub code: Code,
    pub outline: Outline,
    pub linked: InstancePre<Host>,
    /// Whether its calls run on [a stack of their own](super::stack).
    pub needs_stack: bool,
    names: OnceLock<FunctionNames>,
}

impl Compiled {
    pub fn new(
        code: Code,
        outline: Outline,
        linked: InstancePre<Host>,
        needs_stack: bool,
    ) -> Arc<Self> {
        Arc::new(Self { code, outline, linked, needs_stack, names: OnceLock::new() })
    }

    /// The same machine code, for a module that is this one and then any source.
    pub fn extended_to(self: Arc<Self>, wasm: &[u8]) -> Result<Arc<Self>, LoadError> {
        let source = &wasm[self.code.wasm().len()..];
        if source.is_empty() {
            return Ok(self);
        }
        let outline = Outline::read(wasm)?;
        Ok(Self::new(self.code.extended(source), outline, self.linked.clone(), self.needs_stack))
    }

    pub fn names(&self) -> &FunctionNames {
        self.names.get_or_init(|| FunctionNames::read(self.code.wasm()))
    }
}

pub(super) fn engine_failed(error: wasmtime::Error) -> LoadError {
    LoadError::Host(HostError(format!("{error:#}")))
}
