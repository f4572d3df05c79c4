//! Attacks, auras and deaths.

use orebit_core::abi::Dir::*;
use orebit_core::abi::Reason::*;
use orebit_core::abi::*;

use crate::stage::*;

#[test]
fn two_bots_that_kill_each_other_both_die_and_spill_their_cargo() {
    for seed in 0..8 {
        let mut stage = Stage::seeded("ax", seed);
        let [a, x] = stage.ids("ax");
        stage.arrange(&[wound(a, 10), wound(x, 10), load(a, 7)]);
        assert_eq!(stage.send(TWO, Node::attack(x, a)).play(&[Node::attack(a, x)]), []);
        assert_eq!(stage.draw(), "$.");
        assert_eq!(stage.world.tile((0, 0).into()).unwrap().ore, 7);
        let deaths: Vec<_> =
            stage.events(EventKind::Died).iter().map(|death| (death.entity, death.other)).collect();
        assert!(deaths.len() == 2 && deaths.contains(&(a, x)) && deaths.contains(&(x, a)));
    }
}

#[test]
fn range_is_judged_by_where_both_began_the_tick() {
    for seed in 0..8 {
        let mut stage = Stage::seeded("ax.. b.y.", seed);
        let [a, b, x, y] = stage.ids("abxy");
        stage.send(TWO, Command::bundle([Node::go(x, East), Node::go(x, East)]));
        assert_eq!(
            stage.play(&[Node::attack(a, x), Node::go(b, East), Node::attack(b, y)]),
            [OutOfRange]
        );
        assert_eq!([x, y].map(|bot| stage.get(bot).health), [10, 20]);
    }
}

#[test]
fn a_bot_attacks_once_a_tick_and_only_enemies_that_can_be_hurt() {
    let mut stage = Stage::new("bax .X.");
    let [a, b, x, home] = stage.ids("abxX");
    let attacks = [b, home, x, x].map(|target| Node::attack(a, target));
    assert_eq!(stage.play(&attacks), [WrongTarget, WrongTarget, AlreadyAttacked]);
    assert_eq!([x, home].map(|target| stage.get(target).health), [10, 30]);
}

#[test]
fn a_hidden_target_and_a_dead_one_fail_alike() {
    let mut stage = Stage::new("ax.....y........z");
    let [a, x, y, z] = stage.ids("axyz");
    stage.arrange(&[Node::despawn(x)]);
    for order in [
        |a, to| Node::attack(a, to),
        |a, to| Node::transfer(a, to, 1),
        |a, to| Node::act(a, PUSH, to, None, 0),
    ] {
        let reasons = stage.play(&[order(a, x), order(a, z), order(a, y)]);
        assert_eq!(reasons[..2], [NoTarget, NoTarget]);
        assert_ne!(reasons[2], NoTarget);
    }
}

#[test]
fn a_base_hurts_the_enemies_beside_it_as_each_tick_ends() {
    let mut stage = Stage::new("aAx. ..y.");
    let [a, x, y] = stage.ids("axy");
    stage.step();
    assert_eq!([a, x, y].map(|bot| stage.get(bot).health), [20, 16, 20]);
    stage.send(TWO, Command::bundle([Node::go(x, East), Node::go(y, West)])).step();
    assert_eq!([a, x, y].map(|bot| stage.get(bot).health), [20, 16, 16]);
}

#[test]
fn an_outpost_can_be_destroyed_and_its_aura_goes_with_it() {
    let mut stage = Stage::new("a.");
    let [a] = stage.ids("a");
    stage.arrange(&[Node::spawn(BASE, Seat(2), Pos::new(1, 0), 0, 0)]);
    let outpost = stage.events(EventKind::Spawned)[0].entity;
    stage.send(ONE, Command::repeat(9, Node::attack(a, outpost)));
    let reasons: Vec<_> = (0..5).flat_map(|_| stage.step()).collect();
    assert_eq!((stage.draw(), stage.get(a).health, reasons), ("a.".into(), 8, vec![NoTarget]));
}

#[test]
fn a_dead_entitys_id_is_never_handed_out_again() {
    let mut stage = Stage::new("a");
    let mut ids = stage.ids::<1>("a").to_vec();
    for _ in 0..50 {
        stage.arrange(&[
            Node::despawn(*ids.last().unwrap()),
            Node::spawn(BOT, Seat(1), Pos::new(0, 0), 0, 0),
        ]);
        let new = stage.events(EventKind::Spawned)[0].entity;
        assert!(!ids.contains(&new) && ids.iter().all(|&old| stage.world.entity(old).is_none()));
        ids.push(new);
    }
    assert!(!ids.is_sorted(), "ids give away the order of building");
}
