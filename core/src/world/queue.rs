//! One sender's commands, waiting their turn.

use std::collections::VecDeque;
use std::ops::Range;

use orebit_abi::Node;

use super::hash::{self, Part};

/// Every command's nodes lie in one buffer, so queueing allocates nothing once it has grown.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommandQueue {
    pub nodes: Vec<Node>,
    /// Where the first command starts in `nodes`.
    head: usize,
    /// Each command's length, and its hash once it has outlived a tick. Most never do.
    commands: VecDeque<(usize, Option<u64>)>,
    /// How many times the `repeat` at the head has run.
    pub repeats: u32,
}

impl CommandQueue {
    pub fn len(&self) -> usize {
        self.commands.len()
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len() - self.head
    }

    pub fn push(&mut self, command: &[Node]) {
        self.nodes.extend_from_slice(command);
        self.commands.push_back((command.len(), None));
    }

    pub fn front(&self) -> Option<Range<usize>> {
        self.commands.front().map(|&(len, _)| self.head..self.head + len)
    }

    pub fn pop(&mut self) {
        self.head += self.commands.pop_front().map_or(0, |(len, _)| len);
        self.repeats = 0;
        if self.head * 2 >= self.nodes.len() {
            self.nodes.drain(..self.head);
            self.head = 0;
        }
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.nodes.clear();
        (self.head, self.repeats) = (0, 0);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Node]> {
        let mut rest = &self.nodes[self.head..];
        self.commands.iter().filter_map(move |&(len, _)| rest.split_off(..len))
    }

    pub fn hash(&mut self) -> u64 {
        let mut rest = &self.nodes[self.head..];
        let hashes = self.commands.iter_mut().filter_map(|(len, hash)| {
            let command = rest.split_off(..*len)?;
            Some(*hash.get_or_insert_with(|| command_hash(command)))
        });
        chain(self.repeats, hashes)
    }

    pub fn hash_from_scratch(&self) -> u64 {
        chain(self.repeats, self.iter().map(command_hash))
    }
}

fn command_hash(command: &[Node]) -> u64 {
    hash::of_bytes(Part::Command, bytemuck::cast_slice(command))
}

fn chain(repeats: u32, hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(repeats.into(), |before, hash| hash::of_record(Part::Queue, [0, before, hash]))
}
