//! Stores nodes as differences. A fleet gets much the same orders tick after tick, so most nodes
//! shrink to one control byte before compression even starts.

use std::collections::BTreeMap;
use std::ops::Range;

use orebit_abi::Node;

use super::stored::StoredNodes;
use crate::command::Sender;

/// The bytes of a node that each of the control byte's upper five bits stands for.
const PARTS: [Range<usize>; 5] = [0..4, 4..8, 8..16, 16..24, 24..32];
const MODE_BITS: u8 = 3;
const MODE_MASK: u8 = (1 << MODE_BITS) - 1;

/// A node in words, which are quick to compare.
type Words = [u64; 4];

/// Where `mode` lies in a node's first word.
const MODE_SHIFT: u32 = 8;

/// Each sender's previous command in this chunk, without the bits that control bytes carry.
#[derive(Clone, Debug, Default)]
pub(super) struct History(BTreeMap<Sender, Vec<Words>>);

/// How far a reader has come through each column.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offsets {
    controls: usize,
    parts: [usize; 5],
}

impl History {
    fn previous(&mut self, sender: Sender, len: usize) -> &mut [Words] {
        let previous = self.0.entry(sender).or_default();
        if previous.len() < len {
            previous.resize(len, [0; 4]);
        }
        &mut previous[..len]
    }

    pub fn encode(&mut self, sender: Sender, command: &[Node], out: &mut StoredNodes) {
        let start = out.controls.len();
        out.controls.resize(start + command.len(), 0);
        let pairs = command.iter().zip(self.previous(sender, command.len()));
        for ((node, old), control) in pairs.zip(&mut out.controls[start..]) {
            let mut new: Words = bytemuck::cast(*node);
            new[0] &= !(u64::from(MODE_MASK) << MODE_SHIFT);
            *control = node.mode & MODE_MASK;
            if new.iter().zip(&*old).fold(0, |differs, (new, old)| differs | new ^ old) != 0 {
                *control |= encode_parts(new, old, &mut out.parts);
            }
        }
    }

    /// Appends a command of `len` nodes to `out`, unless a column runs short.
    pub fn decode(
        &mut self,
        sender: Sender,
        len: usize,
        stored: &StoredNodes,
        offsets: &mut Offsets,
        out: &mut Vec<Node>,
    ) -> Option<()> {
        let controls = stored.controls.get(offsets.controls..)?.get(..len)?;
        offsets.controls += len;
        let mut whole = true;
        out.extend(controls.iter().zip(self.previous(sender, len)).map(|(&control, old)| {
            if control > MODE_MASK {
                whole &= decode_parts(control, old, &stored.parts, &mut offsets.parts).is_some();
            }
            let [first, a, b, c] = *old;
            bytemuck::cast::<Words, Node>([
                first | u64::from(control & MODE_MASK) << MODE_SHIFT,
                a,
                b,
                c,
            ])
        }));
        whole.then_some(())
    }
}

/// Stores the parts of a node that differ, and gives their bits. Apart, to keep the usual loop small.
#[inline(never)]
fn encode_parts(new: Words, old: &mut Words, columns: &mut [Vec<u8>; 5]) -> u8 {
    let (before, mut bits) = (std::mem::replace(old, new), 0);
    let (new, before) = (bytemuck::bytes_of(&new), bytemuck::bytes_of(&before));
    for (index, part) in PARTS.into_iter().enumerate() {
        if new[part.clone()] != before[part.clone()] {
            bits |= 1 << MODE_BITS << index;
            columns[index].extend_from_slice(&new[part]);
        }
    }
    bits
}

#[inline(never)]
fn decode_parts(
    control: u8,
    node: &mut Words,
    columns: &[Vec<u8>; 5],
    offsets: &mut [usize; 5],
) -> Option<()> {
    for (index, part) in PARTS.into_iter().enumerate() {
        if control & 1 << MODE_BITS << index != 0 {
            let stored = columns[index].get(offsets[index]..)?.get(..part.len())?;
            offsets[index] += stored.len();
            bytemuck::bytes_of_mut(node)[part].copy_from_slice(stored);
        }
    }
    Some(())
}
