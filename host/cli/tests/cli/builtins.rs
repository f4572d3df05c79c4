//! Built-ins' names beside files of the same names, and the demo bots that a level names.

use std::fs;

use orebit_core::abi::{LevelSpec, Rules};
use serde_json::{Value, json};

use crate::support::Folder;

const PACK: &[u8] = include_bytes!("../../../runtime/builtins/levels.wasm");
const IDLE: &[u8] = include_bytes!("../../../runtime/builtins/idle.wasm");
const LATER_LEVELS: [&str; 5] = ["flags", "expedition", "ledge", "undermine", "tower"];

fn names(result: &Value) -> Value {
    result["players"].as_array().unwrap().iter().map(|player| player["name"].clone()).collect()
}

#[test]
fn only_a_later_built_in_yields_to_a_file_or_a_folder() {
    let folder = Folder::new();
    for level in folder.json("levels").as_array().unwrap() {
        let name = level["name"].as_str().unwrap();
        let words = format!("run --ticks 1 --level {name}");
        assert_eq!(folder.json(&words)["level"], name);
        if LATER_LEVELS.contains(&name) {
            folder.write(name, PACK);
            assert_eq!(folder.json(&words)["level"], "mining", "the pack's first level");
            fs::remove_file(folder.path(name)).unwrap();
            fs::create_dir(folder.path(name)).unwrap();
            folder.refuses(&words, &[name, "Cargo.toml"]);
        } else {
            fs::create_dir(folder.path(name)).unwrap();
            assert_eq!(folder.json(&words)["level"], name);
        }
    }
    let hash = |name: &str| folder.json(&format!("check {name}"))["hash"].clone();
    for name in ["wanderer", "miner", "foreman", "raider", "champion", "sprinter", "captain"] {
        folder.write(name, IDLE);
        let is_later = ["champion", "sprinter", "captain"].contains(&name);
        assert_eq!(hash(name) == hash("idle"), is_later, "{name}");
    }
}

#[test]
fn in_a_list_of_entrants_a_later_built_in_yields_only_beside_the_list() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("in/captain")).unwrap();
    fs::create_dir(folder.path("sprinter")).unwrap();
    let rows = ["captain", "sprinter", "idle"].map(|bot| format!("[[entrant]]\nbot = '{bot}'\n"));
    folder.write("in/cup.toml", rows.concat());
    let results = folder.json("tournament in/cup.toml --level flags --ticks 1 --games 1 --db t");
    assert_eq!(
        (&results["games"], &results["forfeits"][0]["name"]),
        (&json!(1), &json!("captain"))
    );
}

#[test]
fn a_level_names_its_demo_bots_and_no_file_stands_in_for_one() {
    let folder = Folder::new();
    folder.write("captain", "no module");
    fs::create_dir(folder.path("sprinter")).unwrap();
    let demo = json!(["captain", "sprinter", "captain", "sprinter"]);
    assert_eq!(names(&folder.json("run --level flags --ticks 5")), demo);
    folder.ok("dev --level flags --ticks 5 --rate 1000 --out dev.orb");
    assert_eq!(names(&folder.json("replay dev.orb")), demo);
    let seated = names(&folder.json("console --level flags"));
    assert_eq!(seated, json!(["player", "sprinter", "captain", "sprinter"]));
    assert_eq!(names(&folder.json("console idle --level flags")), json!(["player", "idle"]));

    let listed = &folder.json("levels --level flags")[0];
    assert_eq!((&listed["demo_bots"], &listed["takes_map"]), (&demo, &json!(true)));
    let checked = folder.json("check flags");
    assert_eq!(checked["demo_bots"], json!({"flags": demo}));
    assert_eq!((&checked["map_levels"], &checked["interface"]), (&json!(["flags"]), &json!(2)));
}

/// A pack whose one level is an empty world for two players.
fn pack_with_demo_bot(bot: &str) -> String {
    let mut level = LevelSpec::new("bare", "", 2..=2);
    level.demo_bots = vec![bot.into()];
    let export = |name: &str, at: usize, reply: Vec<u8>| {
        let data: String = reply.iter().map(|byte| format!("\\{byte:02x}")).collect();
        let call = format!("(call $reply (i32.const {at}) (i32.const {}))", reply.len());
        format!(r#"(data (i32.const {at}) "{data}") (func (export "{name}") {call})"#)
    };
    format!(
        r#"(module (import "orebit_v1" "reply" (func $reply (param i32 i32)))
        (memory (export "memory") 1) (func (export "prepare") (export "animate") (export "finish"))
        {} {})"#,
        export("levels", 0, LevelSpec::encode_pack(vec![level])),
        export("configure", 1024, Rules::default().encode()),
    )
}

#[test]
fn a_pack_that_names_a_path_as_a_demo_bot_is_refused() {
    let folder = Folder::new();
    folder.write("pack.wat", pack_with_demo_bot("own.wasm"));
    folder.write("own.wasm", IDLE);
    for command in ["run --level", "dev --level", "console --level", "check"] {
        folder.refuses(&format!("{command} pack.wat"), &["`own.wasm` as a demo bot"]);
    }
    folder.ok("run idle idle --level pack.wat --ticks 1");
}
