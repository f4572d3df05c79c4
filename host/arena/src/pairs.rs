//! Plays pairs of games between two bots: one seed, with the sides swapped.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use orebit_runtime::Bot;

use crate::error::{ArenaError, Event, Listener, Result};
use crate::executor::{Executor, GameThreads};
use crate::game::{ReadyGame, Stage};
use crate::job::{Digest, Job, Outcome, Player, Score, Terms};
use crate::seats::Seats;

/// A pair that has been played.
pub(crate) struct Pair {
    pub seed: u64,
    /// The first bot's result and the second's: with the first in seat 1, and then swapped.
    pub games: [[Score; 2]; 2],
}

impl Pair {
    /// The first bot's half points, from 0 to 4.
    pub fn half_points(&self) -> usize {
        let earned = |[first, second]: &[Score; 2]| {
            usize::from(first.rank <= second.rank) + usize::from(first.rank < second.rank)
        };
        self.games.iter().map(earned).sum()
    }

    /// Each bot's mean score in the two games.
    pub fn mean_scores(&self) -> [f64; 2] {
        [0, 1].map(|bot| self.games.iter().map(|game| game[bot].score as f64).sum::<f64>() / 2.0)
    }

    /// How far the first bot's mean score is ahead.
    pub fn gap(&self) -> f64 {
        let [first, second] = self.mean_scores();
        first - second
    }
}

pub(crate) struct PairPlayer<'a> {
    stage: &'a Stage,
    terms: Terms,
    pub seats: Seats,
    executor: GameThreads,
    /// A list for each job, since one job can be dealt twice.
    arrived: HashMap<Digest, Vec<Outcome>>,
    listener: Listener<'a>,
    games_played: u64,
    most_games: u64,
}

impl<'a> PairPlayer<'a> {
    /// `most_games` is the total that progress is counted against.
    pub fn start(
        stage: &'a Stage,
        seats: Option<&Seats>,
        threads: usize,
        most_games: u64,
        listener: Listener<'a>,
    ) -> Result<Self> {
        let seats = seats.cloned().map_or_else(|| stage.default_seats(None), Ok)?;
        if seats.side_count() != 2 {
            return Err(ArenaError::Input(format!(
                "a comparison has two sides, and the seats {seats} have {}: give other --seats, or \
                play a tournament",
                seats.side_count()
            )));
        }
        Ok(Self {
            stage,
            terms: stage.terms_for(&seats)?,
            seats,
            executor: GameThreads::start(threads)?,
            arrived: HashMap::new(),
            listener,
            games_played: 0,
            most_games,
        })
    }

    /// Fails if a bot refuses its parameters.
    pub fn check(&self, bot: &Bot) -> Result<()> {
        match self.stage.objection(bot, self.seats.count())? {
            Some(objection) => Err(ArenaError::Input(format!("{}: {objection}", bot.name))),
            None => Ok(()),
        }
    }

    /// Plays a pair for each seed until `take` breaks off. It is given `None` for a pair with an
    /// unfinished game. Pairs come in the order dealt: short games finish first, and would bias
    /// whatever is counted.
    pub fn play<'b>(
        &mut self,
        mut deals: impl Iterator<Item = (u64, [&'b Bot; 2])>,
        mut take: impl FnMut(Option<Pair>) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut waiting = VecDeque::new();
        loop {
            for (seed, bots) in deals.by_ref().take(self.executor.capacity() - waiting.len()) {
                waiting.push_back([self.deal(seed, bots, [0, 1])?, self.deal(seed, bots, [1, 0])?]);
            }
            let Some([straight, swapped]) = waiting.pop_front() else { return Ok(()) };
            let seed = straight.seed;
            let pair = match (self.wait_for(&straight)?, self.wait_for(&swapped)?) {
                (Ok(one), Ok(two)) => {
                    Some(Pair { seed, games: [[one[0], one[1]], [two[1], two[0]]] })
                }
                (Err(reason), _) | (_, Err(reason)) => {
                    let warning = format!("a game on seed {seed} is unfinished: {reason}");
                    (self.listener)(Event::Warning(warning));
                    None
                }
            };
            self.games_played += 2;
            (self.listener)(Event::Progress { done: self.games_played, total: self.most_games });
            if take(pair).is_break() {
                return Ok(());
            }
        }
    }

    /// Starts a game in which each side is played by the bot that `order` names.
    fn deal(&mut self, seed: u64, bots: [&Bot; 2], order: [usize; 2]) -> Result<Job> {
        let seated = || self.seats.sides().iter().map(|&side| order[side]);
        // One bot may play itself, and must still be two sides.
        let player = |bot: usize| Player { name: bot.to_string(), ..Player::of(bots[bot]) };
        let job = Job::new(&self.terms, seed, seated().map(player).collect());
        let programs = seated().map(|bot| bots[bot].program.clone()).collect();
        let stage = self.stage.clone();
        self.executor.submit(ReadyGame { job: job.clone(), stage, programs, recorded: false })?;
        Ok(job)
    }

    /// A game's result by side, or else why it is unfinished.
    fn wait_for(&mut self, job: &Job) -> Result<Result<Vec<Score>, String>> {
        let key = job.key();
        let outcome = loop {
            if let Some(outcome) = self.arrived.get_mut(&key).and_then(Vec::pop) {
                break outcome;
            }
            self.executor.collect(&mut |played| {
                self.arrived.entry(played.key).or_default().push(played.outcome);
                Ok(())
            })?;
        };
        self.arrived.retain(|_, outcomes| !outcomes.is_empty());
        Ok(match outcome {
            Outcome::Finished { seats, .. } => Ok(job.side_scores(&seats)),
            Outcome::Unfinished { reason, .. } => Err(reason),
        })
    }
}
