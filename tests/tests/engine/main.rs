//! Whole matches in the sandbox: snapshots and golden replays. Also the committed modules, and
//! which crate may depend on which.

mod committed;
mod frozen;
mod layers;
mod log_share;
mod long_replays;
mod second_meter;
mod second_revision;
mod snapshots;
mod soak;

use std::sync::LazyLock;

use orebit_runtime::{Sandbox, SandboxOptions};

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| {
    let mut options = SandboxOptions::default();
    options.cache = Some(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    Sandbox::new(options).unwrap()
});
