//! What a module declares, read without its code.

use std::fmt;
use std::sync::Arc;

use wasm_encoder::SectionId;
use wasmparser::{
    ExportSectionReader, ExternalKind, FuncType, FunctionSectionReader, GlobalSectionReader,
    ImportSectionReader, MemorySectionReader, TableSectionReader, TypeRef, TypeSectionReader,
    ValType,
};

use crate::sections::{RawSection, sections};
use crate::{ASSEMBLYSCRIPT_MODULE, Limit, METER_MODULE, Refusal, WASI_MODULE, exports};

/// What a WASI library exports to set its runtime up.
pub const INITIALIZE: &str = "_initialize";
/// The limit on segments in the first revision.
const FIRST_MOST_SEGMENTS: u32 = 10_000;
const FIRST_MOST_CODE_BYTES: u64 = 4 << 20;

/// A function's type. It shows as `(i32, i32) -> i32`, or as `()` with no parameters or results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature(FuncType);

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |types: &[ValType]| types.iter().map(ValType::to_string).collect::<Vec<_>>();
        write!(f, "({})", list(self.0.params()).join(", "))?;
        match self.0.results() {
            [] => Ok(()),
            results => write!(f, " -> {}", list(results).join(", ")),
        }
    }
}

/// The kind of thing that is imported or exported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A function of this type.
    Function(Signature),
    /// The memory.
    Memory,
    /// A table, global or tag.
    Other,
}

/// A function that a module asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// The module that it should come from.
    pub module: String,
    /// Its name there.
    pub name: String,
    /// Its type.
    pub signature: Signature,
}

/// Something that a module offers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// Its name.
    pub name: String,
    /// What it is.
    pub item: Item,
}

/// A module's declarations, which are within their limits but have not been validated.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// What it imports, in order. These are the first function indices.
    pub imports: Vec<Import>,
    /// What it exports, in order.
    pub exports: Vec<Export>,
    /// How many functions it defines.
    pub functions: u32,
    /// The pages that its memory starts with.
    pub memory_pages: u64,
    /// The indices of the globals that it can change. With memory, they are its whole state.
    pub mutable_globals: Vec<u32>,
    /// The [source](crate::with_source) that it carries, if it is an interpreter.
    pub source: Option<Arc<[u8]>>,
    pub(crate) start: Option<u32>,
    /// Whether it is past a limit of the first revision.
    is_large: bool,
    pub(crate) most_pages: Option<u64>,
    pub(crate) globals: u32,
    pub(crate) table_slots: Vec<u64>,
    pub(crate) types: Vec<FuncType>,
    /// The type of each function, imported ones included.
    function_types: Vec<u32>,
}

impl Outline {
    /// Reads the declarations. The time it takes does not depend on the code or the data.
    pub fn read(wasm: &[u8]) -> Result<Self, Refusal> {
        let mut outline = Self::default();
        let mut declared = 0;
        for section in sections(wasm)? {
            let bytes = section.contents.len() as u64;
            if section.is(SectionId::Code) {
                Limit::CodeBytes.check(bytes)?;
                outline.is_large |= bytes > FIRST_MOST_CODE_BYTES;
            } else if !section.is(SectionId::Data) && !section.is(SectionId::Custom) {
                declared += bytes;
                Limit::DeclarationBytes.check(declared)?;
            }
            outline.add(&section)?;
        }
        Ok(outline)
    }

    /// Whether it imports any system call.
    pub fn uses_system(&self) -> bool {
        let modules = [WASI_MODULE, ASSEMBLYSCRIPT_MODULE, METER_MODULE];
        self.imports.iter().any(|it| modules.contains(&&*it.module))
    }

    /// Whether its frames count up to [`LIGHTNESS`](crate::LIGHTNESS) times less than they may take.
    pub fn has_light_frames(&self) -> bool {
        self.oldest_revision() >= 2
    }

    /// Whether it exports a function of this name that takes and gives nothing.
    pub fn exports_entry(&self, name: &str) -> bool {
        let entry = Item::Function(Signature(FuncType::new([], [])));
        self.exports.iter().any(|export| export.name == name && export.item == entry)
    }

    /// The oldest revision of the meter that takes it.
    pub fn oldest_revision(&self) -> u32 {
        if self.uses_system() || self.start.is_some() || self.is_large { 2 } else { 1 }
    }

    /// The oldest revision that runs all of it. The first never calls `_initialize`.
    pub fn revision(&self) -> u32 {
        if self.exports_entry(INITIALIZE) { 2 } else { self.oldest_revision() }
    }

    /// The exports of the metered module that a fresh instance runs before anything else, in order.
    pub fn start_up(&self, revision: u32) -> impl Iterator<Item = &'static str> + use<> {
        let initialize = (revision >= 2 && self.exports_entry(INITIALIZE)).then_some(INITIALIZE);
        self.start.map(|_| exports::START).into_iter().chain(initialize)
    }

    fn add(&mut self, section: &RawSection) -> Result<(), Refusal> {
        let reader = section.reader();
        let count = |limit: Limit| {
            let count = section.reader().read_var_u32()?;
            limit.check(count.into()).map(|()| count)
        };
        if section.is(SectionId::Type) {
            count(Limit::Types)?;
            for ty in TypeSectionReader::new(reader)?.into_iter_err_on_gc_types() {
                let ty = ty?;
                Limit::Parameters.check(ty.params().len() as u64)?;
                Limit::Results.check(ty.results().len() as u64)?;
                self.types.push(ty);
            }
        } else if section.is(SectionId::Import) {
            count(Limit::Imports)?;
            for import in ImportSectionReader::new(reader)?.into_imports() {
                self.add_import(import?)?;
            }
        } else if section.is(SectionId::Function) {
            self.functions = count(Limit::Functions)?;
            for ty in FunctionSectionReader::new(reader)? {
                self.function_types.push(ty?);
            }
        } else if section.is(SectionId::Table) {
            count(Limit::Tables)?;
            for table in TableSectionReader::new(reader)? {
                self.table_slots.push(table?.ty.initial);
                let slots = self.table_slots.iter().copied().fold(0, u64::saturating_add);
                Limit::TableSlots.check(slots)?;
            }
        } else if section.is(SectionId::Memory) {
            for memory in MemorySectionReader::new(reader)? {
                let memory = memory?;
                Limit::MemoryPages.check(memory.initial)?;
                (self.memory_pages, self.most_pages) = (memory.initial, memory.maximum);
            }
        } else if section.is(SectionId::Global) {
            self.globals = count(Limit::Globals)?;
            for (index, global) in (0..).zip(GlobalSectionReader::new(reader)?) {
                let ty = global?.ty;
                if ty.mutable && ty.content_type.is_reference_type() {
                    return forbid(format!(
                        "global {index} is a mutable reference, which no snapshot could hold"
                    ));
                }
                self.mutable_globals.extend(ty.mutable.then_some(index));
            }
        } else if section.is(SectionId::Export) {
            count(Limit::Exports)?;
            for export in ExportSectionReader::new(reader)? {
                self.add_export(export?)?;
            }
        } else if section.is(SectionId::Element) || section.is(SectionId::Data) {
            self.is_large |= count(Limit::Segments)? > FIRST_MOST_SEGMENTS;
        } else if section.is(SectionId::Start) {
            self.start = Some(section.reader().read_var_u32()?);
        } else if let Some(source) = section.source() {
            Limit::SourceBytes.check(source.len() as u64)?;
            self.source = Some(source.into());
        }
        Ok(())
    }

    fn add_import(&mut self, import: wasmparser::Import) -> Result<(), Refusal> {
        let (module, name) = (import.module.into(), import.name.into());
        let TypeRef::Func(ty) = import.ty else {
            return forbid(format!(
                "the import `{module:.64}.{name:.64}` is not a function; \
                 a script defines its own memory, tables and globals"
            ));
        };
        let signature = Signature(self.numbered_type(ty)?.clone());
        self.function_types.push(ty);
        self.imports.push(Import { module, name, signature });
        Ok(())
    }

    fn add_export(&mut self, export: wasmparser::Export) -> Result<(), Refusal> {
        let (name, prefix) = (export.name, exports::PREFIX);
        if name.starts_with(prefix) {
            return forbid(format!(
                "the export `{name:.64}` needs another name: `{prefix}` is reserved for the host"
            ));
        }
        let item = match export.kind {
            ExternalKind::Func => Item::Function(Signature(self.type_of(export.index)?.clone())),
            ExternalKind::Memory => Item::Memory,
            _ => Item::Other,
        };
        self.exports.push(Export { name: name.into(), item });
        Ok(())
    }

    pub(crate) fn type_of(&self, function: u32) -> Result<&FuncType, Refusal> {
        let ty = self.function_types.get(function as usize);
        self.numbered_type(*ty.ok_or_else(|| undeclared("function", function))?)
    }

    fn numbered_type(&self, index: u32) -> Result<&FuncType, Refusal> {
        self.types.get(index as usize).ok_or_else(|| undeclared("type", index))
    }
}

fn forbid(text: String) -> Result<(), Refusal> {
    Err(Refusal::Forbidden(text))
}

fn undeclared(what: &str, index: u32) -> Refusal {
    Refusal::Invalid(format!("{what} {index} is used but not declared"))
}
