//! Levels 8 and 9: attacking, chasing and fighting together.

use orebit_sdk::prelude::*;

/// Strikes the weakest enemy in reach, since a dead one bites no more.
fn strike(bot: &Robot) -> Result<(), Reason> {
    let in_reach = bot.game().enemies().filter(|enemy| bot.can_reach(enemy));
    bot.attack(&in_reach.min_by_key(|enemy| enemy.health).ok_or(Reason::NoTarget)?)
}

/// Strikes first and then closes in, so the prey is in reach again when the next tick begins.
pub fn hunt(bot: &Robot) -> Result<(), Reason> {
    _ = strike(bot);
    let nearest = bot.game().enemies().min_by_key(|enemy| enemy.at.steps_to(bot.at()));
    bot.head_for(beside(nearest.ok_or(Reason::NoTarget)?.at))
}

/// Holds the ground round the base. The healthy step out to strike first, and bounties buy more.
pub fn last_stand(game: &Game) {
    let Some(base) = game.bases().next() else { return };
    for bot in game.bots() {
        let close = game.enemies().find(|enemy| enemy.at.steps_to(bot.at()) <= 2);
        if strike(&bot).is_err() {
            _ = match close.filter(|_| bot.health() > bot.kind().health / 3) {
                Some(enemy) => bot.head_for(beside(enemy.at)),
                None => bot.head_for(Goal::near(base.at(), 2)),
            };
        }
    }
    _ = base.blueprint().map(|bot| base.build(bot));
}
