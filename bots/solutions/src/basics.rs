//! Levels 1 to 5: actions, paths, a fleet and tasks.

use orebit_sdk::glam::ivec2;
use orebit_sdk::prelude::*;

use crate::Solution;

/// An action that cannot work says why at once, so the other can be tried in its place.
pub fn first_steps(bot: &Robot) -> Result<(), Reason> {
    bot.go(Dir::East).or_else(|_| bot.go(Dir::South))
}

/// `head_for` digs where it must, and `?` holds back what follows until the bot has arrived.
pub fn first_ore(bot: &Robot) -> Result<(), Reason> {
    if bot.is_full() {
        let base = bot.nearest_base().ok_or(Reason::NoTarget)?;
        bot.head_for(beside(base.at()))?;
        return bot.transfer(&base, bot.cargo());
    }
    let vein = bot.find_ore(40).ok_or(Reason::NoOre)?;
    bot.head_for(beside(vein))?;
    bot.mine(vein)
}

/// The SDK remembers the map, hopes for the best of what it has not seen, and plans again when
/// a wall comes into sight.
pub fn maze(bot: &Robot) -> Result<(), Reason> {
    bot.head_for(ivec2(27, 27))
}

/// One round trip. `find_ore` claims a tile, which keeps the fleet from crowding onto one.
async fn trip(bot: Robot) -> Result<(), Reason> {
    while !bot.is_full() {
        let vein = bot.find_ore(200).ok_or(Reason::NoOre)?;
        bot.walk_to(beside(vein)).await?;
        bot.mine_down_to(200).await?;
    }
    bot.bank_cargo().await
}

pub fn workforce() -> Solution {
    let mut tasks = Tasks::new();
    Box::new(move |game| {
        tasks.run(game, trip);
        for base in game.bases().filter(|_| game.bots().count() < 6) {
            _ = base.blueprint().map(|bot| base.build(bot));
        }
    })
}

pub fn outpost() -> Solution {
    async fn settle_and_mine(bot: Robot) -> Result<(), Reason> {
        if bot.game().bases().count() == 1 {
            bot.walk_to(beside(ivec2(41, 3))).await?;
            let base = bot.blueprint().ok_or(Reason::NotAllowed)?;
            // The second to arrive finds the bank spent, and goes straight to work.
            _ = bot.keep_trying(|| bot.build_at(base, Dir::East)).await;
        }
        trip(bot).await
    }
    let mut tasks = Tasks::new();
    Box::new(move |game| tasks.run(game, settle_and_mine))
}
