//! Orebit's built-in levels, as one pack.

mod geology;
mod mining;

orebit_sdk::export_levels!(mining::Mining);
