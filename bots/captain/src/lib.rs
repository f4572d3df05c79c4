//! The strong bot for `flags`. It shares out the jobs of a whole team, and does its own seat's.
//!
//! Allies see the same world, so two captains on one team come to the same plan without a word.

mod jobs;
mod turn;

use orebit_bot_pitch::Pitch;
use orebit_sdk::prelude::*;
use turn::Turn;

/// The bot. It plans afresh on every tick, so it has nothing to save.
pub struct Captain(Option<Pitch>);

impl Bot for Captain {
    fn new(game: &Game, _: &mut Params) -> Self {
        let pitch = Pitch::read(game);
        if pitch.is_none() {
            log!("`captain` plays only `flags`");
        }
        Self(pitch)
    }

    fn tick(&mut self, game: &Game) {
        let Some(pitch) = &self.0 else { return };
        let mut turn = Turn::new(game, pitch);
        for (id, job) in jobs::share_out(game, pitch) {
            if let Some(runner) = game.robot(id) {
                turn.play(&runner, job);
            }
        }
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(game: &Game, _: &[u8]) -> Result<Self, String> {
        Ok(Self(Pitch::read(game)))
    }
}

export_bot!(Captain);
