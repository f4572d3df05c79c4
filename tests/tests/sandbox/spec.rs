//! The specification's own tests, through the meter, on every engine.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use orebit_meter::{Mode, Outline, Refusal};
use wast::core::{NanPattern, V128Pattern, WastArgCore, WastRetCore};
use wast::parser::{ParseBuffer, parse};
use wast::{QuoteWat, Wast, WastArg, WastDirective, WastExecute, WastInvoke, WastRet};

use crate::bare::{self, Bare, Outcome};

#[derive(Default)]
struct Tally {
    modules: usize,
    passed: usize,
    /// Calls whose fuel was held against wasmtime's own.
    fuel_checked: usize,
    /// Where something was skipped, by reason.
    skipped: BTreeMap<String, Vec<String>>,
    failures: Vec<String>,
}

enum Miss {
    Skip(String),
    Fail(String),
}

struct Loaded {
    engines: Vec<Box<dyn Bare>>,
    oracle: Box<dyn Bare>,
}

struct Runner<'a> {
    tally: &'a mut Tally,
    /// Each module's name, and the module or why it was skipped.
    modules: Vec<(Option<String>, Result<Loaded, String>)>,
    /// Whether the file has instructions that are priced by the byte, which the oracle omits.
    has_bulk: bool,
}

fn run(name: &str, text: &str, tally: &mut Tally) {
    // `externref` is not on the allow-list. A valid module is read with `funcref` in its place,
    // so that one function does not cost a whole file.
    let adapted =
        text.replace(" externref", " funcref").replace("ref.null extern", "ref.null func");
    let buffers = [text, &adapted].map(|text| {
        let mut lexer = wast::lexer::Lexer::new(text);
        lexer.allow_confusing_unicode(true);
        ParseBuffer::new_with_lexer(lexer).unwrap_or_else(|error| panic!("{name}: {error}"))
    });
    let [as_written, adapted] = buffers.each_ref().map(|buffer| {
        parse::<Wast>(buffer).unwrap_or_else(|error| panic!("{name}: {error}")).directives
    });
    let has_bulk = ["memory.fill", "memory.copy", "memory.init"].iter().any(|op| text.contains(op));
    let mut runner = Runner { tally, modules: Vec::new(), has_bulk };
    for (as_written, adapted) in as_written.into_iter().zip(adapted) {
        let span = as_written.span();
        let place = || format!("{name}:{}", span.linecol_in(text).0 + 1);
        let directive =
            if matches!(adapted, WastDirective::Module(_)) { adapted } else { as_written };
        match runner.follow(directive) {
            Ok(()) => runner.tally.passed += 1,
            Err(Miss::Skip(why)) => runner.tally.skipped.entry(why).or_default().push(place()),
            Err(Miss::Fail(why)) => runner.tally.failures.push(format!("{}: {why}", place())),
        }
    }
}

fn skip<T>(why: &str) -> Result<T, Miss> {
    Err(Miss::Skip(why.into()))
}

fn require(holds: bool, failure: impl FnOnce() -> String) -> Result<(), Miss> {
    if holds { Ok(()) } else { Err(Miss::Fail(failure())) }
}

fn load(wasm: &[u8]) -> Result<Loaded, Miss> {
    let refused = |refusal| match refusal {
        Refusal::Invalid(why) => Miss::Fail(format!("a valid module was called invalid: {why}")),
        refusal => Miss::Skip(format!("refused: {refusal}")),
    };
    if !Outline::read(wasm).map_err(refused)?.imports.is_empty() {
        return skip("imports from another module");
    }
    let engines = bare::on_every_engine(wasm).map_err(refused)?;
    Ok(Loaded { engines, oracle: Box::new(bare::on_wasmtime_fuel(wasm)) })
}

impl Runner<'_> {
    fn follow(&mut self, directive: WastDirective) -> Result<(), Miss> {
        match directive {
            WastDirective::Module(mut module) => {
                let name = module.name().map(|id| id.name().into());
                let (loaded, result) = match load(&module.encode().unwrap()) {
                    Ok(loaded) => (Ok(loaded), Ok(())),
                    Err(Miss::Skip(why)) => (Err(why.clone()), skip(&why)),
                    Err(failure) => (Err("its module failed".into()), Err(failure)),
                };
                self.tally.modules += usize::from(loaded.is_ok());
                self.modules.push((name, loaded));
                result
            }
            WastDirective::AssertMalformed { module: QuoteWat::QuoteModule(..), .. } => {
                skip("malformed text, which never reaches the meter")
            }
            WastDirective::AssertMalformed { mut module, message, .. }
            | WastDirective::AssertInvalid { mut module, message, .. } => {
                let Ok(wasm) = module.encode() else {
                    return skip("malformed text, which never reaches the meter");
                };
                let refused = orebit_meter::meter(&wasm, Mode::Plain).is_err();
                require(refused, || format!("accepted, despite: {message}"))
            }
            WastDirective::Invoke(call) => {
                let outcome = self.invoke(&call)?;
                require(matches!(outcome, Outcome::Returned { .. }), || format!("{outcome:?}"))
            }
            WastDirective::AssertReturn { exec: WastExecute::Invoke(call), results, .. } => {
                let expected: Option<Vec<_>> = results.iter().map(pattern).collect();
                let Some(expected) = expected else { return skip(REFERENCES) };
                let outcome = self.invoke(&call)?;
                let fits = matches!(&outcome, Outcome::Returned { results, .. }
                    if results.len() == expected.len()
                        && results.iter().zip(&expected).all(|(got, (bits, mask))| got & mask == *bits));
                require(fits, || format!("expected {results:?}, got {outcome:?}"))
            }
            WastDirective::AssertTrap { exec: WastExecute::Invoke(call), message, .. }
            | WastDirective::AssertExhaustion { call, message, .. } => {
                let outcome = self.invoke(&call)?;
                let message = message.replace("out of bounds table access", "undefined element");
                let fits = matches!(outcome, Outcome::Trapped(name) if message.starts_with(name));
                require(fits, || format!("expected `{message}`, got {outcome:?}"))
            }
            WastDirective::AssertTrap { exec: WastExecute::Wat(mut module), message, .. } => {
                let refused = orebit_meter::meter(&module.encode().unwrap(), Mode::Plain).is_err();
                require(refused, || format!("accepted, though starting it gives: {message}"))
            }
            _ => skip("links modules, or looks into one from outside"),
        }
    }

    fn invoke(&mut self, call: &WastInvoke) -> Result<Outcome, Miss> {
        let wanted = call.module.map(|id| id.name());
        let mut modules = self.modules.iter_mut();
        let found = modules.rfind(|(name, _)| wanted.is_none() || name.as_deref() == wanted);
        let loaded = found.expect("a module").1.as_mut().map_err(|why| Miss::Skip(why.clone()))?;
        let args: Option<Vec<_>> = call.args.iter().map(argument).collect();
        let Some(args) = args else { return skip(REFERENCES) };

        let all: Vec<_> = loaded.engines.iter_mut().map(|on| on.call(call.name, &args)).collect();
        require(all.iter().all(|one| *one == all[0]), || format!("engines differ: {all:?}"))?;
        if let (Outcome::Returned { fuel, .. }, Outcome::Returned { fuel: fixed, .. }) =
            (&all[0], loaded.oracle.call(call.name, &args))
        {
            let page = orebit_meter::prices::PAGE as u64;
            let fits =
                fuel.checked_sub(fixed).is_some_and(|by_size| self.has_bulk || by_size % page == 0);
            require(fits, || format!("burned {fuel}, but wasmtime counts {fixed}"))?;
            self.tally.fuel_checked += usize::from(!self.has_bulk);
        }
        Ok(all[0].clone())
    }
}

const REFERENCES: &str = "passes a reference to or from the host";

fn argument(arg: &WastArg) -> Option<u128> {
    Some(match arg {
        WastArg::Core(WastArgCore::I32(value)) => value.cast_unsigned().into(),
        WastArg::Core(WastArgCore::I64(value)) => value.cast_unsigned().into(),
        WastArg::Core(WastArgCore::F32(value)) => value.bits.into(),
        WastArg::Core(WastArgCore::F64(value)) => value.bits.into(),
        WastArg::Core(WastArgCore::V128(value)) => u128::from_le_bytes(value.to_le_bytes()),
        _ => return None,
    })
}

/// The bits expected, and which of them matter.
fn pattern(result: &WastRet) -> Option<(u128, u128)> {
    fn float<T>(pattern: &NanPattern<T>, width: u32, bits: fn(&T) -> u128) -> (u128, u128) {
        let nan = if width == 32 { 0x7fc0_0000 } else { 0x7ff8 << 48 };
        let all = u128::MAX >> (128 - width);
        match pattern {
            NanPattern::Value(value) => (bits(value), all),
            NanPattern::CanonicalNan => (nan, all >> 1),
            NanPattern::ArithmeticNan => (nan, nan),
        }
    }
    fn lanes<T, const N: usize>(lanes: &[T; N], each: impl Fn(&T) -> (u128, u128)) -> (u128, u128) {
        let (width, lanes) = (128 / N, lanes.iter().map(each).enumerate());
        let place = |bits: u128, lane| (bits & (u128::MAX >> (128 - width))) << (lane * width);
        lanes.fold((0, 0), |all, (at, one)| (all.0 | place(one.0, at), all.1 | place(one.1, at)))
    }
    let single = |pattern: &_| float::<wast::token::F32>(pattern, 32, |value| value.bits.into());
    let double = |pattern: &_| float::<wast::token::F64>(pattern, 64, |value| value.bits.into());
    let WastRet::Core(result) = result else { return None };
    Some(match result {
        WastRetCore::I32(value) => (value.cast_unsigned().into(), !0),
        WastRetCore::I64(value) => (value.cast_unsigned().into(), !0),
        WastRetCore::F32(pattern) => single(pattern),
        WastRetCore::F64(pattern) => double(pattern),
        WastRetCore::V128(V128Pattern::I8x16(all)) => lanes(all, |&lane| (lane as u128, !0)),
        WastRetCore::V128(V128Pattern::I16x8(all)) => lanes(all, |&lane| (lane as u128, !0)),
        WastRetCore::V128(V128Pattern::I32x4(all)) => lanes(all, |&lane| (lane as u128, !0)),
        WastRetCore::V128(V128Pattern::I64x2(all)) => lanes(all, |&lane| (lane as u128, !0)),
        WastRetCore::V128(V128Pattern::F32x4(all)) => lanes(all, single),
        WastRetCore::V128(V128Pattern::F64x2(all)) => lanes(all, double),
        _ => return None,
    })
}

#[test]
fn metered_modules_meet_the_specification() {
    let mut tally = Tally::default();
    if let Some(folder) = env::var_os("OREBIT_WASM_SPEC").filter(|folder| !folder.is_empty()) {
        let folder = Path::new(&folder);
        let entries = fs::read_dir(folder)
            .unwrap_or_else(|error| panic!("OREBIT_WASM_SPEC names {}: {error}", folder.display()));
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wast")));
        paths.sort();
        assert!(!paths.is_empty(), "OREBIT_WASM_SPEC: {} has no .wast files", folder.display());
        for path in paths {
            let name = path.file_name().unwrap().to_string_lossy();
            run(&name, &fs::read_to_string(&path).unwrap(), &mut tally);
        }
    } else {
        report(
            "OREBIT_WASM_SPEC is not set, so only own.wast runs, not the specification's tests\n",
        );
        run("own.wast", include_str!("own.wast"), &mut tally);
    }
    let Tally { modules, passed, fuel_checked, skipped, failures } = tally;
    let mut text = format!(
        "specification: {modules} modules metered; {passed} directives passed, {} failed and {} \
         were skipped; {fuel_checked} calls burned what wasmtime counts\n",
        failures.len(),
        skipped.values().map(Vec::len).sum::<usize>(),
    );
    for (why, places) in skipped {
        text += &format!("  skipped {}, {why}: {}\n", places.len(), places.join(" "));
    }
    report(&text);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(passed > 0);
}

/// Past the harness's capture, so that what was skipped shows when the test passes.
fn report(text: &str) {
    std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes()).unwrap();
}

#[test]
fn our_own_cases_pass_with_nothing_skipped() {
    let mut tally = Tally::default();
    run("own.wast", include_str!("own.wast"), &mut tally);
    assert_eq!((tally.failures, tally.skipped), Default::default());
    assert!(tally.fuel_checked >= 15, "{}", tally.fuel_checked);
}

#[test]
fn the_runner_notices_wrong_expectations() {
    let wrong = r#"
        (module (func (export "one") (result i32) i32.const 1) (func (export "stop") unreachable))
        (assert_return (invoke "one") (i32.const 2))
        (assert_return (invoke "stop"))
        (assert_trap (invoke "one") "unreachable")
        (assert_trap (invoke "stop") "integer overflow")
        (assert_exhaustion (invoke "stop") "call stack exhausted")
        (assert_invalid (module) "nothing")"#;
    let mut tally = Tally::default();
    run("wrong", wrong, &mut tally);
    assert_eq!((tally.passed, tally.failures.len()), (1, 6));
}
