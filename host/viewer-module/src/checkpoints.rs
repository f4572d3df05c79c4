//! Evenly spaced places to seek from. When memory runs short, every other one goes.

use std::arch::wasm32;
use std::collections::VecDeque;

use orebit_core::ReplayError;

use crate::playback::{ViewerCheckpoint, ViewerPlayback};

/// The module's memory, besides the file, from which no more checkpoints are kept than there are.
const BUDGET_BYTES: usize = 384 << 20;
const MAX_COUNT: usize = 256;
const MIN_SPACING_TICKS: u64 = 16;
const NEARBY_COUNT: usize = 2;
const NEARBY_SPACING_TICKS: u64 = 32;

pub struct Checkpoints {
    /// Tick 0, which no earlier checkpoint can lead to.
    first: ViewerPlayback,
    /// The one at `n` resumes at tick `(n + 1) * spacing`.
    spaced: Vec<ViewerCheckpoint>,
    spacing: u64,
    capacity: usize,
    /// The size of memory at which the capacity is next lowered.
    limit_bytes: usize,
    /// Just before the tick shown, so that stepping back is quick however far apart the rest are.
    nearby: VecDeque<ViewerPlayback>,
}

impl Checkpoints {
    pub fn new(first: &ViewerPlayback) -> Self {
        let last_tick = first.inner.replay().last_tick();
        let spacing = (last_tick / MAX_COUNT as u64 + 1).max(MIN_SPACING_TICKS);
        Self {
            first: first.clone(),
            spaced: Vec::new(),
            spacing,
            capacity: MAX_COUNT,
            limit_bytes: BUDGET_BYTES,
            nearby: VecDeque::new(),
        }
    }

    /// Keeps a copy if one is due at its tick. Every tick must be offered, in order.
    pub fn offer(&mut self, playback: &ViewerPlayback) {
        if playback.tick() + 1 != (self.spaced.len() as u64 + 1) * self.spacing {
            return;
        }
        // Measured, not estimated: a world's size depends on its map, entities and queues.
        let file_bytes = playback.inner.replay().bytes().len();
        let used_bytes =
            (wasm32::memory_size(0).saturating_mul(1 << 16)).saturating_sub(file_bytes);
        if used_bytes > self.limit_bytes {
            // Memory never shrinks, so only further growth says that the world has grown.
            self.limit_bytes = used_bytes.saturating_add(BUDGET_BYTES / 8);
            self.capacity = self.spaced.len();
        }
        self.spaced.push(playback.checkpoint(self.spaced.last()));
        if self.spaced.len() > self.capacity {
            self.spacing *= 2;
            self.spaced = std::mem::take(&mut self.spaced).into_iter().skip(1).step_by(2).collect();
        }
    }

    /// Keeps a copy for a while, if a seek is passing just before its `goal`.
    pub fn offer_nearby(&mut self, playback: &ViewerPlayback, goal: u64) {
        let tick = playback.tick();
        if tick.is_multiple_of(NEARBY_SPACING_TICKS)
            && goal - tick <= NEARBY_COUNT as u64 * NEARBY_SPACING_TICKS
            && self.before(tick) + NEARBY_SPACING_TICKS <= tick
        {
            self.nearby.truncate(NEARBY_COUNT - 1);
            self.nearby.push_front(playback.clone());
        }
    }

    /// How many of the checkpoints resume by `tick`.
    fn spaced_by(&self, tick: u64) -> usize {
        (tick / self.spacing).min(self.spaced.len() as u64) as usize
    }

    /// The latest tick that can be started from, of those that are not after `tick`.
    pub fn before(&self, tick: u64) -> u64 {
        let nearby = self.nearby.iter().map(ViewerPlayback::tick).filter(|&nearby| nearby <= tick);
        nearby.fold(self.spaced_by(tick) as u64 * self.spacing, u64::max)
    }

    /// A playback at a tick that [`Self::before`] gave.
    pub fn resume(&self, tick: u64) -> Result<ViewerPlayback, ReplayError> {
        let saved = self.spaced[..self.spaced_by(tick)].last();
        match (self.nearby.iter().find(|playback| playback.tick() == tick), saved) {
            (None, Some(saved)) => saved.resume(self.first.inner.replay()),
            (nearby, _) => Ok(nearby.unwrap_or(&self.first).clone()),
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut ViewerPlayback> {
        self.nearby.iter_mut().chain([&mut self.first])
    }
}
