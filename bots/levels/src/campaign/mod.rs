//! The campaign: levels for one player, each of which needs one more part of the bot SDK.

mod basics;
mod crates;
mod fights;
mod gravity;
mod maze;
mod pistons;

pub use basics::{FirstOre, FirstSteps, Outpost, Workforce};
pub use crates::Crates;
pub use fights::{Hunt, LastStand};
pub use gravity::{Gravity, Ledge, Tower, Undermine};
pub use maze::Maze;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{
    Kind, KindId, Legend, Level, Op, Rules, Seat, Settings, Spec, TextMap, Tile, Verdict, World,
};
pub use pistons::Pistons;

const PLAYER: Seat = Seat(1);
const BOT: KindId = KindId(0);
const BASE: KindId = KindId(1);
/// Floor with the tag that marks an exit or a plate.
const GOAL: Tile = Tile::FLOOR.with_tag(1);

/// How a lesson ended, and the sentence that says so.
type Outcome = (Verdict, &'static str);

const STOPPED: Outcome = (Verdict::Lost, "The match was stopped before the goal was met.");

/// What sets one level of the campaign apart. [`Stage`] does the rest.
pub trait Lesson: Default + 'static {
    const BRIEFING: &str;
    /// The outcome if time runs out first.
    const TIME_UP: Outcome = (Verdict::Lost, "Time ran out.");

    fn spec() -> Spec<Stage<Self>>;
    fn configure(&mut self, settings: &Settings) -> Result<Rules, String>;
    fn prepare(&mut self, world: &World);
    fn resume(&mut self, _world: &World) {}
    fn animate(&mut self, _world: &World) {}
    fn resolve(&mut self, _world: &World) {}
    /// The outcome, once the world as it stands decides it.
    fn outcome(&self, world: &World) -> Option<Outcome>;
}

/// A lesson as a level: it briefs the player, and ends the match with the outcome.
#[derive(Default)]
pub struct Stage<L> {
    lesson: L,
    /// The lesson's own length, which the host may have cut short.
    ticks: u64,
}

impl<L: Lesson> Level for Stage<L> {
    fn spec() -> Spec<Self> {
        L::spec()
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        self.lesson.configure(settings).inspect(|rules| self.ticks = rules.ticks)
    }

    fn prepare(&mut self, world: &World) {
        self.lesson.prepare(world);
        world.environment.brief(L::BRIEFING);
    }

    fn resume(&mut self, world: &World) {
        self.lesson.resume(world);
    }

    fn animate(&mut self, world: &World) {
        match self.lesson.outcome(world) {
            Some(outcome) => conclude(world, outcome),
            None => self.lesson.animate(world),
        }
    }

    fn resolve(&mut self, world: &World) {
        self.lesson.resolve(world);
    }

    fn finish(&mut self, world: &World) {
        if !world.environment.has_ended() {
            let unfinished =
                if world.environment.tick() > self.ticks { L::TIME_UP } else { STOPPED };
            conclude(world, self.lesson.outcome(world).unwrap_or(unfinished));
        }
    }
}

fn conclude(world: &World, (verdict, text): Outcome) {
    world.environment.end(verdict, (verdict == Verdict::Won).then_some(PLAYER), text);
}

/// The campaign's own numbers, which stay put when those of `mining` are tuned.
fn rules(size: IVec2, ticks: u64) -> Rules {
    let mut bot = Kind::new("bot", 'b');
    bot.unit = true;
    bot.health = 100;
    bot.points = 2;
    bot.cargo = 1000;
    bot.damage = 20;
    bot.cost = 500;
    bot.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer, Op::Attack]);
    let mut base = Kind::new("base", 'B');
    base.banks = true;
    base.health = 600;
    base.points = 1;
    base.cost = 2000;
    base.spacing = 8;

    let mut rules = Rules::default();
    rules.width = size.x as u32;
    rules.height = size.y as u32;
    rules.ticks = ticks;
    // A cell as large as the map shows all of it.
    rules.cell = size.max_element() as u32;
    rules.max_players = 1;
    rules.kinds = vec![bot, base];
    rules
}

fn legend() -> Legend {
    Legend::default().entity('b', BOT, PLAYER).home('B', BASE, PLAYER).tile('>', GOAL)
}

/// Keeps a drawn map for `prepare`, and gives the rules that fit it.
fn drawn(map: &mut TextMap, text: &str, legend: Legend, ticks: u64) -> Result<Rules, String> {
    *map = TextMap::parse(text, &legend)?;
    Ok(rules(map.size(), ticks))
}

/// Won once a bot stands on an exit, and lost once there is no bot.
fn reach_the_exit(world: &World) -> Option<Outcome> {
    let fleet = world.entities.owned_by(PLAYER);
    if fleet.iter().any(|bot| world.grid.get(bot.at).tag == GOAL.tag) {
        return Some((Verdict::Won, "The bot reached the exit."));
    }
    fleet.is_empty().then_some((Verdict::Lost, "The bot was destroyed."))
}
