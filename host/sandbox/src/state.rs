//! An instance between calls, as bytes. The meter lets nothing change but memory and globals,
//! and system calls keep a little more.
//!
//! Traces hold these bytes, so every later release must read them.

use std::ops::Range;

use orebit_core::{CodeHash, HostError};
use orebit_meter::Outline;

use crate::{Memory, System};

const PAGE_BYTES: usize = 1 << 16;
/// Most of a script's memory is zeros, so it is saved in blocks, and those are left out.
const BLOCK_BYTES: usize = 4096;
const ZEROS: [u8; BLOCK_BYTES] = [0; BLOCK_BYTES];
const INDEX_BYTES: usize = size_of::<u32>();

/// A saved instance, checked against its module.
#[derive(Clone, Copy, Debug)]
pub struct State<'a> {
    pages: u32,
    globals: &'a [[u8; 16]],
    system: Option<&'a [u8; System::BYTES]>,
    blocks: &'a [[u8; INDEX_BYTES + BLOCK_BYTES]],
}

impl<'a> State<'a> {
    /// Saves the bits of each of [`Outline::mutable_globals`], the system if it is used, and the memory.
    pub fn encode(
        code: CodeHash,
        outline: &Outline,
        globals: impl Iterator<Item = u128>,
        system: &System,
        memory: &(impl Memory + ?Sized),
    ) -> Vec<u8> {
        let mut out = code.to_vec();
        out.extend(((memory.size() / PAGE_BYTES) as u32).to_le_bytes());
        out.extend(globals.flat_map(u128::to_le_bytes));
        if outline.uses_system() {
            out.extend(system.encode());
        }
        // Counting first spares a large memory the copies that a growing vector would make.
        let is_written = |(_, range): &(u32, Range<usize>)| *memory.read(range.clone()) != ZEROS;
        let written: Vec<_> = block_ranges(memory.size()).filter(is_written).collect();
        out.reserve_exact(written.len() * (INDEX_BYTES + BLOCK_BYTES));
        for (index, range) in written {
            out.extend(index.to_le_bytes());
            out.extend_from_slice(&memory.read(range));
        }
        out
    }

    /// Reads what [`Self::encode`] gave for the same module.
    pub fn decode(code: CodeHash, outline: &Outline, bytes: &'a [u8]) -> Result<Self, HostError> {
        let read = || {
            let (pages, rest) = bytes.strip_prefix(&code)?.split_first_chunk()?;
            let (globals, rest) = rest.split_at_checked(outline.mutable_globals.len() * 16)?;
            let (system, rest) =
                rest.split_at_checked(System::BYTES * usize::from(outline.uses_system()))?;
            let (blocks, []) = rest.as_chunks() else { return None };
            let pages = u32::from_le_bytes(*pages);
            let state = Self {
                pages,
                globals: globals.as_chunks().0,
                system: system.first_chunk(),
                blocks,
            };
            let indices = || state.blocks().map(|(index, _)| index);
            let end = u64::from(pages) * (PAGE_BYTES / BLOCK_BYTES) as u64;
            let sound = u64::from(pages) >= outline.memory_pages
                && indices().is_sorted_by(|a, b| a < b)
                && indices().all(|index| u64::from(index) < end);
            sound.then_some(state)
        };
        read().ok_or_else(|| HostError("the snapshot is damaged, or is of another script".into()))
    }

    /// The pages that memory must be grown to.
    pub fn pages(&self) -> u64 {
        self.pages.into()
    }

    /// The bits of each mutable global.
    pub fn globals(&self) -> impl Iterator<Item = u128> {
        self.globals.iter().copied().map(u128::from_le_bytes)
    }

    /// What its system calls remember.
    pub fn system(&self) -> System {
        self.system.map(System::decode).unwrap_or_default()
    }

    /// Makes a fresh instance's memory, grown to [`Self::pages`], equal the saved one.
    pub fn fill(&self, memory: &mut (impl Memory + ?Sized)) {
        let mut saved = self.blocks().peekable();
        for (index, range) in block_ranges(memory.size()) {
            let bytes = saved.next_if(|&(at, _)| at == index).map_or(&ZEROS[..], |(_, kept)| kept);
            // Writing zeros over zeros would make the system commit the page.
            if memory.read(range.clone()) != bytes {
                memory.write(range.start, bytes);
            }
        }
    }

    fn blocks(&self) -> impl Iterator<Item = (u32, &'a [u8])> + use<'a> {
        self.blocks.iter().map(|[a, b, c, d, bytes @ ..]| {
            (u32::from_le_bytes([*a, *b, *c, *d]), bytes.as_slice())
        })
    }
}

/// Each block's index and bytes, in a memory of whole pages.
fn block_ranges(memory_bytes: usize) -> impl Iterator<Item = (u32, Range<usize>)> {
    (0..).zip((0..memory_bytes).step_by(BLOCK_BYTES).map(|start| start..start + BLOCK_BYTES))
}
