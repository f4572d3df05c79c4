//! Regenerates a recorded seat's logs and drawings, by showing its script the recorded world.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Instant;

use orebit_core::abi::Seat;
use orebit_core::{Entrant, Replay, ReplayError, Shadow};
use orebit_runtime::{Sandbox, recorded_program};
use serde_json::Value;

use crate::notes;

/// More than one, so that pages that take turns do not keep starting each other's script again.
const MAX_RUNS: usize = 4;

/// Keeps scripts running, so that reading on costs only the new ticks.
pub(crate) struct ReplayNotes<'a> {
    sandbox: &'a Sandbox,
    replay: &'a Replay,
    /// The latest to be used comes first.
    runs: VecDeque<Run<'a>>,
}

struct Run<'a> {
    seat: Seat,
    next_tick: u64,
    shadow: Shadow<'a>,
}

impl<'a> ReplayNotes<'a> {
    pub fn new(sandbox: &'a Sandbox, replay: &'a Replay) -> Self {
        Self { sandbox, replay, runs: VecDeque::new() }
    }

    /// Runs a seat's script towards a tick. Gives the tick that it has reached, if time runs out.
    pub fn approach(
        &mut self,
        seat: Seat,
        tick: u64,
        deadline: Instant,
    ) -> Result<Option<u64>, ReplayError> {
        let mut run = self.take_run(seat, tick)?;
        let mut reached = None;
        while reached.is_none()
            && run.next_tick < tick
            && let Some(seen) = run.shadow.step()?
        {
            run.next_tick = seen.tick + 1;
            reached = (Instant::now() > deadline).then_some(seen.tick);
        }
        self.runs.push_front(run);
        Ok(reached)
    }

    /// The notes of each of these ticks that has any.
    pub fn notes(&mut self, seat: Seat, ticks: Range<u64>) -> Result<Vec<Value>, ReplayError> {
        let mut run = self.take_run(seat, ticks.start)?;
        let mut found = Vec::new();
        while run.next_tick < ticks.end
            && let Some(seen) = run.shadow.step()?
        {
            run.next_tick = seen.tick + 1;
            if ticks.contains(&seen.tick) && !notes::is_empty(&seen.notes) {
                found.push(notes::to_json(seen.tick, &seen.notes));
            }
        }
        self.runs.push_front(run);
        Ok(found)
    }

    /// The seat's run that is nearest to a tick without having played it, or else a new one.
    fn take_run(&mut self, seat: Seat, tick: u64) -> Result<Run<'a>, ReplayError> {
        let runs = self.runs.iter().enumerate();
        let usable = runs.filter(|(_, run)| run.seat == seat && run.next_tick <= tick);
        let nearest = usable.max_by_key(|(_, run)| run.next_tick).map(|(place, _)| place);
        if let Some(run) = nearest.and_then(|place| self.runs.remove(place)) {
            return Ok(run);
        }
        let Self { sandbox, replay, .. } = *self;
        let shadow = Shadow::new(replay, seat, move |script| {
            let program = recorded_program(sandbox, replay, script)?;
            Ok(Entrant::recorded(script, program.script()))
        })?;
        self.runs.truncate(MAX_RUNS - 1);
        Ok(Run { seat, next_tick: 0, shadow })
    }
}
