//! `orebit compare`, and `orebit tournament` on one machine.

use serde_json::{Value, json};

use crate::background::Background;
use crate::support::{EMPTY_BOT, Folder};

pub const SHORT: &str = "--set size=24 --set creatures=0 --ticks 60";

/// The results, and how many games this run played.
fn play(folder: &Folder, words: &str) -> (Value, u64) {
    let ran = folder.ok(&format!("tournament {words} {SHORT} --json"));
    let played = ran.err.split_once("games played now: ").unwrap().1.split_once(';').unwrap().0;
    (serde_json::from_str(&ran.out).unwrap(), played.parse().unwrap())
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn compare_gives_a_verdict_and_losses_that_reproduce() {
    let folder = Folder::new();
    let compare = |words: &str| folder.json(&format!("compare {words} --seed 1 {SHORT}"));
    let worse = compare("idle miner --threads 1");
    assert_eq!(worse, compare("idle miner --threads 3"));
    assert_eq!((&worse["verdict"], &worse["wins"]), (&json!("worse"), &json!(0)));
    let loss = &worse["worst_losses"][0];
    let again = folder.json(loss["command"].as_str().unwrap().strip_prefix("orebit ").unwrap());
    for player in again["players"].as_array().unwrap() {
        assert_eq!(player["score"], loss["scores"][usize::from(player["name"] == "miner")]);
    }
    assert_eq!(compare("miner idle")["verdict"], "better");
    let same = compare("idle idle");
    assert_eq!((&same["verdict"], &same["draws"]), (&json!("same"), &json!(40)));
    let cut = compare("miner idle --games 5");
    assert_eq!((&cut["verdict"], &cut["games"]), (&json!("undecided"), &json!(4)));
    folder.refuses("compare miner,colour=red idle", &["miner", "colour"]);
}

#[test]
fn compare_gives_the_mean_scores_of_its_games_and_their_paired_gap() {
    let folder = Folder::new();
    let words = format!("compare idle miner --games 2 --seed 1 {SHORT}");
    let found = folder.json(&words);
    let losses = column(&found["worst_losses"], "scores");
    let mean =
        |bot: usize| (0..2).map(|game| losses[game][bot].as_f64().unwrap() / 2.0).sum::<f64>();
    assert!(mean(1) > 0.0);
    assert_eq!(found["mean_scores"], json!([mean(0), mean(1)]));
    assert_eq!(found["score_gap"], json!({"value": mean(0) - mean(1), "low": null, "high": null}));
    assert!(folder.ok(&words).out.contains("(95% interval -∞ to +∞)"));
    // The two games of a pair cancel, however uneven each is.
    let mirror = folder.json(&format!("compare miner miner --games 8 {SHORT}"));
    assert_eq!(mirror["score_gap"], json!({"value": 0.0, "low": 0.0, "high": 0.0}));
}

#[test]
fn a_gauntlet_plays_one_entrants_part_of_a_round_robin() {
    let folder = Folder::new();
    let field = "idle wanderer foreman --games 2 --seed 1";
    let (gauntlet, played) = play(&folder, &format!("{field} --gauntlet miner --db a"));
    assert_eq!((&gauntlet["gauntlet"], played), (&json!("miner"), 6));
    for standing in gauntlet["standings"].as_array().unwrap() {
        assert_eq!(standing["games"], if standing["name"] == "miner" { 6 } else { 2 });
    }
    assert_eq!(folder.json("tournament --db a"), gauntlet);
    assert_eq!(folder.json("tournament --db a --resume"), gauntlet);
    assert_eq!(play(&folder, &format!("miner {field} --gauntlet miner --db a")), (gauntlet, 0));
    assert_eq!(folder.json("tournament --db a --resume --gauntlet idle")["games"], 6);
    let whole = play(&folder, &format!("miner {field} --db b")).0;
    assert_eq!(play(&folder, &format!("miner {field} --db a")), (whole, 2));

    let fours = "idle idle wanderer foreman --gauntlet miner --players 4 --games 1 --db c";
    assert_eq!(play(&folder, fours).1, 4);
}

#[test]
fn a_gauntlets_entrant_is_found_by_name_or_by_file_and_must_be_able_to_play() {
    let folder = Folder::new();
    folder.write("ada.wat", EMPTY_BOT);
    folder.write("cup.toml", "[[entrant]]\nname = 'Ada'\nbot = 'ada.wat'");
    for text in ["Ada", "ada.wat"] {
        let results =
            play(&folder, &format!("cup.toml idle miner --gauntlet {text} --games 1 --db t")).0;
        assert_eq!((&results["gauntlet"], &results["games"]), (&json!("Ada"), &json!(2)));
    }
    folder.refuses("tournament idle miner --gauntlet Bo --db u", &["--gauntlet", "no bot `Bo`"]);
    folder.refuses("tournament --resume --gauntlet Bo --db t", &["needs `Bo`"]);
    let gone = folder.run("tournament idle miner --gauntlet gone.wasm --db u");
    assert!(gone.code == Some(2) && gone.err.contains("needs `gone`"), "{gone:?}");
    assert!(!folder.path("u").exists());
    play(&folder, "idle miner --rounds 1 --games 1 --db r");
    folder.refuses(&format!("tournament idle --gauntlet miner --db r {SHORT}"), &["no rounds"]);
}

#[test]
fn standings_ignore_threads_and_order_and_grow_by_new_games_only() {
    let folder = Folder::new();
    let whole = play(&folder, "idle miner foreman --db a --games 4 --seed 1 --threads 1");
    assert_eq!((&whole.0["games"], whole.1), (&json!(12), 12));
    assert_eq!(play(&folder, "foreman miner --db b --games 2 --seed 1 --threads 4").1, 2);
    assert_eq!(play(&folder, "foreman miner idle --db b --threads 4").1, 4);
    assert_eq!(play(&folder, "foreman idle miner --db b --games 4"), (whole.0.clone(), 6));
    assert_eq!(folder.json("tournament --db b"), whole.0);
    let last = &whole.0["standings"][2];
    assert_eq!(
        (&last["name"], &last["wins"], &last["games"]),
        (&json!("idle"), &json!(0), &json!(8))
    );
    assert_eq!(play(&folder, "idle miner --db b").0["games"], 4);
}

#[test]
fn a_killed_tournament_resumes() {
    let folder = Folder::new();
    let words = "idle miner wanderer --games 40 --seed 2";
    let mut first =
        Background::start(folder.command(&format!("tournament {words} --db a {SHORT}")));
    first.wait_for("24/120 games");
    drop(first);
    let kept = folder.json("tournament --db a")["games"].as_u64().unwrap();
    assert!(kept >= 24);
    assert_eq!(
        play(&folder, &format!("{words} --db a")),
        (play(&folder, &format!("{words} --db b")).0, 120 - kept)
    );
}

#[test]
fn rounds_and_games_of_four_take_a_newcomer() {
    let folder = Folder::new();
    let field = "idle idle wanderer miner";
    let rounds =
        play(&folder, &format!("{field} --rounds 3 --games 2 --seed 1 --db a --threads 1"));
    assert_eq!(
        rounds,
        play(&folder, &format!("{field} --rounds 3 --games 2 --seed 1 --db b --threads 4"))
    );
    assert_eq!((&rounds.0["standings"][0]["name"], rounds.1), (&json!("miner"), 12));
    assert_eq!(play(&folder, &format!("{field} foreman --db a")).1, 6);
    let four = play(&folder, &format!("{field} --players 4 --games 4 --db c")).0;
    assert_eq!(column(&four["standings"], "rank"), json!([1, 2, 2, 2]));
    assert_eq!(play(&folder, &format!("{field} foreman --db c")).1, 16);
}

#[test]
fn other_terms_or_a_changed_bot_never_mix() {
    let folder = Folder::new();
    folder.write("a.wat", EMPTY_BOT);
    play(&folder, "a.wat idle --db t --games 2 --seed 1");
    let again = format!("tournament ./a.wat idle --db t {SHORT}");
    folder.refuses(&format!("{again} --set size=32"), &["--set size=24"]);
    folder.refuses(&format!("{again} --seed 2"), &["another --seed"]);
    folder.refuses(&format!("{again} --players 4"), &["--players 2"]);
    folder.refuses(&format!("{again} --rounds 2"), &["without --rounds"]);
    folder.refuses(&again.replace("60", "61"), &["--ticks 60"]);
    folder.refuses("tournament a.wat idle --db t --level frontier", &["level `mining`"]);
    assert_eq!(play(&folder, "./a.wat idle --db t").1, 0);
    folder.write("a.wat", EMPTY_BOT.replace(" 1)", " 2)"));
    folder.refuses(&again, &["`a` has changed", "--replace"]);
    let replaced = play(&folder, "./a.wat idle --db t --replace");
    assert_eq!((&replaced.0["games"], replaced.1), (&json!(2), 2));

    folder.refuses("tournament idle miner --db a.wat", &["not a tournament's database"]);
    let mut newer = folder.read("t");
    // The last byte of SQLite's `user_version`.
    newer[63] = 3;
    folder.write("newer", newer);
    folder.refuses("tournament --db newer", &["version 3", "newer release"]);
}

#[test]
fn every_changed_bot_is_named_before_any_is_replaced() {
    let folder = Folder::new();
    let write_bots = |text: &str| ["a.wat", "b.wat"].map(|name| folder.write(name, text));
    write_bots(EMPTY_BOT);
    play(&folder, "a.wat b.wat --db t --games 2");
    write_bots(&EMPTY_BOT.replace(" 1)", " 2)"));
    let again = format!("tournament a.wat b.wat --db t {SHORT}");
    folder.refuses(&again, &["`a` has changed", "`b` has changed", "--replace"]);
}

#[test]
fn bad_entries_forfeit_even_with_no_cache() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("project")).unwrap();
    folder.write("project/Cargo.toml", "");
    folder.write("good.wat", EMPTY_BOT);
    folder.write("junk.wasm", "junk");
    folder.write("mute.wat", "(module)");
    let roots =
        format!("(func (param f64) (result f64) local.get 0 {})", "f64.sqrt ".repeat(10_000));
    folder.write("slow.wat", EMPTY_BOT.replace("(func", &format!("{} (func", roots.repeat(100))));
    let run = |words: &str| {
        let mut command = folder.command(&format!("tournament {words} --games 2 {SHORT} --json"));
        let ran = Background::start({
            command.env("OREBIT_CACHE", folder.path("good.wat/cache"));
            command
        })
        .finish();
        serde_json::from_str::<Value>(&ran.out).expect(&ran.err)
    };
    let results = run(
        "good.wat idle junk.wasm mute.wat project slow.wat wanderer,x=1 --db t --compile-time 1",
    );
    assert_eq!(results["games"], 2);
    let reasons = ["not a WebAssembly", "missing export", "--build", "more than the 1 s", "`x`"];
    let forfeits = results["forfeits"].as_array().unwrap();
    assert_eq!(forfeits.len(), reasons.len(), "{results}");
    for (forfeit, reason) in forfeits.iter().zip(reasons) {
        assert!(forfeit["reason"].as_str().unwrap().contains(reason), "{forfeit}");
    }
    assert_eq!(run("good.wat idle --db t")["standings"], results["standings"]);
    let built = run("idle idle project --db v --build")["forfeits"][0]["reason"].to_string();
    assert!(built.contains("project") && !built.contains("--build"), "{built}");
    if cfg!(target_os = "linux") {
        let starved = play(&folder, "idle idle slow.wat --db u --games 1 --compile-memory 8").0;
        assert!(starved["forfeits"].to_string().contains("more than the 8 MiB"), "{starved}");
    }
}

#[test]
fn names_stay_text_and_replays_can_be_debugged() {
    let folder = Folder::new();
    for path in ["in", "in/x", "in/y"] {
        std::fs::create_dir(folder.path(path)).unwrap();
        folder.write(&format!("{path}/bot.wat"), EMPTY_BOT);
    }
    let named = ["=1+1", "<script>", "../'); DROP TABLE games;--"]
        .map(|name| format!("name = {name:?}\r\nbot = 'bot.wat'"));
    let rows = named.into_iter().chain(["bot = 'x/bot.wat'".into(), "bot = 'y/bot.wat'".into()]);
    folder.write(
        "in/field.TOML",
        rows.fold("\u{feff}".to_owned(), |text, row| text + "[[entrant]]\r\n" + &row + "\r\n\r\n"),
    );
    let results = play(&folder, "in/field.TOML --db t --games 1 --csv t.csv --html t.html").0;
    let names = json!(["../'); DROP TABLE games;--", "<script>", "=1+1", "bot", "bot#2"]);
    assert_eq!(column(&results["standings"], "name"), names);
    let [csv, page] = ["t.csv", "t.html"].map(|name| String::from_utf8(folder.read(name)).unwrap());
    assert!(csv.contains("\"'=1+1\"") && !csv.contains("\"=1+1"), "{csv}");
    assert!(page.contains("&#60;script&#62;") && !page.contains("<script"));
    assert_eq!(std::fs::read_dir(folder.path("t-replays")).unwrap().count(), 10);
    let replay = page.split_once("replays/").unwrap().1.split_once('"').unwrap().0;
    folder.ok(&format!("verify t-replays/{replay}"));
    folder.ok(&format!("debug t-replays/{replay} --seat 1 --bot in/bot.wat"));
    assert_eq!(folder.run(&format!("debug t-replays/{replay} --seat 1")).code, Some(2));

    folder.write("bad.toml", "[[entrant]]\nbot = 'idle'\nnmae = 'a'");
    folder.refuses("tournament bad.toml --db u", &["bad.toml: line 3", "nmae"]);
    folder.refuses("tournament --db t --csv t", &["--csv will not overwrite"]);
}

#[test]
fn exports_have_the_points_and_a_forfeit_names_its_file() {
    let folder = Folder::new();
    folder.write("cup.toml", "[[entrant]]\nname = 'Ada'\nbot = 'entries/gone.wasm'");
    let results = play(&folder, "cup.toml miner idle --db t --games 2 --seed 1 --csv t.csv").0;
    assert_eq!(column(&results["standings"], "points"), json!([1.0, 0.0]));
    let reason = results["forfeits"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("gone.wasm: cannot read the file"), "{reason}");

    let csv = String::from_utf8(folder.read("t.csv")).unwrap().replace('"', "");
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let cell = |row: usize, name| rows[row][rows[0].iter().position(|&it| it == name).unwrap()];
    assert_eq!([cell(1, "points"), cell(2, "points")], ["1.000", "0.000"]);
    assert_eq!(
        [cell(1, "fault_count"), cell(3, "forfeit")],
        ["0", reason.split_once(": ").unwrap().1]
    );
}
