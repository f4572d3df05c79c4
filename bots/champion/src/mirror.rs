//! Guesses at unseen ground. The map's quarters mirror each other, so one tile seen is four known.

use orebit_sdk::prelude::*;

use crate::land::Land;

/// On a larger map the other quarters are too far off to matter.
const MOST_SIDE: i32 = 160;
/// Ground unseen in every quarter is sampled at one tile in so many, on each axis.
const LATTICE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Memory {
    Unseen,
    Wall,
    /// The ore that the tile had when any image of it was first seen.
    Ore(u32),
}

/// A tile's likely ore.
pub struct Guess {
    pub at: IVec2,
    pub ore: u32,
    /// How many tiles like it the guess stands for.
    pub tiles: u32,
}

#[derive(Debug)]
pub struct Mirror {
    size: IVec2,
    /// The north-west quarter, by rows. It is empty if the map is no mirror.
    quarter: Vec<Memory>,
    /// The tiles that have ore by their image, but were unseen when last looked at.
    hidden: Vec<(IVec2, u32)>,
    samples: Vec<IVec2>,
}

impl Mirror {
    pub fn new(game: &Game) -> Self {
        let size = game.size();
        let area =
            if size.max_element() <= MOST_SIDE { ((size + 1) / 2).element_product() } else { 0 };
        // Counted from the middle, the lattice looks the same from every seat.
        let home = game.fleet().next().map_or(size / 2, |first| first.at());
        let axis = |home: i32, side: i32| {
            let half = (side / 2 + 1..side).step_by(LATTICE);
            half.flat_map(move |x| [x, side - 1 - x]).filter(move |x| (x - home).abs() < 64)
        };
        let row = |y| axis(home.x, size.x).map(move |x| ivec2(x, y));
        let mut samples: Vec<_> = axis(home.y, size.y).flat_map(row).collect();
        game.rng().shuffle(&mut samples);
        Self { size, quarter: vec![Memory::Unseen; area as usize], hidden: Vec::new(), samples }
    }

    fn index(&self, at: IVec2) -> usize {
        let folded = at.min(self.size - 1 - at);
        (folded.y * ((self.size.x + 1) / 2) + folded.x) as usize
    }

    /// Takes in the tiles that have come into sight.
    pub fn look(&mut self, game: &Game) {
        game.observe(|seen| {
            // A tag marks a tile that the level has changed.
            for record in seen.tiles.iter().filter(|record| record.tile.tag == 0) {
                let at = IVec2::from(record.at.xy());
                let index = self.index(at);
                let Some(memory) = self.quarter.get_mut(index) else { return };
                let is_wall = record.tile.terrain() == Terrain::Wall;
                if *memory == Memory::Unseen {
                    *memory = if is_wall { Memory::Wall } else { Memory::Ore(record.tile.ore) };
                    if !is_wall && record.tile.ore > 0 {
                        let far = self.size - 1 - at;
                        let images = [far, ivec2(at.x, far.y), ivec2(far.x, at.y)];
                        self.hidden.extend(images.map(|image| (image, record.tile.ore)));
                    }
                } else if is_wall != (*memory == Memory::Wall) {
                    log!("this map is no mirror");
                    self.quarter.clear();
                    self.hidden.clear();
                }
            }
        });
    }

    /// What is likely to be in the ground that has not been seen.
    pub fn guesses(&mut self, game: &Game, land: &Land) -> Vec<Guess> {
        self.hidden.retain(|&(at, _)| game.tile(at).is_none());
        let mut samples = std::mem::take(&mut self.samples);
        samples.retain(|&at| {
            let memory = self.quarter.get(self.index(at));
            game.tile(at).is_none() && memory.is_none_or(|&memory| memory == Memory::Unseen)
        });
        self.samples = samples;
        let mirrored = self.hidden.iter().map(|&(at, ore)| Guess { at, ore, tiles: 1 });
        let sampled = |&at| Guess { at, ore: land.grade(at, self.size) / 2, tiles: 6 };
        mirrored.chain(self.samples.iter().map(sampled)).collect()
    }
}
