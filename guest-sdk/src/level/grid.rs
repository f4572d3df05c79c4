//! The tiles, as a level reads and writes them.

use std::cell::RefCell;

use glam::{IVec2, ivec2};
use orebit_abi::{Command, Query, QueryKind, Tile};

use super::orders::Orders;
use crate::geometry::pos;
use crate::sys::{self, Buffer};

/// The most tiles in one order: 256 KiB of them.
const STRIP_TILES: i32 = 32 << 10;

/// The map. It starts as bare floor.
#[derive(Debug)]
pub struct Grid {
    pub(super) size: IVec2,
    orders: Orders,
    answer: RefCell<Buffer>,
}

impl Grid {
    pub(super) fn new(orders: Orders) -> Self {
        Self { size: IVec2::ZERO, orders, answer: RefCell::default() }
    }

    /// The width and the height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether a place is on the map.
    pub fn contains(&self, at: IVec2) -> bool {
        at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all()
    }

    /// One tile. Off the map it is a wall. Costs one host call.
    pub fn get(&self, at: IVec2) -> Tile {
        let mut tile = Tile::WALL;
        self.ask(at, IVec2::ONE, |_, row| tile = row[0]);
        tile
    }

    /// A rectangle of tiles, row by row. Those off the map are walls. Costs one host call.
    pub fn read(&self, at: IVec2, size: IVec2) -> Vec<Tile> {
        let size = size.max(IVec2::ZERO);
        let mut tiles = vec![Tile::WALL; size.element_product() as usize];
        self.ask(at, size, |from, row| {
            let start = (from.y - at.y) * size.x + from.x - at.x;
            tiles[start as usize..][..row.len()].copy_from_slice(row);
        });
        tiles
    }

    /// Hands over each row of the part of a rectangle that is on the map, with its first place.
    fn ask(&self, at: IVec2, size: IVec2, mut each: impl FnMut(IVec2, &[Tile])) {
        let from = at.max(IVec2::ZERO);
        let size = at.saturating_add(size).min(self.size).saturating_sub(from);
        if size.min_element() <= 0 {
            return;
        }
        let kind = QueryKind::Tiles as u8;
        let answer = &mut *self.answer.borrow_mut();
        sys::query(&Query { at: pos(from), size: pos(size), kind, ..Query::default() }, answer);
        for (y, row) in (0..).zip(bytemuck::cast_slice(answer.bytes()).chunks(size.x as usize)) {
            each(from + ivec2(0, y), row);
        }
    }

    /// Writes one tile.
    #[track_caller]
    pub fn set(&self, at: IVec2, tile: Tile) {
        self.fill(at, IVec2::ONE, tile);
    }

    /// Fills a rectangle with one tile. The order is the same small size whatever the area.
    #[track_caller]
    pub fn fill(&self, at: IVec2, size: IVec2, tile: Tile) {
        self.orders.push(Command::set_tiles(pos(at), pos(size), &[tile]).nodes());
    }

    /// Writes whole rows of `width` tiles each, from the north-west corner `at`.
    ///
    /// In `prepare` they leave the level's memory as they are written, so a map of any size can be
    /// made a few rows at a time.
    #[track_caller]
    pub fn write(&self, at: IVec2, width: i32, tiles: &[Tile]) {
        let whole = width > 0 && tiles.len().is_multiple_of(width as usize);
        assert!(whole, "{} tiles are not whole rows of {width}", tiles.len());
        let mut at = at;
        for strip in tiles.chunks(((STRIP_TILES / width).max(1) * width) as usize) {
            let size = ivec2(width, strip.len() as i32 / width);
            self.orders.push(Command::set_tiles(pos(at), pos(size), strip).nodes());
            at.y += size.y;
        }
    }

    /// Writes the whole map from a function of each place, in strips.
    #[track_caller]
    pub fn generate(&self, mut tile_at: impl FnMut(IVec2) -> Tile) {
        let rows = STRIP_TILES / self.size.x;
        let mut strip = Vec::new();
        for top in (0..self.size.y).step_by(rows as usize) {
            strip.clear();
            for y in top..self.size.y.min(top + rows) {
                strip.extend((0..self.size.x).map(|x| tile_at(ivec2(x, y))));
            }
            self.write(ivec2(0, top), self.size.x, &strip);
        }
    }
}
