//! The ore that falls late in a match. All of it follows from the seed.

use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::{Tile, World};
use orebit_sdk::{Place, Rng};

use super::rules::{ORE_TO_COME, SIZE, STRIKE_ORE, STRIKE_TICK, STRIKE_X, STRIKE_Y};
use crate::geology::ring;

const STRIKES: u32 = 7;
const FIRST_TICK: u64 = 250;
const TICKS_BETWEEN: u64 = 50;
/// How long before a strike its rumour is published.
const WARNING_TICKS: u64 = 30;
/// The ore that the first strike adds to each of its tiles, and how much more each later one does.
const FIRST_ORE: u32 = 800;
const MORE_ORE: u32 = 200;
/// A strike covers the tiles within so many steps of its centre.
const RADIUS: i32 = 3;
const TILES: u32 = (2 * RADIUS * (RADIUS + 1) + 1) as u32;
/// How far a rumour can be out, on each axis.
const DOUBT: i32 = 7;
/// The fewest steps from a strike's centre to a home.
const CLEARANCE: u32 = 20;

pub struct Strike {
    tick: u64,
    centre: IVec2,
    rumour: IVec2,
    ore_per_tile: u32,
}

/// A match's strikes, in order.
pub fn schedule(mut rng: Rng, homes: &[IVec2]) -> Vec<Strike> {
    let mut within =
        |range: std::ops::Range<i32>| ivec2(rng.range(range.clone()), rng.range(range));
    let strike = |number: u32| {
        let centre = loop {
            let at = within(RADIUS..SIZE as i32 - RADIUS);
            if homes.iter().all(|home| home.steps_to(at) >= CLEARANCE) {
                break at;
            }
        };
        Strike {
            tick: FIRST_TICK + TICKS_BETWEEN * u64::from(number),
            centre,
            rumour: (centre + within(-DOUBT..DOUBT + 1))
                .clamp(IVec2::ZERO, IVec2::splat(SIZE as i32 - 1)),
            ore_per_tile: FIRST_ORE + MORE_ORE * number,
        }
    };
    (0..STRIKES).map(strike).collect()
}

impl Strike {
    pub fn ore(&self) -> i64 {
        (self.ore_per_tile * TILES).into()
    }

    /// Publishes its rumour or makes it fall, if this is the tick for either.
    pub fn animate(&self, world: &World) {
        let tick = world.environment.tick();
        if tick + WARNING_TICKS == self.tick {
            world.values.set(STRIKE_TICK, self.tick as i64);
            world.values.set(STRIKE_X, self.rumour.x.into());
            world.values.set(STRIKE_Y, self.rumour.y.into());
            world.values.set(STRIKE_ORE, self.ore());
        } else if tick == self.tick {
            self.fall(world);
        }
    }

    /// Breaks the ground up into floor, walls included, so that all of the ore can be reached. Each
    /// tile is tagged with the tick, by which a bot can tell one strike from another.
    fn fall(&self, world: &World) {
        for at in (1..=RADIUS).flat_map(|steps| ring(self.centre, steps)).chain([self.centre]) {
            let ore = world.grid.get(at).ore.saturating_add(self.ore_per_tile);
            world.grid.set(at, Tile::FLOOR.with_ore(ore).with_tag(self.tick as u16));
        }
        world.values.set(ORE_TO_COME, world.values.get(ORE_TO_COME) - self.ore());
        world.environment.effect("strike", self.centre);
    }
}
