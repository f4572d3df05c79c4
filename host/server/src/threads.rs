//! Starts and joins the server's threads.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::ServerError;

/// How any thread tells whoever runs the server.
pub(crate) type Notes = Arc<dyn Fn(&str) + Send + Sync>;

pub(crate) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, ServerError> {
    // Scripts need more stack than some systems give a thread.
    let builder = thread::Builder::new().name(name.into()).stack_size(8 << 20);
    builder.spawn(work).map_err(ServerError::System)
}

pub(crate) fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
