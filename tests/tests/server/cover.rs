//! What cover, teams and private values keep from a client, beyond its view.

use orebit_core::abi::{Command, CueKind, EntityId, EventKind, Node, Pos, Seat};
use orebit_protocol::wire::{self, Interface, Message, Scene, Sync};
use orebit_protocol::{Identity, Notice, ProtocolError, SyncMode, TeamStanding};

use crate::levels::{self, KILLS, PLAN, RESOLVED, SCOUT, SECRET, SLOW, STONE};
use crate::sim::{OPERATOR, Sim, ms};
use crate::talk::audience;

/// Ada and Bob stand on the two sides of the wall. Cy, who is Ada's ally, is far from both.
fn behind_the_wall() -> (Sim, [usize; 3], [EntityId; 3]) {
    let mut sim = Sim::new(80, |options| {
        levels::field(options);
        options.trusted = true;
        options.spectator_delay = Some(0);
    });
    let peers = ["ada", "bob", "cy"].map(|name| sim.join(name, SyncMode::Verified));
    let ids = [(1, 9, 5), (2, 11, 5), (3, 30, 30)]
        .map(|(seat, x, y)| sim.spawn(SCOUT, Seat(seat), Pos::new(x, y)));
    (sim, peers, ids)
}

#[test]
fn a_rival_behind_cover_is_not_named_or_watched_until_an_ally_sees_it() {
    let (mut sim, [ada, ..], [_, rival, ally]) = behind_the_wall();
    sim.client(ada).watch(&[rival], false);
    sim.finish(ada);
    sim.operate(Node::set_status(rival, SLOW, None));
    for line in ["list", "inspect 11,5", "/watch 11,5"] {
        sim.line(ada, line);
    }
    assert!(sim.client(ada).sees((11, 5).into()), "its tile is in sight");
    assert!(!sim.peers[ada].heard.windows(8).any(|bytes| bytes == rival.0.to_le_bytes()));
    assert_eq!([2, 3].map(|seat| sim.peers[ada].client.name_of(Seat(seat))), [None, Some("cy")]);

    sim.operate(Node::teleport(ally, Pos::new(13, 5)));
    assert_eq!(sim.client(ada).name_of(Seat(2)), Some("bob"));
    assert_eq!(sim.client(ada).statuses_of(rival)[0].status, SLOW);
    sim.operate(Node::hurt(rival, 9, ally));
    sim.operate(Node::heal(rival, 4, EntityId::NONE));
    let told = sim.peers[ada].notices.iter().filter_map(|notice| match notice {
        Notice::Event(event) => Some((event.kind(), event.entity)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(told), [(Some(EventKind::Healed), rival)]);

    sim.operate(Node::teleport(ally, Pos::new(30, 30)));
    assert_eq!(sim.client(ada).statuses_of(rival), []);
}

#[test]
fn local_chat_reaches_allies_and_stops_at_cover() {
    let (mut sim, [ada, bob, cy], [_, rival, _]) = behind_the_wall();
    let hear = |sim: &mut Sim, peer| {
        audience(sim, peer, "/say hello", |it| matches!(it, Notice::Chat { .. }))
    };
    assert_eq!(hear(&mut sim, ada), [ada, cy]);
    assert_eq!(hear(&mut sim, bob), [bob]);
    sim.operate(Node::teleport(rival, Pos::new(8, 5)));
    assert_eq!(hear(&mut sim, ada), [ada, bob, cy]);
}

#[test]
fn an_animation_reaches_those_who_see_its_entity_or_its_place() {
    let (mut sim, [ada, bob, cy], [own, rival, _]) = behind_the_wall();
    let lost = sim.spawn(STONE, Seat(1), Pos::new(2, 33));
    let mut see = |peer, entity, at| {
        sim.peers.iter_mut().for_each(|peer| peer.notices.clear());
        sim.client(peer).order(Command::cue(CueKind::Animation, "wave", entity, at, 1));
        sim.run(ms(200));
        let is_cue = |it: &Notice| matches!(it, Notice::Cue(_));
        Vec::from_iter(
            [ada, bob, cy].into_iter().filter(|&it| sim.peers[it].notices.iter().any(is_cue)),
        )
    };
    let nowhere = Pos::default();
    assert_eq!(see(OPERATOR, rival, nowhere), [bob]);
    assert_eq!(see(OPERATOR, EntityId::NONE, Pos::new(12, 5)), [bob]);
    assert_eq!(see(OPERATOR, lost, nowhere), [ada, cy]);
    assert_eq!(see(ada, own, nowhere), [ada, cy]);
    assert_eq!(see(ada, rival, nowhere), [0_usize; 0]);
}

#[test]
fn each_role_and_mode_reads_its_own_share_of_the_values() {
    let (mut sim, [ada, bob, cy], _) = behind_the_wall();
    let dee = sim.join("dee", SyncMode::Lockstep);
    let spectator = sim.enter(Identity::Spectator(None), SyncMode::Lockstep);
    let values = [(SECRET, 10), (PLAN, 20), (KILLS, 30)];
    sim.operate(Command::bundle(values.map(|(id, value)| Node::set_value(Seat(1), id, value))));
    let read = |sim: &Sim, peer: usize| {
        Vec::from_iter(sim.peers[peer].client.values().iter().map(|it| it.value))
    };
    assert_eq!([ada, cy].map(|it| read(&sim, it)), [[1, 20, 30]; 2]);
    assert_eq!([bob, dee].map(|it| read(&sim, it)), [[1, 30]; 2]);
    assert_eq!([OPERATOR, spectator].map(|it| read(&sim, it)), [[1, 10, 20, 30]; 2]);

    // What is cleared while a client is away does not linger.
    sim.cut(ada, true);
    sim.operate(Node::set_value(Seat(1), PLAN, 0));
    sim.reconnect(ada);
    sim.run(ms(100));
    assert_eq!([ada, cy].map(|it| read(&sim, it)), [[1, 30]; 2]);
}

#[test]
fn a_client_refuses_statuses_values_and_teams_that_the_rules_do_not_have() {
    let (mut sim, [ada, ..], [own, rival, _]) = behind_the_wall();
    let statuses = |id: EntityId, rows: &[u8]| {
        let statuses = rows.iter().map(|&row| wire::Status(row, None)).collect();
        Message::Sync(Sync::Statuses(vec![(id.into(), statuses)]))
    };
    let value = |seat, row| Message::Sync(Sync::Values(vec![wire::Value(seat, row, 1)]));
    let mut team = TeamStanding::default();
    team.team = 2;
    for message in [
        statuses(rival, &[0]),
        statuses(own, &[2]),
        statuses(own, &[1, 1]),
        value(5, KILLS.0),
        value(0, RESOLVED.0 + 1),
        Message::Interface(Interface::Teams(vec![team])),
    ] {
        let mut bytes = Vec::new();
        wire::encode(&message, &mut bytes);
        wire::encode(&Message::Scene(Scene::Time { tick: sim.world().tick() }), &mut bytes);
        let received = sim.client(ada).receive(ms(0), &bytes);
        assert!(matches!(received, Err(ProtocolError::Malformed(_))), "{message:?}");
        sim.reconnect(ada);
        sim.until(|sim| sim.peers[ada].client.is_live());
    }
}
