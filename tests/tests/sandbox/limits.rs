//! Each limit admits a module that is just within it, and refuses one that is just past it.

use orebit_meter::{Limit, Mode, Refusal, meter, strip};

const HEADER: &[u8] = b"\0asm\x01\0\0\0";

fn leb(mut value: usize) -> Vec<u8> {
    // Always five bytes, so that sizes are easy to hit exactly.
    let mut byte = |more: u8| {
        let low = value as u8 & 0x7f;
        value >>= 7;
        low | more
    };
    [0x80, 0x80, 0x80, 0x80, 0].map(&mut byte).into()
}

fn section(id: u8, contents: &[u8]) -> Vec<u8> {
    [&[id], &leb(contents.len())[..], contents].concat()
}

/// Functions of these sizes in bytes, made of `nop`s.
fn with_bodies(sizes: &[usize]) -> Vec<u8> {
    let mut code = leb(sizes.len());
    for &size in sizes {
        code.extend([leb(size), vec![0], vec![0x01; size - 2], vec![0x0b]].concat());
    }
    let functions = [leb(sizes.len()), vec![0; sizes.len()]].concat();
    [HEADER, &section(1, &[1, 0x60, 0, 0]), &section(3, &functions), &section(10, &code)].concat()
}

fn module(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {fields})")).unwrap()
}

/// A module that has `n` of what a limit counts, or the least more that it can have.
fn having(limit: Limit, n: usize) -> Vec<u8> {
    let times = |text: &str| text.repeat(n);
    match limit {
        Limit::FileBytes => [HEADER, &section(0, &vec![0; n - HEADER.len() - 6])].concat(),
        Limit::CodeBytes => {
            let whole = n / 100_005;
            with_bodies(&[vec![100_000; whole], vec![n - 5 - whole * 100_005 - 5]].concat())
        }
        Limit::Functions => with_bodies(&vec![2; n]),
        Limit::Sections => [HEADER, &section(0, &[0]).repeat(n)].concat(),
        Limit::Types => module(&times("(type (func))")),
        Limit::Parameters => module(&format!("(type (func (param {})))", times("i32 "))),
        Limit::Results => module(&format!("(type (func (result {})))", times("i32 "))),
        Limit::Imports => module(&times(r#"(import "m" "f" (func))"#)),
        Limit::Exports => {
            let exports: String = (0..n).map(|name| format!("(export \"{name}\")")).collect();
            module(&format!("(func {exports})"))
        }
        Limit::Globals => module(&times("(global (mut i32) (i32.const 0))")),
        Limit::Segments => module(&times(r#"(data "")"#)),
        Limit::Tables => module(&times("(table 0 funcref)")),
        Limit::TableSlots => module(&format!("(table 1 funcref) (table {} funcref)", n - 1)),
        Limit::DeclarationBytes => {
            // A passive element segment that lists function 0 again and again.
            let slots = n - 4 - 2 - 8;
            let elements = [vec![1, 1, 0], leb(slots), vec![0; slots]].concat();
            let declared =
                [section(1, &[1, 0x60, 0, 0]), section(3, &[1, 0]), section(9, &elements)];
            [HEADER, &declared.concat(), &section(10, &[1, 2, 0, 0x0b])].concat()
        }
        Limit::MemoryPages => module(&format!("(memory {n})")),
        Limit::FunctionBytes => with_bodies(&[n]),
        Limit::Locals => module(&format!("(func (param i32) (local {}))", "i64 ".repeat(n - 1))),
        Limit::BlockDepth => module(&format!("(func {} {})", times("block "), times("end "))),
        Limit::LoopDepth => {
            module(&format!("(func {} {})", times("loop block "), times("end end ")))
        }
        Limit::EdgesByLocals => {
            let (locals, targets) = ("i32 ".repeat(1000), "0 ".repeat(n.div_ceil(1000)));
            module(&format!("(func (local {locals}) (br_table {targets} (i32.const 0)))"))
        }
        Limit::FrameBytes => {
            let instructions = "i32.clz ".repeat((n - 96 - 16).div_ceil(4));
            module(&format!("(func i32.const 0 {instructions} drop)"))
        }
        Limit::SourceBytes => orebit_meter::with_source(None, &vec![b'\n'; n]),
        _ => panic!("no module is made for {limit:?}"),
    }
}

#[test]
fn every_limit_is_exact_and_named() {
    for &limit in Limit::ALL {
        let most = limit.most() as usize;
        if let Err(refusal) = meter(&having(limit, most), Mode::Plain) {
            panic!("{limit:?} at its limit: {refusal}");
        }
        let error = crate::stage::sandbox().load(&having(limit, most + 1)).unwrap_err().to_string();
        let named = format!("past the limit on {}", limit.name());
        assert!(error.contains(&named) && error.ends_with(&format!(" {most}")), "{error}");
    }
}

#[test]
fn more_code_than_the_first_release_took_needs_the_second_meter() {
    let revision = |bytes| {
        orebit_meter::Outline::read(&having(Limit::CodeBytes, bytes)).unwrap().oldest_revision()
    };
    assert_eq!([4 << 20, (4 << 20) + 1].map(revision), [1, 2]);
}

#[test]
fn billions_of_locals_are_refused_without_being_listed() {
    let group = [&leb(u32::MAX as usize)[..], &[0x7f]].concat();
    let body = [&[1], &group[..], &[0x0b]].concat();
    let code = section(10, &[&[1], &leb(body.len())[..], &body].concat());
    let wasm = [HEADER, &section(1, &[1, 0x60, 0, 0]), &section(3, &[1, 0]), &code].concat();
    assert!(matches!(meter(&wasm, Mode::Plain), Err(Refusal::Limit { limit: Limit::Locals, .. })));
}

#[test]
fn what_is_off_the_allow_list_is_refused_by_name() {
    for (fields, named) in [
        ("(table 1 funcref) (func (table.set (i32.const 0) (ref.null func)))", "table.set"),
        (
            "(table 1 funcref) (func (drop (table.grow (ref.null func) (i32.const 1))))",
            "table.grow",
        ),
        ("(table 1 funcref) (func unreachable table.fill)", "table.fill"),
        ("(table 1 funcref) (func unreachable table.copy)", "table.copy"),
        ("(table 1 funcref) (elem func) (func unreachable table.init 0)", "table.init"),
        ("(elem func) (func (elem.drop 0))", "elem.drop"),
        (r#"(memory 1) (data "x") (func (data.drop 0))"#, "data.drop"),
        ("(global (mut funcref) (ref.null func))", "mutable reference"),
        (r#"(import "env" "memory" (memory 1))"#, "`env.memory` is not a function"),
        (r#"(global (export "orebit:fuel") (mut i64) (i64.const 0))"#, "reserved"),
        (r#"(memory 1) (data (i32.const 65536) "x")"#, "data segment 0 ends at 65537"),
        (r#"(memory 1) (data (i32.sub (i32.const 0) (i32.const 1)) "x")"#, "data segment 0"),
        ("(table 1 funcref) (func) (elem (i32.const 1) 0)", "element segment 0 ends at 2"),
        ("(func (param v128) (drop (i32x4.relaxed_trunc_f32x4_s (local.get 0))))", "relaxed SIMD"),
        ("(memory 1 1 shared)", "threads"),
        ("(memory 1) (func (drop (i32.atomic.load (i32.const 0))))", "threads"),
        ("(memory 1) (memory 1)", "multiple memories"),
        ("(memory i64 1)", "memory64"),
        ("(tag)", "exceptions"),
        ("(type (struct))", "gc"),
        ("(func (param externref))", "gc"),
        ("(func (return_call 0))", "tail calls"),
    ] {
        let refusal = meter(&module(fields), Mode::Plain).expect_err(fields).to_string();
        assert!(refusal.contains(named), "{fields}: {refusal}");
    }
}

#[test]
fn stripping_keeps_only_function_names() {
    let bare = "(func $walk (local i32))";
    let stripped = strip(&module(bare)).unwrap();
    let dressed = r#"$m (@custom "a" (before first) "b") (func $walk (local $x i32)) (@custom ".debug_info" "c")"#;
    assert_eq!(strip(&module(dressed)).unwrap(), stripped);
    assert_eq!(strip(&stripped).unwrap(), stripped);
    assert_eq!(orebit_meter::function_names(&stripped).collect::<Vec<_>>(), [(0, "walk")]);

    let damaged = module(r#"(func) (@custom "name" "\01\ff")"#);
    assert_eq!(strip(&damaged).unwrap(), module("(func)"));
}
