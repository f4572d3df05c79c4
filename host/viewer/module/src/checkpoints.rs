//! Evenly spaced copies of the playback, to seek from. When memory runs short, every other one goes.

use std::arch::wasm32;
use std::collections::VecDeque;

use crate::reel::Reel;

/// The module's memory, besides the file, from which no more checkpoints are kept than there are.
const BUDGET_BYTES: usize = 256 << 20;
const MAX_COUNT: usize = 256;
const MIN_SPACING_TICKS: u64 = 16;
const NEARBY_COUNT: usize = 2;
const NEARBY_SPACING_TICKS: u64 = 32;

pub struct Checkpoints {
    /// The one at `n` is at tick `n * spacing`.
    reels: Vec<Reel>,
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
        let (reels, nearby) = (vec![first.clone()], VecDeque::new());
        Self { reels, spacing, capacity: MAX_COUNT, limit_bytes: BUDGET_BYTES, nearby }
    }

    /// Keeps a copy if one is due at its tick. Every tick must be offered, in order.
    pub fn offer(&mut self, reel: &Reel) {
        if reel.tick() != self.reels.len() as u64 * self.spacing {
            return;
        }
        // Measured, not estimated: a world's size depends on its map, entities and queues.
        let file_bytes = reel.playback.replay().bytes().len();
        let used_bytes =
            (wasm32::memory_size(0).saturating_mul(1 << 16)).saturating_sub(file_bytes);
        if used_bytes > self.limit_bytes {
            // Memory never shrinks, so only further growth says that the world has grown.
            self.limit_bytes = used_bytes.saturating_add(BUDGET_BYTES / 8);
            self.capacity = self.reels.len();
        }
        self.reels.push(reel.clone());
        if self.reels.len() > self.capacity {
            self.spacing *= 2;
            self.reels.retain(|reel| reel.tick().is_multiple_of(self.spacing));
        }
    }

    /// Keeps a copy for a while, if a seek is passing just before its `goal`.
    pub fn offer_nearby(&mut self, reel: &Reel, goal: u64) {
        let tick = reel.tick();
        if tick.is_multiple_of(NEARBY_SPACING_TICKS)
            && goal - tick <= NEARBY_COUNT as u64 * NEARBY_SPACING_TICKS
            && self.before(tick).tick() + NEARBY_SPACING_TICKS <= tick
        {
            self.nearby.truncate(NEARBY_COUNT - 1);
            self.nearby.push_front(reel.clone());
        }
    }

    /// The latest that is not after `tick`.
    pub fn before(&self, tick: u64) -> &Reel {
        let spaced = &self.reels[(tick / self.spacing).min(self.reels.len() as u64 - 1) as usize];
        let nearby =
            self.nearby.iter().filter(|reel| (spaced.tick()..=tick).contains(&reel.tick()));
        nearby.max_by_key(|reel| reel.tick()).unwrap_or(spaced)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Reel> {
        self.reels.iter_mut().chain(&mut self.nearby)
    }
}
