//! Results as files: a spreadsheet, and a page with its replays. No name reaches a file's name.

use std::fmt::{self, Display, Write as _};
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use orebit_core::abi::Printable;
use orebit_runtime::{OutputFile, OutputKind, open_replay};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use crate::error::{ArenaError, Result};
use crate::job::{Digest, Job};
use crate::results::{Decided, Results};
use crate::seats::Seats;
use crate::store::StoredGame;
use crate::tournament::Tournament;

const HEAD: &str = r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Orebit tournament</title>
<style>
:root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
table { display: block; overflow-x: auto; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .7rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
.text { text-align: left } .ahead { background: #2a74 } .behind { background: #d554 }
</style>"#;

/// What spreadsheets split a row at. They split at tabs too, but those are spelled out.
const SEPARATORS: [char; 2] = [',', ';'];
/// What starts a formula, in ASCII and at full width.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

const DECIDED: [&str; 2] = ["Decided by the clock", "Decided by the log's limit"];

/// Untrusted text in a page.
struct HtmlText<'a>(&'a str);

impl Display for HtmlText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<bdi>")?;
        for c in Printable(self.0).to_string().chars() {
            match c {
                '<' | '>' | '&' => write!(f, "&#{};", u32::from(c))?,
                _ => f.write_char(c)?,
            }
        }
        f.write_str("</bdi>")
    }
}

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
fn unwritten(path: &Path, error: impl Display) -> ArenaError {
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

    fn write_tables(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "{HEAD}\n<h1>Tournament on {}</h1><p>Games scored: {}.",
            HtmlText(&self.level),
            self.games
        )?;
        for (how, games) in DECIDED.iter().zip([&self.decided_by_clock, &self.decided_by_log]) {
            if !games.is_empty() {
                writeln!(out, "{how}: {}.", games.len())?;
            }
        }
        if self.pending > 0 {
            writeln!(out, "Still to play: {}.", self.pending)?;
        }
        writeln!(
            out,
            "<h2>Standings</h2><table><tr><th>Rank<th class=text>Entrant<th>Rating<th>Points<th>Games<th>Won-drawn-lost<th>Unscored<th>Faults"
        )?;
        for one in &self.standings {
            let points =
                one.record.share().map_or(String::new(), |share| format!("{:.1}%", share * 100.0));
            write!(
                out,
                "<tr><td>{}<td class=text>{}<td>{:.1} ± {:.1}",
                one.rank,
                HtmlText(&one.name),
                one.rating,
                one.uncertainty
            )?;
            writeln!(
                out,
                "<td>{points}<td>{}<td>{}<td>{}<td>{}",
                one.games, one.record, one.unscored, one.faults
            )?;
        }
        writeln!(out, "</table>")?;
        for forfeit in &self.forfeits {
            writeln!(
                out,
                "<p><b>{}</b> forfeits: {}",
                HtmlText(&forfeit.name),
                HtmlText(&forfeit.public_reason)
            )?;
        }
        writeln!(
            out,
            "<h2>Cross table</h2><p>Won-drawn-lost by the row against the column.<table><tr><th><th>"
        )?;
        (1..=self.standings.len()).try_for_each(|number| write!(out, "<th>{number}"))?;
        for (one, number) in self.standings.iter().zip(1..) {
            write!(out, "\n<tr><th>{number}<th class=text>{}", HtmlText(&one.name))?;
            for record in &one.against {
                match record.share() {
                    None => write!(out, "<td>")?,
                    Some(0.5) => write!(out, "<td>{record}")?,
                    Some(0.5..) => write!(out, "<td class=ahead>{record}")?,
                    Some(_) => write!(out, "<td class=behind>{record}")?,
                }
            }
        }
        writeln!(out, "</table>")
    }
}

fn replay_name(key: Digest) -> String {
    format!("{}.orb", &key.to_string()[..16])
}

/// Replacing a file waits for the disk, and a page that is written again has mostly the same games.
fn save_replay(file: &Path, replay: &[u8]) -> Result<()> {
    if file.is_file() && open_replay(file).is_ok_and(|older| older.bytes() == replay) {
        return Ok(());
    }
    OutputFile::save(file, OutputKind::Replay, replay).map_err(|error| unwritten(file, error))
}

fn side_headings(seats: &Seats) -> String {
    let heading = |side| {
        let own = (1..).zip(seats.sides()).filter(|(_, other)| **other == side);
        let own: Vec<String> = own.map(|(seat, _): (usize, _)| seat.to_string()).collect();
        let noun = if own.len() == 1 { "Seat" } else { "Seats" };
        format!("<th class=text>{noun} {}<th>Score", own.join(", "))
    };
    (0..seats.side_count()).map(heading).collect()
}

fn write_game(
    out: &mut impl Write,
    job: &Job,
    stored: &StoredGame,
    folder: &str,
) -> io::Result<()> {
    write!(out, "<tr>")?;
    let scores = job.side_scores(stored.scores().unwrap_or_default());
    for (side, name) in job.names().iter().enumerate() {
        let score = scores.get(side);
        let tag = if score.is_some_and(|score| score.rank == 1) { "th" } else { "td" };
        let score = score.map_or(String::new(), |score| score.score.to_string());
        write!(out, "<{tag} class=text>{}<{tag}>{score}", HtmlText(name))?;
    }
    write!(out, "<td class=text>")?;
    if stored.has_replay {
        write!(out, "<a href=\"{folder}/{0}\" download>{0}</a>", replay_name(job.key()))?;
    }
    match stored.scores() {
        Ok(scores) => {
            for (how, decided) in DECIDED.iter().zip(Decided::of(job, scores)) {
                decided.map_or(Ok(()), |it| write!(out, " {how}: {}.", HtmlText(&it.reason)))?;
            }
            writeln!(out)
        }
        Err(reason) => writeln!(out, " Not scored: {}", HtmlText(reason)),
    }
}

impl Tournament {
    /// Writes a page of the results, and its replays beside it: `NAME-replays/` for `NAME.html`.
    pub fn write_page(&self, path: &Path) -> Result<()> {
        let failed = |error| unwritten(path, error);
        let mut out = BufWriter::new(OutputFile::create(path, OutputKind::Page).map_err(failed)?);
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push("-replays");
        let folder = path.with_file_name(&name);
        fs::create_dir_all(&folder).map_err(|error| {
            ArenaError::file(&folder, format_args!("cannot make the folder: {error}"))
        })?;
        let link = percent_encode(name.as_encoded_bytes(), NON_ALPHANUMERIC).to_string();

        self.results()?.write_tables(&mut out).map_err(failed)?;
        let seats = side_headings(&self.setup.seats());
        let help = "Watch a replay with <code>orebit view FILE</code>, and see your own bot's log \
            with <code>orebit debug FILE --seat N --bot BOT</code>.";
        writeln!(out, "<h2>Games</h2><p>{help}<table><tr>{seats}<th class=text>Replay")
            .map_err(failed)?;
        self.each_game(|job, _, stored| {
            if let Some(replay) = self.store.replay(job.key())? {
                save_replay(&folder.join(replay_name(job.key())), &replay)?;
            }
            stored.map_or(Ok(()), |stored| write_game(&mut out, job, stored, &link).map_err(failed))
        })?;
        writeln!(out, "</table></html>").map_err(failed)?;
        let file = out.into_inner().map_err(io::IntoInnerError::into_error);
        file.and_then(OutputFile::keep).map(drop).map_err(failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Needed, Player};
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
