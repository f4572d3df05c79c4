//! Helpers for the tests across crates.

pub mod wasmi_engine;

/// The README's bot compiles.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
