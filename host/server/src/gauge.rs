//! Measures what each bot takes of the machine. No figure here reaches the world: the hub acts on
//! them only by unloading a script, which is a record in the log.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use orebit_core::abi::{Entry, Seat};
use orebit_core::{Call, Code, HostError, Script, Stop};

#[derive(Debug, Default)]
struct Gauge {
    nanos: AtomicU64,
    bytes: AtomicU64,
}

/// One gauge for each seat. Clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Gauges {
    seats: Arc<[Gauge]>,
    stopwatch: fn() -> Duration,
}

impl Gauges {
    pub fn new(max_players: u32, stopwatch: fn() -> Duration) -> Self {
        Self { seats: (0..=max_players).map(|_| Gauge::default()).collect(), stopwatch }
    }

    /// The same script, measured. The level's is trusted, and left as it is.
    pub fn attach(&self, seat: Seat, script: Box<dyn Script>) -> Box<dyn Script> {
        if seat == Seat::LEVEL || seat.index() >= self.seats.len() {
            return script;
        }
        let code_bytes = script.code().map_or(0, |code| code.wasm().len() as u64);
        Box::new(Gauged { script, gauges: self.clone(), seat, code_bytes })
    }

    /// The time that a seat's bot has run since this was last asked.
    pub fn take_time(&self, seat: Seat) -> Duration {
        Duration::from_nanos(self.seats[seat.index()].nanos.swap(0, Relaxed))
    }

    /// The size of a seat's bot: its memory and its module.
    pub fn bytes(&self, seat: Seat) -> u64 {
        self.seats[seat.index()].bytes.load(Relaxed)
    }

    pub fn total_bytes(&self) -> u64 {
        self.seats.iter().map(|gauge| gauge.bytes.load(Relaxed)).sum()
    }
}

struct Gauged {
    script: Box<dyn Script>,
    gauges: Gauges,
    seat: Seat,
    code_bytes: u64,
}

impl Gauged {
    fn gauge(&self) -> &Gauge {
        &self.gauges.seats[self.seat.index()]
    }

    fn weigh(&self) {
        self.gauge().bytes.store(self.script.memory_bytes() + self.code_bytes, Relaxed);
    }
}

impl Script for Gauged {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let start = (self.gauges.stopwatch)();
        let result = self.script.run(entry, call);
        let spent = (self.gauges.stopwatch)().saturating_sub(start);
        self.gauge().nanos.fetch_add(spent.as_nanos() as u64, Relaxed);
        self.weigh();
        result
    }

    fn reset(&mut self) {
        self.script.reset();
        self.weigh();
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        self.script.save()
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), HostError> {
        self.script.restore(state).inspect(|()| self.weigh())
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

impl Drop for Gauged {
    fn drop(&mut self) {
        self.gauge().bytes.store(0, Relaxed);
    }
}
