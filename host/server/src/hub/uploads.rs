//! How players' bots arrive.

use std::time::{Duration, Instant};

use orebit_core::abi::Seat;
use orebit_core::{Entrant, MatchError};
use orebit_protocol::wire::{Own, UploadHead};
use orebit_runtime::{Program, Upload};

use super::requests::{Denial, breach, refuse};
use super::{Hub, Output};
use crate::ServerError;
use crate::ledger::StoredBot;

const MAX_NAME_BYTES: usize = 128;
/// The server holds at most this many of the largest uploads at once.
const UPLOADS_AT_ONCE: u64 = 32;
/// An upload that stalls must give up its share of that.
const UPLOAD_TIME: Duration = Duration::from_secs(120);

/// A bot as the ledger lists it, and its compiled module.
pub(super) type Bot = (StoredBot, Program);

/// An upload, without its bytes.
#[derive(Debug)]
pub(super) struct Arrived {
    number: u64,
    session: u64,
    head: UploadHead,
}

/// A seat has one upload with the compiler, and the latest of any others waits.
#[derive(Debug, Default)]
pub(super) struct Uploads {
    /// One that is still arriving, and since when.
    pub incoming: Option<(Arrived, Vec<u8>, Instant)>,
    waiting: Option<(Arrived, Vec<u8>)>,
    /// The ticket, and the upload unless that has been called off.
    compiling: Option<(u64, Option<Arrived>)>,
}

impl Uploads {
    pub fn is_under_way(&self) -> bool {
        self.incoming.is_some() || self.compiling.is_some()
    }

    fn bytes(&self) -> u64 {
        let compiling = self.compiling.iter().flat_map(|(_, arrived)| arrived);
        let whole = compiling.chain(self.waiting.iter().map(|(arrived, _)| arrived));
        let incoming = self.incoming.iter().map(|(_, bytes, _)| bytes.len() as u64);
        whole.map(|arrived| arrived.head.len).chain(incoming).sum()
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
        let Some(player) = self.players.get_mut(&seat) else { return Ok(()) };
        player.uploads.incoming = None;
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
        player.debts.admit_upload(head.len, most, now)?;
        let session = player.session.progress.epoch;
        player.uploads.incoming = Some((Arrived { number, session, head }, Vec::new(), now));
        Ok(())
    }

    pub(super) fn continue_upload(&mut self, seat: Seat, part: &[u8]) -> Result<(), Denial> {
        let held: u64 = self.players.values().map(|player| player.uploads.bytes()).sum();
        let Some(player) = self.players.get_mut(&seat) else { return Ok(()) };
        // The parts of a refused upload were on their way already.
        let Some((arrived, bytes, _)) = &mut player.uploads.incoming else { return Ok(()) };
        let missing = arrived.head.len.checked_sub((bytes.len() + part.len()) as u64);
        let Some(missing) = missing else { return breach("an upload is longer than it said") };
        bytes.extend_from_slice(part);
        if held > self.limits.upload_bytes.saturating_mul(UPLOADS_AT_ONCE) {
            self.call_off_uploads(seat, "the server is busy with other uploads: try again soon");
        } else if missing == 0 {
            let whole = player.uploads.incoming.take();
            player.uploads.waiting = whole.map(|(arrived, bytes, _)| (arrived, bytes));
            self.compile_next(seat);
        }
        Ok(())
    }

    pub(super) fn expire_uploads(&mut self, now: Instant) {
        let is_late = |(.., since): &(Arrived, Vec<u8>, Instant)| now > *since + UPLOAD_TIME;
        let late =
            self.players.iter().filter(|(_, it)| it.uploads.incoming.as_ref().is_some_and(is_late));
        for seat in late.map(|(&seat, _)| seat).collect::<Vec<_>>() {
            self.call_off_uploads(seat, &format!("it took more than {} s", UPLOAD_TIME.as_secs()));
        }
    }

    /// Refuses whatever a seat has on its way, and says whether it had anything.
    pub(super) fn call_off_uploads(&mut self, seat: Seat, why: &str) -> bool {
        let Some(player) = self.players.get_mut(&seat) else { return false };
        let Uploads { incoming, waiting, compiling } = &mut player.uploads;
        let compiling = compiling.as_mut().and_then(|(_, arrived)| arrived.take());
        let latest = incoming.take().map(|it| it.0).or(waiting.take().map(|it| it.0)).or(compiling);
        let Some(Arrived { number, session, head }) = latest else { return false };
        if session == player.session.progress.epoch {
            let refusal = Some(format!("`{}` was refused: {why}", head.name));
            self.promise(seat, Own::Loaded { number, refusal });
        }
        true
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
        uploads.compiling = Some((ticket, Some(arrived)));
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
            Some((seat, player.session.progress.epoch, arrived))
        });
        let Some((seat, epoch, arrived)) = found else { return Ok(()) };
        let is_moot = self.compile_next(seat) || self.game.is_over();
        let Some(Arrived { number, session, head }) = arrived.filter(|_| !is_moot) else {
            return Ok(());
        };
        let others = self.gauges.total_bytes() - self.gauges.bytes(seat);
        let has_room = |it: &Program| {
            others + (it.code().wasm().len() as u64) < self.limits.script_memory_bytes
        };
        let refusal = match result {
            Ok(program) if has_room(&program) => {
                let bot = StoredBot::new(&head.name, &program.code(), &head.params);
                self.set_bot(seat, Some((bot, program)))?;
                self.note(format!("{} loaded the bot `{}`", self.name_of(seat), head.name));
                None
            }
            Ok(_) => Some("the server has no memory left for another bot".into()),
            Err(why) => Some(why),
        };
        let refusal = refusal.map(|why| format!("`{}` was refused: {why}", head.name));
        if session == epoch {
            self.promise(seat, Own::Loaded { number, refusal });
        }
        Ok(())
    }

    /// Replaces a seat's bot or takes it away, in the match and in the ledger.
    pub(super) fn set_bot(&mut self, seat: Seat, new: Option<Bot>) -> Result<(), MatchError> {
        let entrant = new.as_ref().map_or(Entrant::unscripted(""), |(bot, program)| {
            self.journal.keep(program.code());
            let entrant = Entrant::new(&bot.name, self.gauges.script(seat, program));
            bot.params.iter().fold(entrant, |entrant, (name, value)| entrant.param(name, value))
        });
        let bot = new.as_ref().map(|(bot, _)| bot.clone());
        self.game.load(seat, entrant)?;
        self.journal.edit_ledger().seats.entry(seat.0).and_modify(|account| account.bot = bot);
        self.journal.await_batch();
        self.players.entry(seat).and_modify(|player| {
            player.fault = None;
            // Of several that come between two ticks, none has been tried.
            let old = std::mem::replace(&mut player.bot, new);
            player.former_bot = player.former_bot.take().or(old);
        });
        Ok(())
    }
}
