//! Lays out the north-west quarter of the map, and mirrors it into the other three.

use orebit_sdk::Rng;
use orebit_sdk::glam::{BVec2, IVec2, ivec2};
use orebit_sdk::level::{Grid, Seat, Tile, World};

use super::rules::{BASE, BOT, TILES_PER_VEIN};
use crate::geology::{Ground, ring};

/// Which axes are mirrored for each seat's quarter. The first two face each other across the middle.
const QUARTERS: [BVec2; 4] =
    [BVec2::FALSE, BVec2::TRUE, BVec2::new(true, false), BVec2::new(false, true)];

/// A depth, from 0 as far out as the homes to this at the middle.
const DEEPEST: u32 = 256;

/// How the ground changes, from as far out as the homes to the very middle.
#[derive(Clone, Copy)]
pub struct Strata {
    /// The ore in a full vein.
    pub home_grade: u32,
    pub middle_grade: u32,
    /// The hardness of plain rock, which is no less in the middle.
    pub home_rock: u32,
    pub middle_rock: u32,
}

/// Where things start in the north-west quarter.
///
/// At an odd size the middle row and column are their own mirror image, so nothing starts on them.
#[derive(Default)]
pub struct Layout {
    size: i32,
    pub home: IVec2,
    pub bots: Vec<IVec2>,
    pub lairs: Vec<IVec2>,
}

impl Layout {
    /// The most bots that a quarter takes. The rest of it is room to move, and for lairs.
    pub fn most_bots(size: u32) -> u32 {
        (size / 2).pow(2) / 2
    }

    /// The most lairs that a quarter takes.
    pub fn most_lairs(size: u32) -> u32 {
        (size / 2).pow(2) / 32
    }

    /// The counts must be within [`Self::most_bots`] and [`Self::most_lairs`].
    pub fn new(size: u32, bots: u32, lairs: u32) -> Self {
        let size = size as i32;
        let half = size / 2;
        let home = IVec2::splat(size / 6);
        let inside = |at: &IVec2| at.min_element() >= 0 && at.max_element() < half;
        let outwards = (1..size).flat_map(|steps| ring(home, steps)).filter(inside);
        let bots: Vec<_> = outwards.take(bots as usize).collect();
        let crowd = bots.last().map_or(0, |last| last.manhattan_distance(home));
        // Lairs lie on a lattice that spreads from the middle, and draws closer if it must.
        let middle = IVec2::splat(half - 1);
        let is_free = |at: &IVec2| inside(at) && at.manhattan_distance(home) > crowd;
        let spaced = |spacing: i32| {
            let places = lattice(spacing, size).map(|offset| middle - offset).filter(is_free);
            let found: Vec<_> = places.take(lairs as usize).collect();
            (found.len() == lairs as usize).then_some(found)
        };
        let lairs = [4, 3, 2, 1].into_iter().find_map(spaced).expect("half the quarter is free");
        Self { size, home, bots, lairs }
    }

    /// A place of the north-west quarter as it lies in a seat's quarter, counted from 0.
    pub fn mirror(&self, at: IVec2, quarter: usize) -> IVec2 {
        IVec2::select(QUARTERS[quarter], self.size - 1 - at, at)
    }

    /// Gives a seat its home and its bots, in its quarter.
    pub fn settle(&self, world: &World, quarter: usize, seat: Seat) {
        world.entities.spawn(BASE, self.mirror(self.home, quarter)).owner(seat).home();
        for &at in &self.bots {
            world.entities.spawn(BOT, self.mirror(at, quarter)).owner(seat);
        }
    }

    /// Writes every tile.
    pub fn dig(&self, grid: &Grid, strata: Strata, rng: Rng) {
        let side = (self.size + 1) / 2;
        let middle = IVec2::splat(side - 1);
        let mut ground = Ground::new(IVec2::splat(side), TILES_PER_VEIN, rng);
        // Whatever the seed, there is some ore by each home, much in the middle, and a way between.
        for offset in [ivec2(4, -1), ivec2(-1, 4)] {
            ground.vein(self.home + offset);
        }
        for offset in [ivec2(1, 4), ivec2(4, 1), ivec2(4, 4)] {
            ground.vein(middle - offset);
        }
        ground.road(self.home, middle);
        ground.chamber(middle, 2);
        let crowd = self.bots.last().map_or(0, |last| last.manhattan_distance(self.home));
        ground.chamber(self.home, (crowd as i32 + 1).max(3));
        for &lair in &self.lairs {
            ground.chamber(lair, 1);
        }

        // Each strip of rows is written twice: once as it is, and once upside down in the south.
        let rows = (32 << 10) / self.size;
        let mut strip: Vec<Tile> = Vec::new();
        for top in (0..side).step_by(rows as usize) {
            let bottom = side.min(top + rows);
            strip.clear();
            for y in top..bottom {
                let start = strip.len();
                strip.extend((0..side).map(|x| self.tile(&ground, strata, ivec2(x, y), middle)));
                strip.extend_from_within(start..start + self.size as usize / 2);
                strip[start + side as usize..].reverse();
            }
            grid.write(ivec2(0, top), self.size, &strip);
            // Every row reads the same from both ends, so this only reverses their order.
            strip.reverse();
            grid.write(ivec2(0, self.size - bottom), self.size, &strip);
        }
    }

    #[inline(always)]
    fn tile(&self, ground: &Ground, strata: Strata, at: IVec2, middle: IVec2) -> Tile {
        // An octagon is near enough to a circle, and needs no root.
        let distance = |offset: IVec2| (offset.max_element() * 2 + offset.min_element()) as u32;
        let farthest = distance(middle - self.home);
        let depth = farthest.saturating_sub(distance(middle - at)) * DEEPEST / farthest;
        let Strata { home_grade, middle_grade, home_rock, middle_rock } = strata;
        let change = home_grade.abs_diff(middle_grade) * depth / DEEPEST * depth / DEEPEST;
        let grade =
            if middle_grade > home_grade { home_grade + change } else { home_grade - change };
        let hardness = home_rock + (middle_rock - home_rock + 1) * depth / (DEEPEST + 1);
        let tile = ground.tile(at, grade, hardness as u8);
        // Nothing could mine it from under the base.
        if at == self.home { tile.with_ore(0) } else { tile }
    }
}

/// The points of a lattice in one quarter, as offsets within `reach` steps, in the order of [`ring`].
fn lattice(spacing: i32, reach: i32) -> impl Iterator<Item = IVec2> {
    let quarter_ring = |steps: i32| {
        [0, steps].into_iter().chain(1..steps).map(move |rows| ivec2(steps - rows, rows))
    };
    (1..reach).flat_map(quarter_ring).filter(move |&offset| {
        offset % spacing == IVec2::splat(spacing / 2)
            && (spacing < 4 || (offset / spacing).element_sum() % 2 == 1)
    })
}
