//! Shares a step's episodes between the calling thread and a pool.
//!
//! A step is so short that waking a thread is a large part of it. So the caller works too, and each
//! thread starts on the same episodes every time, which its core's cache still holds.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread::available_parallelism;

use orebit_runtime::SCRIPT_STACK_BYTES;
use rayon::{ThreadPool, ThreadPoolBuilder};

enum Task<T> {
    Waiting(T),
    Taken,
    Failed(anyhow::Error),
}

/// The threads beside the caller's, if there are any.
pub struct Workers(Option<ThreadPool>);

impl Workers {
    /// With 0 `threads`, there is one for each core. There are never more than tasks.
    pub fn new(threads: usize, tasks: usize) -> anyhow::Result<Self> {
        let threads =
            NonZero::new(threads).or(available_parallelism().ok()).map_or(1, NonZero::get);
        let helpers = threads.min(tasks) - 1;
        let builder = ThreadPoolBuilder::new().num_threads(helpers).stack_size(SCRIPT_STACK_BYTES);
        Ok(Self((helpers > 0).then(|| builder.build()).transpose()?))
    }

    /// Does a job for every item, and gives the error of the first that failed.
    pub fn each<T: Send>(
        &self,
        items: impl Iterator<Item = T>,
        job: impl Fn(usize, T) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let Some(pool) = &self.0 else {
            return items.enumerate().try_for_each(|(i, it)| job(i, it));
        };
        let tasks: Vec<_> = items.map(|item| Mutex::new(Task::Waiting(item))).collect();
        let work = |thread: usize| {
            let first = thread * tasks.len() / (pool.current_num_threads() + 1);
            // Once it has done its own, it takes the others' from their far end.
            let own = (first..tasks.len()).take(tasks.len() / (pool.current_num_threads() + 1));
            for index in own.chain((0..tasks.len()).rev()) {
                let Ok(mut task) = tasks[index].try_lock() else { continue };
                *task = match std::mem::replace(&mut *task, Task::Taken) {
                    Task::Waiting(item) => {
                        job(index, item).map_or_else(Task::Failed, |()| Task::Taken)
                    }
                    other => other,
                };
            }
        };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| work(helper.index() + 1));
            work(0);
        });
        tasks.into_iter().try_for_each(|task| match task.into_inner() {
            Ok(Task::Failed(error)) => Err(error),
            _ => Ok(()),
        })
    }
}
