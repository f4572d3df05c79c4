//! Evenly spaced places to seek from. When memory runs short, every other one goes.

use std::arch::wasm32;
use std::collections::VecDeque;

use orebit_core::ReplayError;

use crate::reel::{Reel, Still};

/// The module's memory, besides the file, from which no more checkpoints are kept than there are.
const BUDGET_BYTES: usize = 384 << 20;
const MAX_COUNT: usize = 256;
const MIN_SPACING_TICKS: u64 = 16;
const NEARBY_COUNT: usize = 2;
const NEARBY_SPACING_TICKS: u64 = 32;

pub struct Checkpoints {
    /// Tick 0, which no earlier checkpoint can lead to.
    first: Reel,
    /// The one at `n` resumes at tick `(n + 1) * spacing`.
    stills: Vec<Still>,
    spacing: u64,
    capacity: usize,
    /// The size of memory at which the capacity is next lowered.
    limit_bytes: usize,
    /// Just before the tick shown, so that stepping back is quick however far apart the rest are.
    nearby: VecDeque<Reel>,
}

impl Checkpoints {
    pub fn new(first: &Reel) -> Self {
        let last_tick = first.playback.replay().last_tick();
        let spacing = (last_tick / MAX_COUNT as u64 + 1).max(MIN_SPACING_TICKS);
        let (first, stills, nearby) = (first.clone(), Vec::new(), VecDeque::new());
        Self { first, stills, spacing, capacity: MAX_COUNT, limit_bytes: BUDGET_BYTES, nearby }
    }

    /// Keeps a copy if one is due at its tick. Every tick must be offered, in order.
    pub fn offer(&mut self, reel: &Reel) {
        if reel.tick() + 1 != (self.stills.len() as u64 + 1) * self.spacing {
            return;
        }
        // Measured, not estimated: a world's size depends on its map, entities and queues.
        let file_bytes = reel.playback.replay().bytes().len();
        let used_bytes =
            (wasm32::memory_size(0).saturating_mul(1 << 16)).saturating_sub(file_bytes);
        if used_bytes > self.limit_bytes {
            // Memory never shrinks, so only further growth says that the world has grown.
            self.limit_bytes = used_bytes.saturating_add(BUDGET_BYTES / 8);
            self.capacity = self.stills.len();
        }
        self.stills.push(reel.still(self.stills.last()));
        if self.stills.len() > self.capacity {
            self.spacing *= 2;
            self.stills = std::mem::take(&mut self.stills).into_iter().skip(1).step_by(2).collect();
        }
    }

    /// Keeps a copy for a while, if a seek is passing just before its `goal`.
    pub fn offer_nearby(&mut self, reel: &Reel, goal: u64) {
        let tick = reel.tick();
        if tick.is_multiple_of(NEARBY_SPACING_TICKS)
            && goal - tick <= NEARBY_COUNT as u64 * NEARBY_SPACING_TICKS
            && self.before(tick) + NEARBY_SPACING_TICKS <= tick
        {
            self.nearby.truncate(NEARBY_COUNT - 1);
            self.nearby.push_front(reel.clone());
        }
    }

    /// How many of the stills resume by `tick`.
    fn stills_by(&self, tick: u64) -> usize {
        (tick / self.spacing).min(self.stills.len() as u64) as usize
    }

    /// The latest tick that can be started from, of those that are not after `tick`.
    pub fn before(&self, tick: u64) -> u64 {
        let nearby = self.nearby.iter().map(Reel::tick).filter(|&nearby| nearby <= tick);
        nearby.fold(self.stills_by(tick) as u64 * self.spacing, u64::max)
    }

    /// A reel at a tick that [`Self::before`] gave.
    pub fn resume(&self, tick: u64) -> Result<Reel, ReplayError> {
        let still = self.stills[..self.stills_by(tick)].last();
        match (self.nearby.iter().find(|reel| reel.tick() == tick), still) {
            (None, Some(still)) => still.resume(self.first.playback.replay()),
            (nearby, _) => Ok(nearby.unwrap_or(&self.first).clone()),
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Reel> {
        self.nearby.iter_mut().chain([&mut self.first])
    }
}
