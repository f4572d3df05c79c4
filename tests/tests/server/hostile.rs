//! Bytes that no sound client or server would send.

use orebit_core::abi::{Node, Seat};
use orebit_protocol::wire::{self, Action, Ask, Decoder, Interface, Message, Request, Talk};
use orebit_protocol::{Cause, Client, Identity, SyncMode};
use orebit_server::bare::Output;

use crate::sim::{OPERATOR, Sim, builtin, ms};

fn request(number: u64, ask: Ask) -> Vec<u8> {
    let mut bytes = Vec::new();
    wire::encode(&Request { number, ask }, &mut bytes);
    bytes
}

fn line(number: u64, text: &str) -> Vec<u8> {
    request(number, Ask::Own(Action::Line(text.into())))
}

fn hello(token: &str, session: u8) -> Vec<u8> {
    let identity = Identity::Token(token.into());
    let sync = SyncMode::Verified;
    let hello = Talk::Hello { identity, sync, session: [session; 16] };
    [wire::preamble(), request(0, Ask::Interface(hello))].concat()
}

/// What the hub answers to bytes on a new connection, in packets of this size.
fn answers(sim: &mut Sim, bytes: &[u8], packet: usize) -> Vec<Message> {
    let id = sim.connect();
    let now = sim.instant();
    let mut decoder = Decoder::of_messages();
    bytes.chunks(packet).for_each(|packet| sim.hub().receive(id, packet, now).unwrap());
    for output in sim.hub().outputs() {
        match output {
            Output::Send(to, bytes) if to == id => decoder.push(&bytes),
            _ => {}
        }
    }
    sim.hub().disconnect(id);
    std::iter::from_fn(|| decoder.pop().unwrap()).collect()
}

#[test]
fn where_packets_begin_and_end_makes_no_difference() {
    let mut sim = Sim::new(50, |_| {});
    let token = sim.opening.operator_token.clone().unwrap();
    let mut with_packets = |packet: u8| {
        let bytes = [hello(&token, packet), line(1, "echo héllo"), line(2, "nonsense")].concat();
        // All but the welcome, which has each session's own epoch.
        answers(&mut sim, &bytes, packet.into()).split_off(1)
    };
    let whole = with_packets(255);
    assert!(whole.contains(&Message::Own(wire::Own::Text("héllo".into()))));
    (1..20).for_each(|packet| assert_eq!(with_packets(packet), whole));
}

#[test]
fn a_later_client_is_welcomed_in_this_version() {
    let mut sim = Sim::new(56, |_| {});
    let mut bytes = hello(sim.opening.operator_token.as_ref().unwrap(), 1);
    bytes[4] = 9;
    let first = answers(&mut sim, &bytes, 64).remove(0);
    assert!(matches!(first, Message::Interface(Interface::Welcome(it)) if it.version == 2));
}

#[test]
fn each_breach_closes_the_connection_with_its_cause() {
    let mut sim = Sim::new(51, |_| {});
    let token = sim.opening.operator_token.clone().unwrap();
    let pong = Ask::Interface(Talk::Pong { server_ms: 77, client_ms: 0, tick: 0 });
    let flood: Vec<u8> = (1..100).flat_map(|number| line(number, "echo")).collect();
    let cases = [
        (b"GET / HTTP/1.1".to_vec(), "not Orebit's protocol"),
        (b"ORBT\0\0\0\0".to_vec(), "not Orebit's protocol"),
        ([wire::preamble(), vec![1, 0, 1, 0]].concat(), "past the limit of 65536 bytes"),
        ([wire::preamble(), vec![2, 0, 0, 0, 0, 9]].concat(), "cannot be decoded"),
        ([wire::preamble(), line(1, "pause")].concat(), "before the welcome"),
        ([hello(&token, 1), hello(&token, 1).split_off(8)].concat(), "does not rise"),
        ([hello(&token, 2), line(5, "echo"), line(4, "echo")].concat(), "does not rise"),
        ([hello(&token, 3), request(0, pong)].concat(), "answers no ping"),
        ([hello(&token, 4), flood].concat(), "20 requests a second"),
    ];
    for (bytes, words) in cases {
        let last = answers(&mut sim, &bytes, 4096).pop();
        let Some(Message::Interface(Interface::Goodbye(Cause::Misbehaved, text))) = &last else {
            panic!("{words}: {last:?}");
        };
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_client_paces_itself_under_the_limit_even_with_a_fast_clock() {
    let mut sim = Sim::new(52, |_| {});
    let ada = sim.join("ada", SyncMode::Verified);
    sim.peers[ada].pace = 1.08;
    sim.peers[ada].jitter = 300;
    (0..600).for_each(|number| sim.client(ada).line(&format!("echo {number}")));
    sim.finish(ada);
    assert!(sim.peers[ada].was_told("599") && sim.peers[ada].goodbye().is_none());
}

#[test]
fn a_silent_connection_is_closed() {
    let mut sim = Sim::new(53, |_| {});
    let ada = sim.join("ada", SyncMode::Verified);
    sim.peers[ada].stalled = true;
    sim.run(ms(32_000));
    sim.peers[ada].stalled = false;
    sim.step();
    assert_eq!(sim.peers[ada].goodbye().unwrap().0, Cause::Idle);
    assert!(sim.client(OPERATOR).is_live() && sim.world().is_present(Seat(1)));
}

#[test]
fn a_player_has_none_of_the_operators_powers() {
    let mut sim = Sim::new(54, |_| {});
    let ada = sim.join("ada", SyncMode::Predicted);
    let bob = sim.join("bob", SyncMode::Verified);
    let bots = sim.bots_of(bob);
    for order in [
        Node::grant(Seat(1), 999),
        Node::despawn(bots[0].id),
        Node::rate(1),
        Node::mine(bots[0].id, None),
    ] {
        sim.client(ada).order(order);
    }
    for line in ["pause", "rate 1", "call set-weather rain", "/kick bob", "/stop bob", "/invite"] {
        sim.line(ada, line);
    }
    let refusals = sim.peers[ada]
        .notices
        .iter()
        .filter(|it| matches!(it, orebit_protocol::Notice::Refused(_)));
    assert_eq!(refusals.count(), 9);
    assert!(sim.peers[ada].was_told("no such entity of yours"));
    assert!(sim.peers[ada].was_told("`set-weather` is for the operator alone"));
    assert_eq!((sim.bots_of(bob), sim.client(ada).bank(), sim.client(ada).rate()), (bots, 0, 20));
}

fn mutate(rng: &mut fastrand::Rng, bytes: &mut [u8]) {
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        bytes[at] = [0, 1, 0x7f, 0xff, rng.u8(..), bytes[at] ^ 1][rng.usize(..6)];
    }
}

#[test]
fn mangled_streams_stop_neither_the_server_nor_a_client() {
    let mut sim = Sim::new(55, |options| options.trusted = true);
    let peers = [SyncMode::Predicted, SyncMode::Lockstep]
        .map(|mode| (sim.join(&format!("{mode:?}"), mode), mode));
    sim.client(peers[0].0).upload(builtin("miner"));
    sim.run(ms(3000));
    let id = sim.client(peers[0].0).selected();
    let mut errors = 0;
    for (peer, mode) in peers {
        for _ in 0..1500 {
            let mut bytes = sim.peers[peer].heard.clone();
            let mut client = Client::new(Identity::Token("".into()), mode, [0; 16]);
            mutate(&mut sim.rng, &mut bytes);
            client.connected();
            (0..8).for_each(|_| client.order(Node::go(id, orebit_core::abi::Dir::East)));
            for (packet, at) in bytes.chunks(500).zip(0..) {
                if client.receive(ms(at * 50), packet).is_err() {
                    errors += 1;
                    break;
                }
                client.transmit(ms(at * 50));
                client.draw(ms(at * 50));
            }
        }
    }
    assert!(errors > 500);

    let token = sim.peers[peers[0].0].notices.iter().find_map(|notice| match notice {
        orebit_protocol::Notice::Token(token) => Some(token.clone()),
        _ => None,
    });
    let order = orebit_core::abi::Command::repeat(3, Node::mine(id, None)).bytes().into();
    let head = wire::UploadHead { name: "x".into(), params: Vec::new(), is_text: false, len: 9 };
    let watch = wire::Watch { entities: vec![id.into()], only: true, logs: true };
    let script = [
        line(1, "branch { move e; echo a; 2: mine n }"),
        request(2, Ask::Own(Action::Order(order))),
        request(3, Ask::Own(Action::Upload(head))),
        request(4, Ask::Own(Action::Part(vec![0; 4]))),
        request(5, Ask::Sync(watch)),
        request(
            6,
            Ask::Interface(Talk::Chat(
                orebit_protocol::Scope::Remote(vec!["é".into()]),
                "hi".into(),
            )),
        ),
        line(7, "map 3,4"),
        line(8, "clear"),
    ];
    let tick = sim.world().tick();
    for round in 0..3000 {
        let mut bytes = script.concat();
        mutate(&mut sim.rng, &mut bytes);
        answers(&mut sim, &[hello(token.as_ref().unwrap(), round as u8), bytes].concat(), 64);
        sim.step();
    }
    assert_eq!(sim.world().tick(), tick + 300);
}
