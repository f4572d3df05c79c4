//! The native stack that scripts run on: one for each thread, beside the thread's own.

use std::cell::Cell;

use corosensei::stack::DefaultStack;
use orebit_core::HostError;
use orebit_meter::{LIGHTNESS, STACK_BYTES};

/// Twice what the meter lets a script's frames take. It is only reserved until a script uses it.
pub(super) const SCRIPT_BYTES: usize = 2 * STACK_BYTES as usize * LIGHTNESS as usize;
/// For the imports that the deepest frame calls.
const HOST_BYTES: usize = 1 << 20;

thread_local! {
    static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
}

pub(super) fn on_script_stack<T>(call: impl FnOnce() -> T) -> Result<T, HostError> {
    let stack = SPARE.take().map_or_else(|| DefaultStack::new(SCRIPT_BYTES + HOST_BYTES), Ok);
    let mut stack =
        stack.map_err(|error| HostError(format!("cannot make a stack for scripts: {error}")))?;
    let result = corosensei::on_stack(&mut stack, call);
    SPARE.set(Some(stack));
    Ok(result)
}
