//! A game's result by side. A side is the seats of one entrant, which has one name in them all.

use std::cmp::Reverse;

use orebit_core::Standing;
use orebit_core::abi::Seat;

use crate::job::{Job, Score, Unloaded};
use crate::seats::number_sides;

impl Job {
    /// Each seat's side. Sides count from 0, in the order of their first seats.
    pub fn sides(&self) -> Vec<usize> {
        number_sides(self.seats.iter().map(|player| &player.name))
    }

    /// Of a list by seat, the item of each side's first seat.
    pub fn by_side<T>(&self, by_seat: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut firsts = Vec::new();
        for (item, side) in by_seat.into_iter().zip(self.sides()) {
            if side == firsts.len() {
                firsts.push(item);
            }
        }
        firsts
    }

    /// Each side's entrant.
    pub fn names(&self) -> Vec<String> {
        self.by_side(self.seats.iter().map(|player| player.name.clone()))
    }

    /// Each side's sums, with its rank and its first unloading.
    pub fn side_scores(&self, by_seat: &[Score]) -> Vec<Score> {
        let mut sums: Vec<Score> = Vec::new();
        for (seat, side) in by_seat.iter().zip(self.sides()) {
            let Some(sum) = sums.get_mut(side) else {
                sums.push(*seat);
                continue;
            };
            sum.score = sum.score.saturating_add(seat.score);
            sum.fuel = sum.fuel.saturating_add(seat.fuel);
            sum.faults = sum.faults.saturating_add(seat.faults);
            sum.unloaded = sum.unloaded.into_iter().chain(seat.unloaded).min_by_key(|it| it.tick);
        }
        sums
    }
}

/// Each seat's score, with its side's rank. Sides rank as a match ranks players and teams: the
/// winner's first, and then by summed score. But one that had a seat unloaded ranks below every
/// side that played on whole after that.
pub(crate) fn seat_scores(
    players: &[Standing],
    winner: Option<Seat>,
    sides: &[usize],
    unloaded: &[(Seat, Unloaded)],
) -> Vec<Score> {
    let seats = || players.iter().zip((1..).map(Seat)).zip(sides);
    let shortfall = |side: usize| {
        let own = || seats().filter(|(_, other)| **other == side).map(|(own, _)| own);
        let has = |seat: Seat| own().any(|(_, own)| own == seat);
        let turn = unloaded.iter().position(|&(seat, _)| has(seat));
        let sum = own().fold(0, |sum, (player, _)| player.score.saturating_add(sum));
        (turn.map_or(0, |turn| unloaded.len() - turn), !winner.is_some_and(has), Reverse(sum))
    };
    let count = sides.iter().max().map_or(0, |last| last + 1);
    let shortfalls: Vec<_> = (0..count).map(shortfall).collect();
    let score = |((player, seat), &side): ((&Standing, Seat), &usize)| Score {
        score: player.score,
        rank: 1 + shortfalls.iter().filter(|&other| *other < shortfalls[side]).count() as u32,
        fuel: player.fuel,
        faults: player.fault_count,
        unloaded: unloaded.iter().find(|(other, _)| *other == seat).map(|&(_, how)| how),
    };
    seats().map(score).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::Limit;

    fn ranks(sides: [usize; 4], scores: [i64; 4], winner: Option<u16>, out: &[u16]) -> Vec<u32> {
        let players = scores.map(|score| {
            let mut player = Standing::default();
            player.score = score;
            player
        });
        let unload = |&seat: &u16| (Seat(seat), Unloaded { tick: 9, by: Limit::Log });
        let unloaded: Vec<_> = out.iter().map(unload).collect();
        let scores = seat_scores(&players, winner.map(Seat), &sides, &unloaded);
        scores.iter().map(|score| score.rank).collect()
    }

    #[test]
    fn the_first_seat_to_be_unloaded_comes_last_and_the_others_keep_their_order() {
        let ranks = |unloaded| ranks([0, 1, 2, 3], [9, 5, 5, 1], None, unloaded);
        assert_eq!(ranks(&[]), [1, 2, 2, 4]);
        assert_eq!(ranks(&[1]), [4, 1, 1, 3]);
        assert_eq!(ranks(&[1, 3]), [4, 1, 3, 2]);
    }

    #[test]
    fn a_side_has_its_seats_sum_their_verdict_and_their_unloading() {
        let ranks = |scores, winner, unloaded| ranks([0, 1, 0, 1], scores, winner, unloaded);
        assert_eq!(ranks([9, 5, 0, 5], None, &[]), [2, 1, 2, 1]);
        assert_eq!(ranks([9, 5, 1, 5], None, &[]), [1, 1, 1, 1]);
        assert_eq!(ranks([9, 5, 0, 5], Some(3), &[]), [1, 2, 1, 2]);
        assert_eq!(ranks([0, 5, 0, 5], Some(2), &[4]), [1, 2, 1, 2]);
        assert_eq!(ranks([0, 5, 0, 5], None, &[4, 1, 3, 2]), [1, 2, 1, 2]);
    }
}
