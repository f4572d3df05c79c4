//! A playback that goes from part to part, with what a viewer must remember of meta commands, which
//! leave no trace in the world.

use std::collections::VecDeque;
use std::rc::Rc;

use orebit_core::abi::Seat;
use orebit_core::{Checkpoint, Meta, Playback, World};

use crate::gaps::Gap;
use crate::parts::Parts;
use crate::slides::{Slides, Starts};

const MAX_ECHOES: usize = 100;

/// Its name and strength.
pub type Weather = (Rc<str>, u16);

/// Why a tick has not been played.
pub enum Stop {
    /// The part with this tick is not at hand. The playback is as it was.
    Missing(u64),
    /// The first tick after a keyframe has failed, but may still play from that keyframe.
    AtKeyframe(Gap),
    Broken(Gap),
}

#[derive(Clone)]
pub struct ViewerPlayback {
    pub inner: Playback,
    /// The tick of the keyframe that it started from, unless it started with the replay.
    pub keyframe: Option<u64>,
    /// The latest since it started.
    pub weather: Option<Weather>,
    /// The latest echoes since it started, each with its tick.
    pub echoes: VecDeque<(u64, Seat, Rc<str>)>,
    /// Those of the latest tick.
    pub slides: Slides,
}

/// What a [`ViewerPlayback`] can be resumed from, in little memory.
pub struct ViewerCheckpoint {
    tick: u64,
    checkpoint: Checkpoint,
    weather: Option<Weather>,
    echoes: VecDeque<(u64, Seat, Rc<str>)>,
}

impl ViewerCheckpoint {
    /// A checkpoint keeps no events, so this gives the playback one tick later.
    pub fn resume(&self, parts: &mut Parts) -> Result<ViewerPlayback, Stop> {
        let part = parts.with(self.tick).ok_or(Stop::Missing(self.tick))?;
        let inner = Playback::resume(part, &self.checkpoint)
            .map_err(|error| Stop::Broken(Gap::from(self.tick + 1, part, &error)))?;
        let mut playback = ViewerPlayback {
            weather: self.weather.clone(),
            echoes: self.echoes.clone(),
            ..ViewerPlayback::new(inner, None)
        };
        playback.step(parts)?;
        Ok(playback)
    }
}

impl ViewerPlayback {
    fn new(inner: Playback, keyframe: Option<u64>) -> Self {
        Self { inner, keyframe, weather: None, echoes: VecDeque::new(), slides: Slides::default() }
    }

    pub fn checkpoint(&self, earlier: Option<&ViewerCheckpoint>) -> ViewerCheckpoint {
        ViewerCheckpoint {
            tick: self.tick(),
            checkpoint: self.inner.checkpoint(earlier.map(|saved| &saved.checkpoint)),
            weather: self.weather.clone(),
            echoes: self.echoes.clone(),
        }
    }

    /// Plays the replay's first tick, or the first after a keyframe.
    pub fn start(parts: &mut Parts, tick: u64) -> Result<Self, Stop> {
        let keyframe = (tick > parts.extent.first).then(|| tick - 1);
        let part = parts.with(tick).ok_or(Stop::Missing(tick))?;
        let inner = Playback::seek(part, tick)
            .map_err(|error| Stop::Broken(Gap::from(tick, part, &error)))?;
        let mut playback = Self::new(inner, keyframe);
        playback.remember_meta();
        Ok(playback)
    }

    /// Plays `tick`: the next of a playback, or the first of one that has yet to start.
    pub fn advance<'a>(
        playback: &'a mut Option<Self>,
        parts: &mut Parts,
        tick: u64,
    ) -> Result<&'a Self, Stop> {
        match playback {
            Some(playback) => playback.step(parts).map(|()| &*playback),
            None => Ok(playback.insert(Self::start(parts, tick)?)),
        }
    }

    pub fn world(&self) -> &World {
        self.inner.world()
    }

    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// Plays the next tick, which the replay must have.
    pub fn step(&mut self, parts: &mut Parts) -> Result<(), Stop> {
        let tick = self.tick() + 1;
        let part = parts.with(tick).ok_or(Stop::Missing(tick))?;
        let stop = |error| {
            let gap = Gap::from(tick, part, &error);
            let is_first = *part.ticks_of_part_with(tick).start() == tick;
            if is_first { Stop::AtKeyframe(gap) } else { Stop::Broken(gap) }
        };
        if tick > self.inner.replay().last_tick() {
            self.inner.carry_on_in(part).map_err(stop)?;
        }
        let starts = Starts::of(self.world());
        self.inner.step().map_err(stop)?;
        self.slides = Slides::since(starts, self.inner.world());
        self.remember_meta();
        Ok(())
    }

    fn remember_meta(&mut self) {
        let world = self.inner.world();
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
    }
}
