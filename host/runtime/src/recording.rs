//! Replays as files: written as the match runs, and read back with their scripts.

use std::io::{self, Read, Write};
use std::path::Path;

use orebit_core::abi::{Printable, Seat};
use orebit_core::{HostError, Match, Replay, ReplayError, ReplayWriter, ScriptRef};

use crate::locked_file::open_unless_locked;
use crate::{METER_VERSION, Program, Sandbox, builtins};

/// Appends a match to a file, or to anything else that takes bytes, a chunk at a time.
#[derive(Debug)]
pub struct Recorder<W> {
    writer: ReplayWriter,
    out: W,
    /// The bytes that each seat added in the latest tick, before compression.
    added: Vec<u64>,
}

impl<W: Write> Recorder<W> {
    /// Starts with a match that has just started, and records its tick 0.
    pub fn start(game: &Match, out: W, with_scripts: bool) -> io::Result<Self> {
        let mut recorder =
            Self::new(ReplayWriter::new(game.header(), METER_VERSION, with_scripts), out);
        recorder.record(game)?;
        Ok(recorder)
    }

    pub(crate) fn new(writer: ReplayWriter, out: W) -> Self {
        Self { writer, out, added: Vec::new() }
    }

    /// Records what the match's latest step or finish did. Call it after each.
    ///
    /// If the match has been restored to an earlier tick, the recording goes back with it, so that
    /// the replay is of the match as it finally went. A tick that does not follow from a recorded
    /// one is refused, with a [`RecordError`](orebit_core::RecordError) as the cause.
    pub fn record(&mut self, game: &Match) -> io::Result<()> {
        self.added.clear();
        self.added.resize(game.world().players().len() + 1, 0);
        let recorded = self.writer.record_charging(game.log(), |seat, bytes| {
            self.added[seat.index()] += bytes as u64;
        });
        recorded.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        self.out.write_all(&self.writer.take_bytes())
    }

    pub(crate) fn added_by(&self, seat: Seat) -> u64 {
        self.added.get(seat.index()).copied().unwrap_or(0)
    }

    /// Writes out the ticks that are waiting for their chunk to fill.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush();
        self.out.write_all(&self.writer.take_bytes())?;
        self.out.flush()
    }

    /// Where the bytes go.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Writes the end record.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(&self.writer.finish())?;
        self.out.flush()?;
        Ok(self.out)
    }
}

/// The largest replay that is read. A whole file is held in memory.
pub const MAX_REPLAY_BYTES: u64 = 4 << 30;

/// Why a replay file cannot be opened. The caller names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The file cannot be read.
    #[error("cannot read it: {0}")]
    Io(io::Error),
    /// It is larger than [`MAX_REPLAY_BYTES`].
    #[error("it is past the limit of {} GiB for a replay", MAX_REPLAY_BYTES >> 30)]
    TooLarge,
    /// Its bytes are not a sound replay.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

// `#[from]` would make it the source as well, and a report of the chain would say it twice.
impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Reads a replay file, and checks its checksums.
pub fn open_replay(path: &Path) -> Result<Replay, OpenError> {
    let mut file = open_unless_locked(path)?;
    if file.metadata()?.len() > MAX_REPLAY_BYTES {
        return Err(OpenError::TooLarge);
    }
    // The start alone shows up a file of another kind, however long it is.
    let mut bytes = Vec::new();
    Read::by_ref(&mut file).take(16).read_to_end(&mut bytes)?;
    if let Err(error @ ReplayError::NotAReplay) = Replay::open(bytes.clone()) {
        return Err(error.into());
    }
    file.take(MAX_REPLAY_BYTES).read_to_end(&mut bytes)?;
    Ok(Replay::open(bytes)?)
}

/// The module that a replay names: from the replay, or from the built-ins if it left it out.
pub fn recorded_program(
    sandbox: &Sandbox,
    replay: &Replay,
    script: &ScriptRef,
) -> Result<Program, HostError> {
    let failed = |cause: &dyn std::fmt::Display| {
        HostError(format!("cannot run `{}`: {cause}", Printable(&script.name)))
    };
    if replay.meter() != METER_VERSION {
        return Err(failed(&ReplayError::Newer(format!(
            "version {} of the fuel meter",
            replay.meter()
        ))));
    }
    let hash =
        script.hash.ok_or_else(|| failed(&"it was linked natively, so there is no module"))?;
    if let Some(code) = replay.code(&hash).map_err(|error| failed(&error))? {
        return sandbox.load(code.wasm()).map_err(|error| failed(&error));
    }
    let mut builtins = builtins::BOTS.iter().map(|(_, wasm)| *wasm).chain([builtins::LEVELS]);
    let builtin = builtins.find(|wasm| {
        orebit_meter::strip(wasm)
            .is_ok_and(|stripped| orebit_core::Code::new(&*stripped).hash() == hash)
    });
    let wasm = builtin.ok_or_else(|| failed(&"the replay was recorded without its scripts"))?;
    sandbox.load(wasm).map_err(|error| failed(&error))
}
