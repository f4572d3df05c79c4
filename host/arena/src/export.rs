//! Results as a spreadsheet.

use std::fmt::Display;
use std::io;
use std::path::Path;

use orebit_core::abi::Printable;
use orebit_runtime::{OutputFile, OutputKind};

use crate::error::{ArenaError, Result};
use crate::results::Results;

/// What spreadsheets split a row at. They split at tabs too, but those are spelled out.
const SEPARATORS: [char; 2] = [',', ';'];
/// What starts a formula, in ASCII and at full width.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Untrusted text in a spreadsheet, which would run a cell that began like a formula. One that
/// splits at another separator than ours ignores our quotes, so a cell can begin after any.
pub fn cell(text: &str) -> String {
    let text = Printable(text).to_string();
    let mut cell = String::new();
    for part in text.split_inclusive(SEPARATORS) {
        if part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA) {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}

/// The error of an [`OutputFile`], whose text starts with the file's name.
pub fn unwritten(path: &Path, error: impl Display) -> ArenaError {
    let text = error.to_string();
    ArenaError::file(path, text.strip_prefix(&format!("{}: ", path.display())).unwrap_or(&text))
}

impl Results {
    /// Writes the standings as CSV, with a column for the share of the points against each entrant.
    pub fn write_csv(&self, path: &Path) -> Result<()> {
        let share = |share: Option<f64>| share.map_or(String::new(), |share| format!("{share:.3}"));
        let fixed = "rank name rating uncertainty points games wins draws losses unscored \
            fault_count forfeit";
        let rivals = self.standings.iter().map(|one| cell(&format!("vs {}", one.name)));
        let mut rows = vec![fixed.split(' ').map(String::from).chain(rivals).collect::<Vec<_>>()];
        for one in &self.standings {
            let counts =
                [one.games, one.record.wins, one.record.draws, one.record.losses, one.unscored];
            let mut row = vec![one.rank.to_string(), cell(&one.name)];
            row.extend([one.rating, one.uncertainty].map(|value| value.to_string()));
            row.push(share(one.points));
            row.extend(counts.map(|count| count.to_string()));
            row.extend([one.faults.to_string(), String::new()]);
            row.extend(one.against.iter().map(|record| share(record.share())));
            rows.push(row);
        }
        // Last, and only when there are any, since programs may count on the columns before them.
        if !self.decided_by_clock.is_empty() || !self.decided_by_log.is_empty() {
            rows[0].extend(["decided_by_clock", "decided_by_log"].map(String::from));
            for (row, one) in rows[1..].iter_mut().zip(&self.standings) {
                row.extend([one.decided_by_clock, one.decided_by_log].map(|it| it.to_string()));
            }
        }
        for forfeit in &self.forfeits {
            let mut row = vec![String::new(); rows[0].len()];
            row[1] = cell(&forfeit.name);
            row[11] = cell(&forfeit.public_reason);
            rows.push(row);
        }
        let write = || -> io::Result<()> {
            let mut builder = csv::WriterBuilder::new();
            let mut out = builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
            rows.iter().try_for_each(|row| out.write_record(row))?;
            out.flush()?;
            OutputFile::save(path, OutputKind::Csv, out.get_ref())
        };
        write().map_err(|error| unwritten(path, error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Digest, Needed, Player};
    use crate::results::Forfeit;

    #[test]
    fn no_cell_is_a_formula_at_any_separator() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("t.csv");
        let letters = ['a', '=', '+', '-', '@', ',', ';', '\t', '\n', '\r', '"', ' '];
        let mut random = fastrand::Rng::with_seed(1);
        let mut text =
            || (0..random.usize(1..7)).map(|_| random.choice(letters).unwrap()).collect();
        for _ in 0..50 {
            let player = |name| Player {
                name,
                module: Digest::of(b""),
                params: Vec::new(),
                interface: Needed::default(),
                meter: Needed::default(),
            };
            let field: Vec<_> = (0..8).map(|_| player(text())).collect();
            let forfeit =
                |_| Forfeit { name: text(), reason: String::new(), public_reason: text() };
            let forfeits = (0..8).map(forfeit).collect();
            Results::start("", &field, forfeits).write_csv(&path).unwrap();
            for separator in *b",;\t" {
                let mut reader = csv::ReaderBuilder::new();
                reader.delimiter(separator).has_headers(false).flexible(true);
                for row in reader.from_path(&path).unwrap().records() {
                    let row = row.unwrap();
                    let is_formula = |cell: &str| cell.trim_start().starts_with(FORMULA);
                    assert!(!row.iter().any(is_formula), "{row:?}");
                }
            }
        }
        assert_eq!(cell("a;=2+2;b"), "a;'=2+2;b");
        assert_eq!(cell("miner,return_at=-8"), "miner,return_at=-8");
    }
}
