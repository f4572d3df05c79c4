//! What one entity was told, and what came of it, over the latest ticks, as far as one seat knows.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use orebit_core::abi::{EntityId, Failure, Node, Printable, Seat};
use orebit_core::{Sender, describe_node, walk};
use serde::Serialize;

use crate::event_text::describe_event;
use crate::orders::{Order, Orders, QueueHeads, Timing};
use crate::playback::ViewerPlayback;
use crate::view::View;

/// How many ticks a log has. It starts one earlier, to learn what waits in the queues.
pub const TICKS: u64 = 20;
const MAX_LINES_A_TICK: usize = 16;

#[derive(Serialize)]
pub struct Line {
    tick: u64,
    /// Who gave the command, or nobody if the line is an event.
    sender: Option<String>,
    text: String,
    failure: Option<String>,
}

pub struct EntityLog {
    pub id: EntityId,
    pub seat: Seat,
    written: Option<RangeInclusive<u64>>,
    /// As the latest tick that was written left them.
    heads: QueueHeads,
    lines: VecDeque<Line>,
}

impl EntityLog {
    pub fn new(id: EntityId, seat: Seat) -> Self {
        Self { id, seat, written: None, heads: QueueHeads::default(), lines: VecDeque::new() }
    }

    /// Whether it has every tick from `first`, and stops at `last`.
    pub fn covers(&self, first: u64, last: u64) -> bool {
        self.written.as_ref().is_some_and(|ticks| *ticks.start() <= first && *ticks.end() == last)
    }

    pub fn lines(&self) -> &VecDeque<Line> {
        &self.lines
    }

    /// Adds the playback's latest tick. After a gap, the log starts afresh.
    pub fn write(&mut self, playback: &ViewerPlayback) {
        let view = View::new(playback, self.seat);
        let tick = view.tick();
        let first = match &self.written {
            Some(ticks) if *ticks.end() == tick => return,
            Some(ticks) if *ticks.end() + 1 == tick => {
                tick.saturating_sub(TICKS).max(*ticks.start())
            }
            _ => tick,
        };
        self.written = Some(first..=tick);
        self.lines.retain(|line| (first..tick).contains(&line.tick) && line.tick + TICKS > tick);

        let orders = order_lines(view, self.id, view.orders((first < tick).then_some(&self.heads)));
        self.lines.extend(orders.into_iter().take(MAX_LINES_A_TICK));
        self.heads = view.queue_heads();
        let events = view.events();
        let own = events.iter().filter(|event| event.entity == self.id);
        let texts = own.filter_map(|event| describe_event(view, event)).take(MAX_LINES_A_TICK);
        self.lines.extend(texts.map(|text| Line { tick, sender: None, text, failure: None }));
    }
}

/// The lines of the nodes that name an entity.
fn order_lines(view: View<'_>, id: EntityId, Orders { list, mut failures }: Orders) -> Vec<Line> {
    let line = |sender: Sender, text, failure: Option<Failure>| Line {
        tick: view.tick(),
        sender: Some(sender.to_string()),
        text,
        failure: failure.map(|failure| Printable(view.rules().explain(&failure)).to_string()),
    };
    failures.retain(|(_, failure)| failure.entity == id);
    let nodes = Vec::from_iter(list.iter().flat_map(|order| {
        let own = walk(order.command).filter(|(_, node, _)| node.entity == id);
        own.take(MAX_LINES_A_TICK).map(move |(index, node, payload)| (order, index, node, payload))
    }));
    let mut lines = Vec::new();
    for &(order, index, node, payload) in nodes.iter().take(MAX_LINES_A_TICK) {
        // The level runs several commands in a tick, and a failure may fit more than one.
        let is_only_fit = |failure| {
            fits(failure, order, index, node)
                && nodes.iter().filter(|it| fits(failure, it.0, it.1, it.2)).count() == 1
        };
        let place = failures.iter().position(is_only_fit);
        let text = describe_node(view.rules(), node, payload).replacen(&format!(" {id}"), "", 1);
        let note = match order.timing {
            Timing::Late => " (queued earlier)",
            Timing::Waiting => " (waits in the queue)",
            Timing::AtOnce | Timing::Unknown => "",
        };
        lines.push(line(order.sender, text + note, place.map(|place| failures.remove(place).1)));
    }
    for (sender, failure) in failures {
        let op = failure.op().map_or("?", |op| op.name());
        lines.push(line(sender, format!("an order to {op}"), Some(failure)));
    }
    lines
}

/// Whether a failure can be that of the node at `index` of an order.
fn fits((sender, failure): &(Sender, Failure), order: &Order, index: usize, node: &Node) -> bool {
    order.has_run()
        && (*sender, failure.node as usize, failure.op) == (order.sender, index, node.op)
}
