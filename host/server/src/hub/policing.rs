//! What a seat may send and run, and what follows when it takes more. The referee, which the arena
//! shares, judges its time and its share of the log.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use orebit_core::abi::Seat;
use orebit_runtime::{Foul, Referee, Runner, SeatLimits};

use super::denial::{Denial, refuse};
use crate::Limits;
use crate::usage::ScriptUsage;

/// How far a seat may be past its share of the log.
const MAX_LOG_DEBT: u64 = 4 << 20;
/// The orders that a seat may give between two ticks, and as many of the largest uploads. So one
/// tick of a full world stays readable, however long it was paused.
const MAX_ORDER_BYTES: usize = 512 << 10;
const MAX_UPLOADS: u64 = 4;
/// Or a player could hold up the world again at once.
const BARRED_TIME: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
struct SeatRecord {
    /// What it has sent since the latest tick.
    order_bytes: usize,
    upload_bytes: u64,
    no_uploads_until: Option<Instant>,
    no_orders_until: Option<Instant>,
}

/// The whole seconds for which a bar still holds, if it does.
fn seconds_left(until: Option<Instant>, now: Instant) -> Option<u64> {
    until.filter(|&until| until > now).map(|until| (until - now).as_secs() + 1)
}

/// What a seat loses, and why.
pub(super) enum Penalty {
    Bot(String),
    /// The orders that its client has queued.
    Orders(String),
}

pub(super) struct Police {
    limits: Limits,
    usage: ScriptUsage,
    referee: Referee,
    /// The players'. The operator has no limits.
    seats: BTreeMap<Seat, SeatRecord>,
    unloads: u64,
}

impl Police {
    pub fn new(limits: Limits, usage: ScriptUsage) -> Self {
        let referee = Referee::new(SeatLimits {
            time_per_tick: limits.script_time,
            seat_time: limits.script_debt(),
            total_time: Duration::MAX,
            log_bytes: MAX_LOG_DEBT,
        });
        Self { limits, usage, referee, seats: BTreeMap::new(), unloads: 0 }
    }

    pub fn add_seat(&mut self, seat: Seat) {
        // Playing the last ticks again, after a restart, was not the bot's doing.
        self.usage.take_overdue(seat);
        self.referee.forget(seat);
        self.seats.insert(seat, SeatRecord::default());
    }

    pub fn remove_seat(&mut self, seat: Seat) {
        self.seats.remove(&seat);
    }

    /// How many bots have been unloaded for passing a limit.
    pub fn unloads(&self) -> u64 {
        self.unloads
    }

    pub fn charge_order(&mut self, seat: Seat, bytes: usize) {
        self.seats.entry(seat).and_modify(|record| record.order_bytes += bytes);
    }

    pub fn admit_order(&self, seat: Seat, now: Instant) -> Result<(), Denial> {
        let Some(record) = self.seats.get(&seat) else { return Ok(()) };
        if let Some(seconds) = seconds_left(record.no_orders_until, now) {
            return refuse(format!("your orders held up the world, so wait {seconds} s"));
        }
        if record.order_bytes > MAX_ORDER_BYTES {
            return refuse("you have sent all that one tick can hold: wait for the next");
        }
        self.check_log(seat)
    }

    pub fn admit_upload(&mut self, seat: Seat, bytes: u64, now: Instant) -> Result<(), Denial> {
        let Some(record) = self.seats.get_mut(&seat) else { return Ok(()) };
        if let Some(seconds) = seconds_left(record.no_uploads_until, now) {
            return refuse(format!(
                "your last bot was unloaded, so wait {seconds} s to upload again"
            ));
        }
        if record.upload_bytes >= self.limits.upload_bytes.saturating_mul(MAX_UPLOADS) {
            return refuse("you have uploaded all that one tick can hold: wait for the next");
        }
        // Even the least of modules takes pages of memory once it is compiled.
        record.upload_bytes += bytes.max(64 << 10);
        self.check_log(seat)
    }

    fn check_log(&self, seat: Seat) -> Result<(), Denial> {
        if self.referee.is_past_log_limit(seat) {
            return refuse("you are past your share of the server's log: wait a while");
        }
        Ok(())
    }

    /// Whether there is memory for a module of this size in place of a seat's bot.
    pub fn has_room(&self, seat: Seat, bytes: usize) -> bool {
        let others = self.usage.total_bytes() - self.usage.bytes(seat);
        others + (bytes as u64) < self.limits.script_memory_bytes
    }

    /// Judges the tick that has just been played.
    pub fn settle(&mut self, runner: &mut Runner<Vec<u8>>) -> Vec<(Seat, Penalty)> {
        let fouls: BTreeMap<Seat, Foul> = self.referee.judge(runner).into_iter().collect();
        let slow = format!("more than {:?} a tick", self.limits.script_time);
        let penalties = self.seats.iter_mut().filter_map(|(&seat, record)| {
            record.order_bytes = 0;
            record.upload_bytes = 0;
            let penalty = match (fouls.get(&seat), runner.game().script(seat)) {
                _ if self.usage.take_overdue(seat) => {
                    Penalty::Bot(format!("one call took more than {:?}", self.limits.script_debt()))
                }
                (Some(Foul::Time), Some(_)) => Penalty::Bot(format!("it kept taking {slow}")),
                (Some(Foul::Time), None) => Penalty::Orders(format!("they kept taking {slow}")),
                (Some(Foul::Log(share)), Some(_)) => Penalty::Bot(format!(
                    "it kept adding more than {share} bytes a tick to the log"
                )),
                (Some(Foul::Log(_)), None) | (None, _) => return None,
            };
            Some((seat, penalty))
        });
        penalties.collect()
    }

    /// The seat with the largest bot, while all of them together take too much memory.
    pub fn memory_offender(&self) -> Option<(Seat, Penalty)> {
        if self.usage.total_bytes() <= self.limits.script_memory_bytes {
            return None;
        }
        let seat = self.seats.keys().copied().max_by_key(|&it| self.usage.bytes(it))?;
        let mib = self.usage.bytes(seat).div_ceil(1 << 20);
        let why =
            format!("the server's memory for bots is full, and at {mib} MiB it was the largest");
        Some((seat, Penalty::Bot(why)))
    }

    /// Keeps a seat from doing the same again for a while.
    pub fn bar(&mut self, seat: Seat, penalty: &Penalty, now: Instant) {
        let Some(record) = self.seats.get_mut(&seat) else { return };
        match penalty {
            Penalty::Bot(_) => {
                self.unloads += 1;
                record.no_uploads_until = Some(now + BARRED_TIME);
            }
            Penalty::Orders(_) => record.no_orders_until = Some(now + BARRED_TIME),
        }
    }
}
