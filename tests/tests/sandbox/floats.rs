//! Every float operator gives the same bits on every engine, and only one NaN is ever computed.

use crate::bare::{self, Outcome};

const F32_NAN: u128 = 0x7fc0_0000;
const F64_NAN: u128 = 0x7ff8 << 48;

/// Zeros, ±1, infinities, a subnormal, and quiet and signalling NaNs of both signs.
fn awkward(width: u32) -> [u128; 10] {
    let (sign, one, infinity, nan) = match width {
        32 => (1 << 31, 0x3f80_0000, 0x7f80_0000, F32_NAN),
        _ => (1 << 63, 0x3ff << 52, 0x7ff << 52, F64_NAN),
    };
    let signalling = infinity | 0x20_0001;
    [
        0,
        sign,
        one,
        sign | one,
        infinity,
        sign | infinity,
        1,
        sign | nan | 5,
        signalling,
        sign | signalling,
    ]
}

struct Operator {
    name: String,
    arity: usize,
    /// The operands' type, and the width of a lane.
    from: (&'static str, u32),
    to: (&'static str, u32),
    /// Whether it computes, rather than moves bits.
    computes: bool,
}

fn operators() -> Vec<Operator> {
    let (single, double) = (("f32", 32), ("f64", 64));
    let (singles, doubles) = (("v128", 32), ("v128", 64));
    let mut all = Vec::new();
    for (shape, ty) in [("f32", single), ("f64", double), ("f32x4", singles), ("f64x2", doubles)] {
        let movers = if ty.0 == "v128" { "pmin pmax" } else { "copysign" };
        for (names, arity, computes) in [
            ("sqrt ceil floor trunc nearest", 1, true),
            ("add sub mul div min max", 2, true),
            ("abs neg", 1, false),
            (movers, 2, false),
        ] {
            for name in names.split(' ').map(|name| format!("{shape}.{name}")) {
                all.push(Operator { name, arity, from: ty, to: ty, computes });
            }
        }
    }
    for (name, from, to) in [
        ("f32.demote_f64", double, single),
        ("f64.promote_f32", single, double),
        ("f32x4.demote_f64x2_zero", doubles, singles),
        ("f64x2.promote_low_f32x4", singles, doubles),
    ] {
        all.push(Operator { name: name.into(), arity: 1, from, to, computes: true });
    }
    all
}

fn lanes((ty, width): (&str, u32)) -> impl Iterator<Item = u32> + use<> {
    (0..if ty == "v128" { 128 } else { width }).step_by(width as usize)
}

#[test]
fn nan_bits_agree_for_each_operator() {
    let operators = operators();
    let functions = operators.iter().map(|Operator { name, arity, from, to, .. }| {
        let operands = ["(local.get 0)", "(local.get 1)"][..*arity].concat();
        let (from, to) = (from.0, to.0);
        format!(
            "(func (export \"{name}\") (param {from} {from}) (result {to}) ({name} {operands}))"
        )
    });
    let wasm = wat::parse_str(format!("(module {})", functions.collect::<String>())).unwrap();
    let mut engines = bare::on_every_engine(&wasm).unwrap();
    for Operator { name, from, to, computes, .. } in operators {
        let (values, mut nans) = (awkward(from.1), 0);
        let operand = |first| lanes(from).zip(first..).map(|(at, n)| values[n % 10] << at).sum();
        for args in (0..100).map(|pair: usize| [operand(pair / 10), operand(pair % 10)]) {
            let all: Vec<_> = engines.iter_mut().map(|engine| engine.call(&name, &args)).collect();
            assert!(all.iter().all(|one| *one == all[0]), "{name} of {args:x?}: {all:x?}");
            let Outcome::Returned { results, .. } = &all[0] else { panic!("{name} trapped") };
            for lane in lanes(to).map(|at| results[0] >> at) {
                let (is_nan, bits, canonical) = match to.1 {
                    32 => (f32::from_bits(lane as u32).is_nan(), u128::from(lane as u32), F32_NAN),
                    _ => (f64::from_bits(lane as u64).is_nan(), u128::from(lane as u64), F64_NAN),
                };
                nans += usize::from(is_nan);
                assert!(!(computes && is_nan) || canonical == bits, "{name} gave {bits:x}");
            }
        }
        assert!(nans > 0, "{name} was never tried on a NaN");
    }
}

/// A compiler folds constants, and drops `x * 1`, by rules of its own.
#[test]
fn folded_nans_are_canonical_too() {
    for (body, result) in [
        ("(f32.div (f32.const 0) (f32.const 0))", F32_NAN),
        ("(f32.add (f32.const -nan:0x1234) (f32.const 1))", F32_NAN),
        ("(f32.mul (local.get 0) (f32.const 1))", F32_NAN),
        ("(f32.mul (f32.neg (local.get 0)) (f32.neg (local.get 0)))", F32_NAN),
        ("(f32.demote_f64 (f64.promote_f32 (local.get 0)))", F32_NAN),
        ("(f32.neg (f32.sqrt (f32.const -1)))", F32_NAN | 1 << 31),
    ] {
        let text = format!("(module (func (export \"f\") (param f32) (result f32) {body}))");
        for mut engine in bare::on_every_engine(&wat::parse_str(text).unwrap()).unwrap() {
            let outcome = engine.call("f", &[0xffa0_0001]);
            assert!(
                matches!(&outcome, Outcome::Returned { results, .. } if *results == [result]),
                "{body}: {outcome:x?}"
            );
        }
    }
}
