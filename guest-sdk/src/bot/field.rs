//! The costs that a search found.

use glam::IVec2;
use orebit_abi::Dir;

use super::chunks::{Chunks, ROW, exits};
use crate::Place;
use crate::sys::{Reader, Writer};

/// A tile's round, cost and way back in one number, which is higher for a later round and then for
/// a lower cost. So one comparison says whether a way is an improvement, and nothing is cleared
/// between searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u64);

impl Mark {
    const WAY_BITS: u32 = 3;
    const COST_SHIFT: u32 = Self::WAY_BITS;
    /// The bit of a tile that A* has visited. It is above the cost, so no later way improves on it:
    /// a hasty search would otherwise visit many tiles again and again.
    const VISITED: u64 = 1 << (u32::BITS + Self::COST_SHIFT);
    const ROUND: u64 = 2 * Self::VISITED;
    /// For the part of a chunk that is off the map. No way improves on it.
    const OFF_MAP: Self = Self(u64::MAX);

    /// A mark of the same round, for this cost. `self` must be the round's lowest.
    #[inline(always)]
    pub fn costing(self, cost: u32) -> Self {
        Self(self.0 | u64::from(!cost) << Self::COST_SHIFT)
    }

    #[inline(always)]
    pub fn leading(self, back: Dir) -> Self {
        Self(self.0 | back as u64)
    }

    /// Notes a visit, and says whether it is the first.
    #[inline(always)]
    pub fn visit(&mut self) -> bool {
        let is_first = self.0 & Self::VISITED == 0;
        self.0 |= Self::VISITED;
        is_first
    }

    #[inline(always)]
    pub fn cost(self) -> u32 {
        !((self.0 >> Self::COST_SHIFT) as u32)
    }

    #[inline(always)]
    pub fn back(self) -> Option<Dir> {
        Dir::from_code(self.0 as u8 % (1 << Self::WAY_BITS))
    }
}

/// The action points between every tile and the nearest of some sources. One field, from
/// [`Search::field`](crate::Search::field), can guide a whole fleet.
///
/// It shows the map as it was when made. Reading a tile costs about 60 fuel.
#[derive(Clone, Debug)]
pub struct Field {
    pub(super) marks: Chunks<Mark>,
    /// The lowest mark of this round. Those below it are blank.
    pub(super) round: Mark,
}

impl Field {
    pub(super) fn new(size: IVec2) -> Self {
        Self { marks: Chunks::new(size, Mark::OFF_MAP), round: Mark(Mark::ROUND) }
    }

    /// Forgets every cost.
    pub(super) fn restart(&mut self) {
        self.round.0 += Mark::ROUND;
        if self.round.0 > u64::MAX - 2 * Mark::ROUND {
            *self = Self::new(self.marks.shape.size());
        }
    }

    /// Saves a field that has never been restarted.
    pub(super) fn save(&self, out: &mut Writer) {
        out.list(&self.marks.corners().iter().map(IVec2::to_array).collect::<Vec<_>>());
        out.list(&self.marks.cells.iter().map(|mark| mark.0).collect::<Vec<_>>());
    }

    pub(super) fn restore(size: IVec2, from: &mut Reader<'_>) -> Option<Self> {
        let mut field = Self::new(size);
        for corner in from.list::<[i32; 2]>()? {
            field.marks.get_mut(corner.into())?;
        }
        for (mark, saved) in field.marks.cells.iter_mut().zip(from.list()?) {
            *mark = Mark(saved);
        }
        Some(field)
    }

    /// Which neighbours of a place have marks below `bar`, as bits clockwise from the north. The
    /// bits of the place's exits from its chunk mean nothing.
    #[inline(always)]
    pub(super) fn neighbours_below(&self, place: usize, bar: Mark) -> usize {
        // The mask changes nothing, but spares a check for overflow.
        let north = place.wrapping_sub(ROW) & (usize::MAX >> 1);
        let around = &self.marks.cells[north..north + 2 * ROW + 1];
        usize::from(around[0] < bar)
            | usize::from(around[ROW + 1] < bar) << 1
            | usize::from(around[2 * ROW] < bar) << 2
            | usize::from(around[ROW - 1] < bar) << 3
    }

    #[inline(always)]
    fn mark(&self, at: IVec2) -> Option<Mark> {
        self.marks.get(at).copied().filter(|&mark| mark >= self.round)
    }

    /// Adds the tiles from `at` to its source, each with the points to enter it. Gives the source,
    /// which is left out, or `at` if that was not reached.
    pub(super) fn trace(&self, mut at: IVec2, steps: &mut Vec<(IVec2, u32)>) -> IVec2 {
        // By a direction's code: the change in a place, the bit among its exits, and the offset.
        static STEPS: [(isize, usize, IVec2); 4] = [
            (-1, 8, IVec2::NEG_X),
            (-(ROW as isize), 1, IVec2::NEG_Y),
            (1, 2, IVec2::X),
            (ROW as isize, 4, IVec2::Y),
        ];
        let Self { marks, round } = self;
        let Some(mut place) = marks.shape.address(at).map(|address| marks.place(address)) else {
            return at;
        };
        let mut mark = marks.cells[place];
        while let Some(back) = mark.back().filter(|_| mark >= *round) {
            let (cells, exit, offset) = STEPS[back as usize % 4];
            let next = match exits(place) & exit {
                0 => place.wrapping_add_signed(cells),
                _ => marks.shape.address(at + offset).map_or(0, |address| marks.place(address)),
            };
            steps.push((at, mark.cost() - marks.cells[next].cost()));
            at += offset;
            place = next;
            mark = marks.cells[next];
        }
        at
    }

    /// The action points from the nearest source to a tile, unless the search did not reach it.
    #[inline]
    pub fn cost(&self, at: IVec2) -> Option<u32> {
        self.mark(at).map(Mark::cost)
    }

    /// The first step from a tile towards the nearest source, unless it is one or was not reached.
    #[inline]
    pub fn downhill(&self, at: IVec2) -> Option<Dir> {
        self.mark(at)?.back()
    }

    /// The tiles from `at` to the nearest source, both included; none if it was not reached.
    pub fn path(&self, at: IVec2) -> impl Iterator<Item = IVec2> {
        let first = self.mark(at).map(|_| at);
        std::iter::successors(first, |&at| Some(at.step(self.downhill(at)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rounds_start_again_before_they_run_out() {
        let mut field = Field::new(IVec2::ONE);
        field.round = Mark(0u64.wrapping_sub(4 * Mark::ROUND));
        for _ in 0..8 {
            let place = field.marks.claim(field.marks.shape.address(IVec2::ZERO).unwrap());
            field.marks.cells[place] = field.round.costing(0).leading(Dir::West);
            assert_eq!(field.cost(IVec2::ZERO), Some(0));
            field.restart();
            assert_eq!(field.cost(IVec2::ZERO), None);
        }
    }
}
