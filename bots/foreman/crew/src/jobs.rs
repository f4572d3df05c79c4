//! A miner's life, as straight-line code.

use std::cell::RefCell;
use std::rc::Rc;

use orebit_sdk::prelude::*;

use crate::survey::Survey;

/// How long a bot with nothing to do waits before it looks again.
const IDLE_TICKS: u64 = 8;

/// Mines and banks, breaking off for the last trip home. It ends when a way is shut, or with a
/// blow at a foe, and the crew starts it again on the next tick.
pub async fn work(bot: Robot, survey: Rc<RefCell<Survey>>) {
    let game = bot.game();
    let under_threat = || foe(&bot, &survey.borrow()).is_some();
    let shift = async {
        game.unless(|| is_last_call(&bot, &survey.borrow()), trips(&bot, &survey)).await;
        if is_last_call(&bot, &survey.borrow()) {
            bot.bank_cargo().await.ok();
        }
    };
    if game.unless(under_threat, shift).await.is_none() {
        strike(&bot, &survey.borrow());
    }
}

async fn trips(bot: &Robot, survey: &RefCell<Survey>) -> Result<(), Reason> {
    let game = bot.game();
    loop {
        if bot.room() <= bot.kind().cargo / 10 {
            bot.bank_cargo().await?;
        }
        game.until(|| bot.points() > 0 && survey.borrow().may_choose()).await;
        let Some(vein) = survey.borrow_mut().choose(bot) else {
            bot.claim(None);
            if bot.cargo() > 0 {
                return bot.bank_cargo().await;
            }
            game.sleep(IDLE_TICKS).await;
            continue;
        };
        // A load that slows the bot is worth dropping off first, if a base is nearer than the vein.
        let haul = survey.borrow().haul(bot.at()).unwrap_or(u32::MAX);
        if bot.cargo() > bot.kind().cargo / 2 && haul <= bot.at().steps_to(vein.at) {
            bot.bank_cargo().await?;
            continue;
        }
        bot.claim(vein.at);
        let least = survey.borrow().least().min(vein.ore / 2).max(1);
        let gone = || game.tile(vein.at).is_some_and(|tile| tile.ore < least);
        match game.unless(gone, bot.walk_to(beside(vein.at))).await {
            Some(walked) => walked?,
            None => continue,
        }
        bot.mine_down_to(least).await?;
    }
}

/// The weakest hostile that a bot can strike.
fn foe(bot: &Robot, survey: &Survey) -> Option<Entity> {
    let game = bot.game();
    let near = bot.at().neighbours().into_iter().filter_map(|at| game.entity_at(at));
    let fair_game = |other: &Entity| {
        survey.is_hostile(other) && game.kind(other.kind).damage > 0 && bot.can_reach(other)
    };
    near.filter(fair_game).min_by_key(|other| (other.health, other.id))
}

/// Strikes the weakest hostile in reach, and says whether there was one.
pub fn strike(bot: &Robot, survey: &Survey) -> bool {
    foe(bot, survey).is_some_and(|foe| bot.attack(&foe).is_ok())
}

/// Whether the match would end before a later start got its cargo home.
fn is_last_call(bot: &Robot, survey: &Survey) -> bool {
    let ticks_left = bot.game().ticks_left();
    ticks_left < 150
        && bot.cargo() > 0
        && ticks_left <= u64::from(survey.haul(bot.at()).unwrap_or(40)) * 9 / 8 + 5
}
