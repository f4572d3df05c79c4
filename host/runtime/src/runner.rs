//! The one loop of every host: play a tick, and record it.

use std::io::{self, Write};
use std::path::PathBuf;

use orebit_core::abi::Seat;
use orebit_core::{HostError, Match, MatchError, ReplayError, ReplayWriter, Rerun, Workers};

use crate::{OutputFile, Recorder};

/// A match, or a fork of a recorded one.
pub trait Playable {
    /// What can stop it.
    type Error: From<MatchError>;

    /// The match as it stands.
    fn game(&self) -> &Match;

    /// Plays the next tick, and says whether there was one.
    fn play_tick(&mut self, workers: &mut dyn Workers) -> Result<bool, Self::Error>;
}

impl Playable for Match {
    type Error = MatchError;

    fn game(&self) -> &Match {
        self
    }

    fn play_tick(&mut self, workers: &mut dyn Workers) -> Result<bool, MatchError> {
        if self.is_over() { Ok(false) } else { self.step_with(workers).map(|()| true) }
    }
}

impl Playable for Rerun<'_> {
    type Error = ReplayError;

    fn game(&self) -> &Match {
        self.game()
    }

    fn play_tick(&mut self, workers: &mut dyn Workers) -> Result<bool, ReplayError> {
        self.step(workers)
    }
}

type Watcher = Box<dyn FnMut(&Match) + Send>;

/// Plays a match, and sees that its replay and its watcher miss no tick.
pub struct Runner<W, G = Match> {
    game: G,
    recorder: Option<Recorder<W>>,
    watcher: Option<Watcher>,
    checks_parameters: bool,
}

impl<W: Write, G: Playable> Runner<W, G> {
    /// Takes a match that has just played tick 0, and records it to `out` if there is one.
    pub fn start(game: G, out: Option<W>, with_scripts: bool) -> Result<Self, HostError> {
        let recorder = out.map(|out| Recorder::start(game.game(), out, with_scripts));
        Ok(Self::new(game, recorder.transpose().map_err(unwritten)?))
    }

    /// [`Self::start`], with a new writer of the caller's own.
    pub fn start_with(game: G, writer: ReplayWriter, out: W) -> Result<Self, HostError> {
        let mut recorder = Recorder::new(writer, out);
        recorder.record(game.game()).map_err(unwritten)?;
        Ok(Self::new(game, Some(recorder)))
    }

    /// Takes a match whose replay has been written up to its latest tick, by [`ReplayWriter::append`].
    pub fn resume(game: G, writer: ReplayWriter, out: W) -> Self {
        Self::new(game, Some(Recorder::new(writer, out)))
    }

    fn new(game: G, recorder: Option<Recorder<W>>) -> Self {
        Self { game, recorder, watcher: None, checks_parameters: false }
    }

    /// Has tick 1 fail, and the replay be dropped, if a bot refuses its parameters. That suits a
    /// user who has just typed them.
    pub fn checking_parameters(self) -> Self {
        Self { checks_parameters: true, ..self }
    }

    /// Shows `watcher` the match after each tick from now on, and after its finish.
    pub fn watch(&mut self, watcher: impl FnMut(&Match) + Send + 'static) {
        self.watcher = Some(Box::new(watcher));
    }

    /// The match.
    pub fn game(&self) -> &Match {
        self.game.game()
    }

    /// Plays and records the next tick, and says whether there was one.
    pub fn step(&mut self) -> Result<bool, G::Error> {
        self.step_with(&mut ())
    }

    /// [`Self::step`], offering the bots' calls to workers.
    pub fn step_with(&mut self, workers: &mut dyn Workers) -> Result<bool, G::Error> {
        if !self.game.play_tick(workers)? {
            return Ok(false);
        }
        if std::mem::take(&mut self.checks_parameters) {
            check_parameters(self.game.game()).inspect_err(|_| self.recorder = None)?;
        }
        self.record()?;
        Ok(true)
    }

    /// A replay with a gap would be of no use, so one that cannot be written is dropped.
    fn record(&mut self) -> Result<(), MatchError> {
        let game = self.game.game();
        self.watcher.iter_mut().for_each(|watcher| watcher(game));
        let recorded = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(game));
        Ok(recorded.inspect_err(|_| self.recorder = None).map_err(unwritten)?)
    }

    /// The bytes that a seat added to the replay in the latest tick, before compression.
    pub fn added_by(&self, seat: Seat) -> u64 {
        self.recorder.as_ref().map_or(0, |recorder| recorder.added_by(seat))
    }

    /// Writes out the ticks that are waiting for their chunk to fill.
    pub fn flush(&mut self) -> Result<(), HostError> {
        self.recorder.as_mut().map_or(Ok(()), Recorder::flush).map_err(unwritten)
    }

    /// Where the replay goes, unless it has been closed or dropped.
    pub fn out(&mut self) -> Option<&mut W> {
        self.recorder.as_mut().map(Recorder::get_mut)
    }

    /// Ends the replay at the latest tick, and gives it back. No more is recorded.
    pub fn close(&mut self) -> Result<Option<W>, HostError> {
        self.recorder.take().map(Recorder::finish).transpose().map_err(unwritten)
    }

    /// [`Self::close`], and records the later ticks with a writer that follows the latest.
    pub fn change_file(&mut self, writer: ReplayWriter, out: W) -> Result<Option<W>, HostError> {
        let closed = self.recorder.as_mut().map(|recorder| recorder.change_file(writer, out));
        closed.transpose().map_err(unwritten)
    }
}

impl<W: Write> Runner<W> {
    /// The match, for what is done to it between ticks. The next tick records that.
    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.game
    }

    /// Ends the match where it stands, unless it is over.
    pub fn finish(&mut self) -> Result<(), MatchError> {
        if self.game.is_over() {
            return Ok(());
        }
        self.game.finish()?;
        self.record()
    }
}

impl<G: Playable> Runner<OutputFile, G> {
    /// Closes the replay and keeps its file, whose path it gives.
    pub fn save(&mut self) -> Result<Option<PathBuf>, HostError> {
        self.close()?.map(OutputFile::keep).transpose().map_err(unwritten)
    }
}

fn unwritten(error: io::Error) -> HostError {
    HostError(error.to_string())
}

fn check_parameters(game: &Match) -> Result<(), MatchError> {
    let Some((seat, fault)) = game.log().faults.iter().find(|(_, fault)| fault.refused) else {
        return Ok(());
    };
    let name = game.script(*seat).map_or("", |script| &script.name);
    Err(MatchError::Refused(format!("{name} (seat {seat}): {}", fault.message)))
}
