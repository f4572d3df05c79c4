//! The map as the seed made it, before anyone mined.

use orebit_sdk::Rng;
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::{Tile, World};

use super::plots::{HALF, Plots, SIDE};
use crate::geology::Ground;
use crate::mining::rules::{HARD_ROCK, POOR_GRADE, RICH_GRADE, SOFT_ROCK, TILES_PER_VEIN};

pub struct Land(Ground);

impl Land {
    /// Has floor at each plot's centre and at each lair.
    pub fn new(world: &World, plots: &Plots, lairs: &[IVec2]) -> Self {
        // The stream that `world.rng(0)` gives on tick 0, which a restart cannot ask for.
        let rng = Rng::new(Rng::new(Rng::new(world.settings.seed()).next_u64()).next_u64());
        let mut ground = Ground::new(world.grid.size(), TILES_PER_VEIN, rng);
        for &centre in plots.centres() {
            ground.chamber(centre, 3);
            ground.vein(centre + ivec2(4, 0));
        }
        for &at in lairs {
            ground.chamber(at, 1);
        }
        Self(ground)
    }

    pub fn tile(&self, at: IVec2) -> Tile {
        let out = (at % SIDE - HALF).abs().max_element() as u32;
        let most = HALF as u32;
        let grade = POOR_GRADE + (RICH_GRADE / 2 - POOR_GRADE) * out * out / (most * most);
        self.0.tile(at, grade, (SOFT_ROCK + (HARD_ROCK - SOFT_ROCK) * out / most) as u8)
    }
}
