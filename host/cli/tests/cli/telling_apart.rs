//! Bots of one name in the terminal's tables, and whose robots are on its map.

use serde_json::json;

use crate::support::{EMPTY_BOT, Folder};
use crate::tournaments::SHORT;

fn two_folders() -> Folder {
    let folder = Folder::new();
    for path in ["in/new", "in/old"] {
        std::fs::create_dir_all(folder.path(path)).unwrap();
        folder.write(&format!("{path}/bot.wat"), EMPTY_BOT);
    }
    folder
}

#[track_caller]
fn assert_rows(table: &str, labels: &[&str]) {
    assert!(labels.iter().all(|label| table.contains(&format!("  {label}"))), "{table}");
}

#[test]
fn a_match_shows_the_parameters_and_paths_that_differ_and_stores_plain_names() {
    let folder = two_folders();
    let bots = "miner,least=9 miner,least=9,fleet=3 in/new/bot.wat in/old/bot.wat";
    let words = format!("run {bots} --seed 1 --out m.orb {SHORT}");
    let table = folder.ok(&words).out;
    assert_rows(&table, &["miner ", "miner,fleet=3 ", "bot (new/bot.wat) ", "bot (old/bot.wat) "]);
    let console = folder.ok(&format!("console in/new/bot.wat in/old/bot.wat --out c.orb {SHORT}"));
    assert_rows(&console.out, &["player ", "bot (new/bot.wat) ", "bot (old/bot.wat) "]);
    let stored = folder.read("m.orb");
    let names =
        |words: &str| [1, 3].map(|seat| folder.json(words)["players"][seat]["name"].clone());
    assert_eq!(names(&words), [json!("miner"), json!("bot")]);
    assert_eq!(stored, folder.read("m.orb"));
    for command in ["replay m.orb", "stats m.orb"] {
        assert_rows(&folder.ok(command).out, &["miner ", "miner,fleet=3 "]);
        assert_eq!(names(command), [json!("miner"), json!("bot")]);
    }
}

#[test]
fn a_tournament_shows_paths_in_the_terminal_alone() {
    let folder = two_folders();
    let words = format!("tournament in/old/bot.wat in/new/bot.wat idle --games 1 --db t {SHORT}");
    for words in [&words, "tournament --db t --csv t.csv --html t.html"] {
        assert_rows(
            &folder.ok(words).out,
            &["bot (new/bot.wat) ", "bot#2 (old/bot.wat) ", "idle  "],
        );
    }
    let [csv, page] = ["t.csv", "t.html"].map(|name| String::from_utf8(folder.read(name)).unwrap());
    for text in [csv, page, folder.json("tournament --db t").to_string()] {
        assert!(text.contains("bot#2") && !text.contains(".wat"), "{text}");
    }
}
