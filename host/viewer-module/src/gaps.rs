//! The ticks that have turned out to be unplayable. A gap ends at a keyframe, or with the replay.

use std::ops::RangeInclusive;

use orebit_core::{Replay, ReplayError};
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize, Serialize)]
pub struct Gap {
    pub first: u64,
    pub last: u64,
    /// Why its first tick cannot be played.
    pub cause: String,
}

impl Gap {
    /// From a tick that has failed to the next keyframe.
    pub fn from(tick: u64, part: &Replay, error: &ReplayError) -> Self {
        let cause = match error {
            ReplayError::Mismatch(mismatch) => format!("the replay fails at {mismatch}"),
            other => other.to_string(),
        };
        Self { first: tick, last: tick.max(*part.ticks_of_part_with(tick).end()), cause }
    }
}

/// In order, and no two touch.
#[derive(Default, Serialize)]
pub struct Gaps(Vec<Gap>);

impl Gaps {
    pub fn add(&mut self, gap: Gap) {
        self.0.insert(self.0.partition_point(|other| other.first <= gap.first), gap);
        self.0.dedup_by(|later, earlier| {
            let touches = later.first <= earlier.last.saturating_add(1);
            if touches {
                earlier.last = earlier.last.max(later.last);
            }
            touches
        });
    }

    pub fn with(&self, tick: u64) -> Option<&Gap> {
        self.0.iter().find(|gap| (gap.first..=gap.last).contains(&tick))
    }

    /// The tick after the latest gap before `tick`, or 0.
    pub fn end_before(&self, tick: u64) -> u64 {
        self.0.iter().rfind(|gap| gap.last < tick).map_or(0, |gap| gap.last + 1)
    }

    /// The one of a replay's `ticks` to show for `tick`: for one in a gap, the last before that, or
    /// else the first after it. It fails if the gap is all that there is.
    pub fn nearest_outside(&self, tick: u64, ticks: RangeInclusive<u64>) -> Result<u64, String> {
        let (first, last) = ticks.into_inner();
        let tick = tick.clamp(first, last);
        match self.with(tick) {
            None => Ok(tick),
            Some(gap) if gap.first > first => Ok(gap.first - 1),
            Some(gap) if gap.last < last => Ok(gap.last + 1),
            Some(gap) => Err(gap.cause.clone()),
        }
    }
}
