//! Which scripts a log runs, as far as a re-run must know before it starts.

use std::collections::BTreeMap;

use orebit_abi::Seat;

use super::error::{ReplayError, damaged};
use super::reader::Replay;
use crate::game::MatchError;
use crate::log::{Record, ScriptChange, ScriptRef};
use crate::world::SeatError;

/// Each fork runs one more script from tick 1, so a small file must not be able to ask for many.
const MAX_FORKS: usize = 64;

#[derive(Default)]
pub(super) struct ScriptIndex {
    /// The level's first script.
    pub first_level: Option<ScriptRef>,
    /// The forks that were asked for, in order.
    pub forks: Vec<(Seat, ScriptRef)>,
    /// The tick on which each seat was first taken.
    joined: BTreeMap<Seat, u64>,
}

impl ScriptIndex {
    /// Reads a whole replay, and lists the forks that `wanted` picks by their tick and seat.
    pub fn read(replay: &Replay, wanted: impl Fn(u64, Seat) -> bool) -> Result<Self, ReplayError> {
        replay.check_from_start()?;
        let mut index = Self::default();
        replay.scan(|tick, record| index.follow(tick, record, &wanted))?;
        if index.forks.len() > MAX_FORKS {
            return Err(damaged(format!("it is past the limit of {MAX_FORKS} forks")));
        }
        Ok(index)
    }

    /// Takes in the log's next record.
    fn follow(&mut self, tick: u64, record: &Record, wanted: impl Fn(u64, Seat) -> bool) {
        if let Record::Join(seat, _) = record {
            self.joined.entry(*seat).or_insert(tick);
        }
        let Some((seat, change)) = record.script_change() else { return };
        match change {
            ScriptChange::Load(script) if seat == Seat::LEVEL && self.first_level.is_none() => {
                self.first_level = Some(script.clone());
            }
            ScriptChange::Fork(script) if wanted(tick, seat) && self.forks.len() <= MAX_FORKS => {
                self.forks.push((seat, script.clone()));
            }
            _ => {}
        }
    }

    /// Fails if a seat lies beyond those that had been taken by a tick.
    pub fn check_seat(&self, seat: Seat, by: u64) -> Result<(), MatchError> {
        let highest = self.joined.iter().rfind(|&(_, &tick)| tick <= by);
        let most = highest.map_or(0, |(seat, _)| seat.0);
        if !(1..=most).contains(&seat.0) {
            return Err(SeatError::NoSuchSeat { seat, most: most.into() }.into());
        }
        Ok(())
    }
}
