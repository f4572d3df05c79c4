//! The modules that a replay holds, each in a chunk of its own.

use std::collections::BTreeSet;

use super::chunk::{Chunk, Kind, Packed};
use super::error::ReplayError;
use super::reader::Replay;
use super::segment::Segment;
use crate::script::{Code, CodeHash};

/// Stands where a module would start, in the chunk of one that extends another.
const EXTENSION: &[u8] = b"\0ext";

/// The bytes of a module that its own chunk holds.
pub(super) fn own_bytes(code: &Code) -> &[u8] {
    if code.base() == code { code.wasm() } else { &code.wasm()[code.base().wasm().len()..] }
}

pub(super) fn pack(code: &Code) -> &Packed {
    code.packed.get_or_init(|| {
        let base =
            if code.base() == code { vec![] } else { [EXTENSION, &code.base().hash()].concat() };
        Packed::new(&[&code.hash(), &*base, own_bytes(code)].concat())
    })
}

impl Replay {
    /// The module with this hash, unless the replay left it out.
    pub fn code(&self, hash: &CodeHash) -> Result<Option<Code>, ReplayError> {
        let Some((chunk, bytes)) = self.chunk_of(hash)? else { return Ok(None) };
        let code = match bytes.strip_prefix(EXTENSION).and_then(<[u8]>::split_first_chunk) {
            Some((base, tail)) => {
                let (_, base) = self.chunk_of(base)?.ok_or(chunk.malformed())?;
                Code::new(base).extended(tail)
            }
            None => Code::new(bytes),
        };
        if code.hash() == *hash { Ok(Some(code)) } else { Err(chunk.malformed()) }
    }

    /// A module's chunk, and what follows the hash in it.
    fn chunk_of(&self, hash: &CodeHash) -> Result<Option<(Chunk, Vec<u8>)>, ReplayError> {
        for number in 0..self.segments() {
            for script in scripts(self.segment(number)?) {
                let (chunk, raw) = script?;
                if let Some(bytes) = raw.strip_prefix(hash) {
                    return Ok(Some((chunk, bytes.into())));
                }
            }
        }
        Ok(None)
    }

    /// The hashes of the modules that its last file holds.
    pub(super) fn code_hashes(&self) -> Result<BTreeSet<CodeHash>, ReplayError> {
        let hash =
            |(chunk, raw): (Chunk, Vec<u8>)| raw.first_chunk().copied().ok_or(chunk.malformed());
        let last = self.segment(self.segments() - 1)?;
        scripts(last).map(|script| script.and_then(hash)).collect()
    }
}

fn scripts(segment: &Segment) -> impl Iterator<Item = Result<(Chunk, Vec<u8>), ReplayError>> {
    segment.outline.index.scripts.iter().map(|&offset| {
        let chunk = Chunk::expect(&*segment.source, offset, Kind::Script)?;
        Ok((chunk, chunk.unpack(&*segment.source)?))
    })
}
