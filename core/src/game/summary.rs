//! A match's result. A live match and a replay count it with the same code, from the log.

use orebit_abi::{Op, Reason, Seat};

use crate::command::Sender;
use crate::log::{Header, Record, TickLog};
use crate::script::Fault;
use crate::world::{Outcome, World};

/// Past this much text from all seats, faults are listed without theirs.
const MAX_FAULT_BYTES: u64 = 64 << 20;

/// A fault, and when it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
#[non_exhaustive]
pub struct FaultReport {
    /// The tick that the script was deciding.
    pub tick: u64,
    /// What went wrong.
    pub fault: Fault,
}

/// How one player has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
#[non_exhaustive]
pub struct Standing {
    /// Its name. Untrusted.
    pub name: String,
    /// Its bank plus the level's adjustments.
    pub score: i64,
    /// 1 for the best. Tied players share a rank.
    pub rank: u32,
    /// How many bots it has.
    pub fleet: u32,
    /// The fuel that its script was charged.
    pub fuel: u64,
    /// Its first [`Standing::MAX_FAULTS`] faults.
    pub faults: Vec<FaultReport>,
    /// How many faults it had in all.
    pub fault_count: u64,
    /// How many of its calls ran over budget.
    pub late_calls: u64,
    /// How many actions its script tried.
    pub actions: u64,
    /// How often each action failed for each reason, by [`failure_index`].
    failure_counts: Vec<u64>,
}

impl Standing {
    /// The most faults that are listed, so that an endless match needs bounded memory.
    pub const MAX_FAULTS: usize = 1000;

    /// How often its script's actions failed for each reason, the most common first.
    pub fn failures(&self) -> Vec<(Op, Reason, u64)> {
        let pairs =
            Op::ALL.iter().flat_map(|&op| Reason::ALL.iter().map(move |&reason| (op, reason)));
        let counted = pairs.filter_map(|(op, reason)| {
            let count = *self.failure_counts.get(failure_index(op as u8, reason as u8))?;
            (count > 0).then_some((op, reason, count))
        });
        let mut failures: Vec<_> = counted.collect();
        failures.sort_by_key(|&(op, reason, count)| (std::cmp::Reverse(count), op, reason));
        failures
    }
}

fn failure_index(op: u8, reason: u8) -> usize {
    usize::from(op) * (Reason::ALL.len() + 1) + usize::from(reason)
}

/// A match's result so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The level's name.
    pub level: String,
    /// The seed.
    pub seed: u64,
    /// The latest tick.
    pub ticks: u64,
    /// The state hash.
    pub hash: u64,
    /// The players' living bots, summed over the ticks from 1.
    pub bot_ticks: u64,
    /// The fuel that the level's script burned.
    pub level_fuel: u64,
    /// How the level ended the match, if it did.
    pub outcome: Option<Outcome>,
    /// Each seat's standing, from seat 1.
    pub players: Vec<Standing>,
}

/// What the world does not keep: the running totals.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
pub(crate) struct Tally {
    /// From the level's.
    seats: Vec<Standing>,
    bot_ticks: u64,
    fault_bytes: u64,
}

impl Tally {
    fn seat(&mut self, seat: Seat) -> &mut Standing {
        if self.seats.len() <= seat.index() {
            self.seats.resize_with(seat.index() + 1, Standing::default);
        }
        &mut self.seats[seat.index()]
    }

    /// Starts a seat's totals afresh for another name: one player's faults and fuel are not the next's.
    pub fn give_seat(&mut self, seat: Seat, name: &str) {
        if self.seat(seat).name != name {
            *self.seat(seat) = Standing { name: name.into(), ..Standing::default() };
        }
    }

    /// Counts a tick's log, but for its joins.
    pub fn count(&mut self, log: &TickLog) {
        for record in &log.records {
            match record {
                Record::Fork(seat, script) => self.give_seat(*seat, &script.name),
                Record::Call { seat, fuel, late, .. } => {
                    let standing = self.seat(*seat);
                    standing.fuel = standing.fuel.saturating_add(*fuel);
                    standing.late_calls += u64::from(*late > 0);
                }
                _ => {}
            }
        }
        for (seat, mut fault) in log.all_faults() {
            if self.seat(seat).faults.len() < Standing::MAX_FAULTS {
                self.fault_bytes += fault.text_bytes() as u64;
            }
            if self.fault_bytes > MAX_FAULT_BYTES {
                fault = Fault::new(fault.kind, "");
            }
            let standing = self.seat(seat);
            standing.fault_count += 1;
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
            self.bot_ticks += u64::from(world.fleet(seat));
            self.seat(seat).actions += u64::from(player.attempts);
        }
        for (sender, failure) in world.failures() {
            let Sender::Script(seat) = *sender else { continue };
            let (counts, index) =
                (&mut self.seat(seat).failure_counts, failure_index(failure.op, failure.reason));
            if counts.len() <= index {
                counts.resize(index + 1, 0);
            }
            counts[index] += 1;
        }
    }

    pub fn summary(&self, header: &Header, world: &World) -> Summary {
        let winner = world.outcome().and_then(|outcome| outcome.winner);
        let merits: Vec<_> =
            world.players().map(|player| (Some(player.seat) == winner, player.score)).collect();
        let players = world.players().zip(&merits).map(|(player, merit)| Standing {
            score: player.score,
            rank: 1 + merits.iter().filter(|other| *other > merit).count() as u32,
            fleet: world.fleet(player.seat),
            ..self.seats.get(player.seat.index()).cloned().unwrap_or_default()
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
        }
    }
}
