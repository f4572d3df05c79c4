//! What a host has told the pages of a live match, and the part of it that is news to one of them.

use std::collections::{BTreeMap, VecDeque};

use orebit_core::abi::EntityId;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::tape::{MAX_LOG_BYTES, Tape};

const MAX_NOTICES: usize = 500;

/// What a live match's clock is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Pace {
    /// Ticks are being played.
    #[default]
    Running,
    /// The player's first order starts it.
    AwaitingOrder,
    /// It has been stopped.
    Paused,
    /// The match has no more ticks, and the host stays.
    Over,
    /// The host was told to stop.
    Quit,
    /// An error has stopped the host.
    Failed,
}

#[derive(Default)]
pub(crate) struct Feed {
    pub tape: Option<Tape>,
    pub pace: Pace,
    pub status: String,
    pub error: Option<String>,
    pub warnings: Option<String>,
    pub selected: Option<String>,
    /// The console's numbers for the entities of the match on show.
    pub numbers: BTreeMap<usize, EntityId>,
    notices: VecDeque<Value>,
    /// How many notices there have ever been.
    noticed: usize,
}

/// What a page has heard so far.
#[derive(Deserialize)]
pub(crate) struct Heard {
    /// Tells the page from the others.
    pub page: Option<u32>,
    pub version: Option<u32>,
    noticed: Option<usize>,
    r#match: Option<u32>,
    /// The highest of that match's numbers.
    numbered: Option<usize>,
}

impl Feed {
    pub fn notice(&mut self, notice: Value) {
        if self.notices.len() == MAX_NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
        self.noticed += 1;
    }

    /// As `page/live.js` reads it.
    pub fn news(&self, heard: &Heard) -> Value {
        let fresh = self.noticed.saturating_sub(heard.noticed.unwrap_or(0));
        let notices = self.notices.iter().skip(self.notices.len().saturating_sub(fresh));
        let id = self.tape.as_ref().map(|tape| tape.id);
        let numbered = heard.numbered.filter(|_| heard.r#match == id).unwrap_or(0);
        let numbers = self.numbers.range(numbered.saturating_add(1)..);
        let full = self.tape.as_ref().is_some_and(Tape::is_full).then(|| {
            let mebibytes = MAX_LOG_BYTES >> 20;
            format!("The match plays on, but the page has only its first {mebibytes} MiB.")
        });
        json!({
            "match": id, "pace": self.pace, "status": self.status,
            "error": self.error.as_ref().or(full.as_ref()), "warnings": self.warnings,
            "selected": self.selected,
            "numbers": Value::from_iter(numbers.map(|(number, id)| json!([id.to_string(), number]))),
            "noticed": self.noticed, "notices": Vec::from_iter(notices),
        })
    }
}
