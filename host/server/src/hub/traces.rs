//! Keeps the bots' traces within the operator's limit, and hands each to its own player.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use orebit_core::Match;
use orebit_core::abi::Seat;
use orebit_protocol::RateLimit;
use orebit_protocol::wire::{MAX_TRACE_BYTES, Own};
use orebit_runtime::METER_VERSION;

use super::clients::{Clients, ConnectionId};
use super::denial::{Denial, refuse};

/// A client asks for each part, so a slow one never nears its backlog's limit.
const PART_BYTES: usize = 64 << 10;
/// Taking a trace copies it on the tick's thread.
const TRACE_SPACING: Duration = Duration::from_secs(5);
const TRACE_BURST: u32 = 4;
const DOWNLOAD_TIME: Duration = Duration::from_secs(300);

struct Download {
    connection: ConnectionId,
    bytes: Vec<u8>,
    sent: usize,
    deadline: Instant,
}

pub(super) struct Traces {
    /// With 0, none are kept.
    memory_bytes: u64,
    rate_limits: BTreeMap<Seat, RateLimit<Instant>>,
    downloads: BTreeMap<Seat, Download>,
}

impl Traces {
    pub fn new(memory_bytes: u64) -> Self {
        Self { memory_bytes, rate_limits: BTreeMap::new(), downloads: BTreeMap::new() }
    }

    pub fn add_seat(&mut self, seat: Seat, game: &mut Match) {
        self.rate_limits.remove(&seat);
        self.downloads.remove(&seat);
        if self.memory_bytes > 0 {
            game.start_trace(seat);
        }
    }

    /// The memory of the traces, and of their copies that are being downloaded.
    pub fn bytes(&self, game: &Match) -> u64 {
        recorded_bytes(game) + self.download_bytes()
    }

    fn download_bytes(&self) -> u64 {
        self.downloads.values().map(|download| download.bytes.len() as u64).sum()
    }

    /// Takes from the largest traces until all fit, so that nobody loses an even share.
    pub fn keep_to_limit(&self, game: &mut Match) {
        while recorded_bytes(game) > self.memory_bytes
            && let Some((seat, _)) = game.trace_bytes().max_by_key(|&(_, bytes)| bytes)
        {
            game.shed_trace(seat);
        }
    }

    /// Drops the downloads that have lost their connections or run out of time.
    pub fn expire(&mut self, clients: &mut Clients, now: Instant) {
        self.downloads.retain(|&seat, it| {
            now < it.deadline
                && clients.get(it.connection).is_some_and(|it| it.seat() == Some(seat))
        });
    }

    /// Takes a seat's trace as it stands, for one connection to fetch.
    pub fn start(
        &mut self,
        seat: Seat,
        connection: ConnectionId,
        game: &Match,
        now: Instant,
    ) -> Result<(), Denial> {
        self.downloads.remove(&seat);
        if self.memory_bytes == 0 {
            return refuse("this server keeps no traces");
        }
        let new_limit = || RateLimit::new(TRACE_SPACING, TRACE_BURST, now);
        if !self.rate_limits.entry(seat).or_insert_with(new_limit).take(now) {
            let seconds = TRACE_SPACING.as_secs();
            return refuse(format!("you have asked for several traces just now: wait {seconds} s"));
        }
        let Some(bytes) = game.trace(seat, METER_VERSION) else {
            let why = game.trace_gap(seat);
            let why = why.unwrap_or("no bot of yours has run since the server started");
            return refuse(format!("there is no trace: {why}"));
        };
        if self.download_bytes() + bytes.len() as u64 > MAX_TRACE_BYTES {
            return refuse("the server is busy with other traces: try again soon");
        }
        let deadline = now + DOWNLOAD_TIME;
        self.downloads.insert(seat, Download { connection, bytes, sent: 0, deadline });
        Ok(())
    }

    /// The answer to a request for more of what [`Self::start`] took.
    pub fn next_part(
        &mut self,
        seat: Seat,
        connection: ConnectionId,
        number: u64,
    ) -> Result<Own, Denial> {
        let Some(download) = self.downloads.get_mut(&seat).filter(|it| it.connection == connection)
        else {
            return refuse("the server no longer has that trace: ask for another");
        };
        let len = download.bytes.len();
        let end = len.min(download.sent + PART_BYTES);
        let bytes = download.bytes[download.sent..end].to_vec();
        download.sent = end;
        if end == len {
            self.downloads.remove(&seat);
        }
        Ok(Own::TracePart { number, len: len as u64, bytes })
    }
}

fn recorded_bytes(game: &Match) -> u64 {
    game.trace_bytes().map(|(_, bytes)| bytes).sum()
}
