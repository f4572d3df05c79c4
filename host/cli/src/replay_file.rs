//! Replay files by name: errors that say which file, and new files that overwrite nothing unasked.

use std::any::Any;
use std::path::{Path, PathBuf};

use anyhow::Context;
use orebit_core::{Header, Replay, ReplayError};
use orebit_runtime::{OpenError, OutputFile, OutputKind, Playable, Runner};

use crate::output;

// Where a match's replay goes, and what it holds.
#[derive(clap::Args)]
pub struct RecordArguments {
    /// Where to write the replay [default: LEVEL-SEED.orb, overwriting nothing]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Keep only the scripts' hashes in the replay, and no fault texts
    #[arg(long)]
    pub no_scripts: bool,
}

/// Adds a file's name to an error, and what to do if it is damaged.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> anyhow::Result<T>;
}

impl<T, E: std::fmt::Display + 'static> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> anyhow::Result<T> {
        self.map_err(|error| {
            let cause: &dyn Any = &error;
            let cause = match cause.downcast_ref() {
                Some(OpenError::Replay(cause)) => Some(cause),
                _ => cause.downcast_ref(),
            };
            let is_damage = matches!(cause, Some(ReplayError::Damaged(_)));
            let advice = if is_damage { "; `orebit repair` says what can be saved" } else { "" };
            anyhow::anyhow!("{}: {error}{advice}", path.display())
        })
    }
}

/// Opens a replay. One that is cut off gets a warning, and gives its whole chunks.
pub fn open(path: &Path) -> anyhow::Result<Replay> {
    let replay = orebit_runtime::open_replay(path).in_file(path)?;
    if let Err(error) = replay.check_whole() {
        output::warning(format_args!("{}: {error}", path.display()));
    }
    Ok(replay)
}

impl RecordArguments {
    /// Records a match that has just played tick 0.
    pub fn start<G: Playable>(&self, game: G) -> anyhow::Result<Runner<OutputFile, G>> {
        let file = self.create(game.game().header())?;
        Ok(Runner::start(game, Some(file), !self.no_scripts)?)
    }

    /// Starts the file that `--out` names, or else one with a name that is not taken.
    fn create(&self, Header { level, seed, .. }: &Header) -> anyhow::Result<OutputFile> {
        if let Some(out) = &self.out {
            return Ok(OutputFile::create(out, OutputKind::Replay)?);
        }
        Ok(OutputFile::create_numbered(&format!("{level}-{seed}"), "orb", OutputKind::Replay)?)
    }
}

/// Keeps the replay of a match, however it was `played`, and gives its path.
pub fn save<G: Playable>(
    runner: &mut Runner<OutputFile, G>,
    played: anyhow::Result<()>,
) -> anyhow::Result<PathBuf> {
    let Some(path) = runner.save()? else { return played.and(None.context("it has no replay")) };
    played.with_context(|| {
        format!("the match broke off, and its ticks so far are in {}", path.display())
    })?;
    Ok(path)
}
