//! The stopwatch that seats are timed by.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// To ask the system takes longer than most of a tick's parts do. So for this long after it was
/// asked, the thread is taken to have run all the time, which is the most that a reading can be off.
const TRUSTED: Duration = Duration::from_micros(200);

thread_local! {
    /// When the system was last asked, and its answer.
    static ANSWER: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
    static LATEST: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The processor time that the calling thread has used, which a busy machine does not add to.
pub fn thread_time() -> Duration {
    let now = Instant::now();
    let time = match ANSWER.get().map(|(asked, answer)| (now - asked, answer)) {
        Some((since, answer)) if since < TRUSTED => answer + since,
        _ => {
            let answer = cpu_time::ThreadTime::try_now();
            let answer = answer.map_or(Duration::ZERO, |time| time.as_duration());
            ANSWER.set(Some((now, answer)));
            answer
        }
    };
    LATEST.set(LATEST.get().max(time));
    LATEST.get()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_waits_uses_no_time() {
        let start = thread_time();
        std::thread::sleep(Duration::from_millis(300));
        assert!(start > Duration::ZERO && thread_time() - start < Duration::from_millis(150));
    }

    #[test]
    fn short_waits_neither_add_up_nor_turn_it_back() {
        let mut latest = thread_time();
        for _ in 0..500 {
            std::thread::sleep(TRUSTED / 10);
            let time = thread_time();
            assert!(time >= latest);
            latest = time;
        }
        assert!(latest <= cpu_time::ThreadTime::now().as_duration() + TRUSTED);
    }
}
