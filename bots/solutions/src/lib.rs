//! A reference solution to each level of the campaign.

mod basics;
mod fights;
mod gravity;
mod puzzles;

use orebit_sdk::prelude::*;

/// One tick of a solution.
type Solution = Box<dyn FnMut(&Game)>;

/// Plays whichever level of the campaign it finds itself in, and does nothing in any other.
pub struct Solutions(Solution);

impl Bot for Solutions {
    fn new(game: &Game, _: &mut Params) -> Self {
        Self(match game.setup().level.as_str() {
            "first-steps" => each_bot(basics::first_steps),
            "first-ore" => each_bot(basics::first_ore),
            "maze" => each_bot(basics::maze),
            "workforce" => basics::workforce(),
            "outpost" => basics::outpost(),
            "pistons" => puzzles::pistons(game),
            "crates" => puzzles::crates(game),
            "hunt" => each_bot(fights::hunt),
            "last-stand" => Box::new(fights::last_stand),
            "ledge" => gravity::follow(gravity::LEDGE),
            "undermine" => gravity::follow(gravity::UNDERMINE),
            "tower" => gravity::follow(gravity::TOWER),
            other => {
                log!("`{other}` is not a level of the campaign, so there is no solution to play");
                Box::new(|_| {})
            }
        })
    }

    fn tick(&mut self, game: &Game) {
        self.0(game);
    }
}

/// A turn ends at the first action that cannot be done in this tick.
fn each_bot(turn: fn(&Robot) -> Result<(), Reason>) -> Solution {
    Box::new(move |game| game.bots().for_each(|bot| _ = turn(&bot)))
}

export_bot!(Solutions);
