//! The `orebit` command: arguments and printing. It knows no game rules.

mod commands;
mod lineup;
mod output;
mod replay_file;
mod report;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{check, diff, fork, replay, run, verify};

/// A programming game: write a bot that runs a fleet of mining robots.
#[derive(Parser)]
#[command(name = "orebit", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
A BOT is a built-in's name, a .wasm or .wat file, or a Cargo project's folder. Parameters follow
it, as in miner,return_at=800.

Exit status: 0 done, 1 a check found a difference, 2 bad usage or input.";

#[derive(Subcommand)]
enum Command {
    /// Play and record a match; with no bots, a demo
    Run(run::Arguments),
    /// Show a replay's world and scores at a tick
    Replay(replay::Arguments),
    /// Check every hash of a replay
    Verify(verify::Arguments),
    /// Find the first tick, command and field in which two replays differ
    Diff(diff::Arguments),
    /// Continue a recorded match from a tick, with another bot
    Fork(fork::Arguments),
    /// Say whether a bot's module would be accepted
    Check(check::Arguments),
}

/// How a command that could do its work ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    Differs = 1,
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Fork(arguments) => fork::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
    };
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            output::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
