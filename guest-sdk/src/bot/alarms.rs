//! When sleeping tasks wake.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::task::Waker;

/// The sleeping tasks. Every bot holds this code, and a heap is a tenth of a map's.
#[derive(Debug, Default)]
pub(super) struct Alarms {
    /// The tick that each waits for, and its place in `wakers`.
    due: BinaryHeap<Reverse<(u64, usize)>>,
    wakers: Vec<Option<Waker>>,
    free: Vec<usize>,
}

impl Alarms {
    pub fn set(&mut self, tick: u64, waker: Waker) {
        let place = self.free.pop().unwrap_or(self.wakers.len());
        match self.wakers.get_mut(place) {
            Some(empty) => *empty = Some(waker),
            None => self.wakers.push(Some(waker)),
        }
        self.due.push(Reverse((tick, place)));
    }

    /// A late bot misses ticks, so every alarm up to `tick` rings.
    pub fn ring(&mut self, tick: u64) {
        while let Some(&Reverse((_, place))) = self.due.peek().filter(|due| due.0.0 <= tick) {
            self.due.pop();
            self.wakers[place].take().into_iter().for_each(Waker::wake);
            self.free.push(place);
        }
    }
}
