//! A match as it is played, kept for a page: the same command log as a replay holds, and the
//! latest logs and drawings.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use orebit_core::abi::Seat;
use orebit_core::{Match, Notes, Phase};
use orebit_runtime::Recorder;
use serde_json::Value;
use tokio::sync::watch;

use crate::notes;

/// A match with no end is kept until its log is this long.
pub(crate) const MAX_LOG_BYTES: usize = 64 << 20;
/// Past this, the oldest logs and drawings go.
const MAX_NOTES_BYTES: usize = 32 << 20;

/// One playing of a match, which a [`Live`](crate::Live) can put on show at any point.
#[derive(Clone)]
pub struct Tape {
    /// Tells one match from the next, even across processes.
    pub(crate) id: u32,
    contents: Arc<Mutex<Contents>>,
}

#[derive(Default)]
struct Contents {
    recorder: Option<Recorder<Vec<u8>>>,
    log: Vec<u8>,
    full: bool,
    notes: VecDeque<(u64, Seat, Notes)>,
    notes_bytes: usize,
    /// Bumped on every tick, once the tape is on show.
    version: Option<watch::Sender<u32>>,
}

pub(crate) fn bump(version: &watch::Sender<u32>) {
    version.send_modify(|count| *count = count.wrapping_add(1));
}

impl Tape {
    /// Starts with a match that has just started.
    pub fn start(game: &Match) -> Self {
        let recorder = Recorder::start(game, Vec::new(), true).ok();
        let mut contents = Contents { recorder, ..Contents::default() };
        contents.collect(game);
        Self { id: fastrand::u32(..), contents: Arc::new(Mutex::new(contents)) }
    }

    /// Adds what the match's latest step or finish did. Call it after each that succeeds.
    pub fn record(&self, game: &Match) {
        let mut contents = self.contents();
        if contents.recorder.as_mut().is_some_and(|recorder| recorder.record(game).is_ok()) {
            contents.collect(game);
            contents.version.iter().for_each(bump);
        }
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn report_changes_to(&self, version: &watch::Sender<u32>) {
        self.contents().version = Some(version.clone());
    }

    pub(crate) fn is_full(&self) -> bool {
        self.contents().full
    }

    /// The log from a byte on, up to the latest tick.
    pub(crate) fn log(&self, from: usize) -> Option<Vec<u8>> {
        let mut contents = self.contents();
        contents.flush();
        contents.log.get(from..).map(Vec::from)
    }

    pub(crate) fn notes(&self, seat: Seat, block: u32) -> Vec<Value> {
        let contents = self.contents();
        let ticks = notes::ticks_of(block);
        let place = |limit| contents.notes.partition_point(|(tick, ..)| *tick < limit);
        let found = contents.notes.range(place(ticks.start)..place(ticks.end));
        let found = found.filter(|(_, writer, _)| *writer == seat);
        found.map(|(tick, _, notes)| notes::to_json(*tick, notes)).collect()
    }
}

impl fmt::Debug for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tape").field("id", &self.id).finish_non_exhaustive()
    }
}

impl Contents {
    fn collect(&mut self, game: &Match) {
        let size = |notes: &Notes| {
            let lines = notes.lines.iter().map(|line| line.len() + size_of::<String>());
            size_of::<Notes>() + notes.drawings.len() + lines.sum::<usize>()
        };
        for (seat, notes) in game.all_notes().filter(|(_, notes)| !notes::is_empty(notes)) {
            self.notes_bytes += size(notes);
            self.notes.push_back((game.world().tick(), seat, notes.clone()));
        }
        while self.notes_bytes > MAX_NOTES_BYTES
            && let Some((.., oldest)) = self.notes.pop_front()
        {
            self.notes_bytes -= size(&oldest);
        }
        let Some(recorder) = &mut self.recorder else { return };
        self.log.append(recorder.get_mut());
        if game.world().phase() == Phase::Finished {
            self.log.extend(self.recorder.take().into_iter().flat_map(Recorder::finish).flatten());
        } else if self.log.len() > MAX_LOG_BYTES {
            self.flush();
            self.recorder = None;
            self.full = true;
        }
    }

    /// Left until a page asks, since every flush makes a chunk.
    fn flush(&mut self) {
        if let Some(recorder) = &mut self.recorder
            && recorder.flush().is_ok()
        {
            self.log.append(recorder.get_mut());
        }
    }
}
