//! The threads that scripts run on, and a pool of them that runs the seats' calls side by side.

use std::io;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender};
use orebit_core::{Job, Workers};

/// Below this much fuel in a tick, waking another thread takes longer than it saves.
const WORTH_SHARING_FUEL: u64 = 500_000;

/// The stack of every thread that loads or runs scripts. The default will not do, since the system
/// and `RUST_MIN_STACK` can make it smaller than what compiling a script or running it may need.
pub const SCRIPT_STACK_BYTES: usize = 8 << 20;

/// A thread that may load and run scripts.
pub fn script_thread(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.into()).stack_size(SCRIPT_STACK_BYTES)
}

/// Workers for [`Match::step_with`](orebit_core::Match::step_with). The thread that steps the
/// match is one of them.
#[derive(Debug)]
pub struct ThreadPool {
    /// `None` only while the pool is dropped.
    todo: Option<Sender<Job>>,
    waiting: Receiver<Job>,
    done: Receiver<Option<Job>>,
    threads: Vec<JoinHandle<()>>,
    threshold: u64,
}

impl ThreadPool {
    /// A pool of `threads` in all. With 1, it starts none.
    pub fn new(threads: usize) -> io::Result<Self> {
        let (todo, waiting) = crossbeam_channel::unbounded::<Job>();
        let (finished, done) = crossbeam_channel::unbounded();
        let spawn = |_| {
            let (waiting, finished) = (waiting.clone(), finished.clone());
            script_thread("orebit-seat").spawn(move || {
                for mut job in waiting {
                    // A panic in a native function loses the job, which the match reports.
                    let run = std::panic::AssertUnwindSafe(move || {
                        job.run();
                        job
                    });
                    if finished.send(std::panic::catch_unwind(run).ok()).is_err() {
                        return;
                    }
                }
            })
        };
        let threads = (1..threads).map(spawn).collect::<Result<_, _>>()?;
        Ok(Self { todo: Some(todo), waiting, done, threads, threshold: WORTH_SHARING_FUEL })
    }

    /// Shares out every tick whose calls last burned this much fuel, instead of only heavy ones.
    ///
    /// It is for our own tests, and not part of the promise.
    #[doc(hidden)]
    pub fn sharing_from(mut self, fuel: u64) -> Self {
        self.threshold = fuel;
        self
    }
}

impl Workers for ThreadPool {
    fn run(&mut self, jobs: &mut Vec<Job>) {
        let Some(todo) = self.todo.as_ref().filter(|_| !self.threads.is_empty() && jobs.len() > 1)
        else {
            return;
        };
        if jobs.iter().filter_map(Job::weight).sum::<u64>() < self.threshold {
            return;
        }
        // The heaviest go first, so that the threads finish close together.
        jobs.sort_by_key(|job| std::cmp::Reverse(job.weight()));
        let mut away = 0;
        for job in jobs.extract_if(.., |job| job.weight().is_some()) {
            away += usize::from(todo.send(job).is_ok());
        }
        jobs.iter_mut().for_each(Job::run);
        for job in self.waiting.try_iter() {
            jobs.push_mut(job).run();
            away -= 1;
        }
        jobs.extend(self.done.iter().take(away).flatten());
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.todo = None;
        for thread in self.threads.drain(..) {
            // A worker catches its own panics, so there is nothing to hear.
            thread.join().ok();
        }
    }
}
