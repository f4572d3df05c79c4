//! A recording follows its match back to an earlier tick.

use orebit_core::abi::*;
use orebit_core::*;
use proptest::prelude::*;

use crate::scripts::*;
use crate::stage::{self, BOT};

/// A level with no memory, and so nothing to save.
struct Stateless(Box<dyn Script>);

fn level() -> Box<dyn Script> {
    let spawn = vec![Node::spawn(BOT, Seat(1), Pos::new(0, 0), 0, 0)];
    let tape = vec![vec![(Sender::Level, spawn)]];
    Box::new(Stateless(taped(&stage::rules(4, 4), &tape, Sender::Level, Seen::default())))
}

impl Script for Stateless {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        self.0.run(entry, call)
    }

    fn reset(&mut self) {}

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(&mut self, _: &[u8]) -> Result<(), HostError> {
        Ok(())
    }

    fn fresh(&self) -> Option<Box<dyn Script>> {
        Some(level())
    }
}

pub fn start() -> (Match, ReplayWriter) {
    let game =
        Match::start(Plan::new(&spec(), 1), level(), vec![Entrant::unscripted("me")]).unwrap();
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    writer.try_record(game.log()).unwrap();
    (game, writer)
}

/// Plays a tick that leaves a state of its own for each `mark`.
fn step(game: &mut Match, mark: i32) {
    game.submit(Sender::Operator, Queue::Tick, &[Node::score(Seat(1), mark)]).unwrap();
    game.step().unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_replay_is_of_the_match_as_it_finally_went(
        legs in prop::collection::vec((prop_oneof![1..9, 200..400], prop_oneof![0..9usize, 0..600usize], any::<[bool; 2]>()), 1..6),
    ) {
        let (mut game, mut writer) = start();
        let mut history = vec![(game.snapshot().unwrap(), game.world().hash())];
        for ((ticks, back, [finishes, flushes]), mark) in legs.into_iter().zip(1..) {
            for _ in 0..ticks {
                step(&mut game, mark);
                writer.try_record(game.log()).unwrap();
                history.push((game.snapshot().unwrap(), game.world().hash()));
            }
            if finishes {
                game.finish().unwrap();
                writer.try_record(game.log()).unwrap();
            }
            if flushes {
                writer.flush();
            }
            history.truncate(history.len().saturating_sub(back).max(1));
            game.rewind(&history.last().unwrap().0).unwrap();
        }
        writer.try_record(game.log()).unwrap();
        let bytes = writer.finish();
        prop_assert_eq!(replayed_hashes(&bytes), Ok(history.iter().map(|it| it.1).collect()));
        prop_assert_eq!(rerun(&bytes, |_| level()), Ok(game.summary()));

        let replay = Replay::open(bytes).unwrap();
        let mut playback = Playback::new(&replay).unwrap();
        playback.play_to(replay.last_tick() / 2).unwrap();
        let mut resumed = Playback::resume(&replay, &playback.checkpoint(None)).unwrap();
        while resumed.step().unwrap() {}
        prop_assert_eq!(resumed.summary(), game.summary());
    }
}

#[test]
fn a_short_rewind_leaves_the_bytes_of_a_plain_match() {
    let bytes = |rewinds: bool| {
        let (mut game, mut writer) = start();
        for _ in 0..20 {
            if rewinds {
                let snapshot = game.snapshot().unwrap();
                step(&mut game, 99);
                writer.try_record(game.log()).unwrap();
                game.rewind(&snapshot).unwrap();
            }
            step(&mut game, 1);
            writer.try_record(game.log()).unwrap();
        }
        writer.finish()
    };
    assert!(bytes(true) == bytes(false));
}

#[test]
fn a_tick_that_does_not_follow_from_a_recorded_one_is_refused() {
    let (mut game, mut writer) = start();
    let mut other = game.try_clone().unwrap();
    step(&mut game, 1);
    writer.try_record(game.log()).unwrap();
    step(&mut other, 2);
    step(&mut other, 2);
    assert_eq!(writer.try_record(other.log()), Err(RecordError::OtherMatch(1)));
    step(&mut other, 2);
    assert_eq!(writer.try_record(other.log()), Err(RecordError::Gap(2)));
    assert_eq!(replayed_hashes(&writer.finish()).unwrap().pop(), Some(game.world().hash()));
}

#[test]
fn a_rewind_that_fails_leaves_the_match_as_it_was() {
    let (mut game, _) = start();
    let snapshot = game.snapshot().unwrap();
    game.load(Seat::LEVEL, Entrant::new("another", level())).unwrap();
    step(&mut game, 1);
    assert!(game.rewind(&snapshot).unwrap_err().to_string().contains("replaced since"));
    assert_eq!(game.rewind(b"junk"), Err(SnapshotError::Unusable));
    assert_eq!(game.world().tick(), 1);
}

#[test]
fn a_rewind_to_the_finish_leaves_the_replay_finished() {
    let (mut game, mut writer) = start();
    step(&mut game, 1);
    writer.try_record(game.log()).unwrap();
    game.finish().unwrap();
    writer.try_record(game.log()).unwrap();
    let snapshot = game.snapshot().unwrap();
    game.rewind(&snapshot).unwrap();
    writer.try_record(game.log()).unwrap();
    assert_eq!(rerun(&writer.finish(), |_| level()), Ok(game.summary()));
}
