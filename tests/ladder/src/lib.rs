//! Plays the built-in bots and the cheap strategies against each other in `mining`, natively.
//!
//! A native bot gives the same commands as its module, so these are the sandbox's results too.

mod cheap;

use std::error::Error;
use std::fmt;
use std::ops::Range;

use orebit_core::{Entrant, Match, Plan, Script, Summary, list_levels};
use orebit_sdk::link_bot;

type Link = fn() -> Box<dyn Script>;

const BOTS: [(&str, Link); 9] = [
    ("idle", link_bot::<orebit_bot_idle::Idle>),
    ("wanderer", link_bot::<orebit_bot_wanderer::Wanderer>),
    ("miner", link_bot::<orebit_bot_miner::Miner>),
    ("foreman", link_bot::<orebit_bot_foreman::Foreman>),
    ("raider", link_bot::<orebit_bot_raider::Raider>),
    ("blocker", link_bot::<cheap::Blocker>),
    ("rusher", link_bot::<cheap::Rusher>),
    ("chain", link_bot::<cheap::Chain>),
    ("turtle", link_bot::<cheap::Turtle>),
];

/// Each built-in bot, and the one on the rung below.
pub const RUNGS: [[&str; 2]; 3] =
    [["miner", "wanderer"], ["foreman", "miner"], ["raider", "foreman"]];

/// The cheap strategies.
pub const CHEAP: [&str; 4] = ["blocker", "rusher", "chain", "turtle"];

/// A bot by name, with any parameters after it, as in `miner,return_at=800`.
pub fn entrant(bot: &str) -> Result<Entrant, Box<dyn Error>> {
    let mut parts = bot.split(',');
    let name = parts.next().unwrap_or_default();
    let Some((_, link)) = BOTS.iter().find(|(known, _)| *known == name) else {
        let known = BOTS.map(|(name, _)| name).join(", ");
        return Err(format!("there is no bot {name:?}; the bots are {known}").into());
    };
    let pairs = parts.map(|part| part.split_once('=').unwrap_or((part, "")));
    Ok(pairs.fold(Entrant::new(name, link()), |entrant, (key, value)| entrant.param(key, value)))
}

/// `mining`, with its default settings.
pub fn plan(seed: u64) -> Result<Plan, Box<dyn Error>> {
    Ok(Plan::new(&list_levels(&mut *orebit_levels::link())?[0], seed))
}

/// Plays one match. A bot's fault is an error.
pub fn play(plan: Plan, bots: &[&str]) -> Result<Summary, Box<dyn Error>> {
    let players = bots.iter().map(|bot| entrant(bot)).collect::<Result<_, _>>()?;
    let mut game = Match::start(plan, orebit_levels::link(), players)?;
    while !game.is_over() {
        game.step()?;
    }
    let summary = game.summary();
    for player in &summary.players {
        if let Some(report) = player.faults.first() {
            let (name, seed, message) = (&player.name, summary.seed, &report.fault.message);
            return Err(format!("{name}, seed {seed}, tick {}: {message}", report.tick).into());
        }
    }
    Ok(summary)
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
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, [won, lost]) = (self.games.max(1), self.wins);
        let [first, second] = self.scores.map(|sum| sum / games as i64);
        let (share, drawn) = (100.0 * won as f64 / games as f64, self.games - won - lost);
        write!(
            f,
            "{share:5.1}%  won {won}, lost {lost}, drew {drawn}; mean scores {first} and {second}"
        )
    }
}

/// Plays each seed from both seats. A bot against itself plays each once, and the sides are then
/// the seats.
pub fn duel(bots: [&str; 2], seeds: Range<u64>) -> Result<Tally, Box<dyn Error>> {
    let mut tally = Tally::default();
    let seatings: &[[usize; 2]] = if bots[0] == bots[1] { &[[0, 1]] } else { &[[0, 1], [1, 0]] };
    for seed in seeds {
        for sides in seatings {
            let players = play(plan(seed)?, &sides.map(|side| bots[side]))?.players;
            tally.games += 1;
            for (seat, &side) in sides.iter().enumerate() {
                tally.wins[side] += u64::from(players[1 - seat].rank > 1);
                tally.scores[side] += players[seat].score;
            }
        }
    }
    Ok(tally)
}
