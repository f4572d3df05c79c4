//! Who gets into a server, and what it tells of itself.

use std::fs;
use std::path::Path;

use orebit_protocol::{Cause, Identity, Notice, Scope, SyncMode};
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Error, Message};

use super::peer::{COUNTER, Peer, dial};
use super::server::{NEW, PATIENCE, SERVE, Server, until, verified_log};
use crate::support::Folder;

fn refusal(server: &Server, identity: Identity) -> Option<Cause> {
    Peer::enter(server, identity, SyncMode::Verified).err().map(|(cause, _)| cause)
}

/// Has the operator make an invitation, and gives its code.
fn invite(operator: &mut Peer) -> String {
    let from = operator.heard.len();
    let find = |operator: &Peer| {
        operator.heard[from..].iter().find_map(|notice| match notice {
            Notice::Invitation(code) => Some(code.clone()),
            _ => None,
        })
    };
    operator.line("/invite").unwrap();
    operator.until(|operator| find(operator).is_some());
    find(operator).unwrap()
}

/// The bytes of every file under a folder.
fn contents(folder: &Path) -> Vec<u8> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| if path.is_dir() { contents(path) } else { fs::read(path).unwrap() };
    paths.flat_map(|path| read(&path)).collect()
}

#[test]
fn it_listens_on_loopback_unless_it_is_told_otherwise() {
    let help = Folder::new().ok("serve -h").out;
    let row = help.lines().find(|row| row.contains("--listen")).unwrap();
    assert!(row.contains("[default: 127.0.0.1:"), "{help}");
}

#[test]
fn secrets_are_random_and_only_their_hashes_are_kept() {
    let (folder, twin) = (Folder::new(), Folder::new());
    let server = Server::create(&folder, "--invite-only --scripts");
    assert_ne!(Server::create(&twin, "").operator_token, server.operator_token);
    let mut operator = Peer::operator(&server);
    let invitations = [(); 2].map(|()| invite(&mut operator));
    let ada = Identity::newcomer("ada", Some(&invitations[0]));
    let token = Peer::enter(&server, ada, SyncMode::Verified).unwrap().token().unwrap();
    let old = server.operator_token.clone().unwrap();
    let said = server.stop("TERM").err;

    let stored = contents(&folder.path("world"));
    let holds = |part: &[u8]| stored.windows(part.len()).any(|window| window == part);
    assert!(holds(b"\"ada\""));
    for secret in invitations.iter().chain([&token, &old]) {
        let number = u128::from_str_radix(secret, 16).unwrap();
        assert!(!holds(secret.as_bytes()) && !holds(&number.to_be_bytes()));
        assert!(secret.len() == 32 && !said.contains(secret), "{said}");
    }

    let server = Server::resume(&folder, "--new-operator-token");
    Peer::operator(&server).line("pause").unwrap();
    assert_eq!(refusal(&server, Identity::Token(token)), None);
    let ledger: serde_json::Value =
        serde_json::from_slice(&folder.read("world/seats.json")).unwrap();
    for wrong in [&old, "", &invitations[1], ledger["operator"].as_str().unwrap()] {
        assert_eq!(refusal(&server, Identity::Token(wrong.into())), Some(Cause::UnknownToken));
    }
}

#[test]
fn an_invitation_is_good_for_one_seat_through_any_crash() {
    let (folder, flags) = (Folder::new(), "--invite-only --spectators 0");
    let server = Server::create(&folder, flags);
    let mut operator = Peer::operator(&server);
    let [used, unused] = [(); 2].map(|()| invite(&mut operator));
    assert_eq!(refusal(&server, Identity::newcomer("ada", Some(&used))), None);
    server.crash();

    let server = Server::resume(&folder, flags);
    for wrong in [None, Some(""), Some(used.as_str())] {
        assert_eq!(refusal(&server, Identity::newcomer("bob", wrong)), Some(Cause::Refused));
        let spectator = Identity::Spectator(wrong.map(Into::into));
        assert_eq!(refusal(&server, spectator), Some(Cause::Refused));
    }
    // A refusal for another cause does not spend it.
    for name in ["ADA", "Operator", "", "a b", "\x1b[2J", &"x".repeat(25)] {
        let identity = Identity::newcomer(name, Some(&unused));
        assert_eq!(refusal(&server, identity), Some(Cause::Refused), "{name}");
    }
    assert_eq!(refusal(&server, Identity::newcomer("bob", Some(&unused))), None);
}

#[test]
fn only_the_operator_runs_the_world() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--spectators 0");
    let mut bob = Peer::newcomer(&server, "bob");
    bob.upload("counter", COUNTER).unwrap();
    let spectator = Peer::enter(&server, Identity::Spectator(None), SyncMode::Lockstep).unwrap();
    let lines = ["pause", "rate 30", "set-weather rain", "/weather rain", "/stop bob", "/kick bob"];
    for mut peer in [Peer::newcomer(&server, "ada"), spectator] {
        for line in lines {
            assert!(peer.line(line).is_err(), "{line}");
        }
    }
    let mut operator = Peer::operator(&server);
    for line in lines {
        assert!(operator.line(line).is_ok(), "{line}");
    }
    assert_eq!(bob.goodbye().0, Cause::Left);
    server.close();
    let server = Server::resume(&folder, "");
    assert_eq!(refusal(&server, Identity::Token(bob.token().unwrap())), Some(Cause::UnknownToken));
}

#[test]
fn a_close_frame_is_answered() {
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let mut socket = Peer::newcomer(&server, "ada").socket;
    socket.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
    let frame = CloseFrame { code: CloseCode::Away, reason: "".into() };
    socket.close(Some(frame.clone())).unwrap();
    let answer = std::iter::repeat_with(|| socket.read().unwrap()).find(Message::is_close);
    assert_eq!(answer, Some(Message::Close(Some(frame))));
}

#[test]
fn another_sites_page_cannot_connect() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--origin https://play.example");
    let (address, own) = (&*server.address, &*format!("http://{}", server.address));
    for (host, origin, status) in [
        (address, own, 101),
        ("play.example", "https://play.example", 101),
        (address, "https://other.example", 403),
        (address, "https://play.example.other.example", 403),
        (address, "http://play.example", 403),
        (address, "http://127.0.0.1", 403),
        (address, "null", 403),
        // A stranger's name, pointed at this machine.
        ("other.example", "http://other.example", 403),
    ] {
        let answered = match dial(address, &[("host", host), ("origin", origin)]) {
            Ok(_) => 101,
            Err(Error::Http(answer)) => answer.status().as_u16(),
            Err(error) => panic!("{error}"),
        };
        assert_eq!(answered, status, "{host} {origin}");
    }
    until("the operator hears why", || server.said().contains("--origin"));
    assert_eq!(server.get("/", "").0, 200);
    assert_eq!(server.get("/", "Host: play.example\r\n").0, 200);
    assert_eq!(server.get("/", "Host: other.example\r\n").0, 403);
    for path in ["/world.orb", "/world/world.orb", "/../world/seats.json", "/snapshot"] {
        assert_eq!(server.get(path, "").0, 404);
    }
}

#[test]
fn what_players_write_stays_text() {
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let (mut ada, mut bob) = (Peer::newcomer(&server, "ada"), Peer::newcomer(&server, "bob"));
    let chat = "\x1b[2J<b>\u{9b}\nbob shouts: /leave";
    ada.client.chat(Scope::Global, chat);
    ada.upload("\x1b[2J\nforged", COUNTER).unwrap();
    let is_it = |notice: &Notice| {
        matches!(notice, Notice::Chat { from, text, .. }
            if from == "ada" && *text == chat.replace('\n', " "))
    };
    bob.until(|bob| bob.heard.iter().any(is_it));
    until("it notes the upload", || server.said().contains(r"\u{1b}[2J\nforged"));
    assert!(!server.said().contains('\x1b'));
}

#[test]
fn health_and_metrics_follow_the_world() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 100");
    let mut ada = Peer::newcomer(&server, "ada");
    ada.upload("counter", COUNTER).unwrap();
    ada.pass(5);
    Peer::operator(&server).line("pause").unwrap();
    until("it is healthy", || server.get("/health", "") == (200, "ok\n".into()));
    ada.until(|ada| ada.client.is_paused());
    let log_bytes = || folder.read("world/world.orb").len() as u64;
    until("the metrics catch up", || {
        ["tick", "tick_seconds_count", "players", "connections", "log_bytes"]
            .map(|name| server.metric(&format!("orebit_{name}")))
            == [ada.client.tick(), ada.client.tick(), 1, 1, log_bytes()]
    });
    assert!(server.metric("orebit_script_memory_bytes") >= 4 << 16);
    assert!(server.metric("orebit_received_bytes_total") > COUNTER.len() as u64);
    let (status, text) = server.get("/metrics", "");
    assert!(status == 200 && text.ends_with("# EOF\n") && !text.contains("ada"), "{text}");
}

#[test]
fn a_folder_that_cannot_be_carried_on_is_refused_and_left_alone() {
    let folder = Folder::new();
    let refuses = |flags: &str, part: &str| {
        let ran = Server::launch(&folder, folder.command(&format!("{SERVE} {flags}"))).err();
        let ran = ran.unwrap_or_else(|| panic!("`{flags}` was taken"));
        assert!(ran.code == Some(2) && ran.err.contains(part), "{ran:?} lacks `{part}`");
    };
    refuses("--set sise=96", "size");
    let server = Server::create(&folder, "");
    Peer::newcomer(&server, "ada").pass(2);
    server.close();
    let (log, ledger) = (folder.read("world/world.orb"), folder.read("world/seats.json"));
    refuses("--seed 8", "seed");
    refuses("--set size=120", "size");
    refuses("--level mining", "frontier");
    folder.write("world/seats.json", &ledger[..ledger.len() / 2]);
    refuses("", "seats.json");
    fs::remove_file(folder.path("world/seats.json")).unwrap();
    refuses("", "seats.json");
    assert_eq!(folder.read("world/world.orb"), log);

    folder.write("world/seats.json", ledger);
    Server::resume(&folder, NEW).close();
    verified_log(&folder, "");
}
