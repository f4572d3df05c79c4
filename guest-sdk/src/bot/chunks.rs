//! A grid that takes memory only where it has been written.

use glam::IVec2;

const SIDE: u32 = 16;
const AREA: usize = (SIDE * SIDE) as usize;

/// A map's size. Grids of one shape share their addresses, so a search works each out once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    width: u32,
    height: u32,
    across: u32,
}

/// A place on the map, as its chunk and its place within that chunk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    chunk: usize,
    within: usize,
}

impl Shape {
    #[inline(always)]
    pub fn address(self, at: IVec2) -> Option<Address> {
        let (x, y) = (at.x as u32, at.y as u32);
        if x >= self.width || y >= self.height {
            return None;
        }
        let chunk = y / SIDE * self.across + x / SIDE;
        let within = y % SIDE * SIDE + x % SIDE;
        Some(Address { chunk: chunk as usize, within: within as usize })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chunks<T> {
    pub shape: Shape,
    /// Where each chunk starts in `cells`. All that were never written share the blank one at 0,
    /// so reading takes no branch.
    starts: Vec<u32>,
    pub cells: Vec<T>,
    /// The north-west corner of each chunk after the blank one.
    pub corners: Vec<IVec2>,
}

impl<T: Copy + Default> Chunks<T> {
    pub fn new(size: IVec2) -> Self {
        let width = size.x as u32;
        let height = size.y as u32;
        let across = width.div_ceil(SIDE);
        let starts = vec![0; (across * height.div_ceil(SIDE)) as usize];
        let shape = Shape { width, height, across };
        Self { shape, starts, cells: vec![T::default(); AREA], corners: Vec::new() }
    }

    #[inline(always)]
    pub fn at(&self, address: Address) -> &T {
        &self.cells[self.starts[address.chunk] as usize + address.within]
    }

    /// The cell, or `None` off the map.
    #[inline(always)]
    pub fn get(&self, at: IVec2) -> Option<&T> {
        Some(self.at(self.shape.address(at)?))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, at: IVec2) -> Option<&mut T> {
        let index = self.claim(self.shape.address(at)?, at);
        Some(&mut self.cells[index])
    }

    /// The lasting place in `cells` of the cell at `at`, which has this address.
    #[inline(always)]
    pub fn claim(&mut self, address: Address, at: IVec2) -> usize {
        let start = self.starts[address.chunk];
        (if start == 0 { self.add(address.chunk, at) } else { start }) as usize + address.within
    }

    #[cold]
    fn add(&mut self, chunk: usize, at: IVec2) -> u32 {
        self.starts[chunk] = self.cells.len() as u32;
        self.cells.resize(self.cells.len() + AREA, T::default());
        self.corners.push(at & !(SIDE as i32 - 1));
        self.starts[chunk]
    }

    /// Visits the cells that suit, of the chunks that have been written. Says how many it tried.
    #[inline]
    pub fn each(&self, suits: impl Fn(&T) -> bool, mut visit: impl FnMut(IVec2, &T)) -> u32 {
        for (&corner, cells) in self.corners.iter().zip(self.cells[AREA..].as_chunks::<AREA>().0) {
            for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| suits(cell)) {
                let (x, y) = (index as u32 % SIDE, index as u32 / SIDE);
                visit(corner + IVec2::new(x as i32, y as i32), cell);
            }
        }
        (self.cells.len() - AREA) as u32
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn the_largest_map_holds_only_what_was_written() {
        let mut grid = Chunks::<u8>::new(ivec2(4096, 4095));
        *grid.get_mut(ivec2(4095, 4094)).unwrap() = 7;
        assert_eq!(grid.cells.len(), 2 * AREA);
        assert_eq!(grid.get(ivec2(15, 14)), Some(&0));
        assert_eq!([grid.get(ivec2(0, 4095)), grid.get(ivec2(-1, 0))], [None, None]);
        let mut written = Vec::new();
        grid.each(|&cell| cell != 0, |at, &cell| written.push((at, cell)));
        assert_eq!(written, [(ivec2(4095, 4094), 7)]);
    }
}
