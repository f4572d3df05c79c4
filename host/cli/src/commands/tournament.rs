//! `orebit tournament`.

use std::path::PathBuf;

use orebit_arena::{
    Decided, Entry, Format, Gate, Hosts, Results, Seats, Standing, Tournament, Unscored,
};
use orebit_core::abi::Printable;
use orebit_runtime::{Sandbox, SandboxOptions, builtin_bots};

use crate::arena::{self, AdmissionArguments, NatsArguments, StageArguments, ThreadArguments};
use crate::labels::{self, Labelled};
use crate::{Status, lineup, output};

/// A larger cross table is too wide for a terminal.
const MAX_CROSS_TABLE: usize = 16;
/// How many unusual games of each kind are listed.
const MAX_LISTED: usize = 10;
/// Past this many entrants, a file descriptor for each would near the usual limit.
const MAX_SHARED_MEMORIES: usize = 200;

/// The arguments that mean something when there are no entrants. Any other would be ignored.
const REPORTING: [&str; 6] = ["bots", "resume", "db", "csv", "html", "json"];

#[derive(clap::Args)]
#[command(mut_args(|arg| match REPORTING.contains(&arg.get_id().as_str()) {
    true => arg,
    false => arg.requires("field"),
}))]
pub struct Arguments {
    /// The entrants, or a .toml file of them; with none, only report what the database holds
    #[arg(value_name = "BOT", group = "field")]
    bots: Vec<String>,
    /// Play on with the level and the entrants that the database holds
    #[arg(long, group = "field", conflicts_with_all = ["level", "settings", "map", "ticks", "build", "replace"])]
    resume: bool,
    /// Where results are kept; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// Games for each pairing [default: 8, or as before]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Seats in each game, 2 or 4 unless it has teams [default: those of --seats or of the teams, 2, or as before]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Play this many rounds paired by rating, in place of a round robin
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: Option<u32>,
    /// Play only this entrant against each of the others: its name, or a bot to enter
    #[arg(long, value_name = "BOT", conflicts_with = "rounds")]
    gauntlet: Option<String>,
    /// What the maps' seeds derive from [default: a random secret]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    stage: StageArguments,
    /// Build projects, which runs their code outside the sandbox
    #[arg(long)]
    build: bool,
    /// Accept entrants whose bots have changed, and stop counting their old games
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    caps: AdmissionArguments,
    #[command(flatten)]
    threads: ThreadArguments,
    #[command(flatten)]
    nats: NatsArguments,
    /// Also write the standings and the cross table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a page of the results, with the replays in a folder beside it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let level = &arguments.stage.level;
    level.spare_map("--db", Some(&arguments.db))?;
    level.spare_map("--csv", arguments.csv.as_deref())?;
    level.spare_map("--html", arguments.html.as_deref())?;
    let plays = arguments.resume || !arguments.bots.is_empty();
    let tournament = if plays { play(arguments)? } else { Tournament::open(&arguments.db)? };
    let results = tournament.results()?;
    // Checked only now, since the database may be new. Its games are kept for the next try.
    let entrants =
        arguments.bots.iter().chain(&arguments.gauntlet).filter_map(|bot| lineup::bot_path(bot));
    let inputs: Vec<PathBuf> = entrants.chain([arguments.db.clone()]).collect();
    if let Some(csv) = &arguments.csv {
        output::spare_inputs("--csv", csv, &inputs)?;
        results.write_csv(csv)?;
    }
    if let Some(html) = &arguments.html {
        output::spare_inputs("--html", html, inputs.iter().chain(&arguments.csv))?;
        tournament.write_page(html)?;
    }
    if arguments.json { output::json(&results) } else { output::result(describe(&results)) }?;
    Ok(if results.desyncs.is_empty() { Status::Done } else { Status::Differs })
}

fn play(arguments: &Arguments) -> anyhow::Result<Tournament> {
    let entries = Entry::gather(&arguments.bots)?;
    let nats = arguments.nats.connect()?;
    let mut options = SandboxOptions::default();
    options.copy_on_write &= !arguments.resume && entries.len() <= MAX_SHARED_MEMORIES;
    let (sandbox, admission) = (Sandbox::new(options)?, arguments.caps.admission()?);
    let stage = (!arguments.resume).then(|| arguments.stage.load(&sandbox)).transpose()?;
    let mut gate = Gate::new(&sandbox, &admission);
    gate.replace = arguments.replace;
    if arguments.build {
        gate.builder = Some(&|folder| lineup::build(folder).map_err(|error| format!("{error:#}")));
    }
    let mut format = Format::default();
    (format.players, format.games) = (arguments.players, arguments.games);
    (format.rounds, format.seed) = (arguments.rounds, arguments.seed);
    format.gauntlet.clone_from(&arguments.gauntlet);
    format.seats.clone_from(&arguments.stage.seats);
    let hosts = nats.as_ref().map_or(Hosts::Threads(arguments.threads.count()), Hosts::Workers);
    let (db, time_limit) = (&arguments.db, arguments.stage.time_limit);
    let played = arena::with_progress(|listener| match &stage {
        Some(stage) => Tournament::play(db, stage, &format, &entries, &gate, hosts, listener),
        None => Tournament::resume(db, time_limit, &format, &gate, hosts, listener),
    });
    played.map_err(|error| arguments.stage.level.naming_map(error))
}

fn describe(results: &Results) -> String {
    let Results { level, games, pending, standings, .. } = results;
    let pending = if *pending > 0 { format!(", {pending} still to play") } else { String::new() };
    let is_shared = results.seats.parse().is_ok_and(|seats: Seats| seats.are_shared());
    let seats = if is_shared { format!(", seats {}", results.seats) } else { String::new() };
    let gauntlet =
        results.gauntlet.as_ref().map(|name| format!(", gauntlet of {}", Printable(name)));
    let gauntlet = gauntlet.unwrap_or_default();
    let level = Printable(level);
    let mut parts = vec![format!("{level}{seats}{gauntlet}, games scored: {games}{pending}")];
    let labels = labels_of(standings);

    let head = "rank entrant rating points games won-drawn-lost unscored faults";
    let mut rows = vec![head.split(' ').map(String::from).collect()];
    rows.extend(standings.iter().zip(&labels).map(|(one, label)| {
        vec![
            one.rank.to_string(),
            label.clone(),
            format!("{:.1} ± {:.1}", one.rating, one.uncertainty),
            one.record.share().map_or("-".into(), |share| format!("{:.1}%", share * 100.0)),
            one.games.to_string(),
            one.record.to_string(),
            one.unscored.to_string(),
            one.faults.to_string(),
        ]
    }));
    parts.push(output::table(&rows, &[1]));

    if standings.len() <= MAX_CROSS_TABLE {
        let numbers = (1..=standings.len()).map(|number| number.to_string());
        let mut rows = vec![[String::new(), "against".into()].into_iter().chain(numbers).collect()];
        rows.extend(standings.iter().zip(1..).map(|(one, number)| {
            let cells = one
                .against
                .iter()
                .map(|record| record.share().map_or("·".into(), |_| record.to_string()));
            [format!("{number}"), labels[number - 1].clone()].into_iter().chain(cells).collect()
        }));
        parts.push(output::table(&rows, &[1]));
    } else {
        parts.push("The cross table is too wide to print: give --html or --csv.".into());
    }

    let mut notes = Vec::new();
    for forfeit in &results.forfeits {
        notes.push(format!("{} forfeits: {}", forfeit.name, forfeit.reason));
    }
    let decided = |game: &Decided| game_line(&game.players, &game.seed, &game.reason);
    let unscored = |game: &Unscored| game_line(&game.players, &game.seed, &game.reason);
    notes.extend(listed("Decided by the clock", results.decided_by_clock.iter().map(decided)));
    notes.extend(listed("Decided by the log's limit", results.decided_by_log.iter().map(decided)));
    notes.extend(listed("Unfinished", results.unfinished.iter().map(unscored)));
    notes.extend(listed("Desync", results.desyncs.iter().map(unscored)));
    let notes: Vec<_> = notes.iter().map(|note| Printable(note).to_string()).collect();
    parts.extend((!notes.is_empty()).then(|| notes.join("\n")));
    parts.join("\n\n")
}

fn game_line(players: &[String], seed: &str, reason: &str) -> String {
    format!("{}, seed {seed}: {reason}", players.join(" v "))
}

/// The first few games of a kind, and how many more there are.
fn listed(kind: &str, games: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let more = games.len().saturating_sub(MAX_LISTED);
    let more = (more > 0).then(|| format!("{more} more, which --json lists"));
    games.take(MAX_LISTED).chain(more).map(|line| format!("{kind}: {line}")).collect()
}

/// Each entrant's name, with its path if another has the same name but for a number.
fn labels_of(standings: &[Standing]) -> Vec<String> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let bots = standings.iter().map(|Standing { name, source, .. }| Labelled {
        name,
        stem: name
            .rsplit_once('#')
            .filter(|(_, end)| is_number(end))
            .map_or(name, |(stem, _)| stem),
        params: &[],
        path: builtin_bots().all(|builtin| builtin != source).then_some(source.as_ref()),
    });
    let labels = labels::of(&bots.collect::<Vec<_>>());
    labels.iter().map(|label| Printable(label).to_string()).collect()
}
