//! What one client can use up, while the world goes on for the others.

use orebit_core::Record;
use orebit_protocol::wire::{self, Action, Ask, Request, Talk};
use orebit_protocol::{Cause, Identity, Module, Notice, SyncMode};
use tungstenite::{Error, Message};

use super::peer::{COUNTER, Peer, dial, text_module};
use super::server::{Server, until, verified_log};
use crate::support::{EMPTY_BOT, Folder};

fn encoded(requests: impl IntoIterator<Item = (u64, Ask)>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (number, ask) in requests {
        wire::encode(&Request { number, ask }, &mut bytes);
    }
    bytes
}

/// A bot with one page of memory, which does this on each tick.
fn bot(body: &str) -> String {
    format!(
        r#"(module (import "orebit_v1" "log" (func $log (param i32 i32)))
        (memory (export "memory") 1) (func (export "tick") (local $n i32) {body}))"#
    )
}

#[test]
fn a_client_that_breaks_the_protocol_is_told_why_and_closed() {
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let mut witness = Peer::newcomer(&server, "witness");
    let who = || Ask::Interface(Talk::Who);
    for (start, part) in [
        (b"GET / HTTP/1.1".to_vec(), "not Orebit's protocol"),
        (b"ORBT\0\0\0\0".to_vec(), "not Orebit's protocol"),
        ([wire::preamble(), encoded([(1, who())])].concat(), "before the welcome"),
    ] {
        let socket = dial(&server.address, &[]).unwrap();
        let mut peer = Peer::on(socket, Identity::Spectator(None), SyncMode::Lockstep);
        peer.send(&start);
        let (cause, text) = peer.goodbye();
        assert!(cause == Cause::Misbehaved && text.contains(part), "{text}");
    }

    let token = Peer::newcomer(&server, "ada").token().unwrap();
    let pong = Ask::Interface(Talk::Pong { server_ms: u64::MAX, client_ms: 0, tick: 0 });
    let long = Ask::Own(Action::Line("x".repeat(wire::MAX_REQUEST_BYTES)));
    for (bytes, part) in [
        (u32::MAX.to_le_bytes().to_vec(), "past the limit of 65536 bytes"),
        (encoded([(1, long)]), "past the limit of 65536 bytes"),
        (vec![3, 0, 0, 0, 1, 99, 99], "cannot be decoded"),
        (vec![0; 4], "cannot be decoded"),
        (vec![4, 0, 0, 0, 1, 3, 3, 0], "stray bytes"),
        (encoded([(0, pong)]), "answers no ping"),
        (encoded([(0, who())]), "does not rise"),
    ] {
        let mut peer = Peer::holding(&server, &token);
        peer.send(&bytes);
        let (cause, text) = peer.goodbye();
        assert!(cause == Cause::Misbehaved && text.contains(part), "{text}");
    }
    for message in [Message::text("mine"), Message::binary(vec![0; 1 << 20])] {
        let mut peer = Peer::holding(&server, &token);
        peer.socket.send(message).ok();
        peer.try_until(|_| false);
        assert!(!peer.heard.iter().any(|notice| matches!(notice, Notice::Goodbye(..))));
    }
    witness.pass(3);
    server.close();
    verified_log(&folder, "");
}

#[test]
fn a_flood_is_closed_and_a_client_that_paces_itself_is_not() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--max-requests 100");
    let mut ada = Peer::newcomer(&server, "ada");
    (0..150).for_each(|_| ada.client.line("echo hi"));
    assert_eq!(ada.answers().unwrap().matches("hi\n").count(), 150);
    (0..30).for_each(|_| ada.client.line("/shout hi"));
    assert!(ada.answers().unwrap_err().contains("too fast"));

    // The client did not number these, so it is not shown the answers.
    ada.send(&encoded((1000..6000).map(|number| (number, Ask::Interface(Talk::Who)))));
    let mut heard = Vec::new();
    until("it is closed", || {
        super::peer::listen(&mut ada.socket).map(|bytes| heard.extend(bytes)).is_none()
    });
    assert!(heard.ends_with(b"past the limit of 100 requests a second"));
    assert_eq!(server.metric(r#"orebit_closed_total{cause="misbehaved"}"#), 1);
}

#[test]
fn a_full_server_says_so_and_still_answers_for_its_health() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--max-connections 2");
    let (mut ada, bob) = (Peer::newcomer(&server, "ada"), Peer::newcomer(&server, "bob"));
    assert!(matches!(dial(&server.address, &[]), Err(Error::Http(it)) if it.status() == 503));
    folder.refuses(&format!("join {} --token x", server.url), &["503", "connections"]);
    until("it is healthy", || server.get("/health", "").0 == 200);
    ada.pass(2);
    drop(bob);
    until("there is room again", || dial(&server.address, &[]).is_ok());
}

#[test]
fn a_client_that_answers_no_ping_is_closed() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--max-idle 1");
    let identity = Identity::newcomer("ada", None);
    let mut ada = Peer::on(dial(&server.address, &[]).unwrap(), identity, SyncMode::Verified);
    let greeting = ada.client.transmit(Default::default());
    ada.send(&greeting);
    until("it is closed", || server.metric(r#"orebit_closed_total{cause="idle"}"#) == 1);
    assert_eq!(ada.goodbye().0, Cause::Idle);
}

#[test]
fn a_reader_that_never_reads_is_dropped_while_ticks_go_on() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 500 --max-backlog 512 --max-idle 3600");
    let mut deaf = Peer::newcomer(&server, "deaf");
    let talker = "(memory.fill (i32.const 0) (i32.const 120) (i32.const 16000))
        (call $log (i32.const 0) (i32.const 16000))";
    deaf.upload("talker", &bot(talker)).unwrap();
    let mut ada = Peer::newcomer(&server, "ada");
    deaf.line("/logs on").unwrap();
    until("it is dropped", || {
        ada.pass(10);
        server.metric(r#"orebit_closed_total{cause="slow"}"#) == 1
    });
    assert!(ada.line("/who").unwrap().contains("deaf, away"));
    deaf.try_until(|_| false);
    Peer::holding(&server, &deaf.token().unwrap()).pass(2);
}

#[test]
fn a_module_that_cannot_be_admitted_is_refused_while_the_old_bot_plays_on() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 100 --compile-time 1 --max-upload 2");
    let mut ada = Peer::newcomer(&server, "ada");
    ada.upload("counter", COUNTER).unwrap();
    let birth = ada.birth();
    for (module, part) in [
        (Module::new("junk", b"junk".into()), "`junk` was refused"),
        (Module::new("empty", Vec::new()), "this has 0"),
        (Module::new("huge", vec![0; (2 << 20) + 1]), "2097152"),
        (text_module("torn", "(module (func"), "`torn` was refused"),
        (text_module("mute", "(module)"), "export"),
    ] {
        ada.client.upload(module);
        let refusal = ada.answers().unwrap_err();
        assert!(refusal.contains(part), "{refusal}");
    }

    let roots =
        format!("(func (param f64) (result f64) local.get 0 {})", "f64.sqrt ".repeat(10_000));
    let slow = EMPTY_BOT.replace("(func", &format!("{} (func", roots.repeat(22)));
    ada.client.upload(text_module("slow", &slow));
    // Every part has arrived, and only the verdict is to come.
    ada.until(|ada| ada.client.unconfirmed() <= 1);
    let sent = ada.client.tick();
    assert!(ada.answers().unwrap_err().contains("more than the 1 s allowed"));
    assert!(ada.client.tick() >= sent + 10, "the world waited for the compiler");
    assert_eq!(ada.birth(), birth);
}

#[test]
fn a_bot_that_takes_too_much_time_or_memory_is_unloaded_on_the_record() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 200 --scripts --script-time 1 --script-memory 4");
    let mut ada = Peer::newcomer(&server, "ada");
    ada.upload("counter", COUNTER).unwrap();
    let birth = ada.birth();
    // Well within its fuel.
    let slow = format!(
        "(loop (f64.store (i32.const 0) (f64.add (f64.load (i32.const 0)) (f64.const 1e300)) {})
        (br_if 0 (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 200000))))",
        "(f64.sqrt) ".repeat(16)
    );
    let greedy = "(drop (memory.grow (i32.const 8)))";
    let mut seats = Vec::new();
    for (name, body, why) in [("slow", &*slow, "1ms a tick"), ("greedy", greedy, "memory")] {
        let mut peer = Peer::newcomer(&server, name);
        peer.upload(name, &bot(body)).unwrap();
        let tells = |it: &Notice| matches!(it, Notice::Text(text) if text.contains("unloaded") && text.contains(why));
        peer.until(|peer| peer.heard.iter().any(tells));
        assert!(peer.upload(name, &bot(body)).unwrap_err().contains("wait"));
        seats.push(peer.seat());
        assert_eq!(ada.birth(), birth);
    }
    until("both are counted", || server.metric("orebit_unloads_total") == 2);
    server.close();
    let log = verified_log(&folder, "--rerun").into_iter().map(|(_, record)| record);
    let unloads: Vec<_> = log.filter(|record| matches!(record, Record::Unload(_))).collect();
    assert_eq!(unloads, seats.into_iter().map(Record::Unload).collect::<Vec<_>>());
}

#[test]
fn a_proxy_on_this_machine_says_whose_connection_it_brings() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--max-per-address 2");
    let from = |list| dial(&server.address, &[("x-forwarded-for", list)]);
    let _held = ["192.0.2.1", "203.0.113.9, 192.0.2.1"].map(|list| from(list).unwrap());
    assert!(matches!(from("192.0.2.1"), Err(Error::Http(answer)) if answer.status() == 503));
    assert!(from("192.0.2.1, 192.0.2.2").is_ok());
}
