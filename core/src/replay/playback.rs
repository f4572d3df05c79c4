//! Replay: feeds the log to the core alone, and checks every hash.

use std::sync::Arc;

use orebit_abi::Rejection;

use super::cursor::{Bookmark, Cursor};
use super::error::{ReplayError, damaged, mismatch};
use super::keyframe;
use super::reader::Replay;
use crate::game::{Summary, Tally};
use crate::log::{Record, TickLog};
use crate::world::snapshot::Frozen;
use crate::world::{InputError, Phase, World};

/// A place to resume a [`Playback`] from, in a small part of the memory that a clone takes.
pub struct Checkpoint {
    bookmark: Bookmark,
    world: Frozen,
    tally: Tally,
}

/// A replay being played. A clone carries on from the same tick.
#[derive(Clone, Debug)]
pub struct Playback {
    cursor: Cursor,
    world: Arc<World>,
    log: TickLog,
    tally: Tally,
    /// Whether it has just been made from the keyframe that is next to be checked.
    is_at_own_keyframe: bool,
}

impl Playback {
    /// Starts before the replay's first tick.
    pub fn new(replay: &Replay) -> Result<Self, ReplayError> {
        Self::at_keyframe_before(replay, replay.first_tick())
    }

    /// Plays a tick, from the latest keyframe before it. The ticks before that are not checked.
    pub fn seek(replay: &Replay, tick: u64) -> Result<Self, ReplayError> {
        let mut playback = Self::at_keyframe_before(replay, tick)?;
        playback.play_to(tick).map(|()| playback)
    }

    /// Stands just before a tick.
    pub(super) fn before(replay: &Replay, tick: u64) -> Result<Self, ReplayError> {
        let mut playback = Self::at_keyframe_before(replay, tick)?;
        while playback.world.next_tick() < tick && playback.step()? {}
        Ok(playback)
    }

    fn at_keyframe_before(replay: &Replay, tick: u64) -> Result<Self, ReplayError> {
        let (header, cursor) = (replay.header(), Cursor::at_keyframe_before(replay, tick)?);
        let (world, tally) = match cursor.keyframe()? {
            Some((segment, place)) => {
                keyframe::read(segment, place, header).map_err(|error| cursor.naming(error))?
            }
            None => {
                let world = World::new(&header.rules, header.seed);
                (world.map_err(|error| damaged(error.to_string()))?, Tally::default())
            }
        };
        Ok(Self { is_at_own_keyframe: true, ..Self::at(cursor, world, tally) })
    }

    fn at(cursor: Cursor, world: World, tally: Tally) -> Self {
        let log = TickLog::default();
        Self { cursor, world: Arc::new(world), log, tally, is_at_own_keyframe: false }
    }

    /// Plays the next tick and checks its hash, and any keyframe before it. Says whether there was one.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        self.step_watched(|_, _, _| Ok(()))
    }

    /// [`Playback::step`], showing `watch` each record just before it takes effect.
    pub(super) fn step_watched(
        &mut self,
        mut watch: impl FnMut(&Record, &TickLog, &Arc<World>) -> Result<(), ReplayError>,
    ) -> Result<bool, ReplayError> {
        if !std::mem::take(&mut self.is_at_own_keyframe)
            && let Some((segment, place)) = self.cursor.keyframe()?
        {
            let checked = keyframe::check(segment, place, &self.world, &self.tally);
            checked.map_err(|error| self.cursor.naming(error))?;
        }
        if !self.cursor.read(&mut self.log)? {
            return Ok(false);
        }
        for record in &self.log.records {
            watch(record, &self.log, &self.world)?;
            if let Some(input) = self.log.input(record) {
                let applied = Arc::make_mut(&mut self.world).apply(input);
                applied.map_err(|error| explain(self.log.tick, error))?;
            }
            match record {
                Record::Join(seat, name) => self.tally.give_seat(*seat, name),
                Record::Step(_) => self.tally.count_play(&self.world),
                _ => {}
            }
        }
        self.tally.count(&self.log);
        let replay = &self.cursor.replay;
        if self.log.tick == replay.last_tick()
            && replay.final_hash().is_some_and(|hash| hash != self.world.hash())
        {
            return Err(mismatch(self.log.tick, "the end record has another hash"));
        }
        Ok(true)
    }

    /// Plays on to a tick, unless it has been played.
    pub fn play_to(&mut self, tick: u64) -> Result<(), ReplayError> {
        self.cursor.replay.check_tick(tick)?;
        while (self.world.phase() == Phase::Preparing || self.world.tick() < tick) && self.step()? {
        }
        Ok(())
    }

    /// Saves its place. Tiles that are as they were at an `earlier` checkpoint take no more memory.
    pub fn checkpoint(&self, earlier: Option<&Checkpoint>) -> Checkpoint {
        let world = self.world.freeze(earlier.map(|earlier| &earlier.world));
        Checkpoint { bookmark: self.cursor.bookmark(), world, tally: self.tally.clone() }
    }

    /// Carries on from a checkpoint of this replay. Until the next step, its log and its world's
    /// events are empty.
    pub fn resume(replay: &Replay, checkpoint: &Checkpoint) -> Result<Self, ReplayError> {
        let parts =
            Cursor::reopen(replay, &checkpoint.bookmark).zip(World::thaw(&checkpoint.world));
        let (cursor, world) = parts.ok_or_else(|| damaged("it does not fit the checkpoint"))?;
        Ok(Self::at(cursor, world, checkpoint.tally.clone()))
    }

    /// Carries on in a later copy of a file that is still being written. With any other replay,
    /// the ticks that follow fail their checks.
    pub fn follow(&mut self, longer: &Replay) {
        self.cursor.replay = longer.clone();
    }

    /// Carries on in the part of a replay that starts with its next tick. The next step checks that
    /// part's keyframe, so parts are checked as the whole would be.
    #[doc(hidden)]
    pub fn carry_on_in(&mut self, part: &Replay) -> Result<(), ReplayError> {
        let tick = self.world.next_tick();
        if part.first_tick() != tick || part.header() != self.replay().header() {
            return Err(damaged(format!("tick {tick} is missing or out of order")));
        }
        (self.cursor, self.is_at_own_keyframe) = (Cursor::new(part), false);
        Ok(())
    }

    /// The replay.
    pub fn replay(&self) -> &Replay {
        &self.cursor.replay
    }

    /// The world as the latest tick left it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The latest tick's log.
    pub fn log(&self) -> &TickLog {
        &self.log
    }

    pub(super) fn tally(&self) -> &Tally {
        &self.tally
    }

    pub(super) fn into_parts(self) -> (World, Tally) {
        (Arc::unwrap_or_clone(self.world), self.tally)
    }

    /// The result so far.
    pub fn summary(&self) -> Summary {
        self.tally.summary(self.replay().header(), &self.world)
    }
}

fn explain(tick: u64, error: InputError) -> ReplayError {
    match error {
        InputError::Hash(..) => mismatch(tick, error.to_string()),
        InputError::Refused(_, Rejection::UnknownOp) => {
            ReplayError::Newer(format!("an unknown command on tick {tick}"))
        }
        _ => damaged(format!("tick {tick} cannot be played: {error}")),
    }
}
