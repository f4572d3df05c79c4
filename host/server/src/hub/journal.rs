//! What must reach the disk, and who waits for it to.

use std::time::{Duration, Instant};

use orebit_core::abi::Seat;
use orebit_core::{Code, Match, ReplayWriter, SnapshotError};
use orebit_protocol::Cue;

use crate::folder::Batch;
use crate::ledger::{Digest, Ledger};
use crate::snapshot::Snapshot;

/// Leaves the disk the rest of a second.
const SYNC_PERIOD: Duration = Duration::from_millis(800);

pub(crate) struct Journal {
    /// `None` once it has written the end record.
    writer: Option<ReplayWriter>,
    ledger: Ledger,
    /// The batch under way.
    batch: Batch,
    ledger_changed: bool,
    /// Whether someone waits for the batch under way.
    awaited: bool,
    /// Whether a tick has been recorded since the last batch.
    played: bool,
    sent_at: Instant,
    /// The latest batch that is on the disk.
    pub stored: u64,
    pub log_bytes: u64,
    snapshot_tick: Option<u64>,
}

impl Journal {
    pub fn new(writer: ReplayWriter, log_bytes: u64, ledger: Ledger, now: Instant) -> Self {
        Self {
            writer: Some(writer),
            ledger,
            batch: Batch { number: 1, ..Batch::default() },
            ledger_changed: true,
            awaited: false,
            played: false,
            sent_at: now,
            stored: 0,
            log_bytes,
            snapshot_tick: None,
        }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn edit_ledger(&mut self) -> &mut Ledger {
        self.ledger_changed = true;
        &mut self.ledger
    }

    pub fn keep(&mut self, code: Code) {
        self.batch.modules.push(code);
    }

    /// Hurries the batch that will hold all that has been done so far, and gives its number.
    pub fn await_batch(&mut self) -> u64 {
        self.awaited = true;
        self.batch.number
    }

    /// `charge` is told how many bytes each seat has added.
    pub fn record(&mut self, game: &Match, charge: impl FnMut(Seat, usize)) {
        self.played = true;
        if let Some(writer) = &mut self.writer {
            writer.record_charging(game.log(), charge);
        }
    }

    pub fn is_snapshot_due(&self, tick: u64, period: u64) -> bool {
        self.snapshot_tick.is_none_or(|last| tick >= last.saturating_add(period))
    }

    pub fn snapshot(
        &mut self,
        game: &mut Match,
        weather: Option<&Cue>,
    ) -> Result<(), SnapshotError> {
        let captured = game.capture();
        if !matches!(captured, Err(SnapshotError::MidTick)) {
            self.snapshot_tick = Some(game.world().tick());
        }
        let seats = (0..=game.world().players().len() as u16).map(Seat);
        let running = seats.filter_map(|seat| game.script(seat)?.hash).map(Digest::of_code);
        // A bot that could not be started stays in the ledger, for the next try.
        let listed =
            self.ledger.accounts().filter_map(|(_, it)| Some(it.bot.as_ref()?.module.clone()));
        let (modules, weather) = (running.chain(listed).collect(), weather.cloned());
        self.batch.snapshot = Some(Box::new(Snapshot { game: captured?, weather, modules }));
        self.awaited = true;
        Ok(())
    }

    /// Whether a batch should go now, given that the next chance comes after `wait`.
    pub fn is_due(&self, now: Instant, wait: Duration) -> bool {
        self.awaited
            || (self.played || self.ledger_changed) && now + wait > self.sent_at + SYNC_PERIOD
    }

    pub fn take_batch(&mut self, now: Instant) -> Batch {
        if let Some(writer) = &mut self.writer {
            writer.flush();
            self.batch.log = writer.take_bytes();
        }
        let next = Batch { number: self.batch.number + 1, ..Batch::default() };
        let mut batch = std::mem::replace(&mut self.batch, next);
        batch.ledger = self.ledger_changed.then(|| self.ledger.encode());
        self.log_bytes += batch.log.len() as u64;
        (self.ledger_changed, self.awaited, self.played, self.sent_at) = (false, false, false, now);
        batch
    }

    /// The batch with the end record.
    pub fn take_last_batch(&mut self, now: Instant) -> Batch {
        self.batch.log = self.writer.take().map(ReplayWriter::finish).unwrap_or_default();
        self.take_batch(now)
    }
}
