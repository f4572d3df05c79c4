//! A module's machine code, which all of its scripts share.

use std::sync::{Arc, OnceLock};

use orebit_core::{Code, HostError};
use orebit_meter::Outline;
use orebit_sandbox::{FunctionNames, LoadError};
use wasmtime::{InstancePre, Linker, Module};

use super::linker::Host;

pub(super) struct Compiled {
    pub code: Code,
    pub outline: Outline,
    pub linked: InstancePre<Host>,
    names: OnceLock<FunctionNames>,
}

impl Compiled {
    pub fn link(
        linker: &Linker<Host>,
        code: Code,
        outline: Outline,
        module: &Module,
    ) -> Result<Arc<Self>, LoadError> {
        let linked = linker.instantiate_pre(module).map_err(engine_failed)?;
        Ok(Arc::new(Self { code, outline, linked, names: OnceLock::new() }))
    }

    pub fn names(&self) -> &FunctionNames {
        self.names.get_or_init(|| FunctionNames::read(self.code.wasm()))
    }
}

pub(super) fn engine_failed(error: wasmtime::Error) -> LoadError {
    LoadError::Host(HostError(format!("{error:#}")))
}
