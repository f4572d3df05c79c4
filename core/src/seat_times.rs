//! Whose work a host's time went on. The host lends the stopwatch, and no reading reaches the world.

use std::time::Duration;

use orebit_abi::Seat;

/// Reads a clock that only goes forward, such as the calling thread's processor time.
pub type Stopwatch = fn() -> Duration;

/// Does `work`, and says how long it took if there is a stopwatch.
pub(crate) fn timed<T>(stopwatch: Option<Stopwatch>, work: impl FnOnce() -> T) -> (T, Duration) {
    let read = || stopwatch.map_or(Duration::ZERO, |stopwatch| stopwatch());
    let start = read();
    let result = work();
    (result, read().saturating_sub(start))
}

/// The time that each seat's work has taken, from the level's.
#[derive(Default)]
pub(crate) struct SeatTimes {
    pub stopwatch: Option<Stopwatch>,
    spent: Vec<Duration>,
}

impl SeatTimes {
    /// Does a seat's work, and counts its time.
    pub fn time<T>(&mut self, seat: Seat, work: impl FnOnce() -> T) -> T {
        let (result, time) = timed(self.stopwatch, work);
        self.add(seat, time);
        result
    }

    pub fn add(&mut self, seat: Seat, time: Duration) {
        if time.is_zero() {
            return;
        }
        if self.spent.len() <= seat.index() {
            self.spent.resize(seat.index() + 1, Duration::ZERO);
        }
        self.spent[seat.index()] += time;
    }

    /// A seat's time since this was last asked.
    pub fn take(&mut self, seat: Seat) -> Duration {
        self.spent.get_mut(seat.index()).map(std::mem::take).unwrap_or_default()
    }
}
