//! Bundle, atomic, branch and repeat.

use orebit_core::abi::Dir::*;
use orebit_core::abi::Reason::*;
use orebit_core::abi::*;
use orebit_core::{Meta, describe};

use crate::stage::*;

fn yes() -> Command {
    Command::bundle(Vec::<Node>::new())
}

fn no() -> Command {
    Node::go(EntityId::NONE, East).into()
}

/// What a command echoes, and whether it succeeds.
fn outcome(command: Command) -> String {
    let mut stage = Stage::new("a");
    stage.send(ONE, Command::branch(command, Command::echo("+"), Command::echo("-"))).step();
    let words = stage
        .world
        .meta()
        .iter()
        .map(|event| if let Meta::Echo(text) = &event.meta { &**text } else { "?" });
    words.collect()
}

#[test]
fn each_composite_runs_the_children_that_it_should() {
    let [a, b, c] = ["a", "b", "c"].map(|text| move || Command::echo(text));
    assert_eq!(outcome(yes()), "+");
    assert_eq!(outcome(Command::bundle([a(), b()])), "ab+");
    assert_eq!(outcome(Command::bundle([a(), no(), b()])), "ab-");
    assert_eq!(outcome(Command::atomic([a(), b()])), "ab+");
    assert_eq!(outcome(Command::atomic([a(), no(), Command::bundle([b(), c()])])), "-");
    assert_eq!(outcome(Command::branch(a(), b(), c())), "ab+");
    assert_eq!(outcome(Command::branch(no(), Command::bundle([a(), b()]), c())), "c+");
    assert_eq!(outcome(Command::branch(a(), no(), Command::atomic([b(), c()]))), "a-");
    assert_eq!(
        outcome(Command::atomic([a(), Command::branch(Command::atomic([b(), no()]), b(), c())])),
        "ac+"
    );
    assert_eq!(outcome(Command::atomic([Command::atomic([a(), b()]), no()])), "-");
}

#[test]
fn a_failed_atomic_gives_back_the_points_and_reports_the_cause() {
    let mut stage = Stage::new(".a.#");
    let [a] = stage.ids("a");
    let dash = |dir| Command::atomic([Node::go(a, dir), Node::go(a, dir)]);
    assert_eq!(
        stage.send(ONE, Command::bundle([dash(East), dash(West), Node::go(a, West).into()])).step(),
        [Blocked, Blocked]
    );
    assert_eq!((stage.draw(), stage.world.events().len()), ("a..#".into(), 1));
}

#[test]
fn a_failed_atomic_scouts_nothing() {
    let mut stage = Stage::new("...a.#..$...");
    let [a] = stage.ids("a");
    stage.send(ONE, Command::atomic([Node::go(a, East), Node::go(a, East)])).step();
    let mut news = Vec::new();
    stage.world.report(&mut news);
    assert_eq!(news[1].tiles, []);
    stage.play(&[Node::go(a, East)]);
    stage.world.report(&mut news);
    assert_eq!(
        news[1].tiles[0],
        TileRecord { at: Pos::new(8, 0), tile: Tile::FLOOR.with_ore(100) }
    );
}

#[test]
fn a_repeat_holds_the_queue_for_its_count_or_until_it_fails() {
    let mut stage = Stage::new("a.... .....");
    let [a] = stage.ids("a");
    stage.send(ONE, Command::repeat(2, Node::go(a, East))).send(ONE, Node::go(a, South));
    stage.send(ONE, Command::repeat(1000, Node::go(a, East))).send(ONE, Node::go(a, North));
    let path: Vec<_> = (0..8).map(|_| (stage.step().len(), stage.get(a).at.xy())).collect();
    let places = [(1, 0), (2, 0), (2, 1), (3, 1), (4, 1), (4, 1), (4, 0), (4, 0)];
    assert_eq!(path, [0, 0, 0, 0, 0, 1, 0, 0].into_iter().zip(places).collect::<Vec<_>>());
}

#[test]
fn a_command_reads_as_words_that_are_safe_for_a_terminal() {
    let bundle = Command::bundle([
        Node::build(EntityId(1), BASE, Some(West)).into(),
        yes(),
        Command::echo("\x1b[2J"),
    ]);
    assert_eq!(
        describe(&rules(1, 1), Command::repeat(3, bundle).nodes()),
        r#"repeat 3 { bundle { build #0000000000000001 base west; bundle { }; echo "\u{1b}[2J" } }"#
    );
}
