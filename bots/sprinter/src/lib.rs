//! The simple bot for `flags`: every runner makes for the flag, and strikes at whoever it meets.

use orebit_bot_pitch::Pitch;
use orebit_sdk::prelude::*;

/// The bot. It remembers nothing, so it has nothing to save.
pub struct Sprinter(Option<Pitch>);

impl Bot for Sprinter {
    fn new(game: &Game, _: &mut Params) -> Self {
        let pitch = Pitch::read(game);
        if pitch.is_none() {
            log!("`sprinter` plays only `flags`");
        }
        Self(pitch)
    }

    fn tick(&mut self, game: &Game) {
        let Some(pitch) = &self.0 else { return };
        for runner in game.bots() {
            // An action that cannot work is not sent, so trying each costs nothing.
            for rival in game.enemies().filter(|rival| pitch.is_own_half(game, rival.at)) {
                runner.act(pitch.tag, rival.id, 0).ok();
            }
            let mut awake = game.enemies().filter(|it| !game.has_status(it.id, pitch.stunned));
            awake.any(|rival| runner.act(pitch.stun, rival.id, 0).is_ok());
            let is_carrier = runner.has_status(pitch.carrying);
            let goal = if is_carrier { pitch.home } else { pitch.rival_flag(game) };
            runner.head_for(beside(goal)).ok();
        }
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(game: &Game, _: &[u8]) -> Result<Self, String> {
        Ok(Self(Pitch::read(game)))
    }
}

export_bot!(Sprinter);
