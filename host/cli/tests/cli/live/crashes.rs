//! Nothing that a server acknowledged is lost, however it ends.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use orebit_core::abi::Seat;
use orebit_core::{Record, Replay};
use orebit_protocol::{Cause, Identity, Notice, SyncMode};

use super::peer::{COUNTER, Peer, dial, text_module};
use super::server::{SERVE, Server, until, verified_log};
use crate::support::{EMPTY_BOT, Folder};

/// A player whose [`COUNTER`] has run for a while, and what that logs.
fn counting(server: &Server, name: &str) -> (Peer, u64) {
    let mut peer = Peer::newcomer(server, name);
    peer.upload("counter", COUNTER).unwrap();
    let birth = peer.birth();
    peer.pass(5);
    (peer, birth)
}

/// The ticks on which a seat got a fresh script.
fn starts(log: &[(u64, Record)], seat: Seat) -> Vec<u64> {
    let is_start = |record: &Record| matches!(record, Record::Load(it, _) if *it == seat);
    log.iter().filter(|(_, record)| is_start(record)).map(|(tick, _)| *tick).collect()
}

fn loaded(peer: &Peer) -> impl Iterator<Item = &String> {
    peer.heard.iter().filter_map(|notice| match notice {
        Notice::Loaded(name) => Some(name),
        _ => None,
    })
}

/// Joins and then uploads without end, and counts each acknowledgement, until the server is gone.
fn busy(peer: &mut Peer, acknowledged: &AtomicUsize) {
    let mut is_open = peer.try_until(|peer| peer.token().is_some());
    for number in 0.. {
        if !is_open {
            return;
        }
        acknowledged.fetch_add(1, Ordering::Relaxed);
        let unique = COUNTER.replace("250000", &fastrand::u32(200_000..250_000).to_string());
        peer.client.upload(text_module(&format!("v{number}"), &unique));
        is_open = peer.try_until(|peer| peer.client.unconfirmed() == 0);
    }
}

#[test]
fn every_acknowledged_join_and_upload_outlives_a_kill_at_any_moment() {
    let (folder, flags) = (Folder::new(), "--rate 100 --scripts");
    let mut server = Server::resume(&folder, &format!("--set size=168 {flags}"));
    let (mut all, mut uploads) = (Vec::new(), Vec::new());
    for round in 0..12 {
        let newcomer = |index| {
            let identity = Identity::newcomer(&format!("p{round}-{index}"), None);
            Peer::on(dial(&server.address, &[]).unwrap(), identity, SyncMode::Verified)
        };
        let (mut peers, acknowledged) = ([0, 1, 2].map(newcomer), &AtomicUsize::new(0));
        thread::scope(|scope| {
            for peer in &mut peers {
                scope.spawn(move || busy(peer, acknowledged));
            }
            until("it acknowledges", || acknowledged.load(Ordering::Relaxed) >= round / 2 * 2);
            thread::sleep(Duration::from_micros(fastrand::u64(..20_000)));
            server.crash();
        });
        server = Server::resume(&folder, flags);
        for mut peer in peers {
            // One that the crash caught without its token repeats its request, and is not refused.
            let seat = peer.client.about().map(|about| about.seat);
            let names: Vec<String> = loaded(&peer).cloned().collect();
            peer.come_back(&server);
            assert_eq!(seat.unwrap_or(peer.seat()), peer.seat());
            if !names.is_empty() {
                peer.birth();
            }
            uploads.extend(names.into_iter().map(|name| (peer.seat(), name)));
            all.push((peer.token().unwrap(), peer.seat()));
        }
    }
    for (token, seat) in &all {
        assert_eq!(Peer::holding(&server, token).seat(), *seat);
    }
    server.close();

    let log = verified_log(&folder, "--rerun");
    assert_eq!(log.iter().filter(|(_, it)| matches!(it, Record::Join(..))).count(), all.len());
    assert!(uploads.len() >= 12);
    for (seat, name) in uploads {
        let is_it =
            |it: &Record| matches!(it, Record::Load(to, bot) if *to == seat && bot.name == name);
        assert!(log.iter().any(|(_, record)| is_it(record)), "seat {seat} lost {name}");
    }
}

#[test]
fn a_bot_keeps_its_memory_and_the_log_verifies_however_the_server_ends() {
    for (flags, check) in [("--rate 100", ""), ("--rate 100 --scripts", "--rerun")] {
        let folder = Folder::new();
        let mut server = Server::create(&folder, flags);
        let operator_token = server.operator_token.clone().unwrap();
        let (mut ada, birth) = counting(&server, "ada");
        for signal in ["KILL", "TERM", "KILL", "KILL", "INT"] {
            let (seen, ran) = (ada.client.tick(), server.stop(signal));
            if signal != "KILL" {
                assert_eq!((ran.code, ada.goodbye().0), (Some(0), Cause::Stopping), "{ran:?}");
                assert!(verified_log(&folder, check).last().unwrap().0 >= seen);
            }
            server = Server::resume(&folder, flags);
            assert_eq!(server.operator_token, None);
            ada.come_back(&server);
            assert_eq!(ada.birth(), birth, "after {signal}");
            ada.pass(5);
        }
        Peer::holding(&server, &operator_token).line("pause").unwrap();
        server.close();
        assert_eq!(starts(&verified_log(&folder, check), ada.seat()).len(), 1);
        assert_eq!(folder.run("verify world/world.orb --rerun").code == Some(0), !check.is_empty());
    }
}

#[test]
fn a_paused_world_keeps_its_joins_and_uploads_too() {
    for signal in ["KILL", "TERM"] {
        let folder = Folder::new();
        let server = Server::create(&folder, "--paused --scripts");
        let mut ada = Peer::newcomer(&server, "ada");
        ada.upload("counter", COUNTER).unwrap();
        let operator_token = server.operator_token.clone().unwrap();
        server.stop(signal);
        let server = Server::resume(&folder, "--scripts");
        assert!(server.said().contains("The world is paused"));
        Peer::holding(&server, &operator_token).line("resume").unwrap();
        assert_eq!(Peer::holding(&server, &ada.token().unwrap()).birth(), 1);
        server.close();
        verified_log(&folder, "--rerun");
    }
}

#[test]
fn ticks_reach_the_log_unasked() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 10");
    let mut ada = Peer::newcomer(&server, "ada");
    ada.pass(3);
    let seen = ada.client.tick();
    let stored = || Replay::open(folder.read("world/world.orb")).unwrap().last_tick();
    while stored() < seen {
        ada.pass(1);
        assert!(ada.client.tick() < seen + 100, "ten seconds of ticks are not on the disk");
    }
    server.crash();
    assert!(Server::resume(&folder, "").first_tick >= seen);
}

#[test]
fn without_a_usable_snapshot_each_script_restarts_as_the_log_says() {
    let (folder, flags) = (Folder::new(), "--rate 100 --scripts");
    let mut server = Server::create(&folder, flags);
    let (mut ada, birth) = counting(&server, "ada");
    let (mut births, path) = (vec![birth], folder.path("world/snapshot"));
    for harm in ["delete", "flip", "halve", "empty"] {
        server.close();
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        match harm {
            "delete" => fs::remove_file(&path),
            "flip" => fs::write(&path, bytes),
            "halve" => fs::write(&path, &bytes[..middle]),
            _ => fs::write(&path, ""),
        }
        .unwrap();
        server = Server::resume(&folder, flags);
        assert!(server.said().contains("snapshot"), "{}", server.said());
        ada.come_back(&server);
        births.push(ada.birth());
        assert_eq!(births.last(), Some(&(server.first_tick + 1)), "{harm}");
    }
    server.close();
    let log = verified_log(&folder, "--rerun");
    assert_eq!(starts(&log, ada.seat()), births);
    assert_eq!(starts(&log, Seat::LEVEL)[1..], births[1..]);
}

#[test]
fn a_log_cut_at_any_byte_resumes_from_its_last_whole_chunk() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 100");
    let tokens =
        ["ada", "bob", "cy"].map(|name| (name, counting(&server, name).0.token().unwrap()));
    server.close();
    let files = ["world/world.orb", "world/seats.json", "world/snapshot"];
    let whole = files.map(|name| folder.read(name));
    let len = whole[0].len();
    let is_usable = |cut: &usize| Replay::open(whole[0][..*cut].into()).is_ok();
    let first = (0..len).collect::<Vec<_>>().partition_point(|cut| !is_usable(cut));
    let cuts = (0..8).map(|eighth| first + (len - first) * eighth / 8 + eighth);
    for cut in cuts.chain([len - 1, first - 1, 3]) {
        files.iter().zip(&whole).for_each(|(name, bytes)| folder.write(name, bytes));
        folder.write(files[0], &whole[0][..cut]);
        let launched = Server::launch(&folder, folder.command(&format!("{SERVE} --rate 100")));
        let Ok(replay) = Replay::open(whole[0][..cut].into()) else {
            let ran = launched.err().expect("a world that has players is not made anew");
            assert!(ran.code == Some(2) && ran.err.contains("world.orb"), "{ran:?}");
            assert_eq!(folder.read(files[0]), whole[0][..cut]);
            continue;
        };
        let server = launched.unwrap();
        assert_eq!(server.first_tick, replay.last_tick(), "cut at {cut}");
        // The ledger vouches for the seats and bots that the log has lost.
        assert_eq!(Peer::newcomer(&server, "eve").seat(), Seat(4));
        for (name, token) in &tokens {
            let mut peer = Peer::holding(&server, token);
            assert_eq!(peer.client.about().unwrap().name, *name, "cut at {cut}");
            peer.birth();
        }
        server.close();
        verified_log(&folder, "");
    }
}

#[test]
fn a_full_disk_stops_the_world_with_a_message_and_it_resumes() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 100");
    let (mut ada, birth) = counting(&server, "ada");
    server.close();
    // Room for every file that there is, and for the log to grow past the largest.
    let largest = ["world.orb", "snapshot"].map(|name| folder.read(&format!("world/{name}")).len());
    let blocks = largest[0].max(largest[1]) / 512 + 32;
    let usual = folder.command(&format!("{SERVE} --rate 10000"));
    let mut limited = Command::new("sh");
    limited.args(["-c", &format!(r#"ulimit -f {blocks}; exec "$0" "$@""#)]);
    limited.arg(usual.get_program()).args(usual.get_args()).current_dir(folder.path(""));
    limited.envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let ran = Server::launch(&folder, limited).map_or_else(|ran| ran, Server::finish);
    assert!(ran.code == Some(2) && ran.err.contains("File too large"), "{ran:?}");

    let server = Server::resume(&folder, "--rate 100");
    assert!(server.first_tick > ada.client.tick());
    ada.come_back(&server);
    assert_eq!(ada.birth(), birth);
    ada.upload("empty", EMPTY_BOT).unwrap();
    server.close();
    verified_log(&folder, "");
}

#[test]
fn two_servers_cannot_share_a_folder() {
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let mut ada = Peer::newcomer(&server, "ada");
    std::os::unix::fs::symlink("world", folder.path("alias")).unwrap();
    for words in [SERVE.into(), SERVE.replace("world", "alias")] {
        let ran = Server::launch(&folder, folder.command(&words)).err().unwrap();
        assert!(ran.code == Some(2) && ran.err.contains("another"), "{ran:?}");
    }
    ada.pass(2);
    server.close();
    verified_log(&folder, "");
}
