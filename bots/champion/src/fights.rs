//! Whom to strike, hunt or run from.
//!
//! All damage lands at once, so numbers win fights. A hurt robot mines as well as a sound one, so
//! the fleet spends health and not lives.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use orebit_sdk::prelude::*;

use crate::style::Style;
use crate::survey::Survey;
use crate::worker::Worker;

/// The most enemies weighed in a tick, which bounds the fuel.
const MOST_FOES: usize = 64;
/// As many hunt one prey as can stand round it.
const GANG: usize = 4;
/// Rivals within this many steps of the prey may join in.
const GUARD_STEPS: u32 = 3;
/// A foe within this many steps can be beside a robot by the next tick.
const THREAT_STEPS: u32 = 2;
/// How long an attacker counts as hostile.
const GRUDGE_TICKS: u64 = 6;
/// A robot with this many ticks to go earns its price again.
const PAYBACK_TICKS: u64 = 120;

/// An enemy in sight.
struct Foe {
    entity: Entity,
    /// Its health once this tick's blows have landed.
    health: u32,
    is_hostile: bool,
    /// Whether a blow at it is worth more than a tick of mining.
    is_fair_game: bool,
}

/// A robot that is fit to hunt.
struct Hunter {
    /// Its place in the crew.
    index: usize,
    at: IVec2,
    health: u32,
}

#[derive(Debug, Default)]
pub struct Fights {
    /// Who has hurt one of the fleet, and until which tick that is held against it.
    grudges: BTreeMap<EntityId, u64>,
}

impl Fights {
    /// Gives the tick's fighting orders, and marks the robots that have no time left for work.
    pub fn fight(&mut self, game: &Game, style: &Style, survey: &Survey, crew: &mut [Worker]) {
        crew.iter_mut().for_each(|worker| worker.is_fighting = false);
        let mut foes = self.list_foes(game, style, survey);
        if foes.is_empty() {
            return;
        }
        let hunts = plan_hunts(game, style, &foes, crew);
        let friends: Vec<_> = crew.iter().map(|worker| worker.bot.entity()).collect();
        for (worker, prey) in crew.iter_mut().zip(hunts) {
            let bot = &worker.bot;
            let prey = prey.map(|index| foes[index].entity);
            if prey.is_none() {
                if !foes.iter().any(|foe| foe.entity.at.steps_to(bot.at()) <= THREAT_STEPS) {
                    continue;
                }
                worker.is_fighting = is_in_danger(bot, style, &foes, &friends) && flee(bot, &foes);
            }
            strike(bot, &mut foes, prey);
            if let Some(prey) = prey {
                chase(bot, &prey);
                worker.is_fighting = true;
            }
        }
    }

    /// The enemies in sight, weakest first.
    fn list_foes(&mut self, game: &Game, style: &Style, survey: &Survey) -> Vec<Foe> {
        self.grudges.retain(|_, until| *until > game.tick());
        game.observe(|seen| {
            let damage = seen.events.iter().filter(|it| it.kind() == Some(EventKind::Damaged));
            let attackers = damage.filter(|it| it.owner == game.seat()).map(|it| it.other);
            self.grudges.extend(attackers.map(|id| (id, game.tick() + GRUDGE_TICKS)));
        });
        let future = game.ticks_left().min(PAYBACK_TICKS);
        let size_up = |entity: Entity| {
            let kind = game.kind(entity.kind);
            let is_hostile = entity.owner == Seat::LEVEL || self.grudges.contains_key(&entity.id);
            let price = game.price(entity.kind).max(0) as u64 * future / PAYBACK_TICKS;
            let price = if kind.banks { price * u64::from(style.raze) / 100 } else { price };
            // The rival loses the cargo, and about half of it is picked up.
            let worth = (price + u64::from(entity.cargo) * 3 / 2) * u64::from(style.temper) / 100;
            let blows = u64::from(entity.health.div_ceil(10));
            let is_fair_game =
                entity.owner != Seat::LEVEL && worth > blows * u64::from(survey.wage());
            Foe {
                entity,
                health: entity.health,
                is_hostile: is_hostile && kind.damage > 0,
                is_fair_game,
            }
        };
        let mut foes: Vec<_> = game.enemies().map(size_up).collect();
        foes.sort_by_key(|foe| (foe.health, Reverse(foe.entity.cargo)));
        foes.truncate(MOST_FOES);
        foes
    }
}

/// Whether a hostile is close, and either the robot is no match for it or its side is outnumbered.
fn is_in_danger(bot: &Robot, style: &Style, foes: &[Foe], friends: &[Entity]) -> bool {
    let is_threat = |foe: &&Foe| foe.is_hostile && foe.entity.at.steps_to(bot.at()) <= THREAT_STEPS;
    let Some(threat) = foes.iter().filter(is_threat).map(|foe| foe.entity.health).max() else {
        return false;
    };
    let strength = |entity: &Entity| {
        let is_near = entity.at.steps_to(bot.at()) <= GUARD_STEPS;
        if is_near && bot.game().kind(entity.kind).damage > 0 { entity.health.into() } else { 0u64 }
    };
    let theirs: u64 = foes.iter().map(|foe| strength(&foe.entity)).sum();
    let ours: u64 = friends.iter().map(strength).sum();
    bot.kind().damage == 0
        || bot.health() <= style.reserve && threat >= bot.health()
        || theirs * 100 > ours * u64::from(style.nerve)
}

/// For each of the crew, the foe that it hunts in this tick, if any.
fn plan_hunts(game: &Game, style: &Style, foes: &[Foe], crew: &[Worker]) -> Vec<Option<usize>> {
    let mut hunts = vec![None; crew.len()];
    let is_fit = |worker: &Worker| {
        worker.bot.health() > style.reserve
            && worker.bot.kind().damage > 0
            && worker.site().is_none()
    };
    let fit = crew.iter().enumerate().filter(|(_, worker)| is_fit(worker));
    let fit: Vec<_> =
        fit.map(|(index, it)| Hunter { index, at: it.bot.at(), health: it.bot.health() }).collect();
    for (index, prey) in foes.iter().enumerate().filter(|(_, foe)| foe.is_fair_game) {
        let at = prey.entity.at;
        let mut near: Vec<_> = fit.iter().filter(|it| it.at.steps_to(at) <= style.reach).collect();
        if near.iter().all(|it| hunts[it.index].is_some()) {
            continue;
        }
        let is_guard = |foe: &&Foe| {
            let kind = game.kind(foe.entity.kind);
            let steps = foe.entity.at.steps_to(at);
            steps <= 1 && kind.aura > 0 || steps <= GUARD_STEPS && kind.damage > 0
        };
        let needed =
            foes.iter().filter(is_guard).map(|foe| foe.health).sum::<u32>() * style.odds / 100;
        if near.iter().map(|it| it.health).sum::<u32>() < needed {
            continue;
        }
        // Rock may stand between, so only those count that have a short way to it.
        let mut gang: Vec<&Hunter> = Vec::new();
        let search =
            crew[near[0].index].bot.search().from(at).unloaded().without_digging().crowd(0);
        search.within(style.reach).each(|tile| {
            gang.extend(near.iter().position(|it| it.at == tile.at).map(|it| near.swap_remove(it)));
            if near.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if gang.iter().map(|it| it.health).sum::<u32>() >= needed {
            // A heavy load is too slow for a chase, and too dear to risk.
            gang.retain(|it| {
                let is_light = crew[it.index].bot.step_points() <= game.rules().move_points;
                hunts[it.index].is_none() && (is_light || it.at.steps_to(at) == 1)
            });
            gang.iter().take(GANG).for_each(|it| hunts[it.index] = Some(index));
        }
    }
    hunts
}

/// Strikes the weakest foe in reach that is not dying already. An outpost is struck only as prey.
fn strike(bot: &Robot, foes: &mut [Foe], prey: Option<Entity>) {
    let suits = |foe: &&mut Foe| {
        let is_target = foe.is_hostile
            || foe.is_fair_game
                && (bot.game().kind(foe.entity.kind).unit || prey == Some(foe.entity));
        foe.health > 0 && bot.can_reach(&foe.entity) && is_target
    };
    if let Some(foe) = foes.iter_mut().filter(suits).min_by_key(|foe| foe.health)
        && bot.attack(&foe.entity).is_ok()
    {
        foe.health = foe.health.saturating_sub(bot.kind().damage);
    }
}

fn chase(bot: &Robot, prey: &Entity) {
    draw::line(bot.at(), prey.at, draw::RED);
    bot.head_for(beside(prey.at)).ok();
    // If the prey has moved first, this step keeps up with it. If not, it fails and costs nothing.
    if let Some(dir) = bot.at().dir_to(prey.at)
        && bot.points() >= bot.step_points()
        && bot.game().kind(prey.kind).unit
    {
        bot.game().order(Order::go(bot.id(), dir));
    }
}

/// Steps away from the nearest foes for as long as that helps. Says whether it moved.
fn flee(bot: &Robot, foes: &[Foe]) -> bool {
    let start = bot.at();
    let safety = |at: IVec2| foes.iter().map(|foe| foe.entity.at.steps_to(at)).min();
    loop {
        let mut ways = bot.game().rng().dirs();
        ways.sort_by_cached_key(|&dir| Reverse(safety(bot.at().step(dir))));
        let here = safety(bot.at());
        if !ways.into_iter().any(|dir| safety(bot.at().step(dir)) > here && bot.go(dir).is_ok()) {
            return bot.at() != start;
        }
    }
}
