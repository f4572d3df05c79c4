//! Bots that fault, refuse to play or take too much.

use std::cell::Cell;
use std::time::Duration;

use orebit_core::abi::{Command, EntityId, Node, Seat};
use orebit_core::{Record, Sender};
use orebit_protocol::{Notice, SyncMode::Verified};
use orebit_runtime::{Sandbox, SandboxOptions};
use orebit_server::ServerError;

use crate::sim::{IDLE, OPERATOR, SANDBOX, Sim, builtin, ms, stored, wat};

thread_local!(static CLOCK: Cell<(Duration, Duration)> = Cell::default());

/// Makes each call, and each seat's commands of a tick, take this long on [`stopwatch`].
fn set_cost(cost: u64) {
    CLOCK.set((CLOCK.get().0, ms(cost)));
}

fn stopwatch() -> Duration {
    let (now, cost) = CLOCK.get();
    CLOCK.replace((now + cost, cost)).0
}

#[test]
fn orders_that_keep_taking_too_much_time_are_dropped_though_no_bot_runs() {
    let mut sim = Sim::new(44, |options| options.stopwatch = stopwatch);
    let [ada, bob] = ["ada", "bob"].map(|name| sim.join(name, Verified));
    let waiting = |sim: &Sim| sim.world().queue_len(Sender::Console(Seat(1)));
    let endless = Command::repeat(1_000_000, Command::bundle(Vec::<Node>::new()));
    set_cost(30);
    sim.client(ada).order(endless.clone());
    sim.until(|sim| waiting(sim) == 1);
    sim.run(ms(2000));
    assert!(sim.peers[ada].was_told("your orders were dropped: they kept taking more than 10ms"));
    assert!(!sim.peers[bob].was_told("dropped"));
    sim.client(ada).order(endless.clone());
    sim.run(ms(500));
    assert!(sim.peers[ada].was_told("your orders held up the world") && waiting(&sim) == 0);

    set_cost(0);
    sim.run(ms(60_000));
    sim.client(ada).order(endless);
    sim.until(|sim| waiting(sim) == 1);
}

#[test]
fn a_bot_is_unloaded_for_time_only_if_it_keeps_taking_too_much() {
    let mut sim = Sim::new(45, |options| options.stopwatch = stopwatch);
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(wat(IDLE));
    sim.finish(ada);
    for (cost, ticks) in [(10, 100), (400, 1), (1, 60), (400, 1)] {
        set_cost(cost);
        (0..ticks).for_each(|_| sim.tick());
    }
    assert!(sim.game().script(Seat(1)).is_some());
    set_cost(30);
    sim.run(ms(1500));
    assert!(sim.peers[ada].was_told("it kept taking more than 10ms a tick"));
    assert!(
        sim.game().script(Seat(1)).is_none() && stored(&sim).contains(&Record::Unload(Seat(1)))
    );

    set_cost(0);
    sim.client(ada).upload(wat(IDLE));
    sim.run(ms(60_000));
    assert!(sim.game().script(Seat(1)).is_none() && sim.peers[ada].was_told("to upload again"));
    sim.client(ada).upload(wat(IDLE));
    sim.finish(ada);
    assert!(sim.game().script(Seat(1)).is_some());
}

#[test]
fn the_largest_bot_goes_when_memory_is_full() {
    let mut sim = Sim::new(46, |options| options.limits.script_memory_bytes = 8 << 20);
    let grows = r#"(module (memory (export "memory") 1)
        (func (export "tick") (drop (memory.grow (i32.const 4)))))"#;
    let peers = [("ada", grows), ("bob", IDLE)].map(|(name, text)| {
        let peer = sim.join(name, Verified);
        sim.client(peer).upload(wat(text));
        peer
    });
    sim.run(ms(3000));
    assert!(sim.peers[peers[0]].was_told("it was the largest"));
    assert_eq!([1, 2].map(|seat| sim.game().script(Seat(seat)).is_some()), [false, true]);
}

#[test]
fn a_limit_on_the_log_stops_the_world() {
    let mut sim = Sim::new(47, |options| options.limits.log_bytes = 20_000);
    let error = (0..100_000).find_map(|_| sim.try_step().err()).unwrap();
    assert!(matches!(error, ServerError::LogFull(_)));
}

#[test]
fn a_call_that_takes_too_long_is_cut_short_and_the_log_can_be_rerun() {
    let mut sim = Sim::new(48, |options| {
        options.log_scripts = true;
        options.limits.script_time = Duration::from_micros(1);
    });
    // It fills its queue, and then walks through memory until it is stopped.
    let stalls = r#"(module (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
        (memory (export "memory") 1024) (global $calls (mut i32) (i32.const 0))
        (data (i32.const 0) "\33\00\00\00\ff\00\00\00") (data (i32.const 32) "\30")
        (func (export "tick") (local $at i32)
            (global.set $calls (i32.add (global.get $calls) (i32.const 1)))
            (drop (call $submit (i32.const 0) (i32.const 0) (i32.const 64)))
            (if (i32.lt_u (global.get $calls) (i32.const 9)) (then return))
            (loop $again
                (i32.store (local.get $at) (local.get $at))
                (local.set $at (i32.and (i32.const 0x3fffffc) (i32.add (i32.const 4100)
                    (i32.mul (i32.load (local.get $at)) (i32.const 5)))))
                (br $again))))"#;
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(wat(stalls));
    sim.until(|sim| sim.peers[ada].was_told("one call took more than"));
    sim.run(ms(500));
    crate::sync::close_log(&mut sim);
    let unloading =
        [Record::Unload(Seat(1)), Record::Clear(Sender::Script(Seat(1))), Record::Observe];
    assert!(stored(&sim).windows(3).any(|records| records == unloading));
}

#[test]
fn a_bot_that_floods_the_log_is_unloaded_with_the_upload_that_would_follow_it() {
    let mut sim = Sim::new(49, |_| {});
    let floods = r#"(module (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
        (memory (export "memory") 16) (global $id (mut i64) (i64.const 1))
        (data (i32.const 0) "\30\00\00\00\10\27")
        (func (export "tick") (local $at i32)
            (loop $again
                (local.set $at (i32.add (local.get $at) (i32.const 32)))
                (global.set $id (i64.mul (global.get $id) (i64.const 6364136223846793005)))
                (i32.store (local.get $at) (i32.const 3))
                (i64.store offset=8 (local.get $at) (global.get $id))
                (br_if $again (i32.lt_u (local.get $at) (i32.const 320000))))
            (drop (call $submit (i32.const 0) (i32.const 0) (i32.const 320032)))))"#;
    let ada = sim.join("ada", Verified);
    let bob = sim.join("bob", Verified);
    sim.client(bob).upload(builtin("raider"));
    sim.client(ada).upload(wat(floods));
    sim.finish(ada);
    sim.client(ada).upload(wat(&format!("{IDLE}{}", " ".repeat(7 << 20))));
    sim.run(ms(30_000));
    assert!(
        sim.peers[ada].was_told("bytes a tick to the log") && sim.client(ada).unconfirmed() == 0
    );
    assert_eq!([1, 2].map(|seat| sim.game().script(Seat(seat)).is_some()), [false, true]);
    assert!(std::fs::metadata(sim.options.data.join("world.orb")).unwrap().len() < 5 << 20);
}

#[test]
fn large_orders_are_bounded_between_ticks_and_in_what_they_make_the_server_say() {
    let mut sim = Sim::new(39, |_| {});
    let ada = sim.join("ada", Verified);
    sim.line(OPERATOR, "pause");
    let order = Command::bundle([Node::mine(EntityId(7), None); 2000]);
    sim.client(ada).order(order.clone());
    sim.client(ada).line("queue");
    (0..20).for_each(|_| sim.client(ada).order(order.clone()));
    sim.run(ms(3000));
    assert!(
        sim.peers[ada].was_told("an order of 2001 nodes")
            && sim.peers[ada].was_told("one tick can hold")
    );
    sim.peers[ada].notices.clear();
    sim.line(OPERATOR, "step");
    sim.run(ms(100));
    assert_eq!(sim.peers[ada].notices.len(), 16);
}

#[test]
fn a_bot_that_cannot_be_started_is_kept_for_the_next_time() {
    let mut sim = Sim::new(36, |_| {});
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(wat(IDLE));
    sim.finish(ada);
    // With no cache and no child, no bot can be compiled.
    let mut uncached = SandboxOptions::default();
    uncached.cache = None;
    for (sandbox, runs) in [(Sandbox::new(uncached).unwrap(), false), (SANDBOX.clone(), true)] {
        sim.stop();
        sim.options.sandbox = sandbox;
        sim.restart();
        assert_eq!(sim.game().script(Seat(1)).is_some(), runs, "{:?}", sim.opening);
    }
}

#[test]
fn a_bot_that_refuses_its_parameters_gives_way_to_the_one_before_it() {
    let mut sim = Sim::new(34, |_| {});
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(builtin("wanderer"));
    sim.finish(ada);
    sim.restart();
    let mut mistyped = builtin("miner");
    mistyped.params.push(("retrun_at".into(), "800".into()));
    sim.client(ada).upload(mistyped);
    sim.run(ms(2000));
    assert!(
        sim.peers[ada].was_told("retrun_at")
            && !sim.peers[ada].notices.contains(&Notice::Loaded("miner".into()))
    );
    assert_eq!(sim.game().script(Seat(1)).unwrap().name, "wanderer");
}

#[test]
fn a_fault_that_repeats_is_told_ever_less_often() {
    let mut sim = Sim::new(31, |_| {});
    let ada = sim.join("ada", Verified);
    assert_eq!(sim.client(ada).standings().len(), 1);
    sim.client(ada)
        .upload(wat(r#"(module (memory (export "memory") 1) (func (export "tick") unreachable))"#));
    sim.run(ms(5000));
    let told = sim.peers[ada]
        .notices
        .iter()
        .filter(|it| matches!(it, Notice::Text(text) if text.contains("faulted")));
    assert!(told.count() == 4 && sim.peers[ada].was_told("8 times in a row"));
}
