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
        let pairs = command.iter().zip(self.previous(sender, command.len()));
        out.controls.extend(pairs.map(|(node, old)| {
            let mut new: Words = bytemuck::cast(*node);
            new[0] &= !(u64::from(MODE_MASK) << MODE_SHIFT);
            let mut control = node.mode & MODE_MASK;
            if new.iter().zip(&*old).fold(0, |differs, (new, old)| differs | new ^ old) != 0 {
                let (new, old) = (bytemuck::bytes_of(&new), bytemuck::bytes_of_mut(old));
                for (index, part) in PARTS.into_iter().enumerate() {
                    if new[part.clone()] != old[part.clone()] {
                        control |= 1 << MODE_BITS << index;
                        out.parts[index].extend_from_slice(&new[part]);
                    }
                }
                old.copy_from_slice(new);
            }
            control
        }));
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
        out.reserve(len);
        for (&control, old) in controls.iter().zip(self.previous(sender, len)) {
            if control > MODE_MASK {
                for (index, part) in PARTS.into_iter().enumerate() {
                    if control & 1 << MODE_BITS << index != 0 {
                        let (offset, len) = (&mut offsets.parts[index], part.len());
                        bytemuck::bytes_of_mut(old)[part]
                            .copy_from_slice(stored.parts[index].get(*offset..*offset + len)?);
                        *offset += len;
                    }
                }
            }
            let [first, a, b, c] = *old;
            out.push(bytemuck::cast([
                first | u64::from(control & MODE_MASK) << MODE_SHIFT,
                a,
                b,
                c,
            ]));
        }
        Some(())
    }
}
