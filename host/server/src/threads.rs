//! Starts and joins the server's threads.

use std::sync::Arc;
use std::thread::JoinHandle;

use crate::ServerError;

/// How any thread tells whoever runs the server.
pub(crate) type Notes = Arc<dyn Fn(&str) + Send + Sync>;

pub(crate) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, ServerError> {
    orebit_runtime::script_thread(name).spawn(work).map_err(ServerError::System)
}

pub(crate) fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
