//! One tick's logs and drawings, as `page/logs.js` reads them. The playground's module has this file too.

use orebit_core::Notes;
use orebit_core::abi::Drawing;
use serde_json::{Value, json};

pub(crate) fn is_empty(notes: &Notes) -> bool {
    notes.lines.is_empty() && notes.drawings.is_empty()
}

pub(crate) fn to_json(tick: u64, notes: &Notes) -> Value {
    let drawings = Drawing::decode(&notes.drawings).map(|(drawing, text)| {
        let Drawing { shape, colour, from, to, .. } = drawing;
        json!([shape, colour, from.x, from.y, to.x, to.y, String::from_utf8_lossy(text)])
    });
    json!({"tick": tick, "lines": notes.lines, "drawings": Value::from_iter(drawings)})
}
