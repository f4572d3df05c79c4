//! Requests from when they are made until they are done: numbered, paced, and sent again after a
//! reconnection unless the server has had them.

use std::collections::VecDeque;
use std::time::Duration;

use orebit_core::abi::{Command, EntityId};

use crate::wire::{self, Action, Ask, Progress, Request, Talk, WINDOW};
use crate::{RateLimit, Scope};

#[derive(Debug)]
struct Entry {
    request: Request,
    /// The order that it is thought to give, for prediction.
    guess: Option<Command>,
}

impl Entry {
    fn is_upload(&self) -> bool {
        matches!(self.request.ask, Ask::Own(Action::Upload(_) | Action::Part(_)))
    }

    /// Whether the client asks again by itself in a new epoch.
    fn is_repeated(&self) -> bool {
        self.is_upload()
            || matches!(
                self.request.ask,
                Ask::Sync(_)
                    | Ask::Own(Action::Trace | Action::NextTracePart | Action::Reselect(_))
            )
    }
}

/// An order that waits in the server's queue.
#[derive(Debug)]
struct Queued {
    number: u64,
    guess: Option<Command>,
    /// The tick that it came after. The server's log has it with the next.
    tick: u64,
}

#[derive(Debug, Default)]
pub(super) struct Outbox {
    epoch: Option<u64>,
    last_number: u64,
    /// The highest number that has been put on any connection.
    last_sent: u64,
    /// The latest order that has run, which can be known before it is confirmed.
    done: u64,
    unconfirmed: VecDeque<Entry>,
    /// How many of those have been sent on this connection.
    sent: usize,
    queued: VecDeque<Queued>,
    /// The ticks of the orders that were queued in earlier epochs, until their fate is known.
    in_doubt: Vec<u64>,
    /// Keeps to the rate that the server allows.
    rate_limit: RateLimit<Duration>,
}

impl Outbox {
    pub fn push(&mut self, ask: Ask, guess: Option<Command>) -> u64 {
        self.last_number += 1;
        let request = Request { number: self.last_number, ask };
        self.unconfirmed.push_back(Entry { request, guess });
        self.last_number
    }

    pub fn transmit(&mut self, now: Duration, out: &mut Vec<u8>) {
        while self.sent < self.unconfirmed.len().min(WINDOW) && self.rate_limit.take(now) {
            let request = &self.unconfirmed[self.sent].request;
            wire::encode(request, out);
            self.last_sent = self.last_sent.max(request.number);
            self.sent += 1;
        }
    }

    /// Gives the oldest request under way, if this is its number. `queued_after` is for an order
    /// that waits.
    pub fn confirm(&mut self, number: u64, queued_after: Option<u64>) -> Option<Ask> {
        let is_next = |entry: &mut Entry| self.sent > 0 && entry.request.number == number;
        let Entry { request, guess } = self.unconfirmed.pop_front_if(is_next)?;
        self.sent -= 1;
        let queued = queued_after.map(|tick| Queued { number, guess, tick });
        self.queued.extend(queued.filter(|_| number > self.done));
        Some(request.ask)
    }

    pub fn done(&mut self, number: u64) {
        self.done = number;
        self.queued.retain(|order| order.number > number);
    }

    /// Starts on a new connection. What is unconfirmed is sent again, and the server repeats its
    /// verdict on what it has had. But in a new epoch it has forgotten, and might obey twice: then
    /// this drops what was sent, and gives the requests that had no answer.
    pub fn resume(&mut self, progress: Progress, requests_per_second: u32) -> Option<Vec<Ask>> {
        // A tenth under the limit allows for a clock that runs fast.
        let spacing = Duration::from_millis(1100) / requests_per_second.max(1);
        self.rate_limit = RateLimit::new(spacing, WINDOW as u32, Duration::ZERO);
        self.sent = 0;
        if self.epoch.replace(progress.epoch) == Some(progress.epoch) {
            self.done(progress.done);
            return None;
        }
        self.unconfirmed.retain(|entry| !entry.is_repeated());
        let sent = self.unconfirmed.partition_point(|entry| entry.request.number <= self.last_sent);
        self.in_doubt.extend(self.queued.iter().map(|order| order.tick));
        self.done(self.last_sent);
        Some(self.unconfirmed.drain(..sent).map(|entry| entry.request.ask).collect())
    }

    /// In a new epoch, has what was typed meanwhile go to the entity that it was typed for.
    pub fn reselect(&mut self, selected: EntityId) {
        // The server has forgotten the numbers, so the last one is free again.
        if self.last_sent > 0 {
            let ask = Ask::Own(Action::Reselect(selected.into()));
            let request = Request { number: self.last_sent, ask };
            self.unconfirmed.push_front(Entry { request, guess: None });
        }
    }

    /// How many orders of earlier epochs are missing from a log that was carried on from this tick.
    pub fn take_lost(&mut self, logged_tick: u64) -> usize {
        self.in_doubt.drain(..).filter(|&tick| tick >= logged_tick).count()
    }

    /// The chat that the server has yet to answer, oldest first.
    pub fn chat(&self) -> impl Iterator<Item = (&Scope, &str)> {
        self.unconfirmed.iter().filter_map(|entry| match &entry.request.ask {
            Ask::Interface(Talk::Chat(scope, text)) => Some((scope, text.as_str())),
            _ => None,
        })
    }

    /// Drops what has never been sent of an upload. The rest keeps its place in the window, since
    /// the server remembers only one window of verdicts.
    pub fn forget_upload(&mut self) {
        self.unconfirmed
            .retain(|entry| entry.request.number <= self.last_sent || !entry.is_upload());
    }

    /// The orders that have not run, next first, as far as they are known.
    pub fn guesses(&self) -> impl Iterator<Item = &Command> {
        let queued = self.queued.iter().map(|order| &order.guess);
        let unconfirmed = self.unconfirmed.iter().filter(|entry| entry.request.number > self.done);
        queued.chain(unconfirmed.map(|entry| &entry.guess)).flatten()
    }

    pub fn unconfirmed(&self) -> usize {
        self.unconfirmed.len()
    }

    pub fn queued(&self) -> usize {
        self.queued.len()
    }
}
