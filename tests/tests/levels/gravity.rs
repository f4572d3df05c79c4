use orebit_core::abi::{Dir, EntityId, Node, Pos, Seat};
use orebit_harness::{Playtest, Run};

use crate::PLAYER;

/// A room, with the climber put somewhere in it.
fn room(name: &str, x: i32, y: i32) -> (Run, EntityId) {
    let mut run = Playtest::new(orebit_levels::link).level(name).idle_player().start();
    let climber = run.bots()[0].id;
    run.order(Seat::LEVEL, Node::teleport(climber, Pos::new(x, y)));
    run.step();
    (run, climber)
}

fn column(run: &Run, x: usize) -> String {
    run.map().lines().map(|row| row.chars().nth(x).unwrap()).collect()
}

fn play(run: &mut Run, order: Node) {
    run.order(PLAYER, order);
    run.step();
}

#[test]
fn blocks_fall_in_the_tick_in_which_their_support_is_dug_away() {
    let (mut run, climber) = room("undermine", 4, 4);
    assert_eq!(column(&run, 5), "#ooo%..#");
    play(&mut run, Node::mine(climber, Some(Dir::East)));
    assert_eq!(column(&run, 5), "#...ooo#");
}

#[test]
fn the_climber_falls_in_the_tick_of_its_step_unless_it_is_on_a_ladder() {
    let (mut run, climber) = room("ledge", 8, 2);
    play(&mut run, Node::go(climber, Dir::East));
    assert_eq!(column(&run, 9), "#....b#");

    let (mut run, climber) = room("tower", 1, 6);
    play(&mut run, Node::go(climber, Dir::North));
    run.run(3);
    assert_eq!(column(&run, 1), "#..HHbH#");
}

#[test]
fn a_block_that_falls_on_the_climber_ends_the_level() {
    let (mut run, _) = room("tower", 10, 6);
    let block = run.world().occupant((6, 2).into()).unwrap().id;
    run.order(Seat::LEVEL, Node::teleport(block, Pos::new(10, 4)));
    assert_eq!(run.run_to_end().outcome.unwrap().text, "A block fell on the climber.");
}

#[test]
fn a_push_or_a_climb_that_cannot_work_says_why() {
    let (mut run, climber) = room("undermine", 1, 4);
    let cases = [
        ("push", Dir::East, "there is no block there"),
        ("push", Dir::North, "it goes only east or west"),
        ("climb", Dir::East, "there is nothing there to climb"),
        ("climb", Dir::West, "there is no room"),
    ];
    for (verb, dir, reason) in cases {
        let verb = run.world().rules().verb_named(verb).unwrap();
        play(&mut run, Node::act(climber, verb, EntityId::NONE, Some(dir), 0));
        assert_eq!(run.world().rules().explain(run.failures().last().unwrap()), reason);
    }
}
