//! The match and all of the protocol's logic. Bytes, times and finished work go in, and
//! [`Output`]s come out: it owns no socket, file or clock.
//!
//! [`Hub`] routes each request to one of its parts, and says in what order they act on a tick. No
//! part knows the hub.

mod bots;
mod broadcast;
mod chat;
mod clients;
mod connection;
mod consoles;
mod cues;
mod denial;
mod entrance;
mod history;
mod interest;
mod journal;
mod level_state;
mod live_world;
mod lockstep;
mod pacer;
mod pings;
mod policing;
mod segmenter;
mod spectators;
mod standings;
mod traces;
mod uploads;

use std::net::IpAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_console::line::Line;
use orebit_core::abi::{Command, Seat};
use orebit_core::{Match, MatchError, Meta};
use orebit_protocol::wire::{Action, Ask, Own, Request, Talk, Verdict};
use orebit_protocol::{Cause, Cue};
use orebit_runtime::{Program, Upload};

use crate::folder::Batch;
use crate::metrics::HubStats;
use crate::registry::{self, Digest, StoredBot, StoredClock, Voided};
use crate::{Limits, Options, ServerError};
use bots::Bots;
use broadcast::{Broadcaster, set_clock};
use clients::Clients;
pub use clients::ConnectionId;
use connection::{Connection, Stage};
use consoles::{Consoles, Input, ReplyTargets};
pub(crate) use cues::weather_of;
use denial::{Denial, breach, refuse};
use entrance::{Admitted, Entrance, Greeting, PendingWelcome};
use history::Confirmation;
pub(crate) use journal::Journal;
pub(crate) use live_world::LiveWorld;
use pacer::Pacer;
use policing::{Penalty, Police};
pub(crate) use segmenter::Segmenter;
use standings::send_standings;
use traces::Traces;

/// How often pings, standings and timeouts are seen to.
const UPKEEP_PERIOD: Duration = Duration::from_millis(250);

/// What the hub asks of its host.
pub enum Output {
    /// Send these bytes.
    Send(ConnectionId, Bytes),
    /// Close it, after the bytes that it has been given.
    Close(ConnectionId, Cause),
    /// Compile this, and call [`Hub::compiled`] with the ticket.
    Compile(u64, Upload),
    /// Write this, after the batches before it, and call [`Hub::stored`].
    Store(Batch),
    /// Tell whoever runs the server. It is safe for a terminal.
    Note(String),
}

/// A live world and everyone in it.
pub struct Hub {
    live: LiveWorld,
    pacer: Pacer,
    clients: Clients,
    entrance: Entrance,
    consoles: Consoles,
    bots: Bots,
    police: Police,
    traces: Traces,
    broadcaster: Broadcaster,

    limits: Limits,
    snapshot_ticks: u64,
    upkeep_at: Instant,
    to_store: Vec<Batch>,
    /// The latest batch that is on the disk.
    stored: u64,
}

impl Hub {
    pub(crate) fn new(
        mut live: LiveWorld,
        weather: Option<Cue>,
        options: &Options,
        now: Instant,
    ) -> Result<Self, ServerError> {
        if let Some(invite_only) = options.invite_only {
            live.journal().edit_registry().invite_only = invite_only;
        }
        live.game_mut().time_seats(options.stopwatch);
        let game = live.game();
        let stored = live.registry().clock;
        let clock = StoredClock {
            paused: stored.paused || options.paused,
            rate: if stored.configured_rate == options.rate { stored.rate } else { options.rate },
            configured_rate: options.rate,
        };
        let awaits_players = game.header().players > 0 && game.world().tick() == 0;
        let mut pacer = Pacer::new(clock, awaits_players, now);
        if live.registry().unclaimed.is_empty() {
            pacer.start_countdown(now);
        }
        let mut consoles = Consoles::default();
        consoles.add_seat(Seat::LEVEL, &live);
        Ok(Self {
            pacer,
            clients: Clients::new(registry::random()? >> 1, now),
            entrance: Entrance::new(options.trusted, options.spectator_delay.is_some()),
            consoles,
            bots: Bots::new(options.limits.upload_bytes),
            police: Police::new(options.limits.clone(), live.usage().clone()),
            traces: Traces::new(options.limits.trace_memory_bytes),
            broadcaster: Broadcaster::new(game, weather, options.spectator_delay, now),
            live,
            limits: options.limits.clone(),
            snapshot_ticks: options.snapshot_ticks,
            upkeep_at: now,
            to_store: Vec::new(),
            stored: 0,
        })
    }

    /// Brings the match into line with the registry, which a crash can leave ahead of the log.
    /// `find` gives the module of a player's bot, unless it cannot be started.
    pub(crate) fn reconcile(
        &mut self,
        mut find: impl FnMut(Seat, &str, &StoredBot) -> Option<Program>,
    ) -> Result<(), MatchError> {
        self.live.drop_unlisted_seats()?;
        for (seat, account) in self.live.registry().clone().accounts() {
            self.add_seat(seat, &account.name)?;
            let program = account.bot.as_ref().and_then(|bot| find(seat, &account.name, bot));
            self.bots.restore(seat, account.bot.as_ref(), program, &mut self.live)?;
        }
        Ok(())
    }

    /// What must be on the disk before anyone is let in.
    pub(crate) fn first_batch(&mut self, now: Instant) -> Batch {
        self.live.store_clock(self.pacer.to_stored());
        self.live.snapshot(self.broadcaster.weather());
        self.live.take_batch(now)
    }

    /// The match.
    pub fn game(&self) -> &Match {
        self.live.game()
    }

    pub(crate) fn live(&self) -> &LiveWorld {
        &self.live
    }

    /// How many seats the clock waits for.
    pub(crate) fn awaited(&self) -> usize {
        if self.pacer.starts_when_full() { self.live.registry().unclaimed.len() } else { 0 }
    }

    pub(crate) fn stats(&self) -> HubStats {
        let round_trips = self.clients.iter().map(Connection::round_trip_ms);
        HubStats {
            tick: self.game().world().tick(),
            connections: round_trips.len(),
            players: self.live.registry().seats.len(),
            script_bytes: self.live.usage().total_bytes(),
            trace_bytes: self.traces.bytes(self.game()),
            log_bytes: self.live.log_bytes(),
            unloads: self.police.unloads(),
            slowest_round_trip_ms: round_trips.max().unwrap_or_default(),
        }
    }

    /// A connection has opened, from an address unless it is from this machine.
    pub fn connect(&mut self, id: ConnectionId, address: Option<IpAddr>, now: Instant) {
        self.clients.connect(id, address, self.limits.requests_per_second, now);
    }

    /// A connection has gone. Its seat plays on.
    pub fn disconnect(&mut self, id: ConnectionId) {
        self.clients.disconnect(id);
    }

    /// The batch with this number is on the disk.
    pub fn stored(&mut self, number: u64, now: Instant) {
        self.stored = number;
        self.release_answers(now);
    }

    /// The upload with this ticket is a bot, or else this is why not.
    pub fn compiled(
        &mut self,
        ticket: u64,
        result: Result<Program, String>,
    ) -> Result<(), ServerError> {
        Ok(self.bots.compiled(ticket, result, &self.police, &mut self.live, &mut self.clients)?)
    }

    /// Takes what it has to ask of its host.
    pub fn outputs(&mut self) -> Vec<Output> {
        self.broadcaster.forward_announcements(&mut self.clients);
        self.bots.send_reports(&self.live, &mut self.clients);
        let mut outputs: Vec<_> = self.live.take_notes().into_iter().map(Output::Note).collect();
        let jobs = self.bots.uploads().take_jobs();
        outputs.extend(jobs.into_iter().map(|(ticket, upload)| Output::Compile(ticket, upload)));
        outputs.extend(self.to_store.drain(..).map(Output::Store));
        self.clients.retain(|&id, connection| {
            outputs.extend(connection.take_packets().into_iter().map(|it| Output::Send(id, it)));
            let Stage::Closed(cause) = connection.stage() else { return true };
            outputs.push(Output::Close(id, cause));
            false
        });
        outputs
    }

    /// When [`Hub::advance`] next has something to do, if nothing comes in.
    pub fn wake_at(&self) -> Instant {
        self.pacer.next_at().map_or(self.upkeep_at, |tick_at| tick_at.min(self.upkeep_at))
    }

    /// Does what is due, with at most one tick. If it plays one, it says when that was due.
    pub fn advance(&mut self, now: Instant) -> Result<Option<Instant>, ServerError> {
        let played = if self.game().is_over() { None } else { self.pacer.take_tick(now) };
        if played.is_some() {
            self.play(now)?;
        }
        if now >= self.upkeep_at {
            self.upkeep(now);
        }
        // What was done since the last tick is in the log only after the next. But a paused world
        // may have no next, so there the registry alone vouches for a join or an upload.
        let is_idle = self.pacer.is_idle();
        let wait = if is_idle { UPKEEP_PERIOD } else { self.pacer.period() };
        if (played.is_some() || is_idle) && self.live.journal().is_due(now, wait) {
            self.to_store.push(self.live.take_batch(now));
        }
        // Only now, since an unloading starts the next tick's log, and a snapshot cannot follow that.
        if played.is_some() && !self.game().is_over() {
            self.penalise(now)?;
            self.traces.keep_to_limit(self.live.game_mut());
            let to = ReplyTargets { clients: &mut self.clients, pacer: &mut self.pacer, now };
            self.consoles.refocus(self.live.game(), to);
        }
        if self.live.log_bytes() >= self.limits.log_bytes {
            return Err(ServerError::LogFull(self.limits.log_bytes >> 20));
        }
        Ok(played)
    }

    fn play(&mut self, now: Instant) -> Result<(), ServerError> {
        self.consoles.before_tick(self.live.game_mut());
        self.live.step(now)?;
        let to = ReplyTargets { clients: &mut self.clients, pacer: &mut self.pacer, now };
        self.consoles.after_tick(self.live.game(), to);
        self.live.store_clock(self.pacer.to_stored());
        self.bots.report_faults(self.live.game(), &mut self.clients);
        self.broadcaster.after_tick(&self.live, &mut self.clients);
        self.release_answers(now);
        if self.live.is_snapshot_due(self.snapshot_ticks) {
            self.live.snapshot(self.broadcaster.weather());
        }
        Ok(())
    }

    fn penalise(&mut self, now: Instant) -> Result<(), MatchError> {
        let Self { live, clients, bots, police, consoles, pacer, .. } = self;
        let mut penalties = police.settle(live.runner()).into_iter();
        bots.revert_refusals(live, clients)?;
        while let Some((seat, penalty)) = penalties.next().or_else(|| police.memory_offender()) {
            police.bar(seat, &penalty, now);
            match (penalty, consoles.get(seat)) {
                (Penalty::Bot(why), _) => {
                    bots.call_off(seat, "your last bot was unloaded", live, clients);
                    bots.unload(seat, &why, live, clients)?;
                }
                (Penalty::Orders(why), Some(console)) => {
                    console.drop_orders(&why, live, ReplyTargets { clients, pacer, now })?;
                }
                (Penalty::Orders(_), None) => {}
            }
        }
        Ok(())
    }

    fn upkeep(&mut self, now: Instant) {
        self.upkeep_at = now + UPKEEP_PERIOD;
        self.clients.iter_mut().for_each(|it| it.keep_alive(self.limits.idle, now));
        self.broadcaster.send_due_standings(&self.live, &mut self.clients, now);
        self.entrance.forget_old_joins(now);
        if self.pacer.is_countdown_over(self.bots.uploads().is_under_way(), now) {
            set_clock(&Meta::Resume, &mut self.pacer, &mut self.clients, now);
        }
        for connection in self.clients.iter_mut().filter(|it| it.is_open()) {
            self.broadcaster.show_wait(connection, &self.live, &self.pacer);
        }
        self.consoles.store(&mut self.live);
        self.traces.expire(&mut self.clients, now);
        self.bots.expire_uploads(&mut self.live, &mut self.clients, now);
        self.broadcaster.send_snapshots(&self.live, &mut self.clients, now);
        self.broadcaster.send_delayed_snapshots(&mut self.clients, now);
    }

    /// Sends the answers whose batches are on the disk.
    fn release_answers(&mut self, now: Instant) {
        let world = self.live.game().world();
        for it in self.entrance.release(self.stored, world, self.pacer.is_paused()) {
            if self.clients.get(it.connection).is_some_and(|it| it.stage() == Stage::Seating) {
                self.welcome(it.connection, Some(it.seat), Some(it.token), now);
            }
        }
        self.clients.release(self.stored, self.pacer.is_stepping());
    }

    /// Ends the log, and says goodbye to everyone. After a failure it plays and saves no more.
    pub fn stop(&mut self, failed: bool, now: Instant) -> Result<(), ServerError> {
        let is_running = !failed && !self.game().is_over();
        // What was confirmed since the last tick reaches the log only with one more.
        let played = if is_running && !self.pacer.is_paused() { self.play(now) } else { Ok(()) };
        if is_running && played.is_ok() {
            self.live.snapshot(self.broadcaster.weather());
        }
        self.consoles.store(&mut self.live);
        self.to_store.push(self.live.take_last_batch(now));
        let (cause, text) = match self.game().world().outcome() {
            _ if failed || played.is_err() => (Cause::Stopping, "the server has failed".into()),
            _ if !self.game().is_over() => (Cause::Stopping, "the server is stopping".into()),
            Some(end) if !end.text.is_empty() => {
                (Cause::Over, format!("the match is over: {}", end.text))
            }
            _ => (Cause::Over, "the match is over".into()),
        };
        self.broadcaster.send_all_standings(&self.live, &mut self.clients);
        self.clients.iter_mut().for_each(|connection| connection.close(cause, &text));
        played
    }

    /// Takes bytes from a connection, in pieces of any size. Whatever they are, the error is only
    /// for a world that cannot go on.
    pub fn receive(
        &mut self,
        id: ConnectionId,
        bytes: &[u8],
        now: Instant,
    ) -> Result<(), ServerError> {
        self.clients.with(id, |connection| connection.receive(bytes));
        while !self.game().is_over()
            && let Some(connection) = self.clients.get(id).filter(|it| !it.is_closed())
            && let Some(request) = connection.next_request().transpose()
        {
            match request.and_then(|request| self.handle(id, request, now)) {
                Ok(()) => {}
                Err(Denial::Fatal(error)) => return Err(error),
                Err(Denial::Breach(text) | Denial::Refused(text)) => {
                    self.clients.with(id, |connection| connection.close(Cause::Misbehaved, text));
                }
            }
        }
        Ok(())
    }

    fn handle(&mut self, id: ConnectionId, request: Request, now: Instant) -> Result<(), Denial> {
        let Some(connection) = self.clients.get(id) else { return Ok(()) };
        let seat = connection.seat();
        match (request.ask, connection.stage()) {
            (Ask::Interface(Talk::Hello { identity, sync, session }), Stage::Greeting) => {
                connection.set_sync(sync);
                let revision = self.live.game().world().rules().revision;
                let greeting = Greeting {
                    identity,
                    sync,
                    is_outdated: !connection.knows_revision(revision),
                    session: Digest::of(&session),
                    address: connection.address(),
                };
                self.greet(id, &greeting, now)?;
            }
            (_, Stage::Greeting | Stage::Seating) => return breach("it comes before the welcome"),
            (Ask::Interface(Talk::Pong { server_ms, client_ms, tick }), _) => {
                connection.pong(server_ms, client_ms, tick, now)?;
                // A pong follows the welcome, so the client has its token.
                if let Some(seat) = seat {
                    self.live.end_claim(seat);
                }
            }
            (Ask::Own(action), _) if connection.version() < action.version() => {
                return breach("it is not of the version that was offered");
            }
            (_, Stage::Leaving { .. }) => connection.count_request(now)?,
            (ask, _) => {
                connection.count_request(now)?;
                let confirmation = self.obey_once(id, seat, request.number, ask, now)?;
                self.clients.with(id, |connection| {
                    connection.owe(confirmation);
                    connection.release(self.stored, self.pacer.is_stepping());
                });
            }
        }
        Ok(())
    }

    /// Obeys a request, unless it has come before.
    fn obey_once(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        number: u64,
        ask: Ask,
        now: Instant,
    ) -> Result<Confirmation, Denial> {
        if let Some(history) = seat.and_then(|seat| self.clients.history(seat))
            && let Some(known) = history.recall(number)?
        {
            return Ok(known);
        }
        let is_lasting = match &ask {
            Ask::Own(Action::Line(line)) => matches!(Line::parse(line), Line::Token(_)),
            Ask::Own(action) => matches!(action, Action::Unload | Action::Leave),
            Ask::Interface(talk) => matches!(talk, Talk::Invite | Talk::Kick(_) | Talk::Stop(_)),
            _ => false,
        };
        let verdict = self.obey(id, seat, number, ask, now);
        let is_lasting = self.live.store_clock(self.pacer.to_stored()) || is_lasting;
        let (verdict, batch) = match verdict {
            Err(Denial::Refused(why)) => (Verdict::Refused(why), 0),
            verdict => (verdict?, if is_lasting { self.live.journal().await_batch() } else { 0 }),
        };
        let confirmation = Confirmation { number, verdict, batch };
        if let Some(history) = seat.and_then(|seat| self.clients.history(seat)) {
            history.remember(confirmation.clone());
        }
        Ok(confirmation)
    }

    /// Who may ask for what, and which part does it.
    fn obey(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        number: u64,
        ask: Ask,
        now: Instant,
    ) -> Result<Verdict, Denial> {
        const OPERATOR: Option<Seat> = Some(Seat::LEVEL);
        let Self { live, clients, bots, police, .. } = self;
        match (ask, seat) {
            (Ask::Interface(Talk::Hello { .. } | Talk::Pong { .. }), _) => {
                return breach("it is a second greeting");
            }
            (Ask::Interface(Talk::Who), _) => {
                let list = match seat {
                    Some(seat) => chat::who(seat, live, clients, now),
                    None => self.broadcaster.spectators().map(|it| it.who()).unwrap_or_default(),
                };
                clients.with(id, |connection| connection.tell(list));
            }
            (Ask::Sync(watch), _) => {
                if let Some(connection) = clients.get(id) {
                    connection.watch(watch)?;
                    connection.refresh(live.game(), live.registry());
                }
            }
            (Ask::Own(Action::Line(line)), None) if Line::parse(&line) == Line::Quit => {
                clients.with(id, Connection::quit);
            }
            (_, None) => return refuse("a spectator can only watch"),

            (Ask::Own(Action::Line(line)), Some(seat)) => match Line::parse(&line) {
                Line::Token(name) if seat == Seat::LEVEL => self.reissue_token(name)?,
                Line::Token(_) => return refuse("only the operator can do that"),
                _ => return self.command(seat, number, Input::Line(&line), now),
            },
            (Ask::Own(Action::Order(bytes)), Some(seat)) => {
                let Some(command) = Command::from_bytes(&bytes) else {
                    return refuse("an order must be whole nodes of 32 bytes");
                };
                return self.command(seat, number, Input::Order(command), now);
            }
            (Ask::Own(Action::Reselect(selected)), Some(seat)) => {
                if let Some(console) = self.consoles.get(seat) {
                    let to = ReplyTargets { clients, pacer: &mut self.pacer, now };
                    console.reselect(selected.into(), live.game_mut(), to)?;
                }
            }
            (Ask::Interface(Talk::Chat(scope, text)), Some(seat)) => {
                chat::say(seat, scope, &text, live, clients, now)?;
            }
            (Ask::Own(Action::Part(bytes)), Some(seat)) => {
                if !bots.uploads().add_part(seat, &bytes)? {
                    let why = "the server is busy with other uploads: try again soon";
                    bots.call_off(seat, why, live, clients);
                }
            }

            (Ask::Own(_), OPERATOR) => {
                return refuse("the operator has no seat: join as a player for that");
            }
            (Ask::Own(Action::Upload(head)), Some(seat)) => {
                let admit = |bytes| police.admit_upload(seat, bytes, now);
                bots.uploads().start(seat, number, head, admit, now)?;
            }
            (Ask::Own(Action::Unload), Some(seat)) => {
                bots.stop(seat, "you asked", live, clients)?
            }
            (Ask::Own(Action::Trace), Some(seat)) => {
                self.traces.start(seat, id, live.game(), now)?;
                if let Some(why) = live.game().trace_gap(seat) {
                    let text = format!("the trace has only an earlier fault, since {why}");
                    clients.send_to(seat, Own::Text(text));
                }
                clients.send_to(seat, self.traces.next_part(seat, id, number)?);
            }
            (Ask::Own(Action::NextTracePart), Some(seat)) => {
                clients.send_to(seat, self.traces.next_part(seat, id, number)?);
            }
            (Ask::Own(Action::Leave), Some(seat)) => {
                let batch = live.journal().await_batch();
                if let Some(connection) = self.remove_seat(seat, Voided::Left)? {
                    connection.set_stage(Stage::Leaving { batch });
                }
            }

            (Ask::Scene(scope, cue), OPERATOR) => {
                self.broadcaster.play(scope, cue, live, clients)?
            }
            (Ask::Interface(Talk::Invite), OPERATOR) => {
                let invitation = live.invite()?;
                self.answer_operator(Own::Invitation(invitation));
            }
            (Ask::Interface(Talk::Stop(name)), OPERATOR) => {
                let seat = chat::seat_named(live.registry(), &name)?;
                bots.stop(seat, "the operator stopped it", live, clients)?;
                self.answer_operator(Own::Text(format!("the bot of {} is stopped", name.trim())));
            }
            (Ask::Interface(Talk::Kick(name)), OPERATOR) => {
                let seat = chat::seat_named(live.registry(), &name)?;
                if let Some(connection) = self.remove_seat(seat, Voided::Kicked)? {
                    connection.close(Cause::Left, Voided::Kicked.text());
                }
                self.answer_operator(Own::Text(format!("{} is removed", name.trim())));
            }
            (Ask::Scene(..) | Ask::Interface(_), Some(_)) => {
                return refuse("only the operator can do that");
            }
        }
        Ok(Verdict::Obeyed)
    }

    fn command(
        &mut self,
        seat: Seat,
        number: u64,
        input: Input<'_>,
        now: Instant,
    ) -> Result<Verdict, Denial> {
        let Some(console) = self.consoles.get(seat) else { return refuse("you have no seat") };
        let to = ReplyTargets { clients: &mut self.clients, pacer: &mut self.pacer, now };
        console.command(number, input, &mut self.live, &mut self.police, to)
    }

    /// Gives the operator a new token for a player's seat, which its old one no longer opens.
    fn reissue_token(&mut self, name: &str) -> Result<(), Denial> {
        let seat = chat::seat_named(self.live.registry(), name)?;
        let token = self.live.reissue_token(seat)?;
        if let Some(connection) = self.clients.detach(seat) {
            connection.close(Cause::UnknownToken, Voided::Replaced.text());
        }
        let name = self.live.registry().name_of(seat);
        self.answer_operator(Own::Text(format!("the new token of {name}: {token}")));
        Ok(())
    }

    /// Answers once all that has been done so far is on the disk.
    fn answer_operator(&mut self, answer: Own) {
        self.clients.send_when_stored(Seat::LEVEL, self.live.journal().await_batch(), answer);
    }

    fn greet(
        &mut self,
        id: ConnectionId,
        greeting: &Greeting,
        now: Instant,
    ) -> Result<(), ServerError> {
        match self.entrance.admit(greeting, self.live.registry(), || self.live.free_seat(), now) {
            Err((cause, text)) => self.clients.with(id, |connection| connection.close(cause, text)),
            Ok(Admitted::Spectator) => self.welcome(id, None, None, now),
            Ok(Admitted::TokenHolder(seat)) => {
                self.attach(seat, id, &greeting.session);
                self.welcome(id, Some(seat), None, now);
            }
            Ok(Admitted::Newcomer { seat, name, invitation }) => {
                let (token, digest) = registry::new_secret()?;
                let registry = self.live.journal().edit_registry();
                if let Some(invitation) = invitation {
                    registry.invitations.remove(&invitation);
                }
                if registry.enrol(seat, name, digest, greeting.session.clone()) {
                    self.add_seat(seat, name)?;
                    self.live.note(format!("{name} took seat {seat}"));
                }
                self.attach(seat, id, &greeting.session);
                self.clients.with(id, |connection| connection.set_stage(Stage::Seating));
                let batch = self.live.journal().await_batch();
                let joined_tick = self.game().world().tick();
                self.entrance.hold(PendingWelcome {
                    connection: id,
                    seat,
                    token,
                    batch,
                    joined_tick,
                });
                if self.live.registry().unclaimed.is_empty() {
                    self.pacer.start_countdown(now);
                }
            }
        }
        Ok(())
    }

    /// Lets a connection in: to a seat, or else as a spectator.
    fn welcome(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        token: Option<String>,
        now: Instant,
    ) {
        let Self { live, clients, pacer, broadcaster, limits, .. } = self;
        let (progress, loaded) = match seat.and_then(|seat| clients.history(seat)) {
            Some(history) => (history.progress(), history.loaded()),
            None => (clients.new_history().progress(), None),
        };
        clients.with(id, |connection| {
            connection.set_stage(seat.map_or(Stage::Spectating, Stage::Seated));
            broadcaster.welcome(connection, token, progress, live, pacer, limits);
            loaded.into_iter().for_each(|loaded| connection.send_own(loaded));
            connection.keep_alive(limits.idle, now);
        });
        let Some(seat) = seat else { return broadcaster.send_delayed_snapshots(clients, now) };
        if let Some(console) = self.consoles.get(seat) {
            console.refocus(live.game(), &mut ReplyTargets { clients, pacer, now });
        }
        self.bots.owe_report(seat);
        send_standings(live, clients);
        clients.with(id, |connection| connection.refresh(live.game(), live.registry()));
        broadcaster.send_snapshots(live, clients, now);
    }

    fn attach(&mut self, seat: Seat, id: ConnectionId, session: &Digest) {
        if self.clients.attach(seat, id, session.clone()) {
            self.bots.uploads().forget_client(seat);
            self.consoles.get(seat).into_iter().for_each(|console| console.forget_client());
        }
    }

    fn add_seat(&mut self, seat: Seat, name: &str) -> Result<(), MatchError> {
        self.live.join(seat, name)?;
        self.consoles.add_seat(seat, &self.live);
        self.police.add_seat(seat);
        self.traces.add_seat(seat, self.live.game_mut());
        self.clients.announce_name(seat, name);
        Ok(())
    }

    /// Ends a player's part in the world, and gives its connection.
    fn remove_seat(
        &mut self,
        seat: Seat,
        why: Voided,
    ) -> Result<Option<&mut Connection>, MatchError> {
        self.live.leave(seat, why)?;
        self.consoles.remove_seat(seat);
        self.police.remove_seat(seat);
        self.bots.remove_seat(seat);
        Ok(self.clients.detach(seat))
    }
}
