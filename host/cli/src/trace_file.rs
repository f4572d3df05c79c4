//! Traces by name: telling one from a replay, and saying what it holds.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use orebit_core::abi::Printable;
use orebit_core::{Trace, TracedRun};
use orebit_runtime::METER_VERSION;
use serde_json::{Value, json};

use crate::replay_file::InFile;

/// Enough of a file to tell its kind.
const START_BYTES: u64 = 16;

/// Opens a trace. Any other file gives `None`, and a pipe is left unread.
pub fn open(path: &Path) -> anyhow::Result<Option<Trace>> {
    let read = |most| -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    if !path.is_file() || !read(START_BYTES).is_ok_and(|start| Trace::is_marked(&start)) {
        return Ok(None);
    }
    let bytes = read(Trace::MAX_BYTES as u64 + 1).in_file(path)?;
    Trace::open(&bytes, METER_VERSION).map(Some).in_file(path)
}

/// A run in words that are safe for a terminal.
pub fn describe(run: &TracedRun) -> String {
    let ending = match run.fault() {
        Some(kind) => format!(", up to a {kind} fault"),
        None if run.is_cut_short() => ", up to a call that took too long".into(),
        None => String::new(),
    };
    let (first, last) = run.ticks().into_inner();
    format!("ticks {first} to {last} of {}{ending}", Printable(&run.script().name))
}

pub fn to_json(run: &TracedRun) -> Value {
    json!({
        "name": run.script().name, "first_tick": run.ticks().start(), "last_tick": run.ticks().end(),
        "fresh": run.is_fresh(), "fault": run.fault().map(|kind| kind.name()),
        "cut_short": run.is_cut_short(),
    })
}
