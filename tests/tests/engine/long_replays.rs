//! The frozen replays that have keyframes.

use orebit_core::abi::{Command, EntityId, Node, Queue};
use orebit_core::{Match, Playback, Replay, Sender};
use orebit_runtime::{Bot, Level, Recorder, open_replay};
use orebit_tests::golden;

use crate::SANDBOX;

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

#[test]
#[ignore = "it writes frozen files, which must not change once they have been released"]
fn record_the_frozen_keyframes() {
    let module = |name: &str| golden::path("modules").join(name).display().to_string();
    let level = Level::load(&SANDBOX, &module("level.wasm")).unwrap();
    let bots = ["bot.wasm", "bot.wasm", "bot.wasm,panic_at=50"];
    let entrants = bots.map(|bot| Bot::load(&SANDBOX, &module(bot)).unwrap().entrant());
    let mut game = Match::start(level.plan(5).ticks(100), level.script(), entrants.into()).unwrap();
    let mut recorder = Recorder::start(&game, Vec::new(), true).unwrap();
    // It fails, and takes next to no room, but is work enough for keyframes.
    let flood = Command::bundle(vec![Node::despawn(EntityId(1)); 9000]);
    while !game.is_over() {
        game.submit(Sender::Operator, Queue::Tick, flood.nodes()).unwrap();
        game.step().unwrap();
        recorder.record(&game).unwrap();
    }
    let (whole, mut clip) = (recorder.finish().unwrap(), Vec::new());
    Replay::open(whole.clone()).unwrap().cut(60..=95, true, &mut clip).unwrap();
    golden::record("keyframes.orb", whole);
    golden::record("clip.orb", clip);
}
