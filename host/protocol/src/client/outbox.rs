//! Requests from when they are made until they are done: numbered, paced, and sent again after a
//! reconnection unless the server has had them.

use std::collections::VecDeque;
use std::time::Duration;

use orebit_core::abi::Command;

use crate::RateLimit;
use crate::wire::{self, Action, Ask, Progress, Request, WINDOW};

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
        let is_trace = matches!(self.request.ask, Ask::Own(Action::Trace | Action::NextTracePart));
        is_trace || self.is_upload() || matches!(self.request.ask, Ask::Sync(_))
    }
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
    /// The orders that wait in the server's queue.
    queued: VecDeque<(u64, Option<Command>)>,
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

    /// Says whether the number is that of the oldest request under way.
    pub fn confirm(&mut self, number: u64, queued: bool) -> bool {
        let is_next = |entry: &mut Entry| self.sent > 0 && entry.request.number == number;
        let Some(entry) = self.unconfirmed.pop_front_if(is_next) else { return false };
        self.sent -= 1;
        self.queued.extend((queued && number > self.done).then_some((number, entry.guess)));
        true
    }

    pub fn done(&mut self, number: u64) {
        self.done = number;
        self.queued.retain(|&(order, _)| order > number);
    }

    /// Starts on a new connection. What is unconfirmed is sent again, and the server repeats its
    /// verdict on what it has had. But in a new epoch it has forgotten, and might obey twice: then
    /// this drops what was sent, and says how many requests that leaves in doubt.
    pub fn resume(&mut self, progress: Progress, requests_per_second: u32) -> Option<usize> {
        // A tenth under the limit allows for a clock that runs fast.
        let spacing = Duration::from_millis(1100) / requests_per_second.max(1);
        self.rate_limit = RateLimit::new(spacing, WINDOW as u32, Duration::ZERO);
        self.sent = 0;
        if self.epoch.replace(progress.epoch) == Some(progress.epoch) {
            self.done(progress.done);
            return None;
        }
        self.unconfirmed.retain(|entry| !entry.is_repeated());
        let before = self.unconfirmed.len() + self.queued.len();
        self.unconfirmed.retain(|entry| entry.request.number > self.last_sent);
        self.done(self.last_sent);
        Some(before - self.unconfirmed.len())
    }

    /// Drops what has never been sent of an upload. The rest keeps its place in the window, since
    /// the server remembers only one window of verdicts.
    pub fn forget_upload(&mut self) {
        self.unconfirmed
            .retain(|entry| entry.request.number <= self.last_sent || !entry.is_upload());
    }

    /// The orders that have not run, next first, as far as they are known.
    pub fn guesses(&self) -> impl Iterator<Item = &Command> {
        let queued = self.queued.iter().map(|(_, guess)| guess);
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
