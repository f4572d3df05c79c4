//! The embedding example.

use orebit_core::Replay;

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
