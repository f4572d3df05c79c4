//! A trace runs to what the live bot did.

use std::collections::BTreeMap;
use std::time::Duration;

use orebit_core::abi::{Command, Node, Pos, Seat};
use orebit_core::{FaultKind, Record, Sender, TracePlayback};
use orebit_protocol::SyncMode::Verified;
use orebit_runtime::Bot;

use super::{diarist, fetch, field, load, open, play, ticks};
use crate::levels::{self, PLAN, SCOUT, SLOW};
use crate::sim::{OPERATOR, SANDBOX, Sim, builtin, ms, wat};

#[test]
fn a_fault_in_mid_life_runs_again_long_after_with_the_same_logs_fuel_and_lateness() {
    let (mut sim, ada) = field(100, |_| {});
    sim.join("bob", Verified);
    sim.client(ada).upload(diarist(450));
    let (mut live, mut fault) = (BTreeMap::new(), None);
    while fault.is_none() {
        // No helper that waits may be used here, or a tick would go by unseen.
        let own = sim.world().owned_by(Seat(1)).next().unwrap().id;
        let order: Option<Command> = match sim.world().tick() {
            300 => Some(Node::spawn(SCOUT, Seat(2), Pos::new(8, 2), 0, 0).into()),
            310 => Some(Command::briefing(Some(Seat(1)), "new orders")),
            320 => Some(Node::set_status(own, SLOW, None).into()),
            330 => Some(Node::set_value(Seat(1), PLAN, 5).into()),
            340 => Some(Node::spawn(SCOUT, Seat(1), Pos::new(12, 9), 0, 0).into()),
            _ => None,
        };
        order.into_iter().for_each(|order| sim.client(OPERATOR).order(order));
        sim.tick();
        let (game, mut spent, mut is_late) = (sim.game(), None, false);
        for record in &game.log().records {
            if let Record::Call { seat: Seat(1), fuel, late, .. } = record {
                *spent.get_or_insert(0) += fuel;
                is_late |= *late > 0;
            }
        }
        live.insert(game.world().tick(), (game.notes(Seat(1)).clone(), spent, is_late));
        fault = game.log().faults.first().map(|(_, fault)| (game.world().tick(), fault.clone()));
    }
    ticks(&mut sim, 420);

    let trace = open(&fetch(&mut sim, ada).unwrap());
    let [faulted, _] = play(&trace).try_into().unwrap();
    let run = &trace.runs()[0];
    assert!(!run.is_fresh() && run.ticks().contains(&299) && run.ticks().count() <= 400);
    let last = faulted.last().unwrap();
    assert_eq!(Some((last.tick, last.fault.clone().unwrap())), fault);
    assert_eq!(run.fault(), Some(FaultKind::Trap));
    assert!(faulted.iter().any(|turn| turn.late));
    live.retain(|tick, (_, fuel, _)| run.ticks().contains(tick) && fuel.is_some());
    let played = faulted.into_iter().map(|it| (it.tick, (it.notes, it.fuel, it.late)));
    assert_eq!(BTreeMap::from_iter(played), live);
    assert!(*trace.runs()[1].ticks().end() + 5 > sim.world().tick());
}

#[test]
fn built_in_bots_give_the_commands_of_the_operators_log_in_both_revisions() {
    for name in ["miner", "captain"] {
        let mut sim = Sim::new(101, |options| {
            if name == "captain" {
                levels::flags(options, 2);
            }
        });
        let [ada, bob] = ["ada", "bob"].map(|name| sim.join(name, Verified));
        [ada, bob].into_iter().for_each(|peer| load(&mut sim, peer, builtin(name)));
        let mut live = BTreeMap::new();
        while sim.world().tick() < 450 {
            sim.tick();
            let own = sim.game().log().submits().filter(|it| it.0 == Sender::Script(Seat(1)));
            live.insert(sim.world().tick(), Vec::from_iter(own.map(|it| it.1.to_vec())));
        }
        let trace = open(&fetch(&mut sim, ada).unwrap());
        let [turns] = play(&trace).try_into().unwrap();
        assert!(!trace.runs()[0].is_fresh() && turns.len() > 200);
        assert!(turns.iter().filter(|turn| !turn.commands.is_empty()).count() > 50);
        for turn in turns.iter().filter(|turn| turn.tick <= 450) {
            assert_eq!(turn.commands, live[&turn.tick], "{name} on tick {}", turn.tick);
        }
    }
}

#[test]
fn a_fault_outlasts_an_unload_a_refused_upload_and_the_next_bot() {
    let (mut sim, ada) = field(102, |_| {});
    load(&mut sim, ada, diarist(20));
    sim.until(|sim| sim.peers[ada].was_told("your bot faulted"));
    sim.line(ada, "/unload");
    let mut mistyped = builtin("miner");
    mistyped.params.push(("no_such".into(), "1".into()));
    load(&mut sim, ada, mistyped);
    assert!(super::take_answers(&mut sim, ada)[0].is_err());
    load(&mut sim, ada, builtin("idle"));
    ticks(&mut sim, 500);
    let trace = open(&fetch(&mut sim, ada).unwrap());
    let runs = trace.runs().iter().map(|run| (run.script().name, run.fault()));
    assert_eq!(
        Vec::from_iter(runs),
        [("typed".into(), Some(FaultKind::Trap)), ("idle".into(), None)]
    );
    assert_eq!(play(&trace)[0].len(), 20);
}

#[test]
fn after_a_crash_the_trace_starts_from_the_restored_memory() {
    let (mut sim, ada) = field(103, |options| options.snapshot_ticks = 20);
    load(&mut sim, ada, diarist(100));
    ticks(&mut sim, 60);
    sim.restart();
    sim.until(|sim| sim.peers[ada].was_told("your bot faulted"));
    let trace = open(&fetch(&mut sim, ada).unwrap());
    let run = &trace.runs()[0];
    assert_eq!((run.is_fresh(), *run.ticks().start()), (false, sim.opening.tick + 1));
    assert!(play(&trace)[0].last().unwrap().fault.is_some());
}

#[test]
fn a_call_that_was_cut_short_runs_on_to_its_fuel_cap() {
    let (mut sim, ada) = field(104, |it| it.limits.script_time = Duration::from_micros(1));
    let stalls = r#"(module (memory (export "memory") 1024)
        (func (export "tick") (local $at i32) (loop
            (i32.store (local.get $at) (local.get $at))
            (local.set $at (i32.and (i32.const 0x3fffffc) (i32.add (i32.const 4100)
                (i32.mul (i32.load (local.get $at)) (i32.const 5)))))
            (br 0))))"#;
    load(&mut sim, ada, wat(stalls));
    sim.until(|sim| sim.peers[ada].was_told("one call took more than"));
    let trace = open(&fetch(&mut sim, ada).unwrap());
    assert!(trace.runs()[0].is_cut_short());
    assert_eq!(play(&trace)[0].last().unwrap().fault.as_ref().unwrap().kind, FaultKind::Fuel);
}

#[test]
fn another_bot_runs_only_from_a_start_and_its_first_difference_is_found() {
    let (mut sim, ada) = field(105, |_| {});
    load(&mut sim, ada, diarist(u32::MAX));
    sim.run(ms(500));
    let young = open(&fetch(&mut sim, ada).unwrap());
    ticks(&mut sim, 420);
    let old = open(&fetch(&mut sim, ada).unwrap());
    let idle = || Bot::load(&SANDBOX, "idle").unwrap().entrant();
    assert!(TracePlayback::new(&old, &old.runs()[0], idle()).unwrap().is_none());
    let mut playback = TracePlayback::new(&young, &young.runs()[0], idle()).unwrap().unwrap();
    let (given, recorded) = playback.step().unwrap().unwrap().difference.unwrap();
    assert!(given == "nothing more" && recorded.ends_with("north"), "{given}, {recorded}");
}

#[test]
fn a_bot_that_fills_its_turns_is_saved_sooner_so_that_its_trace_stays_small() {
    let (mut sim, ada) = field(106, |_| {});
    let asks = r#"(module
        (import "orebit_v2" "native" (func $native (param i32 i32 i32 i32) (result i32)))
        (memory (export "memory") 1)
        (func (export "tick") (local $n i32) (loop
            (drop (call $native (i32.const 0) (i32.const 1) (i32.const 0) (i32.const 0)))
            (local.set $n (i32.add (local.get $n) (i32.const 1)))
            (br_if 0 (i32.lt_u (local.get $n) (i32.const 1000))))))"#;
    load(&mut sim, ada, wat(asks));
    sim.until(|sim| {
        assert!(sim.game().trace_bytes().all(|(_, bytes)| bytes < 4500 << 10));
        sim.peers[ada].was_told("your bot was unloaded")
    });
    let trace = open(&fetch(&mut sim, ada).unwrap());
    assert!(sim.world().tick() < 150 && !trace.runs()[0].is_fresh());
    assert!(play(&trace)[0].len() > 20);
}
