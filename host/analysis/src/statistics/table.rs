//! The statistics as a table for people, with a column for each player.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use orebit_core::abi::Seat;
use serde::Serialize;

use super::Statistics;
use super::ledger::{Destroyer, Ledger};
use super::measures::{FAILED_ORDERS, Measure, ROBOTS_LOST, Shown};

/// One line of the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The heading that it goes under.
    pub section: &'static str,
    /// What it counts. Untrusted.
    pub label: String,
    /// Whether it is a part of the last row that is not.
    pub is_part: bool,
    /// A whole number or a percentage for each player, or `-`.
    pub cells: Vec<String>,
}

impl Statistics {
    /// The rows for some of [`Self::seats`]. Nothing of any other seat decides which rows there are.
    pub fn table(&self, seats: &[Seat]) -> Vec<Row> {
        let ledgers: Vec<&Ledger> = seats.iter().map(|seat| &self.ledgers[seat.index()]).collect();
        let mut rows = Vec::new();
        for measure in self.measures() {
            rows.extend(row(measure, &ledgers));
            let parts = match measure.key {
                ROBOTS_LOST => parts(&ledgers, |it| &it.lost_to, |it| self.destroyer(it)),
                FAILED_ORDERS => parts(&ledgers, |it| &it.failures, |it| self.failure(it)),
                _ => continue,
            };
            let section = measure.section;
            let part = |(label, cells)| Row { section, label, is_part: true, cells };
            rows.extend(parts.into_iter().map(part));
        }
        rows
    }

    /// The rows of the scores at each quarter of the replay but the last, for some of [`Self::seats`].
    pub fn splits(&self, seats: &[Seat]) -> Vec<Row> {
        let row = |(tick, scores): &(u64, Vec<i64>)| {
            let cell =
                |seat: &Seat| scores.get(seat.index() - 1).map_or("-".into(), i64::to_string);
            let label = format!("score at tick {tick}");
            Row {
                section: "Result",
                label,
                is_part: false,
                cells: seats.iter().map(cell).collect(),
            }
        };
        self.race.splits.iter().map(row).collect()
    }

    fn destroyer(&self, (seat, kind): Destroyer) -> String {
        let owner = if seat == Seat::LEVEL { "the level".into() } else { format!("seat {seat}") };
        let kind = kind.map_or(String::new(), |kind| format!("'s {}", self.kind_name(kind)));
        format!("to {owner}{kind}")
    }

    fn failure(&self, codes: (u8, u8)) -> String {
        let (op, reason) = self.explain(codes);
        format!("{op}: {reason}")
    }
}

fn row(measure: &Measure, ledgers: &[&Ledger]) -> Option<Row> {
    let cell = |ledger: &&Ledger| match measure.shown {
        Shown::AsShare => {
            measure.share(ledger).map_or("-".into(), |it| format!("{:.1}%", it * 100.0))
        }
        _ => (measure.read)(ledger).to_string(),
    };
    let is_shown = match measure.shown {
        Shown::UnlessZero => ledgers.iter().any(|ledger| (measure.read)(ledger) != 0),
        shown => shown != Shown::Never,
    };
    is_shown.then(|| Row {
        section: measure.section,
        label: measure.label.into(),
        is_part: false,
        cells: ledgers.iter().map(cell).collect(),
    })
}

/// A label and cells for each key that any of the players has, the commonest first.
fn parts<K: Copy + Ord>(
    ledgers: &[&Ledger],
    counts: impl Fn(&Ledger) -> &BTreeMap<K, i128>,
    label: impl Fn(K) -> String,
) -> Vec<(String, Vec<String>)> {
    let mut by_key = BTreeMap::new();
    for (column, ledger) in ledgers.iter().enumerate() {
        for (&key, &count) in counts(ledger) {
            by_key.entry(key).or_insert_with(|| vec![0; ledgers.len()])[column] = count;
        }
    }
    let mut parts = Vec::from_iter(by_key);
    parts.sort_by_key(|(_, counts)| Reverse(counts.iter().sum::<i128>()));
    let texts = |counts: Vec<i128>| counts.iter().map(i128::to_string).collect();
    parts.into_iter().map(|(key, counts)| (label(key), texts(counts))).collect()
}
