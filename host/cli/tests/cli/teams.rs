//! Teams in reports, and `--seats` in comparisons and tournaments.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::tournaments::SHORT;

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// Runs every tool on `m.orb`, a demo of `flags`.
pub fn check_tools(folder: &Folder) {
    let played = folder.json("replay m.orb");
    let verified = folder.json("verify m.orb --rerun");
    let forked = folder.json("fork m.orb --at 4 --bot 3=captain --out same.orb");
    for field in ["hash", "teams", "values", "outcome"] {
        assert_eq!([&verified[field], &forked[field]], [&played[field]; 2], "{field}");
    }
    assert_eq!(folder.json("diff m.orb same.orb")["same"], true);
    folder.ok("fork m.orb --at 1 --bot 3=idle --out other.orb");
    folder.ok("verify other.orb --rerun");
    let diff = folder.run("diff m.orb other.orb");
    assert!(diff.code == Some(1) && diff.out.contains("command: seat 3"), "{diff:?}");
    let debugged = folder.json("debug m.orb --seat 4");
    assert_eq!((&debugged["team"], &debugged["difference"]), (&json!("blue"), &json!(null)));
}

#[test]
fn reports_go_by_team() {
    let folder = Folder::new();
    let words = "run idle sprinter idle sprinter --level flags --set captures=2 --seed 1";
    let result = folder.json(words);
    let teams = json!([
        {"name": "red", "seats": [1, 3], "score": 0, "rank": 2},
        {"name": "blue", "seats": [2, 4], "score": 2, "rank": 1},
    ]);
    assert_eq!(result["teams"], teams);
    assert_eq!(column(&result["players"], "team"), json!(["red", "blue", "red", "blue"]));
    assert_eq!(column(&result["players"], "rank"), json!([2, 1, 2, 1]));
    assert_eq!(result["outcome"]["winning_team"], "blue");
    assert_eq!(column(&result["values"], "seat"), json!([1, 2, 3, 4, null]));
    assert_eq!(result["values"][4], json!({"name": "captures-to-win", "seat": null, "value": 2}));

    let shown = folder.ok(words).out;
    let table = shown.lines().skip_while(|line| !line.starts_with("rank")).skip(1).take(6);
    let starts = |row: &str| row[..22].split_whitespace().collect::<Vec<_>>().join(" ");
    let rows = ["1 team blue", "2 sprinter", "4 sprinter", "2 team red", "1 idle", "3 idle"];
    assert_eq!(table.map(starts).collect::<Vec<_>>(), rows);
    for part in ["\ncaptures-to-win: 2\n", "Outcome: won by team blue", "~ water"] {
        assert!(shown.contains(part), "{shown}");
    }
    assert!(!shown.contains(" ore"), "{shown}");

    folder.ok("run --level flags --seed 1 --out m.orb");
    check_tools(&folder);
}

#[test]
fn a_bot_whose_acts_are_refused_is_told_the_levels_reason() {
    // Has its first entity use verb 0 where it stands. In `tower`, that is `push`.
    let bot = r#"(module
        (import "orebit_v1" "observe" (func $observe (param i32 i32) (result i32)))
        (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
        (memory (export "memory") 1) (data (i32.const 0) "\07")
        (func (export "tick")
            (drop (call $observe (i32.const 64) (i32.const 60000)))
            (i64.store (i32.const 8) (i64.load (i32.const FIRST)))
            (drop (call $submit (i32.const 0) (i32.const 0) (i32.const 32)))))"#;
    use orebit_core::abi::{ObservationHeader, PlayerRecord};
    let first = 64 + size_of::<ObservationHeader>() + size_of::<PlayerRecord>();
    let folder = Folder::new();
    folder.write("pusher.wat", bot.replace("FIRST", &first.to_string()));
    let said = folder.ok("run pusher.wat --level tower --ticks 5").err;
    assert!(said.contains("act: it goes only east or west (5)"), "{said}");
}

#[test]
fn the_console_plays_a_puzzle_and_takes_the_operators_orders_into_the_replay() {
    let lines = "push e\nhurt me 1";
    let (result, ran) = crate::console::play("--level tower", lines);
    assert!(ran.err.contains("failed: there is no block there"), "{ran:?}");
    assert_eq!(
        (&result["outcome"]["verdict"], &result["players"][0]["bots"]),
        (&json!("lost"), &json!(0))
    );
}

#[test]
fn a_level_with_teams_gets_an_entrant_for_each_and_the_sides_swap_on_one_seed() {
    let folder = Folder::new();
    let words = "tournament sprinter idle --level flags --games 2 --seed 1";
    let results = folder.json(&format!("{words} --db t --html t.html --csv t.csv"));
    assert_eq!(results, folder.json(&format!("{words} --db u --seats baba --players 4")));
    assert_eq!(results["seats"], "ABAB");
    for (field, expected) in
        [("name", json!(["sprinter", "idle"])), ("games", json!([2, 2])), ("wins", json!([2, 0]))]
    {
        assert_eq!(column(&results["standings"], field), expected);
    }
    let replay = |name: &String| folder.json(&format!("verify t-replays/{name}"));
    let games: Vec<Value> = folder.list("t-replays").iter().map(replay).collect();
    assert_eq!(games[0]["seed"], games[1]["seed"]);
    let mut lineups: Vec<_> = games.iter().map(|game| column(&game["players"], "name")).collect();
    lineups.sort_by_key(Value::to_string);
    let swapped =
        json!([["idle", "sprinter", "idle", "sprinter"], ["sprinter", "idle", "sprinter", "idle"]]);
    assert_eq!(json!(lineups), swapped);
    let page = String::from_utf8(folder.read("t.html")).unwrap();
    assert!(page.contains(">Seats 1, 3<") && page.contains(">Seats 2, 4<"), "{page}");
    assert_eq!(page.matches("<bdi>sprinter</bdi><th>3<").count(), 2, "{page}");

    assert_eq!(folder.json("tournament --resume --db t --games 4")["games"], 4);
    folder.refuses(&format!("{words} --db t --seats AB"), &["began with --seats ABAB"]);
    folder.refuses(&format!("{words} --db t --players 2"), &["began with --seats ABAB"]);
    assert_eq!(folder.json(&format!("{words} --db v --players 3"))["seats"], "ABA");
}

#[test]
fn without_teams_a_side_has_the_sum_of_its_seats_scores_and_faults() {
    let folder = Folder::new();
    let found = folder.json(&format!("compare idle miner --seats aBbA --games 2 --seed 1 {SHORT}"));
    assert_eq!((&found["seats"], &found["losses"]), (&json!("ABBA"), &json!(2)));
    for loss in found["worst_losses"].as_array().unwrap() {
        let again = folder.json(loss["command"].as_str().unwrap().strip_prefix("orebit ").unwrap());
        let sums = ["idle", "miner"].map(|name| {
            let own = again["players"].as_array().unwrap().iter().filter(|it| it["name"] == name);
            own.map(|player| player["score"].as_i64().unwrap()).sum::<i64>()
        });
        assert_eq!(loss["scores"], json!(sums));
    }
    folder.write(
        "trap.wat",
        r#"(module (memory (export "memory") 1) (func (export "tick") unreachable))"#,
    );
    let results = folder.json("tournament trap.wat idle --seats AAB --games 2 --ticks 5 --db t");
    let trap = results["standings"].as_array().unwrap().iter().find(|it| it["name"] == "trap");
    assert_eq!(trap.unwrap()["fault_count"], 2 + 1);
}

#[test]
fn seats_that_cannot_be_scored_by_side_are_refused() {
    let folder = Folder::new();
    let league = "tournament idle idle idle idle --db t --level flags";
    for (words, parts) in [
        ("--seats AABB", ["one entrant in teams `red` and `blue`", "sit as ABAB"]),
        ("--seats ABCD", ["two entrants in team `red` (seats 1 and 3)", "sit as ABAB"]),
        ("--seats ABABAB", ["too many players", "at most 4"]),
        ("--seats ABAB --players 2", ["fills 4 seats", "asks for 2"]),
        ("--players 99999999999", ["too many players", "at most 4"]),
    ] {
        folder.refuses(&format!("{league} {words}"), &parts);
    }
    folder.refuses("compare idle idle --level flags --seats ABBA", &["sit as ABAB"]);
    folder.refuses("compare idle idle --seats ABCD", &["two sides"]);
    folder.refuses("tournament idle idle idle --db t --players 3", &["2 or 4"]);
    let ran = folder.run("compare idle idle --seats 1212");
    assert!(ran.code == Some(2) && ran.err.contains("a letter for each seat"), "{ran:?}");
    assert_eq!(folder.list(""), [""; 0]);
}
