//! What concerns the whole match: time, rules, weather, the briefing and the end.

use std::cell::Cell;
use std::rc::Rc;

use glam::IVec2;
use orebit_abi::{Command, CueKind, EntityId, ObservationHeader, Pos, Rules, Seat, Verdict};

use super::orders::Orders;
use crate::geometry::pos;

/// Why a match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The level or the operator has given a verdict.
    Verdict,
    /// The last tick has been played.
    TimeUp,
    /// The host has stopped it early, as when a player quits.
    Quit,
}

/// The match as a whole. Reads cost no host call.
#[derive(Debug)]
pub struct Environment {
    pub(super) tick: u64,
    pub(super) rules: Rc<Rules>,
    /// The observation's.
    pub(super) flags: u16,
    pub(super) ended: Cell<bool>,
    orders: Orders,
}

impl Environment {
    pub(super) fn new(orders: Orders) -> Self {
        Self { tick: 0, rules: Rc::default(), flags: 0, ended: Cell::new(false), orders }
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

    /// Ends the match with this tick. A winner ranks first with its team, whatever the scores.
    #[track_caller]
    pub fn end(&self, verdict: Verdict, winner: Option<Seat>, text: &str) {
        self.orders.push(Command::end(verdict, winner, text).nodes());
        self.ended.set(true);
    }

    /// Whether the level has called [`end`](Self::end).
    pub fn has_ended(&self) -> bool {
        self.ended.get()
    }

    /// In [`finish`](super::Level::finish): why the match is over.
    pub fn ending(&self) -> Ending {
        if self.has_ended() || self.flags & ObservationHeader::ENDED != 0 {
            Ending::Verdict
        } else if self.flags & ObservationHeader::TIME_UP != 0 {
            Ending::TimeUp
        } else {
            Ending::Quit
        }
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
