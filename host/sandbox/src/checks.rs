//! Whether a module imports and exports what a script should.

use orebit_abi::{Entry, IMPORT_MODULES};
use orebit_core::{Fault, FaultKind};
use orebit_meter::{INITIALIZE, Item, Outline, WASI_MODULE};

use crate::{Link, LoadError, MEMORY};

/// What a program is to be used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgramRole {
    /// A player's script.
    Bot,
    /// A pack of levels.
    Pack,
}

/// Checks that a module has the exports that a role needs, and that they have the right types.
pub fn check_exports(outline: &Outline, role: ProgramRole) -> Result<(), LoadError> {
    use Entry::*;
    let (role, needed, optional): (_, &[Entry], _) = match role {
        ProgramRole::Bot => ("a bot", &[Tick], Init),
        ProgramRole::Pack => ("a level pack", &[Levels, Configure, Prepare, Animate, Finish], Call),
    };
    // Its runtime is set up only within `_start`, which would run the whole program.
    let is_command = outline.exports_entry("_start") && !outline.exports_entry(INITIALIZE);
    let imports_wasi = outline.imports.iter().any(|import| import.module == WASI_MODULE);
    if is_command && (imports_wasi || !outline.exports_entry(needed[0].name())) {
        return Err(LoadError::Command);
    }
    let entry = "a function ()";
    let needed = needed.iter().map(|needed| (needed.name(), entry, true));
    for (name, expected, is_needed) in
        needed.chain([(MEMORY, "a memory", true), (optional.name(), entry, false)])
    {
        let export = outline.exports.iter().find(|export| export.name == name);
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

/// The fault of a pack that lacks the one export which only its rules can ask for.
pub fn missing_resolve() -> Fault {
    let problem = "the rules have `resolves`, but no function `resolve` () is exported";
    Fault::new(FaultKind::Trap, problem)
}

/// Checks that the host has each of a module's imports, with the type that the module gives it.
pub fn check_imports(outline: &Outline) -> Result<(), LoadError> {
    for wanted in &outline.imports {
        let unknown = || LoadError::UnknownImport(format!("{}.{}", wanted.module, wanted.name));
        let link = Link::named(&wanted.module, &wanted.name).ok_or_else(unknown)?;
        let (name, expected, found) = (link.name(), link.signature(), wanted.signature.to_string());
        if found != expected {
            return Err(LoadError::WrongSignature { name, expected, found });
        }
    }
    Ok(())
}

/// The oldest revision of the guest interface that has all of a module's imports.
pub fn interface_revision(outline: &Outline) -> u32 {
    let is_used = |module: &str| outline.imports.iter().any(|import| import.module == module);
    IMPORT_MODULES.iter().rposition(|module| is_used(module)).map_or(1, |place| place as u32 + 1)
}
