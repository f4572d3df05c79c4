//! When sleeping tasks wake.

use std::collections::BTreeMap;
use std::task::Waker;

/// The sleeping tasks, by the tick that they wait for.
#[derive(Debug, Default)]
pub(super) struct Alarms(BTreeMap<u64, Vec<Waker>>);

impl Alarms {
    pub fn set(&mut self, tick: u64, waker: Waker) {
        self.0.entry(tick).or_default().push(waker);
    }

    /// A late bot misses ticks, so every alarm up to `tick` rings.
    pub fn ring(&mut self, tick: u64) {
        while let Some(due) = self.0.first_entry().filter(|entry| *entry.key() <= tick) {
            due.remove().into_iter().for_each(Waker::wake);
        }
    }
}
