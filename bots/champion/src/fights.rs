//! Whom to strike, hunt or run from.
//!
//! All damage lands at once, so numbers win fights. A hurt robot mines as well as a sound one, so
//! a blow is wasted unless it helps to kill.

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
/// Those within this many steps of a fight may join in.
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
    is_armed: bool,
    is_hostile: bool,
    /// Whether a blow at it is worth more than a tick of mining.
    is_fair_game: bool,
}

impl Foe {
    fn steps_to(&self, at: IVec2) -> u32 {
        self.entity.at.steps_to(at)
    }
}

#[derive(Debug, Default)]
pub struct Fights {
    /// Who has hurt one of the fleet, and until which tick that is held against it.
    grudges: BTreeMap<EntityId, u64>,
}

/// One tick's fighting.
struct Battle<'a> {
    game: &'a Game,
    style: &'a Style,
    /// Weakest first.
    foes: Vec<Foe>,
    /// The crew's robots that can fight, as the tick began.
    friends: Vec<Entity>,
}

impl Fights {
    /// Gives the tick's fighting orders, and marks the robots that have no time left for work.
    pub fn fight(&mut self, game: &Game, style: &Style, survey: &Survey, crew: &mut [Worker]) {
        crew.iter_mut().for_each(|worker| worker.is_fighting = false);
        let foes = self.list_foes(game, style, survey);
        let is_near = |it: &&mut Worker| {
            let at = it.bot.at();
            foes.iter().any(|foe| foe.steps_to(at) <= style.reach.max(GUARD_STEPS))
        };
        let mut front: Vec<_> = crew.iter_mut().filter(is_near).collect();
        let armed = front.iter().filter(|it| it.bot.kind().damage > 0);
        let friends = armed.map(|it| it.bot.entity()).collect();
        let mut battle = Battle { game, style, foes, friends };

        // Those in danger move first, while their way out is free.
        for worker in &mut front {
            worker.is_fighting = battle.is_in_danger(&worker.bot) && battle.flee(&worker.bot);
        }
        let hunts = battle.plan_hunts(&front);
        for (worker, prey) in front.into_iter().zip(hunts) {
            battle.strike(&worker.bot, prey);
            if let Some(prey) = prey {
                chase(&worker.bot, &prey);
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
        let blow = game.rules().kinds.first().map_or(1, |robot| robot.damage.max(1));
        let size_up = |entity: Entity| {
            let kind = game.kind(entity.kind);
            let is_hostile = entity.owner == Seat::LEVEL || self.grudges.contains_key(&entity.id);
            let price = game.price(entity.kind).max(0) as u64 * future / PAYBACK_TICKS;
            let price = price * u64::from(if kind.banks { style.raze } else { style.slay }) / 100;
            // The rival loses the cargo, and about half of it is picked up.
            let worth = (price + u64::from(entity.cargo) * 3 / 2) * u64::from(style.temper) / 100;
            let blows = u64::from(entity.health.div_ceil(blow));
            let is_fair_game =
                entity.owner != Seat::LEVEL && worth > blows * u64::from(survey.wage());
            Foe {
                entity,
                health: entity.health,
                is_armed: kind.damage + kind.aura > 0,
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

impl Battle<'_> {
    /// The health of the foes and of the friends that could join a fight at a place.
    fn sides(&self, at: IVec2) -> [u32; 2] {
        let is_guard = |foe: &&Foe| {
            let is_fixed = self.game.kind(foe.entity.kind).banks;
            foe.is_armed && foe.steps_to(at) <= if is_fixed { 1 } else { GUARD_STEPS }
        };
        let friends = self.friends.iter().filter(|it| it.at.steps_to(at) <= GUARD_STEPS);
        [
            self.foes.iter().filter(is_guard).map(|foe| foe.entity.health).sum(),
            friends.map(|it| it.health).sum(),
        ]
    }

    /// Whether a hostile is close, and the robot is unarmed or its side outnumbered.
    fn is_in_danger(&self, bot: &Robot) -> bool {
        let is_threat = |foe: &Foe| foe.is_hostile && foe.steps_to(bot.at()) <= THREAT_STEPS;
        self.foes.iter().any(is_threat) && {
            let [theirs, ours] = self.sides(bot.at()).map(u64::from);
            bot.kind().damage == 0 || theirs * 100 > ours * u64::from(self.style.nerve)
        }
    }

    /// Steps away from the nearest foes for as long as that helps. Says whether it moved.
    fn flee(&self, bot: &Robot) -> bool {
        let start = bot.at();
        let safety = |at: IVec2| self.foes.iter().map(|foe| foe.steps_to(at)).min();
        loop {
            let mut ways = self.game.rng().dirs();
            ways.sort_by_cached_key(|&dir| Reverse(safety(bot.at().step(dir))));
            let here = safety(bot.at());
            if !ways.into_iter().any(|dir| safety(bot.at().step(dir)) > here && bot.go(dir).is_ok())
            {
                return bot.at() != start;
            }
        }
    }

    /// For each of the front, the foe that it hunts in this tick, if any.
    fn plan_hunts(&self, front: &[&mut Worker]) -> Vec<Option<Entity>> {
        let Self { game, style, .. } = *self;
        let mut hunts = vec![None; front.len()];
        let is_fit = |&index: &usize| {
            let worker = &front[index];
            worker.bot.health() > style.reserve
                && worker.bot.kind().damage > 0
                && worker.site().is_none()
                && !worker.is_fighting
        };
        let fit: Vec<_> =
            (0..front.len()).filter(is_fit).map(|it| (it, front[it].bot.at())).collect();
        let health = |gang: &[(usize, IVec2)]| gang.iter().map(|it| front[it.0].bot.health()).sum();
        for prey in self.foes.iter().filter(|foe| foe.is_fair_game) {
            let at = prey.entity.at;
            let mut near = fit.clone();
            near.retain(|&(_, place)| place.steps_to(at) <= style.reach);
            if near.iter().all(|&(index, _)| hunts[index].is_some()) {
                continue;
            }
            let [guards, _] = self.sides(at);
            // A weak prey is dead before its friends can do much.
            let guards = guards * (style.swift + prey.health.min(100)) / (style.swift + 100);
            let needed = guards * style.odds / 100;
            if needed > health(&near) {
                continue;
            }
            // Rock may stand between, so only those count that have a short way to it.
            let mut gang = Vec::new();
            let search = front[near[0].0].bot.search().from(at).unloaded().without_digging();
            search.crowd(0).within(style.reach).each(|tile| {
                let found = near.iter().position(|&(_, place)| place == tile.at);
                gang.extend(found.map(|it| near.swap_remove(it)));
                if near.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if needed <= health(&gang) {
                // A heavy load is too slow for a chase, and too dear to risk.
                gang.retain(|&(index, place)| {
                    let is_light = front[index].bot.step_points() <= game.rules().move_points;
                    hunts[index].is_none() && (is_light || place.steps_to(at) == 1)
                });
                gang.iter().take(GANG).for_each(|&(index, _)| hunts[index] = Some(prey.entity));
            }
        }
        hunts
    }

    /// Strikes the weakest foe in reach that is not dying already. Only a hunter starts a fight with
    /// a sound robot.
    fn strike(&mut self, bot: &Robot, prey: Option<Entity>) {
        let Self { game, style, .. } = *self;
        let suits = |&index: &usize| {
            let foe = &self.foes[index];
            let is_unit = game.kind(foe.entity.kind).unit;
            (foe.health > 0 && bot.can_reach(&foe.entity))
                && (foe.is_hostile
                    || prey == Some(foe.entity)
                    || foe.is_fair_game
                        && is_unit
                        && (prey.is_some() || foe.health <= style.finish))
        };
        let weakest = (0..self.foes.len()).filter(suits).min_by_key(|&it| self.foes[it].health);
        if let Some(foe) = weakest.map(|index| &mut self.foes[index])
            && bot.attack(&foe.entity).is_ok()
        {
            foe.health = foe.health.saturating_sub(bot.kind().damage);
        }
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
