//! Recorded streams as messages, and what a client makes of a server's.

use std::collections::BTreeSet;
use std::time::Duration;

use orebit_protocol::wire::{self, Ask, Decoder, Message, Own, Request, Talk};
use orebit_protocol::{Client, Notice};
use serde_json::{Value, json};

pub fn requests(bytes: &[u8]) -> Vec<Request> {
    let mut decoder = Decoder::of_requests();
    decoder.push(bytes);
    std::iter::from_fn(|| decoder.pop().unwrap()).collect()
}

pub fn messages(bytes: &[u8]) -> Vec<Message> {
    let mut decoder = Decoder::of_messages();
    decoder.push(bytes);
    std::iter::from_fn(|| decoder.pop().unwrap()).collect()
}

/// What a client that greeted with `hello` knows after these messages.
pub fn follow(hello: &Request, messages: &[Message]) -> Value {
    let Ask::Interface(Talk::Hello { identity, sync, session }) = hello.ask.clone() else {
        panic!("a stream starts with a greeting");
    };
    let mut client = Client::new(identity, sync, session);
    client.connected();
    for (message, second) in messages.iter().zip(0..) {
        let now = Duration::from_secs(second);
        let mut bytes = Vec::new();
        // A client takes a confirmation only of a request that it has sent.
        if matches!(message, Message::Own(Own::Confirmed { .. })) {
            client.line("/who");
            client.transmit(now);
        }
        wire::encode(message, &mut bytes);
        client.receive(now, &bytes).unwrap();
    }
    describe(&mut client)
}

pub fn describe(client: &mut Client) -> Value {
    let goodbye = client.notices().into_iter().find_map(|notice| match notice {
        Notice::Goodbye(cause, _) => Some(cause),
        _ => None,
    });
    let entities = client.entities().map(|entity| {
        let id = entity.id.0;
        let (x, y) = entity.at.xy();
        format!("{id:016x} at {x},{y}: health {}, cargo {}", entity.health, entity.cargo)
    });
    let mut entities: Vec<_> = entities.collect();
    entities.sort();
    let rules = client.about().map(|about| &about.rules);
    let (width, height) = rules.map_or((0, 0), |it| (it.width as i32, it.height as i32));
    let tiles = (0..width * height).filter_map(|it| client.tile((it % width, it / width).into()));
    let mut known = json!({
        "tick": client.tick(), "bank": client.bank(), "score": client.score(),
        "briefing": client.briefing(), "entities": entities, "goodbye": goodbye,
        "ore_known": tiles.map(|tile| tile.ore).sum::<u32>(),
        "hash": client.world().map(|world| format!("{:016x}", world.hash())),
    });
    if rules.is_some_and(|rules| rules.revision >= 2) {
        let statuses = client.entities().flat_map(|entity| client.statuses_of(entity.id));
        let statuses =
            statuses.map(|it| format!("{:016x}: {} to {}", it.entity.0, it.status.0, it.last_tick));
        let values = client.values().into_iter().map(|it| (it.seat.0, it.id.0, it.value));
        known["statuses"] = json!(BTreeSet::from_iter(statuses));
        known["values"] = json!(Vec::from_iter(values));
        known["teams"] = json!(client.teams());
    }
    known
}
