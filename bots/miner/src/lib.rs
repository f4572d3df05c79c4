//! The plain miner: each bot fills up at the best ore near it, and carries that home.

use orebit_sdk::prelude::*;

/// Finds paths, digs, banks, and builds bots in the first part of a match. It never fights.
///
/// | Parameter | Default | Means |
/// |---|---|---|
/// | `return_at` | 950 | the cargo at which a bot heads home |
/// | `least` | 70 | the least ore that makes a tile worth mining |
/// | `fleet` | 24 | the most bots that it builds up to |
#[derive(Debug)]
pub struct Miner {
    return_at: u32,
    least: u32,
    fleet: u32,
}

impl Bot for Miner {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self {
            return_at: params.get_in("return_at", 950, 1..=1_000_000),
            least: params.get_in("least", 70, 1..=1_000_000),
            fleet: params.get_in("fleet", 24, 0..=1_000_000),
        }
    }

    fn tick(&mut self, game: &Game) {
        let ticks_left = game.ticks_left();
        let mut bots = 0;
        for bot in game.bots() {
            bots += 1;
            self.work(&bot, ticks_left).ok();
        }
        // A bot built in the second half would not earn its price.
        if bots < self.fleet && ticks_left > game.rules().ticks / 2 {
            for base in game.bases() {
                if let Some(kind) = base.blueprint() {
                    base.build(kind).ok();
                }
            }
        }
    }
}

impl Miner {
    fn work(&mut self, bot: &Robot, ticks_left: u64) -> Result<(), Reason> {
        if bot.is_full() || bot.cargo() >= self.return_at || is_last_call(bot, ticks_left) {
            bot.deliver()?;
        }
        let result = bot.gather(self.least);
        if result == Err(Reason::Blocked) {
            // Nothing that rich is left within reach, so poorer tiles will have to do.
            self.least = (self.least * 15 / 16).max(1);
            return bot.deliver();
        }
        result
    }
}

/// Whether the match would end before a later start got its cargo home.
fn is_last_call(bot: &Robot, ticks_left: u64) -> bool {
    let too_far = |base: Robot| ticks_left <= u64::from(base.at().steps_to(bot.at())) * 3 / 2 + 8;
    bot.cargo() > 0 && ticks_left < 200 && bot.nearest_base().is_some_and(too_far)
}

export_bot!(Miner);
