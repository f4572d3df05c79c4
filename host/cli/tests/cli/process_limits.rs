//! A process with little address space or stack gives the usual results.
#![cfg(target_os = "linux")]

use serde_json::{Value, json};

use crate::support::{Folder, Ran};
use crate::tournaments::SHORT;

pub const TIGHT: &str = "ulimit -v 12582912; ulimit -s 256; export RUST_MIN_STACK=262144";
/// Recurses for ever, with values that stay on the machine's stack across each call.
pub const RECURSER: &str = r#"(module (memory (export "memory") 1)
    (func $down (result i64) (i64.load (i32.const 0)) (i64.load (i32.const 8))
        (i64.load (i32.const 16)) (i64.load (i32.const 24)) (i64.load (i32.const 32))
        (i64.load (i32.const 40)) (i64.load (i32.const 48)) (i64.load (i32.const 56)) (call $down)
        i64.add i64.xor i64.add i64.xor i64.add i64.xor i64.add i64.xor)
    (func (export "tick") (drop (call $down))))"#;
/// Grows by 20 MiB a tick, faults if that loses a byte, and at its limit reads past the end.
const GROWER: &str = r#"(module (memory (export "memory") 1) (data (i32.const 0) "\2a")
    (func (export "tick")
        (if (i32.lt_s (memory.grow (i32.const 320)) (i32.const 0))
            (then (drop (i32.load (i32.mul (memory.size) (i32.const 65536))))))
        (if (i32.ne (i32.load (i32.const 0)) (i32.const 42)) (then unreachable))))"#;

fn with_bots() -> Folder {
    let folder = Folder::new();
    folder.write("recurser.wat", RECURSER);
    folder.write("grower.wat", GROWER);
    folder
}

fn limited(folder: &Folder, words: &str) -> Value {
    let mut command = folder.command_after(TIGHT, &format!("{words} --json"));
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.code, Some(0), "{words}: {ran:?}");
    serde_json::from_str(ran.out.lines().next().unwrap()).unwrap()
}

#[test]
fn a_match_gives_the_same_replay() {
    let folder = with_bots();
    let words =
        "run miner miner recurser.wat grower.wat --seed 1 --ticks 30 --threads 4 --out m.orb";
    let usual = folder.json(words);
    let replay = folder.read("m.orb");
    let first_fault = |seat: usize| &usual["players"][seat]["faults"][0];
    assert_eq!(first_fault(2)["kind"], "stack");
    assert_eq!((&first_fault(3)["kind"], &first_fault(3)["tick"]), (&json!("trap"), &json!(4)));
    assert_eq!(limited(&folder, words), usual);
    assert!(folder.read("m.orb") == replay);
    for words in ["verify m.orb --rerun", "debug m.orb --seat 3"] {
        assert_eq!(limited(&folder, words), folder.json(words));
    }
}

#[test]
fn a_tournament_and_a_comparison_give_the_same_results() {
    let folder = with_bots();
    let terms = format!("--games 4 --seed 1 --threads 8 {SHORT}");
    let words = format!("tournament miner recurser.wat grower.wat {terms} --db");
    assert_eq!(limited(&folder, &format!("{words} a")), folder.json(&format!("{words} b")));
    let words = format!("compare recurser.wat miner {terms}");
    assert_eq!(limited(&folder, &words), folder.json(&words));
}
