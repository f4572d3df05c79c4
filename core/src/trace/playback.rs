//! Shows a bot the turns of a trace, and says whether it does what was recorded.

use std::slice;

use orebit_abi::{Node, Queue};

use super::file::{Trace, TracedRun};
use super::stored::{CUT_SHORT, Patched, StoredTurn, log_hash};
use crate::game::{Driver, Entrant};
use crate::log::Record;
use crate::observer::Observer;
use crate::replay::{NO_NODE, ShadowTick, first_different_node};
use crate::script::{FaultKind, Grant, HostError, Outbox, Recalled, Stop};

const PAGE_BYTES: u64 = 1 << 16;

/// One run of a trace, being played to a bot.
pub struct TracePlayback<'a> {
    trace: &'a Trace,
    turns: slice::Iter<'a, StoredTurn>,
    patched: Patched,
    driver: Driver,
    is_fresh: bool,
    /// Only the recorded bot is held to the recorded fuel and log.
    is_recorded_bot: bool,
}

impl<'a> TracePlayback<'a> {
    /// Starts before a run's first turn. Gives `None` if the run needs saved memory, and `bot` has
    /// another module or other parameters than those that filled it.
    pub fn new(
        trace: &'a Trace,
        run: &'a TracedRun,
        bot: Entrant,
    ) -> Result<Option<Self>, HostError> {
        let Some((mut script, reference)) = bot.into_script() else { return Ok(None) };
        let is_recorded_bot =
            reference.hash == Some(run.code().hash()) && reference.params == run.setup.params;
        if !run.is_fresh() {
            if !is_recorded_bot {
                return Ok(None);
            }
            let unusable = |why| HostError(format!("the bot's saved memory is unusable: {why}"));
            script.restore(&run.stored.state).map_err(|error| unusable(error.0))?;
            if script.memory_bytes() > u64::from(trace.rules.memory_pages) * PAGE_BYTES {
                return Err(unusable("it is larger than the rules allow".into()));
            }
        }
        let mut driver = Driver::with_setup(run.setup.clone());
        driver.script = Some((script, reference));
        driver.schedule.restarted = run.setup.restarted;
        driver.encode_setup();
        Ok(Some(Self {
            trace,
            turns: run.stored.turns.iter(),
            patched: Patched::default(),
            driver,
            is_fresh: run.is_fresh(),
            is_recorded_bot,
        }))
    }

    /// Plays the next turn, if there is one. A late call's commands are given with the call. A fault
    /// ends the run, since a restart would need an observation that the trace does not have.
    pub fn step(&mut self) -> Result<Option<ShadowTick>, HostError> {
        let Some(turn) = self.turns.next() else { return Ok(None) };
        self.prepare(turn);
        let result = self.driver.take_turn(std::mem::take(&mut self.is_fresh), None);
        let call = &mut self.driver.call;
        let mut seen = ShadowTick { tick: turn.tick, ..ShadowTick::default() };
        seen.notes = std::mem::take(&mut call.notes);
        match result {
            Ok(late) => {
                seen.late = late > 0;
                let commands = call.outboxes[Queue::Tick as usize].commands();
                seen.commands = commands.map(Vec::from).collect();
            }
            Err(Stop::Fault(fault)) => {
                seen.fault = Some(fault);
                self.turns = [].iter();
            }
            Err(Stop::Host(error)) => return Err(error),
            Err(Stop::Overdue) => return Err(HostError("the call was cut short".into())),
        }
        let fuel = |record| if let Record::Call { fuel, .. } = record { fuel } else { 0 };
        seen.fuel = Some(self.driver.records.drain(..).map(fuel).sum());
        if turn.ending != CUT_SHORT {
            seen.difference = self.difference(turn, &seen);
        }
        Ok(Some(seen))
    }

    fn prepare(&mut self, turn: &StoredTurn) {
        let rules = &self.trace.rules;
        self.patched.advance(turn).expect("its patches were checked as it was opened");
        self.driver.open_notes_under(rules);
        let call = &mut self.driver.call;
        call.grant = Grant::for_bot(rules, turn.fleet);
        call.observer = Observer::showing(&self.patched.observation);
        call.recorded = turn.natives.iter().map(Into::into).collect();
        call.outboxes.iter_mut().for_each(Outbox::empty);
        call.recalled = Some(Box::new(Recalled {
            rules: self.trace.rule_bytes.clone(),
            briefing: self.patched.briefing.clone(),
            revision: rules.revision,
            capacity: turn.capacity.into(),
            room: turn.room.into(),
        }));
    }

    /// What the bot did and what was recorded, in words, where they first differ.
    fn difference(&self, turn: &StoredTurn, seen: &ShadowTick) -> Option<(String, String)> {
        let faults = [seen.fault.as_ref().map(|fault| fault.kind), turn.fault()];
        if faults[0] != faults[1] {
            let words =
                |it: Option<FaultKind>| it.map_or("no fault".into(), |it| format!("a {it} fault"));
            return Some(faults.map(words).into());
        }
        let records = self.patched.commands.chunks_exact(Node::BYTES);
        let recorded: Vec<Node> = records.map(bytemuck::pod_read_unaligned).collect();
        let given = seen.commands.iter().map(Vec::as_slice);
        if let Some(nodes) =
            first_different_node(&self.trace.rules, given, [&*recorded].into_iter())
        {
            return Some(nodes.map(|node| node.unwrap_or(NO_NODE.into())).into());
        }
        if !self.is_recorded_bot {
            return None;
        }
        let hashes = [log_hash(&seen.notes), turn.log_hash];
        if hashes[0] != hashes[1] {
            return Some(hashes.map(|hash| format!("a log with the hash {hash:016x}")).into());
        }
        let fuels = [seen.fuel.unwrap_or_default(), turn.fuel];
        (fuels[0] != fuels[1]).then(|| fuels.map(|fuel| format!("a call of {fuel} fuel")).into())
    }
}
