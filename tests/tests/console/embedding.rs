//! The embedding examples.

use std::cell::Cell;

use orebit_bot_captain::Captain;
use orebit_core::{Match, Replay};
use orebit_sdk::link_bot;
use orebit_sdk::prelude::*;
use orebit_tests::golden;

use crate::rollback;

const EXAMPLE: &str = include_str!("../../../host/runtime/examples/embed.rs");

#[test]
fn the_example_shows_its_function_in_the_console_and_prints_events() {
    let mut out = Vec::new();
    let replay = Replay::open(crate::embed::play(&mut out).unwrap()).unwrap();
    replay.check_whole().unwrap();
    let out = String::from_utf8(out).unwrap();
    assert!(out.starts_with("distance from:ENTITY to:ENTITY\n  steps between"), "{out}");
    assert!(out.lines().any(|line| line.parse::<u32>().is_ok()), "{out}");
    assert!(out.contains("seat 2 banked"), "{out}");
    assert!(EXAMPLE.lines().count() < 100);
}

#[test]
fn a_match_that_is_rolled_back_on_every_frame_is_recorded_as_the_plain_match() {
    // Past the end of a chunk, so that some rewinds reach into what has been written out. And past
    // the end of the match, so that some take that back.
    const FRAMES: u32 = 620;
    let start = || rollback::start(link_bot::<Captain>()).unwrap();
    let replay = Replay::open(rollback::play(start(), FRAMES).unwrap()).unwrap();
    let mut plain = start();
    while !plain.is_over() {
        let input = rollback::input_on(plain.world().tick() as u32);
        rollback::advance(&mut plain, input).unwrap();
    }
    assert!(plain.world().tick() > 256);
    assert!(plain.summary().teams.iter().any(|team| team.score > 0));
    assert_eq!(golden::play(&replay), plain.summary());
}

thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });

/// From tick 50 it steers by a count that no snapshot has.
struct Leaky;

impl Bot for Leaky {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self
    }

    fn tick(&mut self, game: &Game) {
        let calls = CALLS.replace(CALLS.get() + 1);
        let turn = if game.tick() < 50 { game.tick() as usize } else { calls };
        game.bots().for_each(|bot| _ = bot.go(Dir::ALL[turn % 4]));
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(_: &Game, _: &[u8]) -> Result<Self, String> {
        Ok(Self)
    }
}

#[test]
fn the_sync_test_catches_a_planted_nondeterminism() {
    let play = |frames| rollback::play(rollback::start(link_bot::<Leaky>()).unwrap(), frames);
    assert!(play(45).is_ok());
    let error = play(60).unwrap_err();
    assert!(
        matches!(error.downcast_ref(), Some(ggrs::GgrsError::MismatchedChecksum { .. })),
        "{error}"
    );
}

#[test]
fn a_clone_plays_on_by_itself_and_a_snapshot_moves_a_match_to_another_thread() {
    fn is_send<T: Send>(_: &T) {}
    let play =
        |game: &mut Match, input| (0..30).for_each(|_| rollback::advance(game, input).unwrap());
    let mut game = rollback::start(link_bot::<Captain>()).unwrap();
    is_send(&game);
    play(&mut game, 2);
    let snapshot = game.snapshot().unwrap();
    let mut other = game.try_clone().unwrap();
    play(&mut other, 4);
    play(&mut game, 3);
    assert_ne!(other.world().hash(), game.world().hash());

    let elsewhere = std::thread::spawn(move || {
        let mut game = rollback::start(link_bot::<Captain>()).unwrap();
        game.rewind(&snapshot).unwrap();
        play(&mut game, 3);
        game.summary()
    });
    assert_eq!(elsewhere.join().unwrap(), game.summary());
}
