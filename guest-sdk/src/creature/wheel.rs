//! A timer wheel: a tick looks only at the alarms in its own slot.

const SLOTS: u64 = 256;

/// Alarms cannot be cancelled. Whoever set one ignores it if plans have changed.
#[derive(Debug)]
pub(super) struct Wheel {
    /// Each alarm's tick and soul. One set more than a turn ahead waits in its slot.
    slots: Vec<Vec<(u64, u32)>>,
    /// The first tick whose slot has not been looked at.
    next: u64,
}

impl Default for Wheel {
    fn default() -> Self {
        Self { slots: vec![Vec::new(); SLOTS as usize], next: 0 }
    }
}

impl Wheel {
    pub fn set(&mut self, tick: u64, soul: u32) {
        self.slots[(tick.max(self.next) % SLOTS) as usize].push((tick, soul));
    }

    /// Moves the alarms that are due by `now` into `due`, with those of any ticks skipped.
    pub fn turn(&mut self, now: u64, due: &mut Vec<(u64, u32)>) {
        for tick in self.next.max((now + 1).saturating_sub(SLOTS))..=now {
            let slot = &mut self.slots[(tick % SLOTS) as usize];
            due.extend(slot.extract_if(.., |&mut (tick, _)| tick <= now));
        }
        self.next = now + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_alarm_rings_once_on_the_first_turn_that_is_not_early() {
        let mut wheel = Wheel::default();
        for (soul, tick) in (0..).zip([3, 3 + SLOTS, 10, 5000]) {
            wheel.set(tick, soul);
        }
        let rung = [2, 3, 4, 2 + SLOTS, 3 + SLOTS, 4999, 90_000, 90_001].map(|now| {
            let mut due = Vec::new();
            wheel.turn(now, &mut due);
            due.iter().map(|&(_, soul)| soul).collect::<Vec<_>>()
        });
        assert_eq!(rung, [&[][..], &[0], &[], &[2], &[1], &[], &[3], &[]]);
    }
}
