//! A client is sent what its seat sees, all of it, and nothing else.

use std::collections::BTreeSet;

use orebit_core::abi::{
    Attribute, Command, Dir, EntityId, EventKind, KindId, Node, Pos, Seat, StatusId, Tile, ValueId,
};
use orebit_protocol::wire::{Message, Sync};
use orebit_protocol::{Identity, Notice, SyncMode};
use proptest::prelude::*;

use crate::first_version::assert_first_version;
use crate::levels;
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

/// The same, with what the second revision adds.
fn meddle_anew(sim: &mut Sim) -> Command {
    let ids: Vec<_> = sim.world().entities().map(|it| it.id).collect();
    let rng = &mut sim.rng;
    let [id, by] = [(); 2].map(|()| ids[rng.usize(..ids.len())]);
    match rng.u8(..8) {
        0 => Node::hurt(id, rng.u32(1..30), by),
        1 => Node::heal(id, rng.u32(1..30), by),
        2 => Node::set_kind(id, KindId(rng.u8(..2))),
        3..6 => Node::set_status(id, StatusId(rng.u8(..2)), rng.bool().then(|| rng.u32(..9))),
        _ => Node::set_value(Seat(rng.u16(1..5)), ValueId(rng.u8(..3)), rng.i64(-1..3)),
    }
    .into()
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
        check_views(&mut sim, &peers, meddle)?;
    }

    #[test]
    fn with_teams_and_cover_too_and_in_both_versions(seed: u64) {
        let mut sim = Sim::new(seed, |options| {
            levels::field(options);
            options.limits.requests_per_second = 100;
        });
        let peers = [(2, "ada"), (2, "bob"), (2, "cy"), (1, "dee")].map(|(version, name)| {
            sim.enter_speaking(version, Identity::newcomer(name, None), SyncMode::Verified)
        });
        for x in 0..20 {
            sim.spawn(levels::SCOUT, Seat(x as u16 % 4 + 1), Pos::new(11 + x, 10 + x % 7));
        }
        check_views(&mut sim, &peers, |sim| Command::bundle([meddle(sim), meddle_anew(sim)]))?;
    }
}

fn check_views(
    sim: &mut Sim,
    peers: &[usize],
    meddle: impl Fn(&mut Sim) -> Command,
) -> Result<(), TestCaseError> {
    let mut borders = 0;
    let mut strangers = 0;
    for _ in 0..120 {
        let cells_of = |&peer: &usize| truth::cells(sim.world(), sim.peers[peer].seat());
        let before: Vec<_> = peers.iter().map(cells_of).collect();
        peers.iter().for_each(|&peer| drop(sim.peers[peer].take_messages()));
        let order = Command::bundle([(); 3].map(|()| meddle(sim)));
        sim.client(OPERATOR).order(order);
        sim.tick();
        for (&peer, before) in peers.iter().zip(before) {
            let seat = sim.peers[peer].seat();
            let messages = sim.peers[peer].take_messages();
            let world = sim.world();
            let mut truth = Picture::of_seat(world, seat);
            if sim.peers[peer].version == 1 {
                truth = truth.in_first_version();
                assert_first_version(&messages);
            }
            prop_assert_eq!(&Picture::of_client(&sim.peers[peer].client), &truth);
            let is_stranger = |owner| !world.rules().are_allies(seat, owner);
            strangers += truth.entities.iter().filter(|it| is_stranger(it.owner)).count();

            let mut left = BTreeSet::new();
            let mut entered = BTreeSet::new();
            for message in messages {
                let view = match message {
                    Message::Sync(Sync::View(view)) => view,
                    Message::Sync(sync @ (Sync::Snapshot { .. } | Sync::Relay(_))) => {
                        panic!("a player was sent {sync:?}")
                    }
                    _ => continue,
                };
                left.extend(view.left.into_iter().map(Pos::from));
                entered.extend(view.entered.into_iter().map(|(cell, _)| Pos::from(cell)));
                for event in view.events.iter().filter(|event| is_stranger(Seat(event.owner))) {
                    prop_assert!(truth::witnesses(world, seat, event.at.into()), "{:?}", event);
                }
            }
            borders += entered.len();
            let cells = truth::cells(world, seat);
            prop_assert_eq!((left, entered), (&before - &cells, &cells - &before));
        }
    }
    prop_assert!(borders > 100 && strangers > 100, "{} and {} is too little", borders, strangers);
    Ok(())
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
