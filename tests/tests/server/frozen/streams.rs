//! Both directions of connections to a server on a frozen data folder.

use std::collections::BTreeSet;
use std::mem::discriminant;

use orebit_protocol::wire::{
    self, Action, Ask, Change, Input, Interface, Message, Own, Request, Scene, Sync, Talk, Verdict,
};
use orebit_protocol::{Cause, Identity, Role, Scope, SyncMode, Wait};
use orebit_tests::golden;
use serde_json::{Value, json};

use super::decode::{follow, messages, requests};
use super::server::{self, BareServer};
use crate::first_version::assert_first_version;

/// The magic number and the version, which stays as it was recorded.
const PREAMBLE_BYTES: usize = 8;

/// Each folder of streams, and the data folder of their server.
const FOLDERS: [(&str, &str); 2] = [("protocol", "server/data"), ("protocol-2", "protocol-2/data")];

struct Recording {
    data: &'static str,
    said: Vec<u8>,
    heard: Vec<u8>,
    notes: Value,
}

fn recordings() -> impl Iterator<Item = Recording> {
    let paths = FOLDERS.into_iter().flat_map(|(streams, data)| {
        golden::ending_in(streams, "client").into_iter().map(move |path| (path, data))
    });
    paths.map(|(path, data)| {
        println!("{}", path.display());
        let read = |ending| std::fs::read(path.with_extension(ending)).unwrap();
        Recording { data, said: read("client"), heard: read("server"), notes: golden::notes(&path) }
    })
}

#[test]
fn the_bytes_decode_to_what_is_written_down_and_encode_alike() {
    for Recording { said, heard, notes, .. } in recordings() {
        let requests = requests(&said);
        let messages = messages(&heard);
        assert_eq!(json!(requests), notes["requests"]);
        assert_eq!(json!(messages), notes["messages"]);
        let mut up = said[..PREAMBLE_BYTES].to_vec();
        let mut down = Vec::new();
        requests.iter().for_each(|request| wire::encode(request, &mut up));
        messages.iter().for_each(|message| wire::encode(message, &mut down));
        assert!(up == said && down == heard);
    }
}

#[test]
fn a_client_follows_each_server() {
    for Recording { said, heard, notes, .. } in recordings() {
        assert_eq!(follow(&requests(&said)[0], &messages(&heard)), notes["client"]);
    }
}

/// Whether a client was let in, and how each request was answered, whatever the wording.
fn answers(messages: &[Message]) -> Vec<String> {
    let answer = |message: &Message| match message {
        Message::Interface(Interface::Welcome(it)) => Some(format!("{:?} {}", it.role, it.seat)),
        Message::Own(Own::Confirmed { number, verdict }) => {
            Some(format!("{number} {:?}", discriminant(verdict)))
        }
        Message::Own(Own::Loaded { number, refusal }) => {
            Some(format!("{number} loaded: {}", refusal.is_none()))
        }
        Message::Interface(Interface::Goodbye(
            cause @ (Cause::Misbehaved | Cause::Refused | Cause::UnknownToken),
            _,
        )) => Some(format!("{cause:?}")),
        _ => None,
    };
    messages.iter().filter_map(answer).collect()
}

#[test]
fn a_server_answers_each_client_alike() {
    for Recording { data, said, heard, .. } in recordings() {
        let data = server::copy_of(data);
        // A later release cannot use it, and must give these answers all the same.
        std::fs::remove_file(data.path().join("snapshot")).ok();
        let mut server = BareServer::open(&server::options(data.path()));
        let id = server.connect();
        let mut pongs = 0;
        let mut answered = messages(&server.exchange(id, &said[..PREAMBLE_BYTES]));
        for Request { number, mut ask } in requests(&said) {
            let is_hello = matches!(ask, Ask::Interface(Talk::Hello { .. }));
            // A pong repeats the time of a ping, which is this server's to choose.
            if let Ask::Interface(Talk::Pong { server_ms, .. }) = &mut ask {
                let mut pings = answered.iter().filter_map(|message| match message {
                    Message::Interface(Interface::Ping { server_ms, .. }) => Some(*server_ms),
                    _ => None,
                });
                let Some(sent) = pings.nth(pongs) else { continue };
                *server_ms = sent;
                pongs += 1;
            }
            let mut bytes = Vec::new();
            wire::encode(&Request { number, ask }, &mut bytes);
            for _ in 0..if is_hello { 12 } else { 4 } {
                answered.extend(messages(&server.exchange(id, &std::mem::take(&mut bytes))));
            }
        }
        assert_eq!(answers(&answered), answers(&messages(&heard)));
        if said[4] == 1 {
            assert_first_version(&answered);
        }
    }
}

/// The frozen worlds have all their players, so no stream has these.
#[test]
fn the_waits_before_a_match_keep_their_bytes() {
    let mut bytes = Vec::new();
    for wait in [Wait::Players(3), Wait::Countdown] {
        wire::encode(&Message::Scene(Scene::Waiting(Some(wait))), &mut bytes);
    }
    assert_eq!(bytes, [5, 0, 0, 0, 1, 4, 1, 1, 3, 4, 0, 0, 0, 1, 4, 1, 2]);
}

/// Every text and every object with one field, which is how JSON has an enum's variants.
fn candidates<'a>(value: &'a Value, found: &mut Vec<(&'a str, &'a Value)>) {
    match value {
        Value::String(name) => found.push((name, value)),
        Value::Array(items) => items.iter().for_each(|item| candidates(item, found)),
        Value::Object(fields) => {
            found.extend(fields.keys().filter(|_| fields.len() == 1).map(|name| (&**name, value)));
            fields.values().for_each(|field| candidates(field, found));
        }
        _ => {}
    }
}

#[test]
fn every_variant_is_in_some_stream() {
    let streams = |it: Recording| json!([requests(&it.said), messages(&it.heard)]);
    let all: Value = recordings().map(streams).collect();
    let mut found = Vec::new();
    candidates(&all, &mut found);
    macro_rules! check {
        ($($enum:ty),*) => {$(
            // serde's complaint lists the variants that there are.
            let complaint = serde_json::from_value::<$enum>(json!("?")).unwrap_err().to_string();
            let wanted: BTreeSet<&str> = complaint.split('`').skip(3).step_by(2).collect();
            let fits = |value: &Value| serde_json::from_value::<$enum>(value.clone()).is_ok();
            let seen = found.iter().filter(|(_, value)| fits(value)).map(|(name, _)| *name);
            assert_eq!(wanted, seen.collect(), "record more of {}", stringify!($enum));
        )*};
    }
    check!(Ask, Action, Talk, Identity, SyncMode, Scope);
    check!(Message, Own, Verdict, Scene, Sync, Interface, Change, Input, Role, Cause);
}
