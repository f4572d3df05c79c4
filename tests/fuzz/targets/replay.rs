#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| orebit_fuzz::replay(bytes));
