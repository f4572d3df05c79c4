//! Is one bot stronger than another?

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use orebit_runtime::Bot;
use serde::Serialize;

use crate::error::{ArenaError, Event, Listener, Result};
use crate::executor::{Executor, GameThreads};
use crate::game::{ReadyGame, Stage};
use crate::job::{Digest, Job, Outcome, Player};
use crate::seats::Seats;
use crate::sprt::{self, PairCounts, Verdict};

const WORST_LOSSES: usize = 3;

/// How to compare two bots.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CompareOptions {
    /// Every map's seed derives from it.
    pub seed: u64,
    /// The most games to play. An odd one is left out, since they go in pairs.
    pub games: u64,
    /// The smallest gap worth finding, in Elo.
    pub margin: f64,
    /// How many games to play at once. It changes no result.
    pub threads: usize,
    /// Who fills each seat, with two sides. The default is a side for each of the level's teams,
    /// or else one seat each.
    pub seats: Option<Seats>,
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self { seed: 0, games: 2000, margin: 50.0, threads: 1, seats: None }
    }
}

/// A game that the first bot lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The game's seed.
    pub seed: u64,
    /// Whether the bots had changed sides, so that the second sat in seat 1.
    pub swapped: bool,
    /// The first bot's score, and the second's, each summed over its seats.
    pub scores: [i64; 2],
}

/// A measured value, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    fn new([low, value, high]: [f64; 3]) -> Self {
        Self { value, low, high }
    }
}

/// What a comparison found, from the first bot's side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The test's answer.
    pub verdict: Verdict,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Pairs left out because a game was unfinished.
    pub unfinished_pairs: u64,
    /// The share of the points, if any pair was scored.
    pub win_rate: Option<Estimate>,
    /// How many games each bot had a fault in.
    pub faulty_games: [u64; 2],
    /// How many games each bot lost by the clock.
    pub clock_losses: [u64; 2],
    /// The losses on the board by the widest margins, worst first.
    pub worst_losses: Vec<Loss>,
    /// Who filled each seat. The first bot had side 0 in the first game of each pair.
    pub seats: Seats,
}

impl Comparison {
    /// How many games were scored.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The win rate and its interval as gaps in Elo, which are infinite at 0 and 1.
    pub fn elo(&self) -> Option<Estimate> {
        self.win_rate.map(|rate| Estimate::new([rate.low, rate.value, rate.high].map(sprt::elo)))
    }

    /// Counts a pair, and gives the first bot's half points, or else why it cannot be scored.
    fn count(&mut self, seed: u64, games: [(Job, Outcome); 2]) -> Result<usize, String> {
        let [straight, swapped] = games.map(|(job, outcome)| match outcome {
            Outcome::Finished { seats, .. } => Ok(job.side_scores(&seats)),
            Outcome::Unfinished { reason, .. } => Err(reason),
        });
        let mut half_points = 0;
        for (sides, swapped) in [(straight?, false), (swapped?, true)] {
            let first = sides[usize::from(swapped)];
            let second = sides[usize::from(!swapped)];
            let (count, earned) = match first.rank.cmp(&second.rank) {
                Ordering::Less => (&mut self.wins, 2),
                Ordering::Equal => (&mut self.draws, 1),
                Ordering::Greater => (&mut self.losses, 0),
            };
            *count += 1;
            half_points += earned;
            self.faulty_games[0] += u64::from(first.faults > 0);
            self.faulty_games[1] += u64::from(second.faults > 0);
            let loser = if first.rank > second.rank { 0 } else { 1 };
            if [first, second][loser].unloaded.is_some() {
                self.clock_losses[loser] += 1;
            } else if loser == 0 {
                self.worst_losses.push(Loss { seed, swapped, scores: [first.score, second.score] });
            }
        }
        self.worst_losses.sort_by_key(|loss| loss.scores[0].saturating_sub(loss.scores[1]));
        self.worst_losses.truncate(WORST_LOSSES);
        Ok(half_points)
    }
}

/// Plays pairs of games, each on one seed with the sides swapped, until the test has an answer.
pub fn compare(
    stage: &Stage,
    bots: [&Bot; 2],
    options: &CompareOptions,
    listener: Listener<'_>,
) -> Result<Comparison> {
    let seats = options.seats.clone().map_or_else(|| stage.default_seats(None), Ok)?;
    if seats.side_count() != 2 {
        return Err(ArenaError::Input(format!(
            "a comparison has two sides, and the seats {seats} have {}: give other --seats, or \
            play a tournament",
            seats.side_count()
        )));
    }
    let terms = stage.terms_for(&seats)?;
    for bot in bots {
        if let Some(objection) = stage.objection(bot, seats.count())? {
            return Err(ArenaError::Input(format!("{}: {objection}", bot.name)));
        }
    }
    let secret = Digest::of_seed(options.seed);
    let most = options.games / 2;
    let mut seeds = (0..most).map(|pair| secret.derive_seed(&pair));
    let mut executor = GameThreads::start(options.threads)?;
    let mut waiting = VecDeque::new();
    let mut arrived = HashMap::new();
    let mut pairs = PairCounts::default();
    let mut found = Comparison {
        verdict: Verdict::Undecided,
        wins: 0,
        draws: 0,
        losses: 0,
        unfinished_pairs: 0,
        win_rate: None,
        faulty_games: [0; 2],
        clock_losses: [0; 2],
        worst_losses: Vec::new(),
        seats: seats.clone(),
    };
    // One bot may play itself, and must still be two sides.
    let players = [0, 1].map(|bot| Player { name: bot.to_string(), ..Player::of(bots[bot]) });
    // Pairs count in the order dealt: short games finish first, and would bias the test.
    for done in 1..=most {
        for seed in seeds.by_ref().take(executor.capacity() - waiting.len()) {
            let games = [[0, 1], [1, 0]].map(|order: [usize; 2]| {
                let seated = || seats.sides().iter().map(|&side| order[side]);
                let job =
                    Job::new(&terms, seed, seated().map(|bot| players[bot].clone()).collect());
                let programs = seated().map(|bot| bots[bot].program.clone()).collect();
                ReadyGame { job, stage: stage.clone(), programs, recorded: false }
            });
            waiting.push_back((seed, games.each_ref().map(|game| game.job.clone())));
            games.into_iter().try_for_each(|game| executor.submit(game))?;
        }
        let Some((seed, [straight, swapped])) = waiting.pop_front() else { break };
        let mut wait_for = |job: Job| loop {
            if let Some(outcome) = arrived.remove(&job.key()) {
                return Ok::<_, ArenaError>((job, outcome));
            }
            executor.collect(&mut |played| {
                arrived.insert(played.key, played.outcome);
                Ok(())
            })?;
        };
        match found.count(seed, [wait_for(straight)?, wait_for(swapped)?]) {
            Ok(half_points) => pairs.0[half_points] += 1,
            Err(reason) => {
                found.unfinished_pairs += 1;
                listener(Event::Warning(format!("a game on seed {seed} is unfinished: {reason}")));
            }
        }
        listener(Event::Progress { done: 2 * done, total: 2 * most });
        found.verdict = pairs.verdict(options.margin);
        if found.verdict != Verdict::Undecided {
            break;
        }
    }
    if found.verdict == Verdict::Undecided {
        found.verdict = pairs.final_verdict();
    }
    Ok(Comparison { win_rate: pairs.estimate().map(Estimate::new), ..found })
}
