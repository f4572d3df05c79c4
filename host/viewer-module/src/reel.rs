//! A playback, with what a viewer must remember of meta commands, which leave no trace in the world.

use std::collections::VecDeque;
use std::rc::Rc;

use orebit_core::abi::{CueKind, Seat};
use orebit_core::{Checkpoint, Meta, Playback, Replay, ReplayError, World};

const MAX_ECHOES: usize = 100;

#[derive(Clone)]
pub struct Reel {
    pub playback: Playback,
    /// The latest weather's name and strength.
    pub weather: Option<(Rc<str>, u16)>,
    /// The latest echoes, each with its tick.
    pub echoes: VecDeque<(u64, Seat, Rc<str>)>,
}

/// A reel that has been put away, in little memory.
pub struct Still {
    checkpoint: Checkpoint,
    weather: Option<(Rc<str>, u16)>,
    echoes: VecDeque<(u64, Seat, Rc<str>)>,
}

impl Still {
    /// A checkpoint keeps no events, so this gives the reel one tick later.
    pub fn resume(&self, replay: &Replay) -> Result<Reel, ReplayError> {
        let playback = Playback::resume(replay, &self.checkpoint)?;
        let mut reel =
            Reel { playback, weather: self.weather.clone(), echoes: self.echoes.clone() };
        reel.step()?;
        Ok(reel)
    }
}

impl Reel {
    pub fn still(&self, earlier: Option<&Still>) -> Still {
        let checkpoint = self.playback.checkpoint(earlier.map(|still| &still.checkpoint));
        Still { checkpoint, weather: self.weather.clone(), echoes: self.echoes.clone() }
    }

    /// Plays tick 0.
    pub fn start(replay: &Replay) -> Result<Self, ReplayError> {
        let mut reel =
            Self { playback: Playback::new(replay)?, weather: None, echoes: VecDeque::new() };
        reel.step()?;
        Ok(reel)
    }

    pub fn world(&self) -> &World {
        self.playback.world()
    }

    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// Plays the next tick, and says whether there was one.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        if !self.playback.step()? {
            return Ok(false);
        }
        let world = self.playback.world();
        for event in world.meta() {
            match &event.meta {
                Meta::Cue { kind: CueKind::Weather, name, strength, .. } => {
                    self.weather = Some((name.as_str().into(), *strength));
                }
                Meta::Echo(text) => {
                    if self.echoes.len() == MAX_ECHOES {
                        self.echoes.pop_front();
                    }
                    self.echoes.push_back((
                        world.tick(),
                        event.sender.seat(),
                        text.as_str().into(),
                    ));
                }
                _ => {}
            }
        }
        Ok(true)
    }
}
