//! A module that has been admitted and compiled.

use std::fmt;
use std::sync::Arc;

use orebit_core::{Code, Script};
use orebit_sandbox::{LoadError, ProgramRole, check_exports, check_source, interface_revision};

use super::compiled::Compiled;
use super::script::WasmScript;

/// What a module declares. The names are untrusted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleInfo {
    /// Its size without debug information.
    pub bytes: usize,
    /// How many functions it defines.
    pub functions: u32,
    /// What it imports.
    pub imports: Vec<String>,
    /// The oldest revision of the guest interface that has those imports.
    pub interface: u32,
    /// The revision of the meter that it runs under.
    pub meter: u32,
    /// What it exports.
    pub exports: Vec<String>,
}

/// A compiled module, from which any number of scripts can be made. Clones share it.
#[derive(Clone)]
pub struct Program(pub(super) Arc<Compiled>);

impl Program {
    /// The module as a replay keeps it: stripped, and not yet metered.
    pub fn code(&self) -> Code {
        self.0.code.clone()
    }

    /// What the module declares.
    pub fn info(&self) -> ModuleInfo {
        let outline = &self.0.outline;
        ModuleInfo {
            bytes: self.0.code.wasm().len(),
            functions: outline.functions,
            imports: outline.imports.iter().map(|import| import.name.clone()).collect(),
            interface: interface_revision(outline),
            meter: outline.revision(),
            exports: outline.exports.iter().map(|export| export.name.clone()).collect(),
        }
    }

    /// Checks that it has the exports that a role needs, and that they have the right types. A
    /// JavaScript bot's source is also loaded once, in the sandbox.
    pub fn check(&self, role: ProgramRole) -> Result<(), LoadError> {
        check_exports(&self.0.outline, role)?;
        if self.0.outline.source.is_some() { check_source(&mut *self.script()) } else { Ok(()) }
    }

    /// A fresh script. It takes no memory until it first runs.
    pub fn script(&self) -> Box<dyn Script> {
        Box::new(WasmScript::new(self.0.clone(), None))
    }

    /// [`Self::script`], under the revision of the meter that it was stored with.
    #[doc(hidden)]
    pub fn script_under(&self, meter: u32) -> Box<dyn Script> {
        let mut script = self.script();
        script.use_meter(meter);
        script
    }

    /// A bot's script whose call ends as [`Stop::Overdue`](orebit_core::Stop::Overdue) after about
    /// this long, if its sandbox is [interruptible](crate::SandboxOptions::interruptible).
    pub fn script_within(&self, time: std::time::Duration) -> Box<dyn Script> {
        let mut script = WasmScript::new(self.0.clone(), None);
        script.epochs = super::epochs::within(time);
        Box::new(script)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Program").field(&self.0.code).finish()
    }
}
