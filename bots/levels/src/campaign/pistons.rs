//! A puzzle whose tiles move on every tick.

use orebit_sdk::Rng;
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::{Rules, Settings, Spec, Tile, World};

use super::{BOT, GOAL, Lesson, Outcome, PLAYER, Stage, reach_the_exit, rules};

/// Each column, from the west: still floor, or a belt that runs north or south.
const COLUMNS: &[u8] = b"..n.sn.nsn.snsn..";
const HEIGHT: i32 = 14;
/// A belt repeats every `PERIOD` tiles, of which `GAP` are floor. The period is odd, so the gaps of
/// belts that run opposite ways are sure to meet.
const PERIOD: i32 = 7;
const GAP: i32 = 3;
const NORTH_TAG: u16 = 2;
const SOUTH_TAG: u16 = 3;

#[derive(Default)]
pub struct Pistons {
    /// How far each column is shifted on tick 0.
    shifts: Vec<i32>,
}

impl Pistons {
    fn tile(&self, at: IVec2, tick: u64) -> Tile {
        let column = at.x as usize;
        let moved = (tick % PERIOD as u64) as i32;
        let (tag, moved) = match COLUMNS[column] {
            b'n' => (NORTH_TAG, -moved),
            b's' => (SOUTH_TAG, moved),
            _ if column == COLUMNS.len() - 1 => return GOAL,
            _ => return Tile::FLOOR,
        };
        let open = (at.y - moved + self.shifts[column]).rem_euclid(PERIOD) < GAP;
        if open { Tile::FLOOR } else { Tile::WALL }.with_tag(tag)
    }
}

impl Lesson for Pistons {
    const BRIEFING: &str = "Reach the east edge within 100 ticks, at one step a tick. Columns with \
        tag 2 slide one tile north on every tick and those with tag 3 slide south, wrapping round. \
        They slide before your bot steps, and a wall that slides onto it destroys it.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("pistons", "Campaign 6: plan in time, through walls that move on every tick.")
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        let mut rng = Rng::new(settings.seed());
        self.shifts = COLUMNS.iter().map(|_| rng.range(0..PERIOD)).collect();
        let mut rules = rules(ivec2(COLUMNS.len() as i32, HEIGHT), 100);
        rules.kinds[usize::from(BOT.0)].points = 1;
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        world.grid.generate(|at| self.tile(at, 0));
        world.entities.spawn(BOT, ivec2(0, HEIGHT / 2)).owner(PLAYER);
    }

    fn animate(&mut self, world: &World) {
        let tick = world.environment.tick();
        for bot in world.entities.owned_by(PLAYER) {
            if self.tile(bot.at, tick).terrain == Tile::WALL.terrain {
                world.environment.effect("crush", bot.at);
                world.entities.despawn(bot.id);
            }
        }
        world.grid.generate(|at| self.tile(at, tick));
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        reach_the_exit(world)
    }
}
