//! `orebit run`.

use std::sync::atomic::Ordering;

use orebit_core::Match;
use orebit_runtime::{Bot, ThreadPool};

use crate::lineup::{self, LevelArguments, MAX_THREADS, SeedArguments};
use crate::replay_file::{RecordArguments, Recording};
use crate::{Status, interrupt, output, report};

const DEMO: [&str; 2] = ["foreman", "miner"];

/// The most lines printed from each script. `orebit debug` gives them all.
const MAX_LOG_LINES: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The players, from seat 1
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    level: LevelArguments,
    #[command(flatten)]
    seed: SeedArguments,
    #[command(flatten)]
    record: RecordArguments,
    /// Run heavy bots side by side; the result is the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let sandbox = lineup::sandbox()?;
    let level = arguments.level.load(&sandbox)?;
    let plan = arguments.level.plan(&level, arguments.seed.or_random())?;
    let mut names: Vec<&str> = arguments.bots.iter().map(String::as_str).collect();
    if names.is_empty() {
        let count = (DEMO.len() as u16).max(level.spec.min_players).min(level.spec.max_players);
        names.extend(DEMO.iter().cycle().take(count.into()));
    }
    plan.check_players(names.len())?;
    let bots = lineup::load_bots(&sandbox, &names)?;
    let mut game = Match::start(plan, level.script(), bots.iter().map(Bot::entrant).collect())?;
    anyhow::ensure!(
        game.world().rules().ticks != 0,
        "level `{}` has no end: give --ticks",
        level.spec.name
    );

    let mut workers = ThreadPool::new(usize::from(arguments.threads).min(bots.len()))?;
    let mut recording = Recording::start(&game, !arguments.record.no_scripts)?;
    let mut lines_printed = vec![0; bots.len() + 1];
    let (mut result, stop) = (Ok(()), interrupt::listen()?);
    while result.is_ok() && !game.is_over() {
        if game.world().tick() > 0 && stop.load(Ordering::Relaxed) {
            let (tick, path) = (game.world().tick(), recording.finish()?);
            anyhow::bail!(
                "interrupted after tick {tick}; the match so far is in {}",
                path.display()
            );
        }
        print_logs(&game, &mut lines_printed);
        let first = game.world().tick() == 0;
        result = game.step_with(&mut workers);
        if first {
            lineup::check_parameters(&game)?;
            recording.open(&game, arguments.record.out.as_deref())?;
        }
        if result.is_ok() {
            recording.record(&game)?;
        }
    }
    if game.world().tick() == 0 && result.is_ok() {
        recording.open(&game, arguments.record.out.as_deref())?;
    }
    print_logs(&game, &mut lines_printed);
    let path = recording.finish()?;
    if let Err(error) = result {
        let kept = format!("the match broke off, and its ticks so far are in {}", path.display());
        return Err(anyhow::Error::new(error).context(kept));
    }
    let summary = game.summary();
    report::warn_about_players(&game, &summary);
    report::print(game.world(), &summary, Some(&path), arguments.json)?;
    Ok(Status::Done)
}

/// Prints what the scripts logged and echoed in the latest tick.
fn print_logs(game: &Match, lines_printed: &mut [usize]) {
    for (seat, line) in report::lines_said(game) {
        let printed = &mut lines_printed[seat.index()];
        *printed += 1;
        if *printed <= MAX_LOG_LINES {
            output::note(format_args!(
                "[{} {}] {line}",
                game.world().tick(),
                report::speaker(seat)
            ));
        } else if *printed == MAX_LOG_LINES + 1 {
            let who = report::speaker(seat);
            output::note(format_args!(
                "[{who}: cut after {MAX_LOG_LINES} lines; `orebit debug` prints a seat's whole log]"
            ));
        }
    }
}
