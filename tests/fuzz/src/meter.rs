//! Modules, as the meter and the sandbox read them.

use orebit_meter::{Mode, Refusal, function_names, strip};
use orebit_sandbox::{FunctionNames, javascript_module, whole_module};
use wasmparser::{Validator, WasmFeatures};

const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";

fn check(wasm: &[u8]) -> Result<(), Refusal> {
    let stripped = strip(wasm)?;
    assert_eq!(strip(&stripped).as_ref(), Ok(&stripped));
    assert!(function_names(wasm).eq(function_names(&stripped)));
    FunctionNames::read(wasm).of(0);
    let _ = whole_module(wasm, EMPTY_MODULE);
    for mode in [Mode::Plain, Mode::Profile] {
        let metered = orebit_meter::meter(&stripped, mode)?;
        let features = WasmFeatures::WASM2 | WasmFeatures::EXTENDED_CONST;
        if let Err(error) = Validator::new_with_features(features).validate_all(&metered) {
            panic!("the pass made an invalid module: {error}");
        }
    }
    Ok(())
}

/// The meter refuses a module or gives a valid one.
pub fn meter(bytes: &[u8]) {
    let _ = check(bytes);
    let _ = check(&[EMPTY_MODULE, bytes].concat());
    let _ = check(&javascript_module("bot.js", bytes));
}

/// It may refuse a valid module for its limits, but not as invalid.
pub fn meter_valid_module(wasm: &[u8]) {
    if let Err(Refusal::Invalid(why)) = check(wasm) {
        panic!("a valid module was called invalid: {why}");
    }
}
