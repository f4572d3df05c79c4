//! One robot, and the job that it is doing.

use std::collections::BTreeSet;

use orebit_sdk::prelude::*;

use crate::choice::{Choice, choose};
use crate::outposts;
use crate::style::Style;
use crate::survey::{LOT, Survey};

/// How long a robot walks before it checks its choice, and how long it rests if it finds nothing.
const REVIEW_TICKS: u64 = 16;
const REST_TICKS: u64 = 8;
/// The most jobs that one robot starts in a tick.
const MOST_JOBS: usize = 5;

#[derive(Clone, Debug)]
pub enum Job {
    /// Nothing, until a tick.
    Rest {
        until: u64,
    },
    /// Mine a tile until it has under `least` ore.
    Mine {
        vein: IVec2,
        least: u32,
        until: u64,
    },
    Bank {
        base: Robot,
    },
    Build {
        site: IVec2,
        until: u64,
    },
    /// Go to a post, and watch from it.
    Scout {
        post: IVec2,
        until: u64,
    },
}

impl Job {
    pub const NONE: Self = Self::Rest { until: 0 };
}

#[derive(Debug)]
pub struct Worker {
    pub bot: Robot,
    pub job: Job,
    /// Whether a fight has taken it off its job for this tick.
    pub is_fighting: bool,
}

/// Drops the dead from the crew, and adds the newly built.
pub fn muster(game: &Game, crew: &mut Vec<Worker>) {
    let bots = game.bots().count();
    crew.retain(|worker| worker.bot.is_alive());
    if crew.len() < bots {
        let known: BTreeSet<_> = crew.iter().map(|worker| worker.bot.id()).collect();
        let new = game.bots().filter(|bot| !known.contains(&bot.id()));
        crew.extend(new.map(|bot| Worker { bot, job: Job::NONE, is_fighting: false }));
    }
}

impl Worker {
    pub fn vein(&self) -> Option<IVec2> {
        if let Job::Mine { vein, .. } = self.job { Some(vein) } else { None }
    }

    pub fn site(&self) -> Option<IVec2> {
        if let Job::Build { site, .. } = self.job { Some(site) } else { None }
    }

    pub fn assign(&mut self, job: Job, survey: &mut Survey) {
        if let Some(old) = self.vein() {
            let patch = survey.patch_mut(old);
            patch.workers = patch.workers.saturating_sub(1);
        }
        self.job = job;
        self.bot.claim(self.vein());
        if let Some(new) = self.vein() {
            survey.patch_mut(new).workers += 1;
        }
    }

    /// Has it choose its ore or its base afresh.
    pub fn think_again(&mut self) {
        if matches!(self.job, Job::Mine { .. } | Job::Bank { .. }) {
            self.job = Job::NONE;
        }
    }

    /// Sends it to bank its cargo, unless it is on its way.
    pub fn send_to_bank(&mut self, survey: &mut Survey) {
        if !matches!(self.job, Job::Bank { .. }) {
            let rest = Job::Rest { until: self.bot.game().tick() + REST_TICKS };
            let job = survey.base_for(&self.bot).map_or(rest, |base| Job::Bank { base });
            self.assign(job, survey);
        }
    }

    /// Spends the tick's points, on as many jobs as they last for.
    pub fn work(&mut self, style: &Style, survey: &mut Survey) {
        for _ in 0..MOST_JOBS {
            if self.bot.points() == 0 {
                return;
            }
            if self.must_bank(style, survey) {
                self.send_to_bank(survey);
            }
            match self.carry_on() {
                Ok(false) => {}
                Ok(true) if survey.choices > 0 => self.choose_job(style, survey),
                Ok(true) | Err(Reason::NoPoints | Reason::Occupied) => return,
                Err(reason) => {
                    if let Some(site) = self.site() {
                        log!("{} cannot build at {site}: {reason}", self.bot);
                        survey.bad_sites.push(site);
                        survey.refresh();
                    }
                    return self.assign(Job::Rest { until: self.bot.game().tick() + 2 }, survey);
                }
            }
        }
    }

    /// Whether it is full, or the match would end before a later start got its cargo home.
    fn must_bank(&self, style: &Style, survey: &Survey) -> bool {
        let bot = &self.bot;
        let ticks_left = bot.game().ticks_left();
        let is_last_call = || {
            let haul = survey.haul(bot.at()).unwrap_or(80) / bot.kind().points.max(1);
            ticks_left <= u64::from(haul) * 9 / 8 + 3
        };
        let is_full =
            u64::from(bot.cargo()) * 100 >= u64::from(bot.kind().cargo) * u64::from(style.full);
        bot.cargo() > 0 && (is_full && self.site().is_none() || ticks_left < 100 && is_last_call())
    }

    /// Does some of its job, and says whether that is over. An error ends its turn.
    fn carry_on(&mut self) -> Result<bool, Reason> {
        let bot = &self.bot;
        let game = bot.game();
        match self.job {
            Job::Rest { until } if game.tick() < until => Err(Reason::NoPoints),
            Job::Mine { vein, least, until } if game.tick() < until => {
                if game.tile(vein).is_some_and(|tile| tile.ore < least) {
                    return Ok(true);
                }
                if bot.at().steps_to(vein) > 1 {
                    draw::line(bot.at(), vein, draw::YELLOW);
                    bot.head_for(beside(vein))?;
                }
                bot.mine(richest_in_reach(bot).unwrap_or(vein)).map(|()| false)
            }
            Job::Bank { ref base } if base.is_alive() && bot.cargo() > 0 => {
                bot.head_for(beside(base.at()))?;
                bot.transfer(base, bot.cargo()).map(|()| false)
            }
            Job::Build { site, until } if game.tick() < until => {
                draw::line(bot.at(), site, draw::GREEN);
                outposts::build(bot, site)?;
                // The outpost is not among the fleet until the next tick.
                self.job = Job::NONE;
                Err(Reason::NoPoints)
            }
            Job::Scout { post, until } if game.tick() < until => {
                draw::line(bot.at(), post, draw::BLUE);
                bot.head_for(Goal::near(post, 2))?;
                mine_while_waiting(bot)
            }
            _ => Ok(true),
        }
    }

    fn choose_job(&mut self, style: &Style, survey: &mut Survey) {
        survey.choices -= 1;
        self.assign(Job::NONE, survey);
        let tick = self.bot.game().tick();
        let choice = choose(&self.bot, style, survey);
        if self.bot.cargo() == 0 {
            let toil = choice.map_or(2 * survey.usual_toil, |choice| choice.toil).min(LOT);
            survey.usual_toil = (survey.usual_toil * 7 + toil).div_ceil(8);
        } else if choice.is_none_or(|choice| self.should_bank_before(choice, style, survey)) {
            return self.send_to_bank(survey);
        }
        let job = choice.map_or(Job::Rest { until: tick + REST_TICKS }, |choice| {
            let least = (u64::from(choice.ore) * u64::from(style.leave) / 100).max(1) as u32;
            Job::Mine { vein: choice.at, least, until: tick + REVIEW_TICKS }
        });
        self.assign(job, survey);
    }

    /// Whether a base is on the way, or a heavy load is not worth topping up.
    fn should_bank_before(&self, choice: Choice, style: &Style, survey: &Survey) -> bool {
        // The opening calls its miners in itself.
        if survey.quota.is_some() {
            return false;
        }
        let haul = survey.haul(self.bot.at()).unwrap_or(0);
        if self.bot.cargo() <= self.bot.kind().cargo / 2 {
            return self.bot.cargo() > self.bot.kind().cargo / 5
                && haul + choice.haul <= 2 * choice.walk
                && choice.walk > 2;
        }
        let detour = (choice.walk + choice.haul).saturating_sub(haul);
        let toil = survey.mining(choice.ore) + detour * LOT / choice.take;
        haul + choice.haul / 2 <= choice.walk || toil > survey.usual_toil * style.top_up / 100
    }
}

/// The tile with the most ore that a robot can mine from where it stands.
fn richest_in_reach(bot: &Robot) -> Option<IVec2> {
    let game = bot.game();
    let [north, east, south, west] = bot.at().neighbours();
    let mut tiles = [north, east, south, west, bot.at()];
    // Taking equals in a fixed order would favour some seats.
    tiles.rotate_left(game.rng().below(5) as usize);
    tiles.into_iter().max_by_key(|&at| game.ore(at)).filter(|&at| game.ore(at) > 0)
}

/// Ends a robot's turn, with whatever ore is in its reach.
pub fn mine_while_waiting<T>(bot: &Robot) -> Result<T, Reason> {
    if let Some(at) = richest_in_reach(bot).filter(|_| !bot.is_full()) {
        bot.mine(at).ok();
    }
    Err(Reason::NoPoints)
}
