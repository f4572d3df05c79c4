//! Plays one job against the clock.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use orebit_core::abi::{LevelSpec, Seat};
use orebit_core::{Match, MatchError, Plan, Workers, list_levels};
use orebit_runtime::{Bot, Level, Program, Runner};

use crate::error::{ArenaError, Result};
use crate::job::{Job, Outcome, Played, Score, Terms};

/// A longer replay is dropped and its game still scored, so a flood of commands gains nothing.
pub(crate) const MAX_REPLAY_BYTES: usize = 64 << 20;

/// A level, its settings, and how long a game on it may take.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(crate) pack: Program,
    pub(crate) spec: Arc<LevelSpec>,
    pub(crate) terms: Terms,
    pub(crate) time_limit: Duration,
}

impl Stage {
    /// Takes the settings of `plan`, but not its seed. `ticks` replaces the level's own last tick.
    pub fn new(level: &Level, plan: &Plan, ticks: Option<u64>, time_limit: Duration) -> Self {
        let (pack, spec) = (level.program.clone(), Arc::new(level.spec.clone()));
        Self { terms: Terms::new(&pack, plan, ticks), pack, spec, time_limit }
    }

    /// The level that stored or sent terms name, in their pack.
    pub(crate) fn of_terms(pack: Program, terms: &Terms, time_limit: Duration) -> Result<Self> {
        let lacking = || ArenaError::Input(format!("the pack has no level `{}`", terms.level));
        let levels = list_levels(&mut *pack.script())?;
        let spec = levels.into_iter().find(|spec| spec.name == terms.level).ok_or_else(lacking)?;
        Ok(Self { pack, spec: Arc::new(spec), terms: terms.clone(), time_limit })
    }

    pub(crate) fn limit_ms(&self) -> u64 {
        self.time_limit.as_millis().try_into().unwrap_or(u64::MAX)
    }

    /// Plays tick 0 with no bots called, which shows up bad settings before any game.
    pub(crate) fn rehearse(&self, players: Vec<orebit_core::Entrant>) -> Result<Match> {
        let game = Match::start(self.terms.plan(&self.spec, 0)?, self.pack.script(), players)?;
        if game.world().rules().ticks == 0 {
            let level = &self.terms.level;
            return Err(ArenaError::Input(format!("level `{level}` has no end: give --ticks")));
        }
        Ok(game)
    }

    /// What a bot says against its parameters on its first tick, if anything.
    pub(crate) fn objection(&self, bot: &Bot, players: usize) -> Result<Option<String>> {
        let others = (1..players).map(|_| orebit_core::Entrant::unscripted("other"));
        let mut game = match self.rehearse([bot.entrant()].into_iter().chain(others).collect()) {
            Err(ArenaError::Match(error @ MatchError::TooLong(..))) => {
                return Ok(Some(error.to_string()));
            }
            started => started?,
        };
        if !game.is_over() {
            game.step()?;
        }
        let refusal = game.log().faults.iter().find(|(_, fault)| fault.refused);
        Ok(refusal.map(|(_, fault)| fault.message.clone()))
    }
}

/// Times each seat's script, so that an organiser can see who held a game up. It decides no
/// result, since a busy machine would then change one.
struct Stopwatch {
    start: Instant,
    seats: BTreeMap<Seat, Duration>,
}

impl Stopwatch {
    fn start() -> Self {
        Self { start: Instant::now(), seats: BTreeMap::new() }
    }

    fn slowest(&self) -> String {
        let slowest = self.seats.iter().max_by_key(|(_, time)| **time);
        slowest.map_or(String::new(), |(seat, time)| {
            let share = 100.0 * time.div_duration_f64(self.start.elapsed());
            format!("; the slowest bot, in seat {seat}, took {share:.0}% of the time")
        })
    }
}

impl Workers for Stopwatch {
    fn run(&mut self, calls: &mut Vec<orebit_core::Job>) {
        for call in calls {
            let start = Instant::now();
            call.run();
            *self.seats.entry(call.seat()).or_default() += start.elapsed();
        }
    }
}

/// A job, with the compiled code that it names.
pub(crate) struct Fixture {
    pub job: Job,
    pub stage: Stage,
    /// By seat.
    pub programs: Vec<Program>,
    pub recorded: bool,
}

impl Fixture {
    /// Fails only if this machine does: whatever the scripts do is an outcome.
    pub fn play(&self, cancelled: &AtomicBool) -> Result<Played> {
        let (key, mut stopwatch) = (self.job.key(), Stopwatch::start());
        let reason = match self.run(&mut stopwatch, cancelled) {
            Ok(Some((outcome, replay))) => return Ok(Played { key, outcome, replay }),
            Ok(None) => {
                format!("it passed the limit of {:?}{}", self.stage.time_limit, stopwatch.slowest())
            }
            Err(ArenaError::Match(MatchError::Host(error))) => return Err(error.into()),
            Err(error @ ArenaError::Host(_)) => return Err(error),
            Err(error) => error.to_string(),
        };
        let outcome = Outcome::Unfinished { reason, limit_ms: self.stage.limit_ms() };
        Ok(Played { key, outcome, replay: None })
    }

    fn run(
        &self,
        stopwatch: &mut Stopwatch,
        cancelled: &AtomicBool,
    ) -> Result<Option<(Outcome, Option<Vec<u8>>)>> {
        let Self { job, stage, .. } = self;
        let entrants = job.seats.iter().zip(&self.programs).map(|(player, program)| {
            let mut bot = Bot::new(&player.name, program.clone());
            bot.params.clone_from(&player.params);
            bot.entrant()
        });
        let plan = job.terms.plan(&stage.spec, job.seed)?;
        let game = Match::start(plan, stage.pack.script(), entrants.collect())?;
        let mut runner = Runner::start(game, self.recorded.then(Vec::new), false)?;
        while runner.step_with(stopwatch)? {
            // A game that has reached its end has a result, however long its last tick took.
            let late = stopwatch.start.elapsed() > stage.time_limit && !runner.game().is_over();
            if late || cancelled.load(Ordering::Relaxed) {
                return Ok(None);
            }
            if runner.out().is_some_and(|replay| replay.len() > MAX_REPLAY_BYTES) {
                runner.close()?;
            }
        }
        let replay = runner.close()?;
        let summary = runner.game().summary();
        let seats = summary.players.iter().map(|player| Score {
            score: player.score,
            rank: player.rank,
            fuel: player.fuel,
            faults: player.fault_count,
        });
        let outcome =
            Outcome::Finished { hash: format!("{:016x}", summary.hash), seats: seats.collect() };
        Ok(Some((outcome, replay.filter(|replay| replay.len() <= MAX_REPLAY_BYTES))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seat_that_took_longest_is_named() {
        let mut stopwatch = Stopwatch::start();
        assert_eq!(stopwatch.slowest(), "");
        stopwatch.seats = [(1, 2), (2, 9), (3, 4)]
            .map(|(seat, ms)| (Seat(seat), Duration::from_millis(ms)))
            .into();
        assert!(stopwatch.slowest().contains("in seat 2,"));
    }
}
