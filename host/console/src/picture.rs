//! The world as text.

use orebit_core::abi::{EntityRecord, Seat, Terrain, Tile};
use orebit_core::{IVec2, World};

/// Ore from which a tile counts as rich.
const RICH_ORE: u32 = 400;

/// One character of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// What to print: visible ASCII, or a space.
    pub symbol: char,
    /// Whose entity it shows, if it shows one.
    pub owner: Option<Seat>,
}

/// A part of the map, drawn in characters.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    world: &'a World,
    at: IVec2,
    size: IVec2,
    /// How many tiles across and down one character stands for.
    scale: IVec2,
    viewer: Seat,
}

impl<'a> Picture<'a> {
    /// The whole map, shrunk to at most `most` columns and rows.
    pub fn whole(world: &'a World, most: IVec2) -> Self {
        let scale = (world.size() + most - 1) / most;
        Self { world, at: IVec2::ZERO, size: world.size(), scale, viewer: Seat::LEVEL }
    }

    /// The tiles round `centre`, one to a character, as `viewer` sees them.
    pub fn around(world: &'a World, centre: IVec2, size: IVec2, viewer: Seat) -> Self {
        let size = size.min(world.size());
        let at = (centre - size / 2).clamp(IVec2::ZERO, world.size() - size);
        Self { world, at, size, scale: IVec2::ONE, viewer }
    }

    /// The tile in its north-west corner.
    pub fn origin(&self) -> IVec2 {
        self.at
    }

    /// How many tiles across and down one character stands for.
    pub fn scale(&self) -> IVec2 {
        self.scale
    }

    /// Its rows, from the north.
    pub fn rows(&self) -> Vec<Vec<Glyph>> {
        let count = (self.size + self.scale - 1) / self.scale;
        let block = |x, y| self.glyph(self.at + IVec2::new(x, y) * self.scale);
        (0..count.y).map(|y| (0..count.x).map(|x| block(x, y)).collect()).collect()
    }

    /// What the characters mean, for the kinds that the level has.
    pub fn legend(&self) -> String {
        let kinds = self.world.rules().kinds.iter().filter(|kind| !kind.unit);
        let kinds = kinds
            .map(|kind| format!("  {} {}", kind.look, orebit_core::abi::Printable(&kind.name)));
        format!("# wall  : rock  . ore  * rich ore  1-9 a seat's bots{}", kinds.collect::<String>())
    }

    fn glyph(&self, corner: IVec2) -> Glyph {
        let world = self.world;
        if !world.sees(self.viewer, corner) {
            return Glyph { symbol: '~', owner: None };
        }
        // Where several share a character: a player's buildings, then its bots, then the level's.
        let prominence = |entity: &&EntityRecord| {
            let kind = &world.rules().kinds[usize::from(entity.kind.0)];
            (entity.owner != Seat::LEVEL, kind.solid, !kind.unit)
        };
        if let Some(entity) = world.within(corner, self.scale).into_iter().max_by_key(prominence) {
            let kind = &world.rules().kinds[usize::from(entity.kind.0)];
            let digit = char::from_digit(entity.owner.0.into(), 10)
                .filter(|&digit| kind.unit && digit != '0');
            return Glyph { symbol: digit.unwrap_or(kind.look), owner: Some(entity.owner) };
        }
        let places = (0..self.scale.y)
            .flat_map(|y| (0..self.scale.x).map(move |x| corner + IVec2::new(x, y)));
        Glyph { symbol: ground(places.filter_map(|at| world.tile(at))), owner: None }
    }
}

fn ground(tiles: impl Iterator<Item = Tile>) -> char {
    let mut count = 0;
    let mut ore = 0;
    let mut walls = 0;
    let mut rocks = 0;
    for tile in tiles {
        count += 1;
        ore += u64::from(tile.ore);
        walls += u64::from(tile.terrain() == Terrain::Wall);
        rocks += u64::from(tile.terrain() == Terrain::Rock);
    }
    match ore {
        _ if walls * 2 > count => '#',
        _ if ore >= u64::from(RICH_ORE) * count => '*',
        1.. if ore >= 20 * (count - 1) => '.',
        _ if (walls + rocks) * 2 > count => ':',
        _ => ' ',
    }
}
