//! A match's result.

use orebit_abi::{Failure, Op, Reason, Rules, Seat, TeamId};

use crate::script::Fault;
use crate::world::{Outcome, World};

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

    /// The codes of each op and reason that it has had, the level's reasons last, and how often.
    #[cfg(feature = "store")]
    pub(crate) fn failures_by_code(&self) -> impl Iterator<Item = (u8, u8, u64)> {
        let plain = self.failures().into_iter().filter(|failure| failure.1 != Reason::Refused);
        let mut plain: Vec<_> =
            plain.map(|(op, reason, count)| (op as u8, reason as u8, count)).collect();
        plain.sort_unstable();
        plain.into_iter().chain(self.refusal_counts.iter().copied())
    }

    #[inline]
    pub(crate) fn count_failure(&mut self, op: u8, reason: u8, times: u64) {
        let index = failure_index(op, reason);
        if self.failure_counts.len() <= index {
            self.failure_counts.resize(index + 1, 0);
        }
        add(&mut self.failure_counts[index], times);
        if reason >= Reason::Refused as u8 {
            match self.refusal_counts.iter_mut().find(|it| (it.0, it.1) == (op, reason)) {
                Some((.., count)) => add(count, times),
                None => self.refusal_counts.push((op, reason, times)),
            }
        }
    }
}

/// A total that comes from a keyframe can be anything.
pub(super) fn add(total: &mut u64, more: impl Into<u64>) {
    *total = total.saturating_add(more.into());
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
pub(super) fn ranks(merits: impl Iterator<Item = (bool, i64)>) -> Vec<u32> {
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

    pub(super) fn winner(&self) -> Option<Seat> {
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
    /// The parameters of each of those seats' scripts. Untrusted.
    pub params: Vec<Vec<(String, String)>>,
    /// Each team's standing, if the game has teams.
    pub teams: Vec<TeamStanding>,
}
