//! The match loop: scripts observe and submit, the world steps, and all of it is logged.

mod between_ticks;
mod driver;
mod entrant;
mod error;
mod plan;
#[cfg(feature = "store")]
mod snapshot;
mod summary;
mod tally;
#[cfg(feature = "store")]
mod tracing;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use orebit_abi::{Entry, LevelSpec, Queue, Rejection, Rules, Seat};

use crate::command::{Meta, Sender};
use crate::log::{Header, Record, ScriptRef, TickLog};
use crate::script::{HostError, Natives, Notes, Script};
use crate::seat_times::{SeatTimes, Stopwatch};
use crate::view::News;
use crate::world::{Phase, World};
pub(crate) use driver::Driver;
#[cfg(feature = "store")]
pub(crate) use driver::NamedScript;
pub use entrant::Entrant;
pub use error::MatchError;
pub use plan::{Plan, PlanError, list_levels};
#[cfg(feature = "store")]
pub use snapshot::Capture;
pub use summary::{FaultReport, Standing, Summary, TeamStanding};
pub(crate) use tally::Tally;
pub use workers::{Job, Workers};

/// A world, the scripts that play in it, and the log of what they do.
///
/// To record it, hand [`Match::log`] to a writer after [`Match::start`] and after each
/// [`Match::step`] or [`Match::finish`].
pub struct Match {
    header: Header,
    level: LevelSpec,
    /// Shared with the scripts only while they run.
    world: Arc<World>,
    /// One for each seat, from the level's, in order. Boxed, to be cheap to hand to a worker.
    #[expect(clippy::vec_box)]
    drivers: Vec<Box<Driver>>,
    natives: Arc<Natives>,
    log: TickLog,
    tally: Tally,
    news: Vec<News>,
    jobs: Vec<Job>,
    times: SeatTimes,
    /// Whether the log is a whole tick's, and has been added to the tally.
    counted: bool,
    /// Whether an error left a tick half played.
    broken: bool,
}

impl Match {
    /// Configures the level, seats the players from seat 1, and plays tick 0.
    pub fn start(
        plan: Plan,
        pack: Box<dyn Script>,
        players: Vec<Entrant>,
    ) -> Result<Self, MatchError> {
        Self::start_with(plan, pack, players, Natives::default())
    }

    /// [`Match::start`], with a table of native functions of your own.
    pub fn start_with(
        plan: Plan,
        pack: Box<dyn Script>,
        players: Vec<Entrant>,
        natives: Natives,
    ) -> Result<Self, MatchError> {
        plan.check_players(players.len())?;
        let mut game = Self::configure(plan, pack, players.len() as u16, natives)?;
        for (player, seat) in players.into_iter().zip(1..) {
            game.join(Seat(seat), player)?;
        }
        game.step()?;
        Ok(game)
    }

    /// A match with its rules, before anyone joins.
    pub(crate) fn configure(
        plan: Plan,
        pack: Box<dyn Script>,
        players: u16,
        natives: Natives,
    ) -> Result<Self, MatchError> {
        let Plan { level, seed, settings, ticks, map } = plan;
        let mut header = Header {
            level: level.name.clone(),
            seed,
            settings,
            players,
            rules: Rules::default(),
            map,
        };
        let (natives, mut log) = (Arc::new(natives), TickLog::default());
        let mut driver = Box::new(Driver::new(Seat::LEVEL, &header, &natives));
        between_ticks::install(&mut driver, &mut log, Entrant::new(&level.name, pack));
        driver.configure().map_err(|stop| MatchError::of_level(0, stop))?;
        header.rules = Rules::decode(&driver.call.reply)?;
        header.rules.ticks = ticks.unwrap_or(header.rules.ticks);
        header.rules.max_players = header.rules.max_players.min(level.max_players.into());
        let world = World::new(&header.rules, seed)?;
        Ok(Self { drivers: vec![driver], log, ..Self::bare(header, level, world, natives) })
    }

    fn bare(header: Header, level: LevelSpec, world: World, natives: Arc<Natives>) -> Self {
        Self {
            header,
            level,
            world: Arc::new(world),
            drivers: Vec::new(),
            natives,
            log: TickLog::default(),
            tally: Tally::default(),
            news: Vec::new(),
            jobs: Vec::new(),
            times: SeatTimes::default(),
            counted: false,
            broken: false,
        }
    }

    /// A match that has just played its world's latest tick, and has no drivers yet.
    #[cfg(feature = "store")]
    pub(crate) fn after_tick(
        header: Header,
        level: LevelSpec,
        (world, tally): (World, Tally),
        natives: Arc<Natives>,
    ) -> Self {
        let mut game = Self::bare(header, level, world, natives);
        game.log.tick = game.world.tick();
        game.log.hash_before = Some(game.world.hash());
        game.tally = tally;
        game.counted = true;
        game
    }

    #[cfg(feature = "store")]
    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Plays one tick. After the last, it also lets the level finish.
    pub fn step(&mut self) -> Result<(), MatchError> {
        self.step_with(&mut ())
    }

    /// [`Match::step`], offering the bots' calls to workers. The result is the same.
    pub fn step_with(&mut self, workers: &mut dyn Workers) -> Result<(), MatchError> {
        self.advance(|game| {
            game.play_tick(workers)?;
            if game.world.phase() == Phase::Closing { game.play_finish() } else { Ok(()) }
        })
    }

    /// Ends the match at the latest tick: the level finishes, as it would after the last.
    pub fn finish(&mut self) -> Result<(), MatchError> {
        self.advance(Self::play_finish)
    }

    /// Plays one part of the log, and counts it.
    pub(crate) fn advance(
        &mut self,
        play: impl FnOnce(&mut Self) -> Result<(), MatchError>,
    ) -> Result<(), MatchError> {
        self.open_log()?;
        play(self).inspect_err(|_| self.broken = true)?;
        self.log.tick = self.world.tick();
        self.tally.count(&self.log);
        self.counted = true;
        Ok(())
    }

    /// Starts the next tick's log, unless it has been started.
    fn open_log(&mut self) -> Result<(), MatchError> {
        if self.is_over() {
            return Err(MatchError::Over);
        }
        if self.counted {
            self.counted = false;
            self.log.clear();
            self.log.hash_before = Some(self.world.hash());
            for driver in &mut self.drivers {
                driver.open_notes(&self.world);
                driver.call.recorded.clear();
            }
        }
        Ok(())
    }

    pub(crate) fn play_tick(&mut self, workers: &mut dyn Workers) -> Result<(), MatchError> {
        // Only a forged log asks for a tick after the last.
        if !matches!(self.world.phase(), Phase::Preparing | Phase::Running) {
            return Err(MatchError::Over);
        }
        let (tick, start) = (self.world.next_tick(), self.log.records.len());
        for driver in &mut self.drivers {
            if driver.restart_if_due(tick) {
                self.log.records.push(Record::Restart(driver.seat()));
                let world = Arc::make_mut(&mut self.world);
                driver::clear(world, &mut self.log, Sender::Script(driver.seat()), Queue::Tick);
            }
        }
        self.log.records.push(Record::Observe);
        if tick == 0 {
            self.direct(Entry::Prepare)?;
        } else {
            self.direct(Entry::Animate)?;
            self.think(workers)?;
        }
        let world = Arc::make_mut(&mut self.world);
        for driver in self.drivers.iter_mut().filter(|driver| driver.overdue) {
            driver.withdraw(world, &mut self.log, start);
        }
        self.drivers.iter_mut().for_each(|driver| driver.commit(world, &mut self.log));
        world.run_commands(&mut self.times);
        if world.is_resolving() {
            if let Err(error) = self.direct(Entry::Resolve) {
                // The match is lost, but its world can still be read, and so must be whole.
                Arc::make_mut(&mut self.world).complete_tick();
                return Err(error);
            }
            self.drivers[0].commit(Arc::make_mut(&mut self.world), &mut self.log);
        }
        let world = Arc::make_mut(&mut self.world);
        world.complete_tick();
        self.log.records.push(Record::Step(world.hash()));
        self.tally.count_play(world);
        world.report(&mut self.news);
        self.drivers.iter_mut().for_each(|driver| driver.receive(&self.news));
        Ok(())
    }

    pub(crate) fn play_finish(&mut self) -> Result<(), MatchError> {
        self.direct(Entry::Finish)?;
        let world = Arc::make_mut(&mut self.world);
        self.drivers[0].commit(world, &mut self.log);
        world.finish();
        self.log.records.push(Record::Finish(world.hash()));
        Ok(())
    }

    fn direct(&mut self, entry: Entry) -> Result<(), MatchError> {
        let tick = if entry == Entry::Finish { self.world.tick() } else { self.world.next_tick() };
        let called = self.times.time(Seat::LEVEL, || self.drivers[0].direct(entry, &self.world));
        called.map_err(|stop| MatchError::of_level(tick, stop))
    }

    /// Calls every bot that is due. All see the same world, which none can change.
    fn think(&mut self, workers: &mut dyn Workers) -> Result<(), HostError> {
        let (tick, seats) = (self.world.next_tick(), self.drivers.len());
        let due = self.drivers.extract_if(1.., |driver| driver.is_due(tick));
        let stopwatch = self.times.stopwatch;
        let job = |driver| Job { driver, world: self.world.clone(), stopwatch, result: None };
        self.jobs.extend(due.map(job));
        workers.run(&mut self.jobs);
        let mut result = Ok(());
        for mut job in self.jobs.drain(..) {
            job.run();
            if let Some((called, time)) = job.result {
                result = result.and(called);
                self.times.add(job.driver.seat(), time);
            }
            self.drivers.push(job.driver);
        }
        self.drivers.sort_unstable_by_key(|driver| driver.seat());
        if self.drivers.len() != seats {
            return Err(HostError("a worker lost a script's call".into()));
        }
        result?;
        for driver in &mut self.drivers {
            for understudy in &mut driver.understudies {
                understudy.rehearse(&self.world, &driver.records)?;
            }
        }
        Ok(())
    }

    /// Times each seat's calls, observations and commands from now on. It changes no result.
    #[doc(hidden)]
    pub fn time_seats(&mut self, stopwatch: Stopwatch) {
        self.times.stopwatch = Some(stopwatch);
    }

    /// The time that a seat's work has taken since this was last asked.
    #[doc(hidden)]
    pub fn take_time(&mut self, seat: Seat) -> Duration {
        self.times.take(seat)
    }

    /// Whether the match has finished, or an error has stopped it.
    pub fn is_over(&self) -> bool {
        self.broken || self.world.phase() == Phase::Finished
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What was fixed at the start.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The level's spec, with the functions that it publishes.
    pub fn level(&self) -> &LevelSpec {
        &self.level
    }

    /// The table of native functions.
    pub fn natives(&self) -> &Natives {
        &self.natives
    }

    /// What the latest step or finish added to the log, until the match is next changed.
    pub fn log(&self) -> &TickLog {
        &self.log
    }

    /// What each seat's script logged and drew in the latest tick, from the level's.
    pub fn all_notes(&self) -> impl Iterator<Item = (Seat, &Notes)> {
        self.drivers.iter().map(|driver| (driver.seat(), &driver.call.notes))
    }

    /// The lines that the scripts logged in the latest tick, and then those that were echoed.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = (Seat, &str)> {
        let logged = self
            .all_notes()
            .flat_map(|(seat, notes)| notes.lines.iter().map(move |line| (seat, &**line)));
        logged.chain(self.world.meta().iter().filter_map(|event| match &event.meta {
            Meta::Echo(text) => Some((event.sender.seat(), &**text)),
            _ => None,
        }))
    }

    /// What one seat's script, or the level's, logged and drew in the latest tick.
    pub fn notes(&self, seat: Seat) -> &Notes {
        static NONE: Notes = Notes { lines: Vec::new(), drawings: Vec::new(), cut: false };
        self.drivers.get(seat.index()).map_or(&NONE, |driver| &driver.call.notes)
    }

    /// Which script a seat runs, or the level.
    pub fn script(&self, seat: Seat) -> Option<&ScriptRef> {
        self.drivers.get(seat.index())?.script.as_ref().map(|(_, reference)| reference)
    }

    /// What the latest tick showed a seat.
    pub fn news(&self, seat: Seat) -> Option<&News> {
        self.news.get(seat.index())
    }

    /// Why a command of the seat's script was first refused, if one ever was.
    pub fn first_rejection(&self, seat: Seat) -> Option<Rejection> {
        self.drivers.get(seat.index())?.call.rejection
    }

    /// The result so far.
    pub fn summary(&self) -> Summary {
        self.tally.summary(&self.header, &self.world)
    }
}
