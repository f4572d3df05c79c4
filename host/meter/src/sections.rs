//! A module as a list of sections, read without looking inside them.

use wasm_encoder::{CustomSection, Encode, Module, Section, SectionId};
use wasmparser::{BinaryReader, NameMap};

use crate::limits::FEATURES;
use crate::source::{SOURCE_SECTION, with_source};
use crate::{Limit, Refusal};

const NAME_SECTION: &str = "name";
const FUNCTION_NAMES: u8 = 1;

pub(crate) struct RawSection<'a> {
    pub id: u8,
    pub contents: &'a [u8],
    /// Where the contents start in the module.
    offset: usize,
    /// Where the section itself does.
    pub start: usize,
}

impl<'a> RawSection<'a> {
    pub fn is(&self, id: SectionId) -> bool {
        self.id == id as u8
    }

    pub fn reader(&self) -> BinaryReader<'a> {
        BinaryReader::new_features(self.contents, self.offset, FEATURES)
    }

    /// Sections and the name section's subsections are laid out alike.
    fn read(reader: &mut BinaryReader<'a>) -> Result<Self, Refusal> {
        let start = reader.original_position();
        let id = reader.read_u8()?;
        let len = reader.read_var_u32()?;
        let offset = reader.original_position();
        Ok(Self { id, offset, start, contents: reader.read_bytes(len as usize)? })
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.push(self.id);
        self.contents.encode(out);
    }

    /// What follows a custom section's name, if it has this one.
    fn custom(&self, name: &str) -> Option<BinaryReader<'a>> {
        let mut reader = self.reader();
        (self.is(SectionId::Custom) && reader.read_string().ok()? == name).then_some(reader)
    }

    pub fn source(&self) -> Option<&'a [u8]> {
        let reader = self.custom(SOURCE_SECTION)?;
        Some(&self.contents[reader.current_position()..])
    }

    /// The function names, if this is a name section that has them. Names are only a courtesy,
    /// so damaged ones count as none.
    fn function_names(&self) -> Option<Self> {
        let mut reader = self.custom(NAME_SECTION)?;
        // Only the module's own name can come before them.
        (0..2).map_while(|_| Self::read(&mut reader).ok()).find(|part| part.id == FUNCTION_NAMES)
    }
}

pub(crate) fn sections(wasm: &[u8]) -> Result<Vec<RawSection<'_>>, Refusal> {
    Limit::FileBytes.check(wasm.len() as u64)?;
    let rest = wasm.strip_prefix(&Module::HEADER).ok_or(Refusal::NotWasm)?;
    let mut reader = BinaryReader::new(rest, Module::HEADER.len());
    let mut sections = Vec::new();
    while !reader.eof() {
        sections.push(RawSection::read(&mut reader)?);
        Limit::Sections.check(sections.len() as u64)?;
    }
    Ok(sections)
}

/// Drops every custom section but the names of functions, which backtraces and profiles show, and
/// the last source, which goes at the end.
///
/// Stripping twice changes nothing more. It does not validate the module.
pub fn strip(wasm: &[u8]) -> Result<Vec<u8>, Refusal> {
    let sections = sections(wasm)?;
    let mut out = Vec::with_capacity(wasm.len());
    out.extend_from_slice(&Module::HEADER);
    for section in sections.iter().filter(|section| !section.is(SectionId::Custom)) {
        section.write(&mut out);
    }
    if let Some(names) = sections.iter().find_map(RawSection::function_names) {
        let mut data = Vec::new();
        names.write(&mut data);
        CustomSection { name: NAME_SECTION.into(), data: data.into() }.append_to(&mut out);
    }
    Ok(match sections.iter().rev().find_map(RawSection::source) {
        Some(source) => with_source(Some(out), source),
        None => out,
    })
}

/// The functions that a module names, by index, as its compiler spelled them.
pub fn function_names(wasm: &[u8]) -> impl Iterator<Item = (u32, &str)> {
    let names = sections(wasm).unwrap_or_default().iter().find_map(RawSection::function_names);
    let map = names.and_then(|names| NameMap::new(names.reader()).ok());
    map.into_iter().flatten().map_while(Result::ok).map(|naming| (naming.index, naming.name))
}
