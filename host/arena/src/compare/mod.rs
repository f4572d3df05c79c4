//! Is one bot stronger than another?

#[cfg(test)]
mod simulation;

use std::cmp::Ordering;
use std::ops::ControlFlow;

use orebit_runtime::Bot;

use crate::error::{Listener, Result};
use crate::game::Stage;
use crate::interval::{Estimate, Mean, Sampling};
use crate::job::Digest;
use crate::pairs::{Pair, PairPlayer};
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
    /// Each bot's mean score, summed over its seats, if any pair was scored.
    pub mean_scores: Option<[f64; 2]>,
    /// How far the first of those is ahead. Its interval takes each pair as one sample, so the luck
    /// of the map and of the seats drops out.
    pub score_gap: Option<Estimate>,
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
}

/// Adds up pairs into a [`Comparison`].
pub(crate) struct Scorekeeper {
    found: Comparison,
    pairs: PairCounts,
    scores: [Mean; 2],
    gap: Mean,
}

impl Scorekeeper {
    pub fn new(seats: &Seats) -> Self {
        let found = Comparison {
            verdict: Verdict::Undecided,
            wins: 0,
            draws: 0,
            losses: 0,
            unfinished_pairs: 0,
            win_rate: None,
            mean_scores: None,
            score_gap: None,
            faulty_games: [0; 2],
            clock_losses: [0; 2],
            worst_losses: Vec::new(),
            seats: seats.clone(),
        };
        let pairs = PairCounts::default();
        Self { found, pairs, scores: Default::default(), gap: Mean::default() }
    }

    /// Counts a pair, or with `None` one that is unfinished.
    pub fn count(&mut self, pair: Option<&Pair>) {
        let found = &mut self.found;
        let Some(pair) = pair else { return found.unfinished_pairs += 1 };
        for ([first, second], swapped) in pair.games.into_iter().zip([false, true]) {
            match first.rank.cmp(&second.rank) {
                Ordering::Less => found.wins += 1,
                Ordering::Equal => found.draws += 1,
                Ordering::Greater => found.losses += 1,
            }
            found.faulty_games[0] += u64::from(first.faults > 0);
            found.faulty_games[1] += u64::from(second.faults > 0);
            let loser = if first.rank > second.rank { 0 } else { 1 };
            if [first, second][loser].unloaded.is_some() {
                found.clock_losses[loser] += 1;
            } else if loser == 0 {
                let scores = [first.score, second.score];
                found.worst_losses.push(Loss { seed: pair.seed, swapped, scores });
            }
        }
        found.worst_losses.sort_by_key(|loss| loss.scores[0].saturating_sub(loss.scores[1]));
        found.worst_losses.truncate(WORST_LOSSES);
        self.pairs.0[pair.half_points()] += 1;
        self.scores.iter_mut().zip(pair.mean_scores()).for_each(|(mean, score)| mean.add(score));
        self.gap.add(pair.gap());
    }

    /// Applies the sequential test, and breaks off once it has an answer.
    fn test(&mut self, margin_elo: f64) -> ControlFlow<()> {
        self.found.verdict = self.pairs.verdict(margin_elo);
        match self.found.verdict {
            Verdict::Undecided => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }

    pub fn finish(self, sampling: Sampling) -> Comparison {
        let [first, second] = self.scores.map(|mean| mean.value());
        Comparison {
            verdict: match self.found.verdict {
                Verdict::Undecided => self.pairs.final_verdict(),
                verdict => verdict,
            },
            win_rate: self.pairs.estimate(sampling),
            mean_scores: first.zip(second).map(Into::into),
            score_gap: self.gap.estimate(sampling),
            ..self.found
        }
    }
}

/// Plays pairs of games, each on one seed with the sides swapped, until the test has an answer.
pub fn compare(
    stage: &Stage,
    bots: [&Bot; 2],
    options: &CompareOptions,
    listener: Listener<'_>,
) -> Result<Comparison> {
    let most = options.games / 2;
    let mut player =
        PairPlayer::start(stage, options.seats.as_ref(), options.threads, 2 * most, listener)?;
    bots.into_iter().try_for_each(|bot| player.check(bot))?;
    let secret = Digest::of_seed(options.seed);
    let mut keeper = Scorekeeper::new(&player.seats);
    player.play((0..most).map(|pair| (secret.derive_seed(&pair), bots)), |pair| {
        keeper.count(pair.as_ref());
        keeper.test(options.margin)
    })?;
    Ok(keeper.finish(Sampling::Sequential))
}
