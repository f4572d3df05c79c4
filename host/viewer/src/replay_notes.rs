//! Regenerates a recorded seat's logs and drawings, by showing its script the recorded world.

use std::ops::Range;

use orebit_core::abi::Seat;
use orebit_core::{Entrant, Replay, ReplayError, Shadow};
use orebit_runtime::{Sandbox, recorded_program};
use serde_json::Value;

use crate::notes;

/// Keeps one script running, so that reading on costs only the new ticks.
pub(crate) struct ReplayNotes<'a> {
    sandbox: &'a Sandbox,
    replay: &'a Replay,
    /// With the next tick that it plays.
    running: Option<(Seat, u64, Shadow<'a>)>,
}

impl<'a> ReplayNotes<'a> {
    pub fn new(sandbox: &'a Sandbox, replay: &'a Replay) -> Self {
        Self { sandbox, replay, running: None }
    }

    /// The notes of each of these ticks that has any.
    pub fn notes(&mut self, seat: Seat, ticks: Range<u64>) -> Result<Vec<Value>, ReplayError> {
        let Self { sandbox, replay, .. } = *self;
        let (mut next, mut shadow) = match self.running.take() {
            Some((same, next, shadow)) if same == seat && next <= ticks.start => (next, shadow),
            _ => {
                let shadow = Shadow::new(replay, seat, move |script| {
                    let program = recorded_program(sandbox, replay, script)?;
                    Ok(Entrant::recorded(script, program.script()))
                })?;
                (0, shadow)
            }
        };
        let mut found = Vec::new();
        while next < ticks.end
            && let Some(seen) = shadow.step()?
        {
            next = seen.tick + 1;
            if ticks.contains(&seen.tick) && !notes::is_empty(&seen.notes) {
                found.push(notes::to_json(seen.tick, &seen.notes));
            }
        }
        self.running = Some((seat, next, shadow));
        Ok(found)
    }
}
