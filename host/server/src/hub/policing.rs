//! What a seat may take of the machine and of the log, and which bots take more. It only judges.
//!
//! The log has the unloading of such a bot as it has any other, so a replay needs no clock.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use orebit_core::Match;
use orebit_core::abi::Seat;

use super::denial::{Denial, refuse};
use crate::Limits;
use crate::usage::ScriptUsage;

/// What a seat may add to the log in a tick, before compression, and for each of its bots.
const LOG_BYTES: u64 = 256;
const LOG_BYTES_PER_UNIT: u64 = 32;
/// How far it may be over that in all.
const MAX_LOG_DEBT: u64 = 4 << 20;
/// The orders that a seat may give between two ticks, and as many of the largest uploads. So one
/// tick of a full world stays readable, however long it was paused.
const MAX_ORDER_BYTES: usize = 512 << 10;
const MAX_UPLOADS: u64 = 4;
/// Or a player could hold up the world again at once.
const BARRED_TIME: Duration = Duration::from_secs(60);

/// How far a seat is over its allowances.
#[derive(Debug, Default)]
struct Debts {
    time: Duration,
    log: u64,
    /// What it has added to the log in the latest tick.
    logged: u64,
    /// What it has sent since the latest tick.
    order_bytes: usize,
    upload_bytes: u64,
    barred_until: Option<Instant>,
}

impl Debts {
    fn check_log(&self) -> Result<(), Denial> {
        if self.log > MAX_LOG_DEBT {
            return refuse("you are past your share of the server's log: wait a while");
        }
        Ok(())
    }

    /// Ends a tick, in which the bot ran for `time` unless a call was cut short. Says why the bot
    /// must go, if it must.
    fn settle(
        &mut self,
        time: Option<Duration>,
        fleet: u32,
        has_bot: bool,
        limits: &Limits,
    ) -> Option<String> {
        let share = LOG_BYTES + LOG_BYTES_PER_UNIT * u64::from(fleet);
        let logged = std::mem::take(&mut self.logged);
        // A large module alone can run up a debt, so that only holds back the next upload.
        let floods = has_bot && logged > share && self.log > MAX_LOG_DEBT;
        self.log = (self.log + logged).saturating_sub(share).min(2 * MAX_LOG_DEBT);
        self.time = (self.time + time.unwrap_or_default()).saturating_sub(limits.script_time);
        self.order_bytes = 0;
        self.upload_bytes = 0;
        if time.is_none() {
            Some(format!("one call took more than {:?}", limits.script_debt()))
        } else if self.time > limits.script_debt() {
            Some(format!("it kept taking more than {:?} a tick", limits.script_time))
        } else {
            floods.then(|| format!("it kept adding more than {share} bytes a tick to the log"))
        }
    }
}

pub(super) struct Police {
    limits: Limits,
    usage: ScriptUsage,
    /// The players'. The operator has no limits.
    debts: BTreeMap<Seat, Debts>,
    unloads: u64,
}

impl Police {
    pub fn new(limits: Limits, usage: ScriptUsage) -> Self {
        Self { limits, usage, debts: BTreeMap::new(), unloads: 0 }
    }

    pub fn add_seat(&mut self, seat: Seat) {
        // Playing the last ticks again, after a restart, was not the bot's doing.
        self.usage.take_time(seat);
        self.debts.insert(seat, Debts::default());
    }

    pub fn remove_seat(&mut self, seat: Seat) {
        self.debts.remove(&seat);
    }

    /// How many bots have been unloaded for passing a limit.
    pub fn unloads(&self) -> u64 {
        self.unloads
    }

    pub fn charge_log(&mut self, mut added_by: impl FnMut(Seat) -> u64) {
        self.debts.iter_mut().for_each(|(&seat, debts)| debts.logged += added_by(seat));
    }

    pub fn charge_order(&mut self, seat: Seat, bytes: usize) {
        self.debts.entry(seat).and_modify(|debts| debts.order_bytes += bytes);
    }

    pub fn admit_order(&self, seat: Seat) -> Result<(), Denial> {
        let Some(debts) = self.debts.get(&seat) else { return Ok(()) };
        if debts.order_bytes > MAX_ORDER_BYTES {
            return refuse("you have sent all that one tick can hold: wait for the next");
        }
        debts.check_log()
    }

    pub fn admit_upload(&mut self, seat: Seat, bytes: u64, now: Instant) -> Result<(), Denial> {
        let Some(debts) = self.debts.get_mut(&seat) else { return Ok(()) };
        if let Some(until) = debts.barred_until.filter(|&until| until > now) {
            let seconds = (until - now).as_secs() + 1;
            return refuse(format!(
                "your last bot was unloaded, so wait {seconds} s to upload again"
            ));
        }
        if debts.upload_bytes >= self.limits.upload_bytes.saturating_mul(MAX_UPLOADS) {
            return refuse("you have uploaded all that one tick can hold: wait for the next");
        }
        // Even the least of modules takes pages of memory once it is compiled.
        debts.upload_bytes += bytes.max(64 << 10);
        debts.check_log()
    }

    /// Whether there is memory for a module of this size in place of a seat's bot.
    pub fn has_room(&self, seat: Seat, bytes: usize) -> bool {
        let others = self.usage.total_bytes() - self.usage.bytes(seat);
        others + (bytes as u64) < self.limits.script_memory_bytes
    }

    /// Settles a tick's debts, and gives the seats whose bots must go, each with why.
    pub fn settle(&mut self, game: &Match) -> Vec<(Seat, String)> {
        let offenders = self.debts.iter_mut().filter_map(|(&seat, debts)| {
            let time = self.usage.take_time(seat);
            let has_bot = game.script(seat).is_some();
            Some((seat, debts.settle(time, game.world().fleet(seat), has_bot, &self.limits)?))
        });
        offenders.collect()
    }

    /// The seat with the largest bot, while all of them together take too much memory.
    pub fn memory_offender(&self) -> Option<(Seat, String)> {
        if self.usage.total_bytes() <= self.limits.script_memory_bytes {
            return None;
        }
        let seat = self.debts.keys().copied().max_by_key(|&it| self.usage.bytes(it))?;
        let mib = self.usage.bytes(seat).div_ceil(1 << 20);
        let why =
            format!("the server's memory for bots is full, and at {mib} MiB it was the largest");
        Some((seat, why))
    }

    /// Keeps a seat whose bot had to go from uploading for a while.
    pub fn bar(&mut self, seat: Seat, now: Instant) {
        self.unloads += 1;
        if let Some(debts) = self.debts.get_mut(&seat) {
            debts.time = Duration::ZERO;
            debts.barred_until = Some(now + BARRED_TIME);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_tick_is_paid_off_and_steady_slowness_is_not() {
        let limits = Limits::default();
        let mut debts = Debts::default();
        let mut offends = |time| debts.settle(Some(time), 1, true, &limits).is_some();
        assert!(!offends(limits.script_debt()));
        assert!(!(0..50).any(|_| offends(Duration::ZERO)));
        assert_eq!((1..100).find(|_| offends(2 * limits.script_time)), Some(51));
    }

    #[test]
    fn one_large_entry_in_the_log_holds_back_requests_and_only_more_costs_the_bot() {
        let limits = Limits::default();
        let mut debts = Debts { logged: 2 * MAX_LOG_DEBT, ..Debts::default() };
        assert_eq!(debts.settle(Some(Duration::ZERO), 0, true, &limits), None);
        assert!(debts.check_log().is_err());
        debts.logged = LOG_BYTES;
        assert_eq!(debts.settle(Some(Duration::ZERO), 0, true, &limits), None);
        debts.logged = LOG_BYTES + 1;
        assert!(debts.settle(Some(Duration::ZERO), 0, true, &limits).is_some());
    }
}
