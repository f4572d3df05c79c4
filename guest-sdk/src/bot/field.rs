//! The costs that a search found, and the queue that orders its work.

use glam::IVec2;
use orebit_abi::Dir;

use super::chunks::{Address, Chunks};
use crate::Place;

/// The dearest single step, in action points. It and a step's estimate fit in the queue's ring.
pub(super) const MAX_STEP_POINTS: u32 = 600;
const RING: usize = 1024;

/// The action points between every tile and the nearest of some sources. One field, from
/// [`Search::field`](crate::Search::field), can guide a whole fleet.
///
/// It shows the map as it was when made. Reading a tile costs about 60 fuel.
#[derive(Clone, Debug)]
pub struct Field {
    marks: Chunks<Mark>,
    /// Marks from other rounds are blank, so starting again clears nothing.
    round: u32,
    /// The latest entry in each bucket, counted from 1. Costs are small whole numbers, so a ring
    /// of buckets does a heap's work in constant time.
    heads: Box<[u32; RING]>,
    entries: Vec<Entry>,
    waiting: u32,
    bucket: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    round: u32,
    cost: u32,
    back: Option<Dir>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    at: IVec2,
    /// Its mark's place in the grid's cells.
    mark: usize,
    cost: u32,
    next: u32,
}

impl Field {
    pub(super) fn new(size: IVec2) -> Self {
        let marks = Chunks::new(size);
        let heads = Box::new([0; RING]);
        Self { marks, round: 0, heads, entries: Vec::new(), waiting: 0, bucket: 0 }
    }

    /// Forgets everything, and starts the queue at `rank`.
    pub(super) fn restart(&mut self, rank: u32) {
        self.round = self.round.wrapping_add(1);
        self.heads.fill(0);
        self.entries.clear();
        self.waiting = 0;
        self.bucket = rank;
    }

    /// Makes a tile a source, which costs nothing to reach.
    pub(super) fn start_from(&mut self, at: IVec2, rank: u32) {
        if let Some(address) = self.marks.shape.address(at) {
            let mark = self.claim(address, at);
            if self.known_cost(mark) > 0 {
                self.offer(mark, at, 0, rank, None);
            }
        }
    }

    /// The place of a tile's mark, for the two calls below.
    #[inline(always)]
    pub(super) fn claim(&mut self, address: Address, at: IVec2) -> usize {
        self.marks.claim(address, at)
    }

    /// The cost of the cheapest way to a tile so far.
    #[inline(always)]
    pub(super) fn known_cost(&self, mark: usize) -> u32 {
        let mark = &self.marks.cells[mark];
        if mark.round == self.round { mark.cost } else { u32::MAX }
    }

    /// Notes a cheaper way to a tile. Tiles come back in order of `rank`, and one whose rank has
    /// been passed comes next.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        mark: usize,
        at: IVec2,
        cost: u32,
        rank: u32,
        back: Option<Dir>,
    ) {
        self.marks.cells[mark] = Mark { round: self.round, cost, back };
        let head = &mut self.heads[rank.max(self.bucket) as usize % RING];
        self.entries.push(Entry { at, mark, cost, next: *head });
        *head = self.entries.len() as u32;
        self.waiting += 1;
    }

    /// The waiting tile of the lowest rank, with its cost and the way back.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<(IVec2, u32, Option<Dir>)> {
        while self.waiting > 0 {
            let head = &mut self.heads[self.bucket as usize % RING];
            if *head == 0 {
                self.bucket += 1;
                continue;
            }
            let Entry { at, mark, cost, next } = self.entries[*head as usize - 1];
            *head = next;
            self.waiting -= 1;
            let mark = &self.marks.cells[mark];
            if mark.cost == cost {
                return Some((at, cost, mark.back));
            }
        }
        None
    }

    #[inline(always)]
    fn mark(&self, at: IVec2) -> Option<&Mark> {
        self.marks.get(at).filter(|mark| mark.round == self.round)
    }

    /// The action points from the nearest source to a tile, unless the search did not reach it.
    #[inline]
    pub fn cost(&self, at: IVec2) -> Option<u32> {
        self.mark(at).map(|mark| mark.cost)
    }

    /// The first step from a tile towards the nearest source, unless it is one or was not reached.
    #[inline]
    pub fn downhill(&self, at: IVec2) -> Option<Dir> {
        self.mark(at)?.back
    }

    /// The tiles from `at` to the nearest source, both included; none if it was not reached.
    pub fn path(&self, at: IVec2) -> impl Iterator<Item = IVec2> {
        let first = self.mark(at).map(|_| at);
        std::iter::successors(first, |&at| Some(at.step(self.downhill(at)?)))
    }
}
