//! The frozen replays that have keyframes.

use orebit_core::{Playback, Replay};
use orebit_runtime::open_replay;
use orebit_tests::golden;

#[test]
fn a_seek_through_a_frozen_keyframe_gives_what_is_written_beside_it() {
    for name in ["keyframes.orb", "clip.orb"] {
        let path = golden::path(name);
        let replay = open_replay(&path).unwrap();
        let mut part = Vec::new();
        replay.write_part_with(replay.last_tick(), &mut part).unwrap();
        assert!(Replay::open(part).unwrap().first_tick() > replay.first_tick());
        let summary = Playback::seek(&replay, replay.last_tick()).unwrap().summary();
        assert_eq!(golden::describe(&summary), golden::notes(&path));
        assert_eq!(summary, golden::play(&replay));
        assert!(!summary.players[2].faults[0].fault.message.is_empty());
    }
}
