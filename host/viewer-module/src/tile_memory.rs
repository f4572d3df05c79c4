//! The tiles that a seat has seen and sees no more, as it last saw them, for any tick.

use std::collections::BTreeMap;

use orebit_core::IVec2;
use orebit_core::abi::{Tile, TileRecord};

use crate::view::View;

const MAX_BYTES: usize = 128 << 20;

/// A cell's tiles by rows. A cell at the map's edge has gaps.
type Cell = Box<[Option<Tile>]>;

/// Cells are named by their first tile.
#[derive(Default)]
pub struct TileMemory {
    side: i32,
    in_sight: BTreeMap<(i32, i32), Cell>,
    /// For each cell: each tick on which it left sight looking otherwise than the time before.
    cells: BTreeMap<(i32, i32), Vec<(u64, Cell)>>,
    bytes: usize,
}

impl TileMemory {
    pub fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    /// Takes in a tick. Every tick must be added, in order.
    pub fn add(&mut self, view: View<'_>) {
        let side = view.rules().cell as i32;
        self.side = side;
        let seen = view.cells();
        let left = self.in_sight.extract_if(.., |corner, _| seen.binary_search(corner).is_err());
        for (corner, cell) in left {
            let looks = self.cells.entry(corner).or_default();
            if looks.last().is_none_or(|(_, last)| *last != cell) {
                self.bytes += size_of_val(&*cell) + size_of::<(u64, Cell)>();
                looks.push((view.tick(), cell));
            }
        }
        for (x, y) in seen {
            let places = (0..side * side).map(|i| IVec2::new(x + i % side, y + i / side));
            self.in_sight.entry((x, y)).or_insert_with(|| places.map(|at| view.tile(at)).collect());
        }
        for TileRecord { at, tile } in view.new_tiles() {
            let (corner, place) = split(at.xy().into(), side);
            if let Some(cell) = self.in_sight.get_mut(&corner) {
                cell[place] = Some(tile);
            }
        }
    }

    /// A tile that is out of sight on a tick, if it had been seen by then.
    pub fn tile(&self, at: IVec2, tick: u64) -> Option<Tile> {
        let (corner, place) = split(at, self.side.max(1));
        let looks = self.cells.get(&corner)?;
        looks[..looks.partition_point(|(left, _)| *left <= tick)].last()?.1[place]
    }
}

/// A tile's cell, and its place in that.
fn split(at: IVec2, side: i32) -> ((i32, i32), usize) {
    let within = at.rem_euclid(IVec2::splat(side));
    ((at - within).into(), (within.y * side + within.x) as usize)
}
