//! What `--version` prints.

use std::sync::LazyLock;

const REVISIONS: &[(&str, u32)] = &[
    ("replay format", orebit_core::FORMAT_VERSION),
    ("world", orebit_core::REVISION),
    ("guest interface", orebit_core::abi::VERSION),
    ("meter", orebit_runtime::LATEST_METER_VERSION),
    ("tournament database", orebit_arena::DATABASE_VERSION),
    ("network protocol", orebit_protocol::VERSION),
    ("server data", orebit_server::DATA_VERSION),
    ("trace format", orebit_core::TRACE_VERSION),
];

/// The release, and then a line for the newest revision of each format.
pub static LONG: LazyLock<String> = LazyLock::new(|| {
    let lines = REVISIONS.iter().map(|(format, revision)| format!("\n{format}: {revision}"));
    [env!("CARGO_PKG_VERSION").into()].into_iter().chain(lines).collect()
});
