//! A match that takes up new code: it is played again from the start, or has the code swapped in.

use std::collections::BTreeMap;

use orebit_core::abi::Seat;
use orebit_core::{Fault, Match, MatchError};
use orebit_runtime::{OutputFile, Runner};

use crate::lineup::{Lineup, Scripts};

/// How many of the latest log lines are kept from ticks that are played again.
const REPLAYED_LINES: usize = 20;

/// Something that a seat's script has to tell its author, and on which tick.
pub enum LogEntry {
    /// A line that it logged or echoed.
    Line(u64, Seat, String),
    /// A fault that differs from its last.
    Fault(u64, Seat, Fault),
}

/// What came of new code that could be used.
pub enum Reloaded {
    /// The code and the map are the same as before.
    Unchanged,
    /// It was put into the running match. A level can fault as it is swapped in.
    Swapped(Result<(), MatchError>),
    /// The match was played again up to its tick. This is the one that it replaces.
    Replayed(Box<DevMatch>),
}

/// One playing of a match, with what is needed to compare it with the next.
pub struct DevMatch {
    /// Who plays.
    pub lineup: Lineup,
    /// The match and its replay.
    pub runner: Runner<OutputFile>,
    /// What the scripts have said since this was last emptied.
    pub log: Vec<LogEntry>,
    /// The state hash after each tick, from tick 0.
    hashes: Vec<u64>,
    /// Each seat's latest fault. A bot restarts, and would tell of the same one again and again.
    faults: BTreeMap<Seat, Fault>,
}

impl DevMatch {
    /// Takes a match of this lineup at tick 0, and plays tick 1, by which any script has refused
    /// its settings or parameters.
    pub fn new(lineup: Lineup, runner: Runner<OutputFile>) -> Result<Self, MatchError> {
        let mut new =
            Self { lineup, runner, log: Vec::new(), hashes: Vec::new(), faults: BTreeMap::new() };
        new.take_notes();
        new.step()?;
        Ok(new)
    }

    /// The match.
    pub fn game(&self) -> &Match {
        self.runner.game()
    }

    /// The latest tick.
    pub fn tick(&self) -> u64 {
        self.game().world().tick()
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) -> Result<(), MatchError> {
        if self.runner.step()? {
            self.take_notes();
        }
        Ok(())
    }

    fn take_notes(&mut self) {
        let (tick, game) = (self.tick(), self.runner.game());
        self.hashes.push(game.world().hash());
        self.log.extend(game.lines().map(|(seat, text)| LogEntry::Line(tick, seat, text.into())));
        for (seat, fault) in &game.log().faults {
            if self.faults.insert(*seat, fault.clone()).as_ref() != Some(fault) {
                self.log.push(LogEntry::Fault(tick, *seat, fault.clone()));
            }
        }
    }

    /// Takes up new scripts, in the running match if `swap` is set and the map is the same. `start`
    /// starts a match of a lineup. After an error, or if playing again is `stopped`, the old code
    /// stays.
    pub fn reload(
        &mut self,
        scripts: Scripts,
        swap: bool,
        start: impl FnOnce(&Lineup) -> anyhow::Result<Runner<OutputFile>>,
        stopped: impl Fn() -> bool,
    ) -> anyhow::Result<Reloaded> {
        let (lineup, seats) = self.lineup.with(scripts);
        let is_same_map = lineup.map == self.lineup.map;
        if seats.is_empty() && is_same_map {
            return Ok(Reloaded::Unchanged);
        }
        // Even code that is to be swapped in must first show that it can start.
        let runner = start(&lineup)?;
        let mut new = Self::new(lineup, runner)?;
        if swap && is_same_map && !self.game().is_over() {
            self.lineup = new.lineup;
            let swapped = seats.into_iter().try_for_each(|seat| {
                self.faults.remove(&seat);
                self.runner.game_mut().load(seat, self.lineup.entrant(seat))
            });
            return Ok(Reloaded::Swapped(swapped));
        }
        while new.tick() < self.tick() && !new.game().is_over() {
            anyhow::ensure!(!stopped(), "it was stopped");
            new.step()?;
            let earlier = new.log.len().saturating_sub(REPLAYED_LINES);
            new.log.extract_if(..earlier, |it| matches!(it, LogEntry::Line(..))).for_each(drop);
        }
        Ok(Reloaded::Replayed(Box::new(std::mem::replace(self, new))))
    }

    /// The first tick that another playing has differently, or lacks.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let ticks = self.hashes.len().max(other.hashes.len());
        (0..ticks).find(|&tick| self.hashes.get(tick) != other.hashes.get(tick))
    }
}
