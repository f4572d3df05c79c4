//! What the server remembers of one run of a client, across its connections, so that a request that
//! is sent again is answered again and not obeyed again.

use std::collections::VecDeque;

use orebit_protocol::wire::{Own, Progress, Verdict, WINDOW};

use super::denial::{Denial, breach};

/// A request's verdict, and the batch that must be on the disk before it is sent.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Confirmation {
    pub number: u64,
    pub verdict: Verdict,
    pub batch: u64,
}

#[derive(Debug)]
pub(super) struct RequestHistory {
    progress: Progress,
    /// The latest first.
    confirmations: VecDeque<Confirmation>,
    /// Answers that wait for the disk, each with its batch.
    held: Vec<(u64, Own)>,
    /// The answer to its latest upload, to repeat if it was lost.
    loaded: Option<Own>,
}

impl RequestHistory {
    pub fn new(epoch: u64) -> Self {
        let progress = Progress { epoch, done: 0 };
        Self { progress, confirmations: VecDeque::new(), held: Vec::new(), loaded: None }
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn loaded(&self) -> Option<Own> {
        self.loaded.clone()
    }

    /// The order that this request gave has run.
    pub fn set_done(&mut self, number: u64) {
        self.progress.done = number;
    }

    /// How a request was confirmed, unless it is new.
    pub fn recall(&self, number: u64) -> Result<Option<Confirmation>, Denial> {
        if number > self.confirmations.front().map_or(0, |latest| latest.number) {
            return Ok(None);
        }
        match self.confirmations.iter().find(|it| it.number == number) {
            Some(known) => Ok(Some(known.clone())),
            None => breach("its number does not rise"),
        }
    }

    pub fn remember(&mut self, confirmation: Confirmation) {
        self.confirmations.truncate(WINDOW - 1);
        self.confirmations.push_front(confirmation);
    }

    /// Keeps an answer back until a batch is on the disk.
    pub fn hold(&mut self, batch: u64, answer: Own) {
        self.held.push((batch, answer));
    }

    /// Refuses the uploads that are still to be acknowledged.
    pub fn refuse_held_uploads(&mut self, why: &str) {
        for (_, answer) in &mut self.held {
            if let Own::Loaded { refusal, .. } = answer {
                refusal.get_or_insert_with(|| why.into());
            }
        }
    }

    /// The answers whose batches are on the disk.
    pub fn release(&mut self, stored: u64) -> Vec<Own> {
        let ready = self.held.extract_if(.., |(batch, _)| *batch <= stored);
        let answers: Vec<Own> = ready.map(|(_, answer)| answer).collect();
        if let Some(loaded) = answers.iter().rfind(|it| matches!(it, Own::Loaded { .. })) {
            self.loaded = Some(loaded.clone());
        }
        answers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_window_of_verdicts_is_repeated() {
        let confirmation = |number| Confirmation { number, verdict: Verdict::Queued, batch: 7 };
        let mut history = RequestHistory::new(1);
        let last = WINDOW as u64 + 1;
        (1..=last).for_each(|number| history.remember(confirmation(number)));
        assert_eq!(history.recall(last + 1).unwrap(), None);
        assert_eq!(history.recall(2).unwrap(), Some(confirmation(2)));
        assert!(matches!(history.recall(1), Err(Denial::Breach(_))));
    }

    #[test]
    fn an_upload_is_answered_only_once_it_is_stored_and_can_be_refused_until_then() {
        let mut history = RequestHistory::new(1);
        history.hold(5, Own::Loaded { number: 1, refusal: None });
        assert_eq!((history.release(4), history.loaded()), (vec![], None));
        history.refuse_held_uploads("no");
        let refused = Own::Loaded { number: 1, refusal: Some("no".into()) };
        assert_eq!(history.release(5), std::slice::from_ref(&refused));
        assert_eq!((history.release(5), history.loaded()), (vec![], Some(refused)));
    }
}
