//! `orebit debug`, and what `run` says of a bot that goes wrong.

use crate::support::Folder;

/// A bot that logs `word` and orders its first entity in direction `dir`, after `extra`. The tick
/// is at address 64.
pub fn stepper(word: &str, dir: u8, extra: &str) -> String {
    format!(
        r#"(module
  (import "orebit_v1" "observe" (func $observe (param i32 i32) (result i32)))
  (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
  (import "orebit_v1" "log" (func $log (param i32 i32)))
  (memory (export "memory") 17)
  (data (i32.const 0) "\01\0{dir}") (data (i32.const 32) "{word}")
  (func $"</text><b>x;y 12" (param $left i32)
    (loop $again (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))
  (func $tick (export "tick")
    (drop (call $observe (i32.const 64) (i32.const 1048576)))
    (call $log (i32.const 32) (i32.const {}))
    {extra}
    (i64.store (i32.const 8)
      (i64.load offset=112 (i32.mul (i32.load offset=24 (i32.const 64)) (i32.const 24))))
    (drop (call $submit (i32.const 0) (i32.const 0) (i32.const 32)))))"#,
        word.len()
    )
}

pub fn on_tick(tick: u32, code: &str) -> String {
    format!("(if (i32.eq (i32.load (i32.const 64)) (i32.const {tick})) (then {code}))")
}

#[test]
fn one_seats_bot_is_enough_for_its_log() {
    let folder = Folder::new();
    folder.write("a.wat", stepper("mine", 2, ""));
    folder.write("b.wat", stepper("theirs", 2, ""));
    folder.ok("run a.wat b.wat --ticks 3 --out whole.orb");
    folder.ok("run a.wat b.wat --ticks 3 --out bare.orb --no-scripts");
    for words in ["debug whole.orb --seat 1", "debug bare.orb --seat 1 --bot a.wat"] {
        let out = folder.ok(words).out;
        assert!(out.starts_with("[1] mine\n[2] mine\n[3] mine\na (seat 1): 3 calls"), "{out}");
    }
    assert_eq!(folder.json("debug whole.orb --seat 2")["logs"][2]["text"], "theirs");
    folder.refuses("debug bare.orb --seat 1", &["without its scripts", "--bot"]);
    folder.refuses("debug whole.orb --seat 3", &["seat 3"]);
    folder.refuses("debug whole.orb --seat 1 --bot miner,x=1", &["x"]);
    folder.refuses(
        "debug whole.orb --seat 1 --profile ./whole.orb",
        &["--profile will not overwrite"],
    );
}

#[test]
fn a_changed_bot_shows_its_first_different_command() {
    let folder = Folder::new();
    folder.write("old.wat", stepper("", 2, ""));
    folder
        .write("new.wat", stepper("", 2, &on_tick(7, "(i32.store8 (i32.const 1) (i32.const 3))")));
    folder.ok("run old.wat --ticks 20 --out m.orb");
    let ran = folder.run("debug m.orb --seat 1 --bot new.wat");
    assert_eq!(ran.code, Some(1), "{ran:?}");
    let (_, difference) = ran.out.split_once("first differ on tick 7:").unwrap();
    let (new, old) = difference.split_once("the replay has").unwrap();
    assert!(new.contains("south") && old.contains("east"), "{difference}");
    let found = folder.run("debug m.orb --seat 1 --bot new.wat --json").out;
    let found: serde_json::Value = serde_json::from_str(&found).unwrap();
    let [bot, replay] = ["bot", "replay"].map(|side| found["difference"][side].as_str().unwrap());
    assert!(bot.starts_with("move #") && replay.ends_with(" east"), "{found}");
}

#[test]
fn a_profile_adds_up_is_the_same_each_time_and_keeps_names_as_text() {
    let folder = Folder::new();
    folder.write("a.wat", stepper("", 2, r#"(call $"</text><b>x;y 12" (i32.const 9000))"#));
    let fuel = folder.json("run a.wat --ticks 5 --out m.orb")["players"][0]["fuel"].as_u64();
    let [first, second] = [(); 2].map(|()| {
        let found = folder.json("debug m.orb --seat 1 --profile f.svg");
        (found, String::from_utf8(folder.read("f.svg")).unwrap())
    });
    assert_eq!(first, second);
    let (functions, svg) = (first.0["profile"].as_array().unwrap(), first.1);
    assert_eq!(functions.iter().map(|function| function["own"].as_u64()).sum::<Option<_>>(), fuel);
    assert_eq!(functions[0]["name"], "</text><b>x;y 12");
    assert_eq!(functions[1]["total"].as_u64(), fuel);
    assert!(svg.contains("&lt;b&gt;x\u{37e}y\u{a0}12 (") && !svg.contains("<b>"), "{svg}");
    assert!(folder.ok("debug m.orb --seat 1 --profile f.svg").out.contains("100.0%"));
}

#[test]
fn run_says_why_commands_came_late_or_failed() {
    let folder = Folder::new();
    let burn = on_tick(2, r#"(call $"</text><b>x;y 12" (i32.const 5000000))"#);
    folder.write("slow.wat", stepper("", 2, &burn));
    let err = folder.ok("run slow.wat --ticks 200 --seed 1 --out m.orb").err;
    let warnings: Vec<_> = err.lines().filter(|line| line.starts_with("warning: slow")).collect();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains("1 call(s) came late") && warnings[0].contains("fuel"));
    assert!(warnings[1].contains("actions failed; move: "), "{warnings:?}");
    assert!(folder.ok("debug m.orb --seat 1").out.contains("200 ticks, 1 late, 0 fault(s)"));
    assert_eq!(folder.json("debug m.orb --seat 1")["late_calls"], 1);
    folder.write("quick.wat", stepper("", 2, ""));
    assert!(folder.run("debug m.orb --seat 1 --bot quick.wat").out.contains(" 0 late"));
    assert!(!folder.ok("run miner --ticks 50 --seed 1").err.contains("warning"));
}
