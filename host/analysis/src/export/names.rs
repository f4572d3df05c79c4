//! Codes as the names that an export gives them.

use orebit_core::Sender;
use orebit_core::abi::{Attribute, EntityId, Rules};
use serde::{Serialize, Serializer};

/// An entity's id as text, since JSON's numbers cannot hold 64 bits everywhere.
pub(super) struct Id(pub EntityId);

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            EntityId::NONE => serializer.serialize_none(),
            EntityId::NEWEST => serializer.serialize_str("newest"),
            id => serializer.collect_str(&id),
        }
    }
}

/// A table of the rules.
#[derive(Clone, Copy)]
pub(super) enum Table {
    Kinds,
    Verbs,
    Attributes,
    Statuses,
    Values,
    Refusals,
}

impl Table {
    /// A row's name. A command may name a row that there is not.
    pub fn name(self, rules: &Rules, row: impl Into<usize>) -> Option<&str> {
        let row = row.into();
        Some(match self {
            Self::Kinds => &rules.kinds.get(row)?.name,
            Self::Verbs => &rules.verbs.get(row)?.name,
            Self::Attributes if row == usize::from(Attribute::HEALTH.0) => "health",
            Self::Attributes if row == usize::from(Attribute::CARGO.0) => "cargo",
            Self::Attributes => &rules.attributes.get(row)?.name,
            Self::Statuses => &rules.statuses.get(row)?.name,
            Self::Values => &rules.values.get(row)?.name,
            Self::Refusals => &rules.refusals.get(row)?.name,
        })
    }
}

pub(super) fn sender_name(sender: Sender) -> &'static str {
    match sender {
        Sender::Level => "level",
        Sender::Operator => "operator",
        Sender::Console(_) => "console",
        _ => "script",
    }
}

/// What a `score` command changes, by its mode.
pub(super) fn account_name(mode: u8) -> &'static str {
    if mode == 0 { "score" } else { "bank" }
}
