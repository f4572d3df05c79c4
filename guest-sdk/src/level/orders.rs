//! Gathers a call's orders into one bundle, and traces each failure back to the line that gave it.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;

use glam::IVec2;
use orebit_abi::{Failure, Node, Op, Queue, Rejection};

use super::Mistake;
use crate::sys::{self, Reader, Writer};

pub(super) type Line = &'static Location<'static>;

/// A bundle is sent once it passes this, where a call may send many. It bounds the level's memory,
/// and keeps the largest map inside the 1,024 commands that a queue holds.
const BATCH_NODES: usize = (1 << 20) / Node::BYTES;

/// The most nodes of one order that are kept to describe its failure: enough for any spawn.
const KEPT_NODES: usize = 16;

/// Where one order lies in its bundle, and who gave it.
#[derive(Clone, Copy, Debug)]
struct Origin {
    start: u32,
    end: u32,
    /// Where its first nodes begin in [`Outbox::kept`].
    kept: u32,
    op: u8,
    attempt: bool,
    /// Unknown if the level has been restored since.
    line: Option<Line>,
}

#[derive(Debug, Default)]
struct Outbox {
    /// The bundle being gathered, head first. Empty until there is an order.
    nodes: Vec<Node>,
    /// The children of `nodes`.
    gathered: Vec<Origin>,
    /// The children of each bundle that the last tick ran.
    sent: Vec<Vec<Origin>>,
    /// The first nodes of each order in `sent` and `gathered`.
    kept: Vec<Node>,
    /// Whether all of this call's commands run, rather than one a tick.
    batching: bool,
    attempting: bool,
}

/// The outbox that the world's objects share, so that orders run in the order given.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders(Rc<RefCell<Outbox>>);

impl Orders {
    #[track_caller]
    pub fn push(&self, nodes: &[Node]) {
        self.push_from(Location::caller(), nodes);
    }

    pub fn push_from(&self, line: Line, nodes: &[Node]) {
        let outbox = &mut *self.0.borrow_mut();
        if outbox.nodes.is_empty() {
            outbox.nodes.push(Node::new(Op::Bundle));
        }
        let start = outbox.nodes.len() as u32;
        outbox.nodes.extend_from_slice(nodes);
        let end = outbox.nodes.len() as u32;
        let attempt = outbox.attempting;
        let kept = outbox.kept.len() as u32;
        outbox.kept.extend_from_slice(&nodes[..nodes.len().min(KEPT_NODES)]);
        outbox.gathered.push(Origin {
            start,
            end,
            kept,
            op: nodes[0].op,
            attempt,
            line: Some(line),
        });
        if outbox.batching && outbox.nodes.len() >= BATCH_NODES {
            outbox.send();
        }
    }

    /// Gives the setting that this replaces.
    pub fn set_attempting(&self, attempting: bool) -> bool {
        std::mem::replace(&mut self.0.borrow_mut().attempting, attempting)
    }

    pub fn set_batching(&self, batching: bool) {
        self.0.borrow_mut().batching = batching;
    }

    pub fn send(&self) {
        self.0.borrow_mut().send();
    }

    /// Writes what tells the last tick's attempts from its other orders.
    pub fn save(&self, out: &mut Writer) {
        let outbox = self.0.borrow();
        out.list(&outbox.kept);
        out.one(outbox.sent.len() as u64);
        for bundle in &outbox.sent {
            let words = |it: &Origin| [it.start, it.end, it.kept, it.op.into(), it.attempt.into()];
            out.list(&bundle.iter().map(words).collect::<Vec<[u32; 5]>>());
        }
    }

    pub fn restore(&self, from: &mut Reader<'_>) -> Option<()> {
        let outbox = &mut *self.0.borrow_mut();
        outbox.kept = from.list()?.collect();
        let origin = |[start, end, kept, op, attempt]: [u32; 5]| Origin {
            start,
            end,
            kept,
            op: op as u8,
            attempt: attempt != 0,
            line: None,
        };
        for _ in 0..from.one::<u64>()? {
            outbox.sent.push(from.list()?.map(origin).collect());
        }
        Some(())
    }

    /// Sorts the last tick's failures into mistakes and attempts, and forgets that tick's orders.
    pub fn sort(
        &self,
        failures: &[Failure],
        map: IVec2,
        attempts: &mut Vec<Failure>,
    ) -> Vec<Mistake> {
        let Outbox { sent, kept, gathered, .. } = &mut *self.0.borrow_mut();
        let mut mistakes = Vec::new();
        for &failure in failures {
            // A failure does not say which of several bundles it is from.
            let mut suspects = sent.iter().filter_map(|bundle| {
                let origin = bundle.get(bundle.partition_point(|o| o.end <= failure.node))?;
                let composite = origin.op >= Op::Bundle as u8;
                (origin.start <= failure.node && (composite || origin.op == failure.op))
                    .then_some(origin)
            });
            let first = suspects.clone().next().map(|origin| origin.line);
            let line = first.filter(|&line| suspects.clone().all(|it| it.line == line)).flatten();
            let mistake = |suspects: &mut dyn Iterator<Item = &Origin>| {
                let only = suspects.next().filter(|_| suspects.next().is_none());
                let nodes = only.and_then(|origin| {
                    let len = ((origin.end - origin.start) as usize).min(KEPT_NODES);
                    kept[origin.kept as usize..][..len]
                        .get((failure.node - origin.start) as usize..)
                });
                Mistake::new(failure, line, nodes.unwrap_or_default(), map)
            };
            if first.is_some() && !suspects.clone().any(|origin| origin.attempt) {
                mistakes.push(mistake(&mut suspects));
                continue;
            }
            // If an earlier instance gave it, or it cannot be told from an attempt, it may have
            // been expected. That is no reason to end the match, and none to keep quiet.
            if first.is_none() || !suspects.clone().all(|origin| origin.attempt) {
                sys::log(&mistake(&mut suspects).to_string());
            }
            attempts.push(failure);
        }
        sent.clear();
        // The orders of a published function are still waiting for this tick.
        let done = gathered.first().map_or(kept.len() as u32, |origin| origin.kept);
        kept.drain(..done as usize);
        gathered.iter_mut().for_each(|origin| origin.kept -= done);
        mistakes
    }
}

impl Outbox {
    fn send(&mut self) {
        let Some(head) = self.nodes.first_mut() else { return };
        head.value = self.gathered.len() as i32;
        if let Err(rejection) = sys::submit(Queue::Tick, &self.nodes) {
            // The fault drops all that this call submits, so trying each order alone is harmless.
            for origin in &self.gathered {
                sys::clear(Queue::Tick);
                let order = &self.nodes[origin.start as usize..origin.end as usize];
                let head = Node { value: 1, ..Node::new(Op::Bundle) };
                if let Err(why) = sys::submit(Queue::Tick, &[&[head], order].concat()) {
                    let leaf = order.iter().find(|node| node.op < Op::Bundle as u8);
                    let op = leaf.and_then(Node::op).map_or("command", Op::name);
                    let line = origin.line.map(|line| format!(" from {line}")).unwrap_or_default();
                    let is_new =
                        why == Rejection::UnknownOp && leaf.is_some_and(|it| it.op().is_some());
                    let why = if is_new { "it needs `rules.revision = 2`" } else { why.name() };
                    sys::fail(&format!("the level's `{op}`{line} was rejected: {why}"));
                }
            }
            sys::fail(&format!(
                "the level gave more orders than one tick takes ({rejection}): spread them over \
                 several, or raise `rules.queue_bytes`"
            ));
        }
        self.nodes.clear();
        self.sent.push(std::mem::take(&mut self.gathered));
    }
}
