//! The C header against the Rust records, and the C bot in a match.

use std::fmt::Write;
use std::process::Command;

use orebit_runtime::engine::Import;

use crate::interface::{Fact, facts};
use crate::support::{Folder, Ran};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Builds `bot.wasm` as docs/languages.md says to, with every warning an error.
pub fn clang(folder: &Folder, source: &str) -> Ran {
    let mut clang = Command::new("clang");
    clang.args(["--target=wasm32", "-O2", "-nostdlib", "-mbulk-memory", "-Wl,--no-entry"]);
    clang.args(["-Wall", "-Wextra", "-Wpedantic", "-Werror"]);
    clang.arg(format!("-I{ROOT}/guest-sdk/include")).args([source, "-o", "bot.wasm"]);
    clang.current_dir(folder.path("")).output().expect("tests/run installs clang").into()
}

fn expression(fact: Fact) -> String {
    match fact {
        Fact::Size(record) => format!("sizeof(orebit_{record})"),
        Fact::Alignment(record) => format!("_Alignof(orebit_{record})"),
        Fact::Offset(record, field) => format!("offsetof(orebit_{record}, {field})"),
        Fact::FieldSize(record, field) => format!("sizeof(((orebit_{record} *)0)->{field})"),
        Fact::Constant(name) => format!("OREBIT_{}", name.to_uppercase()),
    }
}

#[test]
fn the_header_has_the_records_codes_and_imports_of_the_host() {
    let mut source = String::from("#include <stddef.h>\n#include \"orebit.h\"\n");
    for (fact, value) in facts() {
        writeln!(source, "_Static_assert({} == {value}u, \"\");", expression(fact)).unwrap();
    }
    // Taking its address makes the module import a function, whose type the host then checks.
    source += "void (*volatile kept)(void);\nOREBIT_EXPORT(tick) void tick(void) {\n";
    for import in Import::ALL {
        writeln!(source, "kept = (void (*)(void))orebit_{};", import.name()).unwrap();
    }
    let folder = Folder::new();
    folder.write("facts.c", source + "}\n");
    let built = clang(&folder, "facts.c");
    assert_eq!(built.code, Some(0), "{}", built.err);
    let imports = folder.json("check bot.wasm")["imports"].as_array().unwrap().len();
    assert_eq!(imports, Import::ALL.len());
}

#[test]
fn the_c_bot_banks_ore() {
    let folder = Folder::new();
    let built = clang(&folder, &format!("{ROOT}/bots/c/digger.c"));
    assert_eq!(built.code, Some(0), "{}", built.err);
    let result = folder.json("run bot.wasm idle --seed 1 --out m.orb");
    let [bot, idle] = [0, 1].map(|index| &result["players"][index]);
    assert!(bot["score"].as_i64() > idle["score"].as_i64().map(|score| score + 1000), "{result}");
    assert_eq!((&bot["fault_count"], &bot["late_calls"]), (&0.into(), &0.into()));
    folder.ok("verify m.orb --rerun");
}

/// Traps unless the first value that it is shown is `captures-to-win`, as the match has it.
const READER: &str = r#"
#include "orebit.h"
static uint64_t buffer[8192];
OREBIT_EXPORT(tick) void tick(void) {
    orebit_observe(buffer, sizeof buffer);
    const orebit_tail *tail = orebit_tail_of((const orebit_header *)buffer);
    if (tail->values == 0 || orebit_values(tail)[0].value != 77) __builtin_trap();
}
"#;

#[test]
fn a_c_bot_is_shown_values_only_if_it_asks_for_the_second_interface() {
    for (define, faults) in [("#define OREBIT_V2", 0), ("", 1)] {
        let folder = Folder::new();
        folder.write("reader.c", format!("{define}{READER}"));
        let built = clang(&folder, "reader.c");
        assert_eq!(built.code, Some(0), "{}", built.err);
        let result = folder.json("run bot.wasm captain --level flags --set captures=77 --ticks 9");
        assert_eq!(result["players"][0]["fault_count"], faults);
    }
}
