//! The harness on replays.

use std::path::{Path, PathBuf};

use orebit_bot_idle::Idle;
use orebit_bot_miner::Miner;
use orebit_core::{Match, ReplayWriter};
use orebit_harness::Review;
use orebit_ladder::{entrant, plan};
use orebit_sdk::prelude::*;

/// Forty ticks of `wanderer` against a miner with a parameter, and the last hash.
fn record(folder: &Path, second: &str) -> (PathBuf, u64) {
    let players = ["wanderer", second].map(|bot| entrant(bot).unwrap()).into();
    let mut game =
        Match::start(plan(4).unwrap().ticks(40), orebit_levels::link(), players).unwrap();
    let mut writer = ReplayWriter::new(game.header(), orebit_runtime::METER_VERSION, false);
    writer.record(game.log());
    while !game.is_over() {
        game.step().unwrap();
        writer.record(game.log());
    }
    let path = folder.join("match.orb");
    std::fs::write(&path, writer.finish()).unwrap();
    (path, game.world().hash())
}

#[test]
fn the_recorded_bot_gives_the_recorded_orders_and_another_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let (path, hash) = record(folder.path(), "miner,return_at=200");
    let mut review = Review::open::<Miner>(&path, 2).unwrap();
    review.run_to(25).unwrap();
    assert_eq!(review.tick(), 25);
    review.run_to_end().unwrap();
    assert_eq!((review.first_difference(), review.world().hash()), (None, hash));

    let mut review = Review::open::<Idle>(&path, 1).unwrap();
    review.run_to_end().unwrap();
    assert_eq!(review.first_difference().map(|difference| difference.tick), Some(1));
}

struct Fragile;

impl Bot for Fragile {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self
    }

    fn tick(&mut self, game: &Game) {
        assert!(game.tick() < 30, "{} bots", game.bots().count());
    }
}

#[test]
#[should_panic = "the bot panicked on tick 30: 3 bots"]
fn a_panic_fails_the_test_with_its_tick() {
    let folder = tempfile::tempdir().unwrap();
    Review::open::<Fragile>(record(folder.path(), "idle").0, 1).unwrap().run_to_end().unwrap();
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (path, junk) = (record(folder.path(), "idle").0, folder.path().join("junk.orb"));
    std::fs::write(&junk, "not a replay at all").unwrap();
    let open = |path: &Path, seat| Review::open::<Idle>(path, seat);
    for (error, file, cause) in [
        (open(&folder.path().join("none.orb"), 1).unwrap_err(), "none.orb", "os error 2"),
        (open(&junk, 1).unwrap_err(), "junk.orb", "replay"),
        (open(&path, 3).unwrap_err(), "match.orb", "seats run from 1 to 2"),
        (open(&path, 1).unwrap().run_to(41).unwrap_err(), "match.orb", "40"),
    ] {
        let text = error.to_string();
        assert!(text.split_once(file).is_some_and(|(_, rest)| rest.contains(cause)), "{text}");
    }
}
