//! Where games are played: on this machine's threads, or wherever a queue takes them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender};

use crate::error::{ArenaError, Result};
use crate::game::Fixture;
use crate::job::Played;

/// Stores a result. It may be one that was not asked for, or that came before.
pub(crate) type Keep<'a> = &'a mut dyn FnMut(Played) -> Result<()>;

pub(crate) trait Venue {
    /// How many games to keep under way.
    fn room(&self) -> usize;

    fn submit(&mut self, fixture: Fixture) -> Result<()>;

    /// Waits for a result, but may return with none.
    fn collect(&mut self, keep: Keep<'_>) -> Result<()>;

    /// Hands over whatever has come since the last result that was waited for.
    fn close(&mut self, _keep: Keep<'_>) -> Result<()> {
        Ok(())
    }
}

pub(crate) struct Threads {
    /// `None` only while it is dropped.
    todo: Option<Sender<Fixture>>,
    done: Receiver<Result<Played>>,
    cancelled: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl Threads {
    pub fn start(count: usize) -> Result<Self> {
        let (todo, waiting) = crossbeam_channel::unbounded::<Fixture>();
        let (finished, done) = crossbeam_channel::unbounded();
        let cancelled = Arc::new(AtomicBool::new(false));
        let spawn = |_| {
            let (waiting, finished, stop) = (waiting.clone(), finished.clone(), cancelled.clone());
            thread::Builder::new().name("orebit-game".into()).spawn(move || {
                for fixture in waiting.iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
                    // A game that vanished would be waited for for ever.
                    let played = catch_unwind(AssertUnwindSafe(|| fixture.play(&stop)));
                    finished.send(played.unwrap_or(Err(ArenaError::host("a game crashed")))).ok();
                }
            })
        };
        let threads: Result<_, _> = (0..count.max(1)).map(spawn).collect();
        Ok(Self { todo: Some(todo), done, threads: threads.map_err(ArenaError::host)?, cancelled })
    }
}

impl Venue for Threads {
    /// Enough that no thread waits while a result is stored.
    fn room(&self) -> usize {
        4 * self.threads.len()
    }

    fn submit(&mut self, fixture: Fixture) -> Result<()> {
        self.todo.as_ref().map_or(Ok(()), |todo| todo.send(fixture).map_err(ArenaError::host))
    }

    fn collect(&mut self, keep: Keep<'_>) -> Result<()> {
        keep(self.done.recv().map_err(ArenaError::host)??)
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
        self.todo = None;
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}
