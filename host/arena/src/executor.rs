//! Where games are played: on this machine's threads, or wherever a queue takes them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};
use orebit_runtime::script_thread;

use crate::error::{ArenaError, Result};
use crate::game::ReadyGame;
use crate::job::GameResult;

/// Stores a result. It may be one that was not asked for, or that came before.
pub(crate) type OnResult<'a> = &'a mut dyn FnMut(GameResult) -> Result<()>;

/// Plays games, and hands back their results in any order.
pub(crate) trait Executor {
    /// How many games to keep under way.
    fn capacity(&self) -> usize;

    fn submit(&mut self, game: ReadyGame) -> Result<()>;

    /// Waits for a result, but may return with none.
    fn collect(&mut self, on_result: OnResult<'_>) -> Result<()>;

    /// Hands over whatever has come since the last result that was waited for.
    fn close(&mut self, _keep: OnResult<'_>) -> Result<()> {
        Ok(())
    }
}

pub(crate) struct GameThreads {
    /// `None` only while it is dropped.
    todo: Option<Sender<ReadyGame>>,
    done: Receiver<Result<GameResult>>,
    cancelled: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl GameThreads {
    pub fn start(count: usize) -> Result<Self> {
        let (todo, waiting) = crossbeam_channel::unbounded::<ReadyGame>();
        let (finished, done) = crossbeam_channel::unbounded();
        let cancelled = Arc::new(AtomicBool::new(false));
        let spawn = |_| {
            let waiting = waiting.clone();
            let finished = finished.clone();
            let stop = cancelled.clone();
            script_thread("orebit-game").spawn(move || {
                for game in waiting.iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
                    // A game that vanished would be waited for for ever.
                    let played = catch_unwind(AssertUnwindSafe(|| game.play(&stop)));
                    finished.send(played.unwrap_or(Err(ArenaError::host("a game crashed")))).ok();
                }
            })
        };
        let threads: Result<_, _> = (0..count.max(1)).map(spawn).collect();
        Ok(Self { todo: Some(todo), done, threads: threads.map_err(ArenaError::host)?, cancelled })
    }
}

impl Executor for GameThreads {
    /// Enough that no thread waits while a result is stored.
    fn capacity(&self) -> usize {
        4 * self.threads.len()
    }

    fn submit(&mut self, game: ReadyGame) -> Result<()> {
        self.todo.as_ref().map_or(Ok(()), |todo| todo.send(game).map_err(ArenaError::host))
    }

    fn collect(&mut self, on_result: OnResult<'_>) -> Result<()> {
        on_result(self.done.recv().map_err(ArenaError::host)??)
    }
}

impl Drop for GameThreads {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
        self.todo = None;
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}
