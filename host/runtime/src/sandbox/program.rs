//! A module that has been admitted and compiled.

use std::fmt;
use std::sync::{Arc, OnceLock};

use orebit_abi::{Entry, IMPORT_MODULE};
use orebit_core::{Code, Script};
use orebit_meter::{Item, Outline};
use wasmtime::InstancePre;

use super::LoadError;
use super::engine::{Import, MEMORY};
use super::linker::Host;
use super::names::Names;
use super::script::WasmScript;

/// What a program is to be used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgramRole {
    /// A player's script.
    Bot,
    /// A pack of levels.
    Pack,
}

/// What a module declares. The names are untrusted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleInfo {
    /// Its size without debug information.
    pub bytes: usize,
    /// How many functions it defines.
    pub functions: u32,
    /// What it imports from `orebit_v1`.
    pub imports: Vec<String>,
    /// What it exports.
    pub exports: Vec<String>,
}

/// A compiled module, from which any number of scripts can be made. Clones share it.
#[derive(Clone)]
pub struct Program(pub(super) Arc<Compiled>);

pub(super) struct Compiled {
    pub code: Code,
    pub outline: Outline,
    pub linked: InstancePre<Host>,
    names: OnceLock<Names>,
}

impl Compiled {
    pub fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::read(self.code.wasm()))
    }
}

impl Program {
    pub(super) fn new(code: Code, outline: Outline, linked: InstancePre<Host>) -> Self {
        Self(Arc::new(Compiled { code, outline, linked, names: OnceLock::new() }))
    }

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
            exports: outline.exports.iter().map(|export| export.name.clone()).collect(),
        }
    }

    /// Checks that it has the exports that a role needs, and that they have the right types.
    pub fn check(&self, role: ProgramRole) -> Result<(), LoadError> {
        use Entry::*;
        let (role, needed, optional): (_, &[_], _) = match role {
            ProgramRole::Bot => ("a bot", &[Tick], Init),
            ProgramRole::Pack => {
                ("a level pack", &[Levels, Configure, Prepare, Animate, Finish], Call)
            }
        };
        let entry = "a function ()";
        let needed = needed.iter().map(|needed| (needed.name(), entry, true));
        for (name, expected, is_needed) in
            needed.chain([(MEMORY, "a memory", true), (optional.name(), entry, false)])
        {
            let export = self.0.outline.exports.iter().find(|export| export.name == name);
            let found = match export.map(|export| &export.item) {
                None if is_needed => return Err(LoadError::MissingExport { name, role }),
                None => continue,
                Some(Item::Function(signature)) => format!("a function {signature}"),
                Some(Item::Memory) => "a memory".into(),
                Some(_) => "a global or a table".into(),
            };
            if found != expected {
                return Err(LoadError::WrongSignature { name, expected: expected.into(), found });
            }
        }
        Ok(())
    }

    /// A fresh script. It takes no memory until it first runs.
    pub fn script(&self) -> Box<dyn Script> {
        Box::new(WasmScript::new(self.0.clone(), None))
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

pub(super) fn check_imports(outline: &Outline) -> Result<(), LoadError> {
    for wanted in &outline.imports {
        let import = Import::ALL
            .iter()
            .find(|import| wanted.module == IMPORT_MODULE && wanted.name == import.name())
            .ok_or_else(|| {
                LoadError::UnknownImport(format!("{}.{}", wanted.module, wanted.name))
            })?;
        let (expected, found) = (import.signature(), wanted.signature.to_string());
        if found != expected {
            return Err(LoadError::WrongSignature { name: import.name(), expected, found });
        }
    }
    Ok(())
}
