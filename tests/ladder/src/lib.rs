//! Plays the built-in bots and the cheap strategies against each other, natively.
//!
//! A native bot gives the same commands as its module, so these are the sandbox's results too.

mod cheap;

use std::error::Error;
use std::fmt;
use std::ops::Range;

use orebit_core::{Entrant, Match, Plan, Script, Summary, list_levels};
use orebit_sdk::link_bot;

type Link = fn() -> Box<dyn Script>;

const BOTS: [(&str, Link); 10] = [
    ("idle", link_bot::<orebit_bot_idle::Idle>),
    ("wanderer", link_bot::<orebit_bot_wanderer::Wanderer>),
    ("miner", link_bot::<orebit_bot_miner::Miner>),
    ("foreman", link_bot::<orebit_bot_foreman::Foreman>),
    ("raider", link_bot::<orebit_bot_raider::Raider>),
    ("champion", link_bot::<orebit_bot_champion::Champion>),
    ("blocker", link_bot::<cheap::Blocker>),
    ("rusher", link_bot::<cheap::Rusher>),
    ("chain", link_bot::<cheap::Chain>),
    ("turtle", link_bot::<cheap::Turtle>),
];

/// The outpost rush: one robot walks to the middle while the others bank the price of an outpost,
/// unseen quarters are guessed by mirroring, and each robot takes the ore that pays best.
///
/// `champion` does all of that, so the strongest rush is its code, with no fights but in self-defence
/// and no thought of the rival's ore. The second line is tuned for playing so.
const RUSH: &str = "champion,opening=rush,temper=0,finish=0,contest=0,fear=0,\
    load=961,full=95,leave=51,migrate=69,top_up=100,hire=33,share=66,staff=6,expand=19,reserve=16";

/// Each built-in bot, and the one on the rung below.
pub const RUNGS: [[&str; 2]; 4] =
    [["miner", "wanderer"], ["foreman", "miner"], ["raider", "foreman"], ["champion", "raider"]];

/// The cheap strategies.
pub const CHEAP: [&str; 4] = ["blocker", "rusher", "chain", "turtle"];

/// The three openings of `expedition`.
pub const OPENINGS: [&str; 3] =
    ["champion,opening=rush", "champion,opening=swarm", "champion,opening=drills"];

/// A name, and the `NAME=VALUE` pairs after it.
fn split(text: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let mut parts = text.split(',');
    let name = parts.next().unwrap_or_default();
    (name, parts.map(|part| part.split_once('=').unwrap_or((part, ""))))
}

/// A bot by name, with any parameters after it, as in `miner,return_at=800`.
pub fn entrant(bot: &str) -> Result<Entrant, Box<dyn Error>> {
    let (name, pairs) = split(if bot == "outpost-rush" { RUSH } else { bot });
    let Some((_, link)) = BOTS.iter().find(|(known, _)| *known == name) else {
        let known = BOTS.map(|(name, _)| name).join(", ");
        return Err(
            format!("there is no bot {name:?}; the bots are {known} and outpost-rush").into()
        );
    };
    Ok(pairs.fold(Entrant::new(name, link()), |entrant, (key, value)| entrant.param(key, value)))
}

/// `mining`, with its default settings.
pub fn plan(seed: u64) -> Result<Plan, Box<dyn Error>> {
    plan_of("mining", seed)
}

/// A level by name, with any settings after it, as in `expedition,land=basin`.
pub fn plan_of(level: &str, seed: u64) -> Result<Plan, Box<dyn Error>> {
    let (name, mut pairs) = split(level);
    let levels = list_levels(&mut *orebit_levels::link())?;
    let spec = levels.iter().find(|spec| spec.name == name);
    let plan = Plan::new(spec.ok_or(format!("there is no level {name:?}"))?, seed);
    Ok(pairs.try_fold(plan, |plan, (key, value)| plan.set(key, value))?)
}

/// Plays one match. A bot's fault is an error.
pub fn play(plan: Plan, bots: &[&str]) -> Result<Summary, Box<dyn Error>> {
    play_halves(plan, bots).map(|[_, end]| end)
}

/// Plays one match, and says how it stood at half time and at the end.
fn play_halves(plan: Plan, bots: &[&str]) -> Result<[Summary; 2], Box<dyn Error>> {
    let players = bots.iter().map(|bot| entrant(bot)).collect::<Result<_, _>>()?;
    let mut game = Match::start(plan, orebit_levels::link(), players)?;
    let mut half = game.summary();
    while !game.is_over() {
        game.step()?;
        if game.world().tick() == game.world().rules().ticks / 2 {
            half = game.summary();
        }
    }
    let summary = game.summary();
    for player in &summary.players {
        if let Some(report) = player.faults.first() {
            let (name, seed, message) = (&player.name, summary.seed, &report.fault.message);
            return Err(format!("{name}, seed {seed}, tick {}: {message}", report.tick).into());
        }
    }
    Ok([half, summary])
}

/// The games between two sides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// How many were played.
    pub games: u64,
    /// How many each side won outright.
    pub wins: [u64; 2],
    /// The sum of each side's scores.
    pub scores: [i64; 2],
    /// How many were lost by the side with the higher score at half time.
    pub comebacks: u64,
}

impl Tally {
    /// Whether a side won at least this share of the games, in percent.
    pub fn took(&self, side: usize, percent: u64) -> bool {
        self.wins[side] * 100 >= self.games * percent
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, [won, lost]) = (self.games.max(1), self.wins);
        let [first, second] = self.scores.map(|sum| sum / games as i64);
        let (share, drawn) = (100.0 * won as f64 / games as f64, self.games - won - lost);
        write!(
            f,
            "{share:5.1}%  won {won}, lost {lost}, drew {drawn}; mean scores {first} and {second}; \
             the leader at half time lost {}",
            self.comebacks
        )
    }
}

/// Plays each seed from both seats. A bot against itself plays each once, and the sides are then
/// the seats.
pub fn duel(level: &str, bots: [&str; 2], seeds: Range<u64>) -> Result<Tally, Box<dyn Error>> {
    let mut tally = Tally::default();
    let seatings: &[[usize; 2]] = if bots[0] == bots[1] { &[[0, 1]] } else { &[[0, 1], [1, 0]] };
    for seed in seeds {
        for sides in seatings {
            let [half, end] = play_halves(plan_of(level, seed)?, &sides.map(|side| bots[side]))?;
            let players = end.players;
            tally.games += 1;
            for (seat, &side) in sides.iter().enumerate() {
                tally.wins[side] += u64::from(players[1 - seat].rank > 1);
                tally.scores[side] += players[seat].score;
                let led = half.players[seat].score > half.players[1 - seat].score;
                tally.comebacks += u64::from(led && players[seat].rank > 1);
            }
        }
    }
    Ok(tally)
}
