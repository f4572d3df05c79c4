//! The economist. Its work is all in `orebit-crew`, which the raider builds on too.

use orebit_crew::Crew;
use orebit_sdk::prelude::*;

/// Mines where the round trip pays best, and builds outposts by the richest ore. It fights only
/// creatures, and rivals who have struck first. It takes the parameters of [`Crew`].
#[derive(Debug)]
pub struct Foreman(Crew);

impl Bot for Foreman {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self(Crew::new(params))
    }

    fn tick(&mut self, game: &Game) {
        self.0.look(game);
        self.0.work(game, &[]);
    }
}

export_bot!(Foreman);
