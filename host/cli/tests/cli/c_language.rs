//! The C header against the Rust records, and the C bot in a match.

use std::fmt::{Debug, Write};
use std::mem::offset_of;
use std::process::Command;

use orebit_core::abi::{self, *};
use orebit_runtime::engine::Import;

use crate::support::{Folder, Ran};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Builds `bot.wasm` as docs/tools.md says to, with every warning an error.
fn clang(folder: &Folder, source: &str) -> Ran {
    let mut clang = Command::new("clang");
    clang.args(["--target=wasm32", "-O2", "-nostdlib", "-mbulk-memory", "-Wl,--no-entry"]);
    clang.args(["-Wall", "-Wextra", "-Wpedantic", "-Werror"]);
    clang.arg(format!("-I{ROOT}/guest-sdk/include")).args([source, "-o", "bot.wasm"]);
    clang.current_dir(folder.path("")).output().expect("tests/run installs clang").into()
}

fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

/// C expressions about each record, with what they must come to. The pattern names every field.
macro_rules! records {
    ($($c:ident = $rust:ident { $($field:ident)* })*) => {{
        let mut facts = Vec::new();
        $(
            let ($rust { $($field: _),* }, c) = ($rust::default(), stringify!($c));
            facts.push((format!("sizeof({c})"), size_of::<$rust>()));
            facts.push((format!("_Alignof({c})"), align_of::<$rust>()));
            $(
                let (field, size) = (stringify!($field), size_of_field(|r: &$rust| &r.$field));
                facts.push((format!("offsetof({c}, {field})"), offset_of!($rust, $field)));
                facts.push((format!("sizeof((({c} *)0)->{field})"), size));
            )*
        )*
        facts
    }};
}

macro_rules! codes {
    ($($prefix:ident = $rust:ident)*) => {
        [$($rust::ALL.iter().map(|&code| (constant(stringify!($prefix), code), code as usize))
            .collect::<Vec<_>>()),*].concat()
    };
}

fn constant(prefix: &str, code: impl Debug) -> String {
    let part =
        |c: char| if c.is_uppercase() { format!("_{c}") } else { c.to_uppercase().collect() };
    format!("OREBIT_{prefix}{}", format!("{code:?}").chars().map(part).collect::<String>())
}

#[test]
fn the_header_has_the_records_codes_and_imports_of_the_host() {
    let mut facts = records! {
        orebit_pos = Pos { x y }
        orebit_node = Node { op mode index value entity target at size }
        orebit_header = ObservationHeader {
            tick budget seat flags queued players entities events failures tiles own
        }
        orebit_player = PlayerRecord { score bank seat present reserved }
        orebit_entity = EntityRecord { id at owner kind flags health cargo attributes }
        orebit_event = Event {
            tick entity other at place value change kind index owner entity_kind reserved
        }
        orebit_failure = Failure { tick entity node op reason reserved }
        orebit_tile = Tile { terrain hardness tag ore }
        orebit_tile_record = TileRecord { at tile }
        orebit_tail = ObservationTail { statuses values }
        orebit_status = StatusRecord { entity last_tick status reserved }
        orebit_value = ValueRecord { value seat id reserved }
        orebit_query_record = Query { entity at size owner kind reserved }
        orebit_drawing = Drawing { shape reserved text_len colour from to }
        orebit_rule = RuleRecord { table row tag value }
    };
    facts.extend(codes! {
        QUEUE = Queue REJECTION = Rejection DOCUMENT = Document OP = Op DIR = Dir VERDICT = Verdict
        CUE = CueKind TERRAIN = Terrain EVENT = EventKind REASON = Reason QUERY = QueryKind
        SHAPE = Shape VARIANT = VariantType
    });
    // A variant's record is private, so its fields are found in its bytes.
    let place =
        |variant, byte| Variant::encode(&[variant]).iter().position(|&b| b == byte).unwrap();
    let others = [
        ("sizeof(orebit_variant)", Variant::encode(&[Variant::Nil]).len()),
        ("offsetof(orebit_variant, type)", place(Variant::Integer(9), VariantType::Integer as u8)),
        ("offsetof(orebit_variant, text_len)", place(Variant::Text("abc".into()), 3)),
        ("offsetof(orebit_variant, value)", place(Variant::Integer(9), 9)),
        ("OREBIT_ID_NONE", EntityId::NONE.0 as usize),
        ("~OREBIT_ID_NEWEST", !EntityId::NEWEST.0 as usize),
        ("OREBIT_SEAT_LEVEL", Seat::LEVEL.index()),
        ("OREBIT_MAX_DEPTH", abi::Command::MAX_DEPTH),
        ("OREBIT_HEADER_FULL", ObservationHeader::FULL.into()),
        ("OREBIT_HEADER_TIME_UP", ObservationHeader::TIME_UP.into()),
        ("OREBIT_HEADER_ENDED", ObservationHeader::ENDED.into()),
        ("OREBIT_HEADER_HAS_TAIL", ObservationHeader::HAS_TAIL.into()),
        ("~OREBIT_STATUS_FOR_GOOD", !StatusRecord::FOR_GOOD as usize),
        ("OREBIT_ENTITY_HOME", EntityRecord::HOME.into()),
        ("OREBIT_ATTRIBUTE_COUNT", Attribute::COUNT),
        ("OREBIT_ATTRIBUTE_HEALTH", Attribute::HEALTH.0.into()),
        ("OREBIT_ATTRIBUTE_CARGO", Attribute::CARGO.0.into()),
    ];
    facts.extend(others.map(|(expression, value)| (expression.into(), value)));

    let mut source = String::from("#include <stddef.h>\n#include \"orebit.h\"\n");
    for (expression, value) in facts {
        writeln!(source, "_Static_assert({expression} == {value}, \"\");").unwrap();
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
