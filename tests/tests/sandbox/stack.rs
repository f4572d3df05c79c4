//! Runaway recursion is stopped by the meter, at one depth, before any engine's own stack ends.

use orebit_meter::STACK_BYTES;

use crate::bare::{self, Outcome};

/// Functions whose native frames are as large as can be for their size. Each calls `$f` again.
pub fn greedy_bodies() -> Vec<(&'static str, String)> {
    let each =
        |count: usize, text: &dyn Fn(usize) -> String| (0..count).map(text).collect::<String>();
    let again = "(call $f (local.get 0))";
    let mut bodies = vec![("bare", again.to_string())];
    for ty in ["i64", "f32", "v128"] {
        let locals = format!("(local {})", format!("{ty} ").repeat(300));
        let load = |n| format!("({ty}.load offset={} (local.get 0))", n * 16);
        let set = each(300, &|n| format!("(local.set {} {})", n + 1, load(n)));
        let get = each(300, &|n| {
            format!("({ty}.store offset={} (local.get 0) (local.get {}))", n * 16, n + 1)
        });
        bodies.push(("locals kept across the call", format!("{locals} {set} {again} {get}")));
        let push = each(300, &|n| format!("(local.get 0) {}", load(n)));
        let pop = format!("{ty}.store ").repeat(300);
        bodies.push(("operands kept across the call", format!("{push} {again} {pop}")));
    }
    // These have one local and few operands. It is the optimiser that keeps their values.
    for (ty, value) in [
        ("i64", "(i64.mul (i64.extend_i32_u (local.get 0)) (i64.const 1N7))"),
        ("i64", "(i64.const 0x1234567N)"),
        ("f64", "(f64.add (f64.convert_i32_u (local.get 0)) (f64.const N))"),
        ("v128", "(i32x4.mul (i32x4.splat (local.get 0)) (v128.const i32x4 1 2 3 N))"),
    ] {
        let store = |n: usize| {
            format!(
                "({ty}.store offset={} (local.get 0) {})",
                n * 16,
                value.replace('N', &n.to_string())
            )
        };
        let stores = each(300, &store);
        bodies.push(("values computed twice", format!("{stores} {again} {stores}")));
        bodies.push(("values hoisted from a loop", format!("(loop {again} {stores} (br 0))")));
    }
    let sum = each(300, &|n| format!("(i64.xor (i64.load offset={} (local.get 0)))", n * 8));
    bodies.push((
        "a sum put off until its use",
        format!("(local.get 0) (i64.const 0) {sum} {again} i64.store"),
    ));
    bodies
}

fn depth_reached(name: &str, body: &str) -> u128 {
    depth_beside(name, body, "")
}

fn depth_beside(name: &str, body: &str, functions: &str) -> u128 {
    // Locals must be declared before any code.
    let (locals, body) =
        body.split_at(if body.starts_with("(local ") { body.find(')').unwrap() + 1 } else { 0 });
    let text = format!(
        r#"(module (memory 1) (global $depth (mut i32) (i32.const 0)) {functions}
            (func (export "depth") (result i32) (global.get $depth))
            (func $f (export "f") (param i32) {locals}
                (global.set $depth (i32.add (global.get $depth) (i32.const 1))) {body}))"#
    );
    let engines = bare::on_every_engine(&wat::parse_str(text).unwrap()).unwrap();
    let depths = engines.into_iter().map(|mut engine| {
        assert_eq!(engine.call("f", &[0]), Outcome::Trapped("call stack exhausted"), "{name}");
        let Outcome::Returned { results, .. } = engine.call("depth", &[]) else { panic!("{name}") };
        results[0]
    });
    let depths: Vec<_> = depths.collect();
    assert_eq!(depths, [depths[0]; 3], "{name}");
    depths[0]
}

#[test]
fn every_engine_stops_at_the_same_depth() {
    for (name, body) in greedy_bodies() {
        assert!(depth_reached(name, &body) > 10, "{name}");
    }
}

#[test]
fn the_depth_follows_from_the_documented_frame_size() {
    // One integer local, two operands, and `global.get`, `i32.add`, `global.set` and `call`.
    let frame_bytes = 96 + 8 + 2 * 16 + 4 * 4;
    assert_eq!(depth_reached("bare", "(call $f (local.get 0))"), STACK_BYTES as u128 / frame_bytes);
}

#[test]
fn a_function_that_has_returned_leaves_no_frame_however_it_left() {
    let exits =
        ["", "return", "(br 0)", "(br_if 0 (i32.const 1))", "(block (br_table 0 1 (i32.const 1)))"];
    let untaken = ["(br_if 0 (i32.const 0))", "(block (br_table 0 1 (i32.const 0)))"];
    let depth = |before: &str, exit: &str| {
        let body = format!("{before} (call $helper) (call $f (local.get 0))");
        depth_beside(exit, &body, &format!("(func $leaf) (func $helper (call $leaf) {exit})"))
    };
    for before in [""].into_iter().chain(untaken) {
        // Two operands, and `global.get`, `i32.add`, `global.set`, two calls and any branch.
        let frame_bytes = 96 + 8 + 2 * 16 + 5 * 4 + if before.is_empty() { 0 } else { 4 };
        let most = STACK_BYTES as u128 / frame_bytes;
        for exit in exits {
            // The helper and its leaf take the room of one or two of the last frames.
            assert!((most - 2..=most).contains(&depth(before, exit)), "{before} {exit}");
        }
    }
}
