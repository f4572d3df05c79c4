//! `/trace` in `orebit join`, and `orebit debug` on what it saves.

use serde_json::{Value, json};

use super::joining::{objects, pipe};
use super::server::{Server, until};
use crate::debugging::stepper;
use crate::support::Folder;

/// It logs `word`, and traps on the call with this number.
fn counter(word: &str, traps_at: u32) -> String {
    let count = format!(
        "(i32.store (i32.const 56) (i32.add (i32.load (i32.const 56)) (i32.const 1)))
        (if (i32.eq (i32.load (i32.const 56)) (i32.const {traps_at})) (then unreachable))"
    );
    stepper(word, 2, &count)
}

/// Plays a bot until it has faulted, and leaves the trace in `my.trace`.
fn trace_a_fault(folder: &Folder, traps_at: u32) -> (Server, String, Value) {
    let server = Server::create(folder, "--rate 200");
    folder.write("bot.wat", counter("hello", traps_at));
    let ada = format!("{} --name ada", server.url);
    assert_eq!(pipe(folder, &format!("{ada} --bot bot.wat"), "").code, Some(0));
    let due = server.metric("orebit_tick") + u64::from(traps_at) + 20;
    until("the bot faults", || server.metric("orebit_tick") > due);
    let ran = pipe(folder, &format!("{ada} --json"), "/unload\n/trace my.trace\n");
    let saved = objects(&ran).into_iter().find(|it| it["kind"] == "trace");
    (server, ada, saved.unwrap_or_else(|| panic!("{ran:?}")))
}

#[test]
fn a_player_saves_a_trace_and_debug_runs_it_to_the_same_fault() {
    let folder = Folder::new();
    let (server, _, saved) = trace_a_fault(&folder, 450);
    assert!(server.metric("orebit_trace_memory_bytes") > 0);
    server.close();
    let run = &saved["runs"][0];
    assert_eq!(
        json!([saved["file"], run["fault"], run["fresh"]]),
        json!(["my.trace", "trap", false])
    );

    let found = folder.json("debug my.trace --profile fuel.svg");
    assert_eq!((&found["runs"], &found["difference"]), (&saved["runs"], &Value::Null));
    assert_eq!(found["faults"][0]["tick"], run["last_tick"]);
    assert_eq!(found["logs"][0], json!({"tick": run["first_tick"], "text": "hello"}));
    assert_eq!((&found["calls"], &found["profile"][1]["name"]), (&found["ticks"], &json!("tick")));
    let logged = folder.json("debug world/world.orb --seat 1 --bot bot.wat");
    assert_eq!(found["faults"][0], logged["faults"][0]);

    let ran = folder.ok("debug my.trace --seat 1 --bot bot.wat");
    assert!(ran.out.ends_with("It does what the trace recorded.\n"), "{ran:?}");
    folder.write("fixed.wat", counter("hello", 0));
    let ran = folder.run("debug my.trace --bot fixed.wat");
    assert!(
        ran.err.contains("--bot cannot run ticks") && ran.err.contains("saved memory"),
        "{ran:?}"
    );
    folder.refuses("debug my.trace --seat 2", &["my.trace", "seat 1"]);
    folder.refuses("debug world/world.orb", &["--seat"]);
    folder.refuses("run idle --ticks 1 --out my.trace", &["it is a trace"]);
    folder.write("half.trace", &folder.read("my.trace")[..5000]);
    folder.refuses("debug half.trace", &["half.trace", "cut off"]);
}

#[test]
fn a_fix_runs_on_a_trace_that_begins_with_the_bots_start() {
    let folder = Folder::new();
    let (server, _, saved) = trace_a_fault(&folder, 30);
    server.close();
    folder.write("fixed.wat", counter("fixed", 0));
    let ran = folder.run("debug my.trace --bot fixed.wat");
    let tick = &saved["runs"][0]["last_tick"];
    let ending =
        format!("on tick {tick}:\n  it gives:        no fault\n  the trace has:   a trap fault\n");
    assert!(
        ran.code == Some(1) && ran.out.ends_with(&ending) && ran.out.contains("] fixed"),
        "{ran:?}"
    );
}

#[test]
fn a_trace_takes_the_place_only_of_a_trace() {
    let folder = Folder::new();
    let (server, ada, _) = trace_a_fault(&folder, 5);
    folder.write("notes.txt", "mine");
    let ran = pipe(&folder, &ada, "/trace notes.txt\n/trace my.trace\n/trace\n");
    assert!(ran.code == Some(2) && ran.err.contains("line 1: notes.txt"), "{ran:?}");
    assert!(ran.out.contains("orebit debug my.trace"), "{ran:?}");
    assert_eq!(folder.read("notes.txt"), b"mine");
    let unnamed = folder.list("").into_iter().find(|name| name.starts_with("bot-")).unwrap();
    assert_eq!(folder.read(&unnamed), folder.read("my.trace"));

    let ran = pipe(&folder, &format!("{} --name bob", server.url), "/trace none.trace\n");
    assert!(ran.code == Some(2) && ran.err.contains("there is no trace"), "{ran:?}");
    assert!(!folder.path("none.trace").exists());
    server.close();
}
