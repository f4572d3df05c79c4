//! Players' bots: how they arrive, and when they are unloaded for taking too much.

use std::time::{Duration, Instant};

use orebit_core::abi::{Printable, Seat};
use orebit_core::{Entrant, MatchError, Script};
use orebit_protocol::wire::{Own, UploadHead};
use orebit_runtime::{Program, Upload};

use super::connection::Incoming;
use super::requests::{Denial, breach, refuse};
use super::{Hub, Output, Promise};
use crate::ServerError;
use crate::ledger::StoredBot;

const MAX_NAME_BYTES: usize = 128;
/// The server holds at most this many of the largest uploads at once.
const UPLOADS_AT_ONCE: u64 = 32;
/// An upload that stalls must give up its share of that.
const UPLOAD_TIME: Duration = Duration::from_secs(120);
/// A bot is unloaded when it is over its allowance by this many ticks' worth.
const DEBT_TICKS: u32 = 50;
/// Or a player could hold up the world again at once.
const BARRED_TIME: Duration = Duration::from_secs(60);

/// An upload that has arrived whole.
#[derive(Debug)]
struct Arrived {
    number: u64,
    session: u64,
    head: UploadHead,
}

/// A seat has one upload with the compiler, and the latest of any others waits.
#[derive(Debug, Default)]
pub(super) struct Uploads {
    compiling: Option<(u64, Arrived)>,
    waiting: Option<(Arrived, Vec<u8>)>,
}

impl Uploads {
    fn bytes(&self) -> u64 {
        let compiling = self.compiling.iter().map(|(_, arrived)| arrived);
        compiling.chain(self.waiting.iter().map(|(arrived, _)| arrived)).map(|it| it.head.len).sum()
    }
}

impl Hub {
    pub(super) fn start_upload(
        &mut self,
        seat: Seat,
        number: u64,
        head: UploadHead,
        now: Instant,
    ) -> Result<(), Denial> {
        self.connection_of(seat).into_iter().for_each(|connection| connection.incoming = None);
        let most = self.limits.upload_bytes;
        if head.len == 0 || head.len > most {
            return refuse(format!(
                "a module has 1 to {most} bytes here, and this has {}",
                head.len
            ));
        }
        let params = head.params.iter().map(|(name, value)| name.len() + value.len() + 2);
        if head.name.len() > MAX_NAME_BYTES || params.sum::<usize>() > Entrant::MAX_TEXT_BYTES {
            return refuse(format!(
                "a bot's name takes at most {MAX_NAME_BYTES} bytes, and its parameters {}",
                Entrant::MAX_TEXT_BYTES
            ));
        }
        if let Some(until) = self.players[&seat].barred_until.filter(|&until| until > now) {
            let seconds = (until - now).as_secs() + 1;
            return refuse(format!(
                "your last bot was unloaded, so wait {seconds} s to upload again"
            ));
        }
        let arriving =
            self.connections.values().filter_map(|it| Some(it.incoming.as_ref()?.head.len));
        let held: u64 = arriving.chain(self.players.values().map(|it| it.uploads.bytes())).sum();
        if held + head.len > most.saturating_mul(UPLOADS_AT_ONCE) {
            return refuse("the server is busy with other uploads: try again soon");
        }
        if let Some(connection) = self.connection_of(seat) {
            connection.incoming = Some(Incoming { number, head, bytes: Vec::new(), since: now });
        }
        Ok(())
    }

    pub(super) fn continue_upload(&mut self, seat: Seat, part: &[u8]) -> Result<(), Denial> {
        let Some(connection) = self.connection_of(seat) else { return Ok(()) };
        // The parts of a refused upload were on their way already.
        let Some(incoming) = &mut connection.incoming else { return Ok(()) };
        if (incoming.bytes.len() + part.len()) as u64 > incoming.head.len {
            return breach("an upload is longer than it said");
        }
        incoming.bytes.extend_from_slice(part);
        let whole = connection.incoming.take_if(|it| it.bytes.len() as u64 == it.head.len);
        if let (Some(Incoming { number, head, bytes, .. }), Some(player)) =
            (whole, self.players.get_mut(&seat))
        {
            player.uploads.waiting =
                Some((Arrived { number, session: player.session.progress.epoch, head }, bytes));
            self.compile_next(seat);
        }
        Ok(())
    }

    pub(super) fn expire_uploads(&mut self, now: Instant) {
        for connection in self.connections.values_mut() {
            if let Some(Incoming { number, .. }) =
                connection.incoming.take_if(|it| now > it.since + UPLOAD_TIME)
            {
                let why = format!("the upload took more than {} s", UPLOAD_TIME.as_secs());
                connection.send_own(Own::Loaded { number, refusal: Some(why) });
            }
        }
    }

    /// Says whether it started an upload that waited.
    fn compile_next(&mut self, seat: Seat) -> bool {
        let ticket = self.next_serial();
        let uploads = self.players.get_mut(&seat).map(|player| &mut player.uploads);
        let Some(uploads) = uploads.filter(|uploads| uploads.compiling.is_none()) else {
            return false;
        };
        let Some((arrived, bytes)) = uploads.waiting.take() else { return false };
        let upload = if arrived.head.is_text { Upload::Text(bytes) } else { Upload::Binary(bytes) };
        uploads.compiling = Some((ticket, arrived));
        self.outputs.push(Output::Compile(ticket, upload));
        true
    }

    /// The upload with this ticket is a bot, or else this is why not.
    pub fn compiled(
        &mut self,
        ticket: u64,
        result: Result<Program, String>,
    ) -> Result<(), ServerError> {
        let found = self.players.iter_mut().find_map(|(&seat, player)| {
            let (_, arrived) = player.uploads.compiling.take_if(|(it, _)| *it == ticket)?;
            Some((seat, player.session.progress.epoch == arrived.session, arrived))
        });
        let Some((seat, is_awaited, Arrived { number, head, .. })) = found else { return Ok(()) };
        if self.compile_next(seat) || self.game.is_over() {
            return Ok(());
        }
        let others = self.gauges.total_bytes() - self.gauges.bytes(seat);
        let has_room = |it: &Program| {
            others + (it.code().wasm().len() as u64) < self.limits.script_memory_bytes
        };
        let refusal = match result {
            Ok(program) if has_room(&program) => {
                let bot = StoredBot::new(&head.name, &program.code(), &head.params);
                self.set_bot(seat, Some((bot, self.gauges.attach(seat, program.script()))))?;
                self.journal.keep(program.code());
                self.note(format!("{} loaded the bot `{}`", self.name_of(seat), head.name));
                None
            }
            Ok(_) => Some("the server has no memory left for another bot".into()),
            Err(why) => Some(why),
        };
        let refusal = refusal.map(|why| format!("`{}` was refused: {why}", head.name));
        if is_awaited {
            self.promise(seat, Own::Loaded { number, refusal });
        }
        Ok(())
    }

    /// Replaces a seat's bot or takes it away, in the match and in the ledger.
    pub(super) fn set_bot(
        &mut self,
        seat: Seat,
        bot: Option<(StoredBot, Box<dyn Script>)>,
    ) -> Result<(), MatchError> {
        let (bot, script) = bot.unzip();
        let entrant = bot.as_ref().zip(script).map_or(Entrant::unscripted(""), |(bot, script)| {
            let entrant = Entrant::new(&bot.name, script);
            bot.params.iter().fold(entrant, |entrant, (name, value)| entrant.param(name, value))
        });
        self.game.load(seat, entrant)?;
        self.journal.edit_ledger().seats.entry(seat.0).and_modify(|account| account.bot = bot);
        self.journal.await_batch();
        self.players.entry(seat).and_modify(|player| player.fault.clear());
        Ok(())
    }

    pub(super) fn unload(&mut self, seat: Seat, why: &str) -> Result<(), Denial> {
        if self.game.script(seat).is_none() {
            return refuse(format!("{} has no bot", self.name_of(seat)));
        }
        Ok(self.take_bot(seat, why)?)
    }

    fn take_bot(&mut self, seat: Seat, why: &str) -> Result<(), MatchError> {
        self.set_bot(seat, None)?;
        self.note(format!("the bot of {} was unloaded: {why}", self.name_of(seat)));
        self.send_to(seat, Own::Text(format!("your bot was unloaded: {why}")));
        Ok(())
    }

    /// Unloads the bots that have just refused their parameters, as they would at every restart.
    /// An upload that is still to be acknowledged is refused instead.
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
            self.take_bot(seat, &why)?;
        }
        Ok(())
    }

    /// Unloads the bots that take too much time or memory. The log has that as it has any other
    /// unloading, so a replay needs no clock.
    pub(super) fn police(&mut self, now: Instant) -> Result<(), MatchError> {
        self.dismiss_unwilling()?;
        let (allowance, mut slow) = (self.limits.script_time, Vec::new());
        for (&seat, player) in &mut self.players {
            player.debt = (player.debt + self.gauges.take_time(seat)).saturating_sub(allowance);
            if player.debt > allowance * DEBT_TICKS {
                player.debt = Duration::ZERO;
                slow.push(seat);
            }
        }
        for seat in slow {
            self.expel(seat, &format!("it kept taking more than {allowance:?} a tick"), now)?;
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
        self.players.entry(seat).and_modify(|player| {
            (player.barred_until, player.uploads.waiting) = (Some(now + BARRED_TIME), None);
        });
        self.take_bot(seat, why)
    }
}
