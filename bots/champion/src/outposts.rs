//! Where an outpost would pay, and the job of building it.

use std::cmp::Reverse;

use orebit_sdk::prelude::*;

use crate::style::Style;
use crate::survey::{Survey, Vein};
use crate::worker::{Job, Worker, mine_while_waiting};

/// How many patches are weighed, and from how many steps away an outpost draws its ore.
const CANDIDATES: usize = 24;
const CATCHMENT: u32 = 10;
/// A builder this many steps from its site looks for the best tile, as far again from the site.
const LEEWAY: u32 = 7;
/// The delay, in action points, that halves a site's merit: for the first outpost, and for the rest.
const FIRST_HASTE: u32 = 16;
const LATER_HASTE: u32 = 40;
/// The points that a builder has to spare while it waits for the bank.
const SPARE_POINTS: u32 = 8;
/// The most outposts under way at once, and how long a builder may take.
const MOST_BUILDERS: usize = 2;
const PATIENCE_TICKS: u64 = 70;

/// The kind of base that the fleet can build.
pub fn blueprint(crew: &[Worker]) -> Option<KindId> {
    crew.iter().find_map(|worker| worker.bot.blueprint())
}

/// Starts on another outpost, if the fleet is large enough and one would pay.
pub fn expand(game: &Game, style: &Style, survey: &mut Survey, crew: &mut [Worker]) {
    let builders = crew.iter().filter_map(Worker::site).count();
    let bases = (game.bases().count() + builders) as u32;
    let Some(kind) = blueprint(crew) else { return };
    if builders >= MOST_BUILDERS
        || bases > style.outposts
        || (crew.len() as u32) < style.staff * bases.saturating_sub(1).max(1)
    {
        return;
    }
    let Some((site, points)) = best_site(game, survey, crew, kind) else { return };
    // Nobody can haul more than the fleet has time for.
    let time = game.ticks_left().min(1000).saturating_sub(20) * crew.len() as u64 / 4;
    let gain = (points / 2).min(time) * u64::from(survey.wage() * style.expand) / 100;
    if gain as i64 > game.price(kind) {
        log!("an outpost near {site} should save {gain} ore, for {}", game.price(kind));
        send_builder(game, site, survey, crew);
    }
}

/// Gives the job to the robot that can be there first, and alive.
pub fn send_builder(game: &Game, site: IVec2, survey: &mut Survey, crew: &mut [Worker]) {
    let able = crew.iter_mut().filter(|it| it.site().is_none() && it.bot.blueprint().is_some());
    let delay = |bot: &Robot| {
        let wounds = bot.kind().health.saturating_sub(bot.health());
        bot.at().steps_to(site) * bot.step_points() + wounds / 4
    };
    if let Some(builder) = able.min_by_key(|it| delay(&it.bot)) {
        builder.assign(Job::Build { site, until: game.tick() + PATIENCE_TICKS }, survey);
    }
}

/// Every base that a new one must keep its distance from, built or planned.
fn bases(game: &Game, survey: &Survey, crew: &[Worker]) -> Vec<IVec2> {
    let own = game.bases().map(|base| base.at()).chain(crew.iter().filter_map(Worker::site));
    own.chain(survey.rival_bases.iter().copied()).collect()
}

/// The place where an outpost would save the most action points of hauling, and how many.
pub fn best_site(
    game: &Game,
    survey: &Survey,
    crew: &[Worker],
    kind: KindId,
) -> Option<(IVec2, u64)> {
    let spacing = game.kind(kind).spacing;
    let bases = bases(game, survey, crew);
    let planned: Vec<_> = crew.iter().filter_map(Worker::site).collect();
    let hold = u64::from(crew.first()?.bot.kind().cargo.max(1));
    let mut patches = Vec::new();
    for patch in &survey.patches {
        let Some(mut vein) = patch.richest else { continue };
        vein.haul = planned.iter().map(|site| 3 * site.steps_to(vein.at)).fold(vein.haul, u32::min);
        let is_shared = survey.rival_bases.iter().any(|base| base.steps_to(vein.at) < spacing);
        patches.push(Vein { ore: if is_shared { patch.ore / 2 } else { patch.ore }, ..vein });
    }
    // The ore decides ties, and not the compass.
    game.rng().shuffle(&mut patches);
    patches.sort_by_key(|patch| Reverse(u64::from(patch.ore) * u64::from(patch.haul.min(40))));
    let saving = |site: IVec2| -> u64 {
        let near = patches.iter().filter(|patch| patch.at.steps_to(site) <= CATCHMENT);
        let shorter =
            |patch: &Vein| patch.haul.min(50).saturating_sub(patch.at.steps_to(site) * 5 / 2);
        // The way back is unloaded, and takes half as long.
        near.map(|patch| u64::from(patch.ore) * u64::from(shorter(patch)) * 3 / 2 / hold).sum()
    };
    let has_room = |patch: &&Vein| {
        bases.iter().all(|base| base.steps_to(patch.at) + 2 >= spacing)
            && survey.bad_sites.iter().all(|site| site.steps_to(patch.at) > 2)
    };
    let walk = |site: IVec2| crew.iter().map(|it| it.bot.at().steps_to(site)).min().unwrap_or(0);
    let sites = patches.iter().filter(has_room).take(CANDIDATES).map(|it| (it.at, saving(it.at)));
    sites.max_by_key(|&(at, points)| points * 100 / u64::from(50 + walk(at)))
}

/// Moves the site of each builder that is near it to the best tile, or gives it up if there is none.
pub fn review(game: &Game, survey: &mut Survey, crew: &mut [Worker]) {
    for index in 0..crew.len() {
        let Job::Build { site, until } = crew[index].job else { continue };
        if crew[index].bot.at().steps_to(site) <= LEEWAY + 3 {
            crew[index].job = Job::NONE;
            match best_tile(&crew[index].bot, site, survey, &bases(game, survey, crew)) {
                Some(site) => crew[index].job = Job::Build { site, until },
                None => {
                    log!("there is no room for an outpost near {site}");
                    survey.bad_sites.push(site);
                }
            }
        }
    }
}

/// The tile near a place with the most ore close by, the most ways in, and the least delay.
fn best_tile(builder: &Robot, near: IVec2, survey: &Survey, bases: &[IVec2]) -> Option<IVec2> {
    let game = builder.game();
    let kind = builder.blueprint()?;
    let reach = LEEWAY as i32 + 4;
    let row = |y: i32| (y.abs() - reach..=reach - y.abs()).map(move |x| near + ivec2(x, y));
    let ore = (-reach..=reach).flat_map(row).map(|at| (at, survey.likely_ore(game, at)));
    let ore: Vec<_> = ore.filter(|&(_, ore)| ore >= survey.least()).collect();
    let is_floor = |at: &IVec2| game.tile(*at).is_none_or(|tile| tile.terrain() == Terrain::Floor);
    let haste = if game.bases().count() > 1 { LATER_HASTE } else { FIRST_HASTE };
    let spare = if game.bank() < game.price(kind) { SPARE_POINTS } else { 0 };
    let merit = |site: Reached| {
        let has_room = bases.iter().all(|base| base.steps_to(site.at) >= game.kind(kind).spacing);
        if site.at.steps_to(near) > LEEWAY || !has_room || site.cost == 0 {
            return None;
        }
        let pull = |&(at, ore): &(IVec2, u32)| match at.steps_to(site.at) {
            // Ore under a base is lost.
            0 | 8.. => 0,
            steps => u64::from(ore) * u64::from(8 - steps),
        };
        let doors = site.at.neighbours().into_iter().filter(is_floor).count() as u64;
        let merit = (ore.iter().map(pull).sum::<u64>() + 1000) * (4 + doors) * 100;
        Some(merit / u64::from(haste + site.cost.saturating_sub(spare)))
    };
    builder.search().unknown(3).effort(160).best(merit).map(|site| site.at)
}

/// One tick of walking to a site, clearing it and building.
pub fn build(bot: &Robot, site: IVec2) -> Result<(), Reason> {
    let kind = bot.blueprint().ok_or(Reason::NotAllowed)?;
    let game = bot.game();
    bot.head_for(beside(site))?;
    if bot.at() == site && !game.rng().dirs().into_iter().any(|dir| bot.go(dir).is_ok()) {
        return Err(Reason::Occupied);
    }
    let dir = bot.at().dir_to(site).ok_or(Reason::OutOfRange)?;
    if game.tile(site).is_some_and(|tile| tile.terrain() == Terrain::Rock) {
        return bot.mine(site).and(Err(Reason::NoPoints));
    }
    let built = bot.build_at(kind, dir).or_else(|reason| {
        // Whoever is in the way may stay there, and the next tile is nearly as good.
        let mut others = game.rng().dirs().into_iter().filter(|_| reason == Reason::Occupied);
        if others.any(|dir| bot.build_at(kind, dir).is_ok()) { Ok(()) } else { Err(reason) }
    });
    match built {
        Ok(()) => log!("{bot} built an outpost"),
        Err(Reason::CannotAfford) => return mine_while_waiting(bot),
        Err(_) => {}
    }
    built
}
