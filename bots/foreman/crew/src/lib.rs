//! An economy for `mining`, as one straight-line task per bot: survey, mine, bank and expand.
//!
//! It is apart from the foreman because a module can export only one bot.

mod jobs;
mod outposts;
mod survey;

use std::cell::RefCell;
use std::rc::Rc;

use orebit_sdk::prelude::*;
use outposts::Project;
use survey::Survey;

/// How many bots each base should have before the crew saves for another.
const BOTS_PER_BASE: u32 = 4;

/// Runs a fleet's mining and building.
///
/// | Parameter | Default | Means |
/// |---|---|---|
/// | `fleet` | 60 | the most bots that it builds up to |
/// | `outposts` | 8 | the most outposts that it builds |
#[derive(Debug)]
pub struct Crew {
    tasks: Tasks,
    survey: Rc<RefCell<Survey>>,
    project: Option<Project>,
    fleet: u32,
    outposts: u32,
}

impl Crew {
    /// Reads the parameters.
    pub fn new(params: &mut Params) -> Self {
        Self {
            tasks: Tasks::new(),
            survey: Rc::new(RefCell::new(Survey::new())),
            project: None,
            fleet: params.get_in("fleet", 60, 0..=1_000_000),
            outposts: params.get_in("outposts", 8, 0..=1000),
        }
    }

    /// Takes in what is new. Call it first on each tick.
    pub fn look(&mut self, game: &Game) {
        let fresh = self.survey.borrow_mut().update(game);
        self.project.take_if(|project| project.is_over());
        if fresh {
            self.plan_outpost(game);
        }
    }

    /// The ore that a working bot has lately been earning in a tick.
    pub fn wage(&self) -> u32 {
        self.survey.borrow().wage()
    }

    /// Whether an entity is a creature, or has lately attacked the fleet.
    pub fn is_hostile(&self, other: &Entity) -> bool {
        self.survey.borrow().is_hostile(other)
    }

    /// Gives the tick's orders to the bases, and to every bot but those that are `away`.
    pub fn work(&mut self, game: &Game, away: &[Robot]) {
        for bot in game.bots() {
            if away.contains(&bot) {
                self.tasks.cancel(&bot);
                bot.claim(None);
            } else if !self.tasks.is_busy(&bot) {
                self.tasks.assign(&bot, jobs::work(bot.clone(), self.survey.clone()));
            }
        }
        self.tasks.poll();
        self.hire(game);
    }

    fn plan_outpost(&mut self, game: &Game) {
        let built = (game.bases().count() as u32).saturating_sub(1);
        let staffed = game.bots().count() as u32 >= BOTS_PER_BASE * (built + 1);
        if built >= self.outposts || !staffed {
            return;
        }
        let site = outposts::best_site(game, &self.survey.borrow());
        match (&self.project, site) {
            (Some(project), Some(site)) => project.move_to(site),
            (Some(project), None) => self.tasks.cancel(project.builder()),
            (None, Some(site)) => {
                self.project = Project::start(game, site, &mut self.tasks, &self.survey);
            }
            (None, None) => {}
        }
    }

    /// Builds a bot, at the base with the most to do, if it should earn more than its price.
    fn hire(&self, game: &Game) {
        let survey = self.survey.borrow();
        let Some(base) = survey.busiest_base() else { return };
        let Some(kind) = base.blueprint() else { return };
        let price = game.price(kind);
        let bots = game.bots().count() as u32;
        let saving = self.project.as_ref().map_or(0, Project::price);
        // A new bot partly takes ore that the others would have got to anyway.
        let ticks = game.ticks_left().min(1000).saturating_sub(20) as i64;
        let earnings = i64::from(survey.wage()) * ticks * 2 / 5;
        let share = survey.ore_left() / i64::from(bots + 1) / 2;
        if bots < self.fleet && game.bank() >= price + saving && earnings.min(share) > price {
            base.build(kind).ok();
        }
    }
}
