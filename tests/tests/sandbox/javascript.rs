//! JavaScript bots: the language, its limits, and the SDK as it is bound.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use orebit_abi::{AttributeSpec, EventKind, Rules};
use orebit_core::{Entrant, FaultKind, Match, Script};
use orebit_runtime::{Level, Program, ProgramRole};
use orebit_sandbox::javascript_module;
use orebit_sdk::prelude::*;

use crate::stage::{self, Played, SUBJECT, play_on, sandbox};
use crate::toolchains::play_alike;

const DECLARATIONS: &str = include_str!("../../../guest-sdk/js/orebit.d.ts");

fn program(source: &str) -> Program {
    sandbox().load(&javascript_module("bot.js", source.as_bytes())).unwrap()
}

fn usual_stage() -> stage::Level {
    let mut level = stage::Level::default();
    level.0.fuel_per_tick = Rules::default().fuel_per_tick;
    level
}

fn play(source: &str, ticks: u64) -> Played {
    play_on(usual_stage(), program(source).script(), ticks)
}

/// What a script logs in which this is the body of `tick`, on the first tick.
#[track_caller]
fn lines(body: &str) -> Vec<String> {
    let played = play(&format!("export function tick(game) {{ {body} }}"), 1);
    assert_eq!(played.standing.faults, []);
    played.lines
}

/// Plays seat 1 of a built-in level against built-ins, and gives the match and that seat's log.
fn play_level(
    level: &str,
    script: Box<dyn Script>,
    others: &[&str],
    ticks: u64,
) -> (Match, Vec<String>) {
    let level = Level::load(sandbox(), level).unwrap();
    let others =
        others.iter().map(|it| orebit_runtime::Bot::load(sandbox(), it).unwrap().entrant());
    let entrants = [Entrant::new("subject", script)].into_iter().chain(others).collect();
    let mut game = Match::start(level.plan(3).ticks(ticks), level.script(), entrants).unwrap();
    let mut lines = Vec::new();
    while !game.is_over() {
        game.step().unwrap();
        lines.extend_from_slice(&game.notes(SUBJECT).lines);
    }
    assert_eq!(game.summary().players[0].faults, []);
    (game, lines)
}

#[test]
fn it_plays_alike_on_every_engine_and_from_any_snapshot() {
    let source = r#"
        import { Tasks } from "orebit";
        const tasks = new Tasks();
        const visits = new Map();
        export function tick(game) {
            for (const { id } of game.bots()) visits.set(id, (visits.get(id) ?? 0) + 1);
            console.log(...visits.values(), Math.random(), Date.now() - Date.UTC(2000, 0));
            tasks.run(game, (bot) => bot.walkTo({ x: 7, y: 1 }));
        }"#;
    let played = play_alike(program(source).code().wasm(), 5);
    assert_eq!(played.at.xy(), (7, 1));
    let words: Vec<Vec<f64>> =
        played.lines.iter().map(|it| it.split(' ').flat_map(str::parse).collect()).collect();
    for (line, tick) in words.iter().zip((1..).map(f64::from)) {
        assert!(line[0] == tick && (0.0..1.0).contains(&line[1]), "{line:?}");
        assert!((50.0 * tick..50.0 * tick + 10.0).contains(&line[2]), "{line:?}");
    }
    assert!(words.len() == 5 && words[0][1] != words[1][1]);
}

#[test]
fn it_recurses_500_deep_and_any_deeper_recursion_can_be_caught() {
    assert_eq!(lines("const f = (n) => (n ? 1 + f(n - 1) : 0); console.log(f(500));"), ["500"]);
    for endless in [
        "const f = () => f(); f()",
        "const f = () => [1].forEach(f); f()",
        "const f = () => [1, 2].sort(f); f()",
        "({ get x() { return this.x; } }).x",
        "function* f() { yield* f(); } f().next()",
        "const p = new Proxy({}, { get: () => p.x }); p.x",
        "const f = () => game.bots()[0].search().nearest(f); f()",
        "class A { constructor() { new A(); } } new A()",
        "JSON.parse('['.repeat(20000))",
        "let a = []; for (let i = 0; i < 9000; i++) a = [a]; a.flat(Infinity)",
        "eval('!'.repeat(20000) + 1)",
        "eval('{'.repeat(20000))",
    ] {
        let caught = lines(&format!("try {{ {endless} }} catch (e) {{ console.log(e.name); }}"));
        assert_eq!(caught, ["RangeError"], "{endless}");
    }
}

#[test]
fn an_exception_is_a_fault_with_its_place_and_its_stack() {
    let fault = |source: &str| play(source, 3).standing.faults.remove(0).fault;
    let thrown = fault(
        "function work(bot) {\n  return bot.nothing.x;\n}\nexport function tick(game) {\n  work(game);\n}",
    );
    assert_eq!(thrown.kind, FaultKind::Panic);
    assert!(thrown.message.starts_with("bot.js:2:") && thrown.message.contains(": TypeError: "));
    let frames: Vec<_> = thrown.backtrace.iter().map(|it| it.rsplit_once(':').unwrap().0).collect();
    assert_eq!(frames, ["work (bot.js:2", "tick (bot.js:5"]);

    for (body, message) in [
        ("throw { code: 5 };", "bot.js: uncaught {code: 5}"),
        ("game.bots()[0].gather();", "gather: `least` must be a number from 0, but is undefined"),
        ("game.price('tank');", r#"level's kinds, ["bot"], but is "tank""#),
        ("const { go } = game.bots()[0]; go('east');", "go: `this` must be a value of type Robot"),
        ("Promise.reject(new Error('late'));", "Error: late"),
        ("tasks.run(game, async () => { await game.nextTick(); null.x; });", "TypeError"),
        ("tasks.run(game, (bot) => tasks.cancel(bot));", "do that in `tick`"),
        ("throw new Error('long'.repeat(999));", "longlong"),
    ] {
        let source = format!(
            "import {{ Tasks }} from 'orebit'; const tasks = new Tasks();
            export function tick(game) {{ {body} }}"
        );
        let fault = fault(&source);
        assert!(fault.message.contains(message), "{fault:?}");
        let has_place = fault.message.starts_with("bot.js:2:") && !fault.backtrace.is_empty();
        assert_eq!(has_place, !message.contains("uncaught"), "{fault:?}");
    }
}

#[test]
fn a_source_that_cannot_start_is_refused_as_it_is_loaded() {
    for (source, message) in [
        ("export function tick() {\n  let = = 1;\n}", "bot.js:2:"),
        ("function tick() {}", "a bot needs `export function tick(game)"),
        ("import './more.js';", "a bot is one file"),
        ("import { nothing } from 'orebit';", "nothing"),
        ("await new Promise(() => {});", "never ended"),
        ("\n\nthrow new Error('no');", "bot.js:3:"),
    ] {
        let error = program(source).check(ProgramRole::Bot).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let load = |text: &[u8]| sandbox().load(&javascript_module("a.js", text)).unwrap_err();
    assert!(load(b"\xff\xfe/\0/\0").to_string().contains("save it as UTF-8"));
    assert!(load(&[b' '; 1 << 20]).to_string().contains("size of source"));
}

#[test]
fn an_endless_loop_or_a_hoard_is_stopped_and_explained() {
    let played = play("function spin() { for (;;); }\nexport function tick() { spin(); }", 1);
    assert_eq!(played.faults(), [(1, FaultKind::Fuel)]);
    assert_eq!(played.lines[..2], ["This call is running out of fuel:", "    at spin"]);
    let hoard =
        "export function tick() { for (const all = [];;) all.push(new Uint8Array(8 << 20)); }";
    let message = play(hoard, 1).standing.faults.remove(0).fault.message;
    assert!(message.starts_with("bot.js:1:") && message.ends_with("out of memory"), "{message}");
}

#[test]
fn the_console_shows_values_as_they_would_be_written() {
    let logged = lines(
        r#"const loop = { n: 1n }; loop.loop = loop;
        const [bot] = game.bots();
        console.log("a", 1.5, null, undefined, ["b", { c: [] }], Symbol("s"), () => {});
        console.warn(bot, bot.at(), new Map([[1, 2]]), new Set("x"), loop, "\ud800");
        console.error("two\nlines", Object.create(null), bot === game.robot(bot.id));"#,
    );
    let expected = [
        r#"a 1.5 null undefined ["b", {c: []}] [symbol] [function]"#,
        r#"bot at (0, 1) (0, 1) Map [[1, 2]] Set ["x"] {n: 1n, loop: {n: 1n, loop: {n: 1n, loop: {...}}}} ���"#,
        "two",
        "lines {} true",
    ];
    assert_eq!(logged, expected);
}

#[test]
fn a_task_that_is_dropped_never_goes_on() {
    let source = r#"
        import { Tasks, race } from "orebit";
        const tasks = new Tasks();
        const count = (game, name) => async () => {
            for (;;) { console.log(name + game.tick()); await game.nextTick(); }
        };
        export async function tick(game) {
            const [bot] = game.bots();
            if (game.tick() === 1) {
                tasks.assign(bot, async () => {
                    console.log(await game.unless(() => game.tick() > 2, count(game, "a")));
                    const fail = async () => { await game.nextTick(); throw "thrown"; };
                    await race(fail, count(game, "b")).catch(console.log);
                    await count(game, "c")();
                });
                game.sleep(6).then(() => console.log("outside", game.tick()));
            }
            if (game.tick() === 6) tasks.cancel(bot);
            tasks.poll();
        }"#;
    let played = play(source, 8);
    assert_eq!(played.standing.faults, []);
    assert_eq!(played.lines, ["a1", "a2", "null", "b3", "thrown", "c4", "c5", "outside 7"]);
}

/// Plays as `programs/crew.js` does.
struct Crew(Tasks);

impl Bot for Crew {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self(Tasks::new())
    }

    fn tick(&mut self, game: &Game) {
        self.0.run(game, trip);
        for base in game.bases().filter(|_| game.bots().count() < 24) {
            base.build(base.blueprint().unwrap()).ok();
        }
    }
}

async fn trip(bot: Robot) -> Result<(), Reason> {
    let (game, least) = (bot.game(), 80);
    let worth = |tile: Reached| {
        let is_wanted = tile.ore() >= least && !bot.is_taken(tile.at);
        is_wanted.then(|| i64::from(tile.ore()) - i64::from(tile.cost))
    };
    let near = bot.search().effort(30).best(worth).map(|tile| tile.at);
    let Some(vein) = near.or_else(|| bot.find_ore(least)) else { return bot.explore() };
    bot.claim(vein);
    let give_up = async {
        game.sleep(12).await;
        Err(Reason::Blocked)
    };
    race(bot.walk_to(beside(vein)), give_up).await?;
    game.unless(|| bot.cargo() >= 700, bot.mine_down_to(least)).await;
    if bot.cargo() >= 700 { bot.keep_trying(|| bot.deliver()).await } else { Ok(()) }
}

#[test]
fn the_same_calls_play_the_same_match_as_in_rust_and_a_full_fleet_is_never_late() {
    let script = program(include_str!("programs/crew.js")).script();
    let [(game, _), (in_rust, _)] =
        [script, orebit_sdk::link_bot::<Crew>()].map(|it| play_level("mining", it, &["idle"], 500));
    assert_eq!(game.world().hash(), in_rust.world().hash());
    let player = &game.summary().players[0];
    assert_eq!((player.late_calls, game.world().owned_by(SUBJECT).count()), (0, 25));
}

#[test]
fn the_declarations_are_true_of_the_bindings() {
    let is_code = |line: &&str| !line.trim_start().starts_with(['/', '*']);
    let code: String = DECLARATIONS.lines().filter(is_code).flat_map(|it| [it, "\n"]).collect();
    let checker = include_str!("programs/declarations.js");
    let program = program(&format!("const DECLARATIONS = {code:?};{checker}"));
    // Neither level has something of every kind.
    let (_, on_flags) = play_level("flags", program.script(), &["idle"; 3], 20);
    let mut stage = usual_stage();
    stage.0.attributes = vec![AttributeSpec::new("mood", true)];
    let on_stage = play_on(stage, program.script(), 20);
    assert_eq!(on_stage.standing.faults, []);
    assert!(on_stage.lines.contains(&"Verb.name".into()));
    let unchecked: Vec<_> = on_flags.iter().filter(|it| on_stage.lines.contains(it)).collect();
    assert_eq!(unchecked, [""; 0]);

    let reasons = Reason::ALL.iter().map(|reason| camel_case(&format!("{reason:?}")));
    for name in reasons.chain(EventKind::ALL.iter().map(|kind| kind.name().into())) {
        assert!(DECLARATIONS.contains(&format!("| \"{name}\"")), "{name}");
    }
}

fn camel_case(name: &str) -> String {
    let word = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name: String = name.split('_').map(word).collect();
    name[..1].to_lowercase() + &name[1..]
}

#[test]
fn every_public_function_of_the_sdks_bot_interface_is_declared() {
    let sdk = Path::new(env!("CARGO_MANIFEST_DIR")).join("../guest-sdk/src");
    let files = fs::read_dir(sdk.join("bot")).unwrap().map(|file| file.unwrap().path());
    let files = files.chain(["draw.rs", "rng.rs", "services.rs"].map(|name| sdk.join(name)));
    let public = "Game Robot Search<'_> Reached Field Goal Tasks Order Forecast Params Rng";
    let mut names = BTreeSet::new();
    for file in files {
        let mut is_public = true;
        for line in fs::read_to_string(file).unwrap().lines() {
            if line.starts_with("impl") || line == "}" {
                is_public =
                    line == "}" || public.split(' ').any(|it| line == format!("impl {it} {{"));
            }
            let signature =
                line.trim_start().strip_prefix("pub ").and_then(|it| it.split_once("fn "));
            let name = signature.and_then(|(_, rest)| rest.split(['(', '<']).next());
            names.extend(name.filter(|_| is_public).map(camel_case));
        }
    }
    assert!(names.len() > 100 && names.contains("mineUntilFull"));
    let is_declared = |name: &str| {
        ["(", "<", ":"].iter().any(|end| DECLARATIONS.contains(&format!(" {name}{end}")))
    };
    names.retain(|name| !is_declared(name));
    assert_eq!(Vec::from_iter(names), ["linkBot", "new"]);
}
