//! The SDK's futures as promises.
//!
//! A future belongs to the task that started it, and runs only when that task is polled. When a
//! task is dropped its promises never settle, so the code that awaits them never goes on.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};

use rquickjs::function::IntoArgs;
use rquickjs::promise::MaybePromise;

use crate::convert::ToScript;
use crate::engine::{Function, Result, Value, context, thrown};
use crate::faults;

/// What a piece of JavaScript gave, or what it threw.
pub type Settled<T = Value> = std::result::Result<T, Thrown>;

pub struct Thrown(pub Value);

impl From<rquickjs::Error> for Thrown {
    fn from(error: rquickjs::Error) -> Self {
        Self(thrown(error))
    }
}

impl<T: ToScript> ToScript for Settled<T> {
    fn to_script(self) -> Result<Value> {
        self.map_err(|Thrown(value)| context().throw(value)).to_script()
    }
}

struct Wait {
    future: Pin<Box<dyn Future<Output = Settled>>>,
    resolve: Function,
    reject: Function,
}

thread_local! {
    /// The waits that the running code has started, which its task has yet to take.
    static STARTED: RefCell<Vec<Wait>> = const { RefCell::new(Vec::new()) };
}

pub fn promise(future: impl Future<Output: ToScript> + 'static) -> Result<Value> {
    start(Box::pin(async { Ok(future.await.to_script()?) }))
}

fn start(future: Pin<Box<dyn Future<Output = Settled>>>) -> Result<Value> {
    let (promise, resolve, reject) = context().promise()?;
    STARTED.with_borrow_mut(|started| started.push(Wait { future, resolve, reject }));
    Ok(promise.into_value())
}

/// Runs the code that awaited promises which have settled.
fn run_jobs() {
    if let Err(error) = context().drain_jobs() {
        orebit_sdk::sys::fail(&error.to_string());
    }
}

/// Polls other tasks from within running code, which keeps what it has started.
pub fn apart<T>(poll: impl FnOnce() -> T) -> T {
    run_jobs();
    let own = STARTED.take();
    let result = poll();
    STARTED.with_borrow_mut(|started| started.extend(own));
    result
}

/// What one task waits for.
#[derive(Default)]
pub struct Waits(Vec<Wait>);

impl Waits {
    /// Runs the task until all of it has to wait.
    pub fn advance(&mut self, waker: &mut Context<'_>) {
        loop {
            run_jobs();
            self.0.append(&mut STARTED.take());
            let ended = self.0.iter_mut().enumerate().find_map(|(index, wait)| {
                let Poll::Ready(settled) = wait.future.as_mut().poll(waker) else { return None };
                Some((index, settled))
            });
            let Some((index, settled)) = ended else {
                return self.0.append(&mut STARTED.take());
            };
            let Wait { resolve, reject, .. } = self.0.remove(index);
            let told: Result<()> = match settled {
                Ok(value) => resolve.call((value,)),
                Err(Thrown(value)) => reject.call((value,)),
            };
            told.unwrap_or_else(|error| faults::raise(error));
        }
    }
}

/// Calls a function, and runs what it starts until the promise that it gave has settled.
pub async fn task(function: Function, arguments: impl IntoArgs<'static>) -> Settled {
    let promise = MaybePromise::from_value(function.call(arguments)?);
    let mut waits = Waits::default();
    poll_fn(|waker| {
        waits.advance(waker);
        let Some(result) = promise.result() else {
            // It awaits a promise of the script's own, which wakes nothing.
            if waits.0.is_empty() {
                waker.waker().wake_by_ref();
            }
            return Poll::Pending;
        };
        faults::handle_rejection(promise.as_value());
        Poll::Ready(result.map_err(Thrown::from))
    })
    .await
}
