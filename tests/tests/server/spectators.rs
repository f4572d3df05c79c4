//! Nothing that a spectator is sent depends on anything after its delayed tick.
//!
//! Two worlds have the same past, and then different futures. Their spectators must be sent the same
//! messages at the same moments, until the delay has passed.

use orebit_core::abi::{Command, EntityId, Node, Pos, Seat};
use orebit_protocol::wire::{Interface, Message};
use orebit_protocol::{Identity, Notice, SyncMode};

use crate::levels;
use crate::sim::{OPERATOR, Sim, builtin, ms};

const DELAY_TICKS: u64 = 60;

/// Does one thing that players hear of, without waiting.
fn stir(sim: &mut Sim, players: &mut Vec<usize>, rng: &mut fastrand::Rng) {
    let player = rng.choice(players.iter().copied()).unwrap();
    let word = format!("w{}", rng.u32(..));
    let revision = sim.world().rules().revision;
    match rng.u8(..if revision == 1 { 12 } else { 16 }) {
        0 => players.push(sim.add(Identity::newcomer(&word, None), SyncMode::Verified)),
        1 if player != players[0] => sim.client(player).line("/leave"),
        2 => sim.cut(player, true),
        3 => sim.reconnect(player),
        4 => sim.client(player).line(&format!("/shout {word}")),
        5 => sim.client(player).line(&format!("animate-object me {word}")),
        6 => sim.client(OPERATOR).line(&format!("/weather {word}")),
        7 => sim.client(OPERATOR).line(["set-weather rain", "set-weather clear"][rng.usize(..2)]),
        8 => sim.client(OPERATOR).order(Command::echo(&word)),
        9 => sim.client(OPERATOR).order(Command::briefing(None, &word)),
        12 | 13 => sim.client(OPERATOR).order(Node::set_value(Seat(1), levels::KILLS, rng.i64(..))),
        14 | 15 => sim.client(OPERATOR).order(Command::bundle([
            Node::spawn(levels::SCOUT, Seat(1), Pos::new(rng.i32(11..36), rng.i32(0..36)), 0, 0),
            Node::set_status(EntityId::NEWEST, levels::SLOW, None),
        ])),
        _ => sim.client(OPERATOR).order(Node::score(Seat(1), rng.i32(1..1000))),
    }
}

/// What each spectator is sent in each moment, with the world's tick then.
fn watch(revision: u32, past: u64, future: u64, parting_tick: u64) -> Vec<(u64, Vec<Message>)> {
    let mut sim = Sim::new(past, |options| {
        if revision == 2 {
            levels::field(options);
        }
        options.spectator_delay = Some(DELAY_TICKS as u32);
    });
    let mut spectators = vec![sim.add(Identity::Spectator(None), SyncMode::Lockstep)];
    let mut players = vec![sim.join("ada", SyncMode::Verified)];
    sim.client(players[0]).upload(builtin(if revision == 1 { "miner" } else { "idle" }));
    let mut before = fastrand::Rng::with_seed(past);
    let mut after = fastrand::Rng::with_seed(future);
    let mut seen = Vec::new();
    for moment in 0.. {
        let tick = sim.world().tick();
        if tick > parting_tick + DELAY_TICKS + 20 {
            break;
        }
        let rng = if tick < parting_tick { &mut before } else { &mut after };
        if rng.u8(..10) == 0 {
            stir(&mut sim, &mut players, rng);
        }
        if moment % 170 == 0 {
            spectators.push(sim.add(Identity::Spectator(None), SyncMode::Lockstep));
        }
        if moment % 110 == 0 {
            spectators.iter().for_each(|&it| sim.client(it).line("/who"));
            spectators.iter().for_each(|&it| sim.client(it).watch(&[], false));
        }
        sim.step();
        for &spectator in &spectators {
            let mut messages = sim.peers[spectator].take_messages();
            for message in &mut messages {
                // It is drawn at random.
                if let Message::Interface(Interface::Welcome(welcome)) = message {
                    welcome.progress.epoch = 0;
                }
            }
            seen.push((sim.world().tick(), messages));
        }
    }
    seen
}

#[test]
fn two_futures_look_the_same_until_the_delay_has_passed() {
    // The first pair parts before the picture has started.
    let pairs = [(1, 70, 10), (1, 71, 80), (1, 72, 130), (2, 74, 10), (2, 75, 100)];
    for (revision, past, parting_tick) in pairs {
        let [one, other] = [1, 2].map(|future| watch(revision, past, future, parting_tick));
        let mut messages = one.iter().flat_map(|(_, messages)| messages);
        let has_teams = messages.any(|it| matches!(it, Message::Interface(Interface::Teams(_))));
        assert_eq!(has_teams, revision == 2);
        let difference = one.iter().zip(&other).find(|(one, other)| one != other);
        let (one, other) = difference.expect("the futures differ, and are shown in the end");
        assert!(one.0 > parting_tick + DELAY_TICKS, "{one:?} is not {other:?}");
    }
}

#[test]
fn what_was_held_back_arrives_with_its_tick_and_a_stop_reveals_none_of_it() {
    let mut sim = Sim::new(73, |options| options.spectator_delay = Some(DELAY_TICKS as u32));
    let early = sim.add(Identity::Spectator(None), SyncMode::Lockstep);
    let ada = sim.join("ada", SyncMode::Verified);
    sim.client(OPERATOR).order(Node::score(Seat(1), 5000));
    sim.line(OPERATOR, "/weather fog");
    sim.line(ada, "/shout hello");
    let score = sim.client(ada).score();
    sim.run(ms(50 * DELAY_TICKS + 1000));
    let is_chat = |it: &Notice| matches!(it, Notice::Chat { text, .. } if text == "hello");
    assert!(sim.peers[early].notices.iter().any(is_chat));

    sim.client(OPERATOR).order(Node::score(Seat(1), 1));
    sim.line(OPERATOR, "/weather snow");
    sim.line(OPERATOR, "/kick ada");
    let late = sim.enter(Identity::Spectator(None), SyncMode::Lockstep);
    sim.line(late, "/who");
    assert!(sim.peers[late].was_told("seat 1: ada"));
    sim.stop();
    for spectator in [early, late] {
        let client = sim.client(spectator);
        assert_eq!(client.weather().unwrap().name, "fog");
        assert_eq!(client.name_of(Seat(1)), Some("ada"));
        assert_eq!(Vec::from_iter(client.standings().iter().map(|it| it.score)), [score]);
    }
}

#[test]
fn a_restart_shows_no_teams_score_before_the_delay_has_passed() {
    let mut sim = Sim::new(76, |options| {
        levels::field(options);
        options.spectator_delay = Some(DELAY_TICKS as u32);
    });
    sim.join("ada", SyncMode::Verified);
    let spectator = sim.add(Identity::Spectator(None), SyncMode::Lockstep);
    sim.operate(Node::score(Seat(1), 9));
    sim.stop();
    sim.restart();
    sim.run(ms(50 * DELAY_TICKS - 100));
    assert_eq!(sim.client(spectator).teams(), []);
    sim.run(ms(1500));
    assert_eq!(sim.client(spectator).teams()[0].score, 9);
}
