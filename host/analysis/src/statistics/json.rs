//! The statistics as JSON.

use std::cmp::Reverse;

use orebit_core::Summary;
use orebit_core::abi::Seat;
use serde_json::{Value, json};

use super::Statistics;
use super::ledger::Destroyer;
use super::measures::Shown;

/// A total past 64 bits is given as nearly as JSON can.
fn number(total: i128) -> Value {
    i64::try_from(total).map_or((total as f64).into(), Value::from)
}

impl Statistics {
    /// All of it, with the ranks and teams of the playback's `summary`.
    pub fn to_json(&self, summary: &Summary) -> Value {
        let players = self.seats().zip(&summary.players).map(|(seat, standing)| {
            let mut player = self.player_json(seat);
            player["rank"] = standing.rank.into();
            player["team"] = standing.team.map(|team| &*summary.teams[team].name).into();
            player
        });
        let lead = self.lead().map(|(seats, tick)| {
            json!({"seats": Value::from_iter(seats.iter().map(|seat| seat.0)), "from_tick": tick})
        });
        let splits = self.race.splits.iter().map(|(tick, it)| json!({"tick": tick, "scores": it}));
        json!({
            "level": summary.level, "seed": summary.seed.to_string(),
            "first_tick": self.ticks.start(), "ticks": self.ticks.end(), "lead": lead,
            "splits": Value::from_iter(splits), "players": Value::from_iter(players),
        })
    }

    fn player_json(&self, seat: Seat) -> Value {
        let ledger = &self.ledgers[seat.index()];
        let loss = |(&(seat, kind), &robots): (&Destroyer, &i128)| {
            let kind = kind.map(|kind| self.kind_name(kind));
            json!({"seat": seat.0, "kind": kind, "robots": number(robots)})
        };
        let mut failures = Vec::from_iter(&ledger.failures);
        failures.sort_by_key(|&(_, count)| Reverse(count));
        let failures = failures.into_iter().map(|(&codes, &count)| {
            let (op, reason) = self.explain(codes);
            json!({"op": op, "reason": reason, "count": number(count)})
        });
        let mut player = json!({
            "seat": seat.0, "name": ledger.name,
            "lost_to": Value::from_iter(ledger.lost_to.iter().map(loss)),
            "failures": Value::from_iter(failures),
        });
        for measure in self.measures() {
            player[measure.key] = match measure.shown {
                Shown::AsShare => measure.share(ledger).into(),
                _ => number((measure.read)(ledger)),
            };
        }
        player
    }
}
