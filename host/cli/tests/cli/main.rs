//! The `orebit` binary, run as its users run it.

mod support;
