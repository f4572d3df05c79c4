//! Ordinary Rust in a new project, and a project as the first release made it.

use std::fs;

use serde_json::Value;

use crate::projects::{ends, text};
use crate::support::Folder;

/// Overflows on tick 3.
const BOT: &str = r#"
use orebit_sdk::prelude::*;
struct Counter(u8);
impl Bot for Counter {
    fn new(_: &Game, _: &mut Params) -> Self { Self(253) }
    fn tick(&mut self, _game: &Game) {
        self.0 += 1;
        // MORE
    }
}
export_bot!(Counter);
"#;

/// `read` and `log` are the names of both imports and functions of the C library.
const ORDINARY: &str = r#"
let start = std::time::Instant::now();
let drawn: std::collections::HashMap<u64, ()> = (0..4).map(|_| (rand::random(), ())).collect();
println!("drew {:?} in {:?}", drawn.keys(), start.elapsed());
dbg!(self.0);
log::debug!("ln is {:.2}", f64::from(self.0).ln());
eprintln!("no file: {}", std::fs::read("Cargo.toml").is_err());
outside::check(self.0);
"#;

fn play(folder: &Folder, project: &str) -> Value {
    let words = format!("run {project} idle --seed 1 --ticks 4 --json --out m.orb");
    serde_json::from_str(&ends(folder.command(&words), 0).out).unwrap()
}

#[test]
fn ordinary_rust_plays_the_same_every_time_and_its_module_holds_no_local_path() {
    let folder = Folder::new();
    folder.ok("new ordinary");
    fs::create_dir_all(folder.path("outside/src")).unwrap();
    folder.write("outside/Cargo.toml", "[package]\nname = 'outside'\nedition = '2024'\n");
    folder.write("outside/src/lib.rs", "pub fn check(n: u8) { assert!(n != 9); }");
    let added = "[dependencies]\nlog = '0.4'\nrand = '0.9'\noutside.path = '../outside'\n";
    let manifest = text(&folder, "ordinary/Cargo.toml").replace("[dependencies]\n", added);
    folder.write("ordinary/Cargo.toml", manifest);
    folder.write("ordinary/Cargo.lock", include_str!("../../../../Cargo.lock"));
    folder.write("ordinary/src/lib.rs", BOT.replace("// MORE", ORDINARY));

    let (result, log) = (play(&folder, "ordinary"), folder.log("m.orb"));
    assert_eq!((&result, &log), (&play(&folder, "ordinary"), &folder.log("m.orb")));
    assert_eq!(log.len(), 8, "{log:#?}");
    assert!(log[0].starts_with("[1] drew [") && log[0][4..40] != log[4][4..40], "{log:#?}");
    let rest = ["[1] [src/lib.rs:12:1] self.0 = 254", "[1] DEBUG ln is 5.54", "[1] no file: true"];
    assert_eq!(log[1..4], rest);
    let fault = &result["players"][0]["faults"][0];
    assert_eq!(fault["message"], "src/lib.rs:7:9: attempt to add with overflow");
    assert!(!fault["backtrace"].to_string().contains("command_export"), "{fault}");

    let module = ends(folder.command("build ordinary"), 0).out;
    let module = String::from_utf8_lossy(&fs::read(module.trim_end()).unwrap()).into_owned();
    assert!(module.contains("outside-0.0.0/src/lib.rs") && module.contains("cargo/registry/"));
    let project = folder.path("").components().as_path().display().to_string();
    for path in [&project, "/.cargo/", env!("CARGO_TARGET_TMPDIR"), "/toolchains/"] {
        assert!(!module.contains(path), "the module holds {path}");
    }
}

#[test]
fn a_project_of_the_first_release_builds_without_wasi_or_overflow_checks() {
    let folder = Folder::new();
    folder.ok("new early");
    let manifest = "[package]\nname = 'early'\nversion = '0.1.0'\nedition = '2024'\n\
                    [dependencies]\norebit-sdk = { path = '.orebit/sdk' }\n[workspace]\n";
    folder.write("early/Cargo.toml", manifest);
    folder.write("early/src/lib.rs", BOT.replace("// MORE", r#"log!("{}", self.0);"#));
    assert_eq!(play(&folder, "early")["players"][0]["fault_count"], 0);
    assert_eq!(folder.log("m.orb"), ["[1] 254", "[2] 255", "[3] 0", "[4] 1"]);
    let built = ends(folder.command("build early"), 0).out;
    assert!(built.ends_with("wasm32-unknown-unknown/orebit/early.wasm\n"));
}
