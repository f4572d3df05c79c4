//! Released tournament databases. Their built-in levels and bots are other builds than this release's.

use serde_json::Value;

use crate::support::Folder;

pub const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden");
const AS_BEGUN: &str =
    "miner wanderer restless.wat --set size=24 --set creatures=0 --ticks 120 --db league.db";

pub fn copy(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        let bytes = std::fs::read(format!("{GOLDEN}/{name}")).unwrap();
        folder.write(
            name.trim_start_matches("tournament/").trim_start_matches("uninitialized/"),
            bytes,
        );
    }
    folder
}

/// A later release may add fields, and a rating's last digits depend on the system's maths library.
pub fn agrees(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, then)| agrees(&now[name], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| agrees(now, then))
        }
        _ => {
            now == then
                || now.as_f64().zip(then.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-9)
        }
    }
}

#[track_caller]
pub fn assert_gives(folder: &Folder, words: &str, notes: &str) {
    let then = std::fs::read(format!("{GOLDEN}/tournament/{notes}.json")).unwrap();
    let now = folder.json(&format!("tournament {words}"));
    assert!(agrees(&now, &serde_json::from_slice(&then).unwrap()), "{now:#}");
}

#[test]
fn it_gives_the_same_standings_and_its_replays_verify() {
    let folder = copy(&["tournament/league.db"]);
    assert_gives(&folder, "--db league.db --html league.html", "two-games");
    let replays: Vec<_> = std::fs::read_dir(folder.path("league-replays")).unwrap().collect();
    assert_eq!(replays.len(), 6);
    for replay in replays {
        folder.ok(&format!("verify league-replays/{}", replay.unwrap().file_name().display()));
    }
}

#[test]
fn the_command_that_began_it_resumes_it() {
    let folder = copy(&["tournament/league.db", "restless.wat"]);
    assert!(folder.ok(&format!("tournament {AS_BEGUN}")).err.contains("played now: 0;"));
    assert_gives(&folder, &format!("{AS_BEGUN} --games 4"), "four-games");
    folder.refuses(&format!("tournament {AS_BEGUN} --set size=32"), &["--set size=24"]);
}

#[test]
fn it_resumes_with_no_other_file() {
    let folder = copy(&["tournament/league.db"]);
    folder.refuses(&format!("tournament {AS_BEGUN}"), &["`restless` has changed", "--resume"]);
    assert_gives(&folder, "--resume --db league.db --games 4", "four-games");
    let fewer = folder.ok("tournament --resume --db league.db --games 2").err;
    assert!(fewer.contains("only 2 of each pairing's 4 games now count"), "{fewer}");
    folder.refuses("tournament --resume --db league.db --players 4", &["--players 2"]);
    folder.refuses("tournament --resume --db missing.db", &["no tournament here"]);
    assert_eq!(folder.run("tournament --resume --db league.db --ticks 5").code, Some(2));
}

#[test]
fn games_in_which_bots_were_unloaded_stay_as_they_were_until_the_limit_is_longer() {
    let folder = copy(&["tournament/unloaded.db"]);
    assert_gives(&folder, "--resume --db unloaded.db --time-limit 0.2", "unloaded");
    let again = folder.json("tournament --resume --db unloaded.db");
    let counts =
        ["decided_by_clock", "decided_by_log"].map(|it| again[it].as_array().unwrap().len());
    assert_eq!(counts, [0, 2]);
}

#[test]
fn a_newcomer_of_a_later_interface_changes_no_stored_game() {
    let folder = copy(&["tournament/league.db", "restless.wat"]);
    let said = folder.ok(&format!("tournament idle {AS_BEGUN}")).err;
    assert!(said.contains("played now: 6; found in the database: 6"), "{said}");
    assert_gives(&folder, AS_BEGUN, "two-games");
    folder.refuses(&format!("tournament {AS_BEGUN} --set revision=2"), &["no setting `revision`"]);
    folder.refuses(&format!("tournament {AS_BEGUN} --seats ABAB"), &["with --seats AB:"]);
}

#[test]
fn a_tournament_of_teams_on_a_map_resumes_with_no_other_file() {
    let folder = copy(&["tournament/flags.db"]);
    assert_gives(&folder, "--db flags.db", "flags-two-games");
    let as_begun = "captain sprinter --level flags --db flags.db";
    assert!(folder.ok(&format!("tournament {as_begun}")).err.contains("played now: 0;"));
    assert_gives(&folder, "--resume --db flags.db --games 4", "flags-four-games");
}

#[test]
fn a_gauntlet_resumes_as_one() {
    let folder = copy(&["tournament/gauntlet.db"]);
    assert_gives(&folder, "--resume --db gauntlet.db --games 4", "gauntlet-four-games");
}

#[test]
fn a_later_revision_of_the_rules_is_reported_on_but_not_played() {
    let folder = altered(r#""1\.1\.1""#, r#""1.9.1""#);
    folder.ok("tournament --db league.db");
    for words in ["--resume --db league.db", AS_BEGUN] {
        folder.refuses(&format!("tournament {words}"), &["newer release", "revision 1.9.1"]);
    }
}

/// A copy of the database in which one word has become another of the same length.
fn altered(old: &str, new: &str) -> Folder {
    let folder = copy(&["tournament/league.db", "restless.wat"]);
    let pattern = regex::bytes::Regex::new(old).unwrap();
    folder.write("league.db", pattern.replace_all(&folder.read("league.db"), new.as_bytes()));
    folder
}

#[test]
fn a_damaged_module_is_refused() {
    let folder = altered("orebit_v1", "Orebit_v1");
    folder.refuses("tournament --resume --db league.db", &["damaged", "lost the module"]);
}

#[test]
fn a_setting_that_the_stored_level_lacks_is_refused() {
    let folder = altered(r#""bots","3""#, r#""crew","3""#);
    folder.refuses(&format!("tournament {AS_BEGUN} --set bots=2"), &["no setting `bots`"]);
}

#[test]
fn what_the_first_release_stored_goes_on_without_initialize() {
    let files = ["orb", "db", "wat"].map(|ending| format!("uninitialized/unstarted.{ending}"));
    let folder = copy(&files.each_ref().map(String::as_str));
    let says = |words: &str| folder.ok(&format!("debug {words} --seat 1")).out;
    folder.ok("verify unstarted.orb --rerun");
    assert!(says("unstarted.orb").contains("[1] cold"));

    folder.ok("tournament --resume --db unstarted.db --games 4 --html old.html");
    let replays = folder.list("old-replays");
    assert_eq!(replays.len(), 4);
    for replay in replays {
        assert!(says(&format!("old-replays/{replay} --bot unstarted.wat")).contains("[1] cold"));
    }

    folder.ok("run unstarted.wat --ticks 2 --out new.orb");
    assert!(says("new.orb").contains("[1] warm"));
}
