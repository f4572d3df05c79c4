//! Plays one job against the clock.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use orebit_core::abi::{LevelSpec, Seat};
use orebit_core::{Entrant, Match, MatchError, Plan, PlanError, ReplayWriter, list_levels};
use orebit_runtime::{
    Bot, Foul, Level, METER_VERSION, Program, Referee, Runner, SeatLimits, thread_time,
};

use crate::error::{ArenaError, Result};
use crate::job::{GameResult, Job, Limit, Outcome, Terms, Unloaded};
use crate::sides::seat_scores;

/// A longer replay is dropped, and its game still scored.
pub(crate) const MAX_REPLAY_BYTES: usize = 64 << 20;
/// How far a seat may be past its share of the log. The tick that passes it can add as much again.
const MAX_LOG_DEBT: u64 = 1 << 20;

/// A level, its settings and map, and the processor time that a game's seats may take together.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(crate) pack: Program,
    pub(crate) spec: Arc<LevelSpec>,
    pub(crate) terms: Terms,
    /// The text that the terms have the hash of.
    pub(crate) map: Option<Arc<str>>,
    pub(crate) time_limit: Duration,
}

impl Stage {
    /// Takes the settings and the map of `plan`, but not its seed. `ticks` replaces the level's own last tick.
    pub fn new(level: &Level, plan: &Plan, ticks: Option<u64>, time_limit: Duration) -> Self {
        Self {
            pack: level.program.clone(),
            spec: Arc::new(level.spec.clone()),
            terms: Terms::new(level, plan, ticks),
            map: plan.map().map(Arc::from),
            time_limit,
        }
    }

    /// The level that stored or sent terms name, in their pack.
    pub(crate) fn of_terms(
        pack: Program,
        terms: &Terms,
        map: Option<Arc<str>>,
        time_limit: Duration,
    ) -> Result<Self> {
        let lacking = || ArenaError::Input(format!("the pack has no level `{}`", terms.level));
        let levels = list_levels(&mut *pack.script_under(terms.meter.0))?;
        let spec = levels.into_iter().find(|spec| spec.name == terms.level).ok_or_else(lacking)?;
        Ok(Self { pack, spec: Arc::new(spec), terms: terms.clone(), map, time_limit })
    }

    pub(crate) fn plan(&self, seed: u64) -> Result<Plan, PlanError> {
        let Terms { ticks, settings, .. } = &self.terms;
        let plan = ticks.iter().copied().fold(Plan::new(&self.spec, seed), Plan::ticks);
        let plan = self.map.iter().try_fold(plan, |plan, map| plan.with_map(map))?;
        settings.iter().try_fold(plan, |plan, (name, value)| plan.set(name, value))
    }

    pub(crate) fn limit_ms(&self) -> u64 {
        self.time_limit.as_millis().try_into().unwrap_or(u64::MAX)
    }

    /// Plays tick 0 with no bots called, which shows up bad settings before any game.
    pub(crate) fn rehearse(&self, players: Vec<Entrant>) -> Result<Match> {
        let game =
            Match::start(self.plan(0)?, self.pack.script_under(self.terms.meter.0), players)?;
        if game.world().rules().ticks == 0 {
            let level = &self.terms.level;
            return Err(ArenaError::Input(format!("level `{level}` has no end: give --ticks")));
        }
        Ok(game)
    }

    /// What a bot says against its parameters on its first tick, if anything.
    pub(crate) fn objection(&self, bot: &Bot, players: usize) -> Result<Option<String>> {
        let others = (1..players).map(|_| Entrant::unscripted("other"));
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

/// A job, with the compiled code that it names.
pub(crate) struct ReadyGame {
    pub job: Job,
    pub stage: Stage,
    /// By seat.
    pub programs: Vec<Program>,
    pub recorded: bool,
}

impl ReadyGame {
    /// Fails only if this machine does: whatever the scripts do is an outcome.
    pub fn play(&self, cancelled: &AtomicBool) -> Result<GameResult> {
        let key = self.job.key();
        let reason = match self.run(cancelled) {
            Ok(Some((outcome, replay))) => return Ok(GameResult { key, outcome, replay }),
            Ok(None) => format!("the level passed the limit of {:?}", self.stage.time_limit),
            Err(ArenaError::Match(MatchError::Host(error))) => return Err(error.into()),
            Err(error @ ArenaError::Host(_)) => return Err(error),
            Err(error) => error.to_string(),
        };
        let outcome = Outcome::Unfinished { reason, limit_ms: self.stage.limit_ms() };
        Ok(GameResult { key, outcome, replay: None })
    }

    fn start(&self) -> Result<Runner<Vec<u8>>> {
        let Self { job, stage, .. } = self;
        let entrants = job.seats.iter().zip(&self.programs).map(|(player, program)| {
            let mut bot = Bot::new(&player.name, program.clone());
            bot.params.clone_from(&player.params);
            bot.entrant_running(program.script_under(player.meter.0))
        });
        let plan = stage.plan(job.seed)?;
        let mut game =
            Match::start(plan, stage.pack.script_under(job.terms.meter.0), entrants.collect())?;
        game.time_seats(thread_time);
        if !self.recorded {
            return Ok(Runner::start(game, None, false)?);
        }
        // The coordinator that checks it may be of the first release.
        let writer = ReplayWriter::new(game.header(), METER_VERSION, false).without_keyframes();
        Ok(Runner::start_with(game, writer, Vec::new())?)
    }

    fn run(&self, cancelled: &AtomicBool) -> Result<Option<(Outcome, Option<Vec<u8>>)>> {
        let mut runner = self.start()?;
        let sides = self.job.sides();
        let limits = SeatLimits {
            time_per_tick: Duration::ZERO,
            seat_time: Duration::MAX,
            total_time: self.stage.time_limit,
            log_bytes: MAX_LOG_DEBT,
        };
        let mut referee = Referee::new(limits).with_sides(sides.clone());
        let mut unloaded: Vec<(Seat, Unloaded)> = Vec::new();
        let mut level_time = Duration::ZERO;
        // A game that has reached its end has a result, whatever its last tick took.
        while runner.step()? && !runner.game().is_over() {
            if cancelled.load(Ordering::Relaxed) {
                return Err(ArenaError::host("the game was called off"));
            }
            for (seat, foul) in referee.judge(&mut runner) {
                let by = match foul {
                    Foul::Time => Limit::Clock(self.stage.limit_ms()),
                    Foul::Log(_) => Limit::Log,
                };
                runner.game_mut().load(seat, Entrant::unscripted(""))?;
                unloaded.push((seat, Unloaded { tick: runner.game().world().tick(), by }));
            }
            level_time += runner.game_mut().take_time(Seat::LEVEL);
            if level_time > self.stage.time_limit {
                let out: BTreeSet<_> =
                    unloaded.iter().map(|(seat, _)| sides.get(seat.index() - 1)).collect();
                let is_decided = out.len() + 1 >= self.job.names().len()
                    && unloaded.iter().any(|(_, unloaded)| unloaded.by != Limit::Log);
                if !is_decided {
                    return Ok(None);
                }
                runner.finish()?;
            }
            if runner.out().is_some_and(|replay| replay.len() > MAX_REPLAY_BYTES) {
                runner.close()?;
            }
        }
        let replay = runner.close()?.filter(|replay| replay.len() <= MAX_REPLAY_BYTES);
        let summary = runner.game().summary();
        let hash = format!("{:016x}", summary.hash);
        let winner = summary.outcome.and_then(|outcome| outcome.winner);
        let seats = seat_scores(&summary.players, winner, &sides, &unloaded);
        Ok(Some((Outcome::Finished { hash, seats }, replay)))
    }
}
