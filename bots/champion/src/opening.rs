//! What to buy first.

use std::fmt;
use std::str::FromStr;

use orebit_sdk::prelude::*;

use crate::land::Land;
use crate::survey::Survey;
use crate::worker::Worker;
use crate::{hiring, outposts};

/// An opening that has not worked by then is given up.
const LAST_TICK: u64 = 120;
/// However little is missing, a miner plans for this much.
const LEAST_QUOTA: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Plan {
    /// One robot walks to the richest ground, while the others bank the price of an outpost.
    Rush,
    /// Robots first, mining near home.
    Swarm,
    /// Drills first, where the level has them.
    Drills,
}

const PLANS: [(&str, Plan); 3] =
    [("rush", Plan::Rush), ("swarm", Plan::Swarm), ("drills", Plan::Drills)];

impl FromStr for Plan {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = PLANS.iter().find(|(name, _)| *name == text);
        found.map(|&(_, plan)| plan).ok_or("it must be rush, swarm or drills")
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PLANS[*self as usize].0)
    }
}

#[derive(Debug)]
pub struct Opening {
    plan: Plan,
    /// What it buys at home, and how many more.
    kind: Option<KindId>,
    to_buy: u32,
    /// The share of an outpost's price, in percent, that a rush has mined when its builder leaves.
    stake: u32,
    /// The cargo that a miner banks at. Under half a hold, it walks twice as fast.
    load: u32,
    bases: usize,
}

impl Opening {
    /// Reads the parameters `opening`, `first`, `stake` and `load`. The land decides their defaults.
    pub fn new(game: &Game, land: &Land, params: &mut Params) -> Self {
        let suited = if land.middle_ore >= 3 * land.home_ore {
            Plan::Rush
        } else if land.hardness >= 4 {
            Plan::Drills
        } else {
            Plan::Swarm
        };
        let plan = params.get("opening", suited);
        let (first, name) = match plan {
            Plan::Rush => (0, "bot"),
            Plan::Swarm => (2, "bot"),
            Plan::Drills => (1, "drill"),
        };
        log!("opening: {plan}");
        Self {
            plan,
            kind: game.rules().kind_named(name),
            to_buy: params.get_in("first", first, 0..=100),
            stake: params.get_in("stake", 45, 0..=100),
            load: params.get_in("load", 930, 1..=1000),
            bases: game.bases().count(),
        }
    }

    pub fn is_over(&self, game: &Game) -> bool {
        let is_done = match self.plan {
            Plan::Rush => game.bases().count() > self.bases,
            Plan::Swarm | Plan::Drills => self.to_buy == 0,
        };
        is_done || self.kind.is_none() || game.tick() > LAST_TICK || game.ticks_left() < 20
    }

    /// Has the next price banked as soon as possible, and sends a rush's builder off.
    pub fn direct(&mut self, game: &Game, survey: &mut Survey, crew: &mut [Worker]) {
        let next = if self.to_buy > 0 { self.kind } else { outposts::blueprint(crew) };
        let Some(next) = next else { return };
        let price = game.price(next);
        let miners = crew.iter().filter(|worker| worker.site().is_none());
        let mined = game.bank() + miners.map(|it| i64::from(it.bot.cargo())).sum::<i64>();
        if game.bank() < price {
            self.call_in(price - mined, survey, crew);
        }
        let has_builder = crew.iter().any(|worker| worker.site().is_some());
        if self.to_buy > 0 || has_builder || mined * 100 < price * i64::from(self.stake) {
            return;
        }
        // A lone robot must bank the whole price before it leaves.
        if crew.len() == 1 && game.bank() < price {
            return;
        }
        // The builder goes empty, so that all that it has mined is in the bank.
        match crew.iter().position(|worker| worker.bot.cargo() == 0) {
            Some(index) => match outposts::best_site(game, survey, crew, next) {
                Some((site, _)) => {
                    log!("{} leaves to build near {site}", crew[index].bot);
                    outposts::send_builder(game, site, survey, &mut crew[index..=index]);
                }
                None => self.kind = None,
            },
            None => {
                let nearest = crew.iter_mut().min_by_key(|worker| ticks_home(&worker.bot, survey));
                nearest.into_iter().for_each(|worker| worker.send_to_bank(survey));
            }
        }
    }

    /// Sends to the bank each miner whose cargo is needed, by when the rest will have been mined.
    fn call_in(&self, shortfall: i64, survey: &mut Survey, crew: &mut [Worker]) {
        let mut miners: Vec<_> = crew.iter_mut().filter(|it| it.site().is_none()).collect();
        if self.plan == Plan::Rush && shortfall > 0 {
            survey.quota = Some((shortfall as u32 / miners.len().max(1) as u32).max(LEAST_QUOTA));
        }
        let ticks: Vec<_> = miners.iter().map(|miner| ticks_home(&miner.bot, survey)).collect();
        let soonest = ticks.iter().copied().min().unwrap_or(0);
        for (miner, ticks) in miners.iter_mut().zip(ticks) {
            let cargo = miner.bot.cargo();
            let is_needed = shortfall <= (ticks - soonest) * i64::from(survey.wage());
            if cargo >= self.load || cargo > 0 && is_needed {
                miner.send_to_bank(survey);
            }
        }
    }

    pub fn spend(&mut self, game: &Game, survey: &Survey) {
        if let Some(kind) = self.kind.filter(|_| self.to_buy > 0)
            && hiring::build(game, survey, kind)
        {
            self.to_buy -= 1;
        }
    }
}

/// Hauls are in a loaded robot's points, of which a step takes 2.
fn ticks_home(bot: &Robot, survey: &Survey) -> i64 {
    let steps = survey.haul(bot.at()).unwrap_or(0) / 2;
    (steps * bot.step_points() / bot.kind().points.max(1)).into()
}
