//! A whole match as bytes, script memory included. No call is ever suspended, so any tick will do.

use std::sync::Arc;

use orebit_abi::{LevelSpec, Queue, Seat};
use rkyv::{Archive, Deserialize, Serialize};

use super::driver::{Driver, Schedule};
use super::{Match, Tally};
use crate::archive;
use crate::command::{self, Sender};
use crate::log::{Header, ScriptRef};
use crate::script::{HostError, Natives, Script};
use crate::view::News;
use crate::world::World;
use crate::world::snapshot::{SnapshotError, from_bytes, to_bytes};

/// These snapshots are caches: only the release that wrote one reads it.
const EDITION: &str = env!("CARGO_PKG_VERSION");

#[derive(Archive, Serialize, Deserialize)]
struct SavedDriver {
    /// Which script it is, and its state.
    script: Option<(ScriptRef, Vec<u8>)>,
    schedule: Schedule,
    /// The events, failures and tiles that it has not been shown.
    news: [Vec<u8>; 3],
    /// For each queue: whether a late call clears it, and that call's commands.
    outboxes: [(bool, Vec<Vec<u8>>); 2],
}

#[derive(Archive, Serialize, Deserialize)]
struct SavedMatch {
    level: Vec<u8>,
    settings: Vec<(String, i64)>,
    players: u16,
    map: Option<String>,
    world: Vec<u8>,
    drivers: Vec<SavedDriver>,
    tally: Tally,
}

/// A snapshot that is still to be encoded, which a live server leaves to another thread. It is no
/// part of the promised API.
#[doc(hidden)]
pub struct Capture(SavedMatch);

impl Capture {
    /// What [`Match::snapshot`] gives.
    pub fn encode(self) -> Vec<u8> {
        archive::seal(&self.0, EDITION)
    }
}

impl Match {
    /// The whole match, straight after a step. Every script must be able to save its state.
    pub fn snapshot(&mut self) -> Result<Vec<u8>, SnapshotError> {
        self.capture().map(Capture::encode)
    }

    /// The part of [`Match::snapshot`] that needs the match.
    #[doc(hidden)]
    pub fn capture(&mut self) -> Result<Capture, SnapshotError> {
        if self.broken || !self.counted {
            return Err(SnapshotError::MidTick);
        }
        let (world, mut drivers) = (self.world.snapshot(), Vec::new());
        let mut bytes = world.len() as u64;
        for driver in &mut self.drivers {
            let saved: &SavedDriver = drivers.push_mut(save(driver)?);
            bytes += saved.script.as_ref().map_or(0, |(_, state)| state.len() as u64);
            // At once, or a failure could cost any amount of copying.
            if bytes > archive::MAX_BYTES {
                return Err(SnapshotError::TooLarge);
            }
        }
        Ok(Capture(SavedMatch {
            level: LevelSpec::encode_pack(vec![self.level.clone()]),
            settings: self.header.settings.clone(),
            players: self.header.players,
            map: self.header.map.as_deref().map(String::from),
            world,
            drivers,
            tally: self.tally.clone(),
        }))
    }

    /// The match that [`Match::snapshot`] saved. `find` gives a fresh script for each that it names.
    pub fn restore(
        bytes: &[u8],
        natives: Natives,
        find: impl FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError>,
    ) -> Result<Self, SnapshotError> {
        Self::rebuild(bytes, Arc::new(natives), find)
    }

    /// Goes back to a snapshot of this match, in which each seat had the script that it has now.
    /// If that fails, the match is as it was.
    pub fn rewind(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let earlier = self.rebuild_with_own_scripts(snapshot)?;
        *self = Self { times: std::mem::take(&mut self.times), ..earlier };
        Ok(())
    }

    /// A copy that plays on apart from this match, straight after a step. Every script must be
    /// able to save its state.
    pub fn try_clone(&mut self) -> Result<Self, SnapshotError> {
        let snapshot = self.snapshot()?;
        self.rebuild_with_own_scripts(&snapshot)
    }

    fn rebuild_with_own_scripts(&self, snapshot: &[u8]) -> Result<Self, SnapshotError> {
        Self::rebuild(snapshot, self.natives.clone(), |seat, saved| {
            let running = self.drivers.get(seat.index()).and_then(|driver| driver.script.as_ref());
            let same = running.filter(|(_, reference)| reference == saved);
            let (script, _) = same.ok_or_else(|| HostError("it has been replaced since".into()))?;
            script.fresh().ok_or_else(|| HostError("it has no `Script::fresh`".into()))
        })
    }

    fn rebuild(
        bytes: &[u8],
        natives: Arc<Natives>,
        mut find: impl FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError>,
    ) -> Result<Self, SnapshotError> {
        let saved: SavedMatch = archive::unseal(bytes, EDITION).ok_or(SnapshotError::Unusable)?;
        let world = World::restore(&saved.world)?;
        let level = LevelSpec::decode_pack(&saved.level).ok().and_then(|mut levels| levels.pop());
        let level = level
            .filter(|_| saved.drivers.len() == world.players.len())
            .ok_or(SnapshotError::Unusable)?;
        let header = Header {
            level: level.name.clone(),
            seed: world.seed(),
            settings: saved.settings,
            players: saved.players,
            map: saved.map.map(Arc::from),
            rules: world.rules().clone(),
        };
        let mut game = Self::after_tick(header, level, (world, saved.tally), natives);
        for (saved, seat) in saved.drivers.into_iter().zip((0..).map(Seat)) {
            let mut driver = Driver::new(seat, &game.header, &game.natives);
            refill(&mut driver, &saved).ok_or(SnapshotError::Unusable)?;
            if let Some((reference, state)) = saved.script {
                let failed = |error: HostError| SnapshotError::Script(seat, error.0);
                let mut script = find(seat, &reference).map_err(failed)?;
                if script.code().map(|code| code.hash()) != reference.hash {
                    return Err(failed(HostError("it is not the module that was saved".into())));
                }
                script.use_meter(reference.meter);
                script.restore(&state).map_err(failed)?;
                driver.script = Some((script, reference));
            }
            driver.encode_setup();
            game.drivers.push(Box::new(driver));
        }
        Ok(game)
    }
}

fn save(driver: &mut Driver) -> Result<SavedDriver, SnapshotError> {
    let seat = driver.seat();
    let unable = || {
        let owner = if seat == Seat::LEVEL { "Level" } else { "Bot" };
        let why = format!("it does not run in a sandbox, and does not implement `{owner}::save`");
        SnapshotError::Script(seat, why)
    };
    let script = driver
        .script
        .as_mut()
        .map(|(script, reference)| Ok((reference.clone(), script.save().ok_or_else(unable)?)));
    let News { events, failures, tiles } = &driver.news;
    Ok(SavedDriver {
        script: script.transpose()?,
        schedule: driver.schedule,
        news: [to_bytes(events), to_bytes(failures), to_bytes(tiles)],
        outboxes: driver
            .call
            .outboxes
            .each_ref()
            .map(|outbox| (outbox.clear, outbox.commands().map(to_bytes).collect())),
    })
}

fn refill(driver: &mut Driver, saved: &SavedDriver) -> Option<()> {
    let ([events, failures, tiles], sender) = (&saved.news, Sender::script_of(driver.seat()));
    driver.news = News {
        events: from_bytes(events)?,
        failures: from_bytes(failures)?,
        tiles: from_bytes(tiles)?,
    };
    driver.schedule = saved.schedule;
    for (&queue, (clear, commands)) in Queue::ALL.iter().zip(&saved.outboxes) {
        let outbox = &mut driver.call.outboxes[queue as usize];
        outbox.clear = *clear;
        for bytes in commands {
            let nodes = from_bytes(bytes)?;
            command::check(sender, queue, &nodes).ok()?;
            outbox.nodes.extend(nodes);
            outbox.ends.push(outbox.nodes.len());
        }
    }
    Some(())
}
