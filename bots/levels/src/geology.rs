//! Makes ground that looks worked: solid rock, cut by galleries and crossed by veins of ore.
//!
//! The pack is built for size, so what runs for every tile asks to be inlined.

use orebit_sdk::Rng;
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::Tile;

/// The usual number of tiles from one junction of galleries to the next.
const JUNCTION_SPACING: i32 = 8;
const TILES_PER_BOULDER: i32 = 170;

/// The eight ways that a vein can run, each an eighth of a turn from the last.
const BEARINGS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

#[derive(Clone, Copy, Default, PartialEq)]
enum Stone {
    #[default]
    Rock,
    /// Rock that is harder than the rest, around bedrock.
    Hard,
    Bedrock,
    Open,
}

/// Two bytes a tile, so that a quarter of the largest map fits a level's memory with room to spare.
#[derive(Clone, Copy, Default)]
struct Spot {
    stone: Stone,
    /// The share of the local grade of ore that is here, in 255ths.
    vein: u8,
}

/// A rectangle of ground. Whatever is drawn past its edge is dropped.
pub struct Ground {
    size: IVec2,
    spots: Vec<Spot>,
    rng: Rng,
}

impl Ground {
    /// Rock with boulders, galleries, and a vein for every `tiles_per_vein` tiles.
    pub fn new(size: IVec2, tiles_per_vein: i32, rng: Rng) -> Self {
        let area = size.element_product();
        let mut ground = Self { size, spots: vec![Spot::default(); area as usize], rng };
        for _ in 0..area / TILES_PER_BOULDER {
            ground.boulder();
        }
        ground.galleries();
        for _ in 0..area / tiles_per_vein {
            let start = ground.anywhere();
            ground.vein(start);
        }
        ground
    }

    fn anywhere(&mut self) -> IVec2 {
        ivec2(self.rng.range(0..self.size.x), self.rng.range(0..self.size.y))
    }

    #[inline(always)]
    fn spot(&mut self, at: IVec2) -> Option<&mut Spot> {
        let inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        inside.then(|| &mut self.spots[(at.y * self.size.x + at.x) as usize])
    }

    /// Digs out one tile.
    #[inline(always)]
    pub fn open(&mut self, at: IVec2) {
        if let Some(spot) = self.spot(at) {
            spot.stone = Stone::Open;
        }
    }

    /// Digs out a round room.
    pub fn chamber(&mut self, centre: IVec2, radius: i32) {
        for offset in square(radius).filter(|o| o.length_squared() <= radius * radius + radius / 2)
        {
            self.open(centre + offset);
        }
    }

    /// Digs two straight runs that meet at a right angle.
    fn gallery(&mut self, from: IVec2, to: IVec2, width: i32) {
        let bend = if self.rng.chance(1, 2) { ivec2(to.x, from.y) } else { ivec2(from.x, to.y) };
        for (a, b) in [(from, bend), (bend, to)] {
            for y in a.y.min(b.y)..a.y.max(b.y) + width {
                for x in a.x.min(b.x)..a.x.max(b.x) + width {
                    self.open(ivec2(x, y));
                }
            }
        }
    }

    /// Digs a road two tiles wide, in legs of about a gallery's length.
    pub fn road(&mut self, from: IVec2, to: IVec2) {
        let legs = ((to - from).abs().max_element() / JUNCTION_SPACING).max(1);
        let stop = |leg: i32| from + (to - from) * leg / legs;
        for leg in 0..legs {
            self.gallery(stop(leg), stop(leg + 1), 2);
        }
    }

    /// Joins each junction of a loose lattice to some of its neighbours.
    fn galleries(&mut self) {
        let count = self.size / JUNCTION_SPACING + 1;
        let mut row: Vec<IVec2> = Vec::new();
        for y in 0..count.y {
            let above = std::mem::take(&mut row);
            for x in 0..count.x {
                let jitter = ivec2(self.rng.range(1..6), self.rng.range(1..6));
                let junction = ivec2(x, y) * JUNCTION_SPACING + jitter;
                for &neighbour in row.last().into_iter().chain(above.get(x as usize)) {
                    if self.rng.chance(2, 3) {
                        self.gallery(neighbour, junction, 1);
                    }
                }
                if self.rng.chance(1, 4) {
                    self.chamber(junction, 2);
                }
                row.push(junction);
            }
        }
    }

    fn boulder(&mut self) {
        let mut at = self.anywhere();
        for _ in 0..self.rng.range(3..8) {
            for offset in square(1) {
                match self.spot(at + offset) {
                    Some(spot) if offset == IVec2::ZERO => spot.stone = Stone::Bedrock,
                    Some(spot) if spot.stone == Stone::Rock => spot.stone = Stone::Hard,
                    _ => {}
                }
            }
            at += IVec2::from(self.rng.dir().offset());
        }
    }

    /// Lays a seam that winds away from `start`, with thinner ore beside it.
    pub fn vein(&mut self, start: IVec2) {
        let mut at = start;
        let mut bearing = self.rng.below(8) as usize;
        for _ in 0..self.rng.range(6..16) {
            let strength = self.rng.range(160..256) as u8;
            let beside = at + IVec2::from(self.rng.dir().offset());
            for (place, strength) in [(at, strength), (beside, strength / 2)] {
                if let Some(spot) = self.spot(place) {
                    spot.vein = spot.vein.max(strength);
                }
            }
            at += IVec2::from(BEARINGS[bearing]);
            bearing = (bearing + [0, 0, 0, 0, 1, 7][self.rng.below(6) as usize]) % 8;
        }
    }

    /// The tile at a place where a full vein holds `grade` ore and plain rock has `hardness`.
    #[inline(always)]
    pub fn tile(&self, at: IVec2, grade: u32, hardness: u8) -> Tile {
        let Spot { stone, vein } = self.spots[(at.y * self.size.x + at.x) as usize];
        let ore = grade * u32::from(vein) / 255;
        match stone {
            Stone::Rock => Tile::rock(hardness).with_ore(ore),
            Stone::Hard => Tile::rock(hardness.saturating_mul(2)).with_ore(ore),
            Stone::Bedrock => Tile::WALL,
            // Those who dug the gallery took the best of it.
            Stone::Open => Tile::FLOOR.with_ore(ore / 2),
        }
    }
}

/// The offsets at most `reach` away on each axis.
fn square(reach: i32) -> impl Iterator<Item = IVec2> {
    let side = 2 * reach + 1;
    (0..side * side).map(move |index| ivec2(index % side, index / side) - reach)
}

/// The places exactly `steps` from `centre`, spread evenly: each is a quarter turn from the last.
pub fn ring(centre: IVec2, steps: i32) -> impl Iterator<Item = IVec2> {
    (0..4 * steps).map(move |index| {
        let offset = ivec2(steps - index / 4, index / 4);
        let offset = if index % 2 == 1 { offset.perp() } else { offset };
        if index % 4 < 2 { centre + offset } else { centre - offset }
    })
}
