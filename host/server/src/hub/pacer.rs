//! When ticks are played: one at a time, and for a new match only once its seats are claimed.

use std::time::{Duration, Instant};

use orebit_core::Meta;
use orebit_protocol::Wait;
use orebit_protocol::wire::{Message, Scene};
use orebit_runtime::Clock;

use crate::registry::StoredClock;

/// The last to join a match must have time to send its bot, and then to have it compiled.
const COUNTDOWN: Duration = Duration::from_secs(3);
const LONGEST_COUNTDOWN: Duration = Duration::from_secs(60);

pub(super) struct Pacer {
    clock: Clock,
    configured_rate: u32,
    /// The ticks that the clock has handed out and that are not yet played.
    owed: u32,
    /// When the first of those was due.
    owed_since: Instant,
    /// Whether the clock starts by itself once every seat is claimed.
    starts_when_full: bool,
    full_since: Option<Instant>,
}

impl Pacer {
    pub fn new(stored: StoredClock, awaits_players: bool, now: Instant) -> Self {
        let StoredClock { paused, rate, configured_rate } = stored;
        let mut clock = Clock::new(rate, now);
        if paused || awaits_players {
            clock.apply(&Meta::Pause, now);
        }
        Self {
            clock,
            configured_rate,
            owed: 0,
            owed_since: now,
            starts_when_full: awaits_players && !paused,
            full_since: None,
        }
    }

    pub fn to_stored(&self) -> StoredClock {
        StoredClock {
            paused: self.is_paused() && !self.starts_when_full,
            rate: self.rate(),
            configured_rate: self.configured_rate,
        }
    }

    pub fn rate(&self) -> u32 {
        self.clock.rate()
    }

    pub fn period(&self) -> Duration {
        Duration::from_secs(1) / self.rate()
    }

    pub fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    /// Whether it is paused, and owes no tick.
    pub fn is_idle(&self) -> bool {
        self.is_paused() && self.owed == 0
    }

    /// Whether the ticks of a `step` are still to be played.
    pub fn is_stepping(&self) -> bool {
        self.is_paused() && self.next_at().is_some()
    }

    pub fn starts_when_full(&self) -> bool {
        self.starts_when_full
    }

    /// Why no ticks are played, if so many seats are unclaimed.
    pub fn wait(&self, unclaimed: usize) -> Option<Wait> {
        self.is_paused().then_some(match unclaimed {
            _ if !self.starts_when_full => Wait::Operator,
            0 => Wait::Countdown,
            count => Wait::Players(count as u16),
        })
    }

    pub fn message(&self) -> Message {
        Message::Scene(Scene::Clock { rate: self.rate(), paused: self.is_paused() })
    }

    pub fn next_at(&self) -> Option<Instant> {
        if self.owed > 0 { Some(self.owed_since) } else { self.clock.next_at() }
    }

    /// If a tick is to be played now, says when it was due.
    pub fn take_tick(&mut self, now: Instant) -> Option<Instant> {
        if self.owed == 0 {
            self.owed_since = self.clock.next_at().filter(|_| !self.is_paused()).unwrap_or(now);
            self.owed = self.clock.due(now);
        }
        self.owed = self.owed.checked_sub(1)?;
        let due_at = self.owed_since.min(now);
        self.owed_since = if self.is_paused() { now } else { due_at + self.period() };
        Some(due_at)
    }

    /// Says whether that changes what clients know of the clock.
    pub fn apply(&mut self, meta: &Meta, now: Instant) -> bool {
        let before = self.message();
        self.clock.apply(meta, now);
        if matches!(meta, Meta::Pause | Meta::Resume) {
            self.owed = 0;
        }
        if matches!(meta, Meta::Pause | Meta::Resume | Meta::Step(_)) {
            self.starts_when_full = false;
        }
        self.message() != before
    }

    /// Every seat is claimed.
    pub fn start_countdown(&mut self, now: Instant) {
        self.full_since.get_or_insert(now);
    }

    pub fn is_countdown_over(&self, is_uploading: bool, now: Instant) -> bool {
        let countdown = if is_uploading { LONGEST_COUNTDOWN } else { COUNTDOWN };
        self.starts_when_full && self.full_since.is_some_and(|since| now >= since + countdown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUNNING: StoredClock = StoredClock { paused: false, rate: 20, configured_rate: 20 };

    #[test]
    fn late_ticks_come_one_at_a_time_and_a_pause_drops_the_rest() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut pacer = Pacer::new(RUNNING, false, start);
        assert_eq!(pacer.take_tick(at(49)), None);
        assert_eq!(pacer.take_tick(at(160)), Some(at(50)));
        assert_eq!(pacer.take_tick(at(160)), Some(at(100)));
        assert_eq!(pacer.next_at(), Some(at(150)));
        assert!(pacer.apply(&Meta::Pause, at(160)));
        assert_eq!(pacer.take_tick(at(160)), None);

        assert!(!pacer.apply(&Meta::Step(1), at(170)));
        assert!(pacer.is_stepping());
        assert_eq!(pacer.take_tick(at(170)), Some(at(170)));
        assert!(!pacer.is_stepping());
    }

    #[test]
    fn the_countdown_waits_for_uploads_and_the_operator_can_call_it_off() {
        let start = Instant::now();
        let mut pacer = Pacer::new(RUNNING, true, start);
        assert!(!pacer.is_countdown_over(false, start + LONGEST_COUNTDOWN));
        pacer.start_countdown(start);
        assert!(pacer.is_countdown_over(false, start + COUNTDOWN));
        assert!(!pacer.is_countdown_over(true, start + COUNTDOWN));
        assert!(pacer.is_countdown_over(true, start + LONGEST_COUNTDOWN));
        pacer.apply(&Meta::Pause, start);
        assert!(!pacer.is_countdown_over(false, start + LONGEST_COUNTDOWN));
    }
}
