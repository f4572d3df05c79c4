//! `run`, `replay`, `verify` and `check`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{EMPTY_BOT, Folder};

#[test]
fn a_match_gives_the_same_bytes_twice_and_verifies() {
    let folder = Folder::new();
    let result = folder.json("run miner wanderer --seed 7 --out m.orb");
    let shown = folder.ok("run miner wanderer --seed 7 --out again.orb --threads 2");
    assert_eq!(folder.read("m.orb"), folder.read("again.orb"));
    assert_eq!(
        (&result["level"], &result["seed"], &result["ticks"]),
        (&json!("mining"), &json!("7"), &json!(500))
    );
    let [miner, wanderer] = [0, 1].map(|seat| &result["players"][seat]);
    assert_eq!(
        (&miner["name"], &miner["rank"], &wanderer["rank"]),
        (&json!("miner"), &json!(1), &json!(2))
    );
    assert!(
        miner["score"].as_i64() > Some(0)
            && miner["fuel"].as_u64() > Some(0)
            && miner["faults"] == json!([])
    );
    for part in
        ["+-----", "rank  seat  bot", result["hash"].as_str().unwrap(), "Replay saved to again.orb"]
    {
        assert!(shown.out.contains(part), "{}", shown.out);
    }
    for command in ["replay m.orb", "replay m.orb --at 500", "verify m.orb", "verify m.orb --rerun"]
    {
        let again = folder.json(command);
        for field in ["level", "seed", "ticks", "hash", "bot_ticks", "players"] {
            assert_eq!(again[field], result[field], "{command}: {field}");
        }
    }
    let start = folder.json("replay m.orb --at 0");
    assert_eq!((&start["ticks"], &start["bot_ticks"]), (&json!(0), &json!(0)));
}

#[test]
fn with_no_arguments_it_plays_a_demo() {
    let folder = Folder::new();
    let result = folder.json("run");
    assert_eq!(result["players"].as_array().unwrap().len(), 2);
    assert_eq!(
        folder.json(&format!("verify {}", result["replay"].as_str().unwrap()))["hash"],
        result["hash"]
    );
}

#[test]
fn bot_ticks_ties_and_the_largest_seed_are_reported_exactly() {
    let folder = Folder::new();
    folder.write("empty.wat", EMPTY_BOT);
    let result = folder.json(
        "run empty.wat IDLE --set bots=5 --set creatures=0 --ticks 20 --seed 18446744073709551615",
    );
    assert_eq!(
        (&result["bot_ticks"], &result["seed"]),
        (&json!(200), &json!("18446744073709551615"))
    );
    let players = result["players"].as_array().unwrap();
    assert!(
        players
            .iter()
            .map(|player| (player["name"].as_str(), player["rank"].as_u64()))
            .eq([(Some("empty"), Some(1)), (Some("idle"), Some(1))])
    );
}

#[test]
fn no_earlier_replay_is_overwritten_unless_it_is_named() {
    let folder = Folder::new();
    folder.write("mining-1.orb", "precious");
    let paths = [(); 2].map(|()| folder.json("run idle --seed 1 --ticks 1")["replay"].clone());
    assert_eq!(paths, ["mining-1-2.orb", "mining-1-3.orb"]);
    for mistake in ["idle --set size=1", "miner,speed=9", "nobody"] {
        folder.refuses(&format!("run {mistake} --out mining-1.orb"), &[]);
    }
    assert_eq!(folder.read("mining-1.orb"), b"precious");
    folder.ok("run idle --seed 1 --ticks 1 --out mining-1.orb");
    assert_eq!(folder.read("mining-1.orb"), folder.read("mining-1-2.orb"));
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    let folder = Folder::new();
    folder.write("text.wasm", "hello");
    folder.write("broken.wat", "(module (func");
    folder.write("tickless.wat", r#"(module (memory (export "memory") 1))"#);
    folder.write(
        "nosy.wat",
        EMPTY_BOT.replace("(module", r#"(module (import "env" "clock" (func))"#),
    );
    folder.write("empty.wat", EMPTY_BOT);
    folder.ok("run idle --ticks 5 --out m.orb");
    let cases: &[(&str, &[&str])] = &[
        ("run missing.wasm", &["missing.wasm"]),
        ("run text.wasm", &["text.wasm", "WebAssembly"]),
        ("run broken.wat", &["broken.wat"]),
        ("run tickless.wat", &["tickless.wat", "tick`"]),
        ("run nosy.wat", &["nosy.wat", "clock"]),
        ("check nosy.wat", &["nosy.wat", "clock"]),
        ("run minor", &["`minor`", "idle, wanderer, miner, foreman, raider"]),
        ("run miner,return_at", &["return_at", "NAME=VALUE"]),
        ("run miner,return_at=soon", &["return_at", "soon"]),
        ("run idle --level mine", &["`mine`", "mining"]),
        ("run idle --level empty.wat", &["empty.wat", "is a bot"]),
        ("run idle --level missing.wasm:maze", &["missing.wasm"]),
        ("run idle --level frontier", &["--ticks"]),
        ("run idle --set sise=9", &["`sise`", "size, bots, creatures"]),
        ("run idle --set size=5000", &["size", "4096"]),
        ("run idle --set size", &["KEY=VALUE"]),
        ("run idle idle idle idle idle", &["at most 4"]),
        ("run empty.wat --out empty.wat", &["empty.wat", "will not overwrite"]),
        ("run idle --out nowhere/m.orb", &["nowhere/m.orb"]),
        ("replay missing.orb", &["missing.orb"]),
        ("replay m.orb --at 6", &["m.orb", "the last tick is 5"]),
        ("verify text.wasm", &["text.wasm", "not an Orebit replay"]),
    ];
    for (words, parts) in cases {
        folder.refuses(words, parts);
    }
}

#[test]
fn a_cut_off_a_damaged_and_a_newer_replay_each_get_their_own_message() {
    let folder = Folder::new();
    folder.ok("run wanderer --seed 1 --out m.orb --no-scripts");
    let whole = folder.read("m.orb");
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    folder.write("cut.orb", &whole[..whole.len() - 100]);
    folder.write("damaged.orb", changed(whole.len() / 2));
    folder.write("newer.orb", changed(8));
    folder.refuses("verify cut.orb", &["cut.orb", "cut off after tick 255"]);
    for command in ["verify", "replay"] {
        folder.refuses(&format!("{command} damaged.orb"), &["damaged.orb", "is damaged"]);
        folder.refuses(&format!("{command} newer.orb"), &["newer.orb", "newer release"]);
    }
    let shown = folder.ok("replay cut.orb");
    assert!(
        shown.err.starts_with("warning: cut.orb") && shown.out.contains("tick 255"),
        "{shown:?}"
    );
    assert_eq!(folder.json("replay cut.orb"), folder.json("replay m.orb --at 255"));
}

#[test]
fn a_fault_is_part_of_the_result_and_its_text_stays_text() {
    let folder = Folder::new();
    let bot = r#"(module (import "orebit_v1" "log" (func $log (param i32 i32)))
        (import "orebit_v1" "panic" (func $panic (param i32 i32)))
        (memory (export "memory") 1) (data (i32.const 0) "\1b[2Jsecret\c2\9b\n")
        (func (export "tick") (call $log (i32.const 0) (i32.const 13)) (call $panic (i32.const 0) (i32.const 13))))"#;
    folder.write("\x1b[1m.wat", bot);
    let ran = folder.ok("run \x1b[1m.wat miner --ticks 25 --seed 1 --out m.orb");
    let as_json = folder.ok("replay m.orb --json");
    assert!(
        ![&ran.out, &ran.err, &as_json.out].iter().any(|text| text.contains(['\x1b', '\u{9b}'])),
        "{ran:?}"
    );
    assert!(
        ran.err.contains(r"[1 seat 1] \u{1b}[2Jsecret\u{9b}\n")
            && ran.err.contains("faulted on tick 1 (panic)"),
        "{}",
        ran.err
    );
    let faults = |file: &str| {
        folder.json(&format!("replay {file}"))["players"][0]["faults"].as_array().unwrap().clone()
    };
    assert!(faults("m.orb").iter().map(|fault| fault["tick"].as_u64()).eq([1, 11, 21].map(Some)));
    assert_eq!(faults("m.orb")[0]["message"], "\x1b[2Jsecret\u{9b}\n");
    folder.ok("verify m.orb --rerun");

    folder.ok("run \x1b[1m.wat miner --ticks 25 --seed 1 --out bare.orb --no-scripts");
    assert_eq!(
        (&faults("bare.orb")[0]["kind"], &faults("bare.orb")[0]["message"]),
        (&json!("panic"), &json!(""))
    );
    assert_eq!(
        orebit_core::Replay::open(folder.read("m.orb")).unwrap().without_scripts(),
        folder.read("bare.orb")
    );
    folder.ok("verify bare.orb");
    folder.refuses("verify bare.orb --rerun", &["bare.orb", "without its scripts"]);
}

#[test]
fn built_ins_can_be_rerun_from_a_replay_without_scripts() {
    let folder = Folder::new();
    folder.ok("run miner,return_at=300 wanderer --ticks 50 --out m.orb --no-scripts");
    assert_eq!(folder.json("verify m.orb --rerun")["verified"], true);
}

#[test]
fn check_reports_size_imports_and_exports() {
    let folder = Folder::new();
    folder.write("empty.wat", EMPTY_BOT);
    let report = folder.json("check empty.wat");
    assert_eq!((&report["imports"], &report["exports"]), (&json!([]), &json!(["memory", "tick"])));
    assert!(report["bytes"].as_u64() > Some(8) && folder.ok("check miner").out.contains("submit"));
    folder.write(
        "deep.wat",
        EMPTY_BOT.replace(
            r#""tick")"#,
            &format!(r#""tick") {}{}"#, "(loop ".repeat(33), ")".repeat(33)),
        ),
    );
    folder.refuses("check deep.wat", &["deep.wat", "loop depth"]);
}

#[test]
fn check_takes_a_pack_or_one_of_its_levels() {
    let folder = Folder::new();
    folder.write("pack.wasm", include_bytes!("../../../runtime/builtins/levels.wasm"));
    let out = folder.ok("check pack.wasm").out;
    assert!(out.starts_with("pack.wasm is a valid level pack\n  levels:  mining, "), "{out}");
    for words in ["check maze", "check pack.wasm:maze"] {
        assert_eq!(folder.json(words)["levels"], json!(["maze"]));
    }
    assert_eq!(folder.json("check miner")["levels"], json!(null));
    folder.refuses("check pack.wasm:moon", &["no level `moon`"]);
    folder.write("half.wat", EMPTY_BOT.replace("tick", "levels"));
    folder.refuses("check half.wat", &["`configure`, which a level pack must have"]);
    folder.write("neither.wat", EMPTY_BOT.replace("tick", "tock"));
    folder.refuses("check neither.wat", &["`tick`, which a bot must have"]);
}

#[test]
fn an_interrupted_run_keeps_its_ticks() {
    let folder = Folder::new();
    let chatty = r#"(import "orebit_v1" "log" (func (param i32 i32))) (memory (export "memory") 1)
        (func (export "tick") (call 0 (i32.const 0) (i32.const 0)))"#;
    folder.write("chatty.wat", format!("(module {chatty})"));
    let mut command = folder.command("run chatty.wat --ticks 1000000000 --out m.orb");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("[1 seat 1]"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let last = lines.last().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    let ticks = &folder.json("verify m.orb")["ticks"];
    assert!(last.contains(&format!("interrupted after tick {ticks};")), "{last}");
}

#[test]
fn rusts_traps_for_memory_and_stack_are_explained() {
    let folder = Folder::new();
    let cases = [
        ("$alloc::alloc::handle_alloc_error unreachable", "ran out of memory"),
        ("$mybot::plan (drop (i32.load (i32.const -1)))", "the stack overflowed"),
    ];
    for (function, hint) in cases {
        folder.write(
            "bot.wat",
            EMPTY_BOT.replace(r#""tick"))"#, &format!(r#""tick") (call 1)) (func {function})"#)),
        );
        let ran = folder.ok("run bot.wat --ticks 1");
        assert!(ran.err.contains(hint), "{ran:?}");
    }
}
