//! A client is sent what its seat sees, all of it, and nothing else.

use std::collections::BTreeSet;

use orebit_core::abi::{
    Attribute, Command, Dir, EntityId, EventKind, KindId, Node, Pos, Seat, Tile,
};
use orebit_protocol::wire::{Message, Sync};
use orebit_protocol::{Notice, SyncMode};
use proptest::prelude::*;

use crate::sim::{OPERATOR, Sim, builtin, ms};
use crate::truth::{self, Picture};

/// Something that the operator does to the world, behind the players' backs or before their eyes.
fn meddle(sim: &mut Sim) -> Command {
    let ids: Vec<_> = sim.world().entities().map(|it| it.id).collect();
    let size = sim.world().size();
    let kinds = sim.world().rules().kinds.len() as u8;
    let rng = &mut sim.rng;
    let id = ids[rng.usize(..ids.len())];
    let at = Pos::new(rng.i32(0..size.x), rng.i32(0..size.y));
    let write = |tile| Command::set_tiles(at, Pos::new(1, 1), &[tile]);
    match rng.u8(..8) {
        0 => Node::despawn(id).into(),
        1 | 2 => {
            let spawn = Node::spawn(KindId(rng.u8(..kinds)), Seat(rng.u16(..4)), at, 0, 7);
            Command::bundle([write(Tile::FLOOR), spawn.into()])
        }
        3 => Node::set_attribute(id, Attribute(0), rng.i32(1..3), EntityId::NONE).into(),
        4 => write(Tile::rock(3).with_ore(rng.u32(..900))),
        _ => Command::bundle([write(Tile::FLOOR), Node::teleport(id, at).into()]),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_view_is_a_brute_force_filter_of_the_world(seed: u64, size in 48..60u32) {
        let mut sim = Sim::new(seed, |options| {
            options.plan.settings = vec![("size".into(), size.to_string())];
            options.limits.requests_per_second = 100;
        });
        let peers = ["wanderer", "miner", "raider"].map(|bot| {
            let peer = sim.join(bot, SyncMode::Verified);
            sim.client(peer).upload(builtin(bot));
            sim.finish(peer);
            peer
        });
let mut borders = 0;
let mut strangers = 0;
        for _ in 0..120 {
            let before = peers.map(|peer| truth::cells(sim.world(), sim.peers[peer].seat()));
            peers.iter().for_each(|&peer| drop(sim.peers[peer].take_messages()));
            let order = Command::bundle([(); 3].map(|()| meddle(&mut sim)));
            sim.client(OPERATOR).order(order);
            sim.tick();
            for (peer, before) in peers.into_iter().zip(before) {
                let seat = sim.peers[peer].seat();
let truth = Picture::of_seat(sim.world(), seat);
let cells = truth::cells(sim.world(), seat);
                prop_assert_eq!(&Picture::of_client(sim.client(peer)), &truth);
                strangers += truth.entities.iter().filter(|it| it.owner != seat).count();

let mut left = BTreeSet::new();
let mut entered = BTreeSet::new();
                for message in sim.peers[peer].take_messages() {
                    let Message::Sync(sync) = message else { continue };
                    let Sync::View(view) = sync else { panic!("a player was sent {sync:?}") };
                    left.extend(view.left.into_iter().map(Pos::from));
                    entered.extend(view.entered.into_iter().map(|(cell, _)| Pos::from(cell)));
                    for event in view.events.iter().filter(|event| event.owner != seat.0) {
                        prop_assert!(truth.tiles.contains_key(&event.at.into()), "{:?}", event);
                    }
                }
                borders += entered.len();
                prop_assert_eq!((left, entered), (&before - &cells, &cells - &before));
            }
        }
        prop_assert!(borders > 100 && strangers > 100, "{} and {} is too little", borders, strangers);
    }
}

#[test]
fn no_message_to_a_player_holds_the_seed_the_hash_or_an_unseen_id() {
    let mut sim = Sim::new(1, |options| options.plan.settings[0].1 = "96".into());
    let ada = sim.join("ada", SyncMode::Predicted);
    sim.join("bob", SyncMode::Verified);
    let seen: Vec<EntityId> = sim.client(ada).entities().map(|entity| entity.id).collect();
    let hidden: Vec<EntityId> =
        sim.world().entities().map(|it| it.id).filter(|id| !seen.contains(id)).collect();
    sim.client(ada).watch(&hidden, false);
    for line in
        ["status", "list", "map 0,0", "inspect 0,0", "/who", "call weather", "call find-object sky"]
    {
        sim.line(ada, line);
    }
    assert!(hidden.len() > 10 && sim.client(ada).entities().all(|it| seen.contains(&it.id)));
    let seed = sim.world().seed();
    let heard = &sim.peers[ada].heard;
    let holds = |part: &[u8]| heard.windows(part.len()).any(|window| window == part);
    assert!(holds(&seen[0].0.to_le_bytes()));
    let mut varint = Vec::new();
    orebit_protocol::wire::encode(&seed, &mut varint);
    assert!(!holds(&varint[4..]) && !holds(seed.to_string().as_bytes()));
    for secret in hidden.iter().map(|id| id.0).chain([seed, sim.world().hash()]) {
        assert!(!holds(&secret.to_le_bytes()), "{secret:x}");
    }
}

#[test]
fn a_watch_list_follows_an_entity_only_while_it_is_in_sight() {
    let mut sim =
        Sim::new(2, |options| options.plan.settings.push(("wildlife".into(), "0".into())));
    let ada = sim.join("ada", SyncMode::Verified);
    let bob = sim.join("bob", SyncMode::Verified);
    let near = sim.bots_of(ada)[0].at;
    let spy = sim.bots_of(bob)[0];
    let other = sim.bots_of(bob)[1];
    let put = |sim: &mut Sim, id, at: Pos| {
        let floor = Command::set_tiles(at, Pos::new(1, 2), &[Tile::FLOOR]);
        sim.client(OPERATOR).order(Command::bundle([floor, Node::teleport(id, at).into()]));
        sim.finish(OPERATOR);
    };
    let beside = |dx: i32| Pos::new(i32::from(near.x) + dx, near.y.into());
    put(&mut sim, other.id, beside(4));
    sim.client(ada).watch(&[spy.id], true);
    sim.finish(ada);
    let seat = sim.peers[ada].seat();
    let picture = Picture::of_client(sim.client(ada));
    assert!(picture.tiles.is_empty() && picture.entities.iter().all(|it| it.owner == seat));

    put(&mut sim, spy.id, beside(3));
    sim.client(bob).order(Node::go(spy.id, Dir::South));
    sim.finish(bob);
    let steps = sim.client(ada).events().iter().filter(|it| it.kind() == Some(EventKind::Moved));
    assert_eq!(steps.map(|it| it.entity).collect::<Vec<_>>(), [spy.id]);
    put(&mut sim, spy.id, spy.at);
    let reports = sim.peers[ada].notices.iter().filter_map(|notice| match notice {
        Notice::Watched(id, entity) if *id == spy.id => Some(entity.map(|it| it.at)),
        _ => None,
    });
    assert_eq!(
        reports.collect::<Vec<_>>(),
        [None, Some(beside(3)), Some(beside(3).step(Dir::South)), None]
    );

    sim.line(ada, "/unwatch");
    assert_eq!(Picture::of_client(sim.client(ada)), Picture::of_seat(sim.world(), seat));
    assert_eq!(sim.client(ada).name_of(spy.owner), Some("bob"));
}

#[test]
fn a_tick_costs_a_client_the_same_bytes_however_many_play_far_away() {
    let bytes = [2, 20].map(|others| {
        let mut sim = Sim::new(3, |options| {
            options.plan.settings =
                [("size", "144"), ("wildlife", "0")].map(|(a, b)| (a.into(), b.into())).into();
            options.paused = true;
        });
        for name in 0..=others {
            let peer = sim.join(&format!("p{name}"), SyncMode::Verified);
            sim.client(peer).upload(builtin("wanderer"));
            sim.finish(peer);
        }
        sim.line(OPERATOR, "step 40");
        sim.run(ms(500));
        let mut bytes = Vec::new();
        for message in sim.peers[1].take_messages() {
            if matches!(message, Message::Own(_) | Message::Sync(_)) {
                orebit_protocol::wire::encode(&message, &mut bytes);
            }
        }
        bytes.len()
    });
    assert!(bytes[0] > 1000 && bytes[0] == bytes[1], "{bytes:?}");
}
