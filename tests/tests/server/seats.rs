//! Seats, what is promised to their holders, and bots that take too much.

use std::cell::Cell;
use std::time::Duration;

use orebit_core::abi::{Node, Seat};
use orebit_core::{Playback, Record};
use orebit_protocol::{Cause, Identity, Notice, SyncMode::Verified};
use orebit_runtime::{Level, open_replay};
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
    let [_, late] = ["bob", "cy"].map(|name| sim.join(name, Verified));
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
