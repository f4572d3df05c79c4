//! The console in a world of the second revision.
//!
//! Seat 1 has `Ada` at (2, 2), and its ally in seat 3 has `pal` at (3, 2). Seat 2 has `foe` at
//! (2, 3), and `spy` at (0, 2), which is behind the wall along x = 1. The level refuses every act
//! that has the value 9.

use orebit_abi::{
    Appearance, Command, EntityId, Entry, EventKind, Kind, KindId, LevelSpec, Node, Observation,
    Op, Pos, RefusalId, RefusalSpec, Rules, Seat, Status, Team, Terrain, Tile, TileTag, ValueId,
    ValueSpec, Verb, VerbId, Visibility,
};
use orebit_core::{Call, Entrant, IVec2, Match, Plan};
use orebit_runtime::{Console, Picture};
use proptest::prelude::*;

use crate::grammar::{check_with, say_in};
use crate::yard::{self, Linked};

fn rules() -> Rules {
    let mut bot = Kind::new("bot", 'b');
    bot.unit = true;
    bot.health = 100;
    bot.points = 2;
    bot.damage = 20;
    bot.allow(&[Op::Move, Op::Swap, Op::Attack]);
    bot.allow_verb(VerbId(0));
    let mut wave = Verb::new("wave");
    wave.range = 3;
    let mut rules = Rules::default();
    rules.revision = 2;
    rules.resolves = true;
    rules.width = 12;
    rules.height = 5;
    rules.blocks_sight = Terrain::Wall.bit();
    rules.kinds = vec![bot, Kind::new("statue", '~')];
    rules.verbs = vec![wave];
    rules.teams = vec![Team::new("red", &[1]), Team::new("blue", &[2])];
    rules.statuses = vec![Status::new("asleep").forbid_all()];
    rules.refusals = vec![RefusalSpec::new("nine is unlucky")];
    rules.values = vec![
        ValueSpec::of_world("round", Visibility::Public),
        ValueSpec::of_seats("keys", Visibility::Team),
        ValueSpec::of_world("secret", Visibility::Private),
    ];
    rules.tile_tags = vec![TileTag::new("pond", 7, '~', Appearance::default())];
    rules
}

fn prepare() -> Command {
    let cast = [("Ada", 1, 2, 2), ("pal", 3, 3, 2), ("foe", 2, 2, 3), ("spy", 2, 0, 2)];
    let spawns = cast.map(|(name, seat, x, y)| {
        let spawn = Node::spawn(KindId(0), Seat(seat), Pos::new(x, y), 0, 0);
        Command::bundle([spawn.into(), Command::name(EntityId::NEWEST, name)])
    });
    let values = [(0, 0, 5), (2, 1, 22), (3, 1, 33), (0, 2, 77)]
        .map(|(seat, row, value)| Node::set_value(Seat(seat), ValueId(row), value).into());
    let wall = Command::set_tiles(Pos::new(1, 0), Pos::new(1, 5), &[Tile::WALL]);
    let pond = Command::set_tiles(Pos::new(4, 0), Pos::new(1, 1), &[Tile::FLOOR.with_tag(7)]);
    Command::bundle(spawns.into_iter().chain(values).chain([wall, pond]))
}

fn resolve(call: &mut Call) {
    let events = Observation::parse(call.observation_v2()).unwrap().events.to_vec();
    let acts = events.iter().filter(|event| event.kind() == Some(EventKind::Acted));
    for (_, number) in acts.zip(0..).filter(|(act, _)| act.value == 9) {
        assert_eq!(call.submit(0, Command::from(Node::refuse(number, RefusalId(0))).bytes()), 0);
    }
}

fn start() -> Match {
    let spec = || LevelSpec::new("fort", "", 3..=3);
    let level = Linked(move |entry, call: &mut Call| match entry {
        Entry::Levels => call.reply(&LevelSpec::encode_pack(vec![spec()])),
        Entry::Configure => call.reply(&rules().encode()),
        Entry::Prepare => assert_eq!(call.submit(0, prepare().bytes()), 0),
        Entry::Resolve => resolve(call),
        _ => {}
    });
    let players = (0..3).map(|_| Entrant::unscripted("player")).collect();
    Match::start(Plan::new(&spec(), 1), Box::new(level), players).unwrap()
}

fn open(seat: Seat) -> (Match, Console) {
    let game = start();
    let console = Console::new(&game, seat).with_operator();
    (game, console)
}

pub fn say(lines: &str) -> String {
    say_in(open(Seat(1)), lines)
}

#[test]
fn a_verb_is_aimed_at_a_tile_and_a_refusal_gives_the_levels_reason() {
    check_with(
        say,
        &[
            (
                "aim wave 4,3\nAIM Wave bot\nwave 3,0",
                "[1] bot 1 used wave on (4, 3)\n[2] bot 1 used wave on (2, 3)\n[3] bot 1 used wave on (3, 0)",
            ),
            ("aim wave 9,2", "[1] 1: aim wave at (9, 2) 0 failed: out of range"),
            ("aim wave (4, 3) 9", "[1] 1: aim wave at (4, 3) 9 failed: nine is unlucky"),
            ("aim wave", "! a place is missing; usage: aim VERB X,Y|ENTITY [N]"),
            (
                "attack",
                "[1] bot 1 struck at bot 3 for 20\n[1] bot 3 lost 20 health to bot 1, and has 80",
            ),
        ],
    );
}

#[test]
fn the_operators_orders_take_their_turns_among_the_players() {
    check_with(
        say,
        &[
            (
                "move n\nset-status me ASLEEP 2\nmove n\nmove n",
                "[1] bot 1 moved to (2, 1)\n[2] set-status 1 asleep for 2: done\n\
                 [2] bot 1 is asleep for 2 ticks\n[3] 1: move north failed: a status prevents that\n\
                 [4] bot 1 moved to (2, 0)",
            ),
            (
                "{ set-status me asleep; set-status me asleep off }",
                "[1] bot 1 is now asleep\n[1] bot 1 is no longer asleep",
            ),
            (
                "hurt me 30\nheal me 10",
                "[1] hurt 1 30: done\n[1] bot 1 lost 30 health to something unseen, and has 70\n\
                 [2] heal 1 10: done\n[2] bot 1 gained 10 health, and has 80",
            ),
            (
                "set-kind me statue\nhurt me 1",
                "[1] set-kind 1 statue: done\n[1] bot 1 became statue 1\n\
                 [2] hurt 1 1 failed: not a valid target",
            ),
            (
                "move n\nset-value keys 3 -4\nset-value round 6\nqueue\nclear",
                "1: move north\nset-value keys of seat 3 -4\nset-value round 6\ndropped 3 order(s)",
            ),
            (
                "set-value keys 4",
                "! each seat has this value, so give a seat and a number; usage: set-value VALUE [SEAT] N",
            ),
            ("set-status me aslep", "! `aslep` is not a status; did you mean `asleep`?"),
            (
                "{ move n; heal me 1 }",
                "! `heal` is the operator's and `move` is your seat's, so they take a line each",
            ),
        ],
    );
    let said = say_in(open(Seat::LEVEL), "status\nhurt spy 5");
    assert!(said.contains("secret: 77") && said.ends_with("5: done"), "{said}");
}

#[test]
fn only_the_second_revision_has_the_new_words_and_only_the_operator_its_orders() {
    let offered = |game: &Match, console: Console| {
        ["ai", "he", "hu", "set-"].map(|start| console.complete(game, start).1).concat().join(" ")
    };
    let (game, console) = open(Seat(1));
    for (line, words) in [
        ("aim ", "wave"),
        ("set-status me ", "asleep"),
        ("set-status me asleep o", "off"),
        ("set-value k", "keys"),
        ("set-kind 1 s", "statue"),
    ] {
        assert_eq!(console.complete(&game, line).1.join(" "), words, "{line}");
    }
    assert_eq!(offered(&game, console), "aim heal help hurt set-kind set-status set-value");
    let player = || Console::new(&game, Seat(1));
    assert_eq!(offered(&game, player()), "aim help");
    assert_eq!(say_in((start(), player()), "hurt foe 1"), "! `hurt` is for the operator alone");
    let old = yard::unscripted();
    assert_eq!(offered(&old, Console::new(&old, Seat(1)).with_operator()), "help");
}

#[test]
fn a_player_sees_allies_statuses_and_the_values_that_it_may_read() {
    let status = "tick 0 of 500\nteam red: score 0 (yours)\nteam blue: score 0\n\
        seat 1, team red: score 0, bank 0, robots 1 (you)\nseat 2, team blue: score 0\n\
        seat 3, team red: score 0\nround: 5\nkeys: 0 for seat 1, 33 for seat 3";
    check_with(say, &[("status", status), ("inspect 4,0", "tile (4, 0): pond (floor), tag 7")]);

    let (mut game, mut console) = open(Seat(1));
    console.line(&mut game, "{ set-status pal asleep; set-status foe asleep 4 }").unwrap();
    game.step().unwrap();
    let listed = "@ bot 1 \"Ada\" at (2, 2), yours, health 100/100\n  \
        bot 2 \"pal\" at (3, 2), your ally's (seat 3), health 100/100, asleep\n  \
        bot 3 \"foe\" at (2, 3), seat 2's, health 100/100, asleep through tick 4";
    assert_eq!(say_in((game, console), "list"), listed);
}

#[test]
fn cover_holds() {
    let game = start();
    let spy = yard::id(&game, "spy").to_string();
    let lines =
        ["inspect ?", "map ?", "aim wave ?", "hurt ? 1", "get-object-pos ?", "find-object ?"];
    for line in lines {
        for (hidden, absent) in [("spy", "zzz"), (&spy, "#0123456789abcdef")] {
            let answer = |word| say(&line.replace('?', word)).replace(word, "?");
            assert_eq!(answer(hidden), answer(absent));
        }
    }
    check_with(
        say,
        &[("inspect 0,2", "tile (0, 2): floor"), ("wave 0,2", "[1] bot 1 used wave on (0, 2)")],
    );
    let draw = |picture: Picture| {
        let rows = picture.rows().into_iter().map(|row| row.iter().map(|it| it.symbol).collect());
        (rows.collect::<Vec<String>>(), picture.legend())
    };
    let (rows, legend) =
        draw(Picture::around(game.world(), IVec2::ZERO, IVec2::new(10, 4), Seat(1)));
    assert_eq!(rows, [" #  ~   ??", " #      ??", " #13    ??", " #2     ??"]);
    assert_eq!(legend, "~ pond  # wall  1-9 a seat's robots  ? out of sight");
    assert_eq!(draw(Picture::whole(game.world(), IVec2::splat(99))).0[2], "2#13        ");
}

#[test]
fn the_legend_gives_a_symbol_once_with_all_that_it_stands_for() {
    let (mut game, mut console) = open(Seat(1));
    console.line(&mut game, "set-kind foe statue").unwrap();
    game.step().unwrap();
    let legend = Picture::whole(game.world(), IVec2::splat(99)).legend();
    assert_eq!(legend, "~ pond or statue  # wall  1-9 a seat's robots");
}

const WORDS: &str = "aim|wave|hurt|heal|set-status|set-kind|set-value|asleep|statue|keys|round|off|\
    me|foe|1|3|9|-1|9223372036854775807|4,3|99999,0|\x1b|[{};:]";

proptest! {
    #[test]
    fn no_line_panics_or_reaches_the_terminal_raw(words in prop::collection::vec(WORDS, 0..6)) {
        prop_assert!(!say(&words.join(" ")).contains('\x1b'));
    }
}
