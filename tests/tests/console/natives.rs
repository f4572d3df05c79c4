//! The table of native functions, as linked scripts, sandboxed scripts and consoles use it.

use orebit_abi::{Dir, Document, EntityId, Entry, Node, Queue, Seat, Variant, VariantType};
use orebit_core::{
    Call, Entrant, Match, Meta, Native, Natives, Replay, Rerun, Role, Script, Sender,
};
use orebit_runtime::{Console, Level, Recorder, Reply, Sandbox, SandboxOptions};

use crate::yard::{self, Linked};

type Calls = Vec<(&'static str, Vec<Variant>)>;

fn text(text: &str) -> Variant {
    Variant::Text(text.into())
}

fn sandbox() -> Sandbox {
    Sandbox::new(SandboxOptions::default()).unwrap()
}

/// A bot that makes these calls on every tick, and logs the bytes of each result.
fn linked(calls: Calls) -> Box<dyn Script> {
    Box::new(Linked(move |entry, call: &mut Call| {
        for (name, args) in calls.iter().filter(|_| entry == Entry::Tick) {
            call.native(name.as_bytes(), &Variant::encode(args));
            let result = call.read(Document::Result as i32).unwrap().to_vec();
            call.log(&result);
        }
    }))
}

/// The same bot as [`linked`], in the sandbox.
fn sandboxed(calls: Calls) -> Box<dyn Script> {
    let (mut data, mut body) = (Vec::new(), String::new());
    for (name, args) in calls {
        body += "(drop (call $native";
        for part in [name.as_bytes(), &Variant::encode(&args)] {
            body += &format!(" (i32.const {}) (i32.const {})", data.len(), part.len());
            data.extend_from_slice(part);
        }
        body += ")) (call $log (i32.const 32768) (call $read (i32.const 3) (i32.const 32768) (i32.const 999)))";
    }
    let data: String = data.iter().map(|byte| format!("\\{byte:02x}")).collect();
    let module = format!(
        r#"(module
            (import "orebit_v1" "native" (func $native (param i32 i32 i32 i32) (result i32)))
            (import "orebit_v1" "read" (func $read (param i32 i32 i32) (result i32)))
            (import "orebit_v1" "log" (func $log (param i32 i32)))
            (memory (export "memory") 1) (data (i32.const 0) "{data}") (func (export "tick") {body}))"#
    );
    sandbox().load(&wat::parse_str(module).unwrap()).unwrap().script()
}

fn custom(price: u64) -> Natives {
    let mut natives = Natives::default();
    let flip = Native::new("flip", "", &[("it", VariantType::Bool)], |call| {
        Ok(Variant::Bool(call.args[0] == Variant::Bool(false)))
    });
    let params = [("who", VariantType::Entity)];
    let shove = Native::new("shove", "", &params, |call| {
        call.submit(Queue::Tick, Node::go(call.entity(0)?.id, Dir::East));
        Ok(Variant::Nil)
    });
    let reserved = Native::new("reserved", "", &[], |_| Ok(Variant::Nil));
    for native in [flip, shove.price(price), reserved.only_for(|role| role == Role::Level)] {
        natives.register(native).unwrap();
    }
    natives
}

#[test]
fn each_call_gets_its_value_or_its_cause_and_the_script_goes_on() {
    let yard = yard::unscripted();
    let [ada, spy] = ["Ada", "spy"].map(|name| yard::id(&yard, name));
    let (me, error) = (|| Variant::Entity(ada), |cause: &str| Variant::Error(cause.into()));
    let unseen = |id: EntityId| error(&format!("get-object-pos: no entity {id} is in sight"));
    #[rustfmt::skip]
    let cases = [
        ("nope", vec![], error("there is no native function named `nope`")),
        ("get-object-pos", vec![], error("get-object-pos(entity: entity) takes 1 argument(s), not 0")),
        ("get-attribute", vec![me(), Variant::Nil], error("get-attribute: argument 2 (`name`) must be text, not nil")),
        ("reserved", vec![], error("reserved: a bot may not call it")),
        ("get-object-pos", vec![Variant::Entity(spy)], unseen(spy)),
        ("get-object-pos", vec![Variant::Entity(EntityId(9))], unseen(EntityId(9))),
        ("get-attribute", vec![me(), text("secret")], error("get-attribute: the attribute `secret` is private to the level")),
        ("get-attribute", vec![me(), text("age")], error("get-attribute: there is no attribute `age`")),
        ("animate-object", vec![me(), text("a b")], error("animate-object: `a b` is not a one-word name")),
        ("get-object-pos", vec![me()], Variant::Vector(2, 2)),
        ("find-object", vec![text("Ada")], me()),
        ("find-object", vec![text("spy")], Variant::Nil),
        ("get-attribute", vec![me(), text("health")], Variant::Integer(100)),
        ("get-attribute", vec![me(), text("mood")], Variant::Integer(5)),
        ("flip", vec![Variant::Bool(false)], Variant::Bool(true)),
        ("animate-object", vec![me(), text("spin")], Variant::Nil),
    ];
    let calls: Calls = cases.iter().map(|(name, args, _)| (*name, args.clone())).collect();
    let expected =
        cases.map(|(.., value)| String::from_utf8_lossy(&Variant::encode(&[value])).into_owned());
    for script in [linked(calls.clone()), sandboxed(calls)] {
        let mut game = yard::start(Entrant::new("caller", script), custom(0));
        game.step().unwrap();
        assert_eq!(game.notes(Seat(1)).lines, expected);
        let [cue] = game.world().meta() else { panic!("{:?}", game.world().meta()) };
        assert!(
            matches!(&cue.meta, Meta::Cue { name, entity, .. } if name == "spin" && *entity == ada)
        );
    }
}

#[test]
fn roles_differ_in_what_they_may_see_and_call() {
    let mut game = yard::start(Entrant::unscripted("player"), custom(0));
    let args = [Variant::Entity(yard::id(&game, "spy")), text("secret")];
    assert_eq!(game.call_native(Role::Operator, "get-attribute", &args), Variant::Integer(77));
    assert_eq!(game.call_native(Role::Level, "reserved", &[]), Variant::Nil);
    let mut console = Console::new(&game, Seat(1));
    assert_eq!(
        console.complete(&game, "call ").1.join(" "),
        "animate-object find-object flip get-attribute get-object-pos shove"
    );
    console.line(&mut game, "call reserved").unwrap();
    let cause = "reserved: a player's console may not call it";
    assert_eq!(console.replies(), [Reply::Refused(cause.into())]);
}

#[test]
fn two_names_with_one_hash_are_refused() {
    let named = |name: &str| Native::new(name, "", &[], |_| Ok(Variant::Nil));
    let mut natives = Natives::default();
    assert!(natives.register(named("find-object")).is_err());
    // Keys have 32 bits, so some 80,000 names are likely to hold a pair.
    let mut names = (0..1_000_000).map(|number| format!("f{number}"));
    let clash = names.find_map(|name| natives.register(named(&name)).err()).unwrap().to_string();
    let [_, new, _, old, _] = clash.split('`').collect::<Vec<_>>()[..] else { panic!("{clash}") };
    assert_ne!(new, old);
    let mut game = yard::start(Entrant::unscripted("player"), natives);
    assert_eq!(game.call_native(Role::Operator, old, &[]), Variant::Nil);
    let missing = Variant::Error(format!("there is no native function named `{new}`"));
    assert_eq!(game.call_native(Role::Operator, new, &[]), missing);
}

#[test]
fn a_custom_function_is_charged_and_re_runs_with_no_table() {
    let bob = yard::id(&yard::unscripted(), "bob");
    let script = || sandboxed(vec![("shove", vec![Variant::Entity(bob)])]);
    let [cheap, dear] = [0, 5000].map(|price| {
        let mut game = yard::start(Entrant::new("shover", script()), custom(price));
        let mut recorder = Recorder::start(&game, Vec::new(), true).unwrap();
        for _ in 0..3 {
            game.step().unwrap();
            recorder.record(&game).unwrap();
        }
        let replay = Replay::open(recorder.finish().unwrap()).unwrap();
        let find = |seat, _: &_| Ok(if seat == Seat::LEVEL { yard::level() } else { script() });
        let mut rerun = Rerun::new(&replay, find).unwrap();
        while rerun.step(&mut ()).unwrap() {}
        assert!(rerun.game().natives().spec("shove").is_none());
        assert_eq!(rerun.game().world().entity(bob).unwrap().at.xy(), (6, 2));
        game.summary().players[0].fuel
    });
    assert_eq!(dear - cheap, 3 * 5000);
}

#[test]
fn a_call_into_the_level_is_replayed_and_leaves_no_lag() {
    let level = Level::load(&sandbox(), "frontier").unwrap();
    let links: [&dyn Fn() -> Box<dyn Script>; 2] = [&|| level.script(), &orebit_levels::link];
    for link in links {
        let plan = level.plan(3).set("size", "96").unwrap();
        let mut game = Match::start(plan, link(), vec![Entrant::unscripted("player")]).unwrap();
        let mut recorder = Recorder::start(&game, Vec::new(), true).unwrap();
        for (name, args, cause) in [
            ("nope", vec![], "no function named `nope`"),
            ("set-weather", vec![], "takes 1 argument(s), not 0"),
            ("set-weather", vec![Variant::Integer(1)], "must be text, not integer"),
        ] {
            let answer = game.call_level(name, &args).unwrap();
            assert!(matches!(&answer, Variant::Error(said) if said.contains(cause)), "{answer}");
        }
        for weather in ["meteors", "rain", "clear"].repeat(5) {
            game.call_level("set-weather", &[text(weather)]).unwrap();
            game.step().unwrap();
            recorder.record(&game).unwrap();
            assert_eq!(game.world().queue_len(Sender::Level), 0);
            assert_eq!(game.call_level("weather", &[]).unwrap(), text(weather));
        }
        game.finish().unwrap();
        recorder.record(&game).unwrap();
        let replay = Replay::open(recorder.finish().unwrap()).unwrap();
        let mut rerun = Rerun::new(&replay, |_, _| Ok(link())).unwrap();
        while rerun.step(&mut ()).unwrap() {}
        assert_eq!(rerun.game().world().hash(), game.world().hash());
    }
}
