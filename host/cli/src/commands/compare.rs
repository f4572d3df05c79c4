//! `orebit compare`.

use orebit_arena::{CompareOptions, Comparison, Loss, Seats, Verdict};
use orebit_core::abi::Printable;
use orebit_runtime::DEFAULT_LEVEL;
use serde_json::json;

use crate::arena::{self, StageArguments, ThreadArguments};
use crate::{Status, estimates, lineup, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The bot to judge
    #[arg(value_name = "BOT")]
    new: String,
    /// The bot to judge it by
    #[arg(value_name = "BOT")]
    old: String,
    #[command(flatten)]
    stage: StageArguments,
    /// The most games to play, in pairs
    #[arg(long, value_name = "N", default_value_t = CompareOptions::default().games, value_parser = clap::value_parser!(u64).range(2..=1_000_000_000))]
    games: u64,
    /// The smallest gap worth finding; half the margin takes four times the games
    #[arg(long, value_name = "ELO", default_value_t = CompareOptions::default().margin as u16, value_parser = clap::value_parser!(u16).range(1..=200))]
    margin: u16,
    /// What the maps' seeds derive from [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadArguments,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let sandbox = lineup::sandbox()?;
    let stage = arguments.stage.load(&sandbox)?;
    let bots = lineup::load_bots(&sandbox, &[&arguments.new, &arguments.old])?;
    let mut options = CompareOptions::default();
    (options.seed, options.games) = (lineup::seed_or_random(arguments.seed), arguments.games);
    (options.margin, options.threads) = (arguments.margin.into(), arguments.threads.count());
    options.seats.clone_from(&arguments.stage.seats);
    let found = arena::with_progress(|listener| {
        orebit_arena::compare(&stage, [&bots[0], &bots[1]], &options, listener)
    });
    let found = found.map_err(|error| arguments.stage.level.naming_map(error))?;
    estimates::warn_of_faults([&arguments.new, &arguments.old], &found);
    if arguments.json {
        output::json(&to_json(arguments, options.seed, &found))?;
    } else {
        output::result(describe(arguments, options.seed, &found))?;
    }
    Ok(Status::Done)
}

fn to_json(arguments: &Arguments, seed: u64, found: &Comparison) -> serde_json::Value {
    let loss = |loss: &Loss| json!({"scores": loss.scores, "command": command(arguments, &found.seats, loss)});
    let mut result = estimates::to_json(found);
    result["bots"] = json!([arguments.new, arguments.old]);
    result["seed"] = seed.to_string().into();
    result["verdict"] = json!(found.verdict);
    result["margin"] = arguments.margin.into();
    result["worst_losses"] = found.worst_losses.iter().map(loss).collect();
    result
}

fn describe(arguments: &Arguments, seed: u64, found: &Comparison) -> String {
    let (new, old, margin) =
        (Printable(&arguments.new), Printable(&arguments.old), arguments.margin);
    let games = found.games();
    let mut lines = vec![
        match found.verdict {
            Verdict::Better => format!("{new} is better than {old}.\n"),
            Verdict::Worse => format!("{new} is worse than {old}.\n"),
            Verdict::Same => format!("{new} and {old} are within {margin} Elo of each other.\n"),
            _ => format!(
                "Undecided: {games} games are too few to be sure. Allow more with --games.\n"
            ),
        },
        format!("{}, seed {seed}", estimates::games_line(found)),
    ];
    if found.seats.are_shared() {
        lines.push(format!("seats     {}, with the sides swapped in each pair", found.seats));
    }
    lines.extend(estimates::lines(found));
    if let [own, theirs] = found.clock_losses
        && own + theirs > 0
    {
        let lost = format!("{new} lost {own}, {old} lost {theirs}");
        lines.push(format!("clock     {} games decided by the clock ({lost})", own + theirs));
    }
    if found.unfinished_pairs > 0 {
        lines.push(format!("left out  {} unfinished pairs", found.unfinished_pairs));
    }
    if !found.worst_losses.is_empty() {
        lines.push("\nWorst losses:".into());
    }
    for loss in &found.worst_losses {
        let [own, theirs] = loss.scores;
        lines.push(format!(
            "  {}  # lost by {own} to {theirs}",
            Printable(&command(arguments, &found.seats, loss))
        ));
    }
    lines.join("\n")
}

/// The command that plays a lost game again.
fn command(arguments: &Arguments, seats: &Seats, loss: &Loss) -> String {
    let level = &arguments.stage.level;
    let quote = output::shell_word;
    let mut bots = [quote(&arguments.new), quote(&arguments.old)];
    bots.rotate_left(loss.swapped.into());
    let bots: Vec<&str> = seats.sides().iter().map(|&side| &*bots[side]).collect();
    let mut words = vec![format!("orebit run {} --seed {}", bots.join(" "), loss.seed)];
    words
        .extend((level.level != DEFAULT_LEVEL).then(|| format!("--level {}", quote(&level.level))));
    words.extend(level.settings.iter().map(|setting| format!("--set {}", quote(setting))));
    words.extend(level.map.iter().map(|map| format!("--map {}", quote(&map.to_string_lossy()))));
    words.extend(level.ticks.map(|ticks| format!("--ticks {ticks}")));
    words.join(" ")
}
