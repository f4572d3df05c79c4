//! Replay files by name: errors that say which file, and new files that overwrite nothing unasked.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use orebit_core::{Match, Replay, ReplayError};
use orebit_runtime::{OpenError, Recorder};

use crate::output;

/// Where a match's replay goes, and what it holds.
#[derive(clap::Args)]
pub struct RecordArguments {
    /// Where to write the replay [default: LEVEL-SEED.orb, overwriting nothing]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Keep only the scripts' hashes in the replay, and no fault texts
    #[arg(long)]
    pub no_scripts: bool,
}

/// Adds a file's name to an error.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> anyhow::Result<T>;
}

impl<T, E: std::fmt::Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> anyhow::Result<T> {
        self.map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))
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

/// Whether a file is a bot's source, say, that a slip of the hand has given to `--out`.
fn holds_something_else(path: &Path) -> bool {
    !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("orb"))
        && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && matches!(
            orebit_runtime::open_replay(path),
            Err(OpenError::Replay(ReplayError::NotAReplay))
        )
}

/// A replay on its way to a file.
pub struct Recording {
    /// Until the file is opened, the start of the match waits in memory.
    recorder: Recorder<Sink>,
    path: PathBuf,
}

struct Sink {
    early: Vec<u8>,
    file: Option<File>,
}

impl std::io::Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => self.early.write(bytes),
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Recording {
    /// Starts on a match that has just started. No file is touched until [`Self::open`], so a
    /// mistake that shows only on the first tick costs nobody an earlier replay.
    pub fn start(game: &Match, with_scripts: bool) -> anyhow::Result<Self> {
        let recorder = Recorder::start(game, Sink { early: Vec::new(), file: None }, with_scripts)?;
        Ok(Self { recorder, path: PathBuf::new() })
    }

    /// Creates the file that `--out` names, or else one with a name that is not taken.
    pub fn open(&mut self, game: &Match, out: Option<&Path>) -> anyhow::Result<()> {
        if let Some(out) = out.filter(|out| holds_something_else(out)) {
            anyhow::bail!("{}: it is not a replay, so --out will not overwrite it", out.display());
        }
        let (header, mut copy) = (game.header(), 1);
        let file = loop {
            let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
            self.path = out.map_or_else(
                || format!("{}-{}{suffix}.orb", header.level, header.seed).into(),
                Into::into,
            );
            match if out.is_some() {
                File::create(&self.path)
            } else {
                File::create_new(&self.path)
            } {
                Err(error) if error.kind() == ErrorKind::AlreadyExists && out.is_none() => {
                    copy += 1
                }
                result => break result.with_context(|| self.cannot_write())?,
            }
        };
        let sink = self.recorder.get_mut();
        sink.file = Some(file);
        let early = std::mem::take(&mut sink.early);
        std::io::Write::write_all(sink, &early).with_context(|| self.cannot_write())
    }

    pub fn record(&mut self, game: &Match) -> anyhow::Result<()> {
        self.recorder.record(game).with_context(|| self.cannot_write())
    }

    /// Writes the end record, and gives the file's path.
    pub fn finish(self) -> anyhow::Result<PathBuf> {
        let failure = self.cannot_write();
        self.recorder.finish().context(failure)?;
        Ok(self.path)
    }

    fn cannot_write(&self) -> String {
        format!("{}: cannot write the replay", self.path.display())
    }
}
