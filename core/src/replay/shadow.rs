//! Shows one seat's script the recorded world. No other script is needed, and nothing that this
//! one does can change the match.

use std::collections::VecDeque;
use std::sync::Arc;

use orebit_abi::{Entry, Node, Queue, Seat};

use super::compare::{NO_NODE, first_different_node};
use super::error::ReplayError;
use super::roll::Roll;
use super::{Playback, Replay};
use crate::command::Sender;
use crate::game::{Driver, Entrant, MatchError};
use crate::log::{Record, ScriptRef, TickLog};
use crate::script::{Fault, HostError, Natives, Notes, Outbox, Script};
use crate::view::News;
use crate::world::World;

/// What the script did on one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShadowTick {
    /// The tick.
    pub tick: u64,
    /// What it logged and drew.
    pub notes: Notes,
    /// What it burned, or `None` if the seat's script was not called on this tick.
    pub fuel: Option<u64>,
    /// Whether it burned so much that its commands would have come late.
    pub late: bool,
    /// How it went wrong, if it did.
    pub fault: Option<Fault>,
    /// The commands that it would have put in its tick queue.
    pub commands: Vec<Vec<Node>>,
    /// Its first node that differs from the replay's, and the replay's, in words.
    pub difference: Option<(String, String)>,
}

type Find<'a> = Box<dyn FnMut(&ScriptRef) -> Result<Entrant, HostError> + 'a>;

/// A replay being played to one script.
///
/// The script is called on just the ticks on which the recorded one was, so it gets the same
/// observations even if it burns other amounts of fuel, or runs natively and burns none.
pub struct Shadow<'a> {
    playback: Playback,
    cast: Cast<'a>,
    news: Vec<News>,
}

struct Cast<'a> {
    driver: Driver,
    understudies: VecDeque<Driver>,
    find: Find<'a>,
}

impl<'a> Shadow<'a> {
    /// Starts before tick 0. `find` gives the script to run in place of each that the seat loads.
    pub fn new(
        replay: &Replay,
        seat: Seat,
        mut find: impl FnMut(&ScriptRef) -> Result<Entrant, HostError> + 'a,
    ) -> Result<Self, ReplayError> {
        let roll = Roll::read(replay, Some((seat, u64::MAX)), |_, forked| forked == seat)?;
        let natives = Arc::new(Natives::default());
        let mut understudies = VecDeque::new();
        for (_, script) in roll.forks {
            let mut understudy = Driver::new(seat, replay.header(), &natives);
            understudy.load(find(&script).map_err(MatchError::from)?.into_script());
            understudies.push_back(understudy);
        }
        let cast = Cast {
            driver: Driver::new(seat, replay.header(), &natives),
            understudies,
            find: Box::new(find),
        };
        Ok(Self { playback: Playback::new(replay)?, cast, news: Vec::new() })
    }

    /// The recorded match, as far as it has been played.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Plays the next tick, if there is one.
    pub fn step(&mut self) -> Result<Option<ShadowTick>, ReplayError> {
        let (cast, mut seen) = (&mut self.cast, ShadowTick::default());
        let watch = |record: &Record, log: &TickLog, world: &Arc<World>| {
            cast.follow(record, log, world, &mut seen)
                .map_err(|error| MatchError::from(error).into())
        };
        if !self.playback.step_watched(watch)? {
            return Ok(None);
        }
        let (world, log, driver) = (self.playback.world(), self.playback.log(), &mut cast.driver);
        let sender = Sender::Script(driver.seat());
        seen.tick = log.tick;
        if driver.take_due(log.tick) {
            seen.commands =
                driver.call.outboxes[Queue::Tick as usize].commands().map(Vec::from).collect();
            driver.call.outboxes.iter_mut().for_each(Outbox::empty);
        }
        let recorded =
            log.submits().filter(|(other, _)| *other == sender).map(|(_, command)| command);
        seen.difference =
            first_different_node(world, seen.commands.iter().map(Vec::as_slice), recorded)
                .map(|nodes| nodes.map(|node| node.unwrap_or(NO_NODE.into())).into());
        world.report(&mut self.news);
        if let Some(news) = self.news.get(sender.seat().index()) {
            cast.understudies.iter_mut().chain([driver]).for_each(|driver| driver.receive(news));
        }
        Ok(Some(seen))
    }
}

impl Cast<'_> {
    fn load(&mut self, script: Option<(Box<dyn Script>, ScriptRef)>) {
        self.driver.load(script);
        self.understudies.iter_mut().for_each(|understudy| understudy.follow_load(&self.driver));
    }

    fn follow(
        &mut self,
        record: &Record,
        log: &TickLog,
        world: &Arc<World>,
        seen: &mut ShadowTick,
    ) -> Result<(), HostError> {
        let own = self.driver.seat();
        match record {
            Record::Load(seat, script) if *seat == own => {
                let script = (self.find)(script)?.into_script();
                self.load(script);
            }
            Record::Unload(seat) | Record::Leave(seat) if *seat == own => self.load(None),
            Record::Restart(seat) if *seat == own => self.driver.start_over(true),
            Record::Fork(seat, _) if *seat == own => {
                if let Some(understudy) = self.understudies.pop_front() {
                    self.driver = understudy;
                }
            }
            Record::Observe if log.tick > 0 => {
                self.think(log, world, seen)?;
                for understudy in &mut self.understudies {
                    understudy.rehearse(world, &log.records)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn think(
        &mut self,
        log: &TickLog,
        world: &Arc<World>,
        seen: &mut ShadowTick,
    ) -> Result<(), HostError> {
        let driver = &mut self.driver;
        let recorded = log.records.iter().rev().find_map(|record| match *record {
            Record::Call { seat, entry: Entry::Init | Entry::Tick, late, .. }
                if seat == driver.seat() =>
            {
                Some(late)
            }
            _ => None,
        });
        let Some(late) = recorded else { return Ok(()) };
        driver.open_notes(world);
        driver.expect_results(&log.records);
        driver.think(world)?;
        seen.late = driver.records.iter().any(|it| matches!(it, Record::Call { late: 1.., .. }));
        let fuel = driver
            .records
            .drain(..)
            .map(|record| if let Record::Call { fuel, .. } = record { fuel } else { 0 });
        (seen.fuel, seen.fault) = (Some(fuel.sum()), driver.fault.take());
        seen.notes = std::mem::take(&mut driver.call.notes);
        driver.delay(log.tick, late);
        Ok(())
    }
}
