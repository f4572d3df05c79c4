//! The bound on the work that one seat's commands cause in a tick.

use orebit_core::abi::*;
use orebit_core::*;

use crate::stage::*;

/// Seat 1 may do 10 units of work: 4, and 3 for each of its two bots.
fn stage() -> Stage {
    Stage::revised("a... b... x...", |rules| {
        rules.work_per_tick = 4;
        rules.work_per_unit = 3;
    })
}

fn idle(nodes: usize) -> Command {
    Command::bundle(vec![Node::select(EntityId::NONE); nodes - 1])
}

#[test]
fn a_huge_repeat_gets_one_bounded_tick_and_is_dropped() {
    let mut stage = Stage::revised("a", |_| {});
    let failing = Command::bundle(vec![Node::go(EntityId(1), Dir::East); 32_000]);
    let failed =
        stage.send(ONE, Command::repeat(1000, Command::branch(failing, idle(1), idle(1)))).step();
    assert_eq!((failed.len(), failed.last()), (1024 + 32 - 3 + 1, Some(&Reason::TooMuchWork)));
    assert_eq!(stage.world.queue_len(ONE), 0);
}

#[test]
fn what_fits_is_done_and_an_atomic_that_is_cut_is_undone() {
    let mut stage = stage();
    let [a, b] = stage.ids("ab");
    let cut = Command::atomic([Node::go(b, Dir::East).into(), idle(7)]);
    assert_eq!(
        stage.send(ONE, Command::bundle([Node::go(a, Dir::East).into(), cut])).step(),
        [Reason::TooMuchWork]
    );
    assert_eq!((stage.draw(), stage.world.failures()[0].1.node), (".a.. b... x...".into(), 10));
    assert_eq!(stage.send(ONE, idle(10)).step(), []);
}

#[test]
fn skipped_nodes_payloads_and_searches_for_a_site_count() {
    let mut stage = stage();
    let [a] = stage.ids("a");
    let skipping = Command::branch(idle(1), idle(1), idle(8));
    for command in [skipping, Command::echo(&"x".repeat(320)), Node::build(a, BASE, None).into()] {
        assert_eq!(stage.send(ONE, command).step(), [Reason::TooMuchWork]);
    }
}

#[test]
fn a_seats_script_and_console_share_the_bound_and_nobody_else_does() {
    let mut stage = stage();
    stage.send(Sender::Console(Seat(1)), idle(6)).send(ONE, idle(5));
    stage.send(TWO, idle(7)).send(Sender::Level, idle(500)).send(Sender::Operator, idle(500));
    stage.step();
    assert_eq!(stage.world.failures().iter().map(|it| it.0).collect::<Vec<_>>(), [ONE]);
}

#[test]
fn the_first_revision_has_no_bound() {
    assert_eq!(Stage::new("a").send(ONE, idle(5000)).step(), []);
}
