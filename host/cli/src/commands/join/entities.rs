//! Entities and their events, in words and as JSON. Names in the rules are untrusted.

use orebit_core::abi::{EntityId, EntityRecord, Event, EventKind, Printable, StatusRecord};
use orebit_protocol::Client;
use serde_json::{Value, json};

fn kind_name(client: &Client, row: u8) -> &str {
    let kind = client.about().and_then(|about| about.rules.kinds.get(usize::from(row)));
    kind.map_or("entity", |kind| &kind.name)
}

fn status_name(client: &Client, row: u8) -> &str {
    let status = client.about().and_then(|about| about.rules.statuses.get(usize::from(row)));
    status.map_or("status", |status| &status.name)
}

/// Each status's name, and its last tick unless it is for good.
fn statuses(client: &Client, id: EntityId) -> impl Iterator<Item = (&str, Option<u64>)> {
    client.statuses_of(id).into_iter().map(|it| {
        let last_tick = (it.last_tick != StatusRecord::FOR_GOOD).then_some(it.last_tick);
        (status_name(client, it.status.0), last_tick)
    })
}

/// As text, because JSON's numbers cannot hold 64 bits everywhere.
pub fn id_text(id: EntityId) -> String {
    format!("{:016x}", id.0)
}

pub fn describe(client: &Client, record: &EntityRecord) -> String {
    let &EntityRecord { id, at, kind, health, cargo, .. } = record;
    let kind = Printable(kind_name(client, kind.0));
    let statuses = statuses(client, id).map(|(name, last_tick)| match last_tick {
        Some(tick) => format!(", {} until tick {tick}", Printable(name)),
        None => format!(", {}", Printable(name)),
    });
    let statuses: String = statuses.collect();
    format!("{kind} at ({}, {}), health {health}, cargo {cargo}{statuses}", at.x, at.y)
}

pub fn to_json(client: &Client, record: &EntityRecord) -> Value {
    let &EntityRecord { id, at, kind, health, cargo, .. } = record;
    let statuses =
        statuses(client, id).map(|(name, tick)| json!({"name": name, "last_tick": tick}));
    json!({
        "id": id_text(id), "kind": kind_name(client, kind.0), "x": at.x, "y": at.y,
        "health": health, "cargo": cargo, "statuses": statuses.collect::<Value>(),
    })
}

/// One of the events that a client has a notice for.
pub fn describe_event(client: &Client, event: &Event) -> Option<String> {
    let &Event { at, place, index, value, change, .. } = event;
    let status = Printable(status_name(client, index));
    let what = match event.kind()? {
        EventKind::Attacked => format!("strikes at ({}, {}) for {change}", place.x, place.y),
        EventKind::Healed => format!("is healed by {change}, to {value}"),
        EventKind::StatusSet if value < 0 => format!("gets the status {status}"),
        EventKind::StatusSet if value == 0 => format!("loses the status {status}"),
        EventKind::StatusSet => format!("gets the status {status} for {value} tick(s)"),
        EventKind::KindChanged => format!("was a {} before", Printable(kind_name(client, index))),
        _ => return None,
    };
    let kind = Printable(kind_name(client, event.entity_kind.0));
    Some(format!("{kind} at ({}, {}) {what}", at.x, at.y))
}
