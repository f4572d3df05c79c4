//! What a queue takes, from whom, and in what order it is played.

use orebit_core::abi::Dir::*;
use orebit_core::abi::Rejection::*;
use orebit_core::abi::*;
use orebit_core::{Input, InputError, Meta, Sender, check};

use crate::stage::*;

fn verdict(nodes: &[Node]) -> Result<(), Rejection> {
    check(Sender::Operator, Queue::Tick, nodes)
}

#[test]
fn a_malformed_command_is_refused_with_its_cause() {
    let go = Node::go(EntityId(1), East);
    let nested = |depth| (0..depth).fold(Command::from(go), |inner, _| Command::bundle([inner]));
    assert_eq!(verdict(nested(16).nodes()), Ok(()));
    assert_eq!(verdict(nested(17).nodes()), Err(TooDeep));
    assert_eq!(verdict(&vec![Node { value: 1, ..Node::new(Op::Bundle) }; 200_000]), Err(TooDeep));
    assert_eq!(verdict(Command::bundle([Command::repeat(2, go)]).nodes()), Err(RepeatNotAtRoot));
    assert_eq!(verdict(&[Node { op: 99, ..go }]), Err(UnknownOp));
    let echo = Command::echo("hello");
    for nodes in [
        &[][..],
        &[go, go],
        &[Node { value: i32::MAX, ..Node::new(Op::Bundle) }, go],
        &echo.nodes()[..1],
    ] {
        assert_eq!(verdict(nodes), Err(Rejection::Malformed), "{nodes:?}");
    }
    let (mut not_text, mut dirty_padding) = (echo.nodes().to_vec(), echo.nodes().to_vec());
    (not_text[1].op, dirty_padding[1].target) = (0xff, 1);
    let bad_fields = [
        vec![Node { mode: 0, ..go }],
        vec![Node { mode: 5, ..go }],
        vec![Node { index: 1, ..go }],
        vec![Node { size: Pos::new(0, 1), ..go }],
        vec![Node { value: -1, ..Node::transfer(EntityId(1), EntityId(2), 1) }],
        Command::repeat(0, go).nodes().into(),
        Command::echo(&"x".repeat(Command::MAX_TEXT_BYTES + 1)).nodes().into(),
        Command::name(EntityId(1), "two words").nodes().into(),
        Command::set_tiles(Pos::new(0, 0), Pos::new(2, 2), &[Tile::WALL; 3]).nodes().into(),
        Command::set_tiles(Pos::new(0, 0), Pos::new(-1, -1), &[Tile::WALL]).nodes().into(),
        Command::set_tiles(Pos::new(0, 0), Pos::new(1, 1), &[Tile { terrain: 3, ..Tile::WALL }])
            .nodes()
            .into(),
        not_text,
        dirty_padding,
    ];
    for nodes in bad_fields {
        assert_eq!(verdict(&nodes), Err(BadField), "{nodes:?}");
    }
}

#[test]
fn who_may_send_what_holds_inside_composites_too() {
    let senders = [ONE, Sender::Console(Seat(1)), Sender::Level, Sender::Operator];
    let cases = [
        (Node::go(EntityId(1), East), [true; 4], false),
        (Node::select(EntityId(1)), [true; 4], true),
        (Node::score(Seat(1), 5), [false, false, true, true], false),
        (Node::new(Op::Pause), [false, false, false, true], true),
    ];
    for (node, allowed, instant) in cases {
        for (sender, allowed) in senders.into_iter().zip(allowed) {
            let (command, expected) =
                (Command::bundle([node]), if allowed { Ok(()) } else { Err(Forbidden) });
            assert_eq!(check(sender, Queue::Tick, command.nodes()), expected);
            let expected = expected.and(if instant { Ok(()) } else { Err(NotInstant) });
            assert_eq!(check(sender, Queue::Instant, command.nodes()), expected);
        }
    }
}

#[test]
fn a_queue_is_bounded_in_commands_and_bytes_and_can_be_cleared() {
    let mut world = Stage::new("a").world;
    let small = [Node::select(EntityId::NONE)];
    for &queue in Queue::ALL {
        (0..1024).for_each(|_| world.submit(ONE, queue, &small).unwrap());
        assert_eq!(world.submit(ONE, queue, &small), Err(QueueFull));
        world.clear(ONE, queue);
        let half = Command::bundle(vec![small[0]; (1 << 19) / Node::BYTES + 8]);
        assert_eq!(
            [(); 2].map(|()| world.submit(ONE, queue, half.nodes())),
            [Ok(()), Err(QueueFull)]
        );
        assert_eq!(world.submit(TWO, queue, half.nodes()), Ok(()));
    }
    for absent in [Sender::Script(Seat(3)), Sender::Console(Seat::LEVEL)] {
        assert_eq!(world.submit(absent, Queue::Tick, &small), Err(Absent));
    }
}

#[test]
fn a_finished_world_takes_no_logged_tick_even_with_its_own_hash() {
    let mut world = Stage::new("a").world;
    world.finish();
    let hash = world.hash();
    for input in [Input::Step(hash), Input::Finish(hash)] {
        assert_eq!(world.apply(input), Err(InputError::NotRunning));
    }
}

#[test]
fn the_level_goes_first_and_a_console_before_its_script() {
    let mut stage = Stage::new("a");
    let senders = [ONE, Sender::Console(Seat(1)), Sender::Operator, Sender::Level];
    for sender in senders {
        stage.send(sender, Command::echo("first")).send(sender, Command::echo("second"));
    }
    stage.step();
    assert!(stage.world.meta().iter().map(|event| event.sender).eq(senders.into_iter().rev()));
    assert!(stage.world.meta().iter().all(|event| event.meta == Meta::Echo("first".into())));
}

#[test]
fn instant_commands_run_without_a_tick() {
    let mut world = Stage::new("a").world;
    let command = Command::bundle([
        Node::new(Op::Pause),
        Node::step(3),
        Node::rate(60),
        Node::follow(EntityId(9)),
    ]);
    world.submit(Sender::Operator, Queue::Instant, command.nodes()).unwrap();
    let asked: Vec<Meta> = world.drain_instant().into_iter().map(|event| event.meta).collect();
    assert_eq!(asked, [Meta::Pause, Meta::Step(3), Meta::Rate(60), Meta::Follow(EntityId(9))]);
    assert_eq!((world.tick(), world.drain_instant()), (0, vec![]));
}

#[test]
fn leaving_empties_the_queues_and_a_seat_is_taken_once() {
    let mut stage = Stage::new("a.");
    let [a] = stage.ids("a");
    stage.send(ONE, Node::go(a, East));
    assert!(stage.world.join(Seat(1)).is_err() && stage.world.join(Seat(1025)).is_err());
    stage.world.leave(Seat(1)).unwrap();
    assert!(stage.world.leave(Seat(1)).is_err() && stage.world.leave(Seat::LEVEL).is_err());
    stage.step();
    assert_eq!((stage.draw(), stage.events(EventKind::Left)[0].owner), ("a.".into(), Seat(1)));
}
