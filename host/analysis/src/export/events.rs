//! What happened in a tick, and which orders failed.

use orebit_core::Sender;
use orebit_core::abi::{self, EntityId, EventKind, Op, Rules, Verdict};
use serde::Serialize;

use super::names::{Id, Table, account_name, sender_name};

/// [`EventKind`] gives the fields their meaning.
#[derive(Serialize)]
pub(super) struct Event<'a> {
    kind: &'static str,
    entity: Id,
    entity_kind: Option<&'a str>,
    owner: u16,
    x: i16,
    y: i16,
    other: Id,
    place: [i16; 2],
    value: i32,
    change: i32,
    /// What the event's `index` stands for.
    name: Option<&'a str>,
}

impl<'a> Event<'a> {
    pub fn new(rules: &'a Rules, event: &abi::Event) -> Option<Self> {
        let kind = event.kind()?;
        let row_of = |table: Table| table.name(rules, event.index);
        let entity_kind = Table::Kinds.name(rules, event.entity_kind.0);
        Some(Self {
            kind: kind.name(),
            entity: Id(event.entity),
            entity_kind: entity_kind.filter(|_| event.entity != EntityId::NONE),
            owner: event.owner.0,
            x: event.at.x,
            y: event.at.y,
            other: Id(event.other),
            place: [event.place.x, event.place.y],
            value: event.value,
            change: event.change,
            name: match kind {
                EventKind::Acted => row_of(Table::Verbs),
                EventKind::AttributeChanged => row_of(Table::Attributes),
                EventKind::StatusSet => row_of(Table::Statuses),
                EventKind::KindChanged => row_of(Table::Kinds),
                EventKind::Scored => Some(account_name(event.index)),
                EventKind::Ended => Verdict::from_code(event.index).map(Verdict::name),
                _ => None,
            },
        })
    }
}

#[derive(Serialize)]
pub(super) struct Failure<'a> {
    seat: u16,
    sender: &'static str,
    node: u32,
    op: Option<&'static str>,
    entity: Id,
    reason: &'a str,
}

impl<'a> Failure<'a> {
    pub fn new(rules: &'a Rules, sender: Sender, failure: &abi::Failure) -> Self {
        Self {
            seat: sender.seat().0,
            sender: sender_name(sender),
            node: failure.node,
            op: failure.op().map(Op::name),
            entity: Id(failure.entity),
            reason: rules.explain(failure),
        }
    }
}
