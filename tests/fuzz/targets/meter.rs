//! The pass refuses a module or gives a valid one, and never panics.
#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use libfuzzer_sys::fuzz_target;
use orebit_meter::{Mode, Refusal, function_names, meter, strip};
use wasm_smith::{Config, Module};
use wasmparser::{Validator, WasmFeatures};

fn check(wasm: &[u8]) -> Result<(), Refusal> {
    let stripped = strip(wasm)?;
    assert_eq!(strip(&stripped).as_ref(), Ok(&stripped));
    assert!(function_names(wasm).eq(function_names(&stripped)));
    for mode in [Mode::Plain, Mode::Profile] {
        let metered = meter(&stripped, mode)?;
        let features = WasmFeatures::WASM2 | WasmFeatures::EXTENDED_CONST;
        if let Err(error) = Validator::new_with_features(features).validate_all(&metered) {
            panic!("the pass made an invalid module: {error}");
        }
    }
    Ok(())
}

/// Random bytes are seldom valid code, so they also seed a generator of valid modules.
fn generate(seed: &[u8]) -> Option<Vec<u8>> {
    let config = Config {
        allow_start_export: false,
        exceptions_enabled: false,
        gc_enabled: false,
        max_imports: 0,
        max_memory32_bytes: 1 << 20,
        max_table_elements: 100,
        memory64_enabled: false,
        min_funcs: 1,
        min_types: 1,
        reference_types_enabled: false,
        relaxed_simd_enabled: false,
        tail_call_enabled: false,
        threads_enabled: false,
        wide_arithmetic_enabled: false,
        ..Config::default()
    };
    Some(Module::new(config, &mut Unstructured::new(seed)).ok()?.to_bytes())
}

fuzz_target!(|bytes: &[u8]| {
    let _ = check(bytes);
    let _ = check(&[b"\0asm\x01\0\0\0", bytes].concat());
    if let Some(Err(Refusal::Invalid(why))) = generate(bytes).map(|wasm| check(&wasm)) {
        panic!("a valid module was called invalid: {why}");
    }
});
