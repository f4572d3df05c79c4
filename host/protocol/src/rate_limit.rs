//! The limit on a rate, for both ends of a connection.

use std::ops::Add;
use std::time::Duration;

/// Allows something at a steady rate, with bursts. `T` is a point in time on any clock.
#[derive(Debug, Default)]
pub struct RateLimit<T> {
    spacing: Duration,
    burst: u32,
    /// When all that it has allowed would have been allowed at the steady rate.
    paid_until: T,
}

impl<T: Copy + Ord + Add<Duration, Output = T>> RateLimit<T> {
    /// Allows `burst` at once, and then one each `spacing`.
    pub fn new(spacing: Duration, burst: u32, now: T) -> Self {
        Self { spacing, burst, paid_until: now }
    }

    /// Says whether one more is allowed now, and if so counts it.
    pub fn take(&mut self, now: T) -> bool {
        let allowed = self.paid_until + self.spacing <= now + self.spacing * self.burst;
        if allowed {
            self.paid_until = self.paid_until.max(now) + self.spacing;
        }
        allowed
    }

    /// Whether it would allow as much as a new one.
    pub fn is_rested(&self, now: T) -> bool {
        self.paid_until <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate_and_a_rest_earns_only_one_burst() {
        let second = Duration::from_secs;
        let mut limit = RateLimit::new(second(2), 3, second(0));
        let mut allowed = |now| (0..10).filter(|_| limit.take(second(now))).count();
        assert_eq!([0, 1, 2, 4, 100].map(&mut allowed), [3, 0, 1, 1, 3]);
        assert!(!limit.is_rested(second(105)));
        assert!(limit.is_rested(second(106)));
    }
}
