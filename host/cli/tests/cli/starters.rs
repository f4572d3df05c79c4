//! `orebit new --lang`: each starter with its real toolchain, and with none.

use std::fs;

use serde_json::Value;

use crate::projects::{ends, text};
use crate::reloading::{Dev, save_by_rename};
use crate::support::Folder;

/// Starts a project named `starter`, and checks how it plays.
fn starter_that_plays(language: &str) -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("new --lang {language} starter"));
    if let Ok(flags) = fs::read_to_string(folder.path("starter/compile_flags.txt")) {
        folder.write("starter/compile_flags.txt", flags + "-Wall\n-Wextra\n-Werror\n");
    }
    let play = || {
        let ran = ends(folder.command("run starter idle --seed 1 --json --out m.orb"), 0);
        assert!(!ran.err.contains("warning"), "{}", ran.err);
        (serde_json::from_str::<Value>(&ran.out).unwrap(), folder.log("m.orb"))
    };
    let (result, log) = play();
    let [bot, idle] = [0, 1].map(|index| &result["players"][index]);
    let number = |value: &Value| value.as_i64().unwrap();
    assert!(number(&bot["score"]) > number(&idle["score"]) + 10_000, "{result}");
    assert!(number(&bot["bots"]) > number(&idle["bots"]), "{result}");
    assert_eq!((&bot["fault_count"], &bot["late_calls"]), (&0.into(), &0.into()));
    assert!(log.len() == 5 && log.iter().all(|line| line.ends_with(" robots at work")), "{log:?}");
    assert_eq!((result, log), play());

    let module = fs::read(ends(folder.command("build starter"), 0).out.trim_end()).unwrap();
    let own_path = folder.path("").display().to_string();
    assert!(!String::from_utf8_lossy(&module).contains(&own_path));
    folder
}

fn dev(folder: &Folder) -> Dev {
    let dev = Dev::start(folder.command("dev starter idle --seed 1 --ticks 90 --rate 1000"));
    dev.until("seed 1, tick 90");
    dev
}

#[test]
fn the_rust_starter_plays() {
    starter_that_plays("rust");
}

#[test]
fn the_javascript_starter_plays_with_nothing_installed_and_build_finds_its_mistakes() {
    let folder = starter_that_plays("js");
    let mut run = folder.command("run starter,return_at=500 idle --ticks 5");
    run.env("PATH", "");
    ends(run, 0);
    assert!(text(&folder, "starter/jsconfig.json").contains("\"./.orebit/orebit.d.ts\""));
    assert!(text(&folder, "starter/.orebit/orebit.d.ts").contains("isFull(): boolean"));
    let dev = dev(&folder);
    let source = text(&folder, "starter/bot.js");
    save_by_rename(&folder, "starter/bot.js", source.replace("gather(60)", "gather(600)"));
    assert!(dev.until("Reloaded").contains("the match differs from tick"));
    folder.write("starter/bot.js", source + "}");
    folder.refuses("build starter", &["cannot build starter", "bot.js:", "SyntaxError"]);
}

#[test]
fn the_c_starter_plays_and_dev_follows_a_header_outside_its_folder() {
    let folder = starter_that_plays("c");
    let source = text(&folder, "starter/src/bot.c").replace("FLEET = 12", "FLEET = SHARED");
    folder.write("starter/src/bot.c", format!("#include \"../../my fleet.h\"\n{source}"));
    folder.write("my fleet.h", "#define SHARED 12\n");
    let dev = dev(&folder);
    save_by_rename(&folder, "my fleet.h", "#define SHARED 3\n");
    assert!(dev.until("Reloaded").contains("the match differs from tick"));
}

#[test]
fn the_cpp_starter_plays_and_dev_waits_for_a_missing_file() {
    let folder = starter_that_plays("cpp");
    let dev = dev(&folder);
    let source =
        text(&folder, "starter/src/bot.cpp").replace("size() < fleet", "size() < fleet - spare()");
    save_by_rename(&folder, "starter/src/bot.cpp", format!("unsigned spare();\n{source}"));
    dev.until("undefined symbol: spare()");
    assert!(dev.until("the old code stays").contains("cannot build"));
    save_by_rename(&folder, "starter/src/spare.cc", "unsigned spare() { return 9; }\n");
    assert!(dev.until("Reloaded").contains("the match differs from tick"));
}

#[test]
fn the_go_starter_plays_and_dev_follows_a_file_that_it_embeds() {
    let folder = starter_that_plays("go");
    let embeds = "package main\nimport _ \"embed\"\n//go:embed notes.txt\nvar notes string\n";
    folder.write("starter/notes.go", embeds);
    folder.write("starter/notes.txt", "unused");
    let dev = dev(&folder);
    fs::remove_file(folder.path("starter/notes.txt")).unwrap();
    dev.until("pattern notes.txt: no matching files found");
    dev.until("the old code stays");
}

#[test]
#[cfg(unix)]
fn a_missing_toolchain_gets_a_message_that_says_what_to_install() {
    let folder = Folder::new();
    let refuses = |language: &str, cause: &str, advice: &str| {
        let mut build = folder.command(&format!("build {language}"));
        build.env("PATH", folder.path("bin")).env_remove("RUSTC");
        let err = ends(build, 2).err;
        assert!(err.contains(cause) && err.contains(advice), "{err}");
    };
    for language in ["rust", "c", "cpp", "go"] {
        folder.ok(&format!("new --lang {language} {language}"));
    }
    refuses("rust", "cannot run rustc", "https://rustup.rs");
    refuses("c", "cannot run clang (", "apt install clang lld wasi-libc");
    refuses("cpp", "cannot run clang++ (", "libc++-dev-wasm32");
    refuses("go", "cannot run go", "Go 1.24 or later, from https://go.dev/dl");

    folder.fake_program("clang++", "exit 1");
    refuses("cpp", "clang++ cannot build for wasm32-wasi", "libc++-dev-wasm32");
    folder.fake_program("go", "echo go version go1.19.8 linux/amd64");
    refuses("go", "this is Go 1.19.8", "Go 1.24 or later");
}

#[test]
fn a_lost_header_is_restored_and_lost_sources_are_reported() {
    let folder = Folder::new();
    folder.refuses("new --lang c --level bot", &["Rust only"]);
    folder.ok("new --lang c bot");
    fs::remove_dir_all(folder.path("bot/.orebit")).unwrap();
    assert!(folder.ok("build bot").err.contains("Refreshed the SDK"));
    fs::remove_file(folder.path("bot/src/bot.c")).unwrap();
    folder.refuses("build bot", &["bot has no .c or .cpp file in src"]);
}
