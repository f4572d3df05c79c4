use std::collections::BTreeSet;

use orebit_bot_champion::Champion;
use orebit_bot_miner::Miner;
use orebit_core::abi::{Seat, Terrain};
use orebit_core::{Entrant, IVec2, World};
use orebit_harness::Playtest;
use orebit_sdk::Place;

use crate::mining::assert_symmetric;
use crate::{bot, places, play, seats, start};

fn value(world: &World, name: &str) -> i64 {
    world.value(Seat::LEVEL, world.rules().value_named(name).unwrap())
}

fn all_ore(world: &World) -> i64 {
    places(world).map(|at| i64::from(world.tile(at).unwrap().ore)).sum()
}

fn land(world: &World) -> [i64; 3] {
    ["home-ore", "middle-ore", "hardness"].map(|name| value(world, name))
}

#[test]
fn every_seat_starts_alike_on_each_of_three_lands() {
    let mut drawn = BTreeSet::new();
    for seed in 0..20 {
        let two = start("expedition", seed, "", seats(2));
        assert_symmetric(two.world(), true, true, &[0, 2, 1]);
        let four = start("expedition", seed, "", seats(4));
        assert_symmetric(four.world(), true, false, &[0, 3, 4, 1, 2]);
        drawn.insert(land(two.world()));
    }
    let named = ["land=basin", "land=lode", "land=granite"];
    let named = named.map(|setting| land(start("expedition", 1, setting, seats(2)).world()));
    assert_eq!((drawn.len(), drawn), (3, BTreeSet::from(named)));
}

#[test]
fn each_strike_falls_as_it_was_foretold() {
    for seed in 0..6 {
        let mut game = start("expedition", seed, "", seats(1 + seed as usize % 4));
        let homes = game.world().entities().filter(|entity| entity.is_home());
        let homes: Vec<_> = homes.map(|home| IVec2::from(home.at.xy())).collect();
        let total = all_ore(game.world()) + value(game.world(), "ore-to-come");
        for tick in (250..600).step_by(50) {
            let wait = tick - 31 - game.world().tick();
            play(&mut game, wait);
            assert!(value(game.world(), "strike-tick") < tick as i64);
            play(&mut game, 1);
            let [due, x, y, ore] = ["strike-tick", "strike-x", "strike-y", "strike-ore"]
                .map(|name| value(game.world(), name));
            assert_eq!(due, tick as i64);
            play(&mut game, 29);
            let before = all_ore(game.world());
            play(&mut game, 1);

            let world = game.world();
            assert_eq!(all_ore(world) - before, ore);
            assert_eq!(all_ore(world) + value(world, "ore-to-come"), total);
            let is_struck = |at: &IVec2| u64::from(world.tile(*at).unwrap().tag) == tick;
            let struck: Vec<_> = places(world).filter(is_struck).collect();
            assert_eq!(struck.len(), 25);
            assert!(struck.iter().all(|&at| world.tile(at).unwrap().terrain() == Terrain::Floor));
            let centre = struck.iter().sum::<IVec2>() / 25;
            assert!((centre - IVec2::new(x as i32, y as i32)).abs().max_element() <= 7);
            assert!(homes.iter().all(|home| home.steps_to(centre) >= 20));
        }
        assert_eq!(value(game.world(), "ore-to-come"), 0);
    }
}

#[test]
fn strikes_favour_neither_of_two_seats() {
    let is_nearer_seat_1 = |&seed: &u64| {
        let mut game = start("expedition", seed, "", seats(2));
        play(&mut game, 220);
        let world = game.world();
        value(world, "strike-x") + value(world, "strike-y") < i64::from(world.size().x)
    };
    let nearer = (0..200).filter(is_nearer_seat_1).count();
    assert!((75..=125).contains(&nearer), "{nearer} of 200");
}

#[test]
fn it_is_deterministic_past_the_first_strike() {
    let level = Playtest::new(orebit_levels::link).level("expedition").ticks(260);
    level.idle_player().idle_player().assert_deterministic(2);
}

#[test]
fn a_restarted_level_plays_on_as_if_nothing_had_happened() {
    let players = || vec![bot::<Champion>(), bot::<Miner>()];
    let [mut steady, mut restarted] = [(); 2].map(|()| start("expedition", 3, "", players()));
    for _ in 0..30 {
        restarted.load(Seat::LEVEL, Entrant::new("expedition", orebit_levels::link())).unwrap();
        play(&mut steady, 11);
        play(&mut restarted, 11);
        assert_eq!(steady.world().hash(), restarted.world().hash());
    }
}
