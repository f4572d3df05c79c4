//! The one QuickJS context, which lives as long as the instance.

use std::mem;

use rquickjs::{Context, Ctx, Runtime};

use crate::faults;

pub type Value = rquickjs::Value<'static>;
pub type Object = rquickjs::Object<'static>;
pub type Function = rquickjs::Function<'static>;
pub use rquickjs::Result;

/// Of the module's 1 MiB of stack in memory. `stack.h` needs the lowest 128 KiB to be past this.
const STACK_BYTES: usize = 800 << 10;

thread_local! {
    static CONTEXT: Ctx<'static> = start().expect("QuickJS has the memory to start");
}

pub fn context() -> Ctx<'static> {
    CONTEXT.with(Ctx::clone)
}

fn start() -> Result<Ctx<'static>> {
    let runtime = Runtime::new()?;
    runtime.set_max_stack_size(STACK_BYTES);
    faults::watch(&runtime);
    let owner = Context::full(&runtime)?;
    #[expect(unsafe_code, reason = "tasks keep values from one call of the host to the next")]
    // SAFETY: the context is never freed, and a script has no second thread to use it from.
    let context = unsafe { Ctx::from_raw(owner.as_raw()) };
    mem::forget(owner);
    Ok(context)
}

pub fn type_error(message: &str) -> rquickjs::Error {
    rquickjs::Exception::throw_type(&context(), message)
}

/// Takes what an error threw, which QuickJS holds only until the next one.
pub fn thrown(error: rquickjs::Error) -> Value {
    if !error.is_exception() {
        rquickjs::Exception::throw_message(&context(), &error.to_string());
    }
    context().catch()
}
