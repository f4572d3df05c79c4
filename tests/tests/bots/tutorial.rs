//! Every piece of Rust in the tutorial is taken from code that the tests compile.

use orebit_core::{Entrant, Match};
use orebit_ladder::{entrant, plan};

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");
const SOURCES: [&str; 2] =
    [include_str!("tutorial_bot.rs"), include_str!("../../../host/cli/templates/bot/lib.rs")];

/// The lines that matter, without their indentation. A test that needs the reader's own replay
/// is compiled but not run, so its attribute differs.
fn essence(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.filter(|line| !line.starts_with("#[")).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_tutorials_code_is_compiled() {
    let blocks: Vec<_> = TUTORIAL.split("```rust").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let code = essence(block.split_once("```").unwrap().0);
        assert!(SOURCES.iter().any(|source| essence(source).contains(&code)), "not found:\n{code}");
    }
}

#[test]
fn the_tutorials_bot_beats_the_miner() {
    let bot = Entrant::new("mybot", orebit_sdk::link_bot::<crate::tutorial_bot::MyBot>());
    let players = vec![bot, entrant("miner").unwrap()];
    let mut game = Match::start(plan(7).unwrap(), orebit_levels::link(), players).unwrap();
    while !game.is_over() {
        game.step().unwrap();
    }
    let players = game.summary().players;
    assert!(players[0].faults.is_empty() && players[0].score > players[1].score, "{players:?}");
}
