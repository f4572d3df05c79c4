//! What a typed line means, and what is said of a waiting order, across a restart of the server.

use orebit_core::Sender;
use orebit_core::abi::{Node, Pos};
use orebit_protocol::SyncMode::Verified;
use orebit_protocol::{Identity, Notice};

use crate::sim::{OPERATOR, Sim, ms};

fn calm(seed: u64) -> (Sim, usize) {
    let mut sim =
        Sim::new(seed, |options| options.plan.settings.push(("wildlife".into(), "0".into())));
    let ada = sim.join("ada", Verified);
    (sim, ada)
}

/// The answer to a line.
fn ask(sim: &mut Sim, peer: usize, line: &str) -> String {
    sim.peers[peer].notices.clear();
    sim.line(peer, line);
    let texts = sim.peers[peer].notices.iter().filter_map(|notice| match notice {
        Notice::Text(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn wait_until_back(sim: &mut Sim, peer: usize) {
    sim.until(|sim| {
        let client = &sim.peers[peer].client;
        client.is_live() && client.unconfirmed() == 0
    });
}

#[test]
fn the_numbers_and_the_selection_outlast_a_stop_and_a_crash() {
    for is_crash in [false, true] {
        let (mut sim, ada) = calm(120);
        let token = sim.peers[ada].notices.iter().find_map(|notice| match notice {
            Notice::Token(token) => Some(token.clone()),
            _ => None,
        });
        // Numbers are first given in reading order, which this upsets.
        let bots = sim.bots_of(ada);
        let first = bots.iter().min_by_key(|it| (it.at.y, it.at.x)).unwrap();
        let last = bots.iter().max_by_key(|it| (it.at.y, it.at.x)).unwrap();
        let below = Pos { y: last.at.y + 1, ..last.at };
        sim.operate(Node::teleport(first.id, below));
        assert_eq!(sim.world().entity(first.id).unwrap().at, below);
        sim.line(ada, "select 3");
        let before = (ask(&mut sim, ada, "list"), sim.client(ada).selected());
        if is_crash {
            sim.run(ms(1200))
        } else {
            sim.stop()
        }
        sim.peers.truncate(1);
        sim.restart();
        let ada = sim.enter(Identity::Token(token.unwrap()), Verified);
        assert_eq!((ask(&mut sim, ada, "list"), sim.client(ada).selected()), before);
    }
}

#[test]
fn a_selection_that_missed_the_disk_comes_back_before_what_was_typed_meanwhile() {
    let (mut sim, ada) = calm(121);
    sim.run(ms(1200));
    sim.disk_time = ms(60_000);
    sim.line(ada, "select 2");
    let selected = sim.client(ada).selected();
    sim.kill();
    sim.client(ada).disconnected();
    sim.client(ada).line("repeat 50 mine");
    sim.restart();
    wait_until_back(&mut sim, ada);
    assert_eq!(sim.client(ada).selected(), selected);
    let sender = Sender::console_of(sim.peers[ada].seat());
    assert_eq!(sim.world().queued(sender).next().unwrap()[1].entity, selected);
}

#[test]
fn an_order_is_reported_lost_only_if_the_log_lacks_it() {
    let (mut sim, ada) = calm(122);
    let give = |sim: &mut Sim| {
        sim.client(ada).line("wait 5000");
        sim.until(|sim| sim.peers[ada].client.unconfirmed() == 0);
    };
    give(&mut sim);
    sim.stop();
    sim.restart();
    wait_until_back(&mut sim, ada);
    assert!(!sim.peers[ada].was_told("lost track"));
    assert_eq!(ask(&mut sim, ada, "queue").matches("repeat").count(), 1);

    // No tick takes this one to the log.
    sim.line(OPERATOR, "pause");
    give(&mut sim);
    sim.stop();
    sim.restart();
    wait_until_back(&mut sim, ada);
    assert!(sim.peers[ada].was_told("lost track of your last 1 order(s)"));
    assert_eq!(ask(&mut sim, ada, "queue").matches("repeat").count(), 1);
}
