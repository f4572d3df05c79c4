//! The foreman's economy, with an eye for a fight that pays.

use std::cmp::Reverse;

use orebit_crew::Crew;
use orebit_sdk::prelude::*;

/// The most rivals weighed in a tick, which bounds the fuel.
const MOST_TARGETS: usize = 48;
/// A gang is at most as many as can stand round a target, from at most so many ticks away.
const GANG_BOTS: usize = 4;
const GANG_TICKS: u32 = 2;
/// A fight that would last longer than this is not worth starting.
const FIGHT_TICKS: u32 = 12;
/// Rivals within this many steps of a target may join in.
const GUARD_STEPS: u32 = 2;
/// What a miner's path pays to pass beside a rival that is fighting, in action points.
const BRAWL_TOLL: u32 = 4;

/// Mines as the foreman does, and takes bots off that work to gang up on rivals whose loss and
/// spilled cargo are worth more than the damage and the time.
///
/// A hurt bot mines as well as a sound one, so the raider tries to spend health and not lives. It
/// takes the parameters of [`Crew`], and `reserve`: the share of its health, 40% by default, at
/// which a bot gives up fighting.
#[derive(Debug)]
pub struct Raider {
    crew: Crew,
    reserve_percent: u32,
}

impl Bot for Raider {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self { crew: Crew::new(params), reserve_percent: params.get_in("reserve", 40, 0..=100) }
    }

    fn tick(&mut self, game: &Game) {
        self.crew.look(game);
        let mut rivals: Vec<_> =
            game.enemies().filter(|enemy| game.kind(enemy.kind).unit).collect();
        rivals.sort_by_key(|rival| (rival.health, Reverse(rival.cargo)));
        rivals.truncate(MOST_TARGETS);
        let mut free: Vec<_> = game.bots().take_while(|_| !rivals.is_empty()).collect();
        let mut away = Vec::new();
        for target in &rivals {
            let gang = self.gang_for(target, &free);
            if self.pays(game, &gang, target, &rivals) {
                free.retain(|bot| !gang.contains(bot));
                for bot in &gang {
                    strike(bot, &rivals);
                    bot.head_for(beside(target.at)).ok();
                }
                away.extend(gang);
            }
        }
        rivals.retain(|rival| self.crew.is_hostile(rival));
        for bot in free {
            if rivals.iter().any(|rival| bot.can_reach(rival) && rival.health > bot.health()) {
                strike(&bot, &rivals);
                withdraw(&bot, &rivals);
                away.push(bot);
            }
        }
        rivals.iter().for_each(|rival| game.avoid(rival.at, 1, BRAWL_TOLL));
        self.crew.work(game, &away);
    }
}

impl Raider {
    /// The health that a bot can lose and still be above its reserve.
    fn spare_health(&self, bot: &Robot) -> u32 {
        let reserve = u64::from(bot.kind().health) * u64::from(self.reserve_percent) / 100;
        bot.health().saturating_sub(reserve as u32)
    }

    /// The bots fit to fight that could reach a target first.
    fn gang_for(&self, target: &Entity, free: &[Robot]) -> Vec<Robot> {
        let fit = |bot: &&Robot| ticks_to(bot, target) <= GANG_TICKS && self.spare_health(bot) > 0;
        let mut gang: Vec<_> = free.iter().filter(fit).cloned().collect();
        gang.sort_by_key(|bot| ticks_to(bot, target));
        gang.truncate(GANG_BOTS);
        gang
    }

    fn pays(&self, game: &Game, gang: &[Robot], target: &Entity, rivals: &[Entity]) -> bool {
        let Some(first) = gang.first() else { return false };
        // Play the fight out, with each bot joining in as it arrives.
        let mut health = target.health;
        let fatal = |tick: &u32| {
            let blows = gang.iter().filter(|bot| ticks_to(bot, target) < *tick);
            health = blows.fold(health, |left, bot| left.saturating_sub(bot.kind().damage));
            health == 0
        };
        let Some(ticks) = (1..=FIGHT_TICKS).find(fatal) else { return false };

        // The target hits back for certain, and each guard half of the time.
        let kind = game.kind(target.kind);
        let near =
            rivals.iter().filter(|rival| rival.at.steps_to(target.at) <= GUARD_STEPS).count();
        let blows = i64::from(ticks - ticks_to(first, target)) * (near as i64 + 1);
        let hurt = blows * i64::from(kind.damage) / 2;
        // One that is not fighting yet is slow to start.
        let hurt = if self.crew.is_hostile(target) { hurt } else { hurt * 3 / 4 };
        let spare: i64 = gang.iter().map(|bot| i64::from(self.spare_health(bot))).sum();

        // A bot is worth what it would cost to replace, or what it can still earn if that is less.
        let wage = i64::from(self.crew.wage());
        let worth = game.price(target.kind).min(wage * game.ticks_left().min(1000) as i64);
        // The rival loses the cargo, and about half of it is picked up.
        let gain = worth + i64::from(target.cargo) * 3 / 2;
        let wear = worth.saturating_mul(hurt) / i64::from(kind.health);
        hurt <= spare && gain > wear + wage * i64::from(ticks) * gang.len() as i64
    }
}

/// The ticks that a bot needs to get within range, on open ground.
fn ticks_to(bot: &Robot, target: &Entity) -> u32 {
    let steps = bot.at().steps_to(target.at).saturating_sub(bot.kind().range);
    (steps * bot.step_points()).div_ceil(bot.kind().points.max(1))
}

/// Strikes the weakest rival in reach. The list is weakest first, so a gang agrees on its victim.
fn strike(bot: &Robot, rivals: &[Entity]) {
    if let Some(victim) = rivals.iter().find(|rival| bot.can_reach(rival)) {
        bot.attack(victim).ok();
    }
}

/// Steps to wherever is farthest from the nearest rival.
fn withdraw(bot: &Robot, rivals: &[Entity]) {
    let safety = |at: IVec2| rivals.iter().map(|rival| rival.at.steps_to(at)).min();
    let mut ways = bot.game().rng().dirs();
    ways.sort_by_key(|&dir| Reverse(safety(bot.at().step(dir))));
    ways.into_iter().any(|dir| bot.go(dir).is_ok());
}

export_bot!(Raider);
