//! Actions, orders and the remembered map.

use orebit_harness::Scenario;
use orebit_sdk::prelude::*;

use crate::robot;

#[test]
fn a_robot_reads_as_its_orders_will_leave_it() {
    let mut run = Scenario::new("b..\n.$B").drive(|game| {
        let bot = robot(game, 0, 0);
        assert_eq!(bot.go(Dir::North), Err(Reason::Blocked));
        assert_eq!((bot.go(Dir::East), bot.go(Dir::East)), (Ok(()), Ok(())));
        assert_eq!((bot.at(), bot.points()), (ivec2(2, 0), 0));
        assert_eq!(bot.go(Dir::West), Err(Reason::NoPoints));
        assert_eq!(game.entity_at(ivec2(0, 0)), None);
    });
    run.step();
    run.assert_map("..b\n.$B");
}

/// Whatever the SDK lets through must succeed, and leave the world as it said it would.
#[test]
fn random_actions_are_predicted_exactly() {
    let map = "
        b9*%.b..$....
        .bB*9b#.%%9..
        9b%b.*.b*.9..
        ..c9.%9..r.9.
    ";
    for seed in 0..8 {
        let mut expected = None;
        let mut done = [0; 7];
        let mut run = Scenario::new(map).seed(seed).bank(9000).drive(move |game| {
            let picture = || {
                let fleet = game.fleet().map(|robot| (robot.id(), robot.at(), robot.cargo()));
                let mut tiles = game.tiles_with_ore(0);
                tiles.sort_by_key(|(at, _)| at.to_array());
                (game.bank(), fleet.collect::<Vec<_>>(), tiles)
            };
            if let Some((bank, fleet, tiles)) = expected.replace(picture()) {
                let now = picture();
                assert_eq!(bank, now.0);
                assert!(fleet.iter().all(|robot| now.1.contains(robot)));
                let spilled = game.events().iter().any(|e| e.kind() == Some(EventKind::Died));
                assert!(spilled || tiles.iter().all(|tile| now.2.contains(tile)));
            }
            let mut rng = game.rng();
            let fleet: Vec<_> = game.fleet().collect();
            for _ in 0..40 {
                let bot = rng.pick(&fleet).unwrap();
                let dir = rng.dir();
                let action = rng.below(7);
                let next = bot.at().step(dir);
                let result = match action {
                    0 => bot.go(dir),
                    1 => bot.swap(dir),
                    2 => bot.mine(next),
                    3 => bot.mine(bot.at()),
                    4 => game
                        .robot_at(next)
                        .ok_or(Reason::NoTarget)
                        .and_then(|ally| bot.transfer(&ally, rng.below(1200))),
                    5 => game.entity_at(next).ok_or(Reason::NoTarget).and_then(|e| bot.attack(&e)),
                    _ => bot.build_at(bot.blueprint().unwrap(), dir),
                };
                done[action as usize] += u32::from(result.is_ok());
            }
            expected = Some(picture());
            assert!(game.tick() < 120 || !done.contains(&0), "an action never worked: {done:?}");
        });
        run.run(120);
        assert_eq!(run.failures(), [], "seed {seed}");
    }
}

#[test]
fn a_guess_that_fails_is_taken_back() {
    let mut run = Scenario::new("b.\n$.").drive(|game| {
        let vein = ivec2(0, 1);
        assert_eq!(game.ore(vein), 400);
        // The unchecked order spends a point behind the SDK's back, so the mining fails.
        let bot = game.bots().next().unwrap();
        if game.tick() == 1 {
            game.order(Order::go(bot.id(), Dir::East));
            assert_eq!((bot.mine(vein), game.ore(vein)), (Ok(()), 300));
        } else {
            assert_eq!(game.failures()[0].reason(), Some(Reason::NoPoints));
        }
    });
    run.run(2);
}

#[test]
fn the_map_remembers_what_has_left_sight() {
    let mut run = Scenario::new("$b..................").drive(|game| {
        let bot = game.bots().next().unwrap();
        let near = ivec2(0, 0);
        let far = ivec2(19, 0);
        assert_eq!(game.tile(ivec2(-1, 0)), Some(Tile::WALL));
        assert_eq!(game.tile(far).is_some(), bot.at().x >= 12);
        assert_eq!((game.ore(near), game.sees(near)), (400, bot.at().x < 8));
        bot.head_for(far).ok();
    });
    run.run(10);
    assert_eq!(run.bots()[0].at, ivec2(19, 0));
}

#[test]
fn composites_react_within_a_tick() {
    let mut run = Scenario::new("b.\nb%").drive(|game| {
        let [upper, lower] = [robot(game, 0, 0).id(), robot(game, 0, 1).id()];
        let abreast = Order::atomic([upper, lower].map(|bot| Order::go(bot, Dir::East)));
        game.order(abreast.or_else(Order::mine(lower, Dir::East)));
    });
    run.run(2);
    run.assert_map("b.\nb.");
    run.step();
    run.assert_map(".b\n.b");
}

#[test]
fn a_repeat_runs_until_fresh_orders_replace_it() {
    let mut run = Scenario::new("b......\n.......").drive(|game| {
        let bot = game.bots().next().unwrap();
        match game.tick() {
            1 => game.enqueue(Order::go(bot.id(), Dir::East).repeat(6)),
            4 => bot.go(Dir::South).unwrap(),
            _ => {}
        }
    });
    run.run(8);
    run.assert_map(".......\n...b...");
}

#[test]
fn a_command_that_the_host_refuses_is_logged() {
    let mut run = Scenario::new("b.").drive(|game| {
        game.order((0..20).fold(Order::nothing(), |inner, _| Order::atomic([inner])));
    });
    run.step();
    assert_eq!(run.log(), ["the host refused a command: composites nest more than 16 deep"]);
}
