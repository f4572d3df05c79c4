//! Evenly spaced places to seek from. When memory runs short, every other one goes.

use std::arch::wasm32;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::parts::Parts;
use crate::playback::{Stop, ViewerCheckpoint, ViewerPlayback};

/// The module's memory, besides the parts, from which no more checkpoints are kept than there are.
const BUDGET_BYTES: usize = 384 << 20;
const MAX_COUNT: usize = 256;
const MIN_SPACING_TICKS: u64 = 16;
const NEARBY_COUNT: usize = 2;
const NEARBY_SPACING_TICKS: u64 = 32;

pub struct Checkpoints {
    first_tick: u64,
    /// The first tick, which no earlier checkpoint can lead to.
    first: Option<ViewerPlayback>,
    /// The one at `n` resumes `(n + 1) * spacing` ticks after the first.
    spaced: Vec<ViewerCheckpoint>,
    spacing: u64,
    capacity: usize,
    /// The size of memory at which the capacity is next lowered.
    limit_bytes: usize,
    /// Just before the tick shown, so that stepping back is quick however far apart the rest are.
    nearby: VecDeque<ViewerPlayback>,
}

impl Checkpoints {
    pub fn new(ticks: RangeInclusive<u64>) -> Self {
        let (first_tick, last_tick) = ticks.into_inner();
        let spacing = ((last_tick - first_tick) / MAX_COUNT as u64 + 1).max(MIN_SPACING_TICKS);
        Self {
            first_tick,
            first: None,
            spaced: Vec::new(),
            spacing,
            capacity: MAX_COUNT,
            limit_bytes: BUDGET_BYTES,
            nearby: VecDeque::new(),
        }
    }

    /// Keeps a copy if one is due at its tick. Every tick must be offered, in order.
    pub fn offer(&mut self, playback: &ViewerPlayback, parts: &Parts) {
        self.first.get_or_insert_with(|| playback.clone());
        if playback.tick() + 1 != self.first_tick + (self.spaced.len() as u64 + 1) * self.spacing {
            return;
        }
        // Measured, not estimated: a world's size depends on its map, entities and queues.
        let used_bytes =
            (wasm32::memory_size(0).saturating_mul(1 << 16)).saturating_sub(parts.size_bytes());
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
            && self.before(tick).is_none_or(|before| before + NEARBY_SPACING_TICKS <= tick)
        {
            self.nearby.truncate(NEARBY_COUNT - 1);
            self.nearby.push_front(playback.clone());
        }
    }

    /// How many of the checkpoints resume by `tick`.
    fn spaced_by(&self, tick: u64) -> usize {
        ((tick - self.first_tick) / self.spacing).min(self.spaced.len() as u64) as usize
    }

    /// The latest tick that can be started from, of those that are not after `tick`.
    pub fn before(&self, tick: u64) -> Option<u64> {
        let nearby = self.nearby.iter().map(ViewerPlayback::tick).filter(|&nearby| nearby <= tick);
        let spaced = self.first_tick + self.spaced_by(tick) as u64 * self.spacing;
        nearby.chain(self.first.is_some().then_some(spaced)).max()
    }

    /// A playback at a tick that [`Self::before`] gave.
    pub fn resume(&self, tick: u64, parts: &mut Parts) -> Result<ViewerPlayback, Stop> {
        let whole = self.nearby.iter().chain(&self.first).find(|playback| playback.tick() == tick);
        match (whole, self.spaced[..self.spaced_by(tick)].last()) {
            (Some(playback), _) => Ok(playback.clone()),
            (None, Some(saved)) => saved.resume(parts),
            (None, None) => ViewerPlayback::start(parts, tick),
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut ViewerPlayback> {
        self.nearby.iter_mut().chain(&mut self.first)
    }
}
