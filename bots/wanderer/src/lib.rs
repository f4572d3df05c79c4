//! The bot that steps at random. It thinks as little as a bot can, so its matches time the engine.

use orebit_sdk::prelude::*;

/// Orders every bot one random step on every tick, whatever is in the way, and builds nothing.
#[derive(Debug)]
pub struct Wanderer {
    rng: Rng,
}

impl Bot for Wanderer {
    fn new(game: &Game, _: &mut Params) -> Self {
        Self { rng: game.rng() }
    }

    fn tick(&mut self, game: &Game) {
        game.observe(|seen| {
            for entity in &seen.entities[..seen.header.own as usize] {
                if game.kind(entity.kind).unit {
                    game.order(Order::go(entity.id, self.rng.dir()));
                }
            }
        });
    }
}

export_bot!(Wanderer);
