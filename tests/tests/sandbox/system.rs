//! Start-up, and system calls: their prices, what they depend on, and their abuse.

use orebit_core::{Entrant, FaultKind, Match, Plan};
use orebit_sandbox::{NumberType, SystemCall};

use crate::stage::{CAP, ENGINES, Level, SAY, SUBJECT, data, everywhere, plan, play, sandbox};

/// A bot with `log`, `$say` and every system call, a page of memory, and this body for `tick`.
fn bot(fields: &str, tick: &str) -> Vec<u8> {
    let list = |types: &[NumberType]| {
        String::from_iter(types.iter().map(|it| format!("{it:?} "))).to_lowercase()
    };
    let imports = String::from_iter(SystemCall::ALL.iter().map(|call| {
        let (module, name) = (call.module(), call.name());
        let (parameters, results) = (list(call.parameters()), list(call.results()));
        format!(
            r#"(import "{module}" "{name}" (func ${name} (param {parameters}) (result {results})))"#
        )
    }));
    let log = r#"(import "orebit_v1" "log" (func $log (param i32 i32)))"#;
    let own = format!(r#"(memory (export "memory") 1) (func (export "tick") {tick})"#);
    wat::parse_str(format!("(module {imports} {log} {own} {SAY} {fields})")).unwrap()
}

/// Calls a function that takes only `i32`s, and drops its answer.
fn call(name: &str, args: &[i64]) -> String {
    let args = String::from_iter(args.iter().map(|arg| format!("(i32.const {arg})")));
    format!("(drop (call ${name} {args}))")
}

/// At 0, a list of buffers that hold these texts.
fn buffers(texts: &[&[u8]]) -> String {
    let places = (1024..).step_by(1024).zip(texts);
    let list = places.clone().flat_map(|(at, text): (u32, _)| [at, text.len() as u32]);
    let list = data(0, &Vec::from_iter(list.flat_map(u32::to_le_bytes)));
    places.fold(list, |all, (at, text)| all + &data(at as usize, text))
}

const SAY_TIME: &str = "(drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const 512))) (call $say (i64.load (i32.const 512)))";

fn numbers(lines: &[String]) -> Vec<u64> {
    lines.iter().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn output_is_logged_a_line_at_a_time_and_its_rest_as_the_call_ends() {
    let texts = buffers(&[b"one\r\ntw", b"o\n\n\xffthr", b"oops\n", b"ee"]);
    let writes = [[1, 0, 2], [2, 16, 1], [1, 24, 1]]
        .map(|[fd, at, count]| call("fd_write", &[fd, at, count, 512]));
    let lines = ["one", "two", "", "oops", "\u{fffd}three"];
    assert_eq!(everywhere(&bot(&texts, &writes.concat()), 2).lines, lines.repeat(2));
    assert_eq!(everywhere(&bot(&texts, &(writes.concat() + "unreachable")), 1).lines, lines);
}

#[test]
fn a_flood_of_output_is_cut_like_any_log() {
    for text in [[b'\n'; 1000], [b'x'; 1000]] {
        let flood = format!("(loop {} (br 0))", call("fd_write", &[1, 0, 1, 512]));
        let played = everywhere(&bot(&buffers(&[&text]), &flood), 1);
        let logged: usize = played.lines.iter().map(|line| line.len() + 1).sum();
        assert!(logged < 17_000 && played.lines.last().unwrap().starts_with("[cut"));
        assert_eq!(played.faults(), [(1, FaultKind::Fuel)]);
    }
}

#[test]
fn the_clock_follows_the_tick_and_the_fuel_and_never_goes_back() {
    // The call's own price, and its four instructions and the entry.
    let plain = numbers(&everywhere(&bot("", SAY_TIME), 3).lines);
    assert_eq!(
        plain.iter().map(|time| (time / 1000, time % 1000 / 100)).collect::<Vec<_>>(),
        [(50_000, 1), (100_000, 1), (150_000, 1)]
    );

    let slow_init = format!(
        r#"(func (export "init") (local $n i32) {} {SAY_TIME})"#,
        crate::stage::spin(10_000)
    );
    let times = numbers(&everywhere(&bot(&slow_init, &SAY_TIME.repeat(2)), 2).lines);
    assert!(times[0] > 50_050_000 && times.is_sorted() && times[1] < times[2], "{times:?}");

    let for_an_hour = data(24, &3_600_000_000_000_u64.to_le_bytes());
    let sleeper = bot(&for_an_hour, &(call("poll_oneoff", &[0, 64, 1, 512]) + SAY_TIME));
    let times = numbers(&everywhere(&sleeper, 2).lines);
    assert!(times.iter().map(|time| time / 1_000_000).eq([3_600_050, 7_200_100]), "{times:?}");
    let for_ever = bot(&data(24, &[0xff; 8]), &(call("poll_oneoff", &[0, 64, 1, 512]) + SAY_TIME));
    assert_eq!(everywhere(&for_ever, 3).faults(), []);
}

#[test]
fn random_bytes_differ_by_seed_seat_tick_and_call() {
    let draw = call("random_get", &[512, 7]) + "(call $say (i64.load (i32.const 512)))";
    let wasm = bot("", &draw.repeat(2));
    assert_eq!(everywhere(&wasm, 2).lines.len(), 4);
    let mut drawn = Vec::new();
    for seed in [1, 2] {
        let players = [(); 2].map(|()| Entrant::new("bot", ENGINES[0].1(&wasm)));
        let plan = Plan::new(plan(2).level(), seed);
        let mut game = Match::start(plan, Box::new(Level::default()), players.into()).unwrap();
        for _ in 0..2 {
            game.step().unwrap();
            drawn.extend(
                [SUBJECT, orebit_abi::Seat(2)]
                    .iter()
                    .flat_map(|&seat| game.notes(seat).lines.clone()),
            );
        }
    }
    assert_eq!(std::collections::BTreeSet::from_iter(&drawn).len(), 16, "{drawn:?}");
}

#[test]
fn each_call_costs_what_the_manual_says() {
    let texts = buffers(&[&[b'x'; 30], &[b'y'; 40]])
        + &data(8192 - 4, &[6, 0, 0, 0, b'a', 0, b'b', 0, b'c', 0]);
    let trace =
        format!("(call $trace (i32.const 8192) (i32.const 2) {})", "(f64.const 1)".repeat(5));
    for (tick, instructions, price) in [
        (call("sched_yield", &[]), 1, 100),
        (call("fd_write", &[1, 0, 2, 512]), 5, 100 + 2 * 20 + 70),
        (call("random_get", &[512, 33]), 3, 500 + 2 * 33),
        (call("poll_oneoff", &[4096, 512, 3, 256]), 5, 100 + 3 * 50),
        ("(drop (call $seed))".into(), 1, 500 + 2 * 8),
        (trace, 8, 100 + 6 + 2 * 500),
    ] {
        assert_eq!(
            everywhere(&bot(&texts, &tick), 1).calls,
            [(1, 1 + instructions + price)],
            "{tick}"
        );
    }
}

#[test]
fn every_pointer_of_a_system_call_is_checked() {
    const END: i64 = 1 << 16;
    let wild = data(0, &[0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff]) + &data(100, &[0xff; 4]);
    for tick in [
        call("args_sizes_get", &[0, END - 3]),
        call("environ_sizes_get", &[-1, 0]),
        call("clock_res_get", &[0, END - 7]),
        "(drop (call $clock_time_get (i32.const 0) (i64.const 0) (i32.const -4)))".into(),
        call("fd_fdstat_get", &[1, END - 23]),
        call("fd_filestat_get", &[1, END - 63]),
        call("fd_read", &[0, 0, 0, END]),
        call("fd_write", &[1, 0, 1, 512]),
        call("fd_write", &[1, 8, -1, 512]),
        call("fd_write", &[1, 8, 1, END]),
        call("poll_oneoff", &[512, 512, -1, 0]),
        call("poll_oneoff", &[512, END - 31, 1, 0]),
        call("poll_oneoff", &[512, 512, 1, END]),
        call("random_get", &[1, -1]),
        "(call $abort (i32.const 2) (i32.const 0) (i32.const 0) (i32.const 0))".into(),
        format!("(call $trace (i32.const 104) (i32.const -1) {})", "(f64.const nan)".repeat(5)),
    ] {
        let played = everywhere(&bot(&wild, &tick), 1);
        assert_eq!(played.faults(), [(1, FaultKind::Trap)], "{tick}");
        assert!(
            played.standing.faults[0].fault.message.contains("but memory ends at 65536"),
            "{tick}"
        );
    }
}

#[test]
fn no_arguments_at_all_make_a_system_call_panic_or_engines_differ() {
    let mut rng = fastrand::Rng::with_seed(18);
    for system_call in SystemCall::ALL {
        for _ in 0..6 {
            let args = system_call.parameters().iter().map(|number| {
                let value = rng.choice([0, 1, 2, 3, 48, 65_535, 65_536, i32::MAX, -1]).unwrap();
                format!("({number:?}.const {value})").to_lowercase()
            });
            let tick = format!("(call ${} {}) return", system_call.name(), String::from_iter(args));
            let noise =
                data(0, &Vec::from_iter((0..128).map(|_| rng.choice([0, 0, 0, 1, 0xff]).unwrap())));
            let wasm = bot(&noise, &tick);
            let [usual, wasmi] = [ENGINES[0], ENGINES[4]].map(|(_, engine)| play(engine(&wasm), 1));
            assert_eq!(
                (&usual.lines, &usual.calls, usual.faults()),
                (&wasmi.lines, &wasmi.calls, wasmi.faults())
            );
        }
    }
}

fn stages(start: bool) -> Vec<u8> {
    let says = |number| format!("(call $say32 (i32.const {number}))");
    let exports =
        format!(r#"(func (export "_initialize") {}) (func (export "init") {})"#, says(2), says(3));
    let start =
        if start { format!("(func $start {}) (start $start)", says(1)) } else { String::new() };
    crate::stage::bot(&format!("{SAY} {exports} {start}"), &says(4))
}

#[test]
fn a_start_function_and_then_initialize_run_once_before_init() {
    assert_eq!(everywhere(&stages(true), 2).lines, ["1", "2", "3", "4", "4"]);
    assert_eq!(everywhere(&stages(false), 2).lines, ["2", "3", "4", "4"]);
}

#[test]
fn start_up_runs_under_the_meter() {
    for endless in [
        "(func $start (loop (br 0))) (start $start)",
        r#"(func (export "_initialize") (loop (br 0)))"#,
    ] {
        let played = everywhere(&crate::stage::bot(endless, ""), 11);
        assert_eq!(
            (played.faults(), played.standing.fuel),
            (vec![(1, FaultKind::Fuel), (11, FaultKind::Fuel)], 2 * CAP)
        );
    }
}

#[test]
fn only_a_module_that_the_first_meter_took_can_run_under_it() {
    for (_, engine) in ENGINES {
        for (start, meter, lines) in [(false, 1, &["3", "4"][..]), (true, 2, &["1", "2", "3", "4"])]
        {
            let mut script = engine(&stages(start));
            script.use_meter(1);
            assert_eq!(script.meter(), meter);
            assert_eq!(play(script, 1).lines, lines);
        }
    }
    let meter_of = |wasm: &[u8]| sandbox().load(wasm).unwrap().info().meter;
    let segments = |count| crate::stage::bot(&r#"(data "")"#.repeat(count), "");
    assert_eq!(
        [segments(10_000), segments(10_001), bot("", "")].map(|wasm| meter_of(&wasm)),
        [1, 2, 2]
    );
}

#[test]
fn stack_left_falls_by_the_documented_size_of_a_light_frame() {
    let work = "(drop (i32.eqz (i32.const 0)))".repeat(160);
    let deeper = format!("(func $deeper {work} (call $say32 (call $stack_left)))");
    let wasm = bot(&deeper, "(call $say32 (call $stack_left)) (call $deeper)");
    let lines = everywhere(&wasm, 1).lines;
    let [outer, inner] = [0, 1].map(|line| lines[line].parse::<i64>().unwrap());
    // One operand, and a share for two calls, of which one has a result.
    assert_eq!(outer, orebit_meter::STACK_BYTES - (96 + 16 + 1));
    assert_eq!(outer - inner, 96 + 16 + 11);
}
