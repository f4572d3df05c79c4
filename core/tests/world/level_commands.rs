//! What only a level can do, and the limits on its rules.

use orebit_core::abi::Reason::*;
use orebit_core::abi::*;
use orebit_core::{Phase, Sender, World};

use crate::stage::*;

fn direct(
    stage: &mut Stage,
    commands: impl IntoIterator<Item = impl Into<Command>>,
) -> Vec<Reason> {
    stage.send(Sender::Level, Command::bundle(commands)).step()
}

#[test]
fn tiles_are_written_in_bulk_but_not_off_the_map_or_without_end() {
    let mut stage = Stage::new(".... .... ....");
    let set = |x, y, width, height, tiles: &[Tile]| {
        Command::set_tiles(Pos::new(x, y), Pos::new(width, height), tiles)
    };
    let pattern = [Tile::WALL, Tile::FLOOR.with_ore(1), Tile::FLOOR, Tile::WALL];
    let commands = [
        set(0, 0, 4, 2, &[Tile::rock(1)]),
        set(2, 1, 2, 2, &pattern),
        set(3, 0, 2, 1, &[Tile::WALL]),
        set(-1, 0, 2, 1, &[Tile::WALL]),
    ];
    assert_eq!(direct(&mut stage, commands), [Blocked, Blocked]);
    assert_eq!(stage.draw(), "%%%% %%#$ ...#");
    assert_eq!(
        direct(&mut stage, vec![set(0, 0, 4, 3, &[Tile::WALL]); (4 * 12 + 65_536) / 12 + 1]),
        [LimitReached]
    );
}

#[test]
fn a_solid_entity_needs_free_floor_and_a_plate_does_not() {
    let mut stage = Stage::new("a#.");
    let spawn = |kind, seat, x| Node::spawn(kind, Seat(seat), Pos::new(x, 0), 0, 0);
    let tries = [
        spawn(BOT, 1, 0),
        spawn(BOT, 1, 1),
        spawn(PLATE, 0, 3),
        spawn(BOT, 3, 2),
        spawn(KindId(7), 1, 2),
    ];
    assert_eq!(direct(&mut stage, tries), [Occupied, Blocked, Blocked, Unknown, Unknown]);
    stage.arrange(&[
        spawn(PLATE, 0, 0),
        spawn(PLATE, 0, 2),
        Node::teleport(stage.ids::<1>("a")[0], Pos::new(2, 0)),
    ]);
    assert_eq!(
        (stage.draw(), stage.world.within((2, 0).into(), (9, 9).into()).len()),
        (".#a".into(), 2)
    );
}

#[test]
fn what_is_meant_for_a_failed_spawn_does_not_land_on_the_one_before() {
    let mut stage = Stage::new(".");
    let spawn = Node::spawn(BOT, Seat(1), Pos::new(0, 0), 0, 0);
    assert_eq!(
        direct(&mut stage, [spawn, load(EntityId::NEWEST, 5), spawn, load(EntityId::NEWEST, 9)]),
        [Occupied, NoTarget]
    );
    assert_eq!(stage.world.entities().next().unwrap().cargo, 5);
}

#[test]
fn a_name_is_unique_and_dies_with_its_entity() {
    let mut stage = Stage::new("ab");
    let [a, b] = stage.ids("ab");
    assert_eq!(direct(&mut stage, [Command::name(a, "zoë"), Command::name(b, "zoë")]), [NameTaken]);
    assert_eq!((stage.world.named("zoë").unwrap().id, stage.world.name_of(b)), (a, None));
    assert_eq!(direct(&mut stage, [Node::despawn(a).into(), Command::name(b, "zoë")]), []);
    assert_eq!(stage.world.named("zoë").unwrap().id, b);
}

#[test]
fn an_attribute_change_says_by_whom_and_by_how_much() {
    let mut stage = Stage::new("ab");
    let [a, b] = stage.ids("ab");
    let set = |attribute, value| Node::set_attribute(a, attribute, value, b);
    assert_eq!(
        direct(
            &mut stage,
            [set(MOOD, 5), set(MOOD, 2), set(Attribute(2), 1), set(Attribute::CARGO, 999)]
        ),
        [Unknown]
    );
    let changes: Vec<_> = stage
        .events(EventKind::AttributeChanged)
        .iter()
        .map(|e| (e.other, e.change, e.value))
        .collect();
    assert_eq!(changes, [(b, 5, 5), (b, -3, 2), (b, 100, 100)]);
    stage.arrange(&[set(Attribute::HEALTH, -4)]);
    assert_eq!((stage.draw(), stage.events(EventKind::Died)[0].other), ("$b".into(), b));
}

#[test]
fn the_score_is_the_bank_plus_adjustments_and_a_bank_is_never_negative() {
    let mut stage = Stage::new("a");
    stage.arrange(&[Node::grant(Seat(1), 10), Node::score(Seat(1), -25), Node::grant(Seat(2), -5)]);
    assert!(
        stage.world.players().map(|player| (player.score, player.bank)).eq([(-15, 10), (0, 0)])
    );
}

#[test]
fn a_seats_own_briefing_comes_before_the_one_for_all() {
    let mut stage = Stage::new("a");
    direct(&mut stage, [Command::briefing(Some(Seat(2)), "guard"), Command::briefing(None, "dig")]);
    assert_eq!([1, 2].map(|seat| stage.world.briefing(Seat(seat))), ["dig", "guard"]);
}

#[test]
fn an_end_stops_the_ticks_and_the_finish_keeps_the_tick_number() {
    let mut stage = Stage::new("a");
    direct(&mut stage, [Command::end(Verdict::Won, Some(Seat(2)), "done")]);
    stage.send(Sender::Level, Node::score(Seat(1), 1)).send(Sender::Level, Node::score(Seat(1), 1));
    stage.world.step();
    assert_eq!((stage.world.phase(), stage.world.tick()), (Phase::Closing, 1));
    stage.world.finish();
    assert_eq!((stage.world.phase(), stage.world.tick()), (Phase::Finished, 1));
    assert_eq!(stage.world.players().next().unwrap().score, 2);
    assert_eq!(stage.world.outcome().unwrap().winner, Some(Seat(2)));
}

#[test]
fn rules_survive_encoding_and_those_past_a_limit_are_refused_by_name() {
    let mut valid = rules(4, 4);
    valid.verbs[0].name = "a-long-näme-that-spans-records".into();
    assert_eq!(Rules::decode(&valid.encode()), Ok(valid.clone()));
    type Change = fn(&mut Rules);
    let cases: [(Change, &str); 6] = [
        (|rules| rules.width = 4097, "`width` is 4097, but must be from 1 to 4096"),
        (|rules| rules.mine_divisor = 0, "`mine_divisor` is 0"),
        (|rules| rules.kinds[1].look = '\x1b', "kind 1: `look` is 27"),
        (|rules| rules.kinds[1].name = "bot".into(), "two kinds are named `bot`"),
        (|rules| rules.kinds[0].range = 5, "`bot` has range 5"),
        (|rules| rules.attributes.resize(7, AttributeSpec::new("x", true)), "at most 6 attributes"),
    ];
    for (change, expected) in cases {
        let mut rules = valid.clone();
        change(&mut rules);
        let error = World::new(&rules, 0).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_absent_rule_has_its_default_and_an_unknown_one_stops_only_a_host() {
    assert_eq!(Rules::decode(&[]), Ok(Rules::default()));
    let unknown = RuleRecord { table: 0, row: 0, tag: 999, value: 1 };
    assert_eq!(Rules::decode(bytemuck::bytes_of(&unknown)), Err(RulesError::Unknown(unknown)));
    assert_eq!(Rules::decode_known(bytemuck::bytes_of(&unknown)), Ok(Rules::default()));
}

#[test]
fn the_limits_on_entities_and_fleets_hold() {
    let mut rules = rules(8, 1);
    rules.max_entities = 3;
    rules.max_fleet = 1;
    rules.kinds[0].cost = 0;
    rules.kinds[0].cost_step = 0;
    rules.kinds[1].points = 9;
    let mut world = World::new(&rules, 0).unwrap();
    let spawn = |x| Node::spawn(BASE, Seat::LEVEL, Pos::new(x, 0), 0, 0);
    world.submit(Sender::Level, Queue::Tick, &[spawn(0)]).unwrap();
    world.step();
    let build = Node::build(world.entities().next().unwrap().id, BOT, None);
    world
        .submit(
            Sender::Level,
            Queue::Tick,
            Command::bundle([build, build, spawn(6), spawn(7)]).nodes(),
        )
        .unwrap();
    world.step();
    assert!(
        world
            .failures()
            .iter()
            .map(|(_, failure)| (failure.node, failure.reason()))
            .eq([2, 4].map(|node| (node, Some(LimitReached))))
    );
}
