use std::collections::BTreeSet;

use orebit_core::abi::{EventKind, Seat, Terrain};
use orebit_core::{IVec2, MatchError, World};
use orebit_sdk::Place;

use crate::{bot, draw, places, play, seats, start, start_in};

fn refusal(settings: &str) -> String {
    match start_in(orebit_levels::link(), "mining", 1, settings, seats(2)) {
        Err(MatchError::Refused(message)) => message,
        other => panic!("{settings} was not refused: {:?}", other.err()),
    }
}

/// Asserts that a mirror maps the world onto itself, with seat `n` turned into `seats[n]`.
pub fn assert_symmetric(world: &World, flip_x: bool, flip_y: bool, seats: &[u16]) {
    let last = world.size() - 1;
    for at in places(world) {
        let image = IVec2::select([flip_x, flip_y].into(), last - at, at);
        assert_eq!(world.tile(at), world.tile(image), "at {at}{}", draw(world));
        assert_eq!(
            world.occupant(at).map(|e| (e.kind, e.flags, e.health, seats[e.owner.index()])),
            world.occupant(image).map(|e| (e.kind, e.flags, e.health, e.owner.0)),
            "at {at}{}",
            draw(world)
        );
    }
}

#[test]
fn two_and_four_players_start_alike_at_even_and_odd_sizes() {
    // 301 and 302 are written in more than one strip.
    for (seed, size) in (0..).zip([16, 17, 31, 50, 64, 65, 301, 302]) {
        for more in ["", "bots=20 creatures=5"] {
            let settings = format!("size={size} {more}");
            let two = start("mining", seed, &settings, seats(2));
            assert_symmetric(two.world(), true, true, &[0, 2, 1]);
            let four = start("mining", seed, &settings, seats(4));
            assert_symmetric(four.world(), true, true, &[0, 2, 1, 4, 3]);
            assert_symmetric(four.world(), true, false, &[0, 3, 4, 1, 2]);
        }
    }
}

#[test]
fn every_player_gets_a_home_and_its_bots_and_the_creatures_are_shared_evenly() {
    for (players, creatures) in [(1, 5), (2, 6), (3, 5), (4, 8)] {
        let game = start("mining", 3, "bots=50 creatures=5", seats(players));
        let world = game.world();
        for seat in (1..=players as u16).map(Seat) {
            assert_eq!(world.fleet(seat), 50);
            assert_eq!(world.owned_by(seat).filter(|entity| entity.is_home()).count(), 1);
        }
        assert_eq!(world.owned_by(Seat::LEVEL).count(), creatures);
    }
}

#[test]
fn the_most_bots_and_creatures_fit_together_at_every_small_size() {
    for size in 16..=70 {
        let quarter = (size / 2) * (size / 2);
        let (bots, creatures) = (quarter / 2, quarter / 32 * 4);
        let settings = format!("size={size} bots={bots} creatures={creatures}");
        let mut game = start("mining", size, &settings, seats(4));
        play(&mut game, 1);
        assert_eq!(game.world().entities().count() as u64, 4 * (bots + 1) + creatures);
    }
}

#[test]
fn fifty_thousand_bots_each_fit_a_large_map() {
    let mut game = start("mining", 1, "size=640 bots=50000", seats(2));
    play(&mut game, 1);
    assert_eq!([1, 2].map(|seat| game.world().fleet(Seat(seat))), [50_000; 2]);
}

#[test]
fn what_does_not_fit_is_refused_with_a_size_that_would_do() {
    assert_eq!(
        refusal("bots=513"),
        "bots=513 does not fit a map of size 64, which takes at most 512: \
         lower it, or set size=66 or more"
    );
    assert!(refusal("size=16 creatures=9").starts_with("creatures=9 does not fit"));
}

#[test]
fn the_middle_is_rich_and_can_be_walked_to() {
    let mut maps = BTreeSet::new();
    for seed in 0..20 {
        let game = start("mining", seed, "bots=0 creatures=0", seats(1));
        let world = game.world();
        let (home, middle) = (world.entities().next().unwrap().at.xy().into(), world.size() / 2);
        let ore_around = |centre: IVec2| -> u32 {
            let near = places(world).filter(|at| at.steps_to(centre) <= 8);
            near.map(|at| world.tile(at).unwrap().ore).sum()
        };
        let (poor, rich) = (ore_around(home), ore_around(middle));
        assert!(poor > 0 && rich > 3 * poor, "seed {seed}: {poor} at home, {rich} in the middle");

        let (mut reached, mut open) = (BTreeSet::new(), vec![home]);
        while let Some(at) = open.pop() {
            let floor = world.tile(at).is_some_and(|tile| tile.terrain() == Terrain::Floor);
            if floor && reached.insert(at.to_array()) {
                open.extend(at.neighbours());
            }
        }
        assert!(reached.contains(&middle.to_array()), "seed {seed}{}", draw(world));
        maps.insert(draw(world));
    }
    assert_eq!(maps.len(), 20);
}

#[test]
fn guards_bite_those_who_mine_the_middle_and_keep_off_the_homes() {
    let mut bites = 0;
    for seed in 0..3 {
        let miners = vec![bot::<orebit_bot_miner::Miner>(), bot::<orebit_bot_miner::Miner>()];
        let mut game = start("mining", seed, "", miners);
        while !game.is_over() {
            game.step().unwrap();
            let world = game.world();
            let by_guard = |id| world.entity(id).is_some_and(|by| by.owner == Seat::LEVEL);
            let blows = world.events().iter().filter(|e| e.kind() == Some(EventKind::Damaged));
            bites += blows.filter(|blow| by_guard(blow.other)).count();
            for guard in world.owned_by(Seat::LEVEL) {
                assert!(IVec2::from(guard.at.xy()).steps_to(world.size() / 2) < 32);
            }
        }
    }
    assert!(bites > 0);
}
