//! What one entity was told, and what came of it, over the latest ticks.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use orebit_core::abi::{EntityId, Event, EventKind, Failure, Seat};
use orebit_core::{Playback, Sender, World, describe_node, walk};
use serde::Serialize;

/// How far back a log goes.
pub const TICKS: u64 = 20;
const MAX_LINES_A_TICK: usize = 16;

#[derive(Serialize)]
pub struct Line {
    tick: u64,
    /// Who gave the command, or nobody if the line is an event.
    sender: Option<String>,
    text: String,
    failure: Option<&'static str>,
    /// The one player who knows of it.
    #[serde(skip)]
    seat: Seat,
}

pub struct EntityLog {
    pub id: EntityId,
    written: Option<RangeInclusive<u64>>,
    lines: VecDeque<Line>,
}

impl EntityLog {
    pub fn new(id: EntityId) -> Self {
        Self { id, written: None, lines: VecDeque::new() }
    }

    /// Whether it has every tick from `first`, and stops at `last`.
    pub fn covers(&self, first: u64, last: u64) -> bool {
        self.written.as_ref().is_some_and(|ticks| *ticks.start() <= first && *ticks.end() == last)
    }

    /// The lines that a seat may read.
    pub fn lines(&self, seat: Seat) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| seat == Seat::LEVEL || line.seat == seat)
    }

    /// Adds the playback's latest tick. After a gap, the log starts afresh.
    pub fn write(&mut self, playback: &Playback) {
        let world = playback.world();
        let tick = world.tick();
        let first = match &self.written {
            Some(ticks) if *ticks.end() == tick => return,
            Some(ticks) if *ticks.end() + 1 == tick => {
                tick.saturating_sub(TICKS).max(*ticks.start())
            }
            _ => tick,
        };
        self.written = Some(first..=tick);
        self.lines.retain(|line| (first..tick).contains(&line.tick));

        let id = self.id;
        let order = |sender: Sender, text, failure: Option<&Failure>| Line {
            tick,
            sender: Some(sender.to_string()),
            text,
            failure: failure.and_then(Failure::reason).map(|reason| reason.name()),
            seat: sender.seat(),
        };
        let mut failures: Vec<_> =
            world.failures().iter().filter(|(_, failure)| failure.entity == id).collect();
        let mut lines = Vec::new();
        for (sender, command) in playback.log().submits() {
            let own = walk(command).filter(|(_, node, _)| node.entity == id);
            for (index, node, payload) in own.take(MAX_LINES_A_TICK) {
                let place = failures.iter().position(|(other, failure)| {
                    (*other, failure.node as usize, failure.op) == (sender, index, node.op)
                });
                let text = describe_node(world.rules(), node, payload);
                let text = text.replacen(&format!(" {id}"), "", 1);
                lines.push(order(sender, text, place.map(|place| &failures.remove(place).1)));
            }
        }
        // These are of commands that were queued on an earlier tick.
        for (sender, failure) in failures {
            let op = failure.op().map_or("?", |op| op.name());
            lines.push(order(*sender, format!("{op} (queued earlier)"), Some(failure)));
        }
        lines.truncate(MAX_LINES_A_TICK);
        let events = world.events().iter().filter(|event| event.entity == id);
        let told = events.filter_map(|event| {
            let text = describe_event(world, event)?;
            Some(Line { tick, sender: None, text, failure: None, seat: event.owner })
        });
        self.lines.extend(lines.into_iter().chain(told.take(MAX_LINES_A_TICK)));
    }
}

/// An event in words, unless the map or the entity's numbers say it better.
fn describe_event(world: &World, event: &Event) -> Option<String> {
    let &Event { change, value, other, .. } = event;
    Some(match event.kind()? {
        EventKind::Moved | EventKind::AttributeChanged => return None,
        kind @ (EventKind::Mined | EventKind::Transferred | EventKind::Banked) => {
            format!("{kind} {change} ore")
        }
        EventKind::Damaged if world.entity(other).is_some() => {
            format!("lost {} health to {other}", change.unsigned_abs())
        }
        EventKind::Damaged => format!("lost {} health", change.unsigned_abs()),
        EventKind::Died => format!("died, and spilled {value} ore"),
        kind => kind.to_string(),
    })
}
