//! A match's result. A live match and a replay count it with the same code, from the log.

use orebit_abi::{Failure, Op, Reason, Rules, Seat, TeamId};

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
    /// What the level has awarded it, plus its bank unless the rules keep the two apart.
    pub score: i64,
    /// 1 for the best. Tied players share a rank. In a game with teams it is its team's.
    pub rank: u32,
    /// Its team's place in [`Summary::teams`], if the game has teams.
    pub team: Option<usize>,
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
    /// The level's refusals among those: an op's code, a reason's code, and how often.
    refusal_counts: Vec<(u8, u8, u64)>,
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

    /// [`Self::failures`] in words, with each of the level's own reasons apart. Those are untrusted.
    pub fn explain_failures<'a>(&self, rules: &'a Rules) -> Vec<(Op, &'a str, u64)> {
        let plain = self.failures().into_iter().filter(|failure| failure.1 != Reason::Refused);
        let plain = plain.map(|(op, reason, count)| (op, reason.name(), count));
        let refused = self.refusal_counts.iter().filter_map(|&(op, reason, count)| {
            let failure = Failure { op, reason, ..Failure::default() };
            Some((failure.op()?, rules.explain(&failure), count))
        });
        let mut failures: Vec<_> = plain.chain(refused).collect();
        failures.sort_by_key(|&(.., count)| std::cmp::Reverse(count));
        failures
    }

    fn count_refusal(&mut self, &Failure { op, reason, .. }: &Failure) {
        match self.refusal_counts.iter_mut().find(|it| (it.0, it.1) == (op, reason)) {
            Some((.., count)) => *count += 1,
            None => self.refusal_counts.push((op, reason, 1)),
        }
    }
}

fn failure_index(op: u8, reason: u8) -> usize {
    // The level's own reasons count as one, in the place that no other code has.
    let reason = if reason >= Reason::Refused as u8 { 0 } else { reason };
    usize::from(op) * Reason::ALL.len() + usize::from(reason)
}

/// How one team has done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamStanding {
    /// Its row in the rules.
    pub id: TeamId,
    /// Its name. Untrusted.
    pub name: String,
    /// Its players' seats, in order.
    pub seats: Vec<Seat>,
    /// The sum of their scores.
    pub score: i64,
    /// 1 for the best. Tied teams share a rank, and the team of a named winner ranks first.
    pub rank: u32,
}

/// The rank of each of some merits: 1 for the best, and shared by equals.
fn ranks(merits: impl Iterator<Item = (bool, i64)>) -> Vec<u32> {
    let merits: Vec<_> = merits.collect();
    let rank = |merit| 1 + merits.iter().filter(|&other| other > merit).count() as u32;
    merits.iter().map(rank).collect()
}

impl World {
    /// The standing of each team that has had a player, in the rules' order.
    pub fn teams(&self) -> Vec<TeamStanding> {
        let rules = self.rules();
        let standing = |(team, id): (&orebit_abi::Team, TeamId)| {
            let players = || self.players().filter(|player| rules.team_of(player.seat) == Some(id));
            TeamStanding {
                id,
                name: team.name.clone(),
                seats: players().map(|player| player.seat).collect(),
                score: players().fold(0, |sum, player| player.score.saturating_add(sum)),
                rank: 0,
            }
        };
        let all = rules.teams.iter().zip((0..).map(TeamId)).map(standing);
        let mut teams: Vec<_> = all.filter(|team| !team.seats.is_empty()).collect();
        let has_won =
            |team: &TeamStanding| self.winner().is_some_and(|it| team.seats.contains(&it));
        let ranks = ranks(teams.iter().map(|team| (has_won(team), team.score)));
        teams.iter_mut().zip(ranks).for_each(|(team, rank)| team.rank = rank);
        teams
    }

    fn winner(&self) -> Option<Seat> {
        self.outcome()?.winner
    }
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
    /// Each team's standing, if the game has teams.
    pub teams: Vec<TeamStanding>,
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
            if failure.refusal().is_some() {
                self.seat(seat).count_refusal(failure);
            }
        }
    }

    pub fn summary(&self, header: &Header, world: &World) -> Summary {
        let teams = world.teams();
        let ranks = ranks(world.players().map(|it| (Some(it.seat) == world.winner(), it.score)));
        let players = world.players().zip(ranks).map(|(player, rank)| {
            let team = teams.iter().position(|team| team.seats.contains(&player.seat));
            Standing {
                score: player.score,
                rank: team.map_or(rank, |team| teams[team].rank),
                team,
                fleet: world.fleet(player.seat),
                ..self.seats.get(player.seat.index()).cloned().unwrap_or_default()
            }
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
            teams,
        }
    }
}
