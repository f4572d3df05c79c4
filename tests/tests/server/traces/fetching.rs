//! Downloads on bad connections, and the limits on traces.

use orebit_core::abi::Seat;
use orebit_protocol::wire::{self, Action, Ask, Message, Own, Request, Verdict};
use orebit_protocol::{Cause, Identity, Module, ProtocolError, SyncMode::Verified};

use super::{diarist, fetch, field, load, open, play, take_answers, ticks};
use crate::sim::{OPERATOR, Sim, ms, wat};

/// A bot that writes to so many KiB of memory.
fn hoarder(kib: u32) -> Module {
    wat(&format!(
        r#"(module (memory (export "memory") 320) (func (export "tick"))
        (func (export "init") (memory.fill (i32.const 0) (i32.const 7) (i32.const {}))))"#,
        kib << 10
    ))
}

/// Ada's trace is sixteen parts long.
fn with_a_long_trace(seed: u64) -> (Sim, usize) {
    let (mut sim, ada) = field(seed, |_| {});
    load(&mut sim, ada, hoarder(960));
    ticks(&mut sim, 420);
    (sim, ada)
}

#[test]
fn a_second_click_and_a_broken_connection_still_give_one_whole_trace() {
    let (mut sim, ada) = with_a_long_trace(120);
    (sim.peers[ada].delay, sim.peers[ada].jitter) = (30, 20);
    for round in 0..20 {
        sim.client(ada).request_trace();
        sim.run(ms(20));
        sim.client(ada).request_trace();
        let time = sim.rng.u64(..800);
        sim.run(ms(time));
        sim.cut(ada, round % 2 == 0);
        sim.reconnect(ada);
        sim.until(|sim| sim.peers[ada].client.unconfirmed() == 0);
        let [answer] = take_answers(&mut sim, ada).try_into().unwrap();
        assert!(play(&open(&answer.unwrap()))[0].len() > 200);
        sim.run(ms(15_000));
    }
}

#[test]
fn a_download_starts_again_when_the_server_does() {
    let (mut sim, ada) = with_a_long_trace(121);
    sim.peers[ada].delay = 100;
    sim.client(ada).request_trace();
    sim.run(ms(500));
    sim.restart();
    sim.until(|sim| sim.peers[ada].client.unconfirmed() == 0);
    let [answer] = take_answers(&mut sim, ada).try_into().unwrap();
    assert!(*open(&answer.unwrap()).runs()[0].ticks().start() > sim.opening.tick);
}

#[test]
fn a_reader_that_stalls_has_only_one_part_waiting_for_it() {
    let (mut sim, ada) = with_a_long_trace(122);
    sim.peers[ada].stalled = true;
    sim.client(ada).request_trace();
    sim.run(ms(10_000));
    sim.peers[ada].heard.clear();
    sim.peers[ada].stalled = false;
    sim.step();
    assert!((64 << 10..80 << 10).contains(&sim.peers[ada].heard.len()));
    sim.finish(ada);
    assert!(take_answers(&mut sim, ada)[0].as_ref().unwrap().len() > 960 << 10);
}

#[test]
fn a_download_that_drags_on_is_dropped() {
    let (mut sim, ada) = with_a_long_trace(123);
    sim.peers[ada].delay = 11_000;
    sim.client(ada).request_trace();
    sim.run(ms(345_000));
    assert!(take_answers(&mut sim, ada)[0].as_ref().unwrap_err().contains("no longer has"));
}

#[test]
fn traces_come_in_bursts_of_four_even_while_the_world_is_paused() {
    let (mut sim, ada) = field(124, |_| {});
    load(&mut sim, ada, hoarder(1));
    sim.line(OPERATOR, "pause");
    let answers = Vec::from_iter((0..6).map(|_| fetch(&mut sim, ada)));
    assert!(answers[..4].iter().all(|answer| answer.is_ok() && *answer == answers[0]));
    assert!(answers[5].as_ref().unwrap_err().contains("wait 5 s"));
    sim.run(ms(5000));
    assert_eq!(fetch(&mut sim, ada), answers[0]);
}

#[test]
fn the_largest_trace_gives_way_to_the_limit_and_its_bot_plays_on() {
    let limit = 1 << 20;
    let (mut sim, ada) = field(125, |options| options.limits.trace_memory_bytes = limit);
    let bob = sim.join("bob", Verified);
    load(&mut sim, ada, diarist(u32::MAX));
    load(&mut sim, bob, hoarder(2048));
    for _ in 0..450 {
        sim.tick();
        assert!(sim.game().trace_bytes().map(|(_, bytes)| bytes).sum::<u64>() <= limit);
    }
    assert!(fetch(&mut sim, bob).unwrap_err().contains("memory for traces is full"));
    assert!(sim.game().script(Seat(2)).is_some());
    assert!(play(&open(&fetch(&mut sim, ada).unwrap()))[0].len() > 200);
}

#[test]
fn a_trace_that_fits_only_with_one_save_keeps_its_latest_ticks() {
    let (mut sim, ada) = field(130, |options| options.limits.trace_memory_bytes = 1 << 20);
    load(&mut sim, ada, hoarder(700));
    ticks(&mut sim, 450);
    let trace = open(&fetch(&mut sim, ada).unwrap());
    assert_eq!(*trace.runs()[0].ticks().start(), 399);
    assert!(play(&trace)[0].len() > 50);
}

#[test]
fn a_bot_with_too_much_memory_is_told_so_and_keeps_its_earlier_fault() {
    let (mut sim, ada) = field(126, |_| {});
    load(&mut sim, ada, diarist(5));
    sim.until(|sim| sim.peers[ada].was_told("your bot faulted"));
    load(&mut sim, ada, hoarder(17 << 10));
    ticks(&mut sim, 210);
    assert_eq!(open(&fetch(&mut sim, ada).unwrap()).runs().len(), 1);
    assert!(sim.peers[ada].was_told("only an earlier fault, since the bot has written to more"));
}

#[test]
fn traces_can_be_turned_off_and_change_no_hash() {
    let hashes = [0, 1 << 30].map(|bytes| {
        let (mut sim, ada) = field(127, |options| options.limits.trace_memory_bytes = bytes);
        load(&mut sim, ada, diarist(220));
        ticks(&mut sim, 250);
        let hash = sim.world().hash();
        assert_eq!(sim.game().trace_bytes().count(), usize::from(bytes > 0));
        assert_eq!(fetch(&mut sim, ada).is_err_and(|why| why.contains("no traces")), bytes == 0);
        hash
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_connection_of_the_first_version_has_no_traces() {
    let mut sim = Sim::new(128, |_| {});
    let ada = sim.enter_speaking(1, Identity::newcomer("ada", None), Verified);
    load(&mut sim, ada, hoarder(1));
    assert!(fetch(&mut sim, ada).unwrap_err().contains("earlier release"));
    let mut bytes = Vec::new();
    wire::encode(&Request { number: 99, ask: Ask::Own(Action::Trace) }, &mut bytes);
    let (id, now) = (sim.peers[ada].id.unwrap(), sim.instant());
    sim.hub().receive(id, &bytes, now).unwrap();
    sim.step();
    assert_eq!(sim.peers[ada].goodbye().unwrap().0, Cause::Misbehaved);
    crate::first_version::assert_first_version(&sim.peers[ada].take_messages());
}

#[test]
fn a_client_refuses_parts_that_do_not_fit() {
    let part = |len, bytes: &[u8]| Own::TracePart { number: 1, len, bytes: bytes.into() };
    let unanswered = Own::Confirmed { number: 1, verdict: Verdict::Obeyed };
    for own in [part(9, &[]), part(1, &[1, 2]), part(u64::MAX, &[1]), unanswered] {
        let (mut sim, ada) = field(129, |_| {});
        let (now, mut bytes) = (sim.now, Vec::new());
        sim.client(ada).request_trace();
        sim.client(ada).transmit(now);
        wire::encode(&Message::Own(own), &mut bytes);
        assert!(matches!(sim.client(ada).receive(now, &bytes), Err(ProtocolError::Malformed(_))));
    }
}
