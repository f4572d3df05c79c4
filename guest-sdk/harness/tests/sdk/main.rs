//! The SDK's bot side, played against the real rules on small maps.

mod actions;
mod agreement;
mod forward;
mod harness;
mod paths;
mod playtest;
mod tasks;

use orebit_sdk::prelude::*;

/// The robot on a tile.
#[track_caller]
fn robot(game: &Game, x: i32, y: i32) -> Robot {
    game.robot_at(ivec2(x, y)).expect("a robot stands there")
}
