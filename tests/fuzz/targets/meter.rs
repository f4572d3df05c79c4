#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use wasm_smith::{Config, Module};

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

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    orebit_fuzz::meter(bytes);
    generate(bytes).iter().for_each(|wasm| orebit_fuzz::meter_valid_module(wasm));
});
