//! The match and all of the protocol's logic. Bytes, times and finished work go in, and
//! [`Output`]s come out: it owns no socket, file or clock.
//!
//! [`Hub`] says here in what order its parts act on a tick. It routes each request to one of them in
//! `requests`, and seats players in `seating`. No part knows the hub.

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
mod requests;
mod seating;
mod segmenter;
mod spectators;
mod standings;
mod traces;
mod uploads;

use std::net::IpAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_core::abi::Seat;
use orebit_core::{Match, MatchError, Meta};
use orebit_protocol::{Cause, Cue};
use orebit_runtime::{Program, Upload};

use crate::folder::Batch;
use crate::metrics::HubStats;
use crate::registry::{self, StoredBot, StoredClock};
use crate::{Limits, Options, ServerError};
use bots::Bots;
use broadcast::{Broadcaster, set_clock};
use clients::Clients;
pub use clients::ConnectionId;
use connection::{Connection, Stage};
use consoles::{Consoles, ReplyTargets};
pub(crate) use cues::weather_of;
use entrance::Entrance;
pub(crate) use journal::Journal;
pub(crate) use live_world::LiveWorld;
use pacer::Pacer;
use policing::{Penalty, Police};
pub(crate) use segmenter::Segmenter;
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
}
