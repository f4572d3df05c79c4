//! Levels 10 to 12: each room is always the same, so its solution is a list of moves.

use orebit_sdk::prelude::*;

use crate::Solution;

pub const LEDGE: &str = "e e climb-e e push-e e push-e w climb-w w \
    push-e e push-e e push-e e push-e e e climb-e e e e";
pub const UNDERMINE: &str = "e e e mine-e \
    push-e e push-e e push-e e push-e e push-e e push-e e push-e e e climb-e e";
pub const TOWER: &str = "w w n n n climb-e climb-e e e push-e e climb-e e mine-s \
    w w w w w w w n n n climb-e climb-e e e e push-e e e w push-e e push-e e push-e e \
    climb-e climb-e e";

/// Makes one move on each tick: a direction, with `mine-` or a verb before it if it is not a step.
pub fn follow(moves: &'static str) -> Solution {
    Box::new(move |game| {
        let next = moves.split_whitespace().nth(game.tick() as usize - 1);
        let (Some(next), Some(bot)) = (next, game.bots().next()) else { return };
        let (action, way) = next.split_once('-').unwrap_or(("step", next));
        let way = Dir::from_word(way).expect("a move has a direction");
        let done = match (action, game.rules().verb_named(action)) {
            (_, Some(verb)) => bot.act(verb, way, 0),
            ("mine", _) => bot.mine(bot.at().step(way)),
            _ => bot.go(way),
        };
        if let Err(reason) = done {
            log!("cannot {next}: {reason}");
        }
    })
}
