//! Replays as they are written while a match runs, and the scripts that they name.

use std::io::{self, Write};

use orebit_core::abi::{Printable, Seat};
use orebit_core::{HostError, Match, Replay, ReplayError, ReplayWriter, ScriptRef};

use crate::{LATEST_METER_VERSION, METER_VERSION, Program, Sandbox, builtins};

/// Appends a match to a file, or to anything else that takes bytes, a chunk at a time.
#[derive(Debug)]
pub struct Recorder<W> {
    writer: ReplayWriter,
    out: W,
    /// The bytes that each seat added in the latest tick, before compression.
    added: Vec<u64>,
}

impl<W: Write> Recorder<W> {
    /// Starts with a match that has just started, and records its tick 0. `with_scripts` puts the
    /// modules in the replay. The latest ticks reach `out` only at [`Self::flush`] or [`Self::finish`].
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
        let recorded = self.writer.record_charging(game, |seat, bytes| {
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

    /// Finishes the file, and goes on in another. What each seat has added still stands.
    pub(crate) fn change_file(&mut self, writer: ReplayWriter, out: W) -> io::Result<W> {
        let next = Self { writer, out, added: std::mem::take(&mut self.added) };
        std::mem::replace(self, next).finish()
    }

    /// Writes the end record.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(&self.writer.finish())?;
        self.out.flush()?;
        Ok(self.out)
    }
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
    if replay.meter() != METER_VERSION || script.meter > LATEST_METER_VERSION {
        let meter = replay.meter().max(script.meter);
        return Err(failed(&ReplayError::Newer(format!("version {meter} of the fuel meter"))));
    }
    let hash =
        script.hash.ok_or_else(|| failed(&"it was linked natively, so there is no module"))?;
    if let Some(code) = replay.code(&hash).map_err(|error| failed(&error))? {
        return sandbox.load(code.wasm()).map_err(|error| failed(&error));
    }
    let packs = [builtins::LEVELS, builtins::DEFAULT_LEVEL_ALONE];
    let mut builtins = builtins::BOTS.iter().map(|(_, wasm)| *wasm).chain(packs);
    let builtin = builtins.find(|wasm| {
        orebit_meter::strip(wasm)
            .is_ok_and(|stripped| orebit_core::Code::new(&*stripped).hash() == hash)
    });
    let wasm = builtin.ok_or_else(|| failed(&"the replay was recorded without its scripts"))?;
    sandbox.load(wasm).map_err(|error| failed(&error))
}
