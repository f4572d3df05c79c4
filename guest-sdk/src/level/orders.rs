//! Gathers a call's orders into one bundle, and traces each failure back to the line that gave it.

use std::cell::RefCell;
use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use orebit_abi::{Failure, Node, Op, Queue};

use crate::sys;

pub(super) type Line = &'static Location<'static>;

/// A bundle is sent once it passes this, where a call may send many. It bounds the level's memory,
/// and keeps the largest map inside the 1,024 commands that a queue holds.
const BATCH_NODES: usize = (1 << 20) / Node::BYTES;

/// An order of the level's that failed. It prints as a sentence.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// What the core reported.
    pub failure: Failure,
    /// The line that gave the order, if it can be told.
    pub line: Option<&'static Location<'static>>,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the level's `{}`", self.failure.op().map_or("command", Op::name))?;
        if let Some(line) = self.line {
            write!(f, " from {line}")?;
        }
        let reason = self.failure.reason().map_or("no known reason", |reason| reason.name());
        write!(f, " failed on tick {}: {reason}", self.failure.tick)
    }
}

/// Where one order lies in its bundle, and who gave it.
#[derive(Clone, Copy, Debug)]
struct Origin {
    start: u32,
    end: u32,
    op: u8,
    attempt: bool,
    line: Line,
}

#[derive(Debug, Default)]
struct Outbox {
    /// The bundle being gathered, head first. Empty until there is an order.
    nodes: Vec<Node>,
    /// The children of `nodes`.
    gathered: Vec<Origin>,
    /// The children of each bundle that the last tick ran.
    sent: Vec<Vec<Origin>>,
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
        let (end, attempt) = (outbox.nodes.len() as u32, outbox.attempting);
        outbox.gathered.push(Origin { start, end, op: nodes[0].op, attempt, line });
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

    /// Sorts the last tick's failures into mistakes and attempts, and forgets that tick's orders.
    pub fn sort(&self, failures: &[Failure], attempts: &mut Vec<Failure>) -> Vec<Mistake> {
        let sent = &mut self.0.borrow_mut().sent;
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
            let line = first.filter(|&line| suspects.clone().all(|other| other.line == line));
            if first.is_some() && !suspects.clone().any(|origin| origin.attempt) {
                mistakes.push(Mistake { failure, line });
                continue;
            }
            // If an earlier instance gave it, or it cannot be told from an attempt, it may have
            // been expected. That is no reason to end the match, and none to keep quiet.
            if first.is_none() || !suspects.all(|origin| origin.attempt) {
                sys::log(&Mistake { failure, line }.to_string());
            }
            attempts.push(failure);
        }
        sent.clear();
        mistakes
    }
}

impl Outbox {
    fn send(&mut self) {
        let Some(head) = self.nodes.first_mut() else { return };
        head.value = self.gathered.len() as i32;
        if let Err(rejection) = sys::submit(Queue::Tick, &self.nodes) {
            // The panic drops all that this call submits, so trying each order alone is harmless.
            for origin in &self.gathered {
                sys::clear(Queue::Tick);
                let order = &self.nodes[origin.start as usize..origin.end as usize];
                let head = Node { value: 1, ..Node::new(Op::Bundle) };
                if let Err(why) = sys::submit(Queue::Tick, &[&[head], order].concat()) {
                    let leaf = order.iter().find(|node| node.op < Op::Bundle as u8);
                    let op = leaf.and_then(Node::op).map_or("command", Op::name);
                    panic!("the level's `{op}` from {} was rejected: {why}", origin.line);
                }
            }
            panic!(
                "the level gave more orders than one tick takes ({rejection}): spread them over \
                 several, or raise `rules.queue_bytes`"
            );
        }
        self.nodes.clear();
        self.sent.push(std::mem::take(&mut self.gathered));
    }
}
