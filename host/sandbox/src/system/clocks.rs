//! Time, which follows from the tick and the fuel burned, and waiting for it.

use orebit_core::Fault;

use super::descriptors::{STDERR, STDIN};
use super::{Errno, Request};
use crate::Memory;
use crate::counters::burned;

/// A live world's usual pace. A unit of fuel takes one more nanosecond.
const TICK_NANOSECONDS: u64 = 50_000_000;
/// The time of day on tick 0: the start of the year 2000.
const EPOCH_NANOSECONDS: u64 = 946_684_800 * 1_000_000_000;
const REAL_TIME: u32 = 0;
/// After the time of day come the monotonic clock, the process's and the thread's.
const CLOCKS: u32 = 4;

const SUBSCRIPTION_BYTES: usize = 48;
const EVENT_BYTES: usize = 32;
const SUBSCRIPTION_PRICE: u64 = 50;
const CLOCK: u8 = 0;
const READ: u8 = 1;
const WRITE: u8 = 2;

/// What one subscription of `poll_oneoff` waits for.
struct Wait {
    user_data: [u8; 8],
    kind: u8,
    error: Errno,
    /// When it is over, by the monotonic clock.
    until: u64,
}

fn origin_of(clock: u32) -> u64 {
    if clock == REAL_TIME { EPOCH_NANOSECONDS } else { 0 }
}

impl Wait {
    fn read(subscription: &[u8; SUBSCRIPTION_BYTES], now: u64) -> Option<Self> {
        let [user_data, tag, subject, timeout, _, flags]: [[u8; 8]; 6] =
            bytemuck::cast(*subscription);
        // A clock's id, or a descriptor.
        let subject = u64::from_le_bytes(subject) as u32;
        let (timeout, is_absolute) = (u64::from_le_bytes(timeout), flags[0] & 1 != 0);
        let (error, until) = match tag[0] {
            CLOCK if subject >= CLOCKS => (Errno::Invalid, now),
            CLOCK if is_absolute => (Errno::Success, timeout.saturating_sub(origin_of(subject))),
            CLOCK => (Errno::Success, now.saturating_add(timeout)),
            READ if subject == STDIN => (Errno::Success, now),
            WRITE if subject != STDIN && subject <= STDERR => (Errno::Success, now),
            READ | WRITE => (Errno::BadDescriptor, now),
            _ => return None,
        };
        Some(Self { user_data, kind: tag[0], error, until })
    }

    fn event(&self) -> [u8; EVENT_BYTES] {
        let mut event = [0; EVENT_BYTES];
        event[..8].copy_from_slice(&self.user_data);
        event[8] = self.error as u8;
        event[10] = self.kind;
        // Standard input has hung up.
        event[24] = (self.kind == READ && self.error == Errno::Success).into();
        event
    }
}

impl<M: Memory + ?Sized> Request<'_, '_, M> {
    /// The monotonic clock, once it has been moved on to at least `earliest`.
    fn time_from(&mut self, earliest: u64) -> u64 {
        let of_tick = self.call.tick().saturating_mul(TICK_NANOSECONDS);
        let plain = of_tick.saturating_add(burned(self.call, self.guest.fuel));
        // Fuel is counted afresh in each call, and the clock must not go back with it.
        let now = plain.saturating_add(self.system.lead).max(self.system.latest).max(earliest);
        (self.system.lead, self.system.latest) = (now - plain, now);
        now
    }

    pub(super) fn clock_res_get(&mut self) -> Result<Errno, Fault> {
        if self.word(0) >= CLOCKS { Ok(Errno::Invalid) } else { self.put(1, &1_u64.to_le_bytes()) }
    }

    pub(super) fn clock_time_get(&mut self) -> Result<Errno, Fault> {
        if self.word(0) >= CLOCKS {
            return Ok(Errno::Invalid);
        }
        let time = self.time_from(0).saturating_add(origin_of(self.word(0)));
        self.put(2, &time.to_le_bytes())
    }

    /// Moves the clock on to the first thing that is waited for, and gives all that are over by then.
    pub(super) fn poll_oneoff(&mut self) -> Result<Errno, Fault> {
        let count = u64::from(self.word(2));
        let subscriptions = self.range(self.word(0), count * SUBSCRIPTION_BYTES as u64)?;
        self.range(self.word(1), count * EVENT_BYTES as u64)?;
        self.guest.charge(count * SUBSCRIPTION_PRICE)?;
        let now = self.time_from(0);
        let bytes = self.guest.memory.read(subscriptions);
        let waits: Option<Vec<_>> =
            bytes.as_chunks().0.iter().map(|it| Wait::read(it, now)).collect();
        let Some(waits) = waits.filter(|waits| !waits.is_empty()) else {
            return Ok(Errno::Invalid);
        };
        let now = self.time_from(waits.iter().map(|wait| wait.until).min().unwrap_or(now));
        let events: Vec<_> =
            waits.iter().filter(|wait| wait.until <= now).map(Wait::event).collect();
        self.put(1, events.as_flattened())?;
        self.put(3, &(events.len() as u32).to_le_bytes())
    }
}
