//! Shows one seat's script the recorded world. No other script is needed, and nothing that this
//! one does can change the match.

use std::sync::Arc;

use orebit_abi::{Entry, Node, Queue, Seat};

use super::compare::{NO_NODE, first_different_node};
use super::error::ReplayError;
use super::script_index::ScriptIndex;
use super::{Playback, Replay};
use crate::command::Sender;
use crate::game::{Driver, Entrant, MatchError};
use crate::log::{Record, ScriptChange, ScriptRef, TickLog};
use crate::script::{Fault, HostError, Natives, Notes, Outbox};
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
    driver: Driver,
    find: Find<'a>,
    news: Vec<News>,
}

impl<'a> Shadow<'a> {
    /// Starts before tick 0. `find` gives the script to run in place of each that the seat loads.
    pub fn new(
        replay: &Replay,
        seat: Seat,
        mut find: impl FnMut(&ScriptRef) -> Result<Entrant, HostError> + 'a,
    ) -> Result<Self, ReplayError> {
        let index = ScriptIndex::read(replay, |_, forked| forked == seat)?;
        index.check_seat(seat, u64::MAX)?;
        let natives = Arc::new(Natives::default());
        let mut driver = Driver::new(seat, replay.header(), &natives);
        for (_, script) in index.forks {
            let entrant = find(&script).map_err(MatchError::from)?;
            driver.add_understudy(replay.header(), &natives, entrant.into_script());
        }
        let playback = Playback::new(replay)?;
        Ok(Self { playback, driver, find: Box::new(find), news: Vec::new() })
    }

    /// The recorded match, as far as it has been played.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Plays the next tick, if there is one.
    pub fn step(&mut self) -> Result<Option<ShadowTick>, ReplayError> {
        let Self { playback, driver, find, news } = self;
        let mut seen = ShadowTick::default();
        let watch = |record: &Record, log: &TickLog, world: &Arc<World>| {
            let followed = match record.script_change() {
                Some((seat, change)) if seat == driver.seat() => follow(driver, change, find),
                None if *record == Record::Observe && log.tick > 0 => {
                    think(driver, log, world, &mut seen)
                }
                _ => Ok(()),
            };
            followed.map_err(|error| MatchError::from(error).into())
        };
        if !playback.step_watched(watch)? {
            return Ok(None);
        }
        let (world, log) = (playback.world(), playback.log());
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
            first_different_node(world.rules(), seen.commands.iter().map(Vec::as_slice), recorded)
                .map(|nodes| nodes.map(|node| node.unwrap_or(NO_NODE.into())).into());
        world.report(news);
        driver.receive(news);
        Ok(Some(seen))
    }
}

fn follow(
    driver: &mut Driver,
    change: ScriptChange<'_>,
    find: &mut Find<'_>,
) -> Result<(), HostError> {
    match change {
        ScriptChange::Load(script) => driver.load(find(script)?.into_script()),
        ScriptChange::Fork(_) => drop(driver.promote()),
        ScriptChange::Unload => driver.load(None),
        ScriptChange::Restart => driver.start_over(true),
    }
    Ok(())
}

/// Calls the script if the recorded one was called on this tick, and then its understudies.
fn think(
    driver: &mut Driver,
    log: &TickLog,
    world: &Arc<World>,
    seen: &mut ShadowTick,
) -> Result<(), HostError> {
    let recorded = log.records.iter().rev().find_map(|record| match *record {
        Record::Call { seat, entry: Entry::Init | Entry::Tick, late, .. }
            if seat == driver.seat() =>
        {
            Some(late)
        }
        _ => None,
    });
    if let Some(late) = recorded {
        driver.open_notes(world);
        driver.expect_results(&log.records);
        driver.think(world)?;
        let burned = seen.fuel.insert(0);
        for record in driver.records.drain(..) {
            if let Record::Call { fuel, late, .. } = record {
                *burned += fuel;
                seen.late |= late > 0;
            }
        }
        seen.fault = driver.fault.take();
        seen.notes = std::mem::take(&mut driver.call.notes);
        driver.delay(log.tick, late);
    }
    driver.understudies.iter_mut().try_for_each(|it| it.rehearse(world, &log.records))
}
