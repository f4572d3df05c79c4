//! `orebit run`.

use std::sync::atomic::Ordering;

use orebit_core::Match;
use orebit_core::abi::Seat;
use orebit_runtime::{Bot, ThreadPool};

use crate::lineup::{self, LevelArguments, MAX_THREADS, SeedArguments};
use crate::replay_file::{self, RecordArguments};
use crate::{Status, interrupt, labels, output, report};

/// Who plays a level that names no demo bots.
const DEMO: [&str; 2] = ["foreman", "miner"];

/// The most lines printed from each script. `orebit debug` gives them all.
const MAX_LOG_LINES: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The players, from seat 1 [default: the level's demo bots]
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
    arguments.level.spare_map("--out", arguments.record.out.as_deref())?;
    let sandbox = lineup::sandbox()?;
    let level = arguments.level.load(&sandbox)?;
    let plan = arguments.level.plan(&level, arguments.seed.or_random())?;
    let bots = if arguments.bots.is_empty() {
        lineup::load_demo(&sandbox, &level, &DEMO)?
    } else {
        plan.check_players(arguments.bots.len())?;
        lineup::load_bots(&sandbox, &arguments.bots)?
    };
    let game = Match::start(plan, level.script(), bots.iter().map(Bot::entrant).collect());
    let game = game.map_err(|error| arguments.level.naming_map(error))?;
    anyhow::ensure!(
        game.world().rules().ticks != 0,
        "level `{}` has no end: give --ticks",
        level.spec.name
    );

    let mut workers = ThreadPool::new(usize::from(arguments.threads).min(bots.len()))?;
    let stop = interrupt::listen()?;
    let mut runner = arguments.record.start(game)?.checking_parameters();
    let mut lines_printed = vec![0; bots.len() + 1];
    let played = loop {
        print_logs(runner.game(), &mut lines_printed);
        let tick = runner.game().world().tick();
        if tick > 0 && !runner.game().is_over() && stop.load(Ordering::Relaxed) {
            let path = replay_file::save(&mut runner, Ok(()))?;
            anyhow::bail!(
                "interrupted after tick {tick}; the match so far is in {}",
                path.display()
            );
        }
        match runner.step_with(&mut workers) {
            Ok(true) => {}
            Ok(false) => break Ok(()),
            Err(error) => {
                print_logs(runner.game(), &mut lines_printed);
                break Err(error.into());
            }
        }
    };
    let path = replay_file::save(&mut runner, played)?;
    let game = runner.game();
    let mut summary = game.summary();
    if !arguments.json {
        labels::rename(&mut summary, Seat(1), &arguments.bots);
    }
    report::warn_about_players(game, &summary);
    report::print(game.world(), &summary, Some(&path), arguments.json)?;
    Ok(Status::Done)
}

/// Prints what the scripts logged and echoed in the latest tick.
fn print_logs(game: &Match, lines_printed: &mut [usize]) {
    for (seat, line) in game.lines() {
        let printed = &mut lines_printed[seat.index()];
        *printed += 1;
        if *printed <= MAX_LOG_LINES {
            report::note_line(game.world().tick(), seat, line);
        } else if *printed == MAX_LOG_LINES + 1 {
            let who = report::speaker(seat);
            output::note(format_args!(
                "[{who}: cut after {MAX_LOG_LINES} lines; `orebit debug` prints a seat's whole log]"
            ));
        }
    }
}
