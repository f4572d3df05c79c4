//! Events in words.

use orebit_core::abi::{Event, EventKind, Printable};

use crate::layout::has_ore;
use crate::view::View;

/// An event in words, unless the map or the entity's numbers say it better.
pub fn describe_event(view: View<'_>, event: &Event) -> Option<String> {
    let rules = view.rules();
    let &Event { change, value, other, at, place, .. } = event;
    let row = usize::from(event.index);
    let kind_name = |row: usize| rules.kinds.get(row).map(|kind| Printable(&kind.name));
    let is_first_revision = rules.revision < 2;
    // A second entity is named only if it can still be inspected.
    let naming = |word: &str| view.entity(other).map(|_| format!(" {word} {other}"));
    let at_place = || format!(" at {place}");
    Some(match event.kind()? {
        EventKind::Moved | EventKind::AttributeChanged => return None,
        EventKind::Mined if !has_ore(rules) => format!("dug at {place}"),
        kind @ (EventKind::Mined | EventKind::Transferred | EventKind::Banked) => {
            format!("{kind} {change} ore")
        }
        EventKind::Damaged => {
            format!("lost {} health{}", change.unsigned_abs(), naming("to").unwrap_or_default())
        }
        EventKind::Healed => {
            format!("gained {change} health{}", naming("from").unwrap_or_default())
        }
        EventKind::Attacked => {
            format!("struck{} for {change} damage", naming("at").unwrap_or_default())
        }
        EventKind::Died if has_ore(rules) => format!("died, and spilled {value} ore"),
        EventKind::Acted if !is_first_revision => {
            let verb = Printable(&rules.verbs.get(row)?.name);
            format!("used {verb}{}", naming("on").unwrap_or_else(at_place))
        }
        EventKind::Teleported if !is_first_revision => format!("was moved to {at}"),
        EventKind::StatusSet => {
            let status = Printable(&rules.statuses.get(row)?.name);
            match value {
                ..0 => format!("is {status}"),
                0 => format!("is no longer {status}"),
                1 => format!("is {status} for 1 tick"),
                _ => format!("is {status} for {value} ticks"),
            }
        }
        EventKind::KindChanged => {
            let new = kind_name(event.entity_kind.0.into())?;
            format!("changed from {} to {new}", kind_name(row)?)
        }
        kind => kind.to_string(),
    })
}
