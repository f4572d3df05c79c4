//! The frozen data folder is read, carried on and entered.

use std::path::Path;

use orebit_core::abi::Seat;
use orebit_protocol::{Cause, Identity, Notice, Role};
use orebit_runtime::open_replay;
use orebit_server::Origin;
use orebit_tests::golden;
use serde_json::Value;

use super::server::{self, BareServer};
use crate::sim::SANDBOX;

fn notes() -> Value {
    golden::notes(&golden::path("server/notes"))
}

/// Verifies and re-runs a folder's log.
fn check_log(data: &Path) -> Value {
    let replay = open_replay(&data.join("world.orb")).unwrap();
    let played = golden::describe(&golden::play(&replay));
    let rerun = golden::rerun(&replay, |wasm| SANDBOX.load(wasm).unwrap().script());
    assert_eq!(golden::describe(&rerun), played);
    played
}

fn carry_on(data: &Path, origin: Origin) {
    let notes = notes();
    let mut server = BareServer::open(&server::options(data));
    let secret = |value: &Value| value.as_str().unwrap().to_owned();
    assert_eq!((server.opening.origin, &server.opening.operator_token), (origin, &None));
    assert_eq!(golden::describe(&server.hub.game().summary()), notes["log"]);

    let operator = server.enter(Identity::Token(secret(&notes["operator"])));
    assert_eq!(operator.about().unwrap().role, Role::Operator);
    for (name, player) in notes["players"].as_object().unwrap() {
        let client = server.enter(Identity::Token(secret(&player["token"])));
        let seat = Seat(player["seat"].as_u64().unwrap() as u16);
        let about = client.about();
        assert_eq!(about.map(|about| (&about.name, about.seat)), Some((name, seat)));
        assert!(client.entities().any(|entity| entity.owner == seat));
        let bot = server.hub.game().script(seat).map(|script| script.name.as_str());
        assert_eq!(bot, player["bot"].as_str());
    }
    let mut gone = server.enter(Identity::Token(secret(&notes["void_token"])));
    assert!(matches!(gone.notices()[..], [Notice::Goodbye(Cause::UnknownToken, _)]));
    let invitation = secret(&notes["invitation"]);
    assert!(server.enter(Identity::newcomer("eve", Some(&invitation))).is_live());
    assert!(!server.enter(Identity::newcomer("fay", Some(&invitation))).is_live());

    server.stop();
    let longer = check_log(data);
    assert!(longer["ticks"].as_u64() > notes["log"]["ticks"].as_u64());
    assert_eq!(longer, golden::describe(&server.hub.game().summary()));
}

#[test]
fn its_log_plays_and_reruns() {
    assert_eq!(check_log(&golden::path("server/data")), notes()["log"]);
}

#[test]
fn it_carries_on_as_it_is() {
    // Only the release that wrote a snapshot uses it. A change to their layout needs a new version.
    let is_ours = notes()["release"] == env!("CARGO_PKG_VERSION");
    carry_on(server::copy().path(), if is_ours { Origin::Snapshot } else { Origin::Log });
}

#[test]
fn it_is_upgraded_to_the_seats_of_revision_2_whose_clock_is_kept() {
    let data = server::copy();
    let path = data.path().join("seats.json");
    let frozen = golden::path("server/seats-2.json");
    let mut expected = golden::notes(&frozen);
    drop(BareServer::open(&server::options(data.path())));
    expected["clock"] = golden::notes(&path)["clock"].clone();
    assert_eq!(golden::notes(&path), expected);

    std::fs::copy(frozen, path).unwrap();
    let mut server = BareServer::open(&server::options(data.path()));
    let token = notes()["players"]["ada"]["token"].as_str().unwrap().into();
    let ada = server.enter(Identity::Token(token));
    assert_eq!((ada.is_live(), ada.is_paused(), ada.rate()), (true, true, 5));
    assert_eq!(ada.tick(), notes()["log"]["ticks"]);
}

#[test]
fn it_carries_on_without_its_snapshot() {
    let data = server::copy();
    std::fs::remove_file(data.path().join("snapshot")).unwrap();
    carry_on(data.path(), Origin::Log);
}

#[test]
fn it_carries_on_with_the_snapshot_of_another_release() {
    let data = server::copy();
    let path = data.path().join("snapshot");
    let mut snapshot = std::fs::read(&path).unwrap();
    // The release's version is mixed into the checksum at the end.
    *snapshot.last_mut().unwrap() ^= 1;
    std::fs::write(path, snapshot).unwrap();
    carry_on(data.path(), Origin::Log);
}
