//! Seats, what is promised to their holders, and bots that take too much.

use std::cell::Cell;
use std::time::Duration;

use orebit_core::abi::{Command, EntityId, Node, Seat};
use orebit_core::{Playback, Record, Sender};
use orebit_protocol::{Cause, Identity, Notice, SyncMode::Verified};
use orebit_runtime::{Level, Sandbox, SandboxOptions, open_replay};
use orebit_server::{ServerError, bare};

use crate::sim::{OPERATOR, SANDBOX, Sim, builtin, ms, wat};
use crate::truth::Picture;

const IDLE: &str = r#"(module (memory (export "memory") 1) (func (export "tick")))"#;

/// The records that are on the disk now.
fn stored(sim: &Sim) -> Vec<Record> {
    let mut records = Vec::new();
    let replay = open_replay(&sim.options.data.join("world.orb")).unwrap();
    replay.scan(|_, record| records.push(record.clone())).unwrap();
    records
}

#[test]
fn a_join_and_an_upload_are_acknowledged_only_once_the_log_has_them() {
    let mut sim = Sim::new(40, |_| {});
    sim.disk_time = ms(2000);
    let (start, ada) = (sim.now, sim.join("ada", Verified));
    assert!(
        sim.now >= start + ms(2000) && stored(&sim).contains(&Record::Join(Seat(1), "ada".into()))
    );
    sim.client(ada).upload(wat(IDLE));
    sim.finish(ada);
    assert!(sim.peers[ada].notices.contains(&Notice::Loaded("typed".into())));
    assert!(stored(&sim).iter().any(|record| matches!(record, Record::Load(Seat(1), _))));
}

#[test]
fn what_a_paused_world_acknowledged_outlasts_a_crash() {
    let mut sim = Sim::new(41, |_| {});
    let bob = sim.join("bob", Verified);
    sim.line(OPERATOR, "pause");
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(builtin("miner"));
    sim.finish(ada);
    sim.client(bob).line("/leave");
    sim.until(|sim| sim.peers[bob].goodbye().is_some());
    sim.restart();
    sim.run(ms(500));
    assert_eq!(sim.game().script(Seat(2)).unwrap().name, "miner");
    assert!(!sim.world().is_present(Seat(1)) && sim.world().fleet(Seat(2)) > 0);
    assert_eq!(sim.peers[bob].goodbye().unwrap().0, Cause::UnknownToken);
    assert!(sim.client(ada).is_live());
}

#[test]
fn a_newcomer_whose_welcome_is_lost_gets_the_same_seat_and_nobody_else_does() {
    let mut sim = Sim::new(42, |_| {});
    let ada = sim.add(Identity::newcomer("ada", None), Verified);
    sim.peers[ada].stalled = true;
    sim.run(ms(1000));
    let thief = sim.join("ADA", Verified);
    assert!(sim.peers[thief].was_told("the name `ADA` is taken"));
    sim.restart();
    sim.peers[ada].stalled = false;
    sim.until(|sim| sim.peers[ada].client.is_live());
    assert_eq!((sim.peers[ada].seat(), sim.world().players().len()), (Seat(1), 1));
}

#[test]
fn a_seat_that_is_given_up_goes_to_a_newcomer_bare() {
    let mut sim = Sim::new(43, |_| {});
    let peers = ["a", "b", "c", "d", "e"].map(|name| sim.join(name, Verified));
    assert!(sim.peers[peers[4]].was_told("every seat is taken"));
    for node in [Node::grant(Seat(2), i32::MAX), Node::grant(Seat(2), 9), Node::score(Seat(2), -5)]
    {
        sim.client(OPERATOR).order(node);
    }
    sim.finish(OPERATOR);
    assert_eq!(sim.client(peers[1]).score(), i64::from(i32::MAX) + 4);
    sim.line(OPERATOR, "/kick B");
    assert_eq!(sim.peers[peers[1]].goodbye().unwrap().0, Cause::Left);
    sim.run(ms(200));
    let heir = sim.join("f", Verified);
    assert_eq!(sim.peers[heir].seat(), Seat(2));
    assert_eq!((sim.client(heir).bank(), sim.client(heir).score()), (0, 0));
}

#[test]
fn a_level_for_so_many_players_waits_for_them_and_ends() {
    let mut sim = Sim::new(44, |options| {
        options.plan.level = Some(Level::load(&SANDBOX, "mining").unwrap());
        (options.plan.players, options.plan.ticks) = (Some(2), Some(60));
    });
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(builtin("miner"));
    sim.run(ms(2000));
    assert!(sim.world().tick() == 0 && sim.peers[ada].was_told("1 more player"));
    let [bob, late] = ["bob", "cy"].map(|name| sim.join(name, Verified));
    // It takes longer to send than the countdown lasts.
    sim.client(bob).upload(wat(&format!("{IDLE}{}", " ".repeat(7 << 20))));
    sim.until(|sim| sim.world().tick() > 0);
    assert!(sim.game().script(Seat(2)).is_some());
    assert!(sim.peers[late].was_told("this level makes no more"));
    sim.until(|sim| sim.game().is_over());
    assert_eq!(Picture::of_client(sim.client(ada)), Picture::of_seat(sim.world(), Seat(1)));
    sim.stop();
    assert_eq!(sim.peers[ada].goodbye().unwrap().0, Cause::Over);
    let replay = open_replay(&sim.options.data.join("world.orb")).unwrap();
    assert_eq!(replay.check_whole().and(Playback::new(&replay).unwrap().play_to(60)), Ok(()));
    for _ in 0..2 {
        assert!(matches!(bare::open(&sim.options, sim.instant()), Err(ServerError::Over(_))));
        std::fs::remove_file(sim.options.data.join("snapshot")).ok();
    }
}

#[test]
fn a_bot_is_unloaded_for_time_only_if_it_keeps_taking_too_much() {
    thread_local!(static CLOCK: Cell<(Duration, Duration)> = Cell::default());
    let set_cost = |cost| CLOCK.set((CLOCK.get().0, ms(cost)));
    let mut sim = Sim::new(45, |options| {
        options.stopwatch = || {
            let (now, cost) = CLOCK.get();
            CLOCK.replace((now + cost, cost)).0
        };
    });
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
fn the_log_stops_the_world_while_it_can_still_be_read() {
    let mut sim = Sim::new(47, |options| options.limits.log_bytes = 20_000);
    let start = sim.instant();
    let error = (0..).find_map(|tick| sim.hub().advance(start + ms(50 * tick)).err()).unwrap();
    assert!(matches!(error, ServerError::LogFull(_)));
}

#[test]
fn a_call_that_takes_too_long_is_cut_short_and_the_log_can_be_rerun() {
    let mut sim = Sim::new(48, |options| {
        (options.log_scripts, options.limits.script_time) = (true, Duration::from_micros(1));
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
    let (ada, bob) = (sim.join("ada", Verified), sim.join("bob", Verified));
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
fn verdicts_that_a_broken_connection_lost_are_repeated_and_nothing_is_done_again() {
    let mut sim = Sim::new(38, |_| {});
    let ada = sim.join("ada", Verified);
    sim.peers[ada].stalled = true;
    sim.client(ada).line("nonsense");
    sim.client(ada).upload(wat(IDLE));
    sim.run(ms(1000));
    sim.reconnect(ada);
    sim.peers[ada].stalled = false;
    sim.run(ms(2000));
    assert!(
        sim.peers[ada].was_told("nonsense")
            && sim.peers[ada].notices.contains(&Notice::Loaded("typed".into()))
    );
    assert_eq!(stored(&sim).iter().filter(|it| matches!(it, Record::Load(Seat(1), _))).count(), 1);
}

#[test]
fn a_removal_is_confirmed_only_once_it_would_outlast_a_crash() {
    let mut sim = Sim::new(37, |_| {});
    let (ada, bob) = (sim.join("ada", Verified), sim.join("bob", Verified));
    sim.client(bob).upload(wat(&format!("{IDLE}{}", " ".repeat(4 << 20))));
    sim.run(ms(100));
    sim.disk_time = ms(500);
    sim.line(OPERATOR, "/stop bob");
    sim.finish(bob);
    assert!(sim.peers[bob].was_told("was refused: the operator stopped it"));
    sim.line(OPERATOR, "/kick ada");
    sim.restart();
    sim.run(ms(100));
    assert_eq!(sim.peers[ada].goodbye().unwrap().0, Cause::UnknownToken);
    assert!(sim.game().script(Seat(2)).is_none());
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
fn one_address_cannot_take_every_seat() {
    let mut sim = Sim::new(35, |options| options.plan.settings[0].1 = "168".into());
    sim.address = "192.0.2.1".parse().ok();
    let peers: Vec<usize> = (0..40).map(|name| sim.join(&format!("p{name}"), Verified)).collect();
    assert!(sim.peers[peers[39]].was_told("your address has taken many seats"));
    sim.address = "192.0.2.2".parse().ok();
    sim.join("other", Verified);
    assert_eq!(sim.world().players().len(), 34);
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
fn a_private_world_stays_so_until_it_is_opened() {
    let mut sim = Sim::new(33, |options| options.invite_only = Some(true));
    for (asked, is_let_in) in [(None, false), (Some(false), true), (None, true)] {
        sim.options.invite_only = asked;
        sim.peers.truncate(1);
        sim.restart();
        let peer = sim.join(&format!("p{}", sim.now.as_millis()), Verified);
        assert_eq!(sim.client(peer).is_live(), is_let_in);
    }
}

#[test]
fn the_operators_step_is_confirmed_once_it_is_played() {
    let mut sim = Sim::new(32, |_| {});
    sim.line(OPERATOR, "pause");
    let tick = sim.world().tick();
    sim.line(OPERATOR, "step 150");
    assert_eq!(sim.client(OPERATOR).tick(), tick + 150);
    sim.client(OPERATOR).line("step 1000000");
    sim.run(ms(100));
    sim.line(OPERATOR, "pause");
    assert!(sim.world().tick() < tick + 200);
}
