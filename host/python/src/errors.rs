//! Rust's errors as Python's exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(
    orebit,
    Error,
    PyValueError,
    "A bot, a level, a setting, a replay or a policy cannot be used. The message names the cause."
);

/// An error with its causes, on one line.
pub fn raised(error: impl Into<anyhow::Error>) -> PyErr {
    Error::new_err(format!("{:#}", error.into()))
}
