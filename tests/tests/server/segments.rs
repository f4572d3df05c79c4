//! The log as a chain of segments: what a restart reads, what is kept, damage, backups and repairs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use orebit_core::{Replay, write_mark};
use orebit_protocol::SyncMode::Verified;
use orebit_runtime::{older_segments, open_replay, segment_name};
use orebit_server::{Keep, Options, Origin, back_up, check_folder, repair};
use orebit_tests::golden;

use crate::sim::{SANDBOX, Sim, builtin, ms};

/// A world of several segments, in which a bot mines.
fn world(seed: u64, set_up: impl FnOnce(&mut Options)) -> Sim {
    let mut sim = Sim::new(seed, |options| {
        options.segment_bytes = 3000;
        set_up(options);
    });
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(builtin("miner"));
    sim.run(ms(40_000));
    // The newest segment has several writes.
    sim.until(|sim| log(&sim.options.data).last_tick() > newest(sim).first_tick() + 40);
    sim
}

fn log(folder: &Path) -> Replay {
    open_replay(folder).unwrap()
}

fn newest(sim: &Sim) -> Replay {
    Replay::open(fs::read(sim.options.data.join("world.orb")).unwrap()).unwrap()
}

fn older(sim: &Sim) -> Vec<PathBuf> {
    let ticks = older_segments(&sim.options.data).unwrap();
    ticks.into_iter().map(|tick| sim.options.data.join(segment_name(tick))).collect()
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn assert_carries_on(sim: &mut Sim) {
    sim.restart();
    let tick = sim.world().tick();
    sim.until(|sim| sim.peers[1].client.is_live() && sim.world().tick() > tick + 100);
    let summary = sim.game().summary();
    sim.stop();
    let played = golden::play(&log(&sim.options.data));
    assert_eq!(
        (played.ticks, &played.players[0].name),
        (summary.ticks + 1, &summary.players[0].name)
    );
}

#[test]
fn the_chain_is_the_whole_world_and_each_segment_a_replay() {
    let mut sim = world(60, |options| options.log_scripts = true);
    sim.restart();
    sim.run(ms(10_000));
    sim.stop();
    let whole = open_replay(&sim.options.data.join("world.orb")).unwrap();
    let played = golden::play(&whole);
    assert_eq!(golden::rerun(&whole, |wasm| SANDBOX.load(wasm).unwrap().script()), played);
    assert!(older(&sim).len() > 3 && played.players[0].score > 0);
    let mut next_tick = 0;
    for segment in older(&sim).iter().map(|path| log(path)).chain([newest(&sim)]) {
        assert_eq!((segment.first_tick(), segment.check_whole()), (next_tick, Ok(())));
        next_tick = golden::play(&segment).ticks + 1;
    }
    assert_eq!(next_tick, played.ticks + 1);

    fs::remove_file(&older(&sim)[2]).unwrap();
    let error = log(&sim.options.data).check_all().unwrap_err().to_string();
    assert!(error.contains("are missing, which end world-000"), "{error}");
}

#[test]
fn a_restart_needs_only_the_newest_segment() {
    let mut sim = world(61, |_| {});
    sim.kill();
    older(&sim).iter().for_each(|path| fs::write(path, "not read").unwrap());
    let tick = newest(&sim).last_tick();
    sim.restart();
    assert_eq!((sim.opening.origin, sim.opening.tick), (Origin::Snapshot, tick));
    fs::remove_file(sim.options.data.join("snapshot")).unwrap();
    sim.restart();
    assert_eq!((sim.opening.origin, sim.opening.tick), (Origin::Log, tick));
    assert_eq!(sim.game().script(sim.peers[1].seat()).unwrap().name, "miner");
}

#[test]
fn keeping_a_size_bounds_the_log() {
    let mut sim = world(62, |options| options.keep = Keep::Bytes(40_000));
    let mut sizes = Vec::new();
    for _ in 0..60 {
        sim.run(ms(1000));
        sizes.push(log(&sim.options.data).size());
    }
    assert!(sizes.iter().all(|size| (25_000..=40_000).contains(size)), "{sizes:?}");
    assert!(log(&sim.options.data).first_tick() > 500);
    assert_carries_on(&mut sim);
}

#[test]
fn keeping_an_age_drops_what_was_written_before_it() {
    let mut sim = world(63, |options| {
        options.segment_bytes = u64::MAX;
        options.keep = Keep::Age(Duration::from_secs(30));
    });
    sim.kill();
    let segments = older(&sim);
    assert!(segments.len() >= 4, "a quiet world must start segments too");
    for path in &segments[..2] {
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    }
    sim.options.keep = Keep::All;
    sim.restart();
    assert_eq!(older(&sim), segments);
    sim.options.keep = Keep::Age(Duration::from_secs(1800));
    sim.restart();
    assert_eq!(older(&sim), segments[2..]);
}

#[test]
fn a_damaged_last_write_is_set_aside() {
    let damages: [fn(&mut Vec<u8>); 5] = [
        |log| log.iter_mut().rev().skip(20).take(10).for_each(|byte| *byte ^= 0x5a),
        |log| log.iter_mut().rev().take(60).for_each(|byte| *byte = 0),
        |log| log.iter_mut().rev().skip(50).take(50).for_each(|byte| *byte = 0),
        |log| log.extend([0xa7; 5000]),
        |log| log.truncate(log.len() - 1),
    ];
    let mut sim = world(64, |_| {});
    sim.options.segment_bytes = u64::MAX;
    let path = sim.options.data.join("world.orb");
    for (damage, number) in damages.into_iter().zip(1..) {
        sim.kill();
        let tick = newest(&sim).last_tick();
        edit(&path, damage);
        let damaged = fs::read(&path).unwrap();
        sim.restart();
        let name = format!("set-aside-{number}");
        assert!(sim.opening.warnings[0].ends_with(&name), "{:?}", sim.opening.warnings);
        assert!((tick - 16..=tick).contains(&sim.opening.tick));
        let aside = fs::read(sim.options.data.join(name)).unwrap();
        let kept = damaged.strip_suffix(&aside[..]).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(kept));
        sim.run(ms(3000));
    }
    assert_carries_on(&mut sim);
}

#[test]
fn damage_further_back_is_refused_untouched_and_can_be_repaired() {
    let mut sim = world(65, |_| {});
    sim.kill();
    let (path, whole) = (sim.options.data.join("world.orb"), newest(&sim));
    edit(&path, |log| {
        let last_write = (0..log.len()).rfind(|&at| log[at..].starts_with(&write_mark(at as u64)));
        log[last_write.unwrap() - 10] ^= 1;
    });
    let damaged = fs::read(&path).unwrap();
    let error = sim.try_restart().unwrap_err().to_string();
    assert!(error.contains("fails its checksum") && error.contains("`orebit repair`"), "{error}");
    let copy = sim.options.data.with_extension("copy");
    assert!(back_up(&sim.options.data, &copy).unwrap_err().to_string().contains("`orebit repair`"));
    assert!(!copy.exists() && fs::read(&path).unwrap() == damaged);

    let repaired = repair(&sim.options.data, &copy).unwrap();
    let [(ticks, folder)] = &repaired.runs[..] else { panic!("{repaired:?}") };
    assert!(
        *ticks.start() == 0 && (whole.first_tick() - 1..whole.last_tick()).contains(ticks.end())
    );
    assert_eq!((folder, &*repaired.damage[0].0), (&copy, "world.orb"));
    sim.options.data = copy;
    assert_carries_on(&mut sim);
}

#[test]
fn a_repair_keeps_the_latest_world_and_puts_what_is_before_a_gap_apart() {
    let mut sim = world(66, |_| {});
    sim.stop();
    let last_tick = newest(&sim).last_tick();
    let segments = older(&sim);
    let [lost, kept] = [1, 2].map(|number| log(&segments[number]).first_tick());
    fs::write(&segments[1], "all gone").unwrap();
    edit(&sim.options.data.join("world.orb"), |log| log[..40].fill(0));
    let copy = sim.options.data.with_extension("copy");
    let repaired = repair(&sim.options.data, &copy).unwrap();
    let apart = copy.join(format!("until-{}", lost - 1));
    assert_eq!(repaired.runs, [(kept..=last_tick, copy.clone()), (0..=lost - 1, apart.clone())]);
    assert_eq!(golden::play(&log(&apart)).ticks, lost - 1);
    sim.options.data = copy;
    assert_carries_on(&mut sim);
}

#[test]
fn a_backup_of_a_running_world_verifies_and_carries_on_with_its_bots_memories() {
    let mut sim = world(67, |_| {});
    let copy = sim.options.data.with_extension("copy");
    let (tick, hash) = sim.stored_tick;
    assert_eq!(back_up(&sim.options.data, &copy).unwrap().runs, [(0..=tick, copy.clone())]);
    assert!(back_up(&sim.options.data, &copy).unwrap_err().to_string().contains("there already"));
    assert_eq!((log(&copy).check_whole(), golden::play(&log(&copy)).hash), (Ok(()), hash));
    sim.run(ms(5000));
    sim.options.data = copy;
    sim.restart();
    assert_eq!((sim.opening.origin, sim.opening.tick), (Origin::Snapshot, tick));
    assert_carries_on(&mut sim);
}

#[test]
fn a_stop_on_any_tick_round_the_start_of_a_segment_leaves_a_whole_log() {
    let mut sim = Sim::new(68, |options| options.segment_bytes = 1);
    for ticks in [0, 1, 2, 3, 0, 0, 17, 18, 19, 20] {
        (0..ticks).for_each(|_| sim.tick());
        let tick = sim.world().tick();
        sim.stop();
        let log = log(&sim.options.data);
        assert_eq!((log.check_whole(), golden::play(&log).ticks), (Ok(()), tick + 1));
        sim.restart();
    }
    assert!(older(&sim).len() > 5);
}

#[test]
fn zeros_over_many_writes_are_refused_if_the_snapshot_shows_them() {
    let mut sim = Sim::new(69, |_| {});
    sim.run(ms(20_000));
    sim.stop();
    edit(&sim.options.data.join("world.orb"), |log| {
        log.iter_mut().rev().take(3000).for_each(|it| *it = 0)
    });
    let error = sim.try_restart().unwrap_err().to_string();
    assert!(error.contains("was written") && error.contains("`orebit repair`"), "{error}");
}

#[test]
fn a_repair_loses_no_tick_to_segments_that_have_lost_their_keyframes() {
    let mut sim = world(70, |_| {});
    sim.stop();
    let whole = golden::play(&log(&sim.options.data));
    let mut segments = older(&sim).split_off(2);
    segments.push(sim.options.data.join("world.orb"));
    segments.iter().for_each(|path| edit(path, |log| log[1500..1510].fill(0xee)));
    let copy = sim.options.data.with_extension("copy");
    assert_eq!(repair(&sim.options.data, &copy).unwrap().runs, [(0..=whole.ticks, copy.clone())]);
    assert_eq!(golden::play(&log(&copy)), whole);
    sim.options.data = copy;
    assert_carries_on(&mut sim);
}

#[test]
fn a_folder_that_cannot_be_served_is_neither_sound_nor_backed_up() {
    let mut sim = world(71, |_| {});
    sim.stop();
    let data = sim.options.data.clone();
    let module = golden::files(&data.join("scripts")).remove(0);
    let old_log = fs::read(&older(&sim)[1]).unwrap();
    for (path, bytes, cause) in [
        (module, b"junk".to_vec(), ".wasm: it is damaged"),
        (data.join("seats.json"), b"{".to_vec(), "seats.json: it is damaged"),
        (data.join("world.orb"), old_log, "it starts no later than world-"),
    ] {
        check_folder(&data).unwrap();
        let sound = fs::read(&path).unwrap();
        fs::write(&path, bytes).unwrap();
        for result in [check_folder(&data), back_up(&data, &data.with_extension("copy")).map(drop)]
        {
            assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
        }
        fs::write(&path, sound).unwrap();
    }
}
