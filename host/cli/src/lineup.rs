//! The arguments that say what to play, shared by every command that starts a match.

use std::path::{Path, PathBuf};

use anyhow::Context;
use orebit_arena::ArenaError;
use orebit_core::abi::Seat;
use orebit_core::{MatchError, Plan, Replay, Shadow};
pub use orebit_project::read_map;
use orebit_project::{Messages, Progress, Project};
use orebit_runtime::{Bot, BotChoice, DEFAULT_LEVEL, Level, Sandbox, SandboxOptions, Source};
use orebit_server::ServerError;

use crate::output;

const PROGRESS: Progress = |line| output::note(line);

/// The most that `--threads` takes.
pub const MAX_THREADS: i64 = 512;

// A level, its settings and map, and the length of a match.
#[derive(clap::Args)]
pub struct LevelArguments {
    /// A built-in level's name, or a pack as PATH or PATH:NAME
    #[arg(long, value_name = "L", value_hint = clap::ValueHint::AnyPath, default_value = DEFAULT_LEVEL)]
    pub level: String,
    /// Change one of the level's settings
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// A map drawn as text, for a level that takes one
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// The last tick [default: the level's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=i64::MAX as u64))]
    pub ticks: Option<u64>,
}

impl LevelArguments {
    pub fn load(&self, sandbox: &Sandbox) -> anyhow::Result<Level> {
        load_level(sandbox, &self.level)
    }

    pub fn plan(&self, level: &Level, seed: u64) -> anyhow::Result<Plan> {
        let map = self.map.as_deref().map(read_map).transpose()?;
        self.plan_with_map(level, seed, map.as_deref())
    }

    /// [`Self::plan`], with the text that has been read from the map's file.
    pub fn plan_with_map(
        &self,
        level: &Level,
        seed: u64,
        map: Option<&str>,
    ) -> anyhow::Result<Plan> {
        let mut plan = level.plan(seed);
        for setting in &self.settings {
            let (name, value) = split_setting(setting)?;
            plan = plan.set(name, value)?;
        }
        let plan = map.into_iter().try_fold(plan, Plan::with_map)?;
        Ok(self.ticks.into_iter().fold(plan, Plan::ticks))
    }

    /// Adds the map's file to an error, if the level has refused to start with it.
    pub fn naming_map(&self, error: impl Into<anyhow::Error>) -> anyhow::Error {
        name_map(self.map.as_deref(), error.into())
    }

    /// Fails if the file that a flag names for writing is the map.
    pub fn spare_map(&self, flag: &str, written: Option<&Path>) -> anyhow::Result<()> {
        written.map_or(Ok(()), |written| output::spare_inputs(flag, written, &self.map))
    }
}

/// Adds a map's file to the error of a level that refuses to start. The level is given only the text.
pub fn name_map(map: Option<&Path>, error: anyhow::Error) -> anyhow::Error {
    let cause = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(ArenaError::Match(cause)), _) | (_, Some(ServerError::Match(cause))) => Some(cause),
        _ => error.downcast_ref(),
    };
    let (Some(map), Some(MatchError::Refused(why))) = (map, cause) else { return error };
    // Any other refusal may be of a setting.
    let lead = if why.starts_with("map ") { "" } else { "with the map " };
    error.context(format!("{lead}{}", map.display()))
}

pub fn split_setting(setting: &str) -> anyhow::Result<(&str, &str)> {
    setting.split_once('=').with_context(|| format!("--set takes KEY=VALUE, not `{setting}`"))
}

// The seed of one match.
#[derive(clap::Args)]
pub struct SeedArguments {
    /// The seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArguments {
    pub fn or_random(&self) -> u64 {
        seed_or_random(self.seed)
    }
}

pub fn sandbox() -> anyhow::Result<Sandbox> {
    Ok(Sandbox::new(SandboxOptions::default())?)
}

pub fn load_bot(sandbox: &Sandbox, text: &str) -> anyhow::Result<Bot> {
    orebit_project::load_bot(sandbox, text, PROGRESS)
}

pub fn load_bots(sandbox: &Sandbox, texts: &[impl AsRef<str>]) -> anyhow::Result<Vec<Bot>> {
    texts.iter().map(|text| load_bot(sandbox, text.as_ref())).collect()
}

/// The level's demo bots, or the built-ins `otherwise` if it names none.
pub fn load_demo(sandbox: &Sandbox, level: &Level, otherwise: &[&str]) -> anyhow::Result<Vec<Bot>> {
    BotChoice::demo(&level.spec, otherwise)?.iter().map(|bot| Ok(bot.load(sandbox)?)).collect()
}

pub fn load_level(sandbox: &Sandbox, text: &str) -> anyhow::Result<Level> {
    orebit_project::load_level(sandbox, text, PROGRESS)
}

/// The file or folder that a `BOT` names, unless it is a built-in.
pub fn bot_path(text: &str) -> Option<PathBuf> {
    match BotChoice::parse(text).ok()?.source {
        Source::Path(path) => Some(path),
        _ => None,
    }
}

/// Builds a project's folder, and gives its module.
pub fn build(folder: &Path) -> anyhow::Result<PathBuf> {
    Project::open(folder, PROGRESS)?.build(Messages::Shown).module
}

pub fn build_if_project(source: &Source) -> anyhow::Result<Option<PathBuf>> {
    orebit_project::build_if_project(source, PROGRESS)
}

/// The seed given, or a new one that is short enough to type again.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000))
}

/// Fails if a bot refuses its parameters when it is first called in a recorded seat.
pub fn try_parameters(replay: &Replay, seat: Seat, bot: &Bot) -> anyhow::Result<()> {
    let mut shadow = Shadow::new(replay, seat, |_| Ok(bot.entrant()))?;
    while let Some(tick) = shadow.step()? {
        match tick.fault {
            Some(fault) if fault.refused => anyhow::bail!("{}: {}", bot.name, fault.message),
            _ if tick.fuel.is_some() => break,
            _ => {}
        }
    }
    Ok(())
}
