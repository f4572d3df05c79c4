//! The level, the map and the bots of a match.

use std::sync::Arc;

use orebit_core::Entrant;
use orebit_core::abi::Seat;
use orebit_runtime::{Bot, Level};

/// All that a match takes from one file or project.
pub struct Scripts {
    pub(crate) level: Option<Box<Level>>,
    pub(crate) bots: Vec<(Seat, Bot)>,
    pub(crate) map: Option<Arc<str>>,
}

/// The scripts that play.
#[derive(Clone)]
pub struct Lineup {
    /// The level.
    pub level: Level,
    /// The players, from seat 1.
    pub bots: Vec<Bot>,
    /// The text of the map that the level is given, if any.
    pub map: Option<Arc<str>>,
}

impl Lineup {
    /// This lineup with new scripts in it, and the seats whose code that changes.
    pub(crate) fn with(&self, scripts: Scripts) -> (Self, Vec<Seat>) {
        let mut new = self.clone();
        new.level = scripts.level.map_or(new.level, |level| *level);
        new.map = scripts.map.or(new.map);
        for (seat, bot) in scripts.bots {
            new.bots[seat.index() - 1] = bot;
        }
        let hash = |lineup: &Self, seat: Seat| match seat.index().checked_sub(1) {
            Some(index) => lineup.bots[index].program.code().hash(),
            None => lineup.level.program.code().hash(),
        };
        let seats = (0..=self.bots.len() as u16).map(Seat);
        let changed = seats.filter(|&seat| hash(self, seat) != hash(&new, seat)).collect();
        (new, changed)
    }

    pub(crate) fn entrant(&self, seat: Seat) -> Entrant {
        match seat.index().checked_sub(1) {
            Some(index) => self.bots[index].entrant(),
            None => Entrant::new(&self.level.spec.name, self.level.script()),
        }
    }
}
