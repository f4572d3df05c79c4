//! One replay being viewed. It is played twice over: once to the end, to check and chart it, and
//! again from checkpoints, to the tick that is shown.

use orebit_core::abi::EntityId;
use orebit_core::{Replay, ReplayError};

use crate::checkpoints::Checkpoints;
use crate::diary::{self, Diary};
use crate::history::History;
use crate::reel::Reel;

pub struct Session {
    scout: Reel,
    /// The latest tick whose hash has passed, and that hash.
    pub checked: (u64, u64),
    /// Why the tick after that cannot be played.
    pub problem: Option<ReplayError>,
    checkpoints: Checkpoints,
    pub history: History,
    pub shown: Reel,
    pub diary: Option<Diary>,
}

impl Session {
    pub fn open(file: Vec<u8>) -> Result<Self, ReplayError> {
        Self::start(&Replay::open(file)?)
    }

    fn start(replay: &Replay) -> Result<Self, ReplayError> {
        let scout = Reel::start(replay)?;
        Ok(Self {
            checked: (0, scout.world().hash()),
            problem: None,
            checkpoints: Checkpoints::new(&scout),
            history: History::new(&scout.playback),
            shown: scout.clone(),
            diary: None,
            scout,
        })
    }

    pub fn replay(&self) -> &Replay {
        self.scout.playback.replay()
    }

    /// Adds the chunks that a live match has written since.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), ReplayError> {
        let longer = Replay::open([self.replay().bytes(), bytes].concat())?;
        let ends = longer.check_whole().is_ok();
        if ends && longer.last_tick() == self.checked.0 {
            // The match's finish is part of its last tick, which has been played without it.
            let watched = self.diary.as_ref().map(|diary| diary.id);
            *self = Self::start(&longer)?;
            self.watch(watched);
        } else {
            for reel in self.checkpoints.iter_mut().chain([&mut self.scout, &mut self.shown]) {
                reel.playback.follow(&longer);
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
            match self.scout.step() {
                Ok(true) => {
                    self.checked = (self.scout.tick(), self.scout.world().hash());
                    self.history.count(&self.scout.playback);
                    self.checkpoints.offer(&self.scout);
                }
                Ok(false) => return,
                Err(error) => self.problem = Some(error),
            }
        }
    }

    /// Plays up to `ticks` ticks towards showing `tick`, and says whether it has arrived.
    pub fn seek(&mut self, tick: u64, ticks: u32) -> Result<bool, ReplayError> {
        let tick = tick.min(self.checked.0);
        let first = if self.diary.is_some() { tick.saturating_sub(diary::TICKS) } else { tick };
        let checkpoint = self.checkpoints.before(first);
        let latest_start = match &self.diary {
            Some(diary) if !diary.covers(first, self.shown.tick()) => first,
            _ => tick,
        };
        if !(checkpoint..=latest_start).contains(&self.shown.tick()) {
            self.shown = self.checkpoints.resume(checkpoint)?;
        }
        let stop = tick.min(self.shown.tick() + u64::from(ticks));
        loop {
            if let Some(diary) = self.diary.as_mut().filter(|_| self.shown.tick() >= first) {
                diary.write(&self.shown.playback);
            }
            self.checkpoints.offer_nearby(&self.shown, tick);
            if self.shown.tick() == stop || !self.shown.step()? {
                return Ok(self.shown.tick() == tick);
            }
        }
    }

    /// Chooses the entity whose diary the next seek writes.
    pub fn watch(&mut self, id: Option<EntityId>) {
        self.diary = id.map(Diary::new);
    }
}
