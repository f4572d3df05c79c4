//! Decides when the log's next segment starts, and sorts the log's bytes by segment.

use std::time::{Duration, Instant};

use crate::log_files::NextSegment;
use crate::{Keep, Options};

/// What is kept is about this many segments, so that dropping one leaves most of it.
const SEGMENTS_KEPT: u32 = 4;

pub(crate) struct Segmenter {
    most_bytes: u64,
    most_age: Option<Duration>,
    first_tick: u64,
    /// What the segment has gained since its first write, which is mostly its keyframe.
    bytes: u64,
    started_at: Instant,
    /// How old it was then.
    earlier_age: Duration,
    /// The segment, until it has a tick and so can go to the disk.
    next: Option<NextSegment>,
}

impl Segmenter {
    /// For a segment that has so many bytes and ticks.
    pub fn new(
        options: &Options,
        first_tick: u64,
        (bytes, ticks): (u64, u64),
        now: Instant,
    ) -> Self {
        let (share, most_age) = match options.keep {
            Keep::All => (u64::MAX, None),
            Keep::Bytes(bytes) => (bytes / u64::from(SEGMENTS_KEPT), None),
            Keep::Age(age) => (u64::MAX, Some(age / SEGMENTS_KEPT)),
        };
        Self {
            most_bytes: options.segment_bytes.min(share),
            most_age,
            first_tick,
            bytes,
            started_at: now,
            earlier_age: Duration::from_secs(ticks / u64::from(options.rate.max(1))),
            next: None,
        }
    }

    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }

    pub fn is_due(&self, now: Instant) -> bool {
        let age = self.earlier_age.saturating_add(now.saturating_duration_since(self.started_at));
        self.next.is_none()
            && (self.bytes >= self.most_bytes || self.most_age.is_some_and(|most| age >= most))
    }

    pub fn start(&mut self, first_tick: u64, now: Instant) {
        self.next = Some(NextSegment { follows: self.first_tick, bytes: Vec::new() });
        (self.first_tick, self.bytes) = (first_tick, 0);
        (self.started_at, self.earlier_age) = (now, Duration::ZERO);
    }

    /// Takes what the log has gained up to a tick. Gives what is to be added to the segment on the
    /// disk, and any that is to follow it.
    pub fn sort(&mut self, mut log: Vec<u8>, tick: u64) -> (Vec<u8>, Option<NextSegment>) {
        match &mut self.next {
            Some(next) => next.bytes.append(&mut log),
            None => self.bytes += log.len() as u64,
        }
        (log, self.next.take_if(|_| tick >= self.first_tick))
    }
}
