//! Ends a call over an exception that the script did not catch, and says where it was thrown.

use std::cell::{OnceCell, RefCell};

use orebit_sdk::{fuel_left, log, sys};
use rquickjs::{Ctx, Exception, Persistent, Runtime};

use crate::engine::{Value, context, thrown};
use crate::{console, game};

/// A fault keeps 1,024 bytes, and the stack needs its share.
const MESSAGE_BYTES: usize = 400;
const FRAME_START: &str = "    at ";

thread_local! {
    static FILE: OnceCell<String> = const { OnceCell::new() };
    /// Each rejected promise that nothing waits for, with its reason.
    static UNHANDLED: RefCell<Vec<(Value, Value)>> = const { RefCell::new(Vec::new()) };
}

pub fn name_file(name: &str) {
    FILE.with(|file| file.set(name.into())).ok();
}

/// Has a runtime tell of rejected promises, and of calls that run long.
pub fn watch(runtime: &Runtime) {
    runtime.set_host_promise_rejection_tracker(Some(Box::new(track_rejection)));
    let mut told_on = None;
    runtime.set_interrupt_handler(Some(Box::new(move || {
        let Some(game) = game::joined().filter(|_| fuel_left() < 0) else { return false };
        // The meter ends an endless loop with no exception, and so with no stack.
        let budget = game.observe(|seen| seen.header.budget);
        let half_the_cap = budget * u64::from(game.rules().hard_cap_budgets) / 2;
        if fuel_left().unsigned_abs() > half_the_cap && told_on != Some(game.tick()) {
            told_on = Some(game.tick());
            log!("This call is running out of fuel:");
            let here = Exception::from_message(context(), "").map(|it| frames(&it));
            here.iter().flatten().for_each(|frame| log!("{frame}"));
        }
        false
    })));
}

fn track_rejection<'js>(
    lender: Ctx<'js>,
    promise: rquickjs::Value<'js>,
    reason: rquickjs::Value<'js>,
    is_handled: bool,
) {
    let keep = |value| Persistent::save(&lender, value).restore(&context()).ok();
    match keep(promise).zip(keep(reason)) {
        Some((promise, _)) if is_handled => handle_rejection(&promise),
        rejection => UNHANDLED.with_borrow_mut(|all| all.extend(rejection)),
    }
}

/// Notes that a promise's rejection has been passed on.
pub fn handle_rejection(promise: &Value) {
    UNHANDLED.with_borrow_mut(|all| all.retain(|(other, _)| !other.strict_eq(promise)));
}

pub fn raise_unhandled_rejection() {
    if let Some((_, reason)) = UNHANDLED.take().first() {
        raise_value(reason);
    }
}

pub fn raise(error: rquickjs::Error) -> ! {
    raise_value(&thrown(error))
}

/// The fault reads `FILE:LINE:COLUMN: ERROR`, and then has a line for each frame.
pub fn raise_value(thrown: &Value) -> ! {
    let frames = thrown.as_exception().map(frames).unwrap_or_default();
    let file = FILE.with(|file| file.get().cloned()).unwrap_or_default();
    let place = frames.iter().find_map(|frame| {
        let line_and_column = frame.rsplit_once(&format!("{file}:"))?.1;
        Some(format!("{file}:{}", line_and_column.trim_end_matches(')')))
    });
    let mut what = match thrown.is_error() {
        true => console::own_text(thrown),
        false => format!("uncaught {}", console::inspect(thrown)),
    };
    if what.starts_with("ReferenceError: could not load module") {
        what += ": a bot is one file, and can import only \"orebit\", so bundle the others into it";
    }
    what.truncate(what.floor_char_boundary(MESSAGE_BYTES));
    let lines = [format!("{}: {what}", place.unwrap_or(file))].into_iter().chain(frames);
    sys::fail(&lines.collect::<Vec<_>>().join("\n"))
}

/// The lines of an error's stack, innermost first.
pub fn frames(error: &Exception<'static>) -> Vec<String> {
    let stack = error.stack().unwrap_or_default();
    let frames = stack.lines().filter(|line| line.starts_with(FRAME_START));
    // QuickJS knows no line for a function that it interrupted.
    frames.map(|frame| frame.trim_end_matches(" (missing)").into()).collect()
}
