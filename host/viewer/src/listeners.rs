//! The pages that follow a live match, so that a host that is leaving can wait for them to hear it.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

const MAX_PAGES: usize = 64;
/// A page that is there asks for news more often than this.
const PRESENCE: Duration = Duration::from_secs(30);
/// A page that has been closed says nothing of it, so it is waited for as long as this.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Listeners {
    /// For each page, when it last asked for news, and the version that it had acted on by then.
    pages: Mutex<BTreeMap<u32, (Instant, Option<u32>)>>,
    asked: Condvar,
}

impl Listeners {
    pub fn note(&self, page: u32, version: Option<u32>) {
        let mut pages = self.pages.lock().unwrap_or_else(PoisonError::into_inner);
        pages.retain(|&other, (asked, _)| other != page && asked.elapsed() < PRESENCE);
        if pages.len() < MAX_PAGES {
            pages.insert(page, (Instant::now(), version));
        }
        self.asked.notify_all();
    }

    /// Returns once every page has acted on a version, or has had its time.
    pub fn wait_for(&self, version: u32) {
        let pages = self.pages.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.asked.wait_timeout_while(pages, PATIENCE, |pages| {
            pages
                .values()
                .any(|(asked, heard)| asked.elapsed() < PRESENCE && *heard != Some(version))
        });
        drop(waited);
    }
}
