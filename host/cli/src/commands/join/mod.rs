//! `orebit join`.

mod entities;
mod line_loop;
mod printer;
mod scoreboard;

use std::env;

use orebit_client::{Address, ClientError, Remote};
use orebit_protocol::{Identity, Module, ProtocolError, SyncMode};

use crate::{Status, lineup, output};
use line_loop::LineLoop;
use printer::Printer;

const MAX_NAME_CHARS: usize = 24;

#[derive(clap::Args)]
#[command(after_help = "\
Type `help` and `/help` for the commands, or pipe in a file of them. A bot plays on when you go.
A new seat's token is saved, so the same address and name give the same seat again. OREBIT_TOKENS
names another folder for that.")]
pub struct Arguments {
    /// The address that `orebit serve` prints, an invitation's link, or HOST:PORT
    #[arg(value_hint = clap::ValueHint::Url)]
    url: String,
    /// Your name in the world [default: your user name]
    #[arg(long)]
    name: Option<String>,
    /// The invitation, for a server that needs one
    #[arg(long, value_name = "CODE")]
    invitation: Option<String>,
    /// A seat's token, or the operator's [default: OREBIT_TOKEN, unless you give a name]
    #[arg(long, conflicts_with_all = ["name", "invitation"])]
    token: Option<String>,
    /// Upload a bot to run your fleet
    #[arg(long, value_hint = clap::ValueHint::AnyPath)]
    bot: Option<String>,
    /// How to stay in step with the server
    #[arg(long, value_name = "MODE", ignore_case = true, default_value = "verified")]
    sync: Mode,
    /// Watch the whole world in lockstep, without a seat
    #[arg(long, conflicts_with_all = ["name", "token", "bot", "sync"])]
    spectate: bool,
    /// Print each notice as a line of JSON, and a summary last
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    /// Take a move as made when the server confirms it
    Verified,
    /// Foresee your own moves, and pull back those that fail
    Predicted,
    /// Simulate the whole world and check its hashes, if the server allows it
    Lockstep,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let address = Address::parse(&arguments.url)?;
    // A bot that cannot play should not cost a seat.
    let bot = arguments.bot.as_deref().map(module).transpose()?;
    let sync = match arguments.sync {
        Mode::Verified => SyncMode::Verified,
        Mode::Predicted => SyncMode::Predicted,
        Mode::Lockstep => SyncMode::Lockstep,
    };
    let remote = Remote::new(&address, sync, identity(arguments, &address))?;
    match LineLoop::new(remote, Printer::new(arguments.json, address.page())).play(bot) {
        Err(error)
            if matches!(
                error.downcast_ref(),
                Some(ClientError::Protocol(ProtocolError::Desync(_)))
            ) =>
        {
            output::error(format_args!("{error:#}"));
            Ok(Status::Differs)
        }
        played => played.map(|()| Status::Done),
    }
}

/// A flag counts for more than the link, and the link for more than the environment.
fn identity(arguments: &Arguments, address: &Address) -> Identity {
    let variable = |name: &str| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let invitation = arguments.invitation.as_deref().or(address.invitation.as_deref());
    let invitation = invitation.map(str::trim);
    if arguments.spectate {
        return Identity::Spectator(invitation.map(Into::into));
    }
    let implied = address.token.clone().or_else(|| variable("OREBIT_TOKEN"));
    let implied = implied.filter(|_| arguments.name.is_none() && invitation.is_none());
    if let Some(token) = arguments.token.clone().or(implied) {
        return Identity::Token(token.trim().into());
    }
    // A system allows more in a user's name than a server does in a player's.
    let plain = |c: char| if c.is_alphanumeric() || "_.".contains(c) { c } else { '-' };
    let user = ["USER", "USERNAME", "LOGNAME"].into_iter().find_map(variable);
    let user = user.map(|user| user.trim().chars().map(plain).take(MAX_NAME_CHARS).collect());
    let name = arguments.name.clone().or(user);
    Identity::newcomer(name.as_deref().map_or("player", str::trim), invitation)
}

/// Loads a `BOT` as every command does, so that its faults are found here and told in full.
fn module(text: &str) -> anyhow::Result<Module> {
    let bot = lineup::load_bot(&lineup::sandbox()?, text)?;
    let mut module = Module::new(&bot.name, bot.program.code().wasm().into());
    module.params = bot.params;
    Ok(module)
}
