//! A playback, with what a viewer must remember of meta commands, which leave no trace in the world.

use std::collections::VecDeque;
use std::rc::Rc;

use orebit_core::abi::Seat;
use orebit_core::{Checkpoint, Meta, Playback, Replay, ReplayError, World};

use crate::slides::{Slides, Starts};

const MAX_ECHOES: usize = 100;

#[derive(Clone)]
pub struct ViewerPlayback {
    pub inner: Playback,
    /// The latest weather's name and strength.
    pub weather: Option<(Rc<str>, u16)>,
    /// The latest echoes, each with its tick.
    pub echoes: VecDeque<(u64, Seat, Rc<str>)>,
    /// Those of the latest tick.
    pub slides: Slides,
}

/// What a [`ViewerPlayback`] can be resumed from, in little memory.
pub struct ViewerCheckpoint {
    checkpoint: Checkpoint,
    weather: Option<(Rc<str>, u16)>,
    echoes: VecDeque<(u64, Seat, Rc<str>)>,
}

impl ViewerCheckpoint {
    /// A checkpoint keeps no events, so this gives the playback one tick later.
    pub fn resume(&self, replay: &Replay) -> Result<ViewerPlayback, ReplayError> {
        let inner = Playback::resume(replay, &self.checkpoint)?;
        let mut playback = ViewerPlayback {
            inner,
            weather: self.weather.clone(),
            echoes: self.echoes.clone(),
            slides: Slides::default(),
        };
        playback.step()?;
        Ok(playback)
    }
}

impl ViewerPlayback {
    pub fn checkpoint(&self, earlier: Option<&ViewerCheckpoint>) -> ViewerCheckpoint {
        let checkpoint = self.inner.checkpoint(earlier.map(|saved| &saved.checkpoint));
        ViewerCheckpoint { checkpoint, weather: self.weather.clone(), echoes: self.echoes.clone() }
    }

    /// Plays tick 0.
    pub fn start(replay: &Replay) -> Result<Self, ReplayError> {
        let mut playback = Self {
            inner: Playback::new(replay)?,
            weather: None,
            echoes: VecDeque::new(),
            slides: Slides::default(),
        };
        playback.step()?;
        Ok(playback)
    }

    pub fn world(&self) -> &World {
        self.inner.world()
    }

    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// Plays the next tick, and says whether there was one.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        let starts = Starts::of(self.world());
        if !self.inner.step()? {
            return Ok(false);
        }
        let world = self.inner.world();
        self.slides = Slides::since(starts, world);
        for event in world.meta() {
            if let Some((name, strength)) = event.weather() {
                self.weather = Some((name.into(), strength));
            }
            if let Meta::Echo(text) = &event.meta {
                if self.echoes.len() == MAX_ECHOES {
                    self.echoes.pop_front();
                }
                self.echoes.push_back((world.tick(), event.sender.seat(), text.as_str().into()));
            }
        }
        Ok(true)
    }
}
