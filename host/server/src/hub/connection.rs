//! One connection: its stream, its limits on rate, and what is known of its delay and its clock.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_core::abi::{EntityId, Seat};
use orebit_protocol::wire::{self, Decoder, Interface, Message, Own, WINDOW};
use orebit_protocol::{Cause, Standing, SyncMode};

use super::interest::Interest;

const PING_PERIOD: Duration = Duration::from_secs(1);
/// The offset is judged by the quickest of this many round trips, which was delayed least unevenly.
const SAMPLES: usize = 8;
const CHAT_BURST: u32 = 10;

/// Allows something at a steady rate, with bursts.
#[derive(Debug)]
pub(super) struct Allowance {
    spacing: Duration,
    burst: u32,
    paid_until: Instant,
}

impl Allowance {
    pub fn new(spacing: Duration, burst: u32, now: Instant) -> Self {
        Self { spacing, burst, paid_until: now }
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.paid_until <= now
    }

    pub fn take(&mut self, now: Instant) -> bool {
        let allowed = self.paid_until < now + self.spacing * self.burst;
        if allowed {
            self.paid_until = self.paid_until.max(now) + self.spacing;
        }
        allowed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has not said who it is.
    Greeting,
    /// Its new seat is on its way to the disk.
    Seating(Seat),
    /// A player, or with the level's seat the operator.
    Seated(Seat),
    Spectating,
    /// It has given up its seat, and that is on its way to the disk.
    Leaving,
    Closed(Cause),
}

#[derive(Debug)]
pub(super) struct Connection {
    pub stage: Stage,
    pub sync: SyncMode,
    pub decoder: Decoder,
    pub requests: Allowance,
    pub chats: Allowance,
    /// The address that its limits count under, unless it is this machine.
    pub address: Option<IpAddr>,
    /// The confirmations that it is owed, in order, each with the batch that it waits for.
    pub owed: VecDeque<(u64, Own)>,

    pub opened_at: Instant,
    /// When its last request came.
    pub heard_at: Instant,
    pinged_at: Option<Instant>,
    /// The server's time in each ping that has not been answered.
    pings: VecDeque<u64>,
    /// The latest round trips, each with the offset that it suggests.
    samples: VecDeque<(u32, i64)>,
    /// The latest tick that it says that it has.
    pub confirmed_tick: u64,

    pub interest: Interest,
    /// In lockstep, whether it has had its snapshot.
    pub in_step: bool,
    pub wants_logs: bool,
    /// What it was last told, to tell it only of changes.
    pub briefing: String,
    pub standings: Vec<Standing>,
    pub focus: (EntityId, EntityId),

    packets: Vec<Bytes>,
    pub out: Vec<u8>,
}

impl Connection {
    pub fn new(address: Option<IpAddr>, requests_per_second: u32, now: Instant) -> Self {
        Self {
            stage: Stage::Greeting,
            sync: SyncMode::Verified,
            decoder: Decoder::of_requests(),
            // A client's own burst is one window, and a stall in the network can bunch up another.
            requests: Allowance::new(
                Duration::from_secs(1) / requests_per_second.max(1),
                4 * WINDOW as u32,
                now,
            ),
            chats: Allowance::new(Duration::from_secs(1), CHAT_BURST, now),
            address,
            owed: VecDeque::new(),
            opened_at: now,
            heard_at: now,
            pinged_at: None,
            pings: VecDeque::new(),
            samples: VecDeque::new(),
            confirmed_tick: 0,
            interest: Interest::default(),
            in_step: false,
            wants_logs: false,
            briefing: String::new(),
            standings: Vec::new(),
            focus: Default::default(),
            packets: Vec::new(),
            out: Vec::new(),
        }
    }

    /// Whether it has been welcomed, and not closed.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Seated(_) | Stage::Spectating)
    }

    pub fn seat(&self) -> Option<Seat> {
        if let Stage::Seated(seat) = self.stage { Some(seat) } else { None }
    }

    pub fn send(&mut self, message: &Message) {
        if !matches!(self.stage, Stage::Closed(_)) {
            wire::encode(message, &mut self.out);
        }
    }

    pub fn send_own(&mut self, own: Own) {
        self.send(&Message::Own(own));
    }

    /// Sends the confirmations whose batches are on the disk.
    pub fn confirm(&mut self, stored: u64) {
        while let Some((_, confirmation)) = self.owed.pop_front_if(|(batch, _)| *batch <= stored) {
            self.send_own(confirmation);
        }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.send(&Message::Interface(Interface::Notice(text.into())));
    }

    /// Sends messages that were encoded once for many connections.
    pub fn send_shared(&mut self, bytes: &Bytes) {
        self.close_packet();
        self.packets.push(bytes.clone());
    }

    pub fn close(&mut self, cause: Cause, text: impl Into<String>) {
        if !matches!(self.stage, Stage::Closed(_)) {
            self.send(&Message::Interface(Interface::Goodbye(cause, text.into())));
            self.stage = Stage::Closed(cause);
        }
    }

    pub fn take_packets(&mut self) -> Vec<Bytes> {
        self.close_packet();
        std::mem::take(&mut self.packets)
    }

    fn close_packet(&mut self) {
        if !self.out.is_empty() {
            self.packets.push(Bytes::copy_from_slice(&self.out));
            self.out.clear();
            self.out.shrink_to(wire::MAX_REQUEST_BYTES);
        }
    }

    /// Pings it, if that is due, and tells it what earlier pings showed.
    pub fn ping(&mut self, now: Instant, server_ms: u64) {
        if self.pinged_at.is_some_and(|last| now < last + PING_PERIOD) {
            return;
        }
        self.pinged_at = Some(now);
        self.pings.push_back(server_ms);
        let (round_trip_ms, offset_ms) = (self.round_trip_ms(), self.offset_ms());
        self.send(&Message::Interface(Interface::Ping { server_ms, round_trip_ms, offset_ms }));
    }

    /// Says whether it answers the oldest ping.
    pub fn pong(&mut self, sent_ms: u64, client_ms: u64, server_ms: u64) -> bool {
        if self.pings.pop_front() != Some(sent_ms) {
            return false;
        }
        let round_trip = server_ms.saturating_sub(sent_ms);
        let offset = client_ms.wrapping_sub(sent_ms + round_trip / 2).cast_signed();
        self.samples.truncate(SAMPLES - 1);
        self.samples.push_front((round_trip.try_into().unwrap_or(u32::MAX), offset));
        true
    }

    pub fn round_trip_ms(&self) -> u32 {
        self.samples.front().map_or(0, |&(round_trip, _)| round_trip)
    }

    /// Its clock less the server's.
    fn offset_ms(&self) -> i64 {
        self.samples.iter().min().map_or(0, |&(_, offset)| offset)
    }

    /// How long its oldest ping has gone unanswered.
    pub fn unanswered(&self, server_ms: u64) -> Duration {
        Duration::from_millis(self.pings.front().map_or(0, |&sent| server_ms.saturating_sub(sent)))
    }
}
