//! Takes one seat through the ticks that have been checked, for what it comes to know: its charts,
//! and the tiles that it remembers.

use orebit_core::abi::Seat;

use crate::checker::Checker;
use crate::history::History;
use crate::parts::Parts;
use crate::playback::{Stop, ViewerPlayback};
use crate::tile_memory::TileMemory;
use crate::view::View;

pub struct SeatSurvey {
    pub seat: Seat,
    pub playback: Option<ViewerPlayback>,
    pub history: History,
    pub memory: TileMemory,
    reached: Option<u64>,
    /// A part can have changed on the host's disk since it was checked.
    has_failed: bool,
}

impl SeatSurvey {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            playback: None,
            history: History::default(),
            memory: TileMemory::default(),
            reached: None,
            has_failed: false,
        }
    }

    /// The latest tick that it has taken in.
    pub fn reached(&self) -> Option<u64> {
        self.reached
    }

    /// Whether it will go no further, however far the check does.
    pub fn has_ended(&self) -> bool {
        self.has_failed || self.memory.is_full()
    }

    /// The tick that it plays next, if that has been checked.
    pub fn next_tick(&self, parts: &Parts, checker: &Checker) -> Option<u64> {
        let next = self.reached.map_or(parts.extent.first, |tick| tick + 1);
        (!self.has_ended() && next <= checker.checked?.0).then_some(next)
    }

    /// Takes in one more tick, and says whether it could.
    pub fn step(&mut self, parts: &mut Parts, checker: &Checker) -> bool {
        let Some(tick) = self.next_tick(parts, checker) else { return false };
        match ViewerPlayback::advance(&mut self.playback, parts, tick) {
            Ok(playback) => {
                let view = View::new(playback, self.seat);
                self.history.count(view, parts.ticks());
                self.memory.add(view);
                self.reached = Some(tick);
            }
            Err(stop) => self.has_failed = !matches!(stop, Stop::Missing(_)),
        }
        self.reached == Some(tick)
    }
}
