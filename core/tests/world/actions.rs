//! Moving, mining, transfers, building and verbs.

use std::collections::BTreeSet;

use orebit_core::Sender;
use orebit_core::abi::Dir::*;
use orebit_core::abi::Reason::*;
use orebit_core::abi::*;

use crate::stage::*;

#[test]
fn a_bot_takes_two_steps_a_tick_or_one_when_over_half_loaded() {
    let mut stage = Stage::new("a... b... c...");
    let [a, b, c] = stage.ids("abc");
    stage.arrange(&[load(b, 50), load(c, 51)]);
    let steps = [a, a, a, b, b, c, c].map(|bot| Node::go(bot, East));
    assert_eq!(stage.play(&steps), [NoPoints, NoPoints]);
    assert_eq!(stage.draw(), "..a. ..b. .c..");
}

#[test]
fn a_step_needs_free_floor_and_a_failed_one_is_free() {
    let mut stage = Stage::new("#a% .b.");
    let [a, b] = stage.ids("ab");
    let tries = [North, East, West, South].map(|dir| Node::go(a, dir));
    let then = [Node::go(b, East), Node::go(a, South), Node::go(a, West)];
    assert_eq!(stage.play(&[&tries[..], &then].concat()), [Blocked, Blocked, Blocked, Occupied]);
    assert_eq!(stage.draw(), "#.% a.b");
}

#[test]
fn a_failure_names_its_node_and_entity() {
    let mut stage = Stage::new("a#");
    let [a] = stage.ids("a");
    stage.send(ONE, Command::bundle([Command::echo("hello"), Node::go(a, East).into()])).step();
    let (sender, failure) = stage.world.failures()[0];
    assert_eq!(
        (sender, failure.tick, failure.node, failure.entity, failure.op()),
        (ONE, 1, 3, a, Some(Op::Move))
    );
}

#[test]
fn only_the_owner_gives_orders_and_only_those_that_the_kind_has() {
    let mut stage = Stage::new("A...x.");
    let [home, x] = stage.ids("Ax");
    let orders =
        [x, EntityId(12345), EntityId::NONE, EntityId::NEWEST, home].map(|id| Node::go(id, East));
    assert_eq!(stage.play(&orders), [NoActor, NoActor, NoActor, NoActor, NotAllowed]);
    assert_eq!(stage.send(Sender::Level, Node::go(x, East)).step(), [NoActor]);
    assert_eq!(stage.draw(), "A...x.");
}

#[test]
fn when_two_players_step_onto_one_tile_the_seed_picks_one_and_favours_neither() {
    let mut wins = 0;
    for seed in 0..400 {
        let mut stage = Stage::seeded("a.x", seed);
        let [a, x] = stage.ids("ax");
        assert_eq!(stage.send(TWO, Node::go(x, West)).play(&[Node::go(a, East)]), [Occupied]);
        assert!([".ax", "ax."].contains(&&*stage.draw()));
        wins += u32::from(stage.draw() == ".ax");
    }
    assert!((170..=230).contains(&wins), "seat 1 won {wins} of 400");
}

#[test]
fn allies_swap_and_both_pay() {
    let mut stage = Stage::new("Aabx");
    let [a, b] = stage.ids("ab");
    stage.arrange(&[load(b, 100)]);
    let swaps =
        [Node::swap(a, West), Node::swap(a, East), Node::swap(a, West), Node::swap(a, East)];
    assert_eq!(stage.play(&swaps), [WrongTarget, NoPoints, WrongTarget]);
    assert_eq!(stage.draw(), "Abax");
}

#[test]
fn mining_takes_a_quarter_rounded_up_as_far_as_there_is_room() {
    let mut stage = Stage::new("a$#");
    let [a] = stage.ids("a");
    for cargo in [25, 44, 58] {
        assert_eq!(stage.play(&[Node::mine(a, Some(East)), Node::mine(a, Some(East))]), [NoPoints]);
        assert_eq!(stage.get(a).cargo, cargo);
    }
    stage.arrange(&[load(a, 99)]);
    assert_eq!(
        stage.play(&[Node::mine(a, None), Node::mine(a, Some(West)), Node::mine(a, Some(East))]),
        [NoOre, Blocked]
    );
    assert_eq!((stage.get(a).cargo, stage.world.tile((1, 0).into()).unwrap().ore), (100, 41));
    assert_eq!(stage.play(&[Node::mine(a, Some(East))]), [Full]);
}

#[test]
fn rock_wears_down_to_floor_even_for_a_full_bot_and_wall_does_not() {
    let mut stage = Stage::new("#a%");
    let [a] = stage.ids("a");
    stage.arrange(&[load(a, 100)]);
    for expected in ["#a%", "#a."] {
        assert_eq!(stage.play(&[Node::mine(a, Some(West)), Node::mine(a, Some(East))]), [Blocked]);
        assert_eq!(stage.draw(), expected);
    }
}

#[test]
fn a_transfer_to_a_full_bot_fails_and_to_a_nearly_full_one_moves_what_fits() {
    let mut stage = Stage::new("bac");
    let [a, b, c] = stage.ids("abc");
    stage.arrange(&[load(a, 30), load(b, 100), load(c, 95)]);
    assert_eq!(stage.play(&[Node::transfer(a, b, 30), Node::transfer(a, c, 30)]), [Full]);
    assert_eq!([a, b, c].map(|bot| stage.get(bot).cargo), [25, 100, 100]);
}

#[test]
fn received_ore_cannot_move_on_in_that_tick() {
    let mut stage = Stage::new("abA");
    let [a, b, home] = stage.ids("abA");
    stage.arrange(&[load(a, 30), load(b, 5)]);
    assert_eq!(
        stage.play(&[Node::transfer(a, b, u32::MAX), Node::transfer(b, home, u32::MAX)]),
        []
    );
    assert_eq!((stage.bank(), stage.get(b).cargo), (5, 30));
    assert_eq!(
        stage.play(&[Node::transfer(b, home, u32::MAX), Node::transfer(b, home, 1)]),
        [NoOre]
    );
    assert_eq!(stage.events(EventKind::Banked)[0].change, 30);
    assert_eq!(stage.world.players().next().unwrap().score, 35);
}

#[test]
fn a_transfer_needs_an_adjacent_ally_with_a_point_to_spare() {
    let mut stage = Stage::new("xab.c ..$..");
    let [a, b, c, x] = stage.ids("abcx");
    stage.arrange(&[load(a, 30)]);
    let tries = [x, a, c, b].map(|to| Node::transfer(a, to, 1));
    let reasons = stage.play(&[&[Node::mine(b, Some(South))], &tries[..]].concat());
    assert_eq!(reasons, [WrongTarget, WrongTarget, OutOfRange, NoPoints]);
}

#[test]
fn bots_cost_more_as_the_fleet_grows_and_a_new_one_has_no_points() {
    let mut stage = Stage::new("A....");
    let [home] = stage.ids("A");
    stage.arrange(&[Node::grant(Seat(1), 115)]);
    let build = Node::build(home, BOT, None);
    assert_eq!(stage.play(&[build, Node::go(EntityId::NEWEST, East), build]), [NoPoints, NoPoints]);
    assert_eq!((stage.draw(), stage.bank()), ("A+...".into(), 65));
    assert_eq!(
        stage.play(&[Node::build(home, BASE, None), Node::build(home, KindId(9), None), build]),
        [NotAllowed, Unknown]
    );
    assert_eq!((stage.draw(), stage.bank()), ("A++..".into(), 5));
    assert_eq!(stage.play(&[build]), [CannotAfford]);
}

#[test]
fn a_surrounded_base_builds_beyond_the_crowd_but_never_behind_a_wall() {
    let mut stage = Stage::new("##x## .yAz. ..#.. #####");
    let [home] = stage.ids("A");
    stage.arrange(&[Node::grant(Seat(1), 1000)]);
    stage.play(&[Node::build(home, BOT, None)]);
    assert_eq!(
        stage.get(stage.events(EventKind::Built)[0].entity).at.distance(stage.get(home).at),
        2
    );

    let mut stage = Stage::new(".#Ax#.");
    let [home] = stage.ids("A");
    stage.arrange(&[Node::grant(Seat(1), 1000)]);
    assert_eq!(stage.play(&[Node::build(home, BOT, None)]), [NoRoom]);
    assert_eq!(stage.bank(), 1000);
}

#[test]
fn no_direction_is_favoured_for_a_new_bot() {
    let places: Vec<Pos> = (0..200)
        .map(|seed| {
            let mut stage = Stage::seeded("... .A. ...", seed);
            stage.arrange(&[Node::grant(Seat(1), 50)]);
            stage.play(&[Node::build(stage.ids::<1>("A")[0], BOT, None)]);
            stage.events(EventKind::Built)[0].at
        })
        .collect();
    let distinct: BTreeSet<_> = places.iter().collect();
    assert_eq!(distinct.len(), 4);
    for place in distinct {
        assert!(
            (30..=70).contains(&places.iter().filter(|other| *other == place).count()),
            "{place}"
        );
    }
}

#[test]
fn bases_need_spacing_from_anyones() {
    let mut stage = Stage::new("A.a.b....X");
    let [a, b] = stage.ids("ab");
    stage.arrange(&[Node::grant(Seat(1), 1000)]);
    let tries = [Node::build(a, BASE, Some(East)), Node::build(b, BASE, Some(East))];
    assert_eq!(stage.play(&tries), [TooClose]);
    assert_eq!((stage.draw(), stage.bank()), ("A.a.b+...X".into(), 800));
}

#[test]
fn a_build_that_failed_is_judged_anew_when_the_map_has_changed() {
    let mut stage = Stage::new("A.a.... .b#####");
    let [a, b] = stage.ids("ab");
    stage.arrange(&[Node::grant(Seat(1), 1000)]);
    let build = |bot, dir| Node::build(bot, BASE, dir);
    let tries =
        [build(a, None), build(a, Some(South)), build(b, Some(South)), build(a, Some(East))];
    assert_eq!(stage.play(&tries.repeat(3)), [TooClose, Blocked, Blocked, TooClose].repeat(3));
    let tries = [build(a, Some(East)), Node::go(a, East), build(a, Some(East))];
    assert_eq!(stage.play(&tries), [TooClose]);
    assert_eq!(stage.draw(), "A..a+.. .b#####");
}

#[test]
fn a_build_that_failed_in_an_undone_atomic_is_judged_anew() {
    let mut stage = Stage::new("A..a...");
    let [a] = stage.ids("a");
    stage.arrange(&[Node::grant(Seat(1), 1000)]);
    let step_and_build =
        |dir| Command::atomic([Node::go(a, dir), Node::build(a, BASE, Some(East))]);
    stage.send(ONE, Command::bundle([West, East].map(step_and_build)));
    assert_eq!(stage.step(), [TooClose]);
    assert_eq!(stage.draw(), "A...a+.");
}

#[test]
fn spacing_counts_steps_in_every_direction_up_to_the_maps_edge() {
    let places: Vec<Pos> = (0..6 * 5).map(|index| Pos::new(index % 6, index / 6)).collect();
    for &base in &places {
        for &site in places.iter().filter(|&&site| site != base) {
            let mut stage = Stage::new("a..... ...... ...... ...... ......");
            let [a] = stage.ids("a");
            let is_free =
                |dir: &&Dir| places.contains(&site.step(**dir)) && site.step(**dir) != base;
            let side = *Dir::ALL.iter().find(is_free).unwrap();
            stage.arrange(&[
                Node::grant(Seat(1), 1000),
                Node::teleport(a, site.step(side)),
                Node::spawn(BASE, Seat(2), base, 0, 0),
            ]);
            let reasons = stage.play(&[Node::build(a, BASE, Some(side.opposite()))]);
            let expected = (site.distance(base) < 4).then_some(TooClose);
            assert_eq!(reasons, expected.as_slice(), "{site} beside a base at {base}");
        }
    }
}

#[test]
fn a_verb_is_charged_and_reported_and_changes_nothing_else() {
    let mut stage = Stage::new("ax.y");
    let [a, x, y] = stage.ids("axy");
    let push = |target, dir| Node::act(a, PUSH, target, dir, 7);
    let unknown = Node::act(a, VerbId(5), x, None, 0);
    let tries =
        [unknown, push(y, None), push(EntityId::NONE, Some(East)), push(x, None), push(x, None)];
    assert_eq!(stage.play(&tries), [Unknown, OutOfRange, NoPoints]);
    let acts: Vec<_> = stage
        .events(EventKind::Acted)
        .iter()
        .map(|act| (act.entity, act.other, act.place, act.value))
        .collect();
    assert_eq!(acts, [(a, x, Pos::new(1, 0), 7); 2]);
    assert_eq!(stage.draw(), "ax.y");
}
