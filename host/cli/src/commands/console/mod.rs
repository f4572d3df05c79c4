//! `orebit console`.

mod conversation;

use std::fs::File;
use std::io::{IsTerminal, Read};

use orebit_core::abi::Seat;
use orebit_core::{Entrant, Match};
use orebit_runtime::Bot;
use orebit_viewer::Live;

use crate::lineup::{self, LevelArguments, SeedArguments};
use crate::prompt::{self, Inbox, Input, Terminal};
use crate::replay_file::RecordArguments;
use crate::{Status, labels, output, report};
use conversation::{Conversation, Played};

/// The player's seat.
const SEAT: Seat = Seat(1);

#[derive(clap::Args)]
#[command(after_help = "Type `help` for the commands, or pipe in a file of them.")]
pub struct Arguments {
    /// The other players, from seat 2 [default: the level's demo bots, if it needs more than you]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    level: LevelArguments,
    #[command(flatten)]
    seed: SeedArguments,
    #[command(flatten)]
    record: RecordArguments,
    /// Start with the clock stopped
    #[arg(long)]
    paused: bool,
    /// Print the result as JSON, and what the console says to standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: super::view::LiveArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    if let Some(file) = arguments.bots.iter().find(|word| is_file_of_commands(word)) {
        let quoted = output::shell_word(file);
        anyhow::bail!("{file} is not a bot: to play a file of commands, type `< {quoted}`");
    }
    arguments.level.spare_map("--out", arguments.record.out.as_deref())?;
    let sandbox = lineup::sandbox()?;
    let level = arguments.level.load(&sandbox)?;
    let plan = arguments.level.plan(&level, arguments.seed.or_random())?;
    let bots = if arguments.bots.is_empty() && level.spec.min_players > 1 {
        lineup::load_demo(&sandbox, &level, &[])?.into_iter().skip(1).collect()
    } else {
        lineup::load_bots(&sandbox, &arguments.bots)?
    };
    plan.check_players(bots.len() + 1)
        .map_err(|error| anyhow::anyhow!("{error} (you are one of them)"))?;
    let players = [Entrant::unscripted("player")].into_iter().chain(bots.iter().map(Bot::entrant));
    let game = Match::start(plan, level.script(), players.collect());
    let game = game.map_err(|error| arguments.level.naming_map(error))?;

    let inbox = Inbox::new()?;
    let sender = inbox.sender();
    let take = move |line| sender.try_send(Input::Line(line, None)).is_ok();
    let (_server, page) = arguments.view.serve(Live::with_console(take))?;
    let terminal = if std::io::stdin().is_terminal() {
        Some(Terminal::open(inbox.sender())?)
    } else {
        prompt::read_piped(inbox.sender());
        None
    };
    let Played { runner, replay, refused, unplayed } =
        Conversation::new(arguments, game, terminal, page)?.play(inbox)?;

    let game = runner.game();
    let mut summary = game.summary();
    if !arguments.json {
        labels::rename(&mut summary, Seat(2), &arguments.bots);
    }
    if unplayed > 0 {
        let ran_out = summary.ticks == game.world().rules().ticks;
        output::warning(format_args!(
            "the match ended on tick {} with {unplayed} order(s) unplayed{}",
            summary.ticks,
            if ran_out { "; --ticks makes it longer" } else { "" }
        ));
    }
    report::warn_about_players(game, &summary);
    if arguments.json {
        output::json(&report::full_json(game.world(), &summary, SEAT, Some(&replay)))?;
    } else {
        // Without the map that other commands draw, which would lift the fog.
        let scores = report::result(game.world(), &summary, SEAT);
        let replay = output::path(&replay);
        output::result(format_args!("\n{scores}\n\nReplay saved to {replay}"))?;
    }
    anyhow::ensure!(refused == 0, "{refused} line(s) were refused; the rest were played and saved");
    Ok(Status::Done)
}

/// Whether a word names a file that is a module neither by its name nor by how it starts.
fn is_file_of_commands(word: &str) -> bool {
    let Some(path) = lineup::bot_path(word) else { return false };
    let mut start = Vec::new();
    path.is_file()
        && !orebit_runtime::Upload::is_named_as_script(&path)
        && File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok()
        && start != b"\0asm"
}
