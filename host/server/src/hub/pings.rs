//! One connection's pings, and what they show of its delay and its clock.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use orebit_protocol::wire::Interface;

const PING_PERIOD: Duration = Duration::from_secs(1);
/// The offset is judged by the quickest of this many round trips, which was delayed least unevenly.
const SAMPLES: usize = 8;

#[derive(Debug)]
pub(super) struct Pings {
    /// When the server's clock read 0.
    origin: Instant,
    sent_at: Option<Instant>,
    /// The server's time in each ping that has not been answered.
    unanswered: VecDeque<u64>,
    /// The latest round trips, each with the client's clock less the server's.
    samples: VecDeque<(u32, i64)>,
}

impl Pings {
    pub fn new(origin: Instant) -> Self {
        Self { origin, sent_at: None, unanswered: VecDeque::new(), samples: VecDeque::new() }
    }

    /// A ping, if one is due, with what earlier ones showed.
    pub fn ping(&mut self, now: Instant) -> Option<Interface> {
        if self.sent_at.is_some_and(|last| now < last + PING_PERIOD) {
            return None;
        }
        let server_ms = self.server_ms(now);
        self.sent_at = Some(now);
        self.unanswered.push_back(server_ms);
        let offset_ms = self.samples.iter().min().map_or(0, |&(_, offset)| offset);
        Some(Interface::Ping { server_ms, round_trip_ms: self.round_trip_ms(), offset_ms })
    }

    /// Says whether it answers the oldest ping.
    pub fn pong(&mut self, sent_ms: u64, client_ms: u64, now: Instant) -> bool {
        if self.unanswered.pop_front() != Some(sent_ms) {
            return false;
        }
        let round_trip = self.server_ms(now).saturating_sub(sent_ms);
        let offset = client_ms.wrapping_sub(sent_ms + round_trip / 2).cast_signed();
        self.samples.truncate(SAMPLES - 1);
        self.samples.push_front((round_trip.try_into().unwrap_or(u32::MAX), offset));
        true
    }

    pub fn round_trip_ms(&self) -> u32 {
        self.samples.front().map_or(0, |&(round_trip, _)| round_trip)
    }

    /// How long the oldest ping has gone unanswered.
    pub fn silence(&self, now: Instant) -> Duration {
        let since = |&sent| self.server_ms(now).saturating_sub(sent);
        Duration::from_millis(self.unanswered.front().map_or(0, since))
    }

    fn server_ms(&self, now: Instant) -> u64 {
        now.saturating_duration_since(self.origin).as_millis() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_offset_comes_from_the_quickest_round_trip() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut pings = Pings::new(start);
        assert!(pings.ping(at(0)).is_some());
        assert!(pings.pong(0, 5010, at(20)));
        assert!(pings.ping(at(999)).is_none());
        assert!(pings.ping(at(1000)).is_some());
        assert_eq!(pings.silence(at(1400)), Duration::from_millis(400));
        assert!(pings.pong(1000, 6010, at(1400)));
        let expected = Interface::Ping { server_ms: 2000, round_trip_ms: 400, offset_ms: 5000 };
        assert_eq!(pings.ping(at(2000)), Some(expected));
        assert!(!pings.pong(1000, 7010, at(2020)));
    }
}
