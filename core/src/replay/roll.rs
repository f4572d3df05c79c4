//! What must be known of a whole replay before its scripts can run from tick 1.

use orebit_abi::Seat;

use super::error::{ReplayError, damaged};
use super::reader::Replay;
use crate::game::MatchError;
use crate::log::{Record, ScriptRef};
use crate::world::SeatError;

/// Each fork runs one more script from tick 1, so a small file must not be able to ask for many.
const MAX_FORKS: usize = 64;

#[derive(Default)]
pub(super) struct Roll {
    /// The level's first script.
    pub level: Option<ScriptRef>,
    pub forks: Vec<(Seat, ScriptRef)>,
}

impl Roll {
    /// Lists the forks that `keep` picks by their tick and seat. `needed` is a seat that must have
    /// been taken by a tick.
    pub fn read(
        replay: &Replay,
        needed: Option<(Seat, u64)>,
        keep: impl Fn(u64, Seat) -> bool,
    ) -> Result<Self, ReplayError> {
        let (mut roll, mut seats) = (Self::default(), 0);
        replay.scan(|tick, record| match record {
            Record::Load(Seat::LEVEL, script) if roll.level.is_none() => {
                roll.level = Some((**script).clone());
            }
            Record::Fork(seat, script) if keep(tick, *seat) && roll.forks.len() <= MAX_FORKS => {
                roll.forks.push((*seat, (**script).clone()));
            }
            Record::Join(seat, _) if needed.is_some_and(|(_, by)| tick <= by) => {
                seats = seat.0.max(seats);
            }
            _ => {}
        })?;
        if let Some((seat, _)) = needed.filter(|(seat, _)| !(1..=seats).contains(&seat.0)) {
            return Err(MatchError::from(SeatError::NoSuchSeat { seat, most: seats.into() }).into());
        }
        if roll.forks.len() > MAX_FORKS {
            return Err(damaged(format!("it is past the limit of {MAX_FORKS} forks")));
        }
        Ok(roll)
    }
}
