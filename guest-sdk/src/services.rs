//! What the host does for any script: a log, the fuel gauge and native functions.

use std::fmt;

use orebit_abi::{Printable, Variant};

use crate::sys;

/// Adds a line to the script's log, formatted as by `format!`.
///
/// It costs the formatting and a host call. A tick's log is cut at 16 KiB, unless the level
/// allows more.
///
/// ```
/// let veins = 3;
/// orebit_sdk::log!("{veins} veins in sight");
/// ```
#[macro_export]
macro_rules! log {
    ($($arg:tt)*) => {
        $crate::sys::log_line(::std::format_args!($($arg)*))
    };
}

/// The fuel that this call can still burn without being late; negative once it is late.
///
/// It costs a host call. A script that is linked natively is not metered and always reads its
/// whole budget, so one that branches on this plays differently there.
pub fn fuel_left() -> i64 {
    sys::fuel_left()
}

/// Why a native function failed, in the host's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NativeError(String);

impl NativeError {
    /// The words, as they came.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for NativeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(&self.0).fmt(f)
    }
}

impl std::error::Error for NativeError {}

/// Calls one of the host's native functions by name. It costs two host calls and the function's
/// own price.
///
/// ```no_run
/// use orebit_sdk::{abi::Variant, log, native};
///
/// match native("find-object", &[Variant::Text("exit".into())]) {
///     Ok(found) => log!("the exit is {found}"),
///     Err(error) => log!("{error}"),
/// }
/// ```
pub fn native(name: &str, args: &[Variant]) -> Result<Variant, NativeError> {
    match sys::native(name, args) {
        Variant::Error(text) => Err(NativeError(text)),
        value => Ok(value),
    }
}
