//! The `Level` trait, through a level whose `case` setting picks what it does.

use orebit_core::{Entrant, Match, MatchError, list_levels};
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::*;
use orebit_sdk::log;

use crate::{play, seats, start_in};

const POST: KindId = KindId(0);
const MARK: Attribute = Attribute(0);

type Case = fn(&World);

const COUNT: Setting<u32> = Setting::integer("count", "", 3, 1..=9);
const TILT: Setting<i64> = Setting::signed("tilt", "", 0, -5..=5);
const DARK: Setting<bool> = Setting::switch("dark", "", true);
const CASE: Setting<Case> = Setting::choice(
    "case",
    "",
    &[
        ("settings", |w| {
            log!("{} {} {}", w.settings.get(COUNT), w.settings.get(TILT), w.settings.get(DARK));
        }),
        ("unlisted", |w| _ = w.settings.get(Setting::switch("stray", "", true))),
        ("fails", |w| _ = w.entities.spawn(POST, ivec2(-1, 0))),
        ("rejected", |w| {
            w.environment.echo("fine");
            w.entities.spawn(POST, IVec2::ZERO).named("two words");
        }),
        ("attempts", |w| {
            log!("{:?}", w.failures().iter().map(|f| f.reason().unwrap()).collect::<Vec<_>>());
            w.attempt(|| _ = w.entities.spawn(POST, ivec2(1, 1)).with(MARK, 7).named("post"));
        }),
        ("reads", |w| match w.environment.tick() {
            0 => {
                w.grid.generate(|at| Tile::FLOOR.with_ore((at.x + 1000 * at.y) as u32));
                w.entities.spawn(POST, ivec2(0, 1)).named("post").with(MARK, 7).owner(Seat(1));
            }
            _ => {
                let corner = w.grid.read(ivec2(598, -1), ivec2(3, 3));
                let ore = |tile: &Tile| (*tile != Tile::WALL).then_some(tile.ore);
                log!("{:?}", corner.iter().map(ore).collect::<Vec<_>>());
                log!("{:?}", [IVec2::splat(599), IVec2::MAX].map(|at| ore(&w.grid.get(at))));
                let post = w.entities.named("post").unwrap();
                log!("{} {} {:?}", post.at, post.get(MARK), w.entities.name_of(post.id));
                let near = [0, 1, u32::MAX].map(|steps| w.entities.near(IVec2::ZERO, steps).len());
                log!("{near:?} {}", w.entities.at(post.at) == Some(post));
            }
        }),
        ("late-in-a-big-prepare", |w| {
            w.grid.generate(|_| Tile::WALL);
            w.entities.spawn(POST, IVec2::ZERO);
        }),
        ("too-wide", |w| w.grid.write(ivec2(0, 2), 601, &[Tile::FLOOR; 1202])),
        ("walled-in", |w| {
            w.grid.set(ivec2(3, 4), Tile::WALL);
            w.entities.spawn(POST, ivec2(3, 4)).with(MARK, 1).named("old-post");
        }),
        ("namesakes", |w| (0..2).for_each(|x| _ = w.entities.spawn(POST, ivec2(x, 0)).named("a"))),
        ("shows", |w| {
            w.failures().iter().for_each(|failure| log!("{failure:?}"));
            w.events().iter().for_each(|event| log!("{event:?}"));
            w.attempt(|| _ = w.entities.spawn(POST, ivec2(-1, 0)));
        }),
        ("counts", |w| w.players.add_score(Seat(1), 1)),
    ],
);

#[derive(Default)]
struct Probe;

impl Level for Probe {
    fn spec() -> Spec<Self> {
        let spec = Spec::new("probe", "").setting(COUNT).setting(TILT).setting(DARK).setting(CASE);
        spec.function("pay", "", &[("ore", VariantType::Integer)], |_, world, args| {
            let &[Variant::Integer(ore)] = args else { unreachable!() };
            world.players.grant(Seat(1), ore as i32);
            Variant::Integer(world.players.score(Seat(1)))
        })
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let mut rules = Rules::default();
        (rules.width, rules.height) = (600, 600);
        rules.kinds.push(Kind::new("post", 'p'));
        rules.attributes.push(AttributeSpec::new("mark", false));
        rules.level_events = EventKind::Joined.bit();
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.animate(world);
    }

    fn resume(&mut self, _: &World) {
        log!("resumed");
    }

    fn animate(&mut self, world: &World) {
        world.settings.get(CASE)(world);
    }
}

orebit_sdk::export_levels!(Probe);

fn probe(settings: &str) -> Match {
    start_in(link(), "probe", 1, settings, seats(1)).unwrap()
}

fn lines(game: &Match) -> &[String] {
    &game.notes(Seat::LEVEL).lines
}

/// The message that ends the match, with the numbers of lines and columns taken out.
fn fault(case: &str) -> String {
    let game = start_in(link(), "probe", 1, &format!("case={case}"), seats(1));
    let Err(MatchError::LevelFault { fault, .. }) = game.and_then(|mut game| game.step()) else {
        panic!("{case} did not end the match")
    };
    let shorten = |word| if str::contains(word, "levels/sdk.rs:") { "HERE" } else { word };
    fault.message.split(' ').map(shorten).collect::<Vec<_>>().join(" ")
}

#[test]
fn settings_are_listed_and_read_with_their_types() {
    let listed = &list_levels(&mut *link()).unwrap()[0].settings;
    let ranges: Vec<_> =
        listed.iter().map(|s| (s.default, s.min, s.max, s.choices.len())).collect();
    assert_eq!(ranges[..3], [(3, 1, 9, 0), (0, -5, 5, 0), (1, 0, 1, 2)]);
    assert_eq!(lines(&probe("")), ["3 0 true"]);
    assert_eq!(lines(&probe("count=9 tilt=-5 dark=false")), ["9 -5 false"]);
    assert!(fault("unlisted").starts_with("the level's spec does not list `stray`"));
}

#[test]
fn an_order_that_fails_or_is_rejected_ends_the_match_and_names_its_line() {
    let edge = "blocked by the map's edge, as `rules.width` is 600 and `rules.height` is 600";
    for (case, order, why) in [
        ("fails", "`spawn` at (-1, 0)", edge),
        ("too-wide", "`set-tiles` of 601 by 2 tiles at (0, 2)", edge),
        ("late-in-a-big-prepare", "`spawn` at (0, 0)", "blocked by rock or wall"),
        ("walled-in", "`spawn` of `old-post` at (3, 4)", "blocked by rock or wall"),
        ("namesakes", "`name` of `a`", "name taken"),
    ] {
        assert_eq!(fault(case), format!("the level's {order} from HERE failed on tick 0: {why}"));
    }
    assert_eq!(
        fault("rejected"),
        "the level's `spawn` from HERE was rejected: a node has a field out of range"
    );
}

#[test]
fn an_attempt_that_fails_is_only_reported() {
    let mut game = probe("case=attempts");
    play(&mut game, 1);
    assert_eq!(lines(&game), ["[]"]);
    play(&mut game, 1);
    assert_eq!(lines(&game), ["[Occupied]"]);
}

#[test]
fn reads_give_back_what_was_written_and_walls_off_the_map() {
    let mut game = probe("case=reads");
    play(&mut game, 1);
    let expected = [
        "[None, None, None, Some(598), Some(599), None, Some(1598), Some(1599), None]",
        "[Some(599599), None]",
        "[0, 1] 7 Some(\"post\")",
        "[0, 1, 1] true",
    ];
    assert_eq!(lines(&game), expected);
}

#[test]
fn a_published_function_orders_for_the_next_tick_and_delays_nothing() {
    let mut game = probe("case=counts");
    for _ in 0..2 {
        assert_eq!(game.call_level("pay", &[Variant::Integer(100)]), Ok(Variant::Integer(1)));
    }
    play(&mut game, 1);
    assert_eq!(game.summary().players[0].score, 202);
}

#[test]
fn a_restarted_level_resumes_once_and_does_not_prepare() {
    let mut game = probe("");
    game.load(Seat::LEVEL, Entrant::new("probe", link())).unwrap();
    play(&mut game, 1);
    assert_eq!(lines(&game), ["resumed", "3 0 true"]);
    play(&mut game, 1);
    assert_eq!(lines(&game), ["3 0 true"]);
}

#[test]
fn records_debug_with_names_and_a_starting_player_joins_too() {
    let mut game = probe("case=shows");
    assert!(lines(&game).is_empty(), "{:?}", lines(&game));
    play(&mut game, 1);
    let [failure, event] = lines(&game) else { panic!("{:?}", lines(&game)) };
    assert!(failure.ends_with("op: Spawn, reason: Blocked }"), "{failure}");
    assert!(event.starts_with("Event { tick: 0, kind: Joined,"), "{event}");
    assert!(format!("{:?}", Node::new(Op::Build)).starts_with("Node { op: Build,"));
    assert!(format!("{:?}", Node { op: 200, ..Node::default() }).starts_with("Node { op: 200,"));
}

#[test]
fn an_error_that_tells_its_cause_does_not_give_it_as_its_source_too() {
    let mut rules = Rules::default();
    rules.kinds.push(Kind::new("big ghoul", 'g'));
    let invalid = MatchError::from(rules.check().unwrap_err());
    let unread = orebit_runtime::OpenError::from(std::io::Error::other("one-word"));
    for error in [&invalid as &dyn std::error::Error, &unread] {
        assert!(error.to_string().contains("one-word") && error.source().is_none(), "{error}");
    }
}
