//! The statistics as columns of running totals. The rules alone decide which there are, so rows can
//! be written as the ticks are played.

use orebit_core::abi::{Reason, Seat};

use super::Statistics;
use super::measures::Shown;

/// Losses to later seats share a column, since a server's world can have a thousand.
const MAX_SEAT_COLUMNS: u16 = 8;

impl Statistics {
    /// The columns' names. They hold untrusted text.
    pub fn column_names(&self) -> Vec<String> {
        let measures = self.measures().map(|measure| match measure.shown {
            Shown::AsShare => format!("{}_ticks", measure.key),
            _ => measure.key.into(),
        });
        let seats = (1..=self.seat_columns()).map(|seat| format!("lost_to_seat_{seat}"));
        let destroyers = ["lost_to_level".into()].into_iter().chain(seats);
        let reasons = self.reasons().map(|code| format!("failed: {}", self.explain((0, code)).1));
        measures.chain(destroyers).chain(["lost_to_others".into()]).chain(reasons).collect()
    }

    /// The totals so far of one of [`Self::seats`], in the order of [`Self::column_names`].
    pub fn columns(&self, seat: Seat) -> Vec<i128> {
        let ledger = &self.ledgers[seat.index()];
        let measures = self.measures().map(|measure| (measure.read)(ledger));
        let last = self.seat_columns();
        let destroyers = (0..=last).map(|column| ledger.lost_to(|seat| seat.0 == column));
        let others = ledger.lost_to(|seat| seat.0 > last);
        let reasons = self.reasons().map(|column| ledger.failed(|code| code == column));
        measures.chain(destroyers).chain([others]).chain(reasons).collect()
    }

    fn seat_columns(&self) -> u16 {
        self.first_players.min(MAX_SEAT_COLUMNS)
    }

    /// The code of every reason, the level's own last.
    fn reasons(&self) -> impl Iterator<Item = u8> {
        let plain = Reason::ALL.iter().filter(|&&reason| reason != Reason::Refused);
        let refusals = (Reason::Refused as u8..=u8::MAX).take(self.rules.refusals.len());
        plain.map(|&reason| reason as u8).chain(refusals)
    }
}
