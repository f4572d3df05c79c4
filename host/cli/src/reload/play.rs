//! One playing of the match, with what is kept to compare it with the next.

use std::collections::BTreeMap;
use std::path::PathBuf;

use orebit_core::abi::Seat;
use orebit_core::{Entrant, Fault, Match};
use orebit_runtime::{Bot, Level};
use orebit_viewer::Tape;

use super::watch::Scripts;
use crate::lineup::{self, LevelArguments};
use crate::replay_file::{RecordArguments, Recording};
use crate::report;

/// What stays the same through every reload.
pub struct Setup<'a> {
    pub level: &'a LevelArguments,
    pub seed: u64,
    pub record: &'a RecordArguments,
    /// Whether a page shows the match.
    pub taped: bool,
}

/// The scripts that play.
#[derive(Clone)]
pub struct Cast {
    pub level: Level,
    pub bots: Vec<Bot>,
}

impl Cast {
    /// This cast with new scripts in it, and the seats whose code that changes.
    pub fn with(&self, scripts: Scripts) -> (Self, Vec<Seat>) {
        let mut cast = self.clone();
        cast.level = scripts.level.unwrap_or(cast.level);
        for (seat, bot) in scripts.bots {
            cast.bots[seat.index() - 1] = bot;
        }
        let hash = |cast: &Self, seat: Seat| match seat.index().checked_sub(1) {
            Some(index) => cast.bots[index].program.code().hash(),
            None => cast.level.program.code().hash(),
        };
        let seats = (0..=self.bots.len() as u16).map(Seat);
        let changed = seats.filter(|&seat| hash(self, seat) != hash(&cast, seat)).collect();
        (cast, changed)
    }

    fn entrant(&self, seat: Seat) -> Entrant {
        match seat.index().checked_sub(1) {
            Some(index) => self.bots[index].entrant(),
            None => Entrant::new(&self.level.spec.name, self.level.script()),
        }
    }
}

/// Something that a script has to tell its author.
pub enum Word {
    Line { tick: u64, seat: Seat, text: String },
    Fault { tick: u64, who: String, fault: Fault },
}

pub struct Play {
    pub cast: Cast,
    pub game: Match,
    /// What the scripts have said since this was last emptied.
    pub words: Vec<Word>,
    /// The state hash after each tick, from tick 0.
    hashes: Vec<u64>,
    /// Each seat's latest fault. A bot restarts, and would tell of the same one again and again.
    faults: BTreeMap<Seat, Fault>,
    recording: Option<Recording>,
    pub tape: Option<Tape>,
}

impl Play {
    /// Plays ticks 0 and 1, by which any script has refused its settings or parameters. No file is
    /// touched until [`Self::open_replay`].
    pub fn start(setup: &Setup, cast: Cast) -> anyhow::Result<Self> {
        let plan = setup.level.plan(&cast.level, setup.seed)?;
        let players = cast.bots.iter().map(Bot::entrant).collect();
        let game = Match::start(plan, cast.level.script(), players)?;
        let RecordArguments { out, no_scripts } = setup.record;
        let recording = out.as_ref().map(|_| Recording::start(&game, !no_scripts)).transpose()?;
        let tape = setup.taped.then(|| Tape::start(&game));
        let (words, hashes, faults) = Default::default();
        let mut play = Self { cast, game, words, hashes, faults, recording, tape };
        play.take_notes();
        if !play.game.is_over() {
            play.step()?;
            lineup::check_parameters(&play.game)?;
        }
        Ok(play)
    }

    pub fn tick(&self) -> u64 {
        self.game.world().tick()
    }

    /// Plays and records one tick. After an error from the level, the match is over.
    pub fn step(&mut self) -> anyhow::Result<()> {
        self.game.step()?;
        self.take_notes();
        self.record()
    }

    fn record(&mut self) -> anyhow::Result<()> {
        self.tape.iter().for_each(|tape| tape.record(&self.game));
        self.recording.as_mut().map_or(Ok(()), |recording| recording.record(&self.game))
    }

    fn take_notes(&mut self) {
        let tick = self.tick();
        self.hashes.push(self.game.world().hash());
        let lines = report::lines_said(&self.game);
        self.words.extend(lines.map(|(seat, text)| Word::Line { tick, seat, text: text.clone() }));
        for (seat, fault) in &self.game.log().faults {
            if self.faults.insert(*seat, fault.clone()).as_ref() != Some(fault) {
                let who = format!("{} (seat {seat})", self.cast.bots[seat.index() - 1].name);
                self.words.push(Word::Fault { tick, who, fault: fault.clone() });
            }
        }
    }

    /// Puts new code into some seats of the running match, as a recorded event.
    pub fn swap(&mut self, cast: Cast, seats: &[Seat]) -> anyhow::Result<()> {
        for &seat in seats {
            self.faults.remove(&seat);
            self.game.load(seat, cast.entrant(seat))?;
        }
        self.cast = cast;
        Ok(())
    }

    /// The first tick that another playing has differently, or lacks.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let ticks = self.hashes.len().max(other.hashes.len());
        (0..ticks).find(|&tick| self.hashes.get(tick) != other.hashes.get(tick))
    }

    /// Starts writing the replay, if one is wanted.
    pub fn open_replay(&mut self, setup: &Setup) -> anyhow::Result<()> {
        let out = setup.record.out.as_deref();
        self.recording.as_mut().map_or(Ok(()), |recording| recording.open(&self.game, out))
    }

    /// Ends the match where it stands.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.game.finish()?;
        self.record()
    }

    /// Completes the replay, if one is being written.
    pub fn close_replay(&mut self) -> anyhow::Result<Option<PathBuf>> {
        self.recording.take().map(Recording::finish).transpose()
    }
}
