//! Hosting the levels of the second revision: teams, maps, restarts and the level's answers.

use orebit_core::abi::{Command, Dir, Node, Pos, Seat};
use orebit_protocol::{Cause, SyncMode};
use orebit_runtime::Level;
use orebit_server::{Origin, bare};

use crate::levels;
use crate::sim::{IDLE, OPERATOR, SANDBOX, Sim, builtin, ms, wat};
use crate::sync::close_log;
use crate::truth::Picture;

const MAP: &str = "\
###########
#R...rb..B#
#.r.....b.#
###########
";

/// Ada's runner is on the middle line, and Bob's is next to it on his own half.
fn face_to_face(seed: u64) -> (Sim, [usize; 2]) {
    let mut sim = Sim::new(seed, |options| {
        levels::flags(options, 2);
        options.plan.map = Some(MAP.into());
        options.log_scripts = true;
    });
    let peers = ["ada", "bob"].map(|name| sim.join(name, SyncMode::Verified));
    sim.until(|sim| sim.world().tick() > 0);
    (sim, peers)
}

/// An order for the runner on one tile to use a verb on another, in the map's second row.
fn aim(sim: &Sim, verb: &str, from: i32, to: i32) -> Node {
    let runner = sim.world().entities().find(|it| it.at == Pos::new(from, 1)).unwrap();
    Node::aim(runner.id, sim.world().rules().verb_named(verb).unwrap(), Pos::new(to, 1), 0)
}

#[test]
fn a_refused_act_reaches_its_player_with_the_levels_reason() {
    let (mut sim, [ada, bob]) = face_to_face(100);
    let tag = aim(&sim, "tag", 5, 6);
    sim.client(ada).order(tag);
    sim.finish(ada);
    assert!(sim.peers[ada].was_told("failed: it is not on your half"));
    assert!(!sim.peers[bob].was_told("not on your half"));
}

#[test]
fn a_restart_keeps_the_map_the_statuses_and_the_values_with_or_without_a_snapshot() {
    for origin in [Origin::Snapshot, Origin::Log] {
        let (mut sim, [ada, bob]) = face_to_face(101);
        let orders = [(bob, aim(&sim, "stun", 6, 5)), (ada, aim(&sim, "stun", 5, 6))];
        orders.into_iter().for_each(|(peer, order)| sim.client(peer).order(order));
        sim.finish(ada);
        sim.line(OPERATOR, "pause");
        let before = Picture::of_client(sim.client(ada));
        assert!(before.statuses.len() == 4 && before.values.len() == 5, "{before:?}");

        sim.stop();
        if origin == Origin::Log {
            std::fs::remove_file(sim.options.data.join("snapshot")).unwrap();
        }
        sim.options.plan = Default::default();
        sim.restart();
        sim.run(ms(100));
        assert_eq!((sim.opening.origin, sim.game().header().map.as_deref()), (origin, Some(MAP)));
        assert_eq!(Picture::of_client(sim.client(ada)), before);

        // The level needs its map to tell whose half this is, and where the ghost goes.
        sim.line(OPERATOR, "step 5");
        sim.line(OPERATOR, "resume");
        sim.operate(Node::teleport(orders[1].1.entity, Pos::new(7, 1)));
        let tag = aim(&sim, "tag", 6, 7);
        sim.client(bob).order(tag);
        sim.finish(bob);
        let tags = sim.world().rules().value_named("tags").unwrap();
        assert_eq!(sim.world().value(Seat(2), tags), 1);
        close_log(&mut sim);
    }
}

#[test]
fn another_map_is_refused_and_the_same_one_saved_anew_is_not() {
    let refusal = |sim: &mut Sim, map: &str| {
        sim.options.plan.map = Some(map.into());
        bare::open(&sim.options, sim.instant()).err().map(|error| error.to_string())
    };
    let (mut sim, _) = face_to_face(102);
    sim.stop();
    assert!(refusal(&mut sim, &MAP.replace("R.", "R~")).unwrap().contains("its map is another"));
    assert_eq!(refusal(&mut sim, &format!("\u{feff}{}\r\n", MAP.replace('\n', " \r\n"))), None);

    let mut sim = Sim::new(103, |options| levels::flags(options, 2));
    sim.stop();
    assert!(refusal(&mut sim, MAP).unwrap().contains("it was made without a map"));
}

#[test]
fn a_changed_pack_is_tried_on_the_worlds_own_map() {
    let (mut sim, _) = face_to_face(104);
    sim.stop();
    let mut wasm = sim.options.plan.level.take().unwrap().program.code().wasm().to_vec();
    let start = wasm.windows(12).position(|it| it == b"Walls block ").unwrap();
    wasm[start] = b'H';
    let path = sim.options.data.with_file_name("pack.wasm");
    std::fs::write(&path, wasm).unwrap();
    sim.options.plan = Default::default();
    let level = Level::load(&SANDBOX, &format!("{}:flags", path.display()));
    sim.options.plan.level = Some(level.unwrap());
    sim.restart();
    assert_eq!(sim.opening.warnings, ["the level's pack has changed, and the new one carries on"]);
    sim.run(ms(200));
    close_log(&mut sim);
}

#[test]
fn a_match_is_played_to_its_end_without_a_player_who_left_and_the_standings_go_by_team() {
    let mut sim = Sim::new(105, |options| {
        levels::flags(options, 4);
        options.plan.settings.clear();
        options.plan.ticks = None;
    });
    let peers = ["ada", "bob", "cy", "dee"].map(|name| sim.join(name, SyncMode::Verified));
    for (peer, bot) in peers.into_iter().zip(["sprinter", "captain", "sprinter", "captain"]) {
        sim.client(peer).upload(builtin(bot));
    }
    let late = sim.join("eve", SyncMode::Verified);
    assert!(sim.peers[late].was_told("every seat is taken"));
    sim.line(peers[0], "/who");
    assert!(sim.peers[peers[0]].was_told("seat 4: dee, team blue, here"));
    sim.until(|sim| sim.world().tick() == 5);
    sim.line(peers[2], "/leave");
    sim.until(|sim| sim.game().is_over());
    sim.stop();

    let ada = &sim.peers[peers[0]];
    let (cause, text) = ada.goodbye().unwrap();
    assert!(cause == Cause::Over && text.contains("Team blue wins by 3"), "{text}");
    let teams = Vec::from_iter(ada.client.teams().iter().map(|it| (it.team, it.rank)));
    assert_eq!((teams, ada.client.teams()[0].score), (vec![(1, 1), (0, 2)], 3));
    let rows = ada.client.standings().iter().map(|it| (it.rank, it.seat % 2));
    assert_eq!(Vec::from_iter(rows), [(1, 0), (1, 0), (2, 1)]);
}

#[test]
fn the_best_player_of_the_worse_team_has_its_teams_rank() {
    let mut sim = Sim::new(106, levels::field);
    let [ada, ..] = ["ada", "bob", "cy"].map(|name| sim.join(name, SyncMode::Verified));
    sim.operate(Command::bundle([(1, 3), (2, 6), (3, 4)].map(|it| Node::score(Seat(it.0), it.1))));
    sim.run(ms(1500));
    let rows = sim.client(ada).standings().iter().map(|it| (it.rank, it.seat, it.score));
    assert_eq!(Vec::from_iter(rows), [(1, 3, 4), (1, 1, 3), (2, 2, 6)]);
}

#[test]
fn a_seat_that_is_taken_again_starts_from_nothing_where_the_bank_does_not_score() {
    let mut sim = Sim::new(107, levels::field);
    let [ada, ..] = ["ada", "bob", "cy", "dee"].map(|name| sim.join(name, SyncMode::Verified));
    sim.operate(Command::bundle([Node::grant(Seat(1), 500), Node::score(Seat(1), 7)]));
    sim.line(ada, "/leave");
    let eve = sim.join("eve", SyncMode::Verified);
    sim.run(ms(200));
    let client = sim.client(eve);
    assert_eq!((client.about().unwrap().seat, client.bank(), client.score()), (Seat(1), 0, 0));
}

#[test]
fn no_seat_is_policed_for_the_time_that_resolve_takes() {
    let mut sim = Sim::new(108, |options| {
        levels::field_that_spins(options, 8_000_000);
        options.stopwatch = orebit_runtime::thread_time;
        options.limits.script_time = ms(1);
    });
    let [ada, bob] = ["ada", "bob"].map(|name| sim.join(name, SyncMode::Verified));
    let id = sim.spawn(levels::SCOUT, Seat(1), Pos::new(20, 5));
    sim.client(ada).order(Command::repeat(
        9999,
        Command::bundle([Dir::East, Dir::West].map(|it| Node::go(id, it))),
    ));
    sim.client(bob).upload(wat(IDLE));
    let start = (orebit_runtime::thread_time(), sim.world().tick());
    // Twice as long as a seat could take before it was stopped.
    sim.until(|sim| {
        orebit_runtime::thread_time() > start.0 + ms(100 + sim.world().tick() - start.1)
    });
    sim.run(ms(200));
    assert!(sim.client(ada).waiting() == 1 && sim.game().script(Seat(2)).is_some());
}

#[test]
fn a_puzzle_lets_things_fall_for_a_client_in_each_mode() {
    for sync in [SyncMode::Verified, SyncMode::Predicted, SyncMode::Lockstep] {
        let mut sim = Sim::new(109, |options| {
            options.plan.level = Some(Level::load(&SANDBOX, "undermine").unwrap());
            options.plan.settings.clear();
            options.trusted = true;
        });
        let ada = sim.join("ada", sync);
        let blocks = |sim: &Sim| {
            let known = sim.peers[ada].client.entities().filter(|it| it.owner == Seat::LEVEL);
            known.map(|it| it.at.y).max()
        };
        sim.line(ada, "repeat 3 move east");
        assert_eq!(blocks(&sim), Some(3));
        sim.line(ada, "mine east");
        assert_eq!(blocks(&sim), Some(6));
    }
}
