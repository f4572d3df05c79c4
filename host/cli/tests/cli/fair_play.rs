//! No entrant gains by stalling or by flooding the log, and `verify` tells who really played.

use serde_json::{Value, json};

use crate::support::Folder;

/// Burns the hard cap on every call, and so scores nothing, as `idle` does.
const SPINNER: &str = r#"(module (memory (export "memory") 1) (func (export "tick") (loop br 0)))"#;
/// Sends 32,000 failing orders a tick, with ids that do not compress.
const FLOODER: &str = r#"(module
    (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
    (memory (export "memory") 16) (global $id (mut i64) (i64.const 1))
    (data (i32.const 0) "\30\00\00\00\00\7d")
    (func (export "tick") (local $at i32)
        (loop $again
            (local.set $at (i32.add (local.get $at) (i32.const 32)))
            (global.set $id (i64.mul (global.get $id) (i64.const 6364136223846793005)))
            (i32.store (local.get $at) (i32.const 3))
            (i64.store offset=8 (local.get $at) (global.get $id))
            (br_if $again (i32.lt_u (local.get $at) (i32.const 1024000))))
        (drop (call $submit (i32.const 0) (i32.const 0) (i32.const 1024032)))))"#;
const SMALL: &str = "--set size=24 --set creatures=0 --seed 1";

fn with_cheats() -> Folder {
    let folder = Folder::new();
    folder.write("spinner.wat", SPINNER);
    folder.write("flooder.wat", FLOODER);
    folder
}

fn standing(results: &Value, name: &str, fields: &[&str]) -> Value {
    let standings = results["standings"].as_array().unwrap();
    let one = standings.iter().find(|one| one["name"] == name).unwrap();
    fields.iter().map(|&field| one[field].clone()).collect()
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn a_staller_loses_by_the_clock_in_every_report_until_a_longer_limit_plays_again() {
    let folder = with_cheats();
    let words = format!("tournament spinner.wat idle --db t --games 2 --ticks 400 {SMALL}");
    let ran = folder.ok(&format!("{words} --time-limit 0.1 --csv t.csv --html t.html"));
    assert_eq!(ran.out.matches("Decided by the clock: ").count(), 2, "{}", ran.out);
    assert!(ran.out.contains("spinner used the most of 100ms, and was unloaded after tick"));
    assert_eq!(text(&folder, "t.html").matches("Decided by the clock: ").count(), 3);
    let csv = text(&folder, "t.csv").replace('"', "");
    assert!(csv.lines().next().unwrap().ends_with(",decided_by_clock,decided_by_log"), "{csv}");
    assert!(csv.lines().skip(1).all(|row| row.ends_with(",2,0")), "{csv}");

    let results = folder.json("tournament --db t");
    let fields = ["wins", "draws", "losses", "unscored", "decided_by_clock"];
    assert_eq!(standing(&results, "spinner", &fields), json!([0, 0, 2, 0, 2]));
    assert_eq!(standing(&results, "idle", &fields), json!([2, 0, 0, 0, 2]));
    assert_eq!(results["decided_by_clock"][0]["unloaded"], json!(["spinner"]));
    for replay in std::fs::read_dir(folder.path("t-replays")).unwrap() {
        let name = replay.unwrap().file_name();
        let checked = folder.json(&format!("verify t-replays/{}", name.display()));
        assert_eq!((&checked["ticks"], &checked["outside_commands"]), (&json!(400), &json!(1)));
    }

    assert!(folder.ok(&format!("{words} --time-limit 0.1")).err.contains("played now: 0"));
    let again = folder.json(&format!("{words} --time-limit 300"));
    assert_eq!(standing(&again, "spinner", &fields), json!([0, 2, 0, 0, 0]));
    assert!(folder.ok(&format!("{words} --time-limit 400")).err.contains("played now: 0"));
}

#[test]
fn a_staller_loses_a_comparison_even_if_the_level_outlasts_the_limit_too() {
    let folder = with_cheats();
    let words = format!("compare spinner.wat idle --games 2 {SMALL} --time-limit 0.1 --ticks");
    let found = folder.json(&format!("{words} 1000000000"));
    assert_eq!((&found["losses"], &found["clock_losses"]), (&json!(2), &json!([2, 0])));
    assert_eq!((&found["unfinished_pairs"], &found["worst_losses"]), (&json!(0), &json!([])));
    let said = folder.ok(&format!("{words} 400")).out;
    assert!(
        said.contains("2 games decided by the clock (spinner.wat lost 2, idle lost 0)"),
        "{said}"
    );
    assert_eq!(folder.json(&format!("{words} 1"))["draws"], 2);
}

#[test]
fn a_side_loses_by_the_clock_or_the_log_whichever_of_its_seats_it_was() {
    let folder = with_cheats();
    let words = format!("tournament flooder.wat idle --db t --games 2 --seats ABBA {SMALL}");
    let results = folder.json(&words);
    assert_eq!(
        standing(&results, "flooder", &["games", "losses", "decided_by_log"]),
        json!([2, 2, 2])
    );
    assert_eq!(results["decided_by_log"][0]["unloaded"], json!(["flooder"]));

    let words = "compare spinner.wat idle --level flags --games 2 --time-limit 0.5 --ticks 1000000";
    let found = folder.json(words);
    assert_eq!((&found["losses"], &found["clock_losses"]), (&json!(2), &json!([2, 0])));
}

#[test]
fn a_slow_level_leaves_its_game_unscored_and_blames_no_bot() {
    let folder = Folder::new();
    let words = "tournament idle idle --db t --games 1 --set size=128 --set creatures=200 \
        --ticks 1000000000 --time-limit";
    let results = folder.json(&format!("{words} 0.05"));
    assert_eq!((&results["games"], &results["decided_by_clock"]), (&json!(0), &json!([])));
    assert_eq!(results["unfinished"][0]["reason"], "the level passed the limit of 50ms");
    assert!(folder.ok(&format!("{words} 0.05")).err.contains("played now: 0"));
    assert!(folder.ok(&format!("{words} 0.06")).err.contains("played now: 1"));
}

#[test]
fn a_flooder_loses_for_good_and_adds_little_to_the_database() {
    let folder = with_cheats();
    let words = format!("tournament flooder.wat idle --db t --games 2 {SMALL}");
    let said = folder.ok(&words).out;
    assert!(
        said.contains("flooder passed its share of the log, and was unloaded after tick 4"),
        "{said}"
    );
    let results = folder.json(&format!("{words} --time-limit 400"));
    let fields = ["losses", "decided_by_log", "decided_by_clock"];
    assert_eq!(standing(&results, "flooder", &fields), json!([2, 2, 0]));
    assert!(folder.ok(&format!("{words} --time-limit 500")).err.contains("played now: 0"));
    assert!(folder.read("t").len() < 2 * (2 << 20), "{}", folder.read("t").len());
}

#[test]
fn verify_says_what_came_from_no_script() {
    let folder = Folder::new();
    folder.ok("run miner idle --seed 7 --ticks 20 --out plain.orb");
    assert_eq!(folder.json("verify plain.orb --rerun --scripts-only")["outside_commands"], 0);

    folder.write("commands", "move north\nmine\nmove south");
    let mut console = folder.command("console idle --seed 7 --out typed.orb");
    console.stdin(std::fs::File::open(folder.path("commands")).unwrap());
    assert!(console.output().unwrap().status.success());
    assert_eq!(folder.json("verify typed.orb --rerun")["outside_commands"], 3);
    let said = folder.ok("verify typed.orb --rerun").out;
    assert!(
        said.contains("scripts alone did not play it") && said.ends_with("): 3 commands\n"),
        "{said}"
    );
    assert_eq!(folder.run("verify typed.orb --scripts-only").code, Some(1));

    folder.ok("fork plain.orb --at 5 --bot 2=miner --out fork.orb");
    let refused = folder.run("verify fork.orb --scripts-only");
    assert_eq!(refused.code, Some(1));
    assert!(refused.out.contains("seat 2 (miner): 1 script swapped"), "{refused:?}");

    let tour = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden/tour.orb");
    folder.write("tour.orb", std::fs::read(tour).unwrap());
    let operator = &folder.json("verify tour.orb")["outside"][0];
    assert_eq!(operator["seat"], 0);
    assert!(operator["level_calls"].as_u64() > Some(0) && operator["commands"].as_u64() > Some(0));
}
