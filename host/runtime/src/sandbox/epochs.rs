//! Counts time for an engine whose calls can be cut short.
//!
//! An epoch is one waking of a thread, so a machine that is suspended uses up no call's time.

use std::thread;
use std::time::Duration;

use orebit_core::HostError;
use wasmtime::Engine;

const EPOCH: Duration = Duration::from_millis(20);
/// More epochs than will ever pass, with room to add those that have.
pub(super) const NEVER: u64 = u64::MAX / 2;

/// The first epoch is partly gone when a call starts, so it is one more.
pub(super) fn within(time: Duration) -> u64 {
    time.as_nanos().div_ceil(EPOCH.as_nanos()).min(u128::from(NEVER - 1)) as u64 + 1
}

/// Starts a thread that lasts as long as the engine.
pub(super) fn start(engine: &Engine) -> Result<(), HostError> {
    let engine = engine.weak();
    let count = move || {
        while engine.upgrade().inspect(Engine::increment_epoch).is_some() {
            thread::sleep(EPOCH);
        }
    };
    let started = thread::Builder::new().name("orebit-epochs".into()).spawn(count);
    started.map(drop).map_err(|error| HostError(format!("cannot start a thread: {error}")))
}
