//! What the world keeps for each seat. Seat 0 is the level's.

use std::sync::Arc;

use orebit_abi::Rules;

use super::hash::{self, Part};
use super::queue::CommandQueue;

/// A seat's ore and points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Purse {
    pub bank: i64,
    pub adjustment: i64,
}

impl Purse {
    pub fn score(self, rules: &Rules) -> i64 {
        self.adjustment.saturating_add(if rules.bank_scores { self.bank } else { 0 })
    }
}

/// Text that is hashed once, however many ticks it lasts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Briefing {
    text: Arc<str>,
    hash: u64,
}

impl Briefing {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), hash: hash::of_text(text) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub present: bool,
    pub purse: Purse,
    pub briefing: Briefing,
    /// The script's and the console's. For seat 0, the level's and the operator's.
    pub queues: [CommandQueue; 2],
    /// How many actions its script tried in the latest tick. Not state.
    pub attempts: u32,
}

impl Player {
    pub fn hash(&mut self, seat: u64) -> u64 {
        let queues = self.queues.each_mut().map(CommandQueue::hash);
        self.hash_with(seat, self.briefing.hash, queues)
    }

    pub fn hash_from_scratch(&self, seat: u64) -> u64 {
        let queues = self.queues.each_ref().map(CommandQueue::hash_from_scratch);
        self.hash_with(seat, hash::of_text(self.briefing.text()), queues)
    }

    fn hash_with(&self, seat: u64, briefing: u64, [script, console]: [u64; 2]) -> u64 {
        let Purse { bank, adjustment } = self.purse;
        // Never a default record: that a seat exists at all decides what the level may do with it.
        let presence = 1 + u64::from(self.present);
        let words = [seat, presence, bank as u64, adjustment as u64, briefing, script, console];
        hash::of_record(Part::Player, words)
    }
}
