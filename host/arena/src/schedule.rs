//! Who meets whom, in which seats and on which seeds. Nothing here depends on when games finish.

use crate::job::{Job, Player};
use crate::setup::Setup;

/// Those who meet, as places in the field, in rising order.
pub(crate) type Pairing = Vec<usize>;

/// Every way to choose `players` of a field.
pub(crate) fn round_robin(field: usize, players: usize) -> Vec<Pairing> {
    (0..players).fold(vec![Vec::new()], |starts: Vec<Pairing>, _| {
        let extend = |start: Pairing| {
            let first = start.last().map_or(0, |last| last + 1);
            (first..field).map(move |next| [&start[..], &[next]].concat())
        };
        starts.into_iter().flat_map(extend).collect()
    })
}

/// Those of a round robin that have `challenger` in them.
pub(crate) fn gauntlet(field: usize, players: usize, challenger: usize) -> Vec<Pairing> {
    let mut pairings = round_robin(field - 1, players - 1);
    for pairing in &mut pairings {
        pairing.iter_mut().for_each(|place| *place += usize::from(*place >= challenger));
        pairing.insert(pairing.partition_point(|&place| place < challenger), challenger);
    }
    pairings
}

/// Pairings for all who have none in `seated`, from the best rated down. Each gets the rivals that
/// it has met least, and of those the nearest in rating. Nobody sits out: a short last pairing is
/// filled with entrants who then play twice.
pub(crate) fn by_rating(
    ratings: &[f64],
    meetings: impl Fn(usize, usize) -> u32,
    seated: &[Pairing],
    players: usize,
) -> Vec<Pairing> {
    let mut busy = vec![false; ratings.len()];
    seated.iter().flatten().for_each(|&place| busy[place] = true);
    let mut order: Vec<usize> = (0..ratings.len()).collect();
    order.sort_by(|&a, &b| ratings[b].total_cmp(&ratings[a]));
    let mut pairings = Vec::new();
    for &first in &order {
        if busy[first] {
            continue;
        }
        let mut pairing = vec![first];
        for _ in 1..players {
            let cost = |&&rival: &&usize| {
                let met: u32 = pairing.iter().map(|&place| meetings(place, rival)).sum();
                // Floats that are not negative sort as their bits do.
                (busy[rival], met, (ratings[first] - ratings[rival]).abs().to_bits())
            };
            let rival = order.iter().filter(|rival| !pairing.contains(rival)).min_by_key(cost);
            pairing.extend(rival);
        }
        pairing.iter().for_each(|&place| busy[place] = true);
        pairing.sort_unstable();
        pairings.push(pairing);
    }
    pairings
}

/// A round's games, each with the places of those in its seats. Every pairing plays its first game
/// before any plays its second, so that ratings, which are updated in this order, favour nobody.
pub(crate) fn games<'a>(
    setup: &'a Setup,
    field: &'a [Player],
    round: u32,
    pairings: &'a [Pairing],
) -> impl Iterator<Item = (Job, Vec<usize>)> + 'a {
    let seats = setup.seats();
    let game = move |number: usize, pairing: &Pairing| {
        let map = number / setup.players;
        let turn = number % setup.players;
        // With the modules in it, nobody can write a bot for a map that a replay has shown.
        let members: Vec<&Player> = pairing.iter().map(|&place| &field[place]).collect();
        let seed = setup.secret.derive_seed(&(round, map, members));
        let mut places = pairing.clone();
        // Neighbours change from map to map, and on one map each takes every side.
        places[1..].rotate_left(map % (setup.players - 1));
        places.rotate_left(turn);
        let places: Vec<usize> = seats.sides().iter().map(|&side| places[side]).collect();
        let players = places.iter().map(|&place| field[place].clone()).collect();
        (Job::new(&setup.terms, seed, players), places)
    };
    (0..setup.games as usize)
        .flat_map(move |number| pairings.iter().map(move |pairing| (number, pairing)))
        .map(move |(number, pairing)| game(number, pairing))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_robin_has_every_group_once() {
        assert_eq!(round_robin(3, 2), [[0, 1], [0, 2], [1, 2]]);
        assert_eq!(round_robin(7, 4).len(), 35);
    }

    #[test]
    fn a_gauntlet_is_one_entrants_part_of_a_round_robin() {
        for (players, challenger) in [(2, 0), (2, 5), (4, 2)] {
            let mut own = round_robin(6, players);
            own.retain(|pairing| pairing.contains(&challenger));
            assert_eq!(gauntlet(6, players, challenger), own);
        }
    }

    #[test]
    fn rounds_pair_neighbours_avoid_rematches_and_leave_nobody_out() {
        let ratings = [10.0, 40.0, 20.0, 39.0, 5.0];
        assert_eq!(by_rating(&ratings, |_, _| 0, &[], 2), [[1, 3], [0, 2], [0, 4]]);
        assert_eq!(by_rating(&ratings, |a, b| u32::from((a, b) == (1, 3)), &[], 2)[0], [1, 2]);
        assert_eq!(by_rating(&ratings, |_, _| 0, &[vec![0, 1], vec![3, 4]], 2), [[0, 2]]);
    }
}
