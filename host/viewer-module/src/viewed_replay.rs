//! One replay being viewed. It is played twice over: once to the end, to check and chart it, and
//! again from checkpoints, to the tick that is shown.

use orebit_core::abi::EntityId;
use orebit_core::{Replay, ReplayError};

use crate::checkpoints::Checkpoints;
use crate::entity_log::{self, EntityLog};
use crate::history::History;
use crate::playback::ViewerPlayback;

pub struct ViewedReplay {
    checker: ViewerPlayback,
    /// The latest tick whose hash has passed.
    pub checked_tick: u64,
    pub checked_hash: u64,
    /// Why the tick after that cannot be played.
    pub problem: Option<ReplayError>,
    checkpoints: Checkpoints,
    pub history: History,
    pub shown: ViewerPlayback,
    pub entity_log: Option<EntityLog>,
}

impl ViewedReplay {
    pub fn open(file: Vec<u8>) -> Result<Self, ReplayError> {
        Self::start(&Replay::open(file)?)
    }

    fn start(replay: &Replay) -> Result<Self, ReplayError> {
        let checker = ViewerPlayback::start(replay)?;
        Ok(Self {
            checked_tick: 0,
            checked_hash: checker.world().hash(),
            problem: None,
            checkpoints: Checkpoints::new(&checker),
            history: History::new(&checker.inner),
            shown: checker.clone(),
            entity_log: None,
            checker,
        })
    }

    pub fn replay(&self) -> &Replay {
        self.checker.inner.replay()
    }

    /// Adds the chunks that a live match has written since.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), ReplayError> {
        let longer = Replay::open([self.replay().bytes(), bytes].concat())?;
        let ends = longer.check_whole().is_ok();
        if ends && longer.last_tick() == self.checked_tick {
            // The match's finish is part of its last tick, which has been played without it.
            let watched = self.entity_log.as_ref().map(|entity_log| entity_log.id);
            *self = Self::start(&longer)?;
            self.watch(watched);
        } else {
            for playback in self.checkpoints.iter_mut().chain([&mut self.checker, &mut self.shown])
            {
                playback.inner.follow(&longer);
            }
        }
        Ok(())
    }

    /// Checks up to `ticks` more ticks.
    pub fn survey(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.problem.is_some() {
                return;
            }
            match self.checker.step() {
                Ok(true) => {
                    self.checked_tick = self.checker.tick();
                    self.checked_hash = self.checker.world().hash();
                    self.history.count(&self.checker.inner);
                    self.checkpoints.offer(&self.checker);
                }
                Ok(false) => return,
                Err(error) => self.problem = Some(error),
            }
        }
    }

    /// Plays up to `ticks` ticks towards showing `tick`, and says whether it has arrived.
    pub fn seek(&mut self, tick: u64, ticks: u32) -> Result<bool, ReplayError> {
        let tick = tick.min(self.checked_tick);
        let first =
            if self.entity_log.is_some() { tick.saturating_sub(entity_log::TICKS) } else { tick };
        let checkpoint = self.checkpoints.before(first);
        let latest_start = match &self.entity_log {
            Some(entity_log) if !entity_log.covers(first, self.shown.tick()) => first,
            _ => tick,
        };
        if !(checkpoint..=latest_start).contains(&self.shown.tick()) {
            self.shown = self.checkpoints.resume(checkpoint)?;
        }
        let stop = tick.min(self.shown.tick() + u64::from(ticks));
        loop {
            if let Some(entity_log) = &mut self.entity_log
                && self.shown.tick() >= first
            {
                entity_log.write(&self.shown.inner);
            }
            self.checkpoints.offer_nearby(&self.shown, tick);
            if self.shown.tick() == stop || !self.shown.step()? {
                return Ok(self.shown.tick() == tick);
            }
        }
    }

    /// Chooses the entity whose log the next seek writes.
    pub fn watch(&mut self, id: Option<EntityId>) {
        self.entity_log = id.map(EntityLog::new);
    }
}
