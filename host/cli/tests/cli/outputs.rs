//! Every file that a command writes: it is whole or not there, and destroys no other.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::support::{EMPTY_BOT, Folder, Ran};
use crate::tournaments::SHORT;

/// Each command, up to the name of the file that it writes.
const REPLAYS: [&str; 4] = [
    "run miner --seed 1 --ticks 5 --out",
    "fork m.orb --at 1 --bot 1=idle --out",
    "console --seed 1 --ticks 5 --out",
    "dev miner --seed 1 --ticks 5 --rate 1000 --out",
];
const EXPORTS: [&str; 4] = [
    "view m.orb --html",
    "debug m.orb --seat 1 --profile",
    "tournament --db t.db --csv",
    "tournament --db t.db --html",
];

fn with_inputs() -> Folder {
    let folder = Folder::new();
    folder.ok("run miner --seed 1 --ticks 5 --out m.orb");
    folder.ok(&format!("tournament idle miner --games 1 --db t.db {SHORT}"));
    folder
}

#[test]
fn a_write_that_fails_says_why_and_leaves_the_older_file() {
    let folder = with_inputs();
    folder.write("old.orb", "older");
    fs::create_dir(folder.path("old-replays")).unwrap();
    let names = folder.list("");
    for words in REPLAYS.iter().chain(&EXPORTS) {
        let mut command = folder.command_after("ulimit -f 0", &format!("{words} old.orb"));
        let ran = Ran::from(command.output().unwrap());
        let is_told = ran.err.contains("cannot write the") && ran.err.contains("too large");
        assert!(ran.code == Some(2) && is_told, "{words}: {ran:?}");
        assert_eq!(folder.read("old.orb"), b"older", "{words}");
        assert_eq!((folder.list(""), folder.list("old-replays")), (names.clone(), vec![]));
    }
}

#[test]
fn links_devices_and_pipes_are_written_through() {
    let folder = with_inputs();
    symlink("real.orb", folder.path("link.orb")).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    for words in [REPLAYS[0], EXPORTS[0], EXPORTS[1], EXPORTS[2]] {
        folder.ok(&format!("{words} link.orb"));
        let written = folder.read("real.orb");
        folder.write("real.orb", "older");
        folder.ok(&format!("{words} link.orb"));
        assert!(folder.path("link.orb").is_symlink() && folder.read("real.orb") == written);
        fs::remove_file(folder.path("real.orb")).unwrap();

        folder.ok(&format!("{words} /dev/null"));
        let pipe = folder.path("pipe");
        let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
        folder.ok(&format!("{words} pipe"));
        assert!(reader.join().unwrap() == written, "{words}");
    }
    assert!(folder.ok("tournament --db t.db --csv /dev/stdout").out.starts_with("\"rank\","));
}

#[test]
fn no_output_takes_the_place_of_an_orebit_file_of_another_kind() {
    let folder = with_inputs();
    folder.ok("serve --listen 127.0.0.1:0 --data world --set size=48 --ticks 3");
    folder.write("other.orb", folder.read("m.orb"));
    folder.write("db.orb", folder.read("t.db"));
    folder.write("db.orb-wal", "the latest games");
    folder.write("bot.wat", EMPTY_BOT);
    folder.write("bot.orb", include_bytes!("../../../runtime/builtins/idle.wasm"));
    symlink("world/seats.json", folder.path("link.orb")).unwrap();
    let refuses = |words: &str, file: &str, kind: &str| {
        let before = fs::read(folder.path(file)).ok();
        let ran = folder.run(&format!("{words} {file}"));
        let is_told = [file, kind, "will not overwrite"].iter().all(|part| ran.err.contains(part));
        assert!(ran.code == Some(2) && is_told, "{words} {file}: {ran:?}");
        assert!(fs::read(folder.path(file)).ok() == before, "{words} {file}");
    };
    for words in REPLAYS.iter().chain(&EXPORTS) {
        refuses(words, "db.orb", "a database");
        refuses(words, "bot.orb", "module");
        refuses(words, "world/world.orb", "a server's data");
    }
    for words in EXPORTS {
        refuses(words, "other.orb", "a replay");
    }
    let csv = EXPORTS[2];
    refuses(csv, "bot.wat", "module");
    refuses(csv, "link.orb", "a server's data");
    for file in ["db.orb-wal", "t.db-wal", "t.db-journal"] {
        refuses(csv, file, "a database");
    }
    for name in folder.list("world") {
        if folder.path("world").join(&name).is_file() {
            refuses(csv, &format!("world/{name}"), "a server's data");
        }
    }
    folder.ok(&format!("{} other.orb", REPLAYS[0]));
    folder.ok(&format!("{csv} world/standings.csv"));
}

#[test]
fn the_page_and_the_csv_hold_no_path_and_the_terminal_does() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("private/project")).unwrap();
    folder.write("private/junk.wasm", "junk");
    folder.write("private/notes.txt", "");
    folder.write("private/miner.wasm", include_bytes!("../../../runtime/builtins/miner.wasm"));
    let files = ["gone.wasm", "junk.wasm", "miner.wasm,x=1", "notes.txt", "project"];
    let entries = files.map(|file| format!("{}/{file}", folder.path("private").display()));
    for flag in ["", "--build"] {
        let words = format!("idle idle {} --games 1 {SHORT} {flag}", entries.join(" "));
        let out = folder.ok(&format!("tournament {words} --db t --csv t.csv --html t.html")).out;
        assert_eq!(out.matches("/private/").count(), files.len(), "{out}");
        for name in ["t.csv", "t.html"] {
            let text = String::from_utf8(folder.read(name)).unwrap();
            assert!(!text.contains("private"), "{text}");
            assert!(text.contains("cannot read the file") && text.contains("`x`"), "{text}");
        }
    }
}
