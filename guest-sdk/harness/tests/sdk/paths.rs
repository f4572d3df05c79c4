//! Searches, and walking in traffic.

use std::cell::Cell;
use std::rc::Rc;

use orebit_harness::Scenario;
use orebit_sdk::prelude::*;

use crate::robot;

#[test]
fn a_path_digs_only_where_that_is_quicker() {
    let short_way_round = "b%.\n...";
    let long_way_round = "b%.\n.#.\n.#.\n...";
    for (map, after) in [(short_way_round, ".%b\n..."), (long_way_round, "..b\n.#.\n.#.\n...")] {
        let mut run = Scenario::new(map).task(|bot| async move { bot.walk_to(ivec2(2, 0)).await });
        run.run(3);
        run.assert_map(after);
    }
}

#[test]
fn a_star_and_a_field_agree_on_random_ground() {
    let mut rng = Rng::new(5);
    for _ in 0..20 {
        let mut symbol =
            |x, y| if (x, y) == (4, 4) { 'b' } else { *rng.pick(&['.', '.', '%', '#']).unwrap() };
        let rows: Vec<String> = (0..12).map(|y| (0..12).map(|x| symbol(x, y)).collect()).collect();
        let mut run = Scenario::new(&rows.join("\n")).drive(|game| {
            let bot = robot(game, 4, 4);
            let field = bot.search().field([bot.at()]);
            let points = |path: Vec<IVec2>| {
                path.iter().map(|&at| 1 + 2 * u32::from(game.tile(at).unwrap().hardness)).sum()
            };
            for (at, _) in game.tiles_with_ore(0) {
                assert_eq!(bot.search().path_to(at).map(points), field.cost(at), "to {at}");
                assert_eq!(field.path(at).last(), field.cost(at).map(|_| bot.at()));
            }
        });
        run.step();
    }
}

/// The remembered map is kept in chunks of 32 by 32, and this one overhangs them on both axes.
#[test]
fn searches_find_the_cheapest_ways_across_chunks() {
    let mut rng = Rng::new(6);
    let mut symbol =
        |x, y| if (x, y) == (31, 32) { 'b' } else { *rng.pick(&['.', '.', '%', '#']).unwrap() };
    let rows: Vec<String> = (0..37).map(|y| (0..70).map(|x| symbol(x, y)).collect()).collect();
    let scenario = Scenario::new(&rows.join("\n")).rules(|rules| rules.cell = 64);
    let mut run = scenario.drive(|game| {
        let bot = robot(game, 31, 32);
        let field = bot.search().field([bot.at()]);
        let points = |at: IVec2| 1 + 2 * u32::from(game.tile(at).unwrap().hardness);
        let mut reached = 0;
        for (at, tile) in game.tiles_with_ore(0).into_iter().filter(|it| it.0 != bot.at()) {
            // Only the true costs make each tile its cheapest neighbour's cost plus its own.
            let cheapest = at.neighbours().into_iter().filter_map(|near| field.cost(near)).min();
            let cost = cheapest.filter(|_| tile != Tile::WALL).map(|cost| cost + points(at));
            assert_eq!(field.cost(at), cost, "at {at}");
            reached += u32::from(cost.is_some());
            if at.x % 8 == 0 {
                let path = bot.search().path_to(at);
                assert_eq!(path.map(|path| path.into_iter().map(points).sum()), cost, "to {at}");
            }
        }
        assert!(reached > 1000, "{reached}");
    });
    run.step();
}

#[test]
fn no_direction_wins_ties() {
    let mut run = Scenario::new(".$.\n$b$\n.$.").drive(|game| {
        let bot = robot(game, 1, 1);
        let mut wins = [0; 4];
        for _ in 0..2000 {
            let vein = bot.search().nearest(|tile| tile.ore() > 0).unwrap();
            wins[bot.at().dir_to(vein.at).unwrap() as usize - 1] += 1;
        }
        assert!(wins.iter().all(|count| (420..580).contains(count)), "{wins:?}");
    });
    run.step();
}

#[test]
fn goals_with_no_way_to_them_are_blocked() {
    let mut run = Scenario::new("b.B#.").drive(|game| {
        let bot = robot(game, 0, 0);
        for goal in [ivec2(2, 0), ivec2(3, 0), ivec2(4, 0), ivec2(-1, 0), IVec2::MAX, IVec2::MIN] {
            assert_eq!(bot.head_for(goal), Err(Reason::Blocked), "{goal}");
        }
        assert_eq!(robot(game, 2, 0).head_for(ivec2(1, 0)), Err(Reason::NotAllowed));
    });
    run.step();
}

#[test]
fn paths_bend_round_auras_and_tolls() {
    let mut run = Scenario::new("..R..\nb....\n.....\n.....").drive(|game| {
        let through = |at| robot(game, 0, 1).search().path_to(ivec2(4, 1)).unwrap().contains(&at);
        assert!(!through(ivec2(2, 1)) && through(ivec2(2, 2)));
        game.avoid(ivec2(2, 2), 0, 10);
        assert!(through(ivec2(2, 3)));
    });
    run.step();
}

#[test]
fn two_columns_pass_in_a_corridor() {
    for seed in 0..10 {
        let arrived = Rc::new(Cell::new(0));
        let count = arrived.clone();
        let mut run = Scenario::new("bbb......bbb").seed(seed).task(move |bot| {
            let count = count.clone();
            async move {
                bot.walk_to(ivec2((bot.at().x + 9) % 18, 0)).await.unwrap();
                count.set(count.get() + 1);
            }
        });
        run.run_until(30, |_| arrived.get() == 6);
        assert_eq!(run.failures(), []);
    }
}

#[test]
fn a_long_maze_is_walked_blind() {
    // A serpentine of 40 by 41 tiles, whose end is near its start as the crow flies.
    let row = |y: usize| match y % 4 {
        1 => format!("{}.", "#".repeat(39)),
        3 => format!(".{}", "#".repeat(39)),
        _ => ".".repeat(40),
    };
    let map = (0..41).map(row).collect::<Vec<_>>().join("\n").replacen('.', "b", 1);
    let end = ivec2(0, 40);
    let scenario = Scenario::new(&map).ticks(2000);
    let mut run = scenario.task(move |bot| async move { bot.walk_to(end).await.unwrap() });
    run.run_until(900, |run| run.bots()[0].at == end);
}

#[test]
fn a_crowd_banks_everything_through_one_door() {
    let map = "
        ####bb99
        B...bb99
        ####bb99
    ";
    for seed in 0..10 {
        let mut run = Scenario::new(map).seed(seed).drive(|game| {
            for bot in game.bots() {
                if bot.gather(1).is_err_and(|why| matches!(why, Reason::Full | Reason::Blocked)) {
                    bot.deliver().ok();
                }
            }
        });
        run.run_until(200, |run| run.bank() == 5400);
    }
}

#[test]
fn robots_claim_different_veins() {
    let mut run = Scenario::new("bb..9.5").drive(|game| {
        let [first, second] = [robot(game, 0, 0), robot(game, 1, 0)];
        assert_eq!([first.find_ore(1), second.find_ore(1)], [4, 6].map(|x| Some(ivec2(x, 0))));
        first.claim(None);
        assert!(first.is_taken(ivec2(6, 0)) && !second.is_taken(ivec2(4, 0)));
    });
    run.step();
}

#[test]
fn ore_with_no_way_to_it_is_left_alone_for_a_while() {
    let mut run = Scenario::new("9#b.").drive(|game| {
        let bot = robot(game, 2, 0);
        let vein = ivec2(0, 0);
        assert_eq!(bot.find_ore(1), (game.tick() == 1 || game.tick() == 65).then_some(vein));
        assert_eq!(bot.gather(1), Err(Reason::Blocked));
        assert!(bot.is_taken(vein));
    });
    run.run(70);
}

#[test]
fn searches_wait_for_the_next_tick_once_they_have_had_their_share() {
    let scenario = Scenario::new("b......\nb......").rules(|rules| {
        rules.fuel_per_tick = 3000;
        rules.fuel_per_unit = 0;
    });
    let mut run = scenario.drive(|game| {
        for bot in game.bots() {
            bot.head_for(ivec2(6, bot.at().y)).ok();
        }
    });
    run.run(2);
    run.assert_map("....b..\n..b....");
}
