//! Seats, scores and banks, as a level reads and changes them.

use orebit_abi::{Command, Node, PlayerRecord, Seat};

use super::orders::Orders;

/// Everyone who has had a seat. Reads cost no host call.
#[derive(Debug)]
pub struct Players {
    pub(super) records: Vec<PlayerRecord>,
    orders: Orders,
}

impl Players {
    pub(super) fn new(orders: Orders) -> Self {
        Self { records: Vec::new(), orders }
    }

    fn record(&self, seat: Seat) -> Option<&PlayerRecord> {
        self.records.get(seat.index().checked_sub(1)?)
    }

    /// The seats of those in the match now, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.records.iter().filter(|record| record.present != 0).map(|record| record.seat)
    }

    /// Whether a seat's player is in the match now.
    pub fn is_present(&self, seat: Seat) -> bool {
        self.record(seat).is_some_and(|record| record.present != 0)
    }

    /// A seat's score, or 0 if nobody has had it.
    pub fn score(&self, seat: Seat) -> i64 {
        self.record(seat).map_or(0, |record| record.score)
    }

    /// The ore that a seat can spend, or 0 if nobody has had it.
    pub fn bank(&self, seat: Seat) -> i64 {
        self.record(seat).map_or(0, |record| record.bank)
    }

    /// Adds to a score, or takes from it. The bank stays as it is.
    #[track_caller]
    pub fn add_score(&self, seat: Seat, points: i32) {
        self.orders.push(&[Node::score(seat, points)]);
    }

    /// Pays ore into a bank, or takes from it. The score follows, if the rules have `bank_scores`.
    #[track_caller]
    pub fn grant(&self, seat: Seat, ore: i32) {
        self.orders.push(&[Node::grant(seat, ore)]);
    }

    /// Gives one player a briefing in place of the common one.
    #[track_caller]
    pub fn brief(&self, seat: Seat, text: &str) {
        self.orders.push(Command::briefing(Some(seat), text).nodes());
    }
}
