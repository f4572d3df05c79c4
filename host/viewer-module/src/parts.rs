//! The parts of a replay that are at hand. A file in memory is one that has every tick.

use std::collections::VecDeque;
use std::error::Error;
use std::ops::RangeInclusive;

use orebit_core::Replay;
use serde::Deserialize;

/// Room for the parts being shown and checked, and for those on either side.
const MIN_PARTS: usize = 8;
/// More are kept within these limits, which spares a seek the fetch.
const MAX_PARTS: usize = 64;
const MAX_BYTES: usize = 128 << 20;
/// JavaScript's numbers are exact up to here.
const MAX_TICK: u64 = (1 << 53) - 2;

/// What is known of a replay without any of its parts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Extent {
    pub first: u64,
    pub last: u64,
    /// In words, if it has no end record.
    pub cut_off: Option<String>,
}

pub struct Parts {
    pub extent: Extent,
    /// The latest to be used comes first.
    held: VecDeque<Replay>,
}

impl Parts {
    /// None yet, of a replay whose parts the page fetches.
    pub fn none_of(extent: Extent) -> Result<Self, Box<dyn Error>> {
        if extent.first > extent.last || extent.last > MAX_TICK {
            return Err(format!("a page cannot count to its last tick, {}", extent.last).into());
        }
        Ok(Self { extent, held: VecDeque::new() })
    }

    pub fn all_of(replay: Replay) -> Result<Self, Box<dyn Error>> {
        let cut_off = replay.check_whole().err().map(|error| error.to_string());
        let extent = Extent { first: replay.first_tick(), last: replay.last_tick(), cut_off };
        let mut parts = Self::none_of(extent)?;
        parts.add(replay);
        Ok(parts)
    }

    pub fn add(&mut self, part: Replay) {
        self.held.retain(|held| held.first_tick() != part.first_tick());
        self.held.push_front(part);
        self.held.truncate(MAX_PARTS);
        while self.held.len() > MIN_PARTS && self.size_bytes() > MAX_BYTES {
            self.held.pop_back();
        }
    }

    /// The part that has a tick, which becomes the last to be dropped.
    pub fn with(&mut self, tick: u64) -> Option<&Replay> {
        let place = self.held.iter().position(|part| part.check_tick(tick).is_ok())?;
        self.held.make_contiguous()[..=place].rotate_right(1);
        self.held.front()
    }

    /// A tick of the first part that is not at hand, of the one with `tick` and the one after.
    pub fn missing_from(&mut self, tick: u64) -> Option<u64> {
        let next = self.with(tick).map_or(tick, |part| part.last_tick() + 1);
        (next <= self.extent.last && self.with(next).is_none()).then_some(next)
    }

    /// The replay, if all of it is in memory.
    pub fn whole(&self) -> Option<&Replay> {
        self.held.front().filter(|part| (part.first_tick()..=part.last_tick()) == self.ticks())
    }

    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.extent.first..=self.extent.last
    }

    pub fn size_bytes(&self) -> usize {
        self.held.iter().map(|part| part.size() as usize).sum()
    }
}
