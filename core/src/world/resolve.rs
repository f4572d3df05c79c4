//! The level's answer within a tick: after the players' commands, and before damage lands.

use orebit_abi::legal::Cost;
use orebit_abi::{Failure, Node, Queue, RefusalId, Rejection};

use super::{Phase, Room, World};
use crate::command::{self, Sender};

/// An act of this tick, with what it takes to refuse it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Act {
    /// Its place among the tick's events.
    pub event: usize,
    pub sender: Sender,
    pub cost: Cost,
    /// What its sender is told if it is refused, but for the level's reason.
    pub failure: Failure,
    pub refusal: Option<RefusalId>,
}

impl World {
    /// Whether the players' commands have run, and the tick waits for the level's answer.
    pub(crate) fn is_resolving(&self) -> bool {
        self.is_resolving
    }

    /// Takes a command of the level's `resolve`. A live match gives it in the middle of the tick,
    /// and a log before the tick, so nothing that the tick changes may decide whether it is taken.
    pub(crate) fn add_resolution(&mut self, command: &[Node]) -> Result<(), Rejection> {
        if !self.rules.resolves || self.phase != Phase::Running {
            return Err(Rejection::Absent);
        }
        Room::FOR_RESOLVE.less(&self.resolutions).admit(command)?;
        command::check_in_revision(self.rules.revision, Sender::Level, Queue::Tick, command)?;
        self.resolutions.push(command);
        Ok(())
    }

    /// Readies the half-played tick for the level's questions.
    pub(super) fn start_resolving(&mut self) {
        self.is_resolving = true;
        self.resolved_failures = self.failures.len();
        for &handle in &self.touched {
            self.sight.follow(&mut self.entities, &self.rules, handle);
        }
    }

    /// Runs the level's answer, and turns each act that it refused into a failure.
    pub(super) fn finish_resolving(&mut self) {
        let mut resolutions = std::mem::take(&mut self.resolutions);
        for command in resolutions.iter() {
            command::execute(self, Sender::Level, command);
        }
        resolutions.clear();
        self.resolutions = resolutions;
        self.is_resolving = false;

        let mut refused = Vec::new();
        for Act { event, sender, failure, refusal, .. } in self.acts.drain(..) {
            if let Some(RefusalId(row)) = refusal {
                self.failures.push((sender, Failure { reason: failure.reason + row, ..failure }));
                refused.push(event);
            }
        }
        if !refused.is_empty() {
            let mut places = 0..;
            self.events
                .retain(|_| places.next().is_some_and(|at| refused.binary_search(&at).is_err()));
        }
    }
}
