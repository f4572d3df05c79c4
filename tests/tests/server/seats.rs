//! Seats and worlds, and what is promised to those who hold them.

use orebit_core::abi::{Node, Seat};
use orebit_core::{Playback, Record};
use orebit_protocol::{Cause, Identity, Notice, SyncMode::Verified};
use orebit_runtime::{Level, open_replay};
use orebit_server::{ServerError, bare};

use crate::sim::{IDLE, OPERATOR, SANDBOX, Sim, builtin, ms, stored, wat};
use crate::truth::Picture;

#[test]
fn a_join_and_an_upload_are_acknowledged_only_once_the_log_has_them() {
    let mut sim = Sim::new(40, |_| {});
    sim.disk_time = ms(2000);
    let start = sim.now;
    let ada = sim.join("ada", Verified);
    assert!(
        sim.now >= start + ms(2000) && stored(&sim).contains(&Record::Join(Seat(1), "ada".into()))
    );
    sim.client(ada).upload(wat(IDLE));
    sim.finish(ada);
    assert!(sim.peers[ada].notices.contains(&Notice::Loaded("typed".into())));
    assert!(stored(&sim).iter().any(|record| matches!(record, Record::Load(Seat(1), _))));
}

#[test]
fn what_a_paused_world_acknowledged_outlasts_a_crash() {
    let mut sim = Sim::new(41, |_| {});
    let bob = sim.join("bob", Verified);
    sim.line(OPERATOR, "pause");
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(builtin("miner"));
    sim.finish(ada);
    sim.client(bob).line("/leave");
    sim.until(|sim| sim.peers[bob].goodbye().is_some());
    sim.restart();
    sim.client(OPERATOR).line("resume");
    sim.run(ms(500));
    assert_eq!(sim.game().script(Seat(2)).unwrap().name, "miner");
    assert!(!sim.world().is_present(Seat(1)) && sim.world().fleet(Seat(2)) > 0);
    assert_eq!(sim.peers[bob].goodbye().unwrap().0, Cause::UnknownToken);
    assert!(sim.client(ada).is_live());
}

#[test]
fn a_newcomer_whose_welcome_is_lost_gets_the_same_seat_and_nobody_else_does() {
    let mut sim = Sim::new(42, |_| {});
    let ada = sim.add(Identity::newcomer("ada", None), Verified);
    sim.peers[ada].stalled = true;
    sim.run(ms(1000));
    let thief = sim.join("ADA", Verified);
    assert!(sim.peers[thief].was_told("the name `ADA` is taken"));
    sim.restart();
    sim.peers[ada].stalled = false;
    sim.until(|sim| sim.peers[ada].client.is_live());
    assert_eq!((sim.peers[ada].seat(), sim.world().players().len()), (Seat(1), 1));
}

#[test]
fn a_seat_that_is_given_up_goes_to_a_newcomer_bare() {
    let mut sim = Sim::new(43, |_| {});
    let peers = ["a", "b", "c", "d", "e"].map(|name| sim.join(name, Verified));
    assert!(sim.peers[peers[4]].was_told("every seat is taken"));
    for node in [Node::grant(Seat(2), i32::MAX), Node::grant(Seat(2), 9), Node::score(Seat(2), -5)]
    {
        sim.client(OPERATOR).order(node);
    }
    sim.finish(OPERATOR);
    assert_eq!(sim.client(peers[1]).score(), i64::from(i32::MAX) + 4);
    sim.line(OPERATOR, "/kick B");
    assert_eq!(sim.peers[peers[1]].goodbye().unwrap().0, Cause::Left);
    sim.run(ms(200));
    let heir = sim.join("f", Verified);
    assert_eq!(sim.peers[heir].seat(), Seat(2));
    assert_eq!((sim.client(heir).bank(), sim.client(heir).score()), (0, 0));
}

#[test]
fn a_level_for_so_many_players_waits_for_them_and_ends() {
    let mut sim = Sim::new(44, |options| {
        options.plan.level = Some(Level::load(&SANDBOX, "mining").unwrap());
        options.plan.players = Some(2);
        options.plan.ticks = Some(60);
    });
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(builtin("miner"));
    sim.run(ms(2000));
    assert!(sim.world().tick() == 0 && sim.peers[ada].was_told("1 more player"));
    let [bob, late] = ["bob", "cy"].map(|name| sim.join(name, Verified));
    // It takes longer to send than the countdown lasts.
    sim.client(bob).upload(wat(&format!("{IDLE}{}", " ".repeat(7 << 20))));
    sim.until(|sim| sim.world().tick() > 0);
    assert!(sim.game().script(Seat(2)).is_some());
    assert!(sim.peers[late].was_told("this level makes no more"));
    sim.until(|sim| sim.game().is_over());
    assert_eq!(Picture::of_client(sim.client(ada)), Picture::of_seat(sim.world(), Seat(1)));
    sim.stop();
    assert_eq!(sim.peers[ada].goodbye().unwrap().0, Cause::Over);
    let replay = open_replay(&sim.options.data.join("world.orb")).unwrap();
    assert_eq!(replay.check_whole().and(Playback::new(&replay).unwrap().play_to(60)), Ok(()));
    for _ in 0..2 {
        assert!(matches!(bare::open(&sim.options, sim.instant()), Err(ServerError::Over(_))));
        std::fs::remove_file(sim.options.data.join("snapshot")).ok();
    }
}

#[test]
fn verdicts_that_a_broken_connection_lost_are_repeated_and_nothing_is_done_again() {
    let mut sim = Sim::new(38, |_| {});
    let ada = sim.join("ada", Verified);
    sim.peers[ada].stalled = true;
    sim.client(ada).line("nonsense");
    sim.client(ada).upload(wat(IDLE));
    sim.run(ms(1000));
    sim.reconnect(ada);
    sim.peers[ada].stalled = false;
    sim.run(ms(2000));
    assert!(
        sim.peers[ada].was_told("nonsense")
            && sim.peers[ada].notices.contains(&Notice::Loaded("typed".into()))
    );
    assert_eq!(stored(&sim).iter().filter(|it| matches!(it, Record::Load(Seat(1), _))).count(), 1);
}

#[test]
fn a_removal_is_confirmed_only_once_it_would_outlast_a_crash() {
    let mut sim = Sim::new(37, |_| {});
    let ada = sim.join("ada", Verified);
    let bob = sim.join("bob", Verified);
    sim.client(bob).upload(wat(&format!("{IDLE}{}", " ".repeat(4 << 20))));
    sim.run(ms(100));
    sim.disk_time = ms(500);
    sim.line(OPERATOR, "/stop bob");
    sim.finish(bob);
    assert!(sim.peers[bob].was_told("was refused: the operator stopped it"));
    sim.line(OPERATOR, "/kick ada");
    sim.restart();
    sim.run(ms(100));
    assert_eq!(sim.peers[ada].goodbye().unwrap().0, Cause::UnknownToken);
    assert!(sim.game().script(Seat(2)).is_none());
}

#[test]
fn one_address_cannot_take_every_seat() {
    let mut sim = Sim::new(35, |options| options.plan.settings[0].1 = "168".into());
    sim.address = "192.0.2.1".parse().ok();
    let peers: Vec<usize> = (0..40).map(|name| sim.join(&format!("p{name}"), Verified)).collect();
    assert!(sim.peers[peers[39]].was_told("your address has taken many seats"));
    sim.address = "192.0.2.2".parse().ok();
    sim.join("other", Verified);
    assert_eq!(sim.world().players().len(), 32 + 1);
}

#[test]
fn a_private_world_stays_so_until_it_is_opened() {
    let mut sim = Sim::new(33, |options| options.invite_only = Some(true));
    for (asked, is_let_in) in [(None, false), (Some(false), true), (None, true)] {
        sim.options.invite_only = asked;
        sim.peers.truncate(1);
        sim.restart();
        let peer = sim.join(&format!("p{}", sim.now.as_millis()), Verified);
        assert_eq!(sim.client(peer).is_live(), is_let_in);
    }
}

#[test]
fn the_operators_step_is_confirmed_once_it_is_played() {
    let mut sim = Sim::new(32, |_| {});
    sim.line(OPERATOR, "pause");
    let tick = sim.world().tick();
    sim.line(OPERATOR, "step 150");
    assert_eq!(sim.client(OPERATOR).tick(), tick + 150);
    sim.client(OPERATOR).line("step 1000000");
    sim.run(ms(100));
    sim.line(OPERATOR, "pause");
    assert!(sim.world().tick() < tick + 200);
}

#[test]
fn a_changed_pack_carries_a_world_on_only_with_its_rules_and_settings() {
    let mut sim = Sim::new(29, |options| options.log_scripts = true);
    let pack = Level::load(&SANDBOX, "frontier").unwrap().program.code();
    let change = |sim: &mut Sim, old: &str, new: &str| {
        let mut wasm = pack.wasm().to_vec();
        let path = sim.options.data.with_file_name("pack.wasm");
        for start in 0..wasm.len() - old.len() {
            if wasm[start..].starts_with(old.as_bytes()) {
                wasm[start..][..new.len()].copy_from_slice(new.as_bytes());
            }
        }
        std::fs::write(&path, wasm).unwrap();
        let level = Level::load(&SANDBOX, &format!("{}:frontier", path.display()));
        sim.options.plan.level = Some(level.unwrap());
    };
    sim.stop();
    for (old, new, what) in [("wildlife", "wildcats", "settings"), ("until", "still", "rules")] {
        change(&mut sim, old, new);
        let refusal = bare::open(&sim.options, sim.instant()).err().unwrap().to_string();
        assert!(refusal.contains(&format!("has other {what}")), "{refusal}");
    }
    change(&mut sim, "set-weather", "new-weather");
    sim.restart();
    sim.run(ms(100));
    sim.line(OPERATOR, "new-weather rain");
    sim.run(ms(200));
    assert_eq!(sim.client(OPERATOR).weather().unwrap().name, "rain");
    crate::sync::close_log(&mut sim);
}

#[test]
fn only_the_operator_gives_a_seat_a_new_token_and_the_old_one_is_void_from_then_on() {
    let mut sim = Sim::new(28, |_| {});
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(wat(IDLE));
    sim.line(ada, "/token ada");
    assert!(sim.peers[ada].was_told("only the operator"));
    sim.line(OPERATOR, "/token eve");
    assert!(sim.peers[OPERATOR].was_told("no player is called `eve`"));
    // This one has not had its welcome, and could still ask for it again.
    let bob = sim.add(Identity::newcomer("bob", None), Verified);
    sim.peers[bob].stalled = true;
    sim.run(ms(1000));

    sim.disk_time = ms(500);
    sim.line(OPERATOR, "/token BOB");
    sim.line(OPERATOR, "/token ada");
    assert_eq!(sim.peers[ada].goodbye().unwrap().0, Cause::UnknownToken);
    let token = sim.peers[OPERATOR].notices.iter().find_map(|notice| match notice {
        Notice::Text(text) => text.strip_prefix("the new token of ada: ").map(String::from),
        _ => None,
    });
    sim.restart();
    sim.peers[bob].stalled = false;
    let heir = sim.enter(Identity::Token(token.unwrap()), Verified);
    assert_eq!(sim.peers[heir].seat(), Seat(1));
    assert!(sim.game().script(Seat(1)).is_some());
    assert!(sim.peers[ada].was_told("a new token") && sim.peers[bob].was_told("is taken"));
}

#[test]
#[cfg(unix)]
fn every_file_is_for_its_owner_alone_even_in_a_folder_that_is_open_to_all() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let open_to_all = |path| fs::set_permissions(path, Permissions::from_mode(0o777)).unwrap();
    let mut sim = Sim::new(27, |options| {
        fs::create_dir_all(options.data.join("scripts")).unwrap();
        fs::write(options.data.join("draft"), "left by a crash").unwrap();
        ["", "scripts", "draft"]
            .map(|name| options.data.join(name))
            .into_iter()
            .for_each(open_to_all);
    });
    let modes = |sim: &Sim| -> Vec<u32> {
        let files = orebit_tests::golden::files(&sim.options.data);
        files.iter().map(|path| fs::metadata(path).unwrap().permissions().mode() & 0o777).collect()
    };
    assert_eq!(modes(&sim), [0o600; 5]);
    sim.stop();
    open_to_all(sim.options.data.join("world.orb"));
    sim.restart();
    assert_eq!(modes(&sim), [0o600; 5]);
}
