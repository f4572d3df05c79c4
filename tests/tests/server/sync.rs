//! The three ways to stay in sync, over a bad network and across crashes.

use std::collections::BTreeMap;
use std::time::Duration;

use orebit_core::abi::{Command, Dir, EntityId, Node, Op, Pos, Seat, Tile};
use orebit_core::{Playback, Record, Rerun, Sender, walk};
use orebit_protocol::wire::{self, Input, Message, Scene, Sync};
use orebit_protocol::{Identity, Notice, ProtocolError, SyncMode};
use orebit_runtime::{open_replay, recorded_program};
use orebit_server::Origin;

use crate::levels;
use crate::sim::{OPERATOR, SANDBOX, Sim, builtin, ms};
use crate::truth::Picture;

const MODES: [SyncMode; 3] = [SyncMode::Verified, SyncMode::Predicted, SyncMode::Lockstep];

fn truth(sim: &Sim, peer: usize) -> Picture {
    match sim.peers[peer].client.world() {
        Some(_) => Picture::of_all(sim.world(), sim.peers[peer].seat()),
        None => Picture::of_seat(sim.world(), sim.peers[peer].seat()),
    }
}

/// A player in each mode, with up to 300 ms of delay each way and a clock of its own. The first
/// revision is played on `frontier`, and the second on `flags`.
fn rough_world(seed: u64, revision: u32) -> (Sim, [usize; 3]) {
    let bots: &[&str] = match revision {
        1 => &["miner", "wanderer", "raider"],
        _ => &["captain"],
    };
    let mut sim = Sim::new(seed, |options| {
        if revision == 2 {
            levels::flags(options, 3);
        }
        options.trusted = true;
        options.log_scripts = true;
        options.snapshot_ticks = 50;
    });
    let peers = MODES.map(|mode| {
        let peer = sim.add(Identity::newcomer(&format!("{mode:?}"), None), mode);
        let it = &mut sim.peers[peer];
        let rng = &mut sim.rng;
        it.jitter = rng.u64(20..150);
        it.delay = if rng.bool() { 300 - it.jitter } else { rng.u64(..300 - it.jitter) };
        it.skew = ms(rng.u64(..1 << 40));
        it.pace = 0.95 + rng.f64() / 10.0;
        it.client.upload(builtin(bots[rng.usize(..bots.len())]));
        peer
    });
    sim.until(|sim| revision == 1 || sim.world().tick() > 0);
    (sim, peers)
}

/// Has each peer give numbered orders and lose its connection, and calls `watch` after each tick.
fn knock_about(
    sim: &mut Sim,
    peers: [usize; 3],
    time: Duration,
    given: &mut [u32; 3],
    mut watch: impl FnMut(&mut Sim),
) {
    let end = sim.now + time;
    while sim.now < end {
        for (peer, given) in peers.into_iter().zip(&mut *given) {
            let dir = Dir::ALL[sim.rng.usize(..4)];
            let selected = sim.client(peer).selected();
            match sim.rng.u32(..1200) {
                0..25 => {
                    *given += 1;
                    let parts = [Node::go(selected, dir).into(), Command::echo(&given.to_string())];
                    sim.client(peer).order(Command::bundle(parts));
                }
                25..35 => sim.client(peer).line(&format!("move {dir}")),
                roll @ 35..37 => sim.cut(peer, roll == 35),
                37..60 if sim.peers[peer].id.is_none() => sim.reconnect(peer),
                _ => {}
            }
            let now = sim.peers[peer].clock(sim.now);
            sim.client(peer).draw(now);
        }
        if sim.step() {
            watch(sim);
        }
    }
}

/// Mends the network, stops the clock, and checks what each client knows and draws.
fn assert_converges(sim: &mut Sim, peers: [usize; 3]) {
    for peer in peers {
        if sim.peers[peer].id.is_none() {
            sim.reconnect(peer);
        }
        sim.until(|sim| sim.peers[peer].client.is_live() || sim.peers[peer].goodbye().is_some());
        sim.finish(peer);
        assert_eq!(sim.peers[peer].goodbye(), None);
    }
    sim.line(OPERATOR, "pause");
    sim.run(ms(2000));
    let mut teams = sim.world().teams();
    teams.sort_by_key(|team| team.rank);
    for peer in peers {
        let shown = sim.client(peer).teams().iter().map(|it| (it.team, it.rank.into(), it.score));
        assert!(shown.eq(teams.iter().map(|it| (it.id.0, it.rank, it.score))));
        let truth = truth(sim, peer);
        let now = sim.peers[peer].clock(sim.now);
        assert_eq!(sim.peers[peer].client.tick(), sim.world().tick());
        assert_eq!(Picture::of_client(sim.client(peer)), truth);
        let mut drawn = sim.client(peer).draw(now + ms(5000));
        drawn.sort_by_key(|shown| shown.entity.id);
        let places = truth.entities.iter().map(|it| (*it, [it.at.x, it.at.y].map(f64::from)));
        assert!(drawn.iter().map(|shown| (shown.entity, shown.at)).eq(places));
        let seat = sim.peers[peer].seat();
        let record = sim.world().players().find(|player| player.seat == seat).unwrap();
        assert_eq!(
            (sim.client(peer).bank(), sim.client(peer).score()),
            (record.bank, record.score)
        );
        assert!(sim.game().script(seat).is_some(), "{:?}", sim.peers[peer].notices);
    }
    assert_eq!(sim.peers[peers[2]].client.world().unwrap().hash(), sim.world().hash());
}

/// Stops the server, checks its log by re-running it, and gives each seat's numbered orders.
pub fn close_log(sim: &mut Sim) -> BTreeMap<Sender, Vec<u32>> {
    sim.stop();
    let replay = open_replay(&sim.options.data.join("world.orb")).unwrap();
    replay.check_whole().unwrap();
    let find = |_, script: &_| Ok(recorded_program(&SANDBOX, &replay, script)?.script());
    let mut rerun = Rerun::new(&replay, find).unwrap();
    let mut playback = Playback::new(&replay).unwrap();
    let mut numbers = BTreeMap::<Sender, Vec<u32>>::new();
    while playback.step().unwrap() {
        assert!(rerun.step(&mut ()).unwrap());
        for (sender, nodes) in playback.log().submits().filter(|(sender, _)| sender.is_outside()) {
            let echoes = walk(nodes).filter(|(_, node, _)| node.op() == Some(Op::Echo));
            let echoes =
                echoes.map(|(.., text)| str::from_utf8(text).unwrap().parse::<u32>().unwrap());
            numbers.entry(sender).or_default().extend(echoes);
        }
    }
    numbers
}

#[test]
fn every_mode_converges_and_each_order_runs_once_through_delay_jitter_skew_and_reconnects() {
    for (seed, revision) in (0..).zip([1, 1, 1, 1, 1, 1, 2, 2, 2]) {
        let (mut sim, peers) = rough_world(seed, revision);
        let mut given = [0; 3];
        let mut history = BTreeMap::new();
        let mut compared = 0;
        let mut statuses = 0;
        knock_about(&mut sim, peers, ms(20_000), &mut given, |sim| {
            for peer in peers.into_iter().filter(|&peer| sim.peers[peer].client.is_live()) {
                let client = &sim.peers[peer].client;
                history.insert((peer, sim.world().tick()), truth(sim, peer));
                // At every moment, what a client holds is the whole truth of some tick.
                if let Some(truth) = history.remove(&(peer, client.tick())) {
                    assert_eq!(Picture::of_client(client), truth);
                    compared += 1;
                    statuses += truth.statuses.len();
                }
            }
        });
        assert_converges(&mut sim, peers);
        let mut numbers = close_log(&mut sim);
        for (peer, given) in peers.into_iter().zip(given) {
            let run = numbers.remove(&Sender::Console(sim.peers[peer].seat())).unwrap();
            assert!(given > 40 && run.iter().copied().eq(1..=given), "{run:?} of {given}");
        }
        let welcomes = peers
            .iter()
            .flat_map(|&it| &sim.peers[it].notices)
            .filter(|it| **it == Notice::Welcome);
        assert!(compared > 200 && welcomes.count() > 6);
        assert_eq!(statuses > 100, revision == 2);
    }
}

#[test]
fn every_mode_converges_across_crashes_and_the_log_can_be_rerun() {
    for (seed, revision) in (10..).zip([1, 1, 1, 1, 2, 2]) {
        let (mut sim, peers) = rough_world(seed, revision);
        let mut given = [0; 3];
        for round in 0..6 {
            let time = ms(sim.rng.u64(300..4000));
            sim.disk_time = ms(sim.rng.u64(..200));
            knock_about(&mut sim, peers, time, &mut given, |_| {});
            let tick = sim.world().tick();
            if round == 2 {
                sim.stop();
            } else if round % 2 == 1 {
                std::fs::write(sim.options.data.join("snapshot"), "null\ndamaged").unwrap();
            }
            sim.restart();
            assert!(round % 2 == 0 || sim.opening.origin == Origin::Log);
            assert!(
                round != 2 || sim.opening.origin == Origin::Snapshot && sim.opening.tick > tick
            );
            assert!(sim.opening.tick + 20 >= tick, "over a second was lost");
        }
        assert_converges(&mut sim, peers);
        assert_eq!(sim.world().players().len(), 3);
        for run in close_log(&mut sim).into_values() {
            assert!(run.is_sorted_by(|a, b| a < b), "an order ran twice: {run:?}");
        }
    }
}

/// A player with a clear run to the east of its selected bot, and nothing else moving.
fn runway(mode: SyncMode) -> (Sim, usize, EntityId, Pos) {
    let mut sim =
        Sim::new(20, |options| options.plan.settings.push(("wildlife".into(), "0".into())));
    let peer = sim.join("ada", mode);
    let id = sim.client(peer).selected();
    let start = Pos::new(1, 2);
    let floor = Command::set_tiles(start, Pos::new(45, 2), &[Tile::FLOOR]);
    sim.client(OPERATOR).order(Command::bundle([floor, Node::teleport(id, start).into()]));
    sim.finish(OPERATOR);
    (sim, peer, id, start)
}

fn drawn(sim: &mut Sim, peer: usize, id: EntityId) -> (i16, f64) {
    let now = sim.now;
    let shown = sim.client(peer).draw(now).into_iter().find(|shown| shown.entity.id == id).unwrap();
    (shown.entity.at.x, shown.at[0])
}

#[test]
fn a_move_shows_at_once_if_predicted_and_else_only_when_confirmed() {
    for (mode, lead) in [(SyncMode::Verified, 0), (SyncMode::Predicted, 2)] {
        let (mut sim, peer, id, start) = runway(mode);
        sim.peers[peer].delay = 300;
        sim.client(peer).line("MOVE East");
        sim.client(peer).order(Node::go(id, Dir::East));
        assert_eq!(drawn(&mut sim, peer, id).0, start.x + lead);
        for _ in 0..115 {
            sim.step();
            assert_eq!(drawn(&mut sim, peer, id).0, start.x + lead);
        }
        assert_eq!(sim.client(peer).entity(id).unwrap().at, start);
        sim.finish(peer);
        assert_eq!(drawn(&mut sim, peer, id).0, start.x + 2);
        assert!(!sim.peers[peer].notices.contains(&Notice::PulledBack(id)));
    }
}

#[test]
fn prediction_obeys_the_rules() {
    let (mut sim, peer, id, start) = runway(SyncMode::Predicted);
    sim.client(peer).order(Command::bundle([Node::go(id, Dir::East); 3]));
    assert_eq!(drawn(&mut sim, peer, id).0, start.x + 2, "a bot has two action points");
    sim.client(peer).order(Command::atomic([Node::go(id, Dir::West); 3]));
    sim.client(peer).order(Node::teleport(id, Pos::new(9, 2)));
    assert_eq!(drawn(&mut sim, peer, id).0, start.x + 2);
    sim.finish(peer);
    assert_eq!(sim.world().entity(id).unwrap().at.x, start.x + 2);
    assert!(!sim.peers[peer].notices.contains(&Notice::PulledBack(id)));
}

#[test]
fn prediction_obeys_statuses_until_they_end_and_swaps_only_with_allies() {
    let mut sim = Sim::new(26, levels::field);
    let [ada, ..] = ["ada", "bob", "cy"].map(|name| sim.join(name, SyncMode::Predicted));
    let id = sim.spawn(levels::SCOUT, Seat(1), Pos::new(20, 5));
    let dash = Command::bundle([Node::go(id, Dir::East); 3]);
    sim.operate(Command::bundle([
        Node::set_status(id, levels::SLOW, None),
        Node::set_status(id, levels::STUNNED, Some(3)),
    ]));
    // The stun has two ticks left.
    for x in [20, 20, 21, 22] {
        sim.client(ada).order(dash.clone());
        assert_eq!(drawn(&mut sim, ada, id).0, x);
    }
    sim.finish(ada);
    assert_eq!(sim.world().entity(id).unwrap().at.x, 22);

    sim.spawn(levels::SCOUT, Seat(2), Pos::new(21, 5));
    sim.spawn(levels::SCOUT, Seat(3), Pos::new(23, 5));
    for (dir, x) in [(Dir::West, 22), (Dir::East, 23)] {
        sim.client(ada).order(Node::swap(id, dir));
        assert_eq!(drawn(&mut sim, ada, id).0, x);
        sim.finish(ada);
        assert_eq!(sim.world().entity(id).unwrap().at.x, x);
    }
    assert!(!sim.peers[ada].notices.iter().any(|it| matches!(it, Notice::PulledBack(_))));
}

#[test]
fn a_predicted_move_that_the_server_refuses_is_pulled_back_smoothly() {
    let (mut sim, peer, id, start) = runway(SyncMode::Predicted);
    sim.peers[peer].delay = 200;
    sim.client(OPERATOR).order(Command::set_tiles(
        start.step(Dir::East),
        Pos::new(1, 1),
        &[Tile::WALL],
    ));
    sim.client(peer).order(Node::go(id, Dir::East));
    let mut trail = Vec::new();
    for _ in 0..200 {
        trail.push(drawn(&mut sim, peer, id).1 - f64::from(start.x));
        sim.step();
    }
    assert!(trail[0] == 0.0 && trail.contains(&1.0) && trail[199] == 0.0, "{trail:?}");
    assert!(trail.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.1));
    assert!(sim.peers[peer].notices.contains(&Notice::PulledBack(id)));
    assert!(sim.peers[peer].was_told("failed: blocked"));
}

#[test]
fn after_a_stall_the_picture_hurries_without_jumping() {
    let (mut sim, peer, id, _) = runway(SyncMode::Verified);
    sim.client(peer).line("repeat 44 move east");
    let mut trail = Vec::new();
    let mut lags = Vec::new();
    for step in 0..400 {
        sim.peers[peer].stalled = (100..220).contains(&step);
        sim.step();
        trail.push(drawn(&mut sim, peer, id).1);
        lags.push(sim.client(peer).lag());
    }
    let strides: Vec<f64> = trail.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_even = |stride: &f64| (stride - 0.1).abs() < 1e-6;
    assert!(strides[40..99].iter().all(is_even), "a tile a tick: {strides:?}");
    assert!(lags[220] > 10.0 && strides[222] > 0.4);
    assert!(strides.iter().all(|stride| (0.0..0.7).contains(stride)));
    assert!(lags[399] < 2.1, "{lags:?}");
}

#[test]
fn each_connection_knows_its_ping_and_its_clock_offset() {
    let mut sim = Sim::new(21, |_| {});
    let peer = sim.join("ada", SyncMode::Verified);
    sim.peers[peer].delay = 120;
    sim.peers[peer].jitter = 30;
    sim.peers[peer].skew = ms(3_600_000);
    sim.run(ms(15_000));
    let link = sim.client(peer).link();
    assert!((ms(240)..=ms(320)).contains(&link.round_trip), "{link:?}");
    assert!((link.offset_ms - 3_600_000).abs() <= 20, "{link:?}");
    sim.line(OPERATOR, "/who");
    assert!(
        sim.peers[OPERATOR].was_told("seat 1: ada, ping ")
            && sim.peers[OPERATOR].was_told("idle 15 s")
    );
}

#[test]
fn lockstep_is_for_those_whom_the_operator_allows() {
    let mut sim = Sim::new(22, |_| {});
    let player = sim.join("ada", SyncMode::Lockstep);
    let spectator = sim.enter(Identity::Spectator(None), SyncMode::Lockstep);
    assert!(sim.peers[player].was_told("does not allow it to players"));
    assert!(sim.peers[spectator].was_told("spectators are not allowed"));
    assert_eq!(sim.world().players().len(), 0);
    let token = sim.opening.operator_token.clone().unwrap();
    let operator = sim.enter(Identity::Token(token), SyncMode::Lockstep);
    sim.tick();
    assert_eq!(sim.peers[operator].client.world().unwrap().hash(), sim.world().hash());
}

#[test]
fn a_spectator_is_kept_behind_from_its_first_byte_and_can_do_nothing() {
    let mut sim = Sim::new(23, |options| options.spectator_delay = Some(30));
    let early = sim.add(Identity::Spectator(None), SyncMode::Lockstep);
    let player = sim.join("ada", SyncMode::Verified);
    sim.client(player).upload(builtin("miner"));
    let mut hashes = BTreeMap::new();
    let mut spectators = vec![early];
    for round in 0..150 {
        sim.tick();
        hashes.insert(sim.world().tick(), sim.world().hash());
        if round == 70 {
            spectators.push(sim.add(Identity::Spectator(None), SyncMode::Verified));
        }
        for world in spectators.iter().filter_map(|&it| sim.peers[it].client.world()) {
            assert_eq!(world.tick() + 30, sim.world().tick());
            assert!(hashes.get(&world.tick()).is_none_or(|&hash| hash == world.hash()));
        }
    }
    assert!(spectators.iter().all(|&it| sim.peers[it].client.is_live()));
    for line in ["move east", "/shout ada is at 3,4", "pause", "/kick ada"] {
        sim.peers[early].notices.clear();
        sim.line(early, line);
        assert!(sim.peers[early].was_told("a spectator can only watch"), "{line}");
    }
}

#[test]
fn a_lockstep_client_can_start_between_a_command_and_its_tick() {
    let mut sim = Sim::new(24, |options| options.trusted = true);
    let ada = sim.join("ada", SyncMode::Verified);
    sim.line(OPERATOR, "pause");
    sim.client(ada).line("move north");
    sim.run(ms(50));
    let bob = sim.join("bob", SyncMode::Lockstep);
    assert!(matches!(sim.game().log().records[..], [Record::Submit(..), Record::Join(..)]));
    sim.line(OPERATOR, "step 3");
    sim.run(ms(100));
    assert_eq!(sim.peers[bob].client.world().unwrap().hash(), sim.world().hash());
}

#[test]
fn a_lockstep_client_notices_another_hash() {
    let mut sim = Sim::new(25, |options| options.trusted = true);
    let peer = sim.join("ada", SyncMode::Lockstep);
    let tick = sim.world().tick() + 1;
    let mut bytes = Vec::new();
    wire::encode(&Message::Sync(Sync::Relay(vec![Input::Step(7)])), &mut bytes);
    wire::encode(&Message::Scene(Scene::Time { tick }), &mut bytes);
    assert_eq!(sim.client(peer).receive(ms(0), &bytes), Err(ProtocolError::Desync(tick)));
}
