//! The orders that wait: in the match's queue, and behind it while that has no room.

use std::collections::VecDeque;

use orebit_abi::{Command, Node, Queue, Rejection};
use orebit_core::{Match, Sender};

/// A player who is also the operator has two senders, whose queues would run side by side. So only
/// one queue holds orders at a time, and they run in the order given.
#[derive(Debug)]
pub(crate) struct Orders {
    sender: Sender,
    backlog: VecDeque<(Sender, Command)>,
    backlog_bytes: usize,
}

impl Orders {
    pub fn new(sender: Sender) -> Self {
        Self { sender, backlog: VecDeque::new(), backlog_bytes: 0 }
    }

    /// Whose queue holds the first of them.
    pub fn sender(&self) -> Sender {
        self.sender
    }

    pub fn count(&self, game: &Match) -> usize {
        game.world().queue_len(self.sender) + self.backlog.len()
    }

    /// The size of those that are not yet in the match's queue.
    pub fn backlog_bytes(&self) -> usize {
        self.backlog_bytes
    }

    pub fn iter<'a>(&'a self, game: &'a Match) -> impl Iterator<Item = &'a [Node]> {
        let backlog = self.backlog.iter().map(|(_, command)| command.nodes());
        game.world().queued(self.sender).chain(backlog)
    }

    pub fn push(&mut self, sender: Sender, command: Command) {
        self.backlog_bytes += command.bytes().len();
        self.backlog.push_back((sender, command));
    }

    pub fn clear(&mut self, game: &mut Match) {
        *self = Self::new(self.sender);
        game.clear(self.sender, Queue::Tick);
    }

    /// Hands the match those that it has room for, and says why it refused any.
    pub fn submit(&mut self, game: &mut Match) -> Vec<String> {
        let mut refusals = Vec::new();
        while let Some((sender, command)) = self.backlog.front().filter(|_| !game.is_over()) {
            let is_busy = game.world().queue_len(self.sender) > 0;
            if is_busy && *sender != self.sender {
                break;
            }
            self.sender = *sender;
            match game.submit(*sender, Queue::Tick, command.nodes()) {
                Ok(()) => {}
                Err(Rejection::QueueFull) if is_busy => break,
                Err(Rejection::QueueFull) => {
                    refusals.push("an order is too large for this level's queue".into());
                }
                Err(cause) => refusals.push(format!("an order was refused, because {cause}")),
            }
            self.backlog_bytes -= command.bytes().len();
            self.backlog.pop_front();
        }
        refusals
    }
}
