//! What is kept in the repository as bytes.

use std::path::Path;
use std::process::Command;

use orebit_core::{Playback, Rerun};
use orebit_runtime::{open_replay, recorded_program};

use crate::SANDBOX;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// If this fails, the world or the meter behaves differently. Find out why before anything else.
#[test]
fn the_golden_replays_play_and_rerun_to_their_recorded_hashes() {
    let files = std::fs::read_dir(Path::new(ROOT).join("tests/golden"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "orb")).collect();
    assert!(files.len() >= 3);
    for path in files {
        let replay = open_replay(&path).unwrap();
        let mut playback = Playback::new(&replay).unwrap();
        assert_eq!(
            replay.check_whole().and(playback.play_to(replay.last_tick())),
            Ok(()),
            "{path:?}"
        );
        let mut rerun = Rerun::new(&replay, |_, script| {
            Ok(recorded_program(&SANDBOX, &replay, script)?.script())
        })
        .unwrap();
        while rerun.step(&mut ()).unwrap_or_else(|error| panic!("{path:?}: {error}")) {}
        assert_eq!(rerun.game().summary(), playback.summary(), "{path:?}");
    }
}

#[test]
fn the_committed_modules_were_built_from_todays_sources() {
    let output = Command::new("bash").arg("bots/sources-hash").current_dir(ROOT).output().unwrap();
    let recorded =
        std::fs::read(Path::new(ROOT).join("host/runtime/builtins/sources.hash")).unwrap();
    assert!(
        output.status.success() && output.stdout == recorded,
        "the modules are stale: run bots/build"
    );
}
