//! One call of a script: its prices, its faults, its profile, and the state that it leaves.

use orebit_abi::{Entry, Rules};
use orebit_core::{Call, Fault, FaultKind, HostError, Match, Script, Stop};
use orebit_sandbox::{Counters, Exit, Trap};

use crate::stage::{
    BUDGET, CAP, ENGINES, Level, SAY, bot, data, everywhere, plan, play, sandbox, spin,
};

/// The fuel of one `tick`, less the 1 for entering it.
fn price(tick: &str) -> u64 {
    everywhere(&bot(r#"(data "12345678")"#, tick), 1).calls[0].1 - 1
}

/// Meter version 1 freezes these numbers. Each includes 1 for every argument, and 1 for a `call`.
#[test]
fn prices_are_as_documented() {
    let rule_bytes = Level::default().0.encode().len() as u64;
    for (code, args, fuel) in [
        ("nop (block (loop)) return", "", 0),
        ("i32.add drop", "1 2", 3),
        ("f32.convert_i32_s f32.sqrt drop", "1", 3),
        ("memory.fill", "0 0 1003", 3 + 32 + 250),
        ("memory.copy", "0 8 3", 3 + 32),
        ("memory.init 0", "0 0 8", 3 + 32 + 2),
        ("memory.grow drop", "3", 1 + 100 + 3 * 8192),
        ("memory.grow drop", "1024", 1 + 100),
        ("memory.grow drop", "-1", 1 + 100),
        ("call $submit drop", "0 0 64", 4 + 100 + 64),
        ("call $clear drop", "0", 2 + 100),
        ("call $observe drop", "0 47", 3 + 100),
        ("call $read drop", "0 0 65536", 4 + 100 + rule_bytes / 4),
        ("call $read drop", "0 0 8", 4 + 100),
        ("call $query drop", "0 0 1000", 4 + 200),
        ("call $reply", "0 400", 3 + 100 + 100),
        ("call $log", "0 43", 3 + 100 + 10),
        ("call $draw", "0 16", 3 + 100 + 4),
        ("call $fuel_left drop", "", 1 + 100),
    ] {
        let args: String = args.split_whitespace().map(|arg| format!("i32.const {arg} ")).collect();
        assert_eq!(price(&(args + code)), fuel, "{code}");
    }
}

#[test]
fn a_refused_native_call_pays_for_its_bytes() {
    let tick = "(call $native (i32.const 0) (i32.const 9000) (i32.const 0) (i32.const 16))";
    let played = everywhere(&bot(SAY, &format!("(call $say32 {tick})")), 1);
    let result: u64 = played.lines[0].parse().unwrap();
    assert_eq!(price(&format!("(drop {tick})")), 5 + 1000 + 9016 + result);
}

#[test]
fn a_query_pays_for_its_work_even_if_the_answer_does_not_fit() {
    let rules = Rules::default().encode();
    let data = data(8192, &rules);
    let level_fuel = |cap: u32| {
        let pack = format!(
            r#"(data (i32.const 8) "\00\00\00\00\10\00\10\00") {data}
            (func (export "configure") (call $reply (i32.const 8192) (i32.const {})))
            (func (export "prepare") (drop (call $query (i32.const 0) (i32.const 64) (i32.const {cap}))))"#,
            rules.len()
        );
        let game = Match::start(plan(1), ENGINES[0].1(&bot(&pack, "")), vec![]).unwrap();
        let fuel = game.log().records.iter().find_map(|record| match record {
            orebit_core::Record::Call { entry: Entry::Prepare, fuel, .. } => Some(*fuel),
            _ => None,
        });
        fuel.unwrap()
    };
    let tile_bytes = 16 * 16 * 8;
    assert_eq!(level_fuel(0), 5 + 200 + tile_bytes);
    assert_eq!(level_fuel(4096), 5 + 200 + tile_bytes + tile_bytes / 4);
}

#[test]
fn fuel_left_counts_down_from_the_budget() {
    let tick = format!(
        "(local $n i32) (call $say (call $fuel_left)) {} (call $say (call $fuel_left))",
        spin(BUDGET / 5)
    );
    assert_eq!(everywhere(&bot(SAY, &tick), 1).lines, [(BUDGET - 102).to_string(), "neg".into()]);
}

#[test]
fn a_call_past_the_cap_is_a_fuel_fault_however_it_ends() {
    // Entering, and the spin, leave exactly 2.
    let ending = |code: &str| {
        let wasm = bot("(func $leaf)", &format!("(local $n i32) {} {code}", spin(CAP / 5 - 1)));
        everywhere(&wasm, 1)
    };
    let exact = ending("(drop (i32.eqz (i32.const 0)))");
    assert_eq!((exact.faults(), exact.calls), (vec![], vec![(1, CAP)]));
    for exit in [
        "",
        "return",
        "(br 0)",
        "unreachable",
        "(call $leaf)",
        "(call $tick)",
        "(call $panic (i32.const -1) (i32.const 9))",
    ] {
        let played = ending(&format!("(drop (i32.eqz (i32.eqz (i32.const 0)))) {exit}"));
        assert_eq!(played.faults(), [(1, FaultKind::Fuel)], "{exit}");
    }
}

fn fault_of(fields: &str, tick: &str) -> Fault {
    everywhere(&bot(fields, tick), 1).standing.faults.remove(0).fault
}

#[test]
fn each_trap_says_what_it_was() {
    let table = "(table 2 funcref) (elem (i32.const 0) $log)";
    for (tick, message) in [
        ("unreachable", "`unreachable`"),
        ("(drop (i32.load (i32.const 65533)))", "memory access out of bounds"),
        ("(call_indirect (i32.const 0))", "another type"),
        ("(call_indirect (i32.const 1))", "null function"),
        ("(call_indirect (i32.const 2))", "table index"),
        ("(drop (i32.rem_u (i32.const 1) (i32.const 0)))", "division by zero"),
        ("(drop (i32.div_s (i32.const 0x80000000) (i32.const -1)))", "overflow"),
        ("(drop (i32.trunc_f32_s (f32.const nan)))", "NaN"),
    ] {
        let fault = fault_of(table, tick);
        assert!(fault.kind == FaultKind::Trap && fault.message.contains(message), "{fault:?}");
    }
}

#[test]
fn a_backtrace_has_readable_names() {
    let fields = r#"(data (i32.const 0) "no ore")
        (func $_ZN5miner4plan17h0123456789abcdefE (call 14))
        (func (call $refuse (i32.const 0) (i32.const 6)))"#;
    let fault = fault_of(fields, "(call 13)");
    assert_eq!((fault.kind, &*fault.message), (FaultKind::Panic, "no ore"));
    assert!(!fault.refused, "a bot that was given no parameters cannot blame them");
    assert_eq!(fault.backtrace, ["function 14", "miner::plan", "tick"]);
    assert_eq!(fault_of("", "(call $tick)").backtrace, ["tick"; Fault::MAX_FRAMES]);
}

#[test]
fn an_import_can_be_called_through_a_table() {
    let through = "(call_indirect (param i32 i32) (i32.const 0) (i32.const 8) (i32.const 0))";
    let played = everywhere(&bot("(table funcref (elem $log))", through), 1);
    assert_eq!(played.calls, [(1, 1 + 4 + 100 + 2)]);
}

#[test]
fn an_engine_that_gives_out_is_an_error_and_not_a_fault() {
    let sound = Counters { fuel: 0, stack: 0, pages: 1 };
    for (counters, exit) in [
        (Counters { pages: -1, ..sound }, Exit::Trapped(Trap::Unreachable)),
        (sound, Exit::Broke("call stack exhausted".into())),
    ] {
        assert!(matches!(counters.finish(exit, &mut Call::default()), Err(Stop::Host(_))));
    }
}

fn profile(wasm: &[u8], ticks: u64) -> Vec<(String, u64)> {
    let (script, profile) = sandbox().profiled(&sandbox().load(wasm).unwrap()).unwrap();
    let charged = play(script, ticks).standing.fuel;
    let stacks = profile.stacks();
    assert_eq!(stacks.iter().map(|(_, fuel)| fuel).sum::<u64>(), charged);
    stacks.into_iter().map(|(names, fuel)| (names.join(";"), fuel)).collect()
}

#[test]
fn a_profile_gives_each_stack_its_own_fuel() {
    let fields = format!(
        "(table funcref (elem $leaf))
         (func $leaf (local $n i32) {})
         (func $middle (call_indirect (i32.const 0)) (drop (call $fuel_left)))",
        spin(10)
    );
    let stacks = profile(&bot(&fields, "(call $middle) (call $leaf) (call $leaf)"), 3);
    let expected =
        [("tick", 4), ("tick;leaf", 2 * 53), ("tick;middle", 104), ("tick;middle;leaf", 53)];
    assert_eq!(stacks, expected.map(|(stack, fuel)| (stack.to_string(), 3 * fuel)));
}

#[test]
fn a_profile_stays_small_and_adds_up_through_faults() {
    let charge = "[charged for faults]".to_string();
    assert_eq!(profile(&bot("", "unreachable"), 1), [(charge, CAP - 1), ("tick".into(), 1)]);
    assert_eq!(profile(&bot("", "(loop (br 0))"), 1), [("tick".into(), CAP)]);
    assert_eq!(profile(&bot("", "(call $tick)"), 1).len(), 128 + 1);
    // Every path through this has a stack of its own.
    let fork = |n| {
        format!(
            "(func $a{n} (call $a{0}) (call $b{0})) (func $b{n} (call $a{0}) (call $b{0}))",
            n + 1
        )
    };
    let wasm =
        bot(&((0..20).map(fork).collect::<String>() + "(func $a20) (func $b20)"), "(call $a0)");
    assert!((10_000..=20_000).contains(&profile(&wasm, 1).len()));
}

/// Moves its state to a fresh instance, on the next engine, before each call.
struct Nomad(Vec<Box<dyn Script>>);

impl Script for Nomad {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let state = self.0[0].save().unwrap();
        self.0.rotate_left(1);
        self.0[0].restore(&state).unwrap();
        assert!(self.0[0].save().unwrap() == state);
        self.0[0].run(entry, call)
    }

    fn reset(&mut self) {
        self.0[0].reset();
    }
}

fn stateful_bot() -> Vec<u8> {
    let fields = r#"(data (i32.const 8192) "wiped")
        (global $a (mut i32) (i32.const 1)) (global i32 (i32.const 5)) (global $b (mut i64) (i64.const -2))
        (global $c (mut f32) (f32.const -nan:0x1)) (global $d (mut f64) (f64.const 4))
        (global $e (mut v128) (v128.const i64x2 5 6))"#;
    let tick = "
        (call $say (i64.load (i32.const 8192)))
        (i64.store (i32.const 8192) (i64.const 0))
        (call $say32 (i32.load (i32.sub (i32.shl (memory.grow (i32.const 1)) (i32.const 16)) (i32.const 4096))))
        (i32.store (i32.sub (i32.shl (memory.size) (i32.const 16)) (i32.const 4096)) (global.get $a))
        (global.set $a (i32.mul (global.get $a) (i32.const 3)))
        (global.set $b (i64.mul (global.get $b) (i64.const -70000)))
        (global.set $c (f32.neg (global.get $c)))
        (global.set $d (f64.sqrt (global.get $d)))
        (global.set $e (i64x2.add (global.get $e) (global.get $e)))
        (call $say (global.get $b))
        (call $say (i64.extend_i32_u (i32.reinterpret_f32 (global.get $c))))
        (call $say (i64.reinterpret_f64 (global.get $d)))
        (call $say (i64x2.extract_lane 1 (global.get $e)))";
    bot(&format!("{SAY} {fields}"), tick)
}

#[test]
fn a_snapshot_holds_all_of_an_instance_and_fits_any_engine() {
    let wasm = stateful_bot();
    let nomad = Nomad(ENGINES.map(|(_, engine)| engine(&wasm)).into());
    assert_eq!(play(Box::new(nomad), 12), everywhere(&wasm, 12));
}

#[test]
fn a_snapshot_that_is_damaged_or_of_another_script_is_refused() {
    let mut script = ENGINES[0].1(&stateful_bot());
    let code = script.code().unwrap().hash();
    let encode = |memory: &[u8]| {
        orebit_sandbox::State::encode(
            code,
            &Default::default(),
            [0; 5].into_iter(),
            &Default::default(),
            memory,
        )
    };
    let good = encode(&[1; 1 << 17]);
    assert_eq!(script.restore(&good), Ok(()));
    let with_pages = |pages: u32| [&good[..32], &pages.to_le_bytes(), &good[36..]].concat();
    for bad in [
        good[1..].into(),
        good[..good.len() - 1].into(),
        encode(&[]),
        with_pages(1),
        with_pages(u32::MAX),
    ] {
        assert!(matches!(script.restore(&bad), Err(HostError(_))));
    }
    assert!(ENGINES[0].1(&bot("", "")).restore(&good).is_err());
}
