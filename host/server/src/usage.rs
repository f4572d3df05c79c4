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
        Box::new(MeasuredScript { script, usage: self.clone(), seat, code_bytes, counted_bytes: 0 })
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
    /// Its part of the seat's figure, to which a fresh copy adds its own.
    counted_bytes: u64,
}

impl MeasuredScript {
    fn figures(&self) -> &SeatUsage {
        &self.usage.seats[self.seat.index()]
    }

    fn record_size(&mut self) {
        let bytes = self.script.memory_bytes() + self.code_bytes;
        let before = std::mem::replace(&mut self.counted_bytes, bytes);
        self.figures().bytes.fetch_add(bytes.wrapping_sub(before), Relaxed);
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

    fn fresh(&self) -> Option<Box<dyn Script>> {
        let script = self.script.fresh()?;
        Some(Box::new(Self { script, usage: self.usage.clone(), counted_bytes: 0, ..*self }))
    }

    fn memory_bytes(&self) -> u64 {
        self.script.memory_bytes()
    }

    fn pinned(&self) -> bool {
        self.script.pinned()
    }

    fn meter(&self) -> u32 {
        self.script.meter()
    }

    fn use_meter(&mut self, revision: u32) {
        self.script.use_meter(revision);
    }

    fn code(&self) -> Option<Code> {
        self.script.code()
    }
}

impl Drop for MeasuredScript {
    fn drop(&mut self) {
        self.figures().bytes.fetch_sub(self.counted_bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Page;

    impl Script for Page {
        fn run(&mut self, _: Entry, _: &mut Call) -> Result<(), Stop> {
            Ok(())
        }

        fn reset(&mut self) {}

        fn fresh(&self) -> Option<Box<dyn Script>> {
            Some(Box::new(Self))
        }

        fn memory_bytes(&self) -> u64 {
            1000
        }
    }

    #[test]
    fn a_fresh_copy_is_measured_beside_the_script_that_it_came_from() {
        let seats = [(); 2].map(|()| SeatUsage::default()).into();
        let usage = ScriptUsage { seats, longest_call: Duration::MAX };
        let mut first = MeasuredScript {
            script: Box::new(Page),
            usage: usage.clone(),
            seat: Seat(1),
            code_bytes: 10,
            counted_bytes: 0,
        };
        let mut copy = first.fresh().unwrap();
        first.reset();
        copy.reset();
        assert_eq!(usage.bytes(Seat(1)), 2020);
        drop(first);
        assert_eq!(usage.bytes(Seat(1)), 1010);
        drop(copy);
        assert_eq!(usage.total_bytes(), 0);
    }
}
