//! An author's own level in the harness, and the property of determinism.

use std::cell::Cell;

use orebit_harness::Playtest;
use orebit_sdk::level::*;
use orebit_sdk::prelude::*;

const BOT: KindId = KindId(0);
const KNOCK: VerbId = VerbId(0);
const KNOCKS: ValueId = ValueId(0);
const TIRED: StatusId = StatusId(0);

#[derive(Clone, Copy, Default, PartialEq)]
enum Flaw {
    #[default]
    None,
    Forgets,
    Remembers,
    Unsaved,
}

const FLAW: Setting<Flaw> = Setting::choice(
    "flaw",
    "",
    &[
        ("none", Flaw::None),
        ("forgets", Flaw::Forgets),
        ("remembers", Flaw::Remembers),
        ("unsaved", Flaw::Unsaved),
    ],
);

thread_local!(static TICKS_EVER: Cell<i32> = const { Cell::new(0) });

/// Pays each tick's number from its own memory, fails an attempt in each call, and refuses odd knocks.
#[derive(Default)]
struct Door {
    map: TextMap,
    flaw: Flaw,
    ticks: u8,
}

impl Level for Door {
    fn spec() -> Spec<Self> {
        Spec::new("door", "").setting(FLAW).takes_map()
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        self.flaw = settings.get(FLAW);
        let legend = Legend::default().entity('b', BOT, Seat(1));
        self.map = TextMap::parse(settings.map().unwrap_or("b...$%.....$..#...$....$"), &legend)?;
        let mut bot = Kind::new("bot", 'b');
        bot.unit = true;
        bot.points = 2;
        bot.cargo = 1000;
        bot.allow(&[Op::Move, Op::Mine]);
        bot.allow_verb(KNOCK);
        let mut rules = Rules::default();
        rules.revision = 2;
        rules.resolves = true;
        rules.ticks = 40;
        rules.width = self.map.size().x as u32;
        rules.height = self.map.size().y as u32;
        rules.kinds = vec![bot];
        rules.verbs = vec![Verb::new("knock")];
        rules.refusals = vec![RefusalSpec::new("that is odd")];
        rules.statuses = vec![Status::new("tired").forbid_verb(KNOCK)];
        rules.values = vec![ValueSpec::of_seats("knocks", Visibility::Team)];
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.map.build(world, IVec2::ZERO);
    }

    fn animate(&mut self, world: &World) {
        assert_eq!(world.failures().len(), if world.environment.tick() == 1 { 0 } else { 2 });
        world.attempt(|| world.entities.despawn(EntityId(1)));
        self.ticks += 1;
        let ever = TICKS_EVER.replace(TICKS_EVER.get() + 1);
        let points = if self.flaw == Flaw::Remembers { ever } else { self.ticks.into() };
        world.players.add_score(Seat(1), points);
    }

    fn resolve(&mut self, world: &World) {
        world.attempt(|| world.entities.despawn(EntityId(2)));
        for act in world.acts() {
            if act.value % 2 == 1 {
                world.refuse(&act, RefusalId(0));
            } else {
                world.values.add(act.owner, KNOCKS, 1);
                world.entities.give_status(act.actor, TIRED, 2);
            }
        }
    }

    fn finish(&mut self, world: &World) {
        world.environment.end(
            Verdict::Finished,
            None,
            &format!("{:?}", world.environment.ending()),
        );
    }

    fn save(&self) -> Option<Vec<u8>> {
        (self.flaw != Flaw::Unsaved).then(|| vec![self.ticks])
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        self.ticks = if self.flaw == Flaw::Forgets { 0 } else { saved[0] };
        Ok(())
    }
}

orebit_sdk::export_levels!(Door);

/// Leans on all that the SDK remembers: the map, claims, routes and random numbers.
struct Gatherer;

impl Bot for Gatherer {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self
    }

    fn tick(&mut self, game: &Game) {
        for bot in game.bots() {
            bot.gather(game.rng().below(300)).ok();
        }
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(_: &Game, _: &[u8]) -> Result<Self, String> {
        Ok(Self)
    }
}

/// Knocks twice with the tick's number whenever it can, and logs what it knows.
struct Knocker;

impl Bot for Knocker {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self
    }

    fn tick(&mut self, game: &Game) {
        let bot = game.bots().next().unwrap();
        let failure = game.failures().first().map(|it| game.rules().explain(it).to_owned());
        let knock = || bot.act(KNOCK, bot.at(), game.tick() as i32);
        let tried = knock().and(knock());
        log!(
            "{} {} {failure:?} {tried:?}",
            game.value_of(game.seat(), KNOCKS),
            game.status_ticks(bot.id(), TIRED)
        );
    }
}

#[test]
fn a_bot_meets_a_levels_answers_statuses_and_values() {
    let mut run = Playtest::new(link).bot::<Knocker>().start();
    run.run(5);
    let expected = [
        "0 0 None Ok(())",
        "0 0 Some(\"that is odd\") Ok(())",
        "2 2 None Err(Prevented)",
        "2 1 None Err(Prevented)",
        "2 0 None Ok(())",
    ];
    assert_eq!(run.log(), expected);
}

#[test]
fn a_playtest_takes_a_map_and_orders_and_draws_the_world() {
    let mut run = Playtest::new(link).map("b.%\n#$*").idle_player().start();
    let bot = run.bots()[0].id;
    run.order(Seat(1), Node::go(bot, Dir::East));
    run.step();
    run.assert_map(".b% #$*");
}

#[test]
#[should_panic(expected = "map line 2, column 2: 'x' is not in the legend")]
fn a_bad_map_is_named_by_line_and_column() {
    let _ = Playtest::new(link).map("b.\n.x").idle_player().start();
}

#[test]
fn finish_tells_time_running_out_from_a_verdict_and_from_a_quit() {
    let ending = |order: Command| {
        let mut run = Playtest::new(link).idle_player().start();
        run.order(Seat::LEVEL, order);
        run.run_to_end().outcome.unwrap().text
    };
    assert_eq!(ending(Command::echo("")), "TimeUp");
    assert_eq!(ending(Command::end(Verdict::Lost, None, "")), "Verdict");

    let spec = orebit_core::list_levels(&mut *link()).unwrap().remove(0);
    let players = vec![orebit_core::Entrant::unscripted("me")];
    let mut game =
        orebit_core::Match::start(orebit_core::Plan::new(&spec, 1), link(), players).unwrap();
    game.finish().unwrap();
    assert_eq!(game.summary().outcome.unwrap().text, "Quit");
}

#[test]
fn a_sound_level_and_bot_are_deterministic() {
    let row = "b.b..$.%%..*....$$..#....*...%%..$...b..$\n";
    let map = format!("{row}{}", row.replace('b', ".").repeat(20));
    Playtest::new(link).map(&map).bot::<Gatherer>().assert_deterministic(30);
    Playtest::new(link).idle_player().ticks(100).assert_deterministic(1);
}

fn check_flawed(flaw: &str) {
    Playtest::new(link).set("flaw", flaw).idle_player().assert_deterministic(1);
}

#[test]
#[should_panic(
    expected = "restored at tick 1, it differs on tick 2: seat 1: the score adjustment is 2 against 3"
)]
fn a_save_that_leaves_something_out_is_caught() {
    check_flawed("forgets");
}

#[test]
#[should_panic(expected = "a second run differs, on tick 1: the level gives `score seat 1 +40`")]
fn state_that_outlives_a_match_is_caught() {
    check_flawed("remembers");
}

#[test]
#[should_panic(expected = "does not implement `Level::save`")]
fn a_level_that_cannot_be_saved_is_told_what_it_lacks() {
    check_flawed("unsaved");
}

#[test]
#[should_panic(
    expected = "seat 1 cannot be saved or restored: it does not run in a sandbox, and does not implement `Bot::save`"
)]
fn so_is_a_bot() {
    Playtest::new(link).bot::<Knocker>().assert_deterministic(1);
}
