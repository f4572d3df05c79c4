//! The statistics of the ticks checked so far, for the Match panel. `page/statistics.js` has the
//! answer's type.

use orebit_analysis::Statistics;
use orebit_core::Playback;
use orebit_core::abi::Seat;
use serde_json::{Value, json};

/// A server's world can have a thousand seats.
const MAX_COLUMNS: usize = 8;

#[derive(Default)]
pub struct CheckedStatistics(Option<Statistics>);

impl CheckedStatistics {
    /// Adds the playback's latest tick.
    pub fn count(&mut self, playback: &Playback) {
        let replay = playback.replay();
        if self.0.is_none() && playback.world().tick() == replay.first_tick() {
            self.0 = Statistics::new(replay).ok();
        }
        if let Some(statistics) = &mut self.0 {
            statistics.count(playback);
        }
    }

    /// The table of the one seat whose sight applies, or else of the first few.
    pub fn panel(&self, sight: Seat) -> Option<Value> {
        let statistics = self.0.as_ref()?;
        let mut seats = statistics.seats().filter(|&seat| sight == Seat::LEVEL || seat == sight);
        let shown: Vec<Seat> = seats.by_ref().take(MAX_COLUMNS).collect();
        let players =
            shown.iter().map(|&seat| json!({"seat": seat.0, "name": statistics.name(seat)}));
        let (first, last) = statistics.ticks().into_inner();
        Some(json!({
            "first": first, "last": last, "players": Value::from_iter(players),
            "more": seats.count(), "rows": statistics.table(&shown),
        }))
    }
}
