//! What `compare`, `tune`, `tournament` and `worker` share: their arguments, and showing progress.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use orebit_arena::{Event, Nats, NatsOptions, Seats, Stage};
use orebit_runtime::{Admission, Sandbox};

use crate::lineup::{LevelArguments, MAX_THREADS};
use crate::output;

/// The hidden subcommand that runs [`Admission::serve`].
pub const ADMIT_COMMAND: &str = "compile-for-parent";

// What each game is played on.
#[derive(clap::Args)]
pub struct StageArguments {
    #[command(flatten)]
    pub level: LevelArguments,
    /// Who fills each seat, as in ABAB; the sides swap on each seed [default: a letter for each team, or else each seat]
    #[arg(long, value_name = "LETTERS")]
    pub seats: Option<Seats>,
    /// The processor time for a game's bots together; past it, the one that has used the most loses
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    pub time_limit: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.001 to 1000000000")
}

impl StageArguments {
    pub fn load(&self, sandbox: &Sandbox) -> anyhow::Result<Stage> {
        let level = self.level.load(sandbox)?;
        Ok(Stage::new(&level, &self.level.plan(&level, 0)?, self.level.ticks, self.time_limit))
    }
}

#[derive(clap::Args)]
pub struct ThreadArguments {
    /// Games to play at once; the results are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl ThreadArguments {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }
}

// The caps on compiling a stranger's module.
#[derive(clap::Args)]
pub struct AdmissionArguments {
    /// The most processor time for compiling one module
    #[arg(long, value_name = "SECONDS", default_value_t = Admission::DEFAULT_SECONDS, value_parser = clap::value_parser!(u32).range(1..))]
    compile_time: u32,
    /// The most memory for compiling one module
    #[arg(long, value_name = "MIB", default_value_t = Admission::DEFAULT_MEMORY_MIB, value_parser = clap::value_parser!(u32).range(1..))]
    compile_memory: u32,
}

impl AdmissionArguments {
    pub fn admission(&self) -> anyhow::Result<Admission> {
        let program = std::env::current_exe().context("cannot find this program's own file")?;
        let mut admission = Admission::new(program, [ADMIT_COMMAND]);
        (admission.seconds, admission.memory_mib) = (self.compile_time, self.compile_memory);
        Ok(admission)
    }
}

#[derive(clap::Args)]
pub struct NatsArguments {
    /// The NATS server that carries the games: nats://[USER:PASSWORD@]HOST[:PORT], or tls://...
    #[arg(long, value_name = "URL")]
    nats: Option<String>,
    /// A NATS credentials file
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_creds: Option<PathBuf>,
    /// Require TLS, and trust these certificates
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_ca: Option<PathBuf>,
    /// Require TLS, and show this client certificate
    #[arg(long, value_name = "FILE", requires_all = ["nats", "nats_key"])]
    nats_cert: Option<PathBuf>,
    /// The client certificate's key
    #[arg(long, value_name = "FILE", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
}

impl NatsArguments {
    pub fn connect(&self) -> anyhow::Result<Option<Nats>> {
        let Some(url) = self.nats.clone() else { return Ok(None) };
        let mut options = NatsOptions::default();
        (options.url, options.credentials) = (url, self.nats_creds.clone());
        options.authority.clone_from(&self.nats_ca);
        options.identity = self.nats_cert.clone().zip(self.nats_key.clone());
        Ok(Some(Nats::connect(&options)?))
    }
}

/// Runs `work` with a bar on a terminal, and elsewhere a line for each tenth of the games.
pub fn with_progress<T>(work: impl FnOnce(&dyn Fn(Event)) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, at most {eta} to go");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let tenths = Cell::new(0);
    let result = work(&|event| match event {
        Event::Note(text) => bar.suspend(|| output::note(text)),
        Event::Warning(text) => bar.suspend(|| output::warning(text)),
        Event::Progress { done, total, .. } if bar.is_hidden() => {
            let before = tenths.replace(done * 10 / total);
            if before != tenths.get() {
                output::note(format_args!("{done}/{total} games"));
            }
        }
        Event::Progress { done, total, .. } => bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        }),
        _ => {}
    });
    bar.finish_and_clear();
    result
}
