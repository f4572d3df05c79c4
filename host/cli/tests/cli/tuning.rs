//! `orebit tune`.

use serde_json::{Value, json};

use crate::c_language::{ROOT, clang};
use crate::support::{EMPTY_BOT, Folder};
use crate::tournaments::SHORT;

/// Tunes `dial.c` with some seeds, and gives how far each answer's `x` and `y` are from its best, as
/// percentages of their ranges.
fn misses(seeds: std::ops::RangeInclusive<u64>, stage: &str) -> Vec<[f64; 2]> {
    let folder = Folder::new();
    let built = clang(&folder, &format!("{ROOT}/host/cli/tests/cli/dial.c"));
    assert_eq!(built.code, Some(0), "{}", built.err);
    let tune = |seed| {
        let ranges = "--vary x=0..100 --vary y=0..1000";
        let found =
            folder.json(&format!("tune bot.wasm {ranges} --against idle --seed {seed} {stage}"));
        println!("seed {seed}: {}", found["bot"]);
        assert!(found["gain"]["low"].as_f64().unwrap() > 0.0, "{found}");
        let value = |name| found["best"][name].as_i64().unwrap() as f64;
        [(value("x") - 27.0).abs(), (value("y") - 640.0).abs() / 10.0]
    };
    seeds.map(tune).collect()
}

#[test]
fn it_finds_the_known_best_of_a_bot() {
    let found = misses(1..=1, "--set size=24 --set creatures=0 --ticks 150");
    assert!(found[0].iter().all(|&miss| miss <= 5.0), "{found:?}");
}

#[test]
#[ignore = "takes minutes"]
fn it_finds_that_best_in_whole_matches_whatever_the_seed() {
    let found = misses(1..=10, "");
    assert!(found.as_flattened().iter().all(|&miss| miss <= 1.0), "{found:?}");
}

#[test]
fn it_repeats_on_any_threads_and_prints_a_bot_that_plays() {
    let folder = Folder::new();
    let ranges = "--vary fleet=2..5 --vary return_at=100..900";
    let words = format!("tune miner,least=50,fleet=99 {ranges} --against miner --games 80 {SHORT}");
    let found = folder.json(&format!("{words} --seed 3 --threads 1"));
    assert_eq!(found, folder.json(&format!("{words} --seed 3 --threads 5")));
    assert_ne!(found["best"], folder.json(&format!("{words} --seed 4"))["best"]);
    let [fleet, return_at] = ["fleet", "return_at"].map(|it| found["best"][it].as_i64().unwrap());
    assert!((2..=5).contains(&fleet) && (100..=900).contains(&return_at));
    let games = [&found["search_games"], &found["tuned"]["games"], &found["untuned"]["games"]];
    assert_eq!(games, [56, 12, 12]);

    let ran = folder.ok(&format!("{words} --seed 3"));
    let bot = format!("miner,least=50,fleet={fleet},return_at={return_at}");
    assert_eq!((ran.out.lines().last(), &found["bot"]), (Some(&*bot), &json!(bot)));
    assert!(ran.err.ends_with("80/80 games\n"), "{}", ran.err);
    folder.ok(&format!("run {bot} idle --ticks 2"));
}

#[test]
fn no_value_outside_a_range_is_played() {
    // `miner` faults on a `least` of 0, and would rather have more than 1 for `return_at`.
    let words =
        format!("tune miner --vary least=1..2 --vary return_at=1..1 --games 80 {SHORT} --json");
    let ran = Folder::new().ok(&words);
    assert!(!ran.err.contains("faulted"), "{}", ran.err);
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&found["best"]["return_at"], &found["untuned"]), (&json!(1), &Value::Null));
}

#[test]
fn a_parameter_that_changes_nothing_is_pointed_out() {
    let folder = Folder::new();
    folder.write("my bot.wat", EMPTY_BOT);
    let mut tune = folder.command(&format!("tune --vary greed=0..1.0 --games 8 {SHORT}"));
    let ran: crate::support::Ran = tune.arg("my bot.wat,greed=0.25").output().unwrap().into();
    assert!(ran.err.contains("no value that was tried changed a result"), "{ran:?}");
    assert!(ran.out.ends_with("\n'my bot.wat,greed=0.250'\n"), "{ran:?}");
}

#[test]
fn what_cannot_be_tuned_is_refused_before_any_game() {
    let folder = Folder::new();
    folder.refuses("tune miner --vary colour=0..9", &["miner", "colour"]);
    folder.refuses("tune miner --vary least=0..9", &["miner", "least"]);
    folder.refuses("tune miner --vary fleet=0.0..9.0", &["miner", "fleet"]);
    folder.refuses("tune miner --vary fleet=0..9 --vary Fleet=1..2", &["varied twice"]);
    folder.refuses("tune miner --vary fleet=0..9 --against idle,x=1", &["idle"]);
    let backwards = folder.run("tune miner --vary fleet=9..0");
    assert!(backwards.code == Some(2) && backwards.err.contains("lower end"), "{backwards:?}");
}
