//! What one entity was told, and what came of it, over the latest ticks.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use orebit_core::abi::{EntityId, Event, Failure, Printable, Rules, Seat};
use orebit_core::{Playback, Sender, World, describe_node, walk};
use serde::Serialize;

use crate::event_text::describe_event;

/// How far back a log goes.
pub const TICKS: u64 = 20;
const MAX_LINES_A_TICK: usize = 16;

#[derive(Serialize)]
pub struct Line {
    tick: u64,
    /// Who gave the command, or nobody if the line is an event.
    sender: Option<String>,
    text: String,
    failure: Option<String>,
    #[serde(skip)]
    readers: Readers,
}

/// In whose sight a line shows. An event has two lines: what happened, and what its team was told.
enum Readers {
    Level,
    LevelAnd(Seat),
    TeamOf(Seat),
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
    pub fn lines(&self, rules: &Rules, seat: Seat) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| match line.readers {
            Readers::Level => seat == Seat::LEVEL,
            Readers::LevelAnd(sender) => seat == Seat::LEVEL || seat == sender,
            Readers::TeamOf(owner) => seat != Seat::LEVEL && rules.are_allies(seat, owner),
        })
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
            failure: failure.map(|failure| Printable(world.rules().explain(failure)).to_string()),
            readers: Readers::LevelAnd(sender.seat()),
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
        let describe = |events: &[Event]| {
            let own = events.iter().filter(|event| event.entity == id);
            let texts = own.filter_map(|event| Some((event.owner, describe_event(world, event)?)));
            Vec::from_iter(texts.take(MAX_LINES_A_TICK))
        };
        let event = |text, readers| Line { tick, sender: None, text, failure: None, readers };
        let told = told_under_cover(world, id);
        for (_, text) in describe(world.events()) {
            lines.push(event(text, Readers::Level));
        }
        for (owner, text) in describe(told.as_deref().unwrap_or(world.events())) {
            lines.push(event(text, Readers::TeamOf(owner)));
        }
        self.lines.extend(lines);
    }
}

/// What an entity's own team was told of it in the latest tick, where cover may make that less.
fn told_under_cover(world: &World, id: EntityId) -> Option<Vec<Event>> {
    let owner = world.events().iter().find(|event| event.entity == id)?.owner;
    if world.rules().blocks_sight == 0 || owner == Seat::LEVEL {
        return None;
    }
    let mut news = Vec::new();
    world.report(&mut news);
    Some(news.get(owner.index())?.events.clone())
}
