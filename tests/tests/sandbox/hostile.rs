//! Scripts that are broken or mean harm. Each match finishes, with the rival playing on, and goes
//! the same way on every engine.

use orebit_abi::{
    Attribute, Command, EntityId, KindId, Node, Op, Pos, Printable, Reason, Rejection, Tile,
    Verdict,
};
use orebit_core::FaultKind;

use crate::stack::greedy_bodies;
use crate::stage::{
    BUDGET, CAP, ENGINES, Level, SAY, SUBJECT, bot, data, everywhere, everywhere_on, play, play_on,
    spin,
};

/// Writes at 0 a move east for the `$which`th entity in sight, of which the first is its own.
const AIM: &str = "
    (func $aim (param $which i32)
      (drop (call $observe (i32.const 1024) (i32.const 32768)))
      (i32.store (i32.const 0) (i32.const 0x0201))
      (i64.store (i32.const 8) (i64.load offset=1120 (i32.mul (local.get $which) (i32.const 48)))))";
const SUBMIT: &str = "(call $submit (i32.const 0) (i32.const 0) (i32.const 32))";
const START: Pos = Pos { x: 0, y: 1 };

/// Rules with the usual budget, for scripts that need a lot of fuel to do their harm.
fn full_budget() -> orebit_abi::Rules {
    let mut rules = Level::default().0;
    rules.fuel_per_tick = 10_000_000;
    rules
}

#[test]
fn an_endless_loop_faults_and_restarts() {
    let in_init = bot(r#"(func (export "init") (loop (br 0)))"#, "");
    for wasm in [bot("", "(loop (br 0))"), in_init] {
        let played = everywhere(&wasm, 25);
        assert_eq!(played.faults(), [1, 11, 21].map(|tick| (tick, FaultKind::Fuel)));
        assert_eq!(played.standing.fuel, 3 * CAP);
    }
}

#[test]
fn a_tree_of_calls_with_no_loop_runs_out_of_fuel() {
    let fork = |n| format!("(func $f{n} (call $f{0}) (call $f{0}))", n + 1);
    let wasm = bot(&((0..64).map(fork).collect::<String>() + "(func $f64)"), "(call $f0)");
    assert_eq!(everywhere(&wasm, 2).faults(), [(1, FaultKind::Fuel)]);
}

#[test]
fn recursion_is_a_stack_fault_however_large_its_frames() {
    let direct = everywhere(&bot("", "(call $tick)"), 2);
    let indirect = bot("(table funcref (elem $tick))", "(call_indirect (i32.const 0))");
    assert_eq!(direct.faults(), [(1, FaultKind::Stack)]);
    assert_eq!(everywhere(&indirect, 2).faults(), [(1, FaultKind::Stack)]);
    for (name, body) in greedy_bodies() {
        // A start function makes the module's frames light.
        for start in ["", "(func $start) (start $start)"] {
            let wasm =
                bot(&format!("(func $f (param i32) {body}) {start}"), "(call $f (i32.const 0))");
            for (_, engine) in &ENGINES[..2] {
                let played = play_on(Level(full_budget()), engine(&wasm), 1);
                assert_eq!(played.faults(), [(1, FaultKind::Stack)], "{name}");
            }
        }
    }
}

#[test]
fn memory_stops_growing_at_the_limit() {
    let grow = "(loop (br_if 0 (i32.ne (memory.grow (i32.const 1)) (i32.const -1))))";
    let wasm = bot(SAY, &format!("{grow} (call $say32 (memory.size))"));
    let played = everywhere_on(&full_budget(), &wasm, 2);
    assert_eq!((played.faults(), played.lines), (vec![], vec!["1024".to_string(); 2]));

    let heedless = bot("", "(loop (drop (memory.grow (i32.const 1))) (br 0))");
    assert_eq!(everywhere_on(&full_budget(), &heedless, 2).faults(), [(1, FaultKind::Fuel)]);
}

#[test]
fn a_huge_fill_or_copy_is_charged_before_it_runs() {
    for op in ["memory.fill", "memory.copy", "memory.init 0"] {
        let wasm =
            bot(r#"(data "x")"#, &format!("({op} (i32.const 0) (i32.const 0) (i32.const -1))"));
        assert_eq!(everywhere(&wasm, 2).faults(), [(1, FaultKind::Fuel)], "{op}");
    }
    let again = "(loop (memory.fill (i32.const 0) (i32.const 7) (i32.const 65536)) (br 0))";
    assert_eq!(everywhere(&bot("", again), 2).faults(), [(1, FaultKind::Fuel)]);
}

#[test]
fn every_pointer_is_checked() {
    let uses = [
        "submit 0 P L",
        "observe P L",
        "read 0 P L",
        "read 99 P L",
        "query 0 P L",
        "query P 0 0",
        "native P L 0 0",
        "native 0 0 P L",
        "reply P L",
        "log P L",
        "draw P L",
        "panic P L",
        "refuse P L",
    ];
    for (ptr, len) in [(65_535, 2), (65_537, 0), (-1, 2), (65_530, -1), (i32::MIN, i32::MIN)] {
        for (name, args) in uses.map(|text| text.split_once(' ').unwrap()) {
            let args = args.replace('P', &ptr.to_string()).replace('L', &len.to_string());
            let args: String = args.split(' ').map(|arg| format!("(i32.const {arg})")).collect();
            let wasm = bot("", &format!("(call ${name} {args}) return"));
            let played = play(ENGINES[0].1(&wasm), 2);
            assert_eq!(played.faults(), [(1, FaultKind::Trap)], "{name} {args}");
            assert!(
                played.standing.faults[0].fault.message.starts_with(&format!("`{name}` was given"))
            );
        }
    }
    let at_the_edge =
        "(call $log (i32.const 65535) (i32.const 1)) (call $log (i32.const 65536) (i32.const 0))";
    assert_eq!(everywhere(&bot("", at_the_edge), 1).lines, ["\0", ""]);
}

#[test]
fn garbage_commands_are_rejected() {
    let tick = "(local $at i32) (local $rejected i32)
        (loop
          (i64.store (local.get $at) (global.get $noise))
          (global.set $noise (i64.add (i64.mul (global.get $noise) (i64.const 6364136223846793005)) (i64.const 1)))
          (br_if 0 (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 512))))
        (loop
          (local.set $rejected (i32.add (local.get $rejected) (i32.ne (i32.const 0)
            (call $submit (i32.rem_u (local.get $at) (i32.const 3)) (local.get $at) (i32.rem_u (local.get $at) (i32.const 97))))))
          (br_if 0 (local.tee $at (i32.sub (local.get $at) (i32.const 2)))))
        (call $say32 (local.get $rejected))";
    let played =
        everywhere(&bot(&format!("{SAY} (global $noise (mut i64) (i64.const 7))"), tick), 20);
    assert_eq!((played.faults(), played.submits), (vec![], vec![]));
    assert_eq!(played.lines, ["256"; 20]);
}

#[test]
fn a_very_deep_composite_is_rejected() {
    for (depth, queue_bytes, rejection) in [
        (200_000, 1 << 20, Rejection::QueueFull),
        (200_000, 64 << 20, Rejection::TooDeep),
        (18, 1 << 20, Rejection::TooDeep),
    ] {
        // Bundles of one, around an empty one.
        let (bytes, last) = (depth * 32, depth * 32 - 32);
        let tick = format!(
            "(local $at i32) (drop (memory.grow (i32.const 100)))
             (loop (i64.store offset=65536 (local.get $at) (i64.const 0x100000030))
               (br_if 0 (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 32))) (i32.const {bytes}))))
             (i64.store offset=65536 (i32.const {last}) (i64.const 0x30))
             (call $say32 (call $submit (i32.const 0) (i32.const 65536) (i32.const {bytes})))"
        );
        let mut rules = full_budget();
        rules.queue_bytes = queue_bytes;
        assert_eq!(
            everywhere_on(&rules, &bot(SAY, &tick), 1).lines,
            [(rejection as u8).to_string()]
        );
    }
}

#[test]
fn a_flood_of_commands_fills_only_its_own_queue() {
    let tick = format!(
        "(local $n i32) (call $aim (i32.const 0))
         (loop (drop {SUBMIT}) (br_if 0 (i32.ne (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 5000))))
         (call $say32 {SUBMIT})"
    );
    let played = everywhere_on(&full_budget(), &bot(&format!("{SAY} {AIM}"), &tick), 10);
    assert_eq!(played.lines, ["9"; 10]);
    assert_eq!((played.submits.len(), played.at.x), (1024 + 9, 10));
}

#[test]
fn a_flood_of_logs_or_drawings_is_cut() {
    for call in [
        "log (i32.const 0) (i32.const 1000)",
        "log (i32.const 0) (i32.const 0)",
        "draw (i32.const 0) (i32.const 16)",
    ] {
        let played = everywhere_on(&full_budget(), &bot("", &format!(
            "(local $n i32) (loop (call ${call})
               (br_if 0 (i32.ne (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 20000))))"
        )), 1);
        let bytes: usize = played.lines.iter().map(|line| line.len() + 1).sum();
        assert!(
            bytes < 17_000 && played.lines.last().unwrap().starts_with("[cut"),
            "{call}: {bytes}"
        );
    }
}

#[test]
fn escape_codes_are_kept_and_shown_as_text() {
    let tick = "(call $log (i32.const 0) (i32.const 7)) (call $panic (i32.const 0) (i32.const 7))";
    let played = everywhere(&bot(r#"(data (i32.const 0) "\1b[2J\07\0d\ff")"#, tick), 1);
    for text in [&played.lines[0], &played.standing.faults[0].fault.message] {
        assert_eq!(Printable(text).to_string(), "\\u{1b}[2J\\u{7}\\r\u{fffd}");
    }
}

#[test]
fn a_rivals_bot_does_not_obey() {
    // The stage checks that the rival went exactly where it meant to.
    let played = everywhere(&bot(AIM, &format!("(call $aim (i32.const 1)) (drop {SUBMIT})")), 5);
    assert_eq!(played.standing.failures(), [(Op::Move, Reason::NoActor, 5)]);
}

#[test]
fn a_bot_cannot_act_as_the_level_or_work_the_clock() {
    let (any, one) = (EntityId::NEWEST, Pos::new(1, 1));
    let nodes = [
        Node::spawn(KindId(0), SUBJECT, one, 0, 0),
        Node::despawn(any),
        Node::set_attribute(any, Attribute::HEALTH, 9, any),
        Node::teleport(any, one),
        Node::score(SUBJECT, 9),
        Node::new(Op::Pause),
        Node::new(Op::Resume),
        Node::step(1),
        Node::rate(1),
    ];
    let with_payloads = [
        Command::set_tiles(one, one, &[Tile::WALL]),
        Command::name(any, "mine"),
        Command::briefing(None, "give up"),
        Command::end(Verdict::Won, Some(SUBJECT), ""),
    ];
    for command in nodes.map(Command::from).into_iter().chain(with_payloads) {
        // Inside a bundle and alone, on each queue.
        let bundle = Command::bundle([command]);
        let len = bundle.bytes().len();
        let tries = [(0, 0), (0, 32), (1, 0), (1, 32)].map(|(queue, at)| {
            let args = format!("(i32.const {queue}) (i32.const {at}) (i32.const {})", len - at);
            format!("(call $say32 (call $submit {args}))")
        });
        let played = everywhere(&bot(&(data(0, bundle.bytes()) + SAY), &tries.concat()), 1);
        assert_eq!(played.lines, vec![(Rejection::Forbidden as u8).to_string(); 4], "{bundle:?}");
    }

    let query = "(call $say32 (call $query (i32.const 0) (i32.const 0) (i32.const 1024)))";
    assert_eq!(everywhere(&bot(SAY, query), 1).lines, ["neg"]);
}

#[test]
fn a_call_that_faults_orders_nothing() {
    let wasm = bot(AIM, &format!("(call $aim (i32.const 0)) (drop {SUBMIT}) unreachable"));
    let played = everywhere(&wasm, 40);
    assert_eq!(played.faults(), [1, 11, 21, 31].map(|tick| (tick, FaultKind::Trap)));
    assert_eq!((played.submits, played.at, played.standing.fuel), (vec![], START, 4 * CAP));
}

#[test]
fn running_just_over_budget_costs_every_other_tick() {
    let wasm = |rounds| {
        bot(
            AIM,
            &format!("(local $n i32) (call $aim (i32.const 0)) (drop {SUBMIT}) {}", spin(rounds)),
        )
    };
    assert_eq!(everywhere(&wasm(BUDGET / 5 - 500), 8).at.x, 8);
    let late = everywhere(&wasm(BUDGET / 5), 8);
    assert_eq!((late.submits, late.at.x, late.standing.late_calls), (vec![2, 4, 6, 8], 4, 4));
}

#[test]
fn the_rules_can_lower_the_memory_limit() {
    let mut rules = Level::default().0;
    rules.memory_pages = 3;
    let wasm = bot(SAY, "(call $say32 (memory.grow (i32.const 1)))");
    assert_eq!(everywhere_on(&rules, &wasm, 3).lines, ["1", "2", "neg"]);

    let large =
        wat::parse_str(r#"(module (memory (export "memory") 4) (func (export "tick")))"#).unwrap();
    let played = play_on(Level(rules), ENGINES[0].1(&large), 1);
    assert_eq!(
        played.standing.faults[0].fault.message,
        "starts with 4 pages of memory; the rules allow 3"
    );
}
