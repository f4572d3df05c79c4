//! Clients whose streams begin with the protocol's first version.

use orebit_core::abi::{RuleRecord, Rules};
use orebit_protocol::wire::{Interface, Message, Own, Scene, Sync};
use orebit_protocol::{Cause, Identity, Notice, SyncMode};

use crate::levels;
use crate::sim::{OPERATOR, Sim, builtin, ms};
use crate::truth::Picture;

/// Fails on anything that the first release could not read. Its limits are spelled out here.
#[track_caller]
pub fn assert_first_version(messages: &[Message]) {
    let is_known_rule = |record: &[u8]| {
        let table = u16::from_le_bytes([record[0], record[1]]);
        let tag = u32::from_le_bytes(record[4..8].try_into().unwrap());
        [28, 18, 3, 1].get(usize::from(table)).is_some_and(|&last| tag <= last)
    };
    for message in messages {
        let is_known = match message {
            Message::Interface(Interface::Welcome(it)) => {
                it.version == 1 && it.rules.chunks(size_of::<RuleRecord>()).all(is_known_rule)
            }
            Message::Sync(Sync::View(view)) => view.events.iter().all(|event| event.kind <= 18),
            Message::Sync(Sync::Statuses(_) | Sync::Values(_)) => false,
            Message::Interface(Interface::Teams(_)) => false,
            Message::Own(Own::TracePart { .. } | Own::TickLog { .. }) => false,
            Message::Own(Own::Bot(_) | Own::Started { .. }) => false,
            Message::Scene(Scene::Waiting(_)) => false,
            _ => true,
        };
        assert!(is_known, "{message:?}");
    }
}

fn newcomer(name: &str) -> Identity {
    Identity::newcomer(name, None)
}

#[test]
fn it_plays_flags_beside_later_clients_and_is_warned_only_of_its_predictions() {
    let mut sim = Sim::new(90, |options| levels::flags(options, 4));
    let clients = [
        (1, SyncMode::Verified),
        (1, SyncMode::Predicted),
        (2, SyncMode::Predicted),
        (7, SyncMode::Verified),
    ];
    let peers = clients.map(|(version, sync)| {
        let peer = sim.enter_speaking(version, newcomer(&format!("{sync:?}{version}")), sync);
        sim.client(peer).upload(builtin("captain"));
        peer
    });
    while sim.world().tick() < 100 {
        sim.tick();
        let truth = Picture::of_seat(sim.world(), sim.peers[peers[0]].seat());
        assert_eq!(Picture::of_client(sim.client(peers[0])), truth.in_first_version());
    }
    let warned = peers.map(|peer| sim.peers[peer].was_told("may be pulled back"));
    assert_eq!(warned, [false, true, false, false]);
    let revisions = peers.map(|peer| sim.client(peer).about().unwrap().rules.revision);
    assert_eq!(revisions, [1, 1, 2, 2]);

    let heard = peers.map(|peer| sim.peers[peer].take_messages());
    heard[..2].iter().for_each(|messages| assert_first_version(messages));
    assert!(matches!(&heard[3][0], Message::Interface(Interface::Welcome(it)) if it.version == 2));
    let has_later_event = |message: &Message| matches!(message, Message::Sync(Sync::View(it)) if it.events.iter().any(|it| it.kind > 18));
    assert!(heard[2].iter().any(has_later_event), "there was something to leave out");
}

#[test]
fn lockstep_on_the_second_revision_is_refused_before_anything_is_spent() {
    let mut sim = Sim::new(91, |options| {
        levels::field(options);
        options.trusted = true;
        options.spectator_delay = Some(0);
        options.invite_only = Some(true);
    });
    sim.line(OPERATOR, "/invite");
    sim.run(ms(100));
    let secret = |sim: &Sim, peer: usize| {
        let mut notices = sim.peers[peer].notices.iter();
        notices.find_map(|notice| match notice {
            Notice::Invitation(secret) | Notice::Token(secret) => Some(secret.clone()),
            _ => None,
        })
    };
    let assert_refused = |sim: &mut Sim, identity, advice| {
        let peer = sim.enter_speaking(1, identity, SyncMode::Lockstep);
        let (cause, text) = sim.peers[peer].goodbye().unwrap();
        assert!(cause == Cause::Refused && text.contains("does not know") && text.contains(advice));
        assert_eq!(sim.peers[peer].take_messages().len(), 1);
    };
    let invitation = secret(&sim, OPERATOR);
    let ada = Identity::newcomer("ada", invitation.as_deref());
    assert_refused(&mut sim, ada.clone(), "join in verified mode");
    assert_refused(&mut sim, Identity::Spectator(invitation), "in a browser");
    assert_eq!(sim.world().players().len(), 0);

    let ada = sim.enter_speaking(1, ada, SyncMode::Verified);
    for token in [secret(&sim, ada), sim.opening.operator_token.clone()] {
        assert_refused(&mut sim, Identity::Token(token.unwrap()), "join in verified mode");
    }
    sim.run(ms(100));
    assert!([ada, OPERATOR].iter().all(|&it| sim.peers[it].client.is_live()));
}

#[test]
fn a_world_of_the_first_revision_shows_both_versions_the_same_world_in_every_mode() {
    let [first, second] = [1, 2].map(|version| {
        let mut sim = Sim::new(92, |options| {
            options.trusted = true;
            options.spectator_delay = Some(5);
        });
        let modes = [SyncMode::Verified, SyncMode::Predicted, SyncMode::Lockstep];
        let players = modes.map(|sync| (newcomer(&format!("{sync:?}")), sync));
        let clients = players.into_iter().chain([(Identity::Spectator(None), SyncMode::Lockstep)]);
        let peers =
            Vec::from_iter(clients.map(|(who, sync)| sim.enter_speaking(version, who, sync)));
        sim.client(peers[0]).upload(builtin("miner"));
        sim.run(ms(3000));
        assert!(peers.iter().all(|&it| sim.peers[it].client.is_live()));
        let mut heard = Vec::from_iter(peers.iter().flat_map(|&it| sim.peers[it].take_messages()));
        if version == 2 {
            heard.retain(|it| {
                use Own::{Bot, Started};
                !matches!(
                    it,
                    Message::Own(Bot(_) | Started { .. }) | Message::Scene(Scene::Waiting(_))
                )
            });
        }
        for message in &mut heard {
            if let Message::Interface(Interface::Welcome(welcome)) = message {
                assert_eq!(Rules::decode(&welcome.rules).as_ref(), Ok(sim.world().rules()));
                welcome.version = 1;
                // These are drawn at random.
                welcome.progress.epoch = 0;
                welcome.token = None;
            }
        }
        heard
    });
    assert_first_version(&second);
    assert!(first.len() > 300 && first == second);
}
