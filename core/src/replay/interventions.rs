//! What a log holds that came from no script. A re-run takes all of it on trust.

use std::collections::{BTreeMap, BTreeSet};

use orebit_abi::Seat;

use super::error::ReplayError;
use super::playback::Playback;
use super::reader::Replay;
use crate::game::Tally;
use crate::log::{Record, ScriptChange};

/// What was done for one seat from outside. For [`Seat::LEVEL`], it is what the operator did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interventions {
    /// Commands from a console or a network client.
    pub commands: u64,
    /// Calls of the level's functions.
    pub level_calls: u64,
    /// Times that its script was replaced or removed. A player's first script is not counted.
    pub script_changes: u64,
}

impl Interventions {
    /// How many there were in all.
    pub fn total(&self) -> u64 {
        self.commands + self.level_calls + self.script_changes
    }
}

impl Replay {
    /// What came from no script, for each seat that had any.
    pub fn interventions(&self) -> Result<BTreeMap<Seat, Interventions>, ReplayError> {
        let mut seats = BTreeMap::<Seat, Interventions>::new();
        // The seats whose present players have had a script.
        let mut scripted = BTreeSet::new();
        if self.first_tick() > 0 {
            let (_, Tally { scripts, .. }) = Playback::new(self)?.into_parts();
            scripted
                .extend((0..).map(Seat).zip(scripts).filter_map(|(seat, it)| it.and(Some(seat))));
        }
        self.scan(|_, record| {
            match record {
                Record::Submit(sender, _) if sender.is_outside() => {
                    seats.entry(sender.seat()).or_default().commands += 1;
                }
                Record::Request(_) => seats.entry(Seat::LEVEL).or_default().level_calls += 1,
                _ => {}
            }
            let Some((seat, change)) = record.script_change() else { return };
            let is_changed = match change {
                ScriptChange::Load(_) => !scripted.insert(seat),
                ScriptChange::Fork(_) => {
                    scripted.insert(seat);
                    true
                }
                ScriptChange::Unload if matches!(record, Record::Leave(_)) => {
                    scripted.remove(&seat)
                }
                ScriptChange::Unload => true,
                ScriptChange::Restart => false,
            };
            if is_changed {
                seats.entry(seat).or_default().script_changes += 1;
            }
        })?;
        Ok(seats)
    }
}
