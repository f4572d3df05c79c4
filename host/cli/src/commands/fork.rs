//! `orebit fork`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::Context;
use orebit_core::Rerun;
use orebit_core::abi::Seat;
use orebit_runtime::recorded_program;

use crate::replay_file::{self, InFile, RecordArguments};
use crate::{Status, interrupt, lineup, output, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder
    file: PathBuf,
    /// The last tick to keep
    #[arg(long, value_name = "TICK")]
    at: u64,
    /// The seat, and the bot that takes it over, having been shown all that the seat saw
    #[arg(long, value_name = "SEAT=BOT")]
    bot: String,
    #[command(flatten)]
    record: RecordArguments,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let Arguments { file, at, bot, .. } = arguments;
    let parsed =
        bot.split_once('=').and_then(|(seat, bot)| Some((Seat(seat.trim().parse().ok()?), bot)));
    let (seat, bot) =
        parsed.with_context(|| format!("--bot takes SEAT=BOT, as in 1=miner, not `{bot}`"))?;
    let (replay, sandbox) = (replay_file::open(file)?, lineup::sandbox()?);
    let bot = lineup::load_bot(&sandbox, bot)?;
    lineup::try_parameters(&replay, seat, &bot).in_file(file)?;
    let find = |_, script: &_| Ok(recorded_program(&sandbox, &replay, script)?.script());
    let mut rerun = Rerun::fork(&replay, find, *at, seat, bot.entrant()).in_file(file)?;

    rerun.step(&mut ()).in_file(file)?;
    let stop = interrupt::listen()?;
    let mut runner = arguments.record.start(rerun)?;
    while runner.step().in_file(file)? {
        // Nothing is kept, since `--out` may name the replay that is being forked.
        anyhow::ensure!(!stop.load(Ordering::Relaxed), "interrupted, so no replay was saved");
    }
    let path = replay_file::save(&mut runner, Ok(()))?;
    let summary = runner.game().summary();
    if summary.ticks == *at {
        output::warning(format_args!("the match ends at tick {at}, so {} never plays", bot.name));
    }
    report::warn_about_players(runner.game(), &summary);
    report::print(runner.game().world(), &summary, Some(&path), arguments.json)?;
    Ok(Status::Done)
}
