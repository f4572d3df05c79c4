//! Which of its queues a worker asks next.
//!
//! A thread that waited on several queues at once could be handed several jobs. So it waits only on
//! the one that last had work, and the worker looks into each of the others once in a while.

use std::time::Instant;

use super::streams::{IfEmpty, JobQueue, PULL_TIME};
use crate::revision::Revision;

pub(super) struct QueueTurns {
    /// Each queue, and when it is next worth a look.
    due: Vec<(JobQueue, Instant)>,
    busy: JobQueue,
}

impl QueueTurns {
    /// The queues of every revision that this release can play.
    pub fn new(now: Instant) -> Self {
        let due = Revision::playable().map(|revision| (JobQueue(revision), now)).collect();
        Self { due, busy: JobQueue(Revision::FIRST) }
    }

    pub fn next(&mut self, now: Instant) -> (JobQueue, IfEmpty) {
        let others = self.due.iter_mut().filter(|(queue, due)| *queue != self.busy && *due <= now);
        let Some((queue, due)) = others.min_by_key(|(_, due)| *due) else {
            return (self.busy, IfEmpty::Wait);
        };
        *due = now + PULL_TIME;
        (*queue, IfEmpty::Return)
    }

    /// Takes note that a queue had a job.
    pub fn found_work(&mut self, queue: JobQueue, now: Instant) {
        self.busy = queue;
        self.due.iter_mut().filter(|it| it.0 == queue).for_each(|(_, due)| *due = now);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn queues_with_work_take_turns_and_empty_ones_are_seldom_asked() {
        let queues: Vec<_> = Revision::playable().map(JobQueue).collect();
        let start = Instant::now();
        let mut turns = QueueTurns::new(start);
        let mut asked = vec![0; queues.len()];
        for step in 0..100 {
            let now = start + Duration::from_millis(15 * step);
            let (queue, if_empty) = turns.next(now);
            let place = queues.iter().position(|other| *other == queue).unwrap();
            asked[place] += 1;
            match place {
                1 | 3 => turns.found_work(queue, now),
                _ => assert_eq!(if_empty, IfEmpty::Return),
            }
        }
        assert_eq!(asked, [2, 47, 2, 47, 2]);
    }
}
