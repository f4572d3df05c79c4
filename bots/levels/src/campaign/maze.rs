//! A maze that the seed draws, seen a little at a time.

use orebit_sdk::Place;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{Rules, Setting, Settings, Spec, Tile, World};

use super::{BOT, GOAL, Lesson, Outcome, PLAYER, Stage, reach_the_exit, rules};

const SIDE: i32 = 29;
const FOG: Setting<bool> =
    Setting::switch("fog", "Whether the robot sees only what is near.", true);

#[derive(Default)]
pub struct Maze;

impl Lesson for Maze {
    const BRIEFING: &str = "Reach the exit at (27, 27), in the far corner, within 800 ticks. The \
        maze is new for each seed and you see only what is near, so remember it and plan afresh.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("maze", "Campaign 3: find a path through a maze in the fog.").setting(FOG)
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        let mut rules = rules(IVec2::splat(SIDE), 800);
        if settings.get(FOG) {
            rules.cell = 4;
        }
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        let index = |at: IVec2| (at.y * SIDE + at.x) as usize;
        let mut tiles = vec![Tile::WALL; (SIDE * SIDE) as usize];
        let mut rng = world.rng(0);
        // Rooms are at odd places. A walk that never re-enters one joins them all, with no loop.
        let mut walk = vec![IVec2::ONE];
        while let Some(&room) = walk.last() {
            tiles[index(room)] = Tile::FLOOR;
            let doors = rng.dirs().map(|dir| (room.step(dir), room.step(dir).step(dir)));
            let unseen = |at| world.grid.contains(at) && tiles[index(at)] == Tile::WALL;
            match doors.into_iter().find(|&(_, beyond)| unseen(beyond)) {
                Some((door, beyond)) => {
                    tiles[index(door)] = Tile::FLOOR;
                    walk.push(beyond);
                }
                None => _ = walk.pop(),
            }
        }
        tiles[index(IVec2::splat(SIDE - 2))] = GOAL;
        world.grid.write(IVec2::ZERO, SIDE, &tiles);
        world.entities.spawn(BOT, IVec2::ONE).owner(PLAYER);
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        reach_the_exit(world)
    }
}
