//! Gathers what must reach the disk into numbered batches, and decides when one goes.

use std::time::{Duration, Instant};

use orebit_core::Code;

use crate::folder::Batch;
use crate::log_files::{LogSize, NextSegment};
use crate::registry::SeatRegistry;
use crate::snapshot::Snapshot;

/// Leaves the disk the rest of a second.
const SYNC_PERIOD: Duration = Duration::from_millis(800);

pub(crate) struct Journal {
    registry: SeatRegistry,
    /// The batch under way.
    batch: Batch,
    registry_changed: bool,
    /// Whether someone waits for the batch under way.
    awaited: bool,
    /// Whether a tick has been recorded since the last batch.
    played: bool,
    sent_at: Instant,
    log_size: LogSize,
}

impl Journal {
    pub fn new(registry: SeatRegistry, log_size: LogSize, now: Instant) -> Self {
        Self {
            registry,
            batch: Batch { number: 1, ..Batch::default() },
            registry_changed: true,
            awaited: false,
            played: false,
            sent_at: now,
            log_size,
        }
    }

    pub fn registry(&self) -> &SeatRegistry {
        &self.registry
    }

    pub fn edit_registry(&mut self) -> &mut SeatRegistry {
        self.registry_changed = true;
        &mut self.registry
    }

    pub fn log_bytes(&self) -> u64 {
        self.log_size.get()
    }

    pub fn add_tick(&mut self) {
        self.played = true;
    }

    pub fn add_log(&mut self, mut log: Vec<u8>) {
        self.batch.log.append(&mut log);
    }

    pub fn add_module(&mut self, code: Code) {
        self.batch.modules.push(code);
    }

    pub fn add_snapshot(&mut self, snapshot: Snapshot) {
        self.batch.snapshot = Some(Box::new(snapshot));
        self.awaited = true;
    }

    /// Hurries the batch that will hold all that has been done so far, and gives its number.
    pub fn await_batch(&mut self) -> u64 {
        self.awaited = true;
        self.batch.number
    }

    /// Whether a batch should go now, given that the next chance comes after `wait`.
    pub fn is_due(&self, now: Instant, wait: Duration) -> bool {
        self.awaited
            || (self.played || self.registry_changed) && now + wait > self.sent_at + SYNC_PERIOD
    }

    /// Closes the batch under way, with any segment that follows what the log has gained.
    pub fn take_batch(&mut self, next_segment: Option<NextSegment>, now: Instant) -> Batch {
        let next = Batch { number: self.batch.number + 1, ..Batch::default() };
        let batch = std::mem::replace(&mut self.batch, next);
        let registry = std::mem::take(&mut self.registry_changed).then(|| self.registry.encode());
        self.awaited = false;
        self.played = false;
        self.sent_at = now;
        Batch { registry, next_segment, ..batch }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::registry::Digest;

    #[test]
    fn a_batch_goes_when_it_is_awaited_or_before_its_changes_are_too_old() {
        let now = Instant::now();
        let mut journal =
            Journal::new(SeatRegistry::new(Digest::of(b""), 0), LogSize::default(), now);
        assert!(journal.take_batch(None, now).registry.is_some());
        assert!(!journal.is_due(now, 2 * SYNC_PERIOD), "nothing has changed");
        journal.add_tick();
        assert!(!journal.is_due(now, SYNC_PERIOD));
        assert!(journal.is_due(now, 2 * SYNC_PERIOD));

        let awaited = journal.await_batch();
        assert!(journal.is_due(now, Duration::ZERO));
        let batch = journal.take_batch(None, now);
        assert_eq!((batch.number, batch.registry), (awaited, None));
    }
}
