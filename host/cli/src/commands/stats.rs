//! `orebit stats`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use orebit_analysis::{Row, Statistics};
use orebit_arena::csv_cell;
use orebit_core::abi::{Printable, Seat};
use orebit_core::{Playback, Summary};
use orebit_runtime::{OutputFile, OutputKind};

use crate::replay_file::{self, InFile};
use crate::{Status, labels, output, report};

/// More players go in another table, below.
const MAX_COLUMNS: usize = 4;

#[derive(clap::Args)]
#[command(override_usage = "orebit stats <FILE> [--json] [--csv [<OUT>]]")]
pub struct Arguments {
    /// The replay, or a server's data folder
    #[arg(required_unless_present = "csv")]
    file: Option<PathBuf>,
    /// Print the running totals tick by tick as CSV, or write them to a file
    #[arg(long, value_name = "OUT")]
    csv: Option<Option<PathBuf>>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (file, csv) = match (&arguments.file, &arguments.csv) {
        (Some(file), csv) => (file, csv.as_ref().map(Option::as_deref)),
        // In `stats --csv FILE`, the one name is the replay's.
        (None, Some(Some(file))) => (file, Some(None)),
        (None, _) => anyhow::bail!("name a replay, as in `orebit stats m.orb --csv`"),
    };
    anyhow::ensure!(
        !(arguments.json && csv == Some(None)),
        "--csv and --json would both print: leave one out, or give --csv a file's name"
    );
    let mut counter = Counter::open(file)?;
    match csv {
        Some(None) => return output::stream(|out| counter.write_csv(out)).map(|()| Status::Done),
        Some(Some(path)) => {
            output::spare_inputs("--csv", path, [file])?;
            let mut out = OutputFile::create(path, OutputKind::Csv)?;
            counter.write_csv(&mut out)?;
            out.keep()?;
        }
        None => while counter.step()? {},
    }
    let summary = counter.playback.summary();
    if arguments.json {
        output::json(&counter.statistics.to_json(&summary))?;
    } else {
        output::result(describe(&counter.statistics, &summary))?;
    }
    Ok(Status::Done)
}

/// A replay, and the statistics of the ticks that have been played.
struct Counter<'a> {
    file: &'a Path,
    playback: Playback,
    statistics: Statistics,
}

impl<'a> Counter<'a> {
    fn open(file: &'a Path) -> anyhow::Result<Self> {
        let replay = replay_file::open(file)?;
        let statistics = Statistics::new(&replay).in_file(file)?;
        Ok(Self { file, playback: Playback::new(&replay).in_file(file)?, statistics })
    }

    /// Counts the next tick, and says whether there was one.
    fn step(&mut self) -> anyhow::Result<bool> {
        let has_played = self.playback.step().in_file(self.file)?;
        if has_played {
            self.statistics.count(&self.playback);
        }
        Ok(has_played)
    }

    /// Counts every tick, and writes a row for each player after each.
    fn write_csv(&mut self, out: &mut dyn Write) -> anyhow::Result<()> {
        let mut out = csv::Writer::from_writer(out);
        // The library's own conversion would hide the kind of the cause, such as a closed pipe.
        let cause = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        };
        let names = self.statistics.column_names().into_iter().map(|name| csv_cell(&name));
        let head = ["tick", "seat", "name"].map(String::from).into_iter().chain(names);
        out.write_record(head).map_err(cause)?;
        while self.step()? {
            let statistics = &self.statistics;
            for seat in statistics.seats() {
                let tick = statistics.ticks().end().to_string();
                let start = [tick, seat.to_string(), csv_cell(statistics.name(seat))];
                let totals = statistics.columns(seat).into_iter().map(|total| total.to_string());
                out.write_record(start.into_iter().chain(totals)).map_err(cause)?;
            }
        }
        out.flush().context("cannot write the CSV")
    }
}

fn describe(statistics: &Statistics, summary: &Summary) -> String {
    let names = labels::of_players(summary);
    let (first, last) = statistics.ticks().into_inner();
    let mut parts =
        vec![format!("{}, seed {}, ticks {first} to {last}", summary.level, summary.seed)];
    if let Some((seats, tick)) = statistics.lead() {
        let leader = match summary.players[seats[0].index() - 1].team {
            Some(team) => format!("Team {}", summary.teams[team].name),
            None => format!("{} (seat {})", names[seats[0].index() - 1], seats[0]),
        };
        parts.push(format!("{} led on score from tick {tick} on.", Printable(&leader)));
    }
    let seats: Vec<Seat> = statistics.seats().collect();
    parts.extend(seats.chunks(MAX_COLUMNS).map(|seats| table(statistics, seats, &names)));
    parts.push(report::outcome(summary));
    report::paragraphs(parts)
}

fn table(statistics: &Statistics, seats: &[Seat], names: &[String]) -> String {
    let line = |section: &str, label: String, cells: Vec<String>| {
        [section.into(), label].into_iter().chain(cells).collect::<Vec<_>>()
    };
    let name = |seat: &Seat| Printable(&names[seat.index() - 1]).to_string();
    let mut lines = vec![
        line("", String::new(), seats.iter().map(|seat| format!("seat {seat}")).collect()),
        line("", String::new(), seats.iter().map(name).collect()),
    ];
    let mut heading = "";
    for Row { section, label, is_part, cells, .. } in
        statistics.splits(seats).into_iter().chain(statistics.table(seats))
    {
        let label = format!("{}{}", if is_part { "  " } else { "" }, Printable(&label));
        let is_first = std::mem::replace(&mut heading, section) != section;
        lines.push(line(if is_first { section } else { "" }, label, cells));
    }
    output::table(&lines, &[0, 1])
}
