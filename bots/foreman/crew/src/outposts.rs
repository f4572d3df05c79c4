//! Where an outpost would pay, and the job of building it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use orebit_sdk::prelude::*;

use crate::jobs::strike;
use crate::survey::Survey;

/// How many places are weighed, and how far an outpost draws its ore from.
const CANDIDATES: usize = 32;
const CATCHMENT: u32 = 10;
/// How long a builder may take before the crew stops saving for it.
const PATIENCE_TICKS: u64 = 90;

/// An outpost that a bot is on its way to build.
#[derive(Debug)]
pub struct Project {
    builder: Robot,
    kind: KindId,
    /// The builder follows this, as the ground comes into sight and the choice improves.
    site: Rc<Cell<IVec2>>,
}

impl Project {
    /// Sends the bot that can be there first.
    pub fn start(
        game: &Game,
        site: IVec2,
        tasks: &mut Tasks,
        survey: &Rc<RefCell<Survey>>,
    ) -> Option<Self> {
        let builder = game.bots().min_by_key(|bot| bot.at().steps_to(site) * bot.step_points())?;
        let kind = builder.blueprint()?;
        let site = Rc::new(Cell::new(site));
        let project = Self { builder, kind, site };
        let bot = project.builder.clone();
        let site = project.site.clone();
        let survey = survey.clone();
        tasks.assign(&project.builder, async move {
            race(build(&bot, kind, &site, &survey), bot.game().sleep(PATIENCE_TICKS)).await;
        });
        Some(project)
    }

    pub fn builder(&self) -> &Robot {
        &self.builder
    }

    pub fn move_to(&self, site: IVec2) {
        self.site.set(site);
    }

    /// What the bank must keep for it.
    pub fn price(&self) -> i64 {
        self.builder.game().price(self.kind)
    }

    /// Whether its task has ended or been dropped, which leaves nobody else holding the site.
    pub fn is_over(&self) -> bool {
        Rc::strong_count(&self.site) == 1
    }
}

async fn build(bot: &Robot, kind: KindId, site: &Cell<IVec2>, survey: &RefCell<Survey>) {
    bot.claim(None);
    loop {
        if !strike(bot, &survey.borrow()) {
            match break_ground(bot, kind, site.get()) {
                Err(Reason::NoPoints | Reason::Occupied | Reason::CannotAfford) => {}
                _ => return,
            }
        }
        bot.game().next_tick().await;
    }
}

/// One tick of walking to the site, clearing it and building. Ore under a base is lost, so a wait
/// for the bank is spent on mining it.
fn break_ground(bot: &Robot, kind: KindId, site: IVec2) -> Result<(), Reason> {
    bot.head_for(beside(site))?;
    let Some(dir) = bot.at().dir_to(site) else {
        let aside = bot.game().rng().dirs().into_iter().any(|dir| bot.go(dir).is_ok());
        return Err(if aside { Reason::NoPoints } else { Reason::Occupied });
    };
    match bot.build_at(kind, dir) {
        Err(Reason::Blocked) => bot.mine(site).and(Err(Reason::NoPoints)),
        Err(Reason::CannotAfford) => {
            bot.mine(site).or_else(|_| bot.mine_nearby(1)).ok();
            Err(Reason::CannotAfford)
        }
        built => built,
    }
}

/// The place where an outpost would save the most hauling, if that is worth its price.
pub fn best_site(game: &Game, survey: &Survey) -> Option<IVec2> {
    let bot = game.bots().next()?;
    let kind = bot.blueprint()?;
    let bases: Vec<_> =
        game.bases().map(|base| base.at()).chain(survey.rival_bases.clone()).collect();
    let spacing = game.kind(kind).spacing;
    let mut places: Vec<_> = (survey.veins.iter())
        .filter(|vein| bases.iter().all(|base| base.steps_to(vein.at) > spacing))
        .collect();
    places.sort_by_key(|vein| std::cmp::Reverse(vein.bulk()));
    // Ore times the points that it need not be hauled.
    let saving = |site: IVec2| -> u64 {
        let near = survey.veins.iter().filter(|vein| vein.at.steps_to(site) <= CATCHMENT);
        near.map(|vein| {
            let shorter = vein.haul.saturating_sub(vein.at.steps_to(site) * 3 / 2 + 2);
            u64::from(vein.bulk()) * u64::from(shorter.min(30))
        })
        .sum()
    };
    let (saved, site) = (places.iter().take(CANDIDATES))
        .map(|vein| (saving(vein.at) * 100 / u64::from(100 + vein.haul), vein.at))
        .max_by_key(|&(saved, _)| saved)?;
    // Nobody can haul more than the fleet has time for.
    let ticks = game.ticks_left().min(1000).saturating_sub(40) * game.bots().count() as u64 / 4;
    let ticks_saved = (saved / u64::from(bot.kind().cargo.max(1))).min(ticks);
    let gain = ticks_saved * u64::from(survey.wage());
    (gain as i64 > game.price(kind)).then_some(site)
}
