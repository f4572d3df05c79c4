//! Helpers for the tests across crates.

pub mod golden;
pub mod soak;
pub mod wasmi_engine;
