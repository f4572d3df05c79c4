//! Loads and unloads players' bots, and tells each player how its bot fares.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use orebit_core::abi::{Printable, Seat};
use orebit_core::{Entrant, Match, MatchError};
use orebit_protocol::BotReport;
use orebit_protocol::wire::Own;
use orebit_runtime::Program;

use super::clients::Clients;
use super::denial::{Denial, refuse};
use super::live_world::{Bot, LiveWorld};
use super::policing::Police;
use super::uploads::{UPLOAD_TIME, UploadRequest, Uploads};
use crate::registry::{Digest, StoredBot};

#[derive(Default)]
struct SeatBot {
    current: Option<Bot>,
    /// The bot that it had, until the new one has had its first tick.
    former: Option<Bot>,
    faults: Faults,
}

#[derive(Default)]
struct Faults {
    count: u64,
    /// Its tick and its text.
    latest: Option<(u64, String)>,
    /// How often in a row the bot has had that one.
    repeats: u64,
    /// The tick on which it starts again, until it has got through that.
    down_until: Option<u64>,
}

impl Faults {
    fn add(&mut self, tick: u64, text: &str, restart_ticks: u32) {
        let is_repeat = self.latest.as_ref().is_some_and(|(_, latest)| latest == text);
        self.count += 1;
        self.repeats = if is_repeat { self.repeats + 1 } else { 1 };
        self.latest = Some((tick, text.into()));
        self.down_until = Some(tick.saturating_add(restart_ticks.into()));
    }
}

pub(super) struct Bots {
    seats: BTreeMap<Seat, SeatBot>,
    uploads: Uploads,
    /// The seats whose clients are owed a report.
    unreported: BTreeSet<Seat>,
}

impl Bots {
    pub fn new(max_upload_bytes: u64) -> Self {
        let uploads = Uploads::new(max_upload_bytes);
        Self { seats: BTreeMap::new(), uploads, unreported: BTreeSet::new() }
    }

    pub fn uploads(&mut self) -> &mut Uploads {
        &mut self.uploads
    }

    pub fn remove_seat(&mut self, seat: Seat) {
        self.seats.remove(&seat);
        self.uploads.remove_seat(seat);
    }

    /// After a restart, has a seat run the bot that the registry lists. `program` is its module,
    /// unless that cannot be started.
    pub fn restore(
        &mut self,
        seat: Seat,
        listed: Option<&StoredBot>,
        program: Option<Program>,
        live: &mut LiveWorld,
    ) -> Result<(), MatchError> {
        let running = live.game().script(seat).and_then(|script| {
            let module = Digest::of_code(script.hash?);
            Some(StoredBot {
                name: script.name.clone(),
                module,
                params: script.params.clone(),
                meter: script.meter,
            })
        });
        match listed.cloned().zip(program) {
            bot if running.as_ref() == listed => self.seats.entry(seat).or_default().current = bot,
            Some(bot) => self.set(seat, Some(bot), live)?,
            // The registry keeps a bot that cannot be started, since that may pass.
            None => live.game_mut().load(seat, Entrant::unscripted(""))?,
        }
        Ok(())
    }

    fn set(
        &mut self,
        seat: Seat,
        new: Option<Bot>,
        live: &mut LiveWorld,
    ) -> Result<(), MatchError> {
        live.set_bot(seat, new.as_ref())?;
        let bot = self.seats.entry(seat).or_default();
        bot.faults = Faults::default();
        self.unreported.insert(seat);
        // Of several that come between two ticks, none has been tried.
        let old = std::mem::replace(&mut bot.current, new);
        bot.former = bot.former.take().or(old);
        Ok(())
    }

    /// Loads an upload that has come back from the compiler, and answers it.
    pub fn compiled(
        &mut self,
        ticket: u64,
        result: Result<Program, String>,
        police: &Police,
        live: &mut LiveWorld,
        clients: &mut Clients,
    ) -> Result<(), MatchError> {
        let finished = self.uploads.finish(ticket).filter(|_| !live.game().is_over());
        let Some((seat, request)) = finished else { return Ok(()) };
        let head = &request.head;
        let refusal = match result {
            Ok(program) if police.has_room(seat, program.code().wasm().len()) => {
                let bot = StoredBot::new(&head.name, &program, &head.params);
                let change = match live.game().script(seat) {
                    Some(old) => format!("`{}` was loaded in place of `{}`", bot.name, old.name),
                    None => format!("`{}` was loaded", bot.name),
                };
                self.set(seat, Some((bot, program)), live)?;
                live.note_bot_change(seat, change);
                let player = live.registry().name_of(seat);
                live.note(format!("{player} loaded the bot `{}`", head.name));
                None
            }
            Ok(_) => Some("the server has no memory left for another bot".into()),
            Err(why) => Some(why),
        };
        answer(seat, request, refusal.as_deref(), live, clients);
        Ok(())
    }

    /// Refuses whatever a seat has on its way, and says whether it had anything.
    pub fn call_off(
        &mut self,
        seat: Seat,
        why: &str,
        live: &mut LiveWorld,
        clients: &mut Clients,
    ) -> bool {
        let Some(request) = self.uploads.call_off(seat) else { return false };
        answer(seat, request, Some(why), live, clients);
        true
    }

    pub fn expire_uploads(&mut self, live: &mut LiveWorld, clients: &mut Clients, now: Instant) {
        for seat in self.uploads.overdue(now) {
            let why = format!("it took more than {} s", UPLOAD_TIME.as_secs());
            self.call_off(seat, &why, live, clients);
        }
    }

    /// Ends a seat's bot and its uploads, as its player or the operator has asked.
    pub fn stop(
        &mut self,
        seat: Seat,
        why: &str,
        live: &mut LiveWorld,
        clients: &mut Clients,
    ) -> Result<(), Denial> {
        let was_uploading = self.call_off(seat, why, live, clients);
        match listed_bot(seat, live) {
            Some(_) => Ok(self.unload(seat, why, live, clients)?),
            None if was_uploading => Ok(()),
            None => refuse(format!("{} has no bot", live.registry().name_of(seat))),
        }
    }

    pub fn unload(
        &mut self,
        seat: Seat,
        why: &str,
        live: &mut LiveWorld,
        clients: &mut Clients,
    ) -> Result<(), MatchError> {
        if let Some(bot) = listed_bot(seat, live) {
            live.note_bot_change(seat, format!("`{}` was unloaded: {why}", bot.name));
        }
        live.set_bot(seat, None)?;
        self.unreported.insert(seat);
        self.seats.remove(&seat);
        live.note(format!("the bot of {} was unloaded: {why}", live.registry().name_of(seat)));
        clients.send_to(seat, Own::Text(format!("your bot was unloaded: {why}")));
        Ok(())
    }

    /// Unloads the bots that have just refused their parameters, as they would at every restart.
    /// An upload that is still to be acknowledged is refused, and the bot before it comes back.
    pub fn revert_refusals(
        &mut self,
        live: &mut LiveWorld,
        clients: &mut Clients,
    ) -> Result<(), MatchError> {
        let refusals = live.game().log().all_faults().filter(|(_, fault)| fault.refused);
        for (seat, fault) in refusals.collect::<Vec<_>>() {
            let why = Printable(&fault.message).to_string();
            if let Some(history) = clients.history(seat) {
                history.refuse_held_uploads(&why);
            }
            match self.seats.get_mut(&seat).and_then(|bot| bot.former.take()) {
                Some(former) => {
                    let text =
                        format!("`{}` starts again, since the new bot said: {why}", former.0.name);
                    self.set(seat, Some(former), live)?;
                    live.note_bot_change(seat, text.clone());
                    clients.send_to(seat, Own::Text(text));
                }
                None => self.unload(seat, &why, live, clients)?,
            }
        }
        self.seats.values_mut().for_each(|bot| bot.former = None);
        Ok(())
    }

    /// Tells each player of its bot's faults in the latest tick, and the operator of the level's.
    pub fn report_faults(&mut self, game: &Match, clients: &mut Clients) {
        let tick = game.world().tick();
        // A bot that refuses its parameters is unloaded, and its player told then.
        for (seat, fault) in game.log().all_faults().filter(|(_, fault)| !fault.refused) {
            let what = format!("({}): {}", fault.kind, Printable(&fault.message));
            let faults = &mut self.seats.entry(seat).or_default().faults;
            faults.add(tick, &format!("faulted {what}"), game.world().rules().restart_ticks);
            self.unreported.insert(seat);
            // A bot that faults as it starts would say so every few ticks.
            let count = faults.repeats;
            if count.is_power_of_two() {
                let again =
                    if count > 1 { format!(", {count} times in a row") } else { String::new() };
                clients
                    .send_to(seat, Own::Text(format!("[{tick}] your bot faulted {what}{again}")));
            }
        }
        for (&seat, bot) in &mut self.seats {
            self.unreported.extend(bot.faults.down_until.take_if(|it| *it <= tick).map(|_| seat));
        }
    }

    /// Has a seat's client told how its bot fares, as one that has just come needs.
    pub fn owe_report(&mut self, seat: Seat) {
        self.unreported.insert(seat);
    }

    pub fn send_reports(&mut self, live: &LiveWorld, clients: &mut Clients) {
        for seat in std::mem::take(&mut self.unreported) {
            if let Some(connection) = clients.seated(seat).filter(|it| it.version() >= 2)
                && let Some(report) = self.report(seat, live)
            {
                connection.send_own(Own::Bot(report));
            }
        }
    }

    /// The operator has none.
    fn report(&self, seat: Seat, live: &LiveWorld) -> Option<BotReport> {
        let account = live.registry().seats.get(&seat.0)?;
        let mut report = BotReport::default();
        report.name = live.game().script(seat).map(|script| script.name.clone());
        report.change = match &account.bot {
            Some(bot) if report.name.is_none() => {
                let why = format!("`{}` could not be started after the server's restart", bot.name);
                Some((live.started_tick(), why))
            }
            _ => account.bot_change.clone(),
        };
        if let Some(SeatBot { faults, .. }) = self.seats.get(&seat) {
            report.fault.clone_from(&faults.latest);
            report.faults = faults.count;
            report.is_down = faults.down_until.is_some();
        }
        Some(report)
    }
}

fn listed_bot(seat: Seat, live: &LiveWorld) -> Option<&StoredBot> {
    live.registry().seats.get(&seat.0)?.bot.as_ref()
}

/// Answers an upload once all that has been done so far is on the disk.
fn answer(
    seat: Seat,
    request: UploadRequest,
    refusal: Option<&str>,
    live: &mut LiveWorld,
    clients: &mut Clients,
) {
    let Some(number) = request.number else { return };
    let refusal = refusal.map(|why| format!("`{}` was refused: {why}", request.head.name));
    clients.send_when_stored(seat, live.journal().await_batch(), Own::Loaded { number, refusal });
}
