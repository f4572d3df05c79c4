//! The `orebit` command: arguments and printing. It knows no game rules.

mod amounts;
mod arena;
mod commands;
mod estimates;
mod fuel_profile;
mod interrupt;
mod labels;
mod lineup;
mod output;
mod prompt;
mod replay_file;
mod report;
mod trace_file;
mod version;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{check, diff, fork, replay, run, verify};

/// A programming game: write a bot that runs a fleet of mining robots.
#[derive(Parser)]
#[command(name = "orebit", version, long_version = version::LONG.as_str(), after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
A BOT is a built-in's name, a .wasm, .wat or .js file, or a project's folder. Parameters follow
it, as in miner,return_at=800.

Exit status: 0 done, 1 a check found a difference, 2 bad usage or input.";

// Only the chosen command's arguments are built. A doc comment on a struct of them would then
// replace the command's own, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Write and play JavaScript bots in the browser, or save that page as a static site
    Playground(commands::playground::Arguments),
    /// Play and record a match; with no bots, a demo
    Run(run::Arguments),
    /// Show a replay's world and scores at a tick
    Replay(replay::Arguments),
    /// Watch a replay in the browser, or save it as one page
    View(commands::view::Arguments),
    /// Say where a match was won: each player's ore, robots, time, failed orders and fuel
    Stats(commands::stats::Arguments),
    /// Print a replay as JSON Lines, one for each tick
    Export(commands::export::Arguments),
    /// Check every hash of a replay
    Verify(verify::Arguments),
    /// Find the first tick, command and field in which two replays differ
    Diff(diff::Arguments),
    /// Continue a recorded match from a tick, with another bot
    Fork(fork::Arguments),
    /// Save some of a replay's ticks as a clip that plays by itself
    Cut(commands::cut::Arguments),
    /// Save what can be saved of a damaged replay or world
    Repair(commands::repair::Arguments),
    /// Start a project for a bot, or for a pack of levels
    New(commands::new::Arguments),
    /// Build a project's module, and print its path
    Build(commands::build::Arguments),
    /// Play a match that reloads its bots and level when they are saved
    Dev(commands::dev::Arguments),
    /// Run a script again, from a replay or a live bot's trace: its log, faults and profile
    Debug(commands::debug::Arguments),
    /// Say whether a bot or a level pack would be accepted
    Check(check::Arguments),
    /// List the levels, with their settings
    Levels(commands::levels::Arguments),
    /// Play a live match by typed or piped commands
    Console(commands::console::Arguments),
    /// Find out whether one bot is stronger than another
    Compare(commands::compare::Arguments),
    /// Search a bot's parameters for the values that play best
    Tune(commands::tune::Arguments),
    /// Play or resume a tournament, and rate its entrants
    Tournament(Box<commands::tournament::Arguments>),
    /// Play tournaments' games from a NATS server
    Worker(commands::worker::Arguments),
    /// Host a live, persistent world for many players
    Serve(Box<commands::serve::Arguments>),
    /// Copy a live world's data, even while it runs
    Backup(commands::backup::Arguments),
    /// Take a seat in a live world: type orders, chat, and upload a bot
    Join(commands::join::Arguments),
    /// Print a shell's completion script
    Completions(commands::completions::Arguments),
}

/// How a command that could do its work ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    Differs = 1,
}

fn main() -> ExitCode {
    // Past a limit on a file's size, a write should fail with its cause, as on a full disk.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
    // Scripts need more stack than some systems give the main thread.
    match orebit_runtime::script_thread("orebit").spawn(dispatch) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => {
            output::error(format_args!("cannot start a thread: {error}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch() -> ExitCode {
    // Kept from clap, whose completion scripts offer even the commands that it hides.
    if std::env::args_os().nth(1).is_some_and(|word| word == arena::ADMIT_COMMAND) {
        return orebit_runtime::Admission::serve();
    }
    let result = match Arguments::parse().command {
        Command::Playground(arguments) => commands::playground::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::View(arguments) => commands::view::run(&arguments),
        Command::Stats(arguments) => commands::stats::run(&arguments),
        Command::Export(arguments) => commands::export::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Fork(arguments) => fork::run(&arguments),
        Command::Cut(arguments) => commands::cut::run(&arguments),
        Command::Repair(arguments) => commands::repair::run(&arguments),
        Command::New(arguments) => commands::new::run(&arguments),
        Command::Build(arguments) => commands::build::run(&arguments),
        Command::Dev(arguments) => commands::dev::run(&arguments),
        Command::Debug(arguments) => commands::debug::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Levels(arguments) => commands::levels::run(&arguments),
        Command::Console(arguments) => commands::console::run(&arguments),
        Command::Compare(arguments) => commands::compare::run(&arguments),
        Command::Tune(arguments) => commands::tune::run(&arguments),
        Command::Tournament(arguments) => commands::tournament::run(&arguments),
        Command::Worker(arguments) => commands::worker::run(&arguments),
        Command::Serve(arguments) => commands::serve::run(&arguments),
        Command::Backup(arguments) => commands::backup::run(&arguments),
        Command::Join(arguments) => commands::join::run(&arguments),
        Command::Completions(arguments) => commands::completions::run(&arguments),
    };
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            output::error(format_args!("{error:#}"));
            report::note_level_backtrace(&error);
            ExitCode::from(2)
        }
    }
}
