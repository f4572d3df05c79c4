//! Helpers for the tests across crates.

pub mod wasmi_engine;
