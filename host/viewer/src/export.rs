//! A replay as one page, which opens from disk with no network.

use std::io::{self, Write};

use orebit_core::abi::Seat;
use orebit_core::{Record, Replay, ReplayError};
use orebit_runtime::Sandbox;
use serde_json::{Map, Value, json};

use crate::replay_notes::ReplayNotes;
use crate::{notes, page};

/// A page is one string to a browser, and those end near 512 MiB.
const MAX_REPLAY_BYTES: usize = 256 << 20;
const MAX_NOTES_BYTES: usize = 64 << 20;

/// Why a page cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The replay is too large for a page.
    #[error("it is past the limit of {} MiB for a page; view it without --html", MAX_REPLAY_BYTES >> 20)]
    ReplayTooLarge,
    /// The logs and drawings are too large for a page.
    #[error("its logs and drawings are past the limit of {} MiB for a page; leave out --logs", MAX_NOTES_BYTES >> 20)]
    NotesTooLarge,
    /// The replay cannot be read.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// A page being made. Scripts, fault texts, logs and drawings are left out unless they are added.
#[derive(Debug)]
pub struct Export<'a> {
    replay: &'a Replay,
    with_scripts: bool,
    notes: Option<Map<String, Value>>,
}

impl<'a> Export<'a> {
    /// A page of this replay.
    pub fn new(replay: &'a Replay) -> Self {
        Self { replay, with_scripts: false, notes: None }
    }

    /// Keeps the replay's scripts and fault texts.
    pub fn add_scripts(&mut self) {
        self.with_scripts = true;
    }

    /// Runs each seat's script again for its logs and drawings. Gives the seats where that failed.
    /// A replay that starts after tick 0 has none to give.
    pub fn add_notes(
        &mut self,
        sandbox: &Sandbox,
    ) -> Result<Vec<(Seat, ReplayError)>, ExportError> {
        self.replay.check_from_start()?;
        // Before any script has run for hours.
        self.write_replay(io::sink())?;
        let mut seats = Map::new();
        let mut failures = Vec::new();
        let mut bytes = 0;
        let mut replay_notes = ReplayNotes::new(sandbox, self.replay);
        let mut last_seat = 0;
        self.replay.scan(|_, record| {
            if let Record::Join(seat, _) = record {
                last_seat = last_seat.max(seat.0);
            }
        })?;
        seats.insert("0".into(), json!({"error": notes::NONE_OF_THE_LEVEL}));
        'seats: for seat in (1..=last_seat).map(Seat) {
            let mut ticks = Vec::new();
            let blocks = (0..).map(notes::ticks_of);
            for block in blocks.take_while(|block| block.start <= self.replay.last_tick()) {
                let found = match replay_notes.notes(seat, block) {
                    Ok(found) => found,
                    Err(error) => {
                        seats.insert(seat.to_string(), json!({"error": error.to_string()}));
                        failures.push((seat, error));
                        continue 'seats;
                    }
                };
                bytes += found.iter().map(|tick| tick.to_string().len()).sum::<usize>();
                if bytes > MAX_NOTES_BYTES {
                    return Err(ExportError::NotesTooLarge);
                }
                ticks.extend(found);
            }
            seats.insert(seat.to_string(), json!({"ticks": ticks}));
        }
        self.notes = Some(seats);
        Ok(failures)
    }

    /// The page's HTML.
    pub fn finish(self) -> Result<String, ExportError> {
        let mut file = Vec::new();
        self.write_replay(&mut file)?;
        Ok(page::viewer_page(
            json!({"source": "page", "replay": page::base64(&file), "notes": self.notes}),
        ))
    }

    fn write_replay(&self, out: impl Write) -> Result<(), ExportError> {
        let mut limited = Limited { out, room_bytes: MAX_REPLAY_BYTES };
        self.replay.write_to(&mut limited, self.with_scripts).map_err(|error| match error {
            ReplayError::Unwritable(_) => ExportError::ReplayTooLarge,
            error => error.into(),
        })
    }
}

/// A writer that fails once it is full.
struct Limited<W> {
    out: W,
    room_bytes: usize,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let left = self.room_bytes.checked_sub(bytes.len());
        self.room_bytes = left.ok_or(io::ErrorKind::FileTooLarge)?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
