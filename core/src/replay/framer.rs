//! Lays chunks end to end as a file, and ends it with its index.

use orebit_abi::Seat;

use super::chunk::{self, Kind, Packed};
use super::outline::Outline;
use super::stored::StoredEnd;
use super::{FORMAT_VERSION, MAGIC};
use crate::archive;

#[derive(Debug, Default)]
pub(super) struct Framer {
    bytes: Vec<u8>,
    /// How many bytes of the file come before those.
    taken: u64,
    /// Without it, the file gets no index.
    outline: Option<Outline>,
}

impl Framer {
    /// For a new file. The default is for the rest of one.
    pub fn new() -> Self {
        let bytes = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat();
        Self { bytes, taken: 0, outline: Some(Outline::default()) }
    }

    pub fn forgo_index(&mut self) {
        self.outline = None;
    }

    fn offset(&self) -> u64 {
        self.taken + self.bytes.len() as u64
    }

    pub fn put_packed(&mut self, kind: Kind, seat: Seat, ticks: u32, payload: &Packed) {
        let offset = self.offset();
        self.outline.take_if(|outline| outline.add(offset, kind, ticks, payload).is_none());
        payload.write(&mut self.bytes, kind, seat, ticks);
    }

    /// Adds a chunk that is no seat's, and has no ticks.
    pub fn put(&mut self, kind: Kind, raw: &[u8]) {
        self.put_packed(kind, Seat::LEVEL, 0, &Packed::new(raw));
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.taken = self.offset();
        std::mem::take(&mut self.bytes)
    }

    /// Gives the bytes that have not been taken. A file without keyframes has no use for an index.
    pub fn finish(mut self, end: &StoredEnd) -> Vec<u8> {
        if let Some(outline) = self.outline.take().filter(|it| !it.index.keyframes.is_empty()) {
            // Its own offset comes last, where a reader can find it from the file's end.
            let index =
                [&archive::encode(&outline.index), &self.offset().to_le_bytes()[..]].concat();
            if index.len() <= chunk::MAX_BYTES {
                self.put_packed(Kind::Index, Seat::LEVEL, 0, &Packed::stored(&index));
            }
        }
        self.put(Kind::End, &archive::encode(end));
        self.bytes
    }
}
