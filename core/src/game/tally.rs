//! The running totals. A live match and a replay count them with the same code, from the log.

use orebit_abi::Seat;

use super::summary::{FaultReport, Standing, Summary, add, ranks};
use crate::command::Sender;
use crate::log::{Header, Record, ScriptChange, ScriptRef, TickLog};
use crate::script::Fault;
use crate::world::World;

/// Past this much text from all seats, faults are listed without theirs.
const MAX_FAULT_BYTES: u64 = 64 << 20;

/// What the world does not keep: the running totals.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
pub(crate) struct Tally {
    /// From the level's.
    pub seats: Vec<Standing>,
    /// The script that each of those seats runs.
    pub scripts: Vec<Option<ScriptRef>>,
    pub bot_ticks: u64,
    pub fault_bytes: u64,
}

impl Tally {
    fn seat(&mut self, seat: Seat) -> &mut Standing {
        if self.seats.len() <= seat.index() {
            self.seats.resize_with(seat.index() + 1, Standing::default);
            self.scripts.resize(seat.index() + 1, None);
        }
        &mut self.seats[seat.index()]
    }

    /// Starts a seat's totals afresh for another name: one player's faults and fuel are not the next's.
    pub fn give_seat(&mut self, seat: Seat, name: &str) {
        if self.seat(seat).name != name {
            *self.seat(seat) = Standing::default();
            self.seat(seat).name = name.into();
        }
    }

    /// Counts a tick's log, but for its joins.
    pub fn count(&mut self, log: &TickLog) {
        for record in &log.records {
            match record {
                Record::Fork(seat, script) => self.give_seat(*seat, &script.name),
                Record::Call { seat, fuel, late, .. } => {
                    let standing = self.seat(*seat);
                    add(&mut standing.fuel, *fuel);
                    add(&mut standing.late_calls, *late > 0);
                }
                _ => {}
            }
            let (seat, script) = match record.script_change() {
                Some((seat, ScriptChange::Load(it) | ScriptChange::Fork(it))) => (seat, Some(it)),
                Some((seat, ScriptChange::Unload)) => (seat, None),
                _ => continue,
            };
            self.seat(seat);
            self.scripts[seat.index()] = script.cloned();
        }
        for (seat, mut fault) in log.all_faults() {
            if self.seat(seat).faults.len() < Standing::MAX_FAULTS {
                self.fault_bytes += fault.text_bytes() as u64;
            }
            if self.fault_bytes > MAX_FAULT_BYTES {
                fault = Fault::new(fault.kind, "");
            }
            let standing = self.seat(seat);
            add(&mut standing.fault_count, 1u8);
            if standing.faults.len() < Standing::MAX_FAULTS {
                standing.faults.push(FaultReport { tick: log.tick, fault });
            }
        }
    }

    /// Counts the fleets and their actions, straight after the world's step.
    pub fn count_play(&mut self, world: &World) {
        if world.tick() == 0 {
            return;
        }
        for (player, seat) in world.players.iter().zip((0..).map(Seat)).skip(1) {
            add(&mut self.bot_ticks, world.fleet(seat));
            add(&mut self.seat(seat).actions, player.attempts);
        }
        for failures in world.failures().chunk_by(|one, next| one.0 == next.0) {
            let Sender::Script(seat) = failures[0].0 else { continue };
            let standing = self.seat(seat);
            failures.iter().for_each(|(_, it)| standing.count_failure(it.op, it.reason, 1));
        }
    }

    pub fn summary(&self, header: &Header, world: &World) -> Summary {
        let teams = world.teams();
        let ranks = ranks(world.players().map(|it| (Some(it.seat) == world.winner(), it.score)));
        let players = world.players().zip(ranks).map(|(player, rank)| {
            let team = teams.iter().position(|team| team.seats.contains(&player.seat));
            let mut standing = self.seats.get(player.seat.index()).cloned().unwrap_or_default();
            standing.score = player.score;
            standing.rank = team.map_or(rank, |team| teams[team].rank);
            standing.team = team;
            standing.fleet = world.fleet(player.seat);
            standing
        });
        let params = world.players().map(|player| {
            let script = self.scripts.get(player.seat.index()).and_then(Option::as_ref);
            script.map(|script| script.params.clone()).unwrap_or_default()
        });
        Summary {
            level: header.level.clone(),
            seed: header.seed,
            ticks: world.tick(),
            hash: world.hash(),
            bot_ticks: self.bot_ticks,
            level_fuel: self.seats.first().map_or(0, |level| level.fuel),
            outcome: world.outcome().cloned(),
            players: players.collect(),
            params: params.collect(),
            teams,
        }
    }
}
