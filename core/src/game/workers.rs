//! Lets a host run the seats' calls on its own threads. The core has none.

use std::sync::Arc;
use std::time::Duration;

use orebit_abi::Seat;

use super::driver::Driver;
use crate::script::HostError;
use crate::seat_times::{Stopwatch, timed};
use crate::world::World;

/// One bot's call for one tick. Calls share nothing, so their order cannot change a match.
pub struct Job {
    pub(super) driver: Box<Driver>,
    pub(super) world: Arc<World>,
    pub(super) stopwatch: Option<Stopwatch>,
    /// How the call went, and how long it took with its observation.
    pub(super) result: Option<(Result<(), HostError>, Duration)>,
}

impl Job {
    /// Makes the call, unless it has been made.
    pub fn run(&mut self) {
        self.result.get_or_insert_with(|| timed(self.stopwatch, || self.driver.think(&self.world)));
    }

    /// Whose script it calls.
    pub fn seat(&self) -> Seat {
        self.driver.seat()
    }

    /// The fuel that the script's last call burned: a guess at this one's cost. A script that must
    /// stay on its thread gives `None`.
    pub fn weight(&self) -> Option<u64> {
        let (script, _) = self.driver.script.as_ref()?;
        (!script.pinned()).then_some(self.driver.call.fuel_used)
    }
}

/// Runs a tick's jobs.
pub trait Workers {
    /// Runs any of the jobs, anywhere. All must be back in the list when it returns, in any order;
    /// the match runs those that are left.
    fn run(&mut self, jobs: &mut Vec<Job>);
}

/// No workers: the match runs every job itself.
impl Workers for () {
    fn run(&mut self, _: &mut Vec<Job>) {}
}
