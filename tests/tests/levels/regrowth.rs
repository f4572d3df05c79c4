//! How ore returns on `frontier`.

use orebit_core::abi::{Command, EventKind, Node, Pos, Queue, Seat, Tile};
use orebit_core::{Entrant, IVec2, Match, Sender};

use crate::frontier::{operate, restart, set_weather};
use crate::{PLAYER, places, play, seats, start};

/// Every tile has one turn in this many ticks.
const CYCLE_TICKS: u64 = 768;

fn built_in(name: &str) -> Entrant {
    orebit_ladder::entrant(name).unwrap()
}

/// The seeds from 1 up to `OREBIT_SEEDS`, or only the first.
fn seeds() -> impl Iterator<Item = u64> {
    1..=std::env::var("OREBIT_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// Plays on, and gives what that adds to the sum of the scores.
fn earn(game: &mut Match, ticks: u64) -> i64 {
    let total = |game: &Match| game.world().players().map(|player| player.score).sum::<i64>();
    let before = total(game);
    play(game, ticks);
    total(game) - before
}

fn tiles(game: &Match) -> Vec<Tile> {
    places(game.world()).map(|at| game.world().tile(at).unwrap()).collect()
}

fn ore(game: &Match) -> u32 {
    tiles(game).iter().map(|tile| tile.ore).sum()
}

/// Plays on with no meteors, whose ore would be taken for regrowth.
fn play_clear(game: &mut Match, ticks: u64) {
    for tick in 0..ticks {
        if tick % 100 == 0 {
            set_weather(game, "clear");
        }
        play(game, 1);
    }
}

/// Orders the whole map written, with one tile for all or one for each.
fn cover(game: &mut Match, tiles: &[Tile]) {
    let size = game.world().size();
    let order = Command::set_tiles(Pos::new(0, 0), Pos::new(size.x as _, size.y as _), tiles);
    game.submit(Sender::Operator, Queue::Tick, order.nodes()).unwrap();
}

/// Seats a new player as a server does: once the seat is cleared, and with an empty bank.
fn join_afresh(game: &mut Match, entrant: Entrant) {
    play(game, 2);
    assert_eq!(game.world().owned_by(PLAYER).count(), 0);
    let bank = game.world().players().next().unwrap().bank;
    game.join(PLAYER, entrant).unwrap();
    operate(game, Node::grant(PLAYER, -i32::try_from(bank).unwrap()));
    play(game, 1);
}

#[test]
fn two_foremen_earn_late_at_least_half_of_what_they_earned_at_first() {
    for seed in seeds() {
        let foremen = vec![built_in("foreman"), built_in("foreman")];
        let mut game = start("frontier", seed, "size=72", foremen);
        let early = earn(&mut game, 2000);
        play(&mut game, 17_000);
        let late = earn(&mut game, 2000);
        println!("earned on seed {seed}: {early} at first, {late} late");
        assert!(early > 500_000 && late >= early / 2, "seed {seed}: {early}, then {late}");
    }
}

#[test]
fn a_newcomer_on_a_used_plot_earns_about_what_its_first_owner_did() {
    for seed in seeds() {
        let mut game = start("frontier", seed, "size=72", vec![built_in("foreman")]);
        let first = earn(&mut game, 2000);
        play(&mut game, 2000);
        let [at_once, stripped] = [false, true].map(|strip| {
            game.leave(PLAYER).unwrap();
            if strip {
                let bare: Vec<_> = tiles(&game).iter().map(|tile| tile.with_ore(0)).collect();
                cover(&mut game, &bare);
            }
            join_afresh(&mut game, built_in("foreman"));
            earn(&mut game, 2000)
        });
        println!("earned on seed {seed}: {first} first, {at_once} next, {stripped} from no ore");
        let fair = first * 85 / 100..first * 115 / 100;
        assert!(fair.contains(&at_once) && fair.contains(&stripped), "seed {seed}");
    }
}

#[test]
fn a_player_who_does_nothing_earns_nothing_in_any_weather() {
    for seed in seeds() {
        let players = vec![built_in("idle"), built_in("idle")];
        let mut game = start("frontier", seed, "size=72 wildlife=300", players);
        // So ore returns under the bots and the bases too.
        cover(&mut game, &[Tile::FLOOR]);
        for weather in ["clear", "rain", "meteors"].repeat(14) {
            set_weather(&mut game, weather);
            assert_eq!(earn(&mut game, 500), 0, "seed {seed}, {weather}");
        }
        assert!(game.world().entities().all(|entity| entity.cargo == 0));
        assert!(ore(&game) > 500_000);
    }
}

#[test]
fn ore_returns_to_what_the_seed_laid_and_nothing_else_changes() {
    let mut game = start("frontier", 1, "size=72 wildlife=0", seats(1));
    // Nobody's home has been dug out of this one.
    let laid = tiles(&start("frontier", 1, "size=72 wildlife=0", Vec::new()));
    let entities = |game: &Match| game.world().owned_by(PLAYER).copied().collect::<Vec<_>>();
    let before = entities(&game);
    let cases = [(Tile::FLOOR, true), (Tile::FLOOR.with_ore(9000), false)];
    for (ground, grows) in cases {
        cover(&mut game, &[ground]);
        play_clear(&mut game, CYCLE_TICKS + 2);
        let expected = |tile: &Tile| if grows { ground.with_ore(tile.ore) } else { ground };
        assert!(tiles(&game) == laid.iter().map(expected).collect::<Vec<_>>());
        assert_eq!(entities(&game), before);
    }

    cover(&mut game, &[Tile::WALL]);
    play_clear(&mut game, CYCLE_TICKS + 2);
    assert_eq!(ore(&game), 0);
}

#[test]
fn ore_returns_only_round_plots_that_are_held_or_were_left_with_a_score() {
    let mut game = start("frontier", 1, "size=168 wildlife=0", seats(2));
    cover(&mut game, &[Tile::FLOOR]);
    play(&mut game, 1);
    let home = game.world().owned_by(PLAYER).find(|entity| entity.is_home()).unwrap().at;
    let plot = IVec2::new(home.x.into(), home.y.into()) / 24;
    operate(&mut game, Node::grant(PLAYER, 1));
    game.leave(Seat(2)).unwrap();
    play(&mut game, 1);
    game.leave(PLAYER).unwrap();
    cover(&mut game, &[Tile::FLOOR]);
    play_clear(&mut game, CYCLE_TICKS + 2);
    let with_ore = places(game.world()).filter(|&at| game.world().tile(at).unwrap().ore > 0);
    let mut plots: Vec<_> = with_ore.map(|at| (at / 24 - plot).to_array()).collect();
    plots.sort();
    plots.dedup();
    assert_eq!(plots, (0..9).map(|n| [n / 3 - 1, n % 3 - 1]).collect::<Vec<_>>());
}

#[test]
fn leaving_and_joining_again_brings_no_more_ore_than_staying() {
    let [mut stays, mut returns] = [(); 2].map(|()| {
        let mut game = start("frontier", 1, "size=72 wildlife=0", seats(1));
        cover(&mut game, &[Tile::FLOOR]);
        game
    });
    for _ in 0..100 {
        play_clear(&mut stays, 8);
        play_clear(&mut returns, 5);
        returns.leave(PLAYER).unwrap();
        join_afresh(&mut returns, Entrant::unscripted("back"));
        assert!(tiles(&returns).iter().zip(tiles(&stays)).all(|(a, b)| a.ore <= b.ore));
    }
    assert!(ore(&returns) > 0);
}

#[test]
fn restarts_change_nothing_of_the_regrowth() {
    // A restart puts creatures to sleep, which would change how their fights go.
    let [mut steady, mut restarted] = [(); 2].map(|()| {
        start("frontier", 2, "size=96 wildlife=0", vec![built_in("foreman"), built_in("miner")])
    });
    let mut ore_on_leaving = 0;
    for tick in 0..3000 {
        if tick == 1510 {
            ore_on_leaving = ore(&steady);
            for seat in [1, 2].map(Seat) {
                steady.leave(seat).unwrap();
                restarted.leave(seat).unwrap();
            }
        }
        if tick % 50 == 0 {
            restart(&mut restarted);
        }
        play(&mut steady, 1);
        play(&mut restarted, 1);
        assert_eq!(steady.world().hash(), restarted.world().hash(), "tick {tick}");
    }
    assert!(ore(&restarted) > ore_on_leaving + 100_000);
}

#[test]
fn no_tile_is_written_while_nobody_mines() {
    let mut game = start("frontier", 1, "size=240 wildlife=0", seats(100));
    // Making room for the homes took a little ore.
    play_clear(&mut game, CYCLE_TICKS + 1);
    for _ in 0..CYCLE_TICKS {
        if game.world().tick().is_multiple_of(100) {
            set_weather(&mut game, "clear");
        }
        play(&mut game, 1);
        assert!(game.world().events().iter().all(|it| it.kind() != Some(EventKind::TilesSet)));
    }
}
