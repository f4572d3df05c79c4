//! Measures each bot's memory, and cuts its long calls short. No figure here reaches the world: the hub acts on
//! them only by unloading a script, which is a record in the log.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use orebit_core::abi::{Entry, Seat};
use orebit_core::{Call, Code, HostError, Script, Stop};
use orebit_runtime::Program;

use crate::Options;

#[derive(Debug, Default)]
struct SeatUsage {
    bytes: AtomicU64,
    overdue: AtomicBool,
}

/// What each seat's bot has used. Clones share the figures.
#[derive(Clone, Debug)]
pub(crate) struct ScriptUsage {
    seats: Arc<[SeatUsage]>,
    longest_call: Duration,
}

impl ScriptUsage {
    pub fn new(max_players: u32, options: &Options) -> Self {
        let seats = (0..=max_players).map(|_| SeatUsage::default()).collect();
        Self { seats, longest_call: options.limits.script_debt() }
    }

    /// A fresh script, measured. The level's is trusted, and left as it is.
    pub fn script(&self, seat: Seat, program: &Program) -> Box<dyn Script> {
        if seat == Seat::LEVEL || seat.index() >= self.seats.len() {
            return program.script();
        }
        let script = program.script_within(self.longest_call);
        let code_bytes = script.code().map_or(0, |code| code.wasm().len() as u64);
        Box::new(MeasuredScript { script, usage: self.clone(), seat, code_bytes })
    }

    /// Whether a call of a seat's bot has been cut short since this was last asked.
    pub fn take_overdue(&self, seat: Seat) -> bool {
        self.seats[seat.index()].overdue.swap(false, Relaxed)
    }

    /// The size of a seat's bot: its memory and its module.
    pub fn bytes(&self, seat: Seat) -> u64 {
        self.seats[seat.index()].bytes.load(Relaxed)
    }

    pub fn total_bytes(&self) -> u64 {
        self.seats.iter().map(|seat| seat.bytes.load(Relaxed)).sum()
    }
}

struct MeasuredScript {
    script: Box<dyn Script>,
    usage: ScriptUsage,
    seat: Seat,
    code_bytes: u64,
}

impl MeasuredScript {
    fn figures(&self) -> &SeatUsage {
        &self.usage.seats[self.seat.index()]
    }

    fn record_size(&self) {
        self.figures().bytes.store(self.script.memory_bytes() + self.code_bytes, Relaxed);
    }
}

impl Script for MeasuredScript {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let is_fresh = self.script.memory_bytes() == 0;
        let result = self.script.run(entry, call);
        if is_fresh && result.is_ok() {
            // The system maps a page as it is first read. Left to a snapshot, that would fall on
            // one tick for every bot at once.
            self.script.save();
        }
        self.figures().overdue.fetch_or(result == Err(Stop::Overdue), Relaxed);
        self.record_size();
        result
    }

    fn reset(&mut self) {
        self.script.reset();
        self.record_size();
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        self.script.save()
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), HostError> {
        self.script.restore(state).inspect(|()| self.record_size())
    }

    fn memory_bytes(&self) -> u64 {
        self.script.memory_bytes()
    }

    fn pinned(&self) -> bool {
        self.script.pinned()
    }

    fn code(&self) -> Option<Code> {
        self.script.code()
    }
}

impl Drop for MeasuredScript {
    fn drop(&mut self) {
        self.figures().bytes.store(0, Relaxed);
    }
}
