//! `fork`, `diff`, and a `verify` that fails.

use orebit_core::{Playback, Record, Replay, ReplayWriter};

use crate::support::Folder;

fn recorded() -> Folder {
    let folder = Folder::new();
    folder.ok("run foreman wanderer --seed 3 --ticks 120 --out m.orb");
    folder
}

#[test]
fn a_fork_with_the_same_bot_gives_the_originals_hashes() {
    let folder = recorded();
    for at in [0, 61, 120] {
        let fork = folder.json(&format!("fork m.orb --at {at} --bot 1=foreman --out f.orb"));
        assert_eq!(fork["hash"], folder.json("replay m.orb")["hash"]);
        assert_eq!(folder.json("diff m.orb f.orb")["same"], true);
    }
}

#[test]
fn a_fork_with_another_bot_parts_on_the_next_tick_and_diff_says_how() {
    let folder = recorded();
    let fork = folder.json("fork m.orb --at 40 --bot 2=miner --out f.orb");
    assert!(
        fork["players"][1]["name"] == "miner" && fork["players"][1]["score"].as_i64() > Some(0),
        "{fork}"
    );
    assert_eq!(folder.json("verify f.orb --rerun")["players"], fork["players"]);
    let diff = folder.run("diff m.orb f.orb");
    assert_eq!(diff.code, Some(1));
    for part in
        ["first differ at tick 41", "command: seat 2 gives `move #", "seat 2's bot #", " against "]
    {
        assert!(diff.out.contains(part), "{}", diff.out);
    }
    folder.ok("fork f.orb --at 80 --bot 2=idle --out f.orb");
    folder.ok("verify f.orb --rerun");
}

#[test]
fn diff_tells_other_seeds_and_lengths_apart() {
    let folder = recorded();
    for (options, expected) in [
        ("--seed 4 --ticks 120", "the seed is 3 against 4"),
        ("--seed 3 --ticks 9", "the last tick is 120 against 9"),
    ] {
        folder.ok(&format!("run foreman wanderer {options} --out other.orb"));
        let diff = folder.run("diff m.orb other.orb");
        assert!(
            diff.code == Some(1) && diff.out.contains("tick 0") && diff.out.contains(expected),
            "{diff:?}"
        );
    }
}

#[test]
fn a_fork_that_cannot_be_made_says_why() {
    let folder = recorded();
    folder.refuses("fork m.orb --at 121 --bot 1=idle", &["the last tick is 120"]);
    folder.refuses("fork m.orb --at 5 --bot 3=idle", &["no seat 3", "1 to 2"]);
    folder.refuses("fork m.orb --at 5 --bot idle", &["SEAT=BOT"]);
    folder.refuses("fork m.orb --at 5 --bot 1=miner,speed=9", &["speed"]);
}

#[test]
fn a_failing_verify_exits_1_and_names_its_tick() {
    let folder = recorded();
    let forge = |name: &str, change: fn(&mut Record)| {
        let replay = Replay::open(folder.read("m.orb")).unwrap();
        let (mut playback, mut writer) = (
            Playback::new(&replay).unwrap(),
            ReplayWriter::new(replay.header(), replay.meter(), false),
        );
        while playback.step().unwrap() {
            let mut log = playback.log().clone();
            if log.tick == 77 {
                log.records.iter_mut().for_each(change);
            }
            writer.record(&log);
        }
        folder.write(name, writer.finish());
    };
    forge("hash.orb", |record| {
        if let Record::Step(hash) = record {
            *hash ^= 1
        }
    });
    forge("fuel.orb", |record| {
        if let Record::Call { fuel, .. } = record {
            *fuel += 1
        }
    });
    folder.ok("verify fuel.orb");
    for (words, cause) in [("verify hash.orb", "state hash"), ("verify fuel.orb --rerun", "fuel")] {
        let ran = folder.run(words);
        assert!(
            ran.code == Some(1) && ran.out.contains("fails at tick 77") && ran.out.contains(cause),
            "{ran:?}"
        );
    }
}
