//! The pass over a whole module.

use wasm_encoder::{
    CodeSection, ConstExpr, Encode, ExportKind, ExportSection, GlobalSection, GlobalType, Module,
    RefType, Section, SectionId, TableSection, TableType, TypeSection, ValType,
};
use wasmparser::{BinaryReader, CodeSectionReader, Parser, ValidPayload, Validator};

use crate::body::{self, Added};
use crate::limits::FEATURES;
use crate::sections::{RawSection, sections};
use crate::shape::Shape;
use crate::{Outline, Refusal, exports, frame, segments};

/// What the pass adds besides the counters. It makes no difference to fuel or stack height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Nothing.
    Plain,
    /// A call to the function in the table [`exports::PROBE`] whenever a function is entered, and
    /// whenever a call returns to it. The probe takes the function's index as an `i32`, then the
    /// stack left and the fuel left as `i64`s. Less stack than before means an entry.
    Profile,
}

/// The order in which sections must come. The start section is left out.
const ORDER: [SectionId; 11] = {
    use SectionId::*;
    [Type, Import, Function, Table, Memory, Global, Export, Element, DataCount, Code, Data]
};

/// Checks a module and makes it count its own fuel and stack height.
///
/// Every index keeps its meaning, so the original's names fit the result, which has none.
pub fn meter(wasm: &[u8], mode: Mode) -> Result<Vec<u8>, Refusal> {
    let outline = Outline::read(wasm)?;
    let sections = sections(wasm)?;
    let find = |id| sections.iter().find(|section| section.is(id));

    let mut functions = Vec::new();
    if let Some(code) = find(SectionId::Code) {
        let indices = outline.imports.len() as u32..;
        for (index, body) in indices.zip(CodeSectionReader::new(code.reader())?) {
            let body = body?;
            let shape = Shape::read(index, outline.type_of(index)?.params().len(), &body)?;
            functions.push((index, body, shape));
        }
    }
    let frames = validate(wasm, &outline)?;

    let added = Added {
        fuel: outline.globals,
        stack: outline.globals + 1,
        pages: outline.globals + 2,
        probe: (mode == Mode::Profile)
            .then_some((outline.table_slots.len() as u32, outline.types.len() as u32)),
        most_pages: outline.most_pages,
    };
    let mut code = CodeSection::new();
    for ((index, body, shape), frame_bytes) in functions.iter().zip(frames) {
        code.raw(&body::rewrite(*index, body, shape, frame_bytes, added)?);
    }

    let (types, tables, globals, exported) = declare(&outline, added);
    let mut out = Module::HEADER.to_vec();
    for id in ORDER {
        match (id, find(id)) {
            (SectionId::Type, own) => extend(own, &types, &mut out)?,
            (SectionId::Table, own) => extend(own, &tables, &mut out)?,
            (SectionId::Global, own) => extend(own, &globals, &mut out)?,
            (SectionId::Export, own) => extend(own, &exported, &mut out)?,
            (SectionId::Code, Some(_)) => code.append_to(&mut out),
            (_, Some(own)) => own.write(&mut out),
            (_, None) => {}
        }
    }
    Ok(out)
}

/// Validates the module as the guest wrote it, and gives each function's frame size.
fn validate(wasm: &[u8], outline: &Outline) -> Result<Vec<i64>, Refusal> {
    let mut validator = Validator::new_with_features(FEATURES);
    let mut parser = Parser::new(0);
    parser.set_features(FEATURES);
    let (mut frames, mut allocations) = (Vec::new(), Default::default());
    for payload in parser.parse_all(wasm) {
        let payload = payload?;
        if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
            let mut function = function.into_validator(allocations);
            frames.push(frame::measure(&mut function, &body, outline.has_light_frames())?);
            allocations = function.into_allocations();
        }
        segments::check(&payload, outline)?;
    }
    Ok(frames)
}

fn declare(
    outline: &Outline,
    added: Added,
) -> (TypeSection, TableSection, GlobalSection, ExportSection) {
    let (mut types, mut tables) = (TypeSection::new(), TableSection::new());
    let (mut globals, mut exported) = (GlobalSection::new(), ExportSection::new());
    let counter = GlobalType { val_type: ValType::I64, mutable: true, shared: false };
    for (name, index) in
        [(exports::FUEL, added.fuel), (exports::STACK, added.stack), (exports::PAGES, added.pages)]
    {
        globals.global(counter, &ConstExpr::i64_const(0));
        exported.export(name, ExportKind::Global, index);
    }
    for &index in &outline.mutable_globals {
        exported.export(&exports::global(index), ExportKind::Global, index);
    }
    if let Some(start) = outline.start {
        exported.export(exports::START, ExportKind::Func, start);
    }
    // A table, since one more import would renumber every function.
    if let Some((table, _)) = added.probe {
        types.ty().function([ValType::I32, ValType::I64, ValType::I64], []);
        tables.table(TableType {
            element_type: RefType::FUNCREF,
            table64: false,
            minimum: 1,
            maximum: Some(1),
            shared: false,
        });
        exported.export(exports::PROBE, ExportKind::Table, table);
    }
    (types, tables, globals, exported)
}

/// Writes a section that has the guest's own entries, byte for byte, and then those of `more`.
fn extend(own: Option<&RawSection>, more: &impl Section, out: &mut Vec<u8>) -> Result<(), Refusal> {
    let mut encoded = Vec::new();
    more.encode(&mut encoded);
    let more_reader = BinaryReader::new(&encoded, 0).read_reader()?;
    let (mut count, mut entries) = (0, Vec::new());
    for mut reader in own.map(RawSection::reader).into_iter().chain([more_reader]) {
        count += reader.read_var_u32()?;
        entries.extend_from_slice(reader.read_bytes(reader.bytes_remaining())?);
    }
    let mut contents = Vec::new();
    count.encode(&mut contents);
    contents.append(&mut entries);
    out.push(more.id());
    contents.encode(out);
    Ok(())
}
