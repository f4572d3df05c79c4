//! `orebit console` with piped input, and `orebit levels`.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Folder, Ran};

fn pipe(folder: &Folder, words: &str, input: impl AsRef<[u8]>) -> Ran {
    folder.write("commands", input);
    let input = File::open(folder.path("commands")).unwrap();
    folder.command(words).stdin(input).output().unwrap().into()
}

/// The result of a file of commands, whose replay must check, and what the console said.
pub fn play(flags: &str, input: impl AsRef<[u8]>) -> (Value, Ran) {
    let folder = Folder::new();
    let ran = pipe(&folder, &format!("console --seed 7 --out m.orb --json {flags}"), input);
    let result: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(folder.json("verify m.orb --rerun")["hash"], result["hash"]);
    (result, ran)
}

#[test]
fn orders_take_a_tick_each_and_what_waits_at_the_end_is_played() {
    for (input, ticks) in [
        ("", 0),
        ("echo hello\nmap\nhelp\nselect 2\nfollow", 0),
        ("move north\nstep 5\npause\nmine\nquit\nmine", 7),
        ("pause\nmove n\nbundle { move e; move w; echo hi }", 2),
        ("pause\nmine\nmine\nmine\nstep\nclear", 1),
        ("pause\nmine\nmine\nresume\nclear", 2),
        ("rate 1\nwait 300", 300),
    ] {
        let (result, ran) = play("wanderer", input);
        assert_eq!((ran.code, &result["ticks"]), (Some(0), &ticks.into()), "{input}");
        assert_eq!(result["players"][1]["name"], "wanderer");
    }
}

#[test]
fn neither_the_clock_nor_how_a_file_is_saved_changes_the_hash() {
    let clean = "move north\nbundle { move east; mine }\nwait 3\n";
    let expected = play("", clean).0;
    assert_ne!(play("", "wait 5").0["hash"], expected["hash"]);
    for input in [
        format!("rate 1\n{clean}"),
        format!("pause\nrate 10000\n{clean}"),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(' ', " \t ").replace('\n', "  # note\n\n// more\n\t").to_uppercase(),
    ] {
        let (result, ran) = play("", &input);
        assert_eq!((ran.code, &result), (Some(0), &expected), "{input:?}");
    }
}

#[test]
fn a_file_longer_than_the_queue_loses_nothing() {
    let orders: String = (1..=5000).map(|number| format!("{{ echo {number} }}\n")).collect();
    let (result, ran) = play("--ticks 6000 --set creatures=0", format!("pause\n{orders}"));
    assert_eq!(result["ticks"], 5000);
    let echoes = ran.err.lines().filter(|line| line.starts_with('['));
    assert!(echoes.eq((1..=5000).map(|number| format!("[{number}] {number}"))));

    let (_, ran) = play("--ticks 10", format!("{orders}echo after"));
    assert!(ran.err.contains("after\n") && ran.err.contains("4990 order(s) unplayed"), "{ran:?}");
}

#[test]
fn a_typo_gets_its_line_and_a_suggestion_and_the_rest_is_played() {
    let long = "x".repeat(100_000);
    let (result, ran) = play("", format!("mine\r\n\r\nmvoe n\r\n{long}\r\nmine"));
    assert_eq!((ran.code, &result["ticks"]), (Some(2), &2.into()));
    assert!(ran.err.contains("line 3: `mvoe` is not a command; did you mean `move`?"), "{ran:?}");
    assert!(ran.err.contains("line 4: the line is past the limit"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_ends_its_replay() {
    let folder = Folder::new();
    let mut command = folder.command("console --level frontier --set size=48 --out m.orb");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let input = b"{ echo begun }\nstep 2000000000\n";
    child.stdin.as_mut().unwrap().write_all(input).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.ends_with("begun")).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(lines.last().unwrap(), "Replay saved to m.orb");
    assert!(child.wait().unwrap().success());
    folder.ok("verify m.orb");
}

#[test]
fn levels_are_listed_with_their_settings() {
    let folder = Folder::new();
    let levels = folder.json("levels");
    assert!(levels.as_array().unwrap().len() >= 10);
    assert_eq!(
        (&levels[0]["name"], &levels[0]["settings"][0]["name"]),
        (&"mining".into(), &"size".into())
    );
    folder.write("pack.wasm", include_bytes!("../../../runtime/builtins/levels.wasm"));
    assert_eq!(folder.json("levels --level pack.wasm"), levels);
    let crates = folder.ok("levels --level pack.wasm:crates").out;
    assert!(
        crates.starts_with("crates (1 player)") && crates.contains("--set room=any"),
        "{crates}"
    );
    folder.refuses("levels --level minin", &["minin", "mining"]);
}

#[test]
fn a_file_of_commands_given_as_a_bot_gets_the_way_to_play_it() {
    let folder = Folder::new();
    folder.write("c.txt", "mine\n");
    folder.refuses("console c.txt", &["`< c.txt`"]);
    folder.refuses("console miner c.txt --level crates", &["`< c.txt`"]);
    folder.write("module", include_bytes!("../../../runtime/builtins/idle.wasm"));
    folder.ok("console module");
}
