//! Keeps a seat's latest turns, and those that led to its latest fault.

use orebit_abi::{Node, Queue};

use super::file::Trace;
use super::patch;
use super::stored::{Patched, StoredRun, StoredTrace, StoredTurn, ending_of, log_hash};
use crate::command::Sender;
use crate::game::NamedScript;
use crate::log::Record;
use crate::script::{Call, Code, CodeHash, Stop};
use crate::world::World;

/// A bot is saved once in so many ticks, each seat on a tick of its own.
const SAVE_PERIOD: u64 = 200;
/// It is saved sooner if its turns since the last save take this much.
const MAX_TURN_BYTES: usize = 2 << 20;

/// A saved instance, and its turns since.
struct Stretch {
    state: Vec<u8>,
    turns: Vec<StoredTurn>,
    turn_bytes: usize,
}

/// The latest turns of one instance. The earlier stretch is there so that a fault just after a save
/// still has a past.
struct Run {
    code: Code,
    name: String,
    meter: u32,
    setup: Vec<u8>,
    earlier: Option<Stretch>,
    latest: Stretch,
}

impl Run {
    fn stretches(&self) -> impl Iterator<Item = &Stretch> {
        self.earlier.iter().chain([&self.latest])
    }

    fn to_stored(&self, modules: &mut Vec<Vec<u8>>) -> StoredRun {
        if modules.last().is_none_or(|last| last != self.code.wasm()) {
            modules.push(self.code.wasm().into());
        }
        StoredRun {
            module: modules.len() as u32 - 1,
            name: self.name.clone(),
            meter: self.meter,
            setup: self.setup.clone(),
            state: self.earlier.as_ref().unwrap_or(&self.latest).state.clone(),
            turns: self.stretches().flat_map(|it| &it.turns).cloned().collect(),
        }
    }
}

#[derive(Default)]
pub(crate) struct TraceRecorder {
    faulted: Option<Run>,
    recent: Option<Run>,
    last: Patched,
    /// The tick of the next save.
    save_at: u64,
    /// Whether the instance has grown too large to save. A memory never shrinks.
    is_too_large: bool,
    /// Why the latest turns are missing, if they are.
    gap: Option<&'static str>,
}

impl TraceRecorder {
    /// Saves the bot if that is due. Call it once the turn's observation is ready.
    pub fn before_turn(&mut self, tick: u64, bot: &mut NamedScript, call: &Call, fresh: bool) {
        let is_full = self.recent.as_ref().is_some_and(|it| it.latest.turn_bytes > MAX_TURN_BYTES);
        if fresh {
            self.recent = None;
            self.is_too_large = false;
        } else if self.is_too_large || (tick < self.save_at && !is_full) {
            return;
        }
        self.save_at = tick + SAVE_PERIOD - (tick + u64::from(call.seat.0)) % SAVE_PERIOD;
        let (script, reference) = bot;
        let state = if fresh { Some(Vec::new()) } else { script.save() };
        let (Some(state), Some(code)) = (state, script.code()) else {
            return self.lose_recent("the bot does not run in a sandbox");
        };
        if state.len() > Trace::MAX_STATE_BYTES {
            self.is_too_large = true;
            return self.lose_recent("the bot has written to more than 16 MiB of its memory");
        }
        self.gap = None;
        self.recent = Some(Run {
            code,
            name: reference.name.clone(),
            meter: reference.meter,
            setup: call.setup.clone(),
            earlier: self.recent.take().map(|run| run.latest),
            latest: Stretch { state, turns: Vec::new(), turn_bytes: 0 },
        });
    }

    /// `records` are those that the turn has added to the log.
    pub fn after_turn(
        &mut self,
        world: &World,
        call: &Call,
        records: &[Record],
        stop: Option<&Stop>,
    ) {
        let Some(Run { latest, .. }) = &mut self.recent else { return };
        // The stretch before this one may be dropped, so no patch can depend on it.
        let make = if latest.turns.is_empty() { patch::make_whole } else { patch::make };
        let sender = Sender::Script(call.seat);
        let nodes: &[Node] =
            if stop.is_some() { &[] } else { &call.outboxes[Queue::Tick as usize].nodes };
        let mut turn = StoredTurn {
            tick: world.next_tick(),
            fuel: 0,
            log_hash: log_hash(&call.notes),
            fleet: world.fleet(call.seat),
            ending: ending_of(stop),
            capacity: world.capacity(sender).into(),
            room: world.room(sender).into(),
            observation: make(&mut self.last.observation, call.observation_v2()),
            briefing: make(&mut self.last.briefing, world.briefing(call.seat).as_bytes()),
            commands: make(&mut self.last.commands, bytemuck::cast_slice(nodes)),
            natives: Vec::new(),
        };
        for record in records {
            match record {
                Record::Call { fuel, .. } => turn.fuel += fuel,
                Record::Native(_, result) => turn.natives.push((&**result).into()),
                _ => {}
            }
        }
        latest.turn_bytes += turn.bytes();
        latest.turns.push(turn);
        match stop {
            None => {}
            // A mistyped parameter needs no debugging, and must not take a real fault's place.
            Some(Stop::Fault(fault)) if fault.refused => {}
            Some(_) => self.keep_as_fault(),
        }
    }

    fn keep_as_fault(&mut self) {
        self.faulted = self.recent.take();
        if let Some(Run { earlier: Some(_), latest, .. }) = &mut self.faulted {
            latest.state = Vec::new();
        }
    }

    fn lose_recent(&mut self, why: &'static str) {
        self.recent = None;
        self.last = Patched::default();
        self.gap = Some(why);
    }

    /// Drops the first that it has of: the older recent turns, the rest of them, and the fault's.
    pub fn shed(&mut self) {
        if self.recent.as_mut().and_then(|run| run.earlier.take()).is_some() {
            return;
        }
        if self.recent.is_none() {
            self.faulted = None;
        }
        self.lose_recent("the server's memory for traces is full");
    }

    /// The memory that it holds. The module that the seat still runs is not counted.
    pub fn bytes(&self, running: Option<CodeHash>) -> usize {
        let run = |run: &Run| {
            let module = if Some(run.code.hash()) == running { 0 } else { run.code.wasm().len() };
            module + run.stretches().map(|it| it.state.len() + it.turn_bytes).sum::<usize>()
        };
        let Patched { observation, briefing, commands } = &self.last;
        let last = observation.capacity() + briefing.capacity() + commands.capacity();
        last + self.faulted.iter().chain(&self.recent).map(run).sum::<usize>()
    }

    /// Why it lacks the bot's latest turns, if it does.
    pub fn gap(&self) -> Option<&'static str> {
        self.gap
    }

    /// The file, unless it has no turns.
    pub fn encode(&self, world: &World, meter: u32) -> Option<Vec<u8>> {
        let mut modules = Vec::new();
        let runs = self.faulted.iter().chain(&self.recent);
        let runs: Vec<_> = runs.map(|run| run.to_stored(&mut modules)).collect();
        let stored = StoredTrace { meter, rules: world.rule_bytes().into(), modules, runs };
        (!stored.runs.is_empty()).then(|| Trace::encode(&stored))
    }
}
