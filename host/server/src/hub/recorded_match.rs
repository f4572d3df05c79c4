//! The match, the threads that run its bots, and the writer of its log.

use orebit_core::abi::Seat;
use orebit_core::{Match, MatchError, ReplayWriter};
use orebit_runtime::ThreadPool;

use crate::ServerError;

pub(crate) struct RecordedMatch {
    game: Match,
    workers: ThreadPool,
    /// `None` once it has written the end record.
    writer: Option<ReplayWriter>,
}

impl RecordedMatch {
    pub fn new(game: Match, writer: ReplayWriter, threads: usize) -> Result<Self, ServerError> {
        let workers = ThreadPool::new(threads).map_err(ServerError::System)?;
        Ok(Self { game, workers, writer: Some(writer) })
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.game
    }

    /// Plays and records a tick. `charge` is told how many bytes each seat has added to the log.
    pub fn step(&mut self, charge: impl FnMut(Seat, usize)) -> Result<(), MatchError> {
        self.game.step_with(&mut self.workers)?;
        if let Some(writer) = &mut self.writer {
            writer.record_charging(self.game.log(), charge);
        }
        Ok(())
    }

    /// The bytes that the log has gained.
    pub fn take_log(&mut self) -> Vec<u8> {
        let Some(writer) = &mut self.writer else { return Vec::new() };
        writer.flush();
        writer.take_bytes()
    }

    /// The log's last bytes, with its end record.
    pub fn finish_log(&mut self) -> Vec<u8> {
        self.writer.take().map(ReplayWriter::finish).unwrap_or_default()
    }
}
