//! What a seat may take of the machine and of the log, and the unloading of bots that take more.
//!
//! The log has such an unloading as it has any other, so a replay needs no clock.

use std::time::{Duration, Instant};

use orebit_core::MatchError;
use orebit_core::abi::{Printable, Seat};
use orebit_protocol::wire::Own;

use super::requests::{Denial, refuse};
use super::seats::Player;
use super::{Hub, Promise};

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
pub(super) struct Debts {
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
    pub fn charge(&mut self, log_bytes: usize) {
        self.logged += log_bytes as u64;
    }

    pub fn note_order(&mut self, bytes: usize) {
        self.order_bytes += bytes;
    }

    pub fn admit_order(&self) -> Result<(), Denial> {
        if self.order_bytes > MAX_ORDER_BYTES {
            return refuse("you have sent all that one tick can hold: wait for the next");
        }
        self.check_log()
    }

    pub fn admit_upload(&mut self, bytes: u64, largest: u64, now: Instant) -> Result<(), Denial> {
        if let Some(until) = self.barred_until.filter(|&until| until > now) {
            let seconds = (until - now).as_secs() + 1;
            return refuse(format!(
                "your last bot was unloaded, so wait {seconds} s to upload again"
            ));
        }
        if self.upload_bytes >= largest.saturating_mul(MAX_UPLOADS) {
            return refuse("you have uploaded all that one tick can hold: wait for the next");
        }
        // Even the least of modules takes pages of memory once it is compiled.
        self.upload_bytes += bytes.max(64 << 10);
        self.check_log()
    }

    fn check_log(&self) -> Result<(), Denial> {
        if self.log > MAX_LOG_DEBT {
            return refuse("you are past your share of the server's log: wait a while");
        }
        Ok(())
    }
}

impl Hub {
    pub(super) fn unload(&mut self, seat: Seat, why: &str) -> Result<(), Denial> {
        let was_uploading = self.call_off_uploads(seat, why);
        match self.journal.ledger().seats.get(&seat.0).and_then(|account| account.bot.as_ref()) {
            Some(_) => Ok(self.take_bot(seat, why)?),
            None if was_uploading => Ok(()),
            None => refuse(format!("{} has no bot", self.name_of(seat))),
        }
    }

    fn take_bot(&mut self, seat: Seat, why: &str) -> Result<(), MatchError> {
        self.set_bot(seat, None)?;
        self.players.entry(seat).and_modify(|player| player.former_bot = None);
        self.note(format!("the bot of {} was unloaded: {why}", self.name_of(seat)));
        self.send_to(seat, Own::Text(format!("your bot was unloaded: {why}")));
        Ok(())
    }

    /// Unloads the bots that have just refused their parameters, as they would at every restart.
    /// An upload that is still to be acknowledged is refused, and the bot before it comes back.
    fn dismiss_unwilling(&mut self) -> Result<(), MatchError> {
        let refusals = self.game.log().all_faults().filter(|(_, fault)| fault.refused);
        for (seat, fault) in refusals.collect::<Vec<_>>() {
            let why = Printable(&fault.message).to_string();
            for (_, promise) in &mut self.promises {
                if let Promise::Answer { seat: to, answer: Own::Loaded { refusal, .. }, .. } =
                    promise
                    && *to == seat
                {
                    refusal.get_or_insert_with(|| why.clone());
                }
            }
            match self.players.get_mut(&seat).and_then(|player| player.former_bot.take()) {
                Some(former) => {
                    let text =
                        format!("`{}` starts again, since the new bot said: {why}", former.0.name);
                    self.set_bot(seat, Some(former))?;
                    self.send_to(seat, Own::Text(text));
                }
                None => self.take_bot(seat, &why)?,
            }
        }
        self.players.values_mut().for_each(|player| player.former_bot = None);
        Ok(())
    }

    /// Settles a tick's debts, and unloads the bots that take too much.
    pub(super) fn police(&mut self, now: Instant) -> Result<(), MatchError> {
        self.dismiss_unwilling()?;
        let (allowance, most) = (self.limits.script_time, self.limits.script_debt());
        let mut culprits = Vec::new();
        for (&seat, player) in self.players.range_mut(Seat(1)..) {
            let (debts, time) = (&mut player.debts, self.gauges.take_time(seat));
            let share = LOG_BYTES + LOG_BYTES_PER_UNIT * u64::from(self.game.world().fleet(seat));
            let logged = std::mem::take(&mut debts.logged);
            // A large module alone can run up a debt, so that only holds back the next upload.
            let floods = logged > share && debts.log > MAX_LOG_DEBT;
            debts.log = (debts.log + logged).saturating_sub(share).min(2 * MAX_LOG_DEBT);
            debts.time = (debts.time + time.unwrap_or_default()).saturating_sub(allowance);
            (debts.order_bytes, debts.upload_bytes) = (0, 0);
            culprits.extend(if time.is_none() {
                Some((seat, format!("one call took more than {most:?}")))
            } else if debts.time > most {
                Some((seat, format!("it kept taking more than {allowance:?} a tick")))
            } else if floods && self.game.script(seat).is_some() {
                Some((seat, format!("it kept adding more than {share} bytes a tick to the log")))
            } else {
                None
            });
        }
        for (seat, why) in culprits {
            self.expel(seat, &why, now)?;
        }
        while self.gauges.total_bytes() > self.limits.script_memory_bytes
            && let Some(seat) = self.players.keys().copied().max_by_key(|&it| self.gauges.bytes(it))
        {
            let mib = self.gauges.bytes(seat).div_ceil(1 << 20);
            let why = format!(
                "the server's memory for bots is full, and at {mib} MiB it was the largest"
            );
            self.expel(seat, &why, now)?;
        }
        Ok(())
    }

    fn expel(&mut self, seat: Seat, why: &str, now: Instant) -> Result<(), MatchError> {
        self.unloads += 1;
        self.players.entry(seat).and_modify(|Player { debts, .. }| {
            (debts.time, debts.barred_until) = (Duration::ZERO, Some(now + BARRED_TIME));
        });
        self.call_off_uploads(seat, "your last bot was unloaded");
        self.take_bot(seat, why)
    }
}
