//! `--map`, in every command that takes it.

use crate::support::Folder;

pub const PITCH: &str = "\
################
#r..#........b.#
#R...........B.#
#r..~........b.#
################
";
const FLAGS: &str = "--level flags --map pitch.txt --seed 1";

fn with_pitch() -> Folder {
    let folder = Folder::new();
    folder.write("pitch.txt", PITCH);
    folder
}

#[test]
fn a_replay_keeps_its_map_for_every_tool_however_the_file_was_saved() {
    let folder = with_pitch();
    let shown = folder.ok(&format!("run {FLAGS} --out m.orb")).out;
    assert!(shown.starts_with("+----------------+\n"), "{shown}");
    for text in [format!("\u{feff}{}", PITCH.replace('\n', "\r\n")), PITCH.replace('\n', "\r")] {
        folder.write("pitch.txt", text);
        folder.ok(&format!("run {FLAGS} --out again.orb"));
        assert!(folder.read("m.orb") == folder.read("again.orb"));
    }
    std::fs::remove_file(folder.path("pitch.txt")).unwrap();
    crate::teams::check_tools(&folder);
}

#[test]
fn a_bad_map_gets_its_file_line_and_column_before_anything_is_played_or_written() {
    let folder = Folder::new();
    let commands =
        ["run", "console", "dev", "compare idle idle", "tournament idle idle --db t --html t.html"];
    for (text, parts) in [
        (PITCH.replace('~', "x").into_bytes(), ["pitch.txt: map line 4, column 5", "'x'"]),
        (PITCH.replacen("#r", "#.", 1).into_bytes(), ["pitch.txt: map line 3, column 2", "red"]),
        (b"\xff\xfe#\0".to_vec(), ["pitch.txt", "save it as UTF-8"]),
        (vec![b' '; (2 << 20) + 1], ["pitch.txt", "at most 2 MiB"]),
    ] {
        folder.write("pitch.txt", text);
        commands.iter().for_each(|words| folder.refuses(&format!("{words} {FLAGS}"), &parts));
    }
    folder.write("pitch.txt", PITCH);
    for words in commands {
        folder.refuses(&format!("{words} --map gone.txt"), &["cannot read the map gone.txt"]);
        folder.refuses(&format!("{words} --level maze --map pitch.txt"), &["takes no map"]);
    }
    assert_eq!(folder.list(""), ["pitch.txt"]);
}

#[test]
fn no_output_overwrites_the_map() {
    let folder = Folder::new();
    folder.write("pitch.orb", PITCH);
    let league = "tournament idle idle --db";
    let exports = ["t --csv", "t --html"].map(|flag| format!("{league} {flag}"));
    for words in ["run --out", "console --out", "dev --out", league, &exports[0], &exports[1]] {
        let words = format!("{words} ./pitch.orb --level flags --map pitch.orb");
        folder.refuses(&words, &["will not overwrite"]);
    }
    assert_eq!(folder.read("pitch.orb"), PITCH.as_bytes());
}

#[test]
fn a_tournament_keeps_its_map_and_notices_another() {
    let folder = with_pitch();
    let league = "tournament captain sprinter --level flags --seed 1";
    let whole = folder.json(&format!("{league} --map pitch.txt --games 4 --db whole"));
    folder.ok(&format!("{league} --map pitch.txt --games 1 --db t"));
    folder.write("saved.txt", PITCH.replace('\n', "\r\n"));
    folder.ok(&format!("{league} --map saved.txt --games 2 --db t"));
    folder.write("pitch.txt", PITCH.replace('~', "."));
    folder.refuses(&format!("{league} --map pitch.txt --db t"), &["began on another map"]);
    assert!(folder.ok(&format!("{league} --games 3 --db t")).err.contains("the stored map"));
    assert_eq!(folder.json("tournament --resume --games 4 --db t --html t.html"), whole);
    for name in folder.list("t-replays") {
        let replay = orebit_core::Replay::open(folder.read(&format!("t-replays/{name}"))).unwrap();
        assert_eq!(replay.header().map.as_deref(), Some(PITCH));
    }
    assert_eq!(folder.run("tournament --resume --db t --map pitch.txt").code, Some(2));
    folder.ok(&format!("{league} --games 1 --db plain"));
    folder.refuses(&format!("{league} --map pitch.txt --db plain"), &["without --map"]);
}

#[test]
fn a_comparison_is_played_on_the_map_and_its_losses_are_played_again_on_it() {
    let folder = with_pitch();
    let found = folder.json(&format!("compare idle sprinter {FLAGS} --ticks 20 --games 2"));
    let loss = &found["worst_losses"][0];
    let command = loss["command"].as_str().unwrap().strip_prefix("orebit ").unwrap();
    assert!(command.contains("--map pitch.txt"), "{command}");
    let teams = &folder.json(command)["teams"];
    let winner = teams.as_array().unwrap().iter().find(|team| team["rank"] == 1).unwrap();
    assert_eq!(winner["score"], loss["scores"][1]);
}
