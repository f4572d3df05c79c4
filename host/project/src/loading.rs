//! Bots, levels and maps as a user names them, with any project built first.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use orebit_core::{Plan, PlanError};
use orebit_runtime::{Bot, BotChoice, Level, LevelChoice, Sandbox, Source};

use crate::{Messages, Progress, Project};

/// Loads a `BOT`.
pub fn load_bot(sandbox: &Sandbox, text: &str, progress: Progress) -> anyhow::Result<Bot> {
    let mut bot = BotChoice::parse(text)?;
    bot.built = build_if_project(&bot.source, progress)?;
    Ok(bot.load(sandbox)?)
}

/// Loads a level, named as `--level` takes it.
pub fn load_level(sandbox: &Sandbox, text: &str, progress: Progress) -> anyhow::Result<Level> {
    let mut level = LevelChoice::parse(text);
    level.built = build_if_project(&level.source, progress)?;
    Ok(level.load_alone(sandbox)?)
}

/// Builds a source that is a project's folder, and gives its module.
pub fn build_if_project(source: &Source, progress: Progress) -> anyhow::Result<Option<PathBuf>> {
    match source {
        Source::Path(path) if path.is_dir() => {
            Project::open(path, progress)?.build(Messages::Shown).module.map(Some)
        }
        _ => Ok(None),
    }
}

/// The text of a map's file, with LF line ends and no byte-order mark, so that it is the same map
/// to every level and database however it was saved.
pub fn read_map(path: &Path) -> anyhow::Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Plan::MAX_MAP_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::ensure!(bytes.len() <= Plan::MAX_MAP_BYTES, PlanError::MapTooLarge);
        let text = str::from_utf8(&bytes).ok().context("it is not UTF-8 text; save it as UTF-8")?;
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
    };
    read().with_context(|| format!("cannot read the map {}", path.display()))
}
