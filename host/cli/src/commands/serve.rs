//! `orebit serve`: hosts a live world.

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use orebit_runtime::{Clock, Sandbox, SandboxOptions};
use orebit_server::{Keep, Limits, Opening, Options, Origin, Server};
use serde_json::json;

use crate::arena::AdmissionArguments;
use crate::{Status, amounts, interrupt, lineup, output, report};

/// Past this many lines that nobody reads, later ones are dropped, so that the world plays on.
const MAX_NOTES: usize = 4096;

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7407")]
    listen: String,
    /// The folder that holds the world, and carries it on if it has one
    #[arg(long, value_name = "DIR", default_value = "orebit-world")]
    data: PathBuf,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_RATE, value_parser = value_parser!(u32).range(1..=Clock::MAX_RATE.into()))]
    rate: u32,
    /// Pause the world until the operator's `resume`, across restarts too
    #[arg(long)]
    paused: bool,
    /// Keep the modules and fault texts in the log, for `verify --rerun` and `debug`
    #[arg(long)]
    scripts: bool,
    /// The ticks between snapshots
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_SNAPSHOT_TICKS, value_parser = value_parser!(u64).range(1..))]
    snapshot_ticks: u64,
    /// Drop the log's oldest segments past a size, such as 20GB, or an age, such as 30d [default: all]
    #[arg(long, value_name = "SIZE|AGE", value_parser = amounts::keep)]
    keep: Option<Keep>,
    /// The size at which the log's next segment starts; a restart reads one
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = amounts::size)]
    segment_size: u64,
    /// The threads that run bots
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=lineup::MAX_THREADS))]
    threads: u16,
    /// Print the address and the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "A new world")]
    world: WorldArguments,
    #[command(flatten, next_help_heading = "Access")]
    access: AccessArguments,
    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitArguments,
}

#[derive(clap::Args)]
struct WorldArguments {
    /// A built-in level's name, or a pack as PATH or PATH:NAME [default: frontier]
    #[arg(long, value_name = "L", value_hint = clap::ValueHint::AnyPath)]
    level: Option<String>,
    /// Change one of the level's settings
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// A map drawn as text, for a level that takes one; the world keeps it
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The seed; whoever guesses it knows the map [default: 64 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The last tick, or 0 for none [default: the level's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=i64::MAX as u64))]
    ticks: Option<u64>,
    /// Build the level for this many seats, and start when they are taken [default: its fewest]
    #[arg(long, value_name = "N")]
    players: Option<u16>,
}

#[derive(clap::Args)]
struct AccessArguments {
    /// Let in only those with an invitation from the operator's `/invite`; the world stays so
    #[arg(long)]
    invite_only: bool,
    /// Let anyone into a world that was invite-only
    #[arg(long, conflicts_with = "invite_only")]
    open: bool,
    /// Let spectators see the whole world, this many ticks late
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u32).range(..=100_000))]
    spectators: Option<u32>,
    /// Let players use lockstep, which shows them the whole world
    #[arg(long)]
    trusted: bool,
    /// Let pages from this site connect, as in https://play.example
    #[arg(long, value_name = "URL")]
    origin: Vec<String>,
    /// The address that a reverse proxy connects from [default: any loopback address]
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// Replace the operator's token, and print the new one
    #[arg(long)]
    new_operator_token: bool,
}

#[derive(clap::Args)]
struct LimitArguments {
    /// Connections at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections as u32, value_parser = value_parser!(u32).range(1..=1 << 20))]
    max_connections: u32,
    /// Connections at once from one address, other than a proxy's
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections_per_address as u32, value_parser = value_parser!(u32).range(1..))]
    max_per_address: u32,
    /// Requests a second on one connection
    #[arg(long, value_name = "N", default_value_t = Limits::default().requests_per_second, value_parser = value_parser!(u32).range(1..=400))]
    max_requests: u32,
    /// The largest upload
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().upload_bytes >> 20, value_parser = value_parser!(u64).range(1..=64))]
    max_upload: u64,
    /// What may wait to be sent to one client, before it is dropped
    #[arg(long, value_name = "KIB", default_value_t = Limits::default().backlog_bytes as u32 >> 10, value_parser = value_parser!(u32).range(1..=1 << 21))]
    max_backlog: u32,
    /// How long a client may leave a ping unanswered
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().idle.as_secs(), value_parser = value_parser!(u64).range(1..=86_400))]
    max_idle: u64,
    /// The memory of all bots together
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().script_memory_bytes >> 20, value_parser = value_parser!(u64).range(1..=1 << 30))]
    script_memory: u64,
    /// The memory of all bots' traces together, or 0 to keep none
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().trace_memory_bytes >> 20, value_parser = value_parser!(u64).range(..=1 << 30))]
    trace_memory: u64,
    /// The time that one seat's bot and commands may take in a tick, on average
    #[arg(long, value_name = "MS", default_value_t = Limits::default().script_time.as_millis() as u64, value_parser = value_parser!(u64).range(1..=60_000))]
    script_time: u64,
    #[command(flatten)]
    admission: AdmissionArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    // Each client takes a file descriptor. With too few, the server only accepts fewer.
    rlimit::increase_nofile_limit(u64::MAX).ok();
    let options = options(arguments)?;
    let listener = TcpListener::bind(&arguments.listen).with_context(|| {
        format!("cannot listen on `{}`: give --listen a free HOST:PORT", arguments.listen)
    })?;
    let address = listener.local_addr()?;
    let (notes, to_print) = mpsc::sync_channel::<String>(MAX_NOTES);
    std::thread::Builder::new().spawn(move || to_print.into_iter().for_each(output::note))?;
    let server = Server::open(listener, &options, move |line| drop(notes.try_send(line.into())))
        .map_err(|error| lineup::name_map(arguments.world.map.as_deref(), error.into()))?;
    let stop = interrupt::listen()?;
    announce(arguments, &server, address)?;

    let ending = server.run(stop)?;
    let (log, tick) = (arguments.data.join("world.orb"), ending.summary.ticks);
    let state = if ending.is_over { "The match is over" } else { "Stopped" };
    output::note(format_args!("{state} after tick {tick}. The replay is {}", log.display()));
    if arguments.json {
        output::json(&report::to_json(&ending.summary))?;
    } else if ending.is_over {
        output::result(report::scores(&ending.summary))?;
    }
    Ok(Status::Done)
}

fn options(arguments: &Arguments) -> anyhow::Result<Options> {
    let Arguments { world, access, limits: given, .. } = arguments;
    let mut sandbox = SandboxOptions::default();
    // Or each player's module would hold a file descriptor.
    sandbox.copy_on_write = false;
    sandbox.interruptible = true;
    let (sandbox, admission) = (Sandbox::new(sandbox)?, given.admission.admission()?);
    let mut options = Options::new(arguments.data.clone(), sandbox, admission);

    let plan = &mut options.plan;
    plan.level =
        world.level.as_ref().map(|it| lineup::load_level(&options.sandbox, it)).transpose()?;
    plan.map = world.map.as_deref().map(lineup::read_map).transpose()?;
    plan.seed = world.seed;
    plan.ticks = world.ticks;
    plan.players = world.players;
    for setting in &world.settings {
        let (name, value) = lineup::split_setting(setting)?;
        plan.settings.push((name.into(), value.into()));
    }
    let limits = &mut options.limits;
    limits.connections = given.max_connections as usize;
    limits.connections_per_address = given.max_per_address as usize;
    limits.requests_per_second = given.max_requests;
    limits.upload_bytes = given.max_upload << 20;
    limits.backlog_bytes = (given.max_backlog as usize) << 10;
    limits.idle = Duration::from_secs(given.max_idle);
    limits.script_memory_bytes = given.script_memory << 20;
    limits.trace_memory_bytes = given.trace_memory << 20;
    limits.script_time = Duration::from_millis(given.script_time);

    (options.rate, options.paused) = (arguments.rate, arguments.paused);
    (options.log_scripts, options.snapshot_ticks) = (arguments.scripts, arguments.snapshot_ticks);
    (options.keep, options.segment_bytes) =
        (arguments.keep.unwrap_or_default(), arguments.segment_size);
    options.invite_only = (access.invite_only || access.open).then_some(access.invite_only);
    options.trusted = access.trusted;
    options.spectator_delay = access.spectators;
    options.new_operator_token = access.new_operator_token;
    options.origins.clone_from(&access.origin);
    options.proxies.clone_from(&access.proxy);
    options.threads = arguments.threads.into();
    options.page = orebit_viewer::play_page();
    Ok(options)
}

fn announce(arguments: &Arguments, server: &Server, address: SocketAddr) -> anyhow::Result<()> {
    let Opening {
        origin,
        level,
        tick,
        players,
        awaited,
        paused,
        rate,
        invite_only,
        operator_token,
        warnings,
        ..
    } = server.opening();
    warnings.iter().for_each(output::warning);
    let folder = arguments.data.display();
    output::note(match origin {
        Origin::New => format!("Made a new `{level}` world in {folder}"),
        _ => {
            format!("Carrying on `{level}` in {folder} from tick {tick}, with {players} player(s)")
        }
    });
    if server.opening().keeps_other_build {
        output::note(format_args!("It keeps its own build of `{level}`, not this release's."));
    }
    let who = if *invite_only {
        "Joining needs an invitation"
    } else {
        "Anyone who can reach it can join"
    };
    output::note(match arguments.access.spectators {
        Some(ticks) => format!("{who}, and spectators are {ticks} ticks behind."),
        None => format!("{who}, and there are no spectators."),
    });
    if *paused {
        output::note("The world is paused until the operator types `resume`.");
    }
    if *rate != arguments.rate {
        output::note(format_args!("It keeps the operator's rate of {rate} ticks a second."));
    }
    if !address.ip().is_loopback() {
        output::warning("tokens cross the network in clear, unless a reverse proxy adds TLS");
    }
    let url = server.url();
    if arguments.json {
        let mut opened = json!({"url": url, "level": level, "tick": tick, "paused": paused});
        if let Some(token) = operator_token {
            opened["operator_token"] = json!(token);
        }
        return output::json(&opened);
    }
    if let Some(token) = operator_token {
        output::result(format_args!("The operator's token, shown only now: {token}"))?;
    }
    output::result(format_args!("Listening on {url}"))?;
    output::note(format_args!("Open that in a browser, or run `orebit join {url}`. Ctrl-C stops."));
    if let Some(last) = server.opening().last_tick {
        output::note(format_args!("The match ends for good on tick {last}."));
    }
    if *awaited > 0 {
        output::note(format_args!("The match starts when {awaited} more player(s) have joined."));
    }
    Ok(())
}
