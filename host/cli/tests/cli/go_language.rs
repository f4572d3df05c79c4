//! The Go package against the Rust records, and against the host in a match.

use std::fmt::Write;

use orebit_runtime::engine::Import;

use crate::interface::{Fact, facts};
use crate::support::Folder;

/// Calls every import, and prints what it learns.
const PROBE: &str = r#"
//go:wasmexport tick
func tick() {
    seen := orebit.Observe()
    own := seen.OwnEntities()[0]
    fmt.Println("seat", seen.Seat, "owner", own.Owner, "value", seen.Values[0].Value)
    if seen.Tick == 2 {
        failure := seen.Failures[0]
        orebit.Panic(fmt.Sprint(failure.Op == orebit.OpMine, failure.Reason == orebit.ReasonNoActor))
    }
    fmt.Println(orebit.Params(), len(orebit.Rules()) > 0, orebit.FuelLeft() > 0)
    _, hasMap := orebit.Read(orebit.DocumentMap)
    _, answered := orebit.Query(orebit.QueryRecord{Kind: orebit.QueryEntity, Entity: own.ID})
    fmt.Println(hasMap, answered, orebit.Clear(9) == orebit.RejectionNoSuchQueue)
    name := orebit.Variant{Type: orebit.VariantText, Text: "a name of over sixteen bytes"}
    fmt.Println(orebit.Native("find-object", name, name).Text)
    orebit.Draw(orebit.Drawing{Shape: orebit.ShapeLabel, From: own.At}, "here")
    orders := []orebit.Node{{Op: orebit.OpMine, Entity: 12345}}
    orebit.Log(fmt.Sprint(orebit.Submit(orebit.QueueTick, orebit.Bundle(orders)...)))
    if seen.Tick == 99 {
        orebit.Reply(nil)
        orebit.Refuse("")
    }
}

func main() {}
"#;

fn name(snake: &str) -> String {
    let word = |word: &str| match word {
        "id" => "ID".into(),
        _ => word[..1].to_uppercase() + &word[1..],
    };
    snake.split('_').map(word).collect()
}

/// Padding has no name in Go. The record's size and the other offsets pin it.
fn expression(fact: Fact) -> Option<String> {
    let value = |record| match record {
        "variant" => "orebit.VariantRecord{}".into(),
        _ => format!("orebit.{}{{}}", name(record)),
    };
    Some(match fact {
        Fact::Offset(_, "reserved") | Fact::FieldSize(_, "reserved") => return None,
        Fact::Size(record) => format!("unsafe.Sizeof({})", value(record)),
        Fact::Alignment(record) => format!("unsafe.Alignof({})", value(record)),
        Fact::Offset(record, field) => {
            format!("unsafe.Offsetof({}.{})", value(record), name(field))
        }
        Fact::FieldSize(record, field) => {
            format!("unsafe.Sizeof({}.{})", value(record), name(field))
        }
        Fact::Constant(constant) => format!("orebit.{}", name(&constant)),
    })
}

#[test]
fn the_package_has_the_records_codes_and_imports_of_the_host() {
    let mut source = String::from("package main\nimport (\"fmt\"; \"unsafe\"; \"orebit\")\n");
    for (fact, value) in facts() {
        let Some(expression) = expression(fact) else { continue };
        // Any index but 0 fails to compile.
        writeln!(source, "var _ = [1]int{{}}[{expression} - {value}]").unwrap();
    }
    let folder = Folder::new();
    folder.ok("new --lang go probe");
    folder.write("probe/bot.go", source + PROBE);
    let checked = folder.json("check probe");
    let imports = checked["imports"].as_array().unwrap();
    assert!(Import::ALL.iter().all(|import| imports.contains(&import.name().into())), "{checked}");

    let game = "probe,a=1,long=more_than_sixteen_bytes idle --level flags --set captures=77";
    let result = folder.json(&format!("run {game} --ticks 2 --seed 1 --out m.orb"));
    assert_eq!(result["players"][0]["faults"][0]["message"], "true true");
    let log = [
        "[1] seat 1 owner 1 value 77",
        "[1] map[a:1 long:more_than_sixteen_bytes] true true",
        "[1] false false true",
        "[1] find-object(name: text) takes 1 argument(s), not 2",
        "[1] <nil>",
        "[2] seat 1 owner 1 value 77",
    ];
    assert_eq!(folder.log("m.orb"), log);
}
