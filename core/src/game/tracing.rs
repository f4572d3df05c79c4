//! A host's hold on its seats' traces. None of it changes the match, or is part of the promise.

use orebit_abi::Seat;

use super::Match;
use crate::trace::TraceRecorder;

#[doc(hidden)]
impl Match {
    /// Starts a player's trace from nothing. It lasts until the player leaves.
    pub fn start_trace(&mut self, seat: Seat) {
        if let Some(driver) = self.drivers.get_mut(seat.index()) {
            driver.trace = Some(Box::default());
        }
    }

    /// A seat's trace as a file, unless it has no turns. `meter` is the fuel meter's revision.
    pub fn trace(&self, seat: Seat, meter: u32) -> Option<Vec<u8>> {
        self.recorder(seat)?.encode(&self.world, meter)
    }

    /// Why a seat's trace lacks its bot's latest turns, if it does.
    pub fn trace_gap(&self, seat: Seat) -> Option<&'static str> {
        self.recorder(seat)?.gap()
    }

    /// The memory that each trace takes.
    pub fn trace_bytes(&self) -> impl Iterator<Item = (Seat, u64)> {
        self.drivers.iter().filter_map(|driver| {
            let running = driver.script.as_ref().and_then(|(_, script)| script.hash);
            Some((driver.seat(), driver.trace.as_ref()?.bytes(running) as u64))
        })
    }

    /// Makes a seat's trace smaller. Its fault's turns are the last to go.
    pub fn shed_trace(&mut self, seat: Seat) {
        if let Some(trace) = self.drivers.get_mut(seat.index()).and_then(|it| it.trace.as_mut()) {
            trace.shed();
        }
    }

    fn recorder(&self, seat: Seat) -> Option<&TraceRecorder> {
        self.drivers.get(seat.index())?.trace.as_deref()
    }
}
