//! When to play a live match's ticks. Time is passed in, and never reaches the world.

use std::ops::Add;
use std::time::{Duration, Instant};

use orebit_core::Meta;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// A point in time: an [`Instant`], or in a browser, which has none, the [`Duration`] since any start.
pub trait Moment: Copy + Add<Duration, Output = Self> {
    /// How long after `earlier` it is, or zero if it is not after it.
    fn since(self, earlier: Self) -> Duration;
}

impl Moment for Instant {
    fn since(self, earlier: Self) -> Duration {
        self.saturating_duration_since(earlier)
    }
}

impl Moment for Duration {
    fn since(self, earlier: Self) -> Duration {
        self.saturating_sub(earlier)
    }
}

/// Paces a match by the wall clock.
///
/// Every deadline is counted from one origin, so late wake-ups and rounding do not add up. After a
/// stall it makes up for at most a quarter of a second, and forgets the rest.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let start = Instant::now();
/// let mut clock = orebit_console::Clock::new(20, start);
/// assert_eq!(clock.due(start + Duration::from_millis(120)), 2);
/// assert_eq!(clock.next_at(), Some(start + Duration::from_millis(150)));
/// ```
#[derive(Clone, Debug)]
pub struct Clock<T = Instant> {
    rate: u32,
    origin: T,
    /// The ticks handed out since `origin`.
    played: u64,
    paused: bool,
    /// The ticks that `step` has asked for, and that are still to be handed out.
    steps: u32,
}

impl Clock {
    /// The most ticks a second. A rate is clamped to between 1 and this.
    pub const MAX_RATE: u32 = 10_000;
}

impl<T: Moment> Clock<T> {
    /// The most stepped ticks handed out at once, so that a long `step` can be interrupted.
    const STEPS_AT_ONCE: u32 = 64;

    /// A running clock, whose first tick is due one period after `now`.
    pub fn new(rate: u32, now: T) -> Self {
        let rate = rate.clamp(1, Clock::MAX_RATE);
        Self { rate, origin: now, played: 0, paused: false, steps: 0 }
    }

    /// How many ticks to play now. They count as played.
    pub fn due(&mut self, now: T) -> u32 {
        if self.paused {
            let steps = self.steps.min(Self::STEPS_AT_ONCE);
            self.steps -= steps;
            return steps;
        }
        let elapsed = now.since(self.origin).as_nanos();
        let reached = (elapsed * u128::from(self.rate) / NANOS_PER_SECOND) as u64;
        let owed = reached.saturating_sub(self.played);
        self.played += owed;
        owed.min(self.rate.div_ceil(4).into()) as u32
    }

    /// When [`Self::due`] next has a tick, which may be in the past. `None` while it is paused
    /// with no step left to play.
    pub fn next_at(&self) -> Option<T> {
        if self.paused {
            return (self.steps > 0).then_some(self.origin);
        }
        let nanos = (u128::from(self.played + 1) * NANOS_PER_SECOND).div_ceil(self.rate.into());
        Some(self.origin + Duration::from_nanos(nanos as u64))
    }

    /// Obeys pause, resume, step and rate, and ignores other commands. A step pauses a running
    /// clock, and pause and resume drop the steps that are left.
    pub fn apply(&mut self, meta: &Meta, now: T) {
        let (rate, paused, steps) = match *meta {
            Meta::Pause => (self.rate, true, 0),
            Meta::Resume if self.paused => (self.rate, false, 0),
            Meta::Step(ticks) => (self.rate, true, self.steps.saturating_add(ticks)),
            Meta::Rate(rate) if rate != self.rate => (rate, self.paused, self.steps),
            _ => return,
        };
        *self = Self { paused, steps, ..Self::new(rate, now) };
    }

    /// Whether it plays only the ticks that `step` asks for.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Ticks a second, while it runs.
    pub fn rate(&self) -> u32 {
        self.rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn an_hour_of_late_wake_ups_loses_no_tick() {
        for rate in [1, 7, 30, 60] {
            let start = Instant::now();
            let mut clock = Clock::new(rate, start);
            let mut played = 0;
            let end = millis(3_600_000);
            while let Some(at) = clock.next_at().filter(|&at| at <= start + end) {
                assert_eq!(clock.due(at - Duration::from_nanos(1)), 0);
                assert_eq!(clock.due(at + millis(u64::from(played % 13))), 1);
                played += 1;
            }
            assert_eq!(played, rate * 3600);
        }
    }

    #[test]
    fn a_short_stall_is_made_up_and_a_long_one_is_forgotten() {
        let start = Instant::now();
        let mut clock = Clock::new(20, start);
        assert_eq!(clock.due(start + millis(200)), 4);
        assert_eq!(clock.due(start + millis(60_210)), 5);
        assert_eq!(clock.due(start + millis(60_210)), 0);
        assert_eq!(clock.next_at(), Some(start + millis(60_250)));
    }

    #[test]
    fn ticks_that_outlast_their_period_do_not_spiral() {
        let mut now = Instant::now();
        let mut clock = Clock::new(20, now);
        let mut batch = 1;
        for _ in 0..100 {
            now += millis(150) * batch;
            batch = clock.due(now);
            assert!((1..=5).contains(&batch), "{batch}");
        }
    }

    #[test]
    fn it_runs_on_durations_where_there_is_no_instant() {
        let mut clock = Clock::new(20, millis(1000));
        assert_eq!((clock.due(millis(900)), clock.due(millis(1120))), (0, 2));
        assert_eq!(clock.next_at(), Some(millis(1150)));
    }

    #[test]
    fn a_pause_is_not_made_up() {
        let start = Instant::now();
        let mut clock = Clock::new(10, start);
        clock.apply(&Meta::Pause, start);
        assert_eq!((clock.due(start + millis(5000)), clock.next_at()), (0, None));
        clock.apply(&Meta::Resume, start + millis(5000));
        assert_eq!(clock.due(start + millis(5099)), 0);
        // Said again, neither puts the next tick off.
        clock.apply(&Meta::Resume, start + millis(5099));
        clock.apply(&Meta::Rate(10), start + millis(5099));
        assert_eq!(clock.due(start + millis(5100)), 1);
    }

    #[test]
    fn steps_add_up_are_due_at_once_and_leave_it_paused() {
        let now = Instant::now();
        let mut clock = Clock::new(10, now);
        clock.apply(&Meta::Step(60), now);
        clock.apply(&Meta::Step(10), now);
        assert_eq!((clock.is_paused(), clock.next_at()), (true, Some(now)));
        assert_eq!([(); 3].map(|()| clock.due(now)), [64, 6, 0]);
        clock.apply(&Meta::Step(u32::MAX), now);
        clock.apply(&Meta::Pause, now);
        assert_eq!((clock.due(now), clock.next_at()), (0, None));
    }

    #[test]
    fn a_new_rate_counts_from_the_change() {
        let start = Instant::now();
        let mut clock = Clock::new(0, start);
        assert_eq!(clock.rate(), 1);
        clock.apply(&Meta::Rate(100), start + millis(900));
        assert_eq!(clock.due(start + millis(930)), 3);
        clock.apply(&Meta::Rate(u32::MAX), start);
        assert_eq!(clock.rate(), Clock::MAX_RATE);
    }
}
