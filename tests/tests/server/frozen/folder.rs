//! The frozen data folder is read, carried on and entered.

use std::path::Path;

use orebit_core::Record;
use orebit_core::abi::Seat;
use orebit_protocol::{Cause, Identity, Notice, Role, SyncMode};
use orebit_runtime::{Level, open_replay};
use orebit_server::{Options, Origin, bare};
use orebit_tests::golden;
use serde_json::Value;

use super::server::{self, BareServer};
use crate::sim::{SANDBOX, Sim};

pub fn notes() -> Value {
    golden::notes(&golden::path("server/notes"))
}

/// Verifies and re-runs a folder's log.
pub fn check_log(data: &Path) -> Value {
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

#[test]
fn it_keeps_its_pack_when_a_built_in_of_that_name_is_asked_for() {
    let data = server::copy();
    let mut options = server::options(data.path());
    let mut level = Level::load(&SANDBOX, "frontier").unwrap();
    level.spec.name = "yard".into();
    options.plan.level = Some(level);
    let mut server = BareServer::open(&options);
    assert!(server.opening.keeps_other_build);
    server.stop();
    assert_eq!(check_log(data.path())["ticks"], notes()["log"]["ticks"].as_u64().unwrap() + 1);
}

#[test]
fn a_world_of_the_released_frontier_keeps_that_build_unless_a_path_replaces_it() {
    let replay = open_replay(&golden::path("frontier.orb")).unwrap();
    let mut released = None;
    let find_pack = |_, record: &Record| {
        if let Record::Load(Seat::LEVEL, script) = record {
            released = script.hash;
        }
    };
    replay.scan(find_pack).unwrap();
    let by_path = |options: &mut Options, wasm: &[u8]| {
        let path = options.data.with_file_name("pack.wasm");
        std::fs::write(&path, wasm).unwrap();
        let level = Level::load(&SANDBOX, &format!("{}:frontier", path.display()));
        options.plan.level = Some(level.unwrap());
    };
    let pack = replay.code(&released.unwrap()).unwrap().unwrap();
    let mut sim = Sim::new(1, |options| by_path(options, pack.wasm()));
    let ada = sim.join("ada", SyncMode::Verified);

    let today = Level::load(&SANDBOX, "frontier").unwrap();
    sim.options.plan.level = Some(today.clone());
    for origin in [Origin::Snapshot, Origin::Log] {
        sim.stop();
        if origin == Origin::Log {
            std::fs::remove_file(sim.options.data.join("snapshot")).unwrap();
        }
        sim.restart();
        sim.until(|sim| sim.peers[ada].client.is_live());
        assert_eq!((sim.opening.origin, sim.opening.keeps_other_build), (origin, true));
        assert_eq!(sim.game().script(Seat::LEVEL).unwrap().hash, released);
    }

    sim.stop();
    let refusal = |sim: &Sim| bare::open(&sim.options, sim.instant()).err().unwrap().to_string();
    sim.options.plan.settings.push(("revision".into(), "2".into()));
    assert!(refusal(&sim).contains("its build of level `frontier` has no setting `revision`"));
    sim.options.plan.settings.pop();
    by_path(&mut sim.options, today.program.code().wasm());
    assert!(refusal(&sim).contains("has other settings"));
}

#[test]
fn a_bot_whose_initialize_was_never_called_goes_on_without_it() {
    let data = server::copy_of("uninitialized/data");
    for _ in 0..2 {
        let mut server = BareServer::open(&server::options(data.path()));
        (0..3).for_each(|_| server.step_alone().unwrap());
        assert_eq!(server.hub.game().notes(Seat(1)).lines, ["cold"]);
        server.stop();
    }
    check_log(data.path());
}
