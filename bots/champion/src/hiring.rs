//! When one more robot pays, and where to build it.

use orebit_sdk::prelude::*;

use crate::outposts;
use crate::style::Style;
use crate::survey::Survey;
use crate::worker::Worker;

/// A builder this many steps from its site has its outpost's price kept for it.
const SAVING_STEPS: u32 = 6;

/// Builds robots for as long as each should earn more than its price.
pub fn hire(game: &Game, style: &Style, survey: &Survey, crew: &[Worker], ore_to_come: i64) {
    let Some(base) = game.bases().next() else { return };
    let is_near =
        |it: &Worker| it.site().is_some_and(|at| at.steps_to(it.bot.at()) <= SAVING_STEPS);
    let outpost = outposts::blueprint(crew).filter(|_| crew.iter().any(is_near));
    let saving = outpost.map_or(0, |kind| game.price(kind));
    // The price of a plain robot's work, from each kind that a base can build.
    let kinds =
        (0..game.rules().kinds.len() as u8).map(KindId).filter(|&id| base.kind().can_build(id));
    let rate = |id: KindId| {
        let worth = if game.kind(id).damage == 0 { style.drill } else { 100 };
        game.price(id).saturating_mul(100) / i64::from(worth.max(1))
    };
    // A new robot partly takes ore that the others would have got to anyway.
    let ticks = game.ticks_left().min(1000).saturating_sub(15) as i64;
    let earnings = i64::from(survey.wage() * style.hire) * ticks / 100;
    let ore = survey.ore_left + ore_to_come;
    for fleet in crew.len() as i64..style.fleet.into() {
        let share = ore * i64::from(style.share) / 100 / (fleet + 1);
        let Some(kind) = kinds.clone().min_by_key(|&id| rate(id)) else { return };
        let pays = fleet == 0 || earnings.min(share) > rate(kind);
        if !pays || game.bank() < game.price(kind) + saving || !build(game, survey, kind) {
            return;
        }
    }
}

/// Builds a robot at the base nearest to the best ore that nobody has claimed. Says whether it could.
pub fn build(game: &Game, survey: &Survey, kind: KindId) -> bool {
    let Some(home) = game.bases().next() else { return false };
    let free = survey.veins.iter().find(|vein| !home.is_taken(vein.at));
    let ore = free.map_or(home.at(), |vein| vein.at);
    let mut bases: Vec<_> = game.bases().map(|base| (base.at().steps_to(ore), base)).collect();
    bases.sort_by_key(|&(steps, _)| steps);
    // Waiting a tick for the nearest base is quicker than walking from a far one.
    let farthest = bases[0].0 + 16;
    bases
        .iter()
        .take_while(|(steps, _)| *steps <= farthest)
        .any(|(_, base)| base.build(kind).is_ok())
}
