//! `orebit new` and `orebit build`, and projects wherever a bot or a level is taken.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::reloading::{Dev, save_by_rename};
use crate::support::{EMPTY_BOT, Folder, Ran, unread};
use crate::tournaments::SHORT;

/// Has all projects build in one place, so that their dependencies are built once.
fn sharing(mut command: Command) -> Command {
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects"));
    command
}

#[track_caller]
pub fn ends(command: Command, code: i32) -> Ran {
    let ran = Ran::from(sharing(command).output().unwrap());
    assert_eq!(ran.code, Some(code), "{}\n{}", ran.out, ran.err);
    ran
}

fn cargo(folder: &Path, words: &str) -> String {
    let mut cargo = Command::new("cargo");
    cargo.args(words.split(' ')).current_dir(folder);
    let ran = ends(cargo, 0);
    assert!(!ran.err.contains("warning: `"), "{}", ran.err);
    ran.out
}

pub fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

const IDLE: &str = include_str!("../../../../bots/idle/src/lib.rs");

const CHOOSE: &str = r#"
fn choose_vein(game: &Game) {
    assert!(game.tick() != 7, "no vein among {} bases", game.bases().count());
}"#;

#[test]
fn a_new_bot_plays_passes_its_test_and_can_be_debugged() {
    // The workspace round it does not list it, and has settings that would not do.
    let folder = Folder::new();
    folder.write("Cargo.toml", "[workspace]\n[profile.release]\nstrip = true\n");
    let named = |words: &str| {
        let mut command = folder.command(words);
        command.arg("Mon Été");
        command
    };
    folder.ok("new copy/mon-ete");
    assert!(ends(named("new"), 0).out.contains("orebit run 'Mon Été' miner"));
    let play = || ends(named("run --seed 1 --json --out m.orb idle"), 0);
    let result: serde_json::Value = serde_json::from_str(&play().out).unwrap();
    let bot = &result["players"][1];
    assert_eq!((&bot["name"], &bot["fault_count"]), (&"Mon Été".into(), &0.into()));
    assert!(bot["score"].as_i64().unwrap() > 10_000, "{bot}");
    assert!(cargo(&folder.path("Mon Été"), "test").contains("ok. 1 passed"));
    let tree = cargo(&folder.path("Mon Été"), "tree -e normal --target wasm32-wasip1");
    assert!(tree.contains("orebit-sdk") && !tree.contains("orebit-core"), "{tree}");

    let (file, source) = ("Mon Été/src/lib.rs", text(&folder, "Mon Été/src/lib.rs"));
    let calling = source.replace("for robot in game", "choose_vein(game); for robot in game");
    folder.write(file, &calling);
    let failed = ends(named("build"), 2);
    assert!(failed.err.contains("cannot find function `choose_vein`") && failed.out.is_empty());
    assert!(failed.err.contains("src/lib.rs:") && failed.err.contains("^^^"), "{}", failed.err);

    folder.write(file, calling.clone() + CHOOSE);
    let line = calling.lines().count() + 3;
    for err in [play().err, folder.ok("debug m.orb --seat 2").err] {
        let fault = format!("on tick 7 (panic): src/lib.rs:{line}:5: no vein among 1 bases\n");
        assert!(err.contains(&format!("{fault}    in mon_ete::choose_vein\n")), "{err}");
    }

    // An older package of the same name, built in the same place, is not mistaken for it.
    assert!(!ends(folder.command("run copy/mon-ete --ticks 9"), 0).err.contains("faulted"));

    // A module that is missing fails the build, until it turns up in a new folder.
    let dev = Dev::start(sharing(named("dev --seed 1 --ticks 90 --rate 1000")));
    dev.until("seed 1, tick 90");
    save_by_rename(&folder, file, format!("{calling}mod veins; use veins::choose_vein;"));
    dev.until("file not found for module `veins`");
    dev.until("the old code stays");
    fs::create_dir(folder.path("Mon Été/src/veins")).unwrap();
    folder.write("Mon Été/src/veins/mod.rs", "pub fn choose_vein(_: &orebit_sdk::Game) {}");
    assert!(dev.until("Reloaded").contains("the match differs from tick 7"));
}

#[test]
fn a_level_and_a_bot_can_be_members_of_one_workspace() {
    let folder = Folder::new();
    let root = "[workspace]\nresolver = '3'\nmembers = ['games/*']\n\
                [profile.release]\nstrip = true\nopt-level = 0\n";
    folder.write("Cargo.toml", root);
    folder.ok("new --level games/pack");
    folder.ok("new games/player");
    assert_eq!(text(&folder, "Cargo.toml"), root);
    // The versions that the SDK is tested with, which spares a look at the registry.
    folder.write("Cargo.lock", include_str!("../../../../Cargo.lock"));
    let tested = cargo(&folder.path(""), "test");
    assert!(tested.contains("ok. 1 passed") && tested.contains("ok. 2 passed"), "{tested}");

    let game = "games/player --level games/pack:rush --set goal=500 --seed 1";
    assert!(ends(folder.command(&format!("run {game}")), 0).out.contains("Outcome: won by seat 1"));

    let dev = Dev::start(sharing(folder.command(&format!("dev {game} --rate 1000"))));
    dev.until("Outcome: won");
    let (file, source) = ("games/pack/src/lib.rs", text(&folder, "games/pack/src/lib.rs"));
    save_by_rename(&folder, file, source.replace("let there", "assert!(goal < 9); let there"));
    assert!(dev.until("the level faulted on tick 1").ends_with("the old code stays"));
    assert!(dev.until("    in ").contains("pack::Rush"));
    save_by_rename(&folder, file, source.replace("#B.b.", "#Bb.."));
    assert!(dev.until("Reloaded games/pack").contains("differs from tick 0"));
    drop(dev);

    let stray = "world.entities.spawn(KindId(0), orebit_sdk::glam::IVec2::NEG_ONE);";
    let prepare = "fn prepare(&mut self, world: &World) {";
    folder.write(file, source.replace(prepare, &format!("{prepare} {stray}")));
    let err = ends(folder.command("check games/pack"), 2).err;
    let said = "games/pack:rush: the level faulted on tick 1 (panic): the level's `spawn` at (-1, -1) \
        from games/pack/src/lib.rs:";
    assert!(err.contains(said), "{err}");
}

#[test]
fn a_tournament_builds_its_entrants_even_with_nobody_reading() {
    // The two have one package name and one target folder, so their modules have one path.
    let folder = Folder::new();
    folder.ok("new keen/rival");
    folder.ok("new lazy/rival");
    let source = text(&folder, "lazy/rival/src/lib.rs");
    folder.write("lazy/rival/src/lib.rs", IDLE);
    let tournament = |flags: &str| {
        let words = format!("keen/rival lazy/rival --db t.db --games 2 {SHORT} --json {flags}");
        sharing(folder.command(&format!("tournament {words}")))
    };
    assert_eq!(unread(tournament("--build")), Some(0));
    let again = ends(tournament("--build"), 0);
    assert!(again.err.contains("games played now: 0;"), "{again:?}");
    let results: serde_json::Value = serde_json::from_str(&again.out).unwrap();
    assert_eq!((&results["games"], &results["forfeits"]), (&2.into(), &serde_json::json!([])));
    let winner = &results["standings"][0];
    assert_eq!((&winner["name"], &winner["wins"]), (&"rival".into(), &2.into()));

    folder.write("lazy/rival/src/lib.rs", source);
    assert!(ends(tournament("--build"), 2).err.contains("has changed since it was entered"));
    assert!(ends(tournament("--build --replace"), 0).err.contains("games played now: 2;"));
}

#[test]
fn new_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    folder.refuses("new .", &["not empty"]);
    folder.refuses("new notes.txt", &["is a file"]);
    folder.refuses("run .", &["Cargo.toml", "orebit new"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    assert!(folder.ok("new miner").out.contains("orebit run ./miner miner"));
    assert!(folder.ok("new --level maze").out.contains("orebit run miner miner --level ./maze\n"));
}

#[test]
#[cfg(unix)]
fn no_member_of_a_workspace_needs_another() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['bots/*']\n");
    folder.ok("new bots/a");
    folder.ok("new bots/b");
    fs::remove_dir_all(folder.path("bots/a")).unwrap();
    assert_eq!(folder.ok("new bots/c").err, "");
    for manifest in ["bots/b/Cargo.toml", "bots/c/Cargo.toml"].map(|name| text(&folder, name)) {
        assert!(manifest.contains("\"../../.orebit/sdk\"") && !manifest.contains("[workspace]"));
    }
    cargo(&folder.path(""), "metadata --no-deps --offline --format-version=1");

    // A member that does lean on a missing one brings nothing back, and stops `new`.
    let leaning = text(&folder, "bots/b/Cargo.toml").replace("../../", "../a/");
    folder.write("bots/b/Cargo.toml", leaning);
    ends(with_fake_rust(&folder, "build bots/b", ": > lib/std"), 0);
    folder.refuses("new bots/d", &["mend the workspace", "bots/b"]);
    assert!(!folder.path("bots/a").exists() && !folder.path("bots/d").exists());

    let flat = Folder::new();
    flat.write("Cargo.toml", "[workspace]\nmembers = ['*']\n");
    assert!(flat.ok("new a").err.contains("`exclude`"));
    flat.write("Cargo.toml", "[workspace]\nmembers = ['*']\nexclude = ['.orebit']\n");
    assert_eq!(flat.ok("new b").err, "");
}

#[test]
#[cfg(unix)]
fn a_script_in_the_wrong_role_is_named_as_it_was_typed() {
    let folder = Folder::new();
    folder.ok("new --level maze");
    folder.write("bot.wasm", include_bytes!("../../../runtime/builtins/levels.wasm"));
    for words in ["run maze", "dev maze"] {
        let err = ends(with_fake_rust(&folder, words, ": > lib/std"), 2).err;
        assert!(err.ends_with("`./maze` is a level, not a bot: play it with `--level ./maze`\n"));
    }
    folder.refuses("run bot.wasm", &["`--level bot.wasm`"]);
    folder.refuses("run mining", &["`--level mining`"]);
    folder.write("a.wat", EMPTY_BOT);
    folder.refuses("run --level a.wat", &["`a.wat` is a bot", "without `--level`"]);
    folder.refuses("run --level miner", &["`miner` is a bot"]);
}

/// Stand-ins for Rust's programs. The target is there once `lib` holds a file.
#[cfg(unix)]
fn with_fake_rust(folder: &Folder, words: &str, rustup: &str) -> Command {
    fs::create_dir_all(folder.path(words.split(' ').nth(1).unwrap()).join("lib")).unwrap();
    // One line serves as its metadata, and as its report of a build.
    let built = r#"echo '{"packages":[], "workspace_root":"", "target_directory":"",' \
        '"package_id":"", "manifest_path":"", "filenames":["bot.wasm"]}'"#;
    for (name, script) in [("rustc", "echo \"$PWD/lib\""), ("rustup", rustup), ("cargo", built)] {
        folder.fake_program(name, script);
    }
    let mut command = folder.command(words);
    command.env("PATH", folder.path("bin")).env_remove("RUSTC");
    command
}

#[test]
#[cfg(unix)]
fn a_missing_target_is_added_or_the_message_says_what_to_type() {
    let folder = Folder::new();
    folder.ok("new bot");
    let failed = ends(with_fake_rust(&folder, "build bot", "exit 1"), 2);
    assert!(failed.err.ends_with("type: rustup target add wasm32-wasip1\n"));
    assert_eq!(
        ends(with_fake_rust(&folder, "build bot", "echo \"$@\" > lib/std"), 0).out,
        "bot.wasm\n"
    );
    assert_eq!(text(&folder, "bot/lib/std"), "target add wasm32-wasip1\n");

    folder.write("bot/Cargo.toml", text(&folder, "bot/Cargo.toml").replace("wasip1", "wasip2"));
    folder.refuses("build bot", &["[package.metadata.orebit] is \"wasm32-wasip2\"", "wasip1"]);
}

#[test]
#[cfg(unix)]
fn a_later_release_refreshes_only_what_differs_in_the_sdk() {
    let folder = Folder::new();
    folder.ok("new bot");
    let build =
        || ends(with_fake_rust(&folder, "build bot", ": > lib/std"), 0).err.contains("Refreshed");
    let written = |name| fs::metadata(folder.path(name)).unwrap().modified().unwrap();
    let kept = ["bot/.orebit/abi/src/lib.rs", "bot/src/lib.rs", "bot/Cargo.toml"];
    let (times, sdk) = (kept.map(written), "bot/.orebit/sdk/src/lib.rs");
    let fresh = text(&folder, sdk);
    assert!(!build());

    folder.write(sdk, "other");
    folder.write("bot/.orebit/sdk/src/gone.rs", "");
    folder.write("bot/.orebit/stamp", "999.0.0\nhash\n");
    assert!(!build() && text(&folder, sdk) == "other");
    folder.write("bot/.orebit/stamp", "0.0.9\nhash\nsdk/src/gone.rs\n../src/lib.rs\n");
    assert!(build() && text(&folder, sdk) == fresh);
    assert!(!folder.path("bot/.orebit/sdk/src/gone.rs").exists());
    assert_eq!(kept.map(written), times);

    fs::remove_dir_all(folder.path("bot/.orebit")).unwrap();
    assert!(build() && text(&folder, sdk) == fresh);
}
