//! A grid that takes memory only where it has been written.

use glam::IVec2;

const SIDE: u32 = 32;
/// How far apart the places of two cells are, if one is south of the other in the same chunk.
pub(super) const ROW: usize = SIDE as usize;
const AREA: usize = ROW * ROW;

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
    pub fn size(self) -> IVec2 {
        IVec2::new(self.width as i32, self.height as i32)
    }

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

/// The directions in which a step leaves the chunk of a cell, as bits clockwise from the north. Any
/// other step changes the cell's place by a row or by a column.
#[inline(always)]
pub(super) fn exits(place: usize) -> usize {
    static EXITS: [u8; AREA] = {
        let mut exits = [0; AREA];
        let mut along = 0;
        while along < ROW {
            exits[along] |= 1;
            exits[AREA - 1 - along * ROW] |= 2;
            exits[AREA - 1 - along] |= 4;
            exits[along * ROW] |= 8;
            along += 1;
        }
        exits
    };
    EXITS[place % AREA].into()
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chunks<T> {
    pub shape: Shape,
    /// Where each chunk starts in `cells`. All that were never written share the blank one at 0,
    /// so reading takes no branch.
    starts: Vec<u32>,
    /// The chunks, and then a spare row, so that every written cell has a row before and after it.
    pub cells: Vec<T>,
    /// The north-west corner of each chunk, from the blank one.
    corners: Vec<IVec2>,
    /// What a chunk holds wherever it overhangs the map.
    off_map: T,
}

impl<T: Copy + Default> Chunks<T> {
    pub fn new(size: IVec2, off_map: T) -> Self {
        let width = size.x as u32;
        let height = size.y as u32;
        let across = width.div_ceil(SIDE);
        let starts = vec![0; (across * height.div_ceil(SIDE)) as usize];
        let shape = Shape { width, height, across };
        Self {
            shape,
            starts,
            cells: vec![T::default(); AREA + ROW],
            corners: vec![IVec2::ZERO],
            off_map,
        }
    }

    /// The place in `cells` to read a cell from.
    #[inline(always)]
    pub fn place(&self, address: Address) -> usize {
        self.starts[address.chunk] as usize + address.within
    }

    /// The corners of the chunks that have been written, in the order in which they first were.
    pub fn corners(&self) -> &[IVec2] {
        &self.corners[1..]
    }

    /// Where on the map the cell with a lasting place is.
    #[inline(always)]
    pub fn locate(&self, place: usize) -> IVec2 {
        let corner = self.corners[place / AREA];
        corner | IVec2::new(place as i32, (place as u32 / SIDE) as i32) & (SIDE as i32 - 1)
    }

    /// The cell, or `None` off the map.
    #[inline(always)]
    pub fn get(&self, at: IVec2) -> Option<&T> {
        Some(&self.cells[self.place(self.shape.address(at)?)])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, at: IVec2) -> Option<&mut T> {
        let place = self.place_mut(at)?;
        Some(&mut self.cells[place])
    }

    /// The lasting place in `cells` of a cell, or `None` off the map.
    #[inline(always)]
    pub fn place_mut(&mut self, at: IVec2) -> Option<usize> {
        Some(self.claim(self.shape.address(at)?))
    }

    /// The lasting place in `cells` of a cell.
    #[inline(always)]
    pub fn claim(&mut self, address: Address) -> usize {
        let start = self.starts[address.chunk];
        (if start == 0 { self.add(address.chunk) } else { start }) as usize + address.within
    }

    #[cold]
    fn add(&mut self, chunk: usize) -> u32 {
        let start = self.cells.len() - ROW;
        let across = self.shape.across as usize;
        let corner = IVec2::new((chunk % across) as i32, (chunk / across) as i32) * SIDE as i32;
        self.cells.extend_from_within(..AREA);
        let inside = (self.shape.size() - corner).min(IVec2::splat(SIDE as i32));
        for (y, row) in (0..).zip(self.cells[start..][..AREA].chunks_mut(ROW)) {
            row[if y < inside.y { inside.x as usize } else { 0 }..].fill(self.off_map);
        }
        self.starts[chunk] = start as u32;
        self.corners.push(corner);
        start as u32
    }
}

/// Some of the cells of a grid, as a bit for each, so that a visit to them skips the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct CellSet {
    rows: Vec<u32>,
}

impl CellSet {
    /// Puts a cell in or out, by its lasting place.
    #[inline(always)]
    pub fn set(&mut self, place: usize, is_in: bool) {
        let row = place / ROW;
        if row >= self.rows.len() {
            self.rows.resize((row + 1).next_multiple_of(ROW), 0);
        }
        let column = place as u32 % SIDE;
        self.rows[row] = self.rows[row] & !(1 << column) | u32::from(is_in) << column;
    }

    /// Its cells, by the rows of the grid's chunks that have any.
    #[inline]
    pub fn rows<'a, T>(&'a self, grid: &'a Chunks<T>) -> impl Iterator<Item = Row<'a, T>> {
        let rows = self.rows.iter().zip(grid.cells.as_chunks::<ROW>().0).enumerate();
        rows.filter(|(_, (bits, _))| **bits != 0).map(|(index, (&bits, cells))| {
            let first = grid.corners[index / ROW] + IVec2::new(0, (index % ROW) as i32);
            Row { first, cells, bits }
        })
    }

    /// Visits its cells that are within so many steps of a place, at most 15.
    #[inline]
    pub fn each_near<T: Copy + Default>(
        &self,
        grid: &Chunks<T>,
        centre: IVec2,
        steps: i32,
        mut visit: impl FnMut(&T),
    ) {
        for y in centre.y - steps..centre.y + steps + 1 {
            let reach = steps - (y - centre.y).abs();
            let mut x = (centre.x - reach).max(0);
            while x <= centre.x + reach {
                let Some(address) = grid.shape.address(IVec2::new(x, y)) else { break };
                let place = grid.place(address);
                let row = self.rows.get(place / ROW).map_or(0, |row| row >> (place % ROW));
                let mut left =
                    row & 2u32.wrapping_shl((centre.x + reach - x) as u32).wrapping_sub(1);
                while left != 0 {
                    visit(&grid.cells[place + left.trailing_zeros() as usize]);
                    left &= left - 1;
                }
                x += (ROW - place % ROW) as i32;
            }
        }
    }
}

/// The cells of a set that are in one row of a chunk.
pub(super) struct Row<'a, T> {
    first: IVec2,
    cells: &'a [T; ROW],
    bits: u32,
}

impl<T> Row<'_, T> {
    /// The fewest steps from a place on the map to the row.
    #[inline(always)]
    pub fn steps_from(&self, at: IVec2) -> u32 {
        let offset = at - self.first;
        ((-offset.x).max(offset.x - (SIDE as i32 - 1)).max(0) + offset.y.abs()) as u32
    }

    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(IVec2, &T)) {
        let mut left = self.bits;
        while left != 0 {
            let x = left.trailing_zeros();
            left &= left - 1;
            visit(self.first + IVec2::new(x as i32, 0), &self.cells[x as usize]);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn the_largest_map_holds_only_what_was_written() {
        let mut grid = Chunks::<u8>::new(ivec2(4096, 4095), 0);
        let place = grid.place_mut(ivec2(4095, 4094)).unwrap();
        grid.cells[place] = 7;
        let mut set = CellSet::default();
        set.set(place, true);
        assert_eq!(grid.cells.len(), 2 * AREA + ROW);
        assert_eq!(grid.get(ivec2(15, 14)), Some(&0));
        assert_eq!([grid.get(ivec2(0, 4095)), grid.get(ivec2(-1, 0))], [None, None]);
        let mut written = Vec::new();
        set.rows(&grid).for_each(|row| row.each(|at, &cell| written.push((at, cell))));
        assert_eq!(written, [(ivec2(4095, 4094), 7)]);
    }
}
