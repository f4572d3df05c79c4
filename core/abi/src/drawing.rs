//! Marks that a script draws over the map, for its author's eyes. They never reach the world.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use crate::Pos;
use crate::codes::codes;

codes! {
    /// What a [`Drawing`] shows.
    #[non_exhaustive]
    pub enum Shape {
        /// A line between the centres of the tiles `from` and `to`.
        Line = 1 => "line",
        /// A tint on the tiles from `from` to `to`.
        Tiles = 2 => "tiles",
        /// The text, over the tile `from`.
        Label = 3 => "label",
    }
}

/// One mark. Its text follows it, padded with zeros to a multiple of 16 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Drawing {
    /// A [`Shape`]'s code.
    pub shape: u8,
    /// Zero.
    pub reserved: u8,
    /// The length of the text in bytes.
    pub text_len: u16,
    /// `0xRRGGBB`.
    pub colour: u32,
    /// The first tile.
    pub from: Pos,
    /// The last tile.
    pub to: Pos,
}

impl Drawing {
    const BYTES: usize = size_of::<Self>();

    /// Appends a mark to the bytes that `draw` takes.
    pub fn encode(out: &mut Vec<u8>, shape: Shape, colour: u32, from: Pos, to: Pos, text: &str) {
        let text = &text[..text.floor_char_boundary(u16::MAX.into())];
        let text_len = text.len() as u16;
        let record = Self { shape: shape as u8, reserved: 0, text_len, colour, from, to };
        out.extend_from_slice(bytemuck::bytes_of(&record));
        out.extend_from_slice(text.as_bytes());
        out.resize(out.len().next_multiple_of(Self::BYTES), 0);
    }

    /// The marks in a script's bytes, each with its text, up to the first that is not whole.
    pub fn decode(mut bytes: &[u8]) -> impl Iterator<Item = (Self, &[u8])> {
        core::iter::from_fn(move || {
            let record: Self = bytemuck::pod_read_unaligned(bytes.split_off(..Self::BYTES)?);
            let len = usize::from(record.text_len);
            Some((record, &bytes.split_off(..len.next_multiple_of(Self::BYTES))?[..len]))
        })
    }
}
