//! The second revision in the sandbox, beside released modules.

use orebit_core::abi::*;
use orebit_core::{Entrant, Match, Plan, Sender};
use orebit_runtime::{Bot, Level, Recorder};
use orebit_tests::golden;

use crate::SANDBOX;

fn record(mut game: Match) -> (Match, Vec<u8>) {
    let mut recorder = Recorder::start(&game, Vec::new(), true).unwrap();
    while !game.is_over() {
        game.step().unwrap();
        recorder.record(&game).unwrap();
    }
    (game, recorder.finish().unwrap())
}

fn released_bot() -> Bot {
    Bot::load(&SANDBOX, &golden::path("modules/bot.wasm").display().to_string()).unwrap()
}

fn flags_match() -> Match {
    let level = Level::load(&SANDBOX, "flags").unwrap();
    let map = "r......#....b\nR..#...~....B\nr.........#.b\n";
    let [captain, sprinter] = ["captain", "sprinter"].map(|it| Bot::load(&SANDBOX, it).unwrap());
    let players = [&captain, &sprinter, &released_bot(), &sprinter].map(Bot::entrant);
    let plan = level.plan(3).with_map(map).unwrap().ticks(120);
    Match::start(plan, level.script(), players.into()).unwrap()
}

#[test]
fn a_released_bot_plays_on_a_level_of_the_second_revision() {
    assert_eq!(released_bot().program.info().interface, 1);
    let (game, _) = record(flags_match());
    let released = &game.summary().players[2];
    assert!(released.fault_count == 0 && released.actions > 0, "{released:?}");
}

#[test]
fn a_sandboxed_match_can_be_cloned_and_rewound() {
    let mut game = flags_match();
    (0..10).for_each(|_| game.step().unwrap());
    let snapshot = game.snapshot().unwrap();
    let clone = game.try_clone().unwrap();
    game.step().unwrap();
    game.rewind(&snapshot).unwrap();
    let [first, second] = [game, clone].map(|mut game| {
        (0..10).for_each(|_| game.step().unwrap());
        game.summary()
    });
    assert_eq!(first, second);
}

#[test]
fn a_level_can_read_the_largest_map() {
    let level = Level::load(&SANDBOX, "mining").unwrap();
    let row = format!("{}\n", ".%*$".repeat(511));
    let map = format!("1{}{}", &row[1..], row.repeat(Plan::MAX_MAP_BYTES / row.len() - 1));
    let plan = level.plan(1).with_map(&map).unwrap();
    let game = Match::start(plan, level.script(), vec![Entrant::unscripted("me")]).unwrap();
    assert_eq!(game.world().size(), (2044, 1025).into());
}

fn tour_rules() -> Rules {
    let mut bot = Kind::new("bot", 'b');
    bot.appearance = Appearance::picture(&"#o+.#o+. ".repeat(8)).unwrap().coloured(0x123456);
    bot.unit = true;
    bot.health = 20;
    bot.points = 3;
    bot.cargo = 50;
    bot.damage = 3;
    bot.range = 3;
    bot.allow(&[Op::Move, Op::Swap, Op::Transfer, Op::Attack]);
    bot.allow_verb(VerbId(0));
    let mut lob = Verb::new("lob");
    lob.range = 3;
    lob.cost = 2;
    lob.ignores_cover = true;
    let mut rules = Rules::default();
    rules.revision = 2;
    rules.resolves = true;
    rules.friendly_fire = true;
    rules.bank_scores = false;
    rules.blocks_sight = Terrain::Wall.bit();
    rules.blocks_shots = Terrain::Rock.bit();
    rules.work_per_tick = 20;
    rules.work_per_unit = 1;
    rules.width = 8;
    rules.height = 8;
    rules.ticks = 12;
    rules.kinds = vec![bot, Kind::new("statue", 's')];
    rules.verbs = vec![lob];
    rules.teams = vec![Team::new("odd", &[1]).coloured(0xff0000), Team::new("even", &[2])];
    rules.statuses = vec![Status::new("held").forbid(&[Op::Move]).with_points(2)];
    rules.values = vec![ValueSpec::of_seats("keys", Visibility::Team).shown()];
    rules.refusals = vec![RefusalSpec::new("not the first")];
    rules.tile_tags =
        vec![TileTag::new("lawn", 0, ',', Appearance::sprite(Sprite::Block)).on(0xff00)];
    rules
}

/// A pack and a bot in one module. The level refuses each tick's first act. The bot's fuel depends
/// on what both interfaces show it.
fn tour_module() -> Vec<u8> {
    let mut spec = LevelSpec::new("second-tour", "", 3..=3);
    spec.takes_map = true;
    spec.demo_bots = vec!["idle".into()];
    let spawns = [(1, 0, 0), (3, 1, 0), (2, 3, 0), (2, 0, 2)]
        .map(|(seat, x, y)| Node::spawn(KindId(0), Seat(seat), Pos::new(x, y), 0, 0).into());
    let tiles = [(2, 0, Tile::rock(1)), (0, 1, Tile::WALL)]
        .map(|(x, y, tile)| Command::set_tiles(Pos::new(x, y), Pos::new(1, 1), &[tile]));
    let prepare =
        Command::bundle(tiles.into_iter().chain(spawns).chain([Node::grant(Seat(1), 9).into()]));
    let refuse = Command::from(Node::refuse(0, RefusalId(0)));
    let parts = [
        LevelSpec::encode_pack(vec![spec]),
        tour_rules().encode(),
        prepare.bytes().into(),
        refuse.bytes().into(),
    ];
    let escape =
        |bytes: &[u8]| bytes.iter().map(|byte| format!("\\{byte:02x}")).collect::<String>();
    let data = parts
        .iter()
        .zip(0..)
        .map(|(part, n)| format!("(data (i32.const {}) \"{}\")", n * 4096, escape(part)));
    let [levels, rules, prepare, refuse] =
        [0, 1, 2, 3].map(|n| format!("(i32.const {}) (i32.const {})", n * 4096, parts[n].len()));
    let text = format!(
        r#"(module
          (import "orebit_v1" "observe" (func $first (param i32 i32) (result i32)))
          (import "orebit_v2" "observe" (func $second (param i32 i32) (result i32)))
          (import "orebit_v2" "read" (func $read (param i32 i32 i32) (result i32)))
          (import "orebit_v2" "submit" (func $submit (param i32 i32 i32) (result i32)))
          (import "orebit_v2" "reply" (func $reply (param i32 i32)))
          (memory (export "memory") 1)
          {data}
          (func $look (export "tick") (export "animate") (export "finish")
            (drop (call $first (i32.const 32768) (i32.const 32768)))
            (drop (call $second (i32.const 32768) (i32.const 32768)))
            (drop (call $read (i32.const 5) (i32.const 32768) (i32.const 32768))))
          (func (export "levels") (call $reply {levels}))
          (func (export "configure") (call $reply {rules}))
          (func (export "prepare") (drop (call $submit (i32.const 0) {prepare})))
          (func (export "resolve") (call $look) (drop (call $submit (i32.const 0) {refuse}))))"#,
        data = data.collect::<String>(),
    );
    wat::parse_str(text).unwrap()
}

/// A match with every command, event and reason of the second revision, and a rewind.
fn tour() -> (Match, Vec<u8>) {
    let program = SANDBOX.load(&tour_module()).unwrap();
    let spec = orebit_core::list_levels(&mut *program.script()).unwrap().remove(0);
    let plan = Plan::new(&spec, 5).with_map("a map that only costs fuel").unwrap();
    let players = ["one", "two", "three"].map(|name| Entrant::new(name, program.script()));
    let mut game = Match::start(plan, program.script(), players.into()).unwrap();
    let mut recorder = Recorder::start(&game, Vec::new(), true).unwrap();
    let at = |x, y| game.world().occupant((x, y).into()).unwrap().id;
    let [me, ally, behind_rock, behind_wall] = [at(0, 0), at(1, 0), at(3, 0), at(0, 2)];
    let lob = Node::aim(me, VerbId(0), Pos::new(0, 2), 7);
    let held = |id, ticks| Node::set_status(id, StatusId(0), ticks);
    let person = Sender::Console(Seat(1));
    let ticks = [
        (
            person,
            vec![
                Node::attack(me, behind_wall),
                Node::attack(me, behind_rock),
                Node::attack(me, ally),
                lob,
                lob,
            ],
        ),
        (Sender::Operator, vec![]),
        (
            Sender::Operator,
            vec![
                Node::heal(ally, 9, me),
                Node::hurt(me, 4, behind_wall),
                Node::set_value(Seat(3), ValueId(0), -5),
            ],
        ),
        (person, vec![Node::swap(me, Dir::East)]),
        (
            Sender::Operator,
            vec![held(me, Some(2)), held(ally, None), Node::set_kind(behind_rock, KindId(1))],
        ),
        (person, vec![Node::go(me, Dir::South); 30]),
        (Sender::Operator, vec![Node::score(Seat(3), 2), Node::score(Seat(2), 1)]),
    ];
    for (sender, nodes) in ticks {
        game.submit(sender, Queue::Tick, Command::bundle(nodes).nodes()).unwrap();
    }
    let mut snapshot = Vec::new();
    for step in 1..=14 {
        game.step().unwrap();
        recorder.record(&game).unwrap();
        match step {
            2 => snapshot = game.snapshot().unwrap(),
            4 => recorder.flush().map(|()| game.rewind(&snapshot).unwrap()).unwrap(),
            _ => {}
        }
    }
    (game, recorder.finish().unwrap())
}

#[test]
fn todays_engine_plays_the_frozen_tour_afresh() {
    assert_eq!(golden::describe(&tour().0.summary()), golden::notes(&golden::path("second-tour")));
}
