//! What concerns the whole match: time, rules, weather, the briefing and the end.

use std::cell::Cell;
use std::rc::Rc;

use glam::IVec2;
use orebit_abi::{Command, CueKind, EntityId, Pos, Rules, Seat, Verdict};

use super::orders::Orders;
use crate::geometry::pos;

/// The match as a whole. Reads cost no host call.
#[derive(Debug)]
pub struct Environment {
    pub(super) tick: u64,
    pub(super) rules: Rc<Rules>,
    ended: Cell<bool>,
    orders: Orders,
}

impl Environment {
    pub(super) fn new(orders: Orders) -> Self {
        Self { tick: 0, rules: Rc::default(), ended: Cell::new(false), orders }
    }

    /// The tick being decided: 0 in `prepare`.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The rules in force: the level's own, with the last tick as `--ticks` may have set it.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Tells every player what to do, in at most [`Command::MAX_TEXT_BYTES`].
    #[track_caller]
    pub fn brief(&self, text: &str) {
        self.orders.push(Command::briefing(None, text).nodes());
    }

    /// Ends the match with this tick. A winner ranks first, whatever the scores.
    #[track_caller]
    pub fn end(&self, verdict: Verdict, winner: Option<Seat>, text: &str) {
        self.orders.push(Command::end(verdict, winner, text).nodes());
        self.ended.set(true);
    }

    /// Whether the level has called [`end`](Self::end). In `finish`, if not, time ran out.
    pub fn has_ended(&self) -> bool {
        self.ended.get()
    }

    /// Prints a line for those who watch. No script sees it.
    #[track_caller]
    pub fn echo(&self, text: &str) {
        self.orders.push(Command::echo(text).nodes());
    }

    /// Shows weather over the whole map until the next. No script sees it.
    #[track_caller]
    pub fn weather(&self, name: &str, strength: u16) {
        let cue = Command::cue(CueKind::Weather, name, EntityId::NONE, Pos::default(), strength);
        self.orders.push(cue.nodes());
    }

    /// Shows a short effect on a tile. No script sees it.
    #[track_caller]
    pub fn effect(&self, name: &str, at: IVec2) {
        self.orders
            .push(Command::cue(CueKind::Animation, name, EntityId::NONE, pos(at), 1).nodes());
    }
}
