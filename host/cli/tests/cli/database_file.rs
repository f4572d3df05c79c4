//! A tournament's database as a file: its lock, its mode, and one that cannot be written.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::Value;

use crate::background::Background;
use crate::support::{Folder, Ran};
use crate::tournaments::SHORT;

const NOBODY: u32 = 65534;

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().mode() & 0o777
}

/// A folder with a copy of the binary, which another user can reach wherever the original is.
fn open_to_all() -> Folder {
    let folder = Folder::new();
    // A file that this process has open to write cannot be run, and other tests' children inherit it.
    let mut copy = Command::new("cp");
    copy.arg(env!("CARGO_BIN_EXE_orebit")).arg(folder.path("orebit"));
    assert!(copy.status().unwrap().success());
    fs::create_dir(folder.path("db")).unwrap();
    set_mode(&folder, "", 0o777);
    set_mode(&folder, "orebit", 0o755);
    folder
}

/// Runs the binary as a user whom modes hold back, as they do not hold root.
fn unprivileged(folder: &Folder, words: &str) -> Ran {
    let mut command = Command::new(folder.path("orebit"));
    command.args(words.split_whitespace()).current_dir(folder.path(""));
    command.env("OREBIT_CACHE", folder.path("cache"));
    if folder.path("").metadata().unwrap().uid() == 0 {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.output().unwrap().into()
}

/// A tournament that has played its games and still has its database, since nobody reads its CSV.
fn holding(folder: &Folder, db: &str) -> Background {
    let words = format!("tournament idle miner --games 2 --db {db} --csv pipe {SHORT}");
    let mut holder =
        Background::start(folder.command_after("umask 0; test -p pipe || mkfifo pipe", &words));
    holder.wait_for("games played now");
    holder
}

#[test]
fn a_read_only_database_is_reported_on_but_not_played_on() {
    let folder = open_to_all();
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden/tournament/league.db");
    folder.write("db/released", fs::read(released).unwrap());
    folder.ok(&format!("tournament idle miner --games 2 --db db/a?b#%41 {SHORT}"));
    drop(holding(&folder, "db/killed"));
    let files = folder.list("db");
    assert!(files.contains(&"killed-wal".into()));
    for file in &files {
        fs::copy(folder.path(&format!("db/{file}")), folder.path(file)).unwrap();
    }
    for name in ["released", "a?b#%41", "killed"] {
        let expected = folder.json(&format!("tournament --db {name} --csv expected.csv"));
        let db = format!("db/{name}");
        let before = folder.read(&db);
        for (file_mode, folder_mode) in [(0o444, 0o777), (0o444, 0o555), (0o666, 0o555)] {
            // With its log there already, this one needs nothing new in the folder.
            if name == "killed" && file_mode == 0o666 {
                continue;
            }
            files.iter().for_each(|file| set_mode(&folder, &format!("db/{file}"), file_mode));
            set_mode(&folder, "db", folder_mode);
            let report = unprivileged(
                &folder,
                &format!("tournament --db {db} --json --csv t.csv --html t.html"),
            );
            let play = unprivileged(&folder, &format!("tournament --db {db} --resume"));
            set_mode(&folder, "db", 0o755);

            assert_eq!(report.code, Some(0), "{report:?}");
            assert_eq!(serde_json::from_str::<Value>(&report.out).unwrap(), expected);
            assert_eq!(folder.read("t.csv"), folder.read("expected.csv"));
            assert!(play.code == Some(2) && play.err.contains("it is read-only"), "{play:?}");
            assert!(folder.read(&db) == before && folder.list("db") == files, "{name}");
        }
    }
}

#[test]
fn a_database_in_use_keeps_out_even_a_reader() {
    let folder = open_to_all();
    let _holder = holding(&folder, "t");
    set_mode(&folder, "t", 0o444);
    let ran = unprivileged(&folder, "tournament --db t");
    assert!(ran.code == Some(2) && ran.err.contains("another program has it open"), "{ran:?}");
}

#[test]
fn no_export_and_no_entrant_lets_a_second_process_in() {
    let folder = Folder::new();
    folder.ok(&format!("tournament idle miner --games 1 --db t --csv t.csv {SHORT}"));
    symlink("t", folder.path("sly.wasm")).unwrap();
    fs::hard_link(folder.path("t"), folder.path("slyer.wat")).unwrap();
    // A page that is larger than a pipe holds keeps the process waiting, after all else.
    assert!(Command::new("mkfifo").arg(folder.path("page")).status().unwrap().success());
    let long = "n".repeat(200);
    folder.write("t.toml", format!("[[entrant]]\nname = '{long}'\nbot = 'idle'"));
    let words = format!("t.toml idle sly.wasm slyer.wat --games 300 --db t {SHORT}");
    let first = folder.command(&format!("tournament {words} --csv t.csv --html page"));
    let first = Background::start(first);
    let mut page = File::open(folder.path("page")).unwrap();
    folder.refuses("tournament --resume --db t", &["another program has it open"]);
    assert!(std::io::copy(&mut page, &mut std::io::sink()).unwrap() > 80 << 10);
    let ran = first.finish();
    assert_eq!(ran.out.matches("it is the tournament's database").count(), 2, "{ran:?}");
}

#[test]
fn a_new_database_and_its_log_are_for_their_owner_alone() {
    let folder = Folder::new();
    folder.write("empty", "");
    set_mode(&folder, "empty", 0o666);
    symlink("linked", folder.path("link")).unwrap();
    for (db, file) in [("new", "new"), ("empty", "empty"), ("link", "linked")] {
        let _holder = holding(&folder, db);
        let log = format!("{file}-wal");
        assert_eq!([mode(&folder, file), mode(&folder, &log)], [0o600; 2], "{db}");
    }
}
