//! `orebit tune`.

use orebit_arena::{Comparison, ParameterRange, TuneOptions, Tuning};
use orebit_core::abi::Printable;
use orebit_runtime::BotChoice;
use serde_json::{Number, Value, json};

use crate::arena::{self, StageArguments, ThreadArguments};
use crate::{Status, estimates, lineup, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The bot to tune; a varied parameter starts from the value given here, or else mid-range
    #[arg(value_name = "BOT")]
    bot: String,
    /// A parameter to search, ends included; whole numbers, unless an end has a decimal point
    #[arg(long, value_name = "NAME=LOW..HIGH", required = true)]
    vary: Vec<ParameterRange>,
    /// A bot to beat; several take turns [default: the bot as it is]
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,
    #[command(flatten)]
    stage: StageArguments,
    /// The games to play; a quarter of them measure the answer
    #[arg(long, value_name = "N", default_value_t = TuneOptions::default().games, value_parser = clap::value_parser!(u64).range(TuneOptions::MIN_GAMES..=TuneOptions::MAX_GAMES))]
    games: u64,
    /// What the search and the maps' seeds derive from [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadArguments,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn rivals(&self) -> &[String] {
        if self.against.is_empty() { std::slice::from_ref(&self.bot) } else { &self.against }
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let sandbox = lineup::sandbox()?;
    let stage = arguments.stage.load(&sandbox)?;
    let bot = lineup::load_bot(&sandbox, &arguments.bot)?;
    let mut rivals = lineup::load_bots(&sandbox, &arguments.against)?;
    if rivals.is_empty() {
        rivals.push(bot.clone());
    }
    let mut options = TuneOptions::default();
    options.seed = lineup::seed_or_random(arguments.seed);
    options.games = arguments.games;
    options.threads = arguments.threads.count();
    options.seats.clone_from(&arguments.stage.seats);
    let found = arena::with_progress(|listener| {
        orebit_arena::tune(&stage, &bot, &arguments.vary, &rivals, &options, listener)
    });
    let found = found.map_err(|error| arguments.stage.level.naming_map(error))?;

    let mut best = BotChoice::parse(&arguments.bot)?.source.to_string();
    best.extend(found.params.iter().map(|(name, value)| format!(",{name}={value}")));
    estimates::warn_of_faults([&best, &arguments.rivals().join(" or ")], &found.tuned);
    if arguments.json {
        output::json(&to_json(arguments, options.seed, &best, &found))?;
    } else {
        output::result(describe(arguments, options.seed, &best, &found))?;
    }
    Ok(Status::Done)
}

fn to_json(arguments: &Arguments, seed: u64, best: &str, found: &Tuning) -> Value {
    let values = found.best.iter().map(|(name, value)| (name, value.parse::<Number>().ok()));
    json!({
        "bot": best, "best": Value::from_iter(values), "against": arguments.rivals(),
        "seed": seed.to_string(), "search_games": found.search_games,
        "tuned": estimates::to_json(&found.tuned),
        "untuned": found.untuned.as_ref().map(estimates::to_json), "gain": found.gain,
    })
}

fn describe(arguments: &Arguments, seed: u64, best: &str, found: &Tuning) -> String {
    let rivals = arguments.rivals().join(" and ");
    let result = |title: &str, found: &Comparison| {
        let title = format!("{title} against {}, on fresh seeds:", Printable(&rivals));
        [vec![title, estimates::games_line(found)], estimates::lines(found)].concat().join("\n")
    };
    let mut parts = vec![format!("Searched {} games, seed {seed}.", found.search_games)];
    parts.extend(found.untuned.iter().map(|untuned| result("Untuned", untuned)));
    parts.push(result("Tuned", &found.tuned));
    parts.extend(found.gain.map(|gain| {
        let verdict = match () {
            () if gain.low > 0.0 => "",
            () if gain.high < 0.0 => "\nThat is a loss: keep the bot as it was.",
            () => "\nThat may be luck: more --games would tell.",
        };
        format!("Tuning moved the gap in score by {}.{verdict}", estimates::score_gap(gain))
    }));
    parts.push(format!("Best:\n{}", Printable(&output::shell_word(best))));
    parts.join("\n\n")
}
