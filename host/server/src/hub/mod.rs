//! The match and all of the protocol's logic. Bytes, times and finished work go in, and
//! [`Output`]s come out: it owns no socket, file or clock.

mod broadcast;
mod connection;
mod entry;
mod interest;
mod journal;
mod lockstep;
mod policing;
mod requests;
mod scopes;
mod seats;
mod uploads;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_core::abi::{Printable, Seat};
use orebit_core::{Match, Meta, SnapshotError, Summary};
use orebit_protocol::wire::{Message, Own, Scene};
use orebit_protocol::{Cause, Cue};
use orebit_runtime::{Clock, ThreadPool, Upload};

use crate::folder::Batch;
use crate::gauge::Gauges;
use crate::{Limits, Options, ServerError};
use connection::{Allowance, Connection, Stage};
pub(crate) use journal::Journal;
use lockstep::Delay;
pub(crate) use scopes::weather_of;
use seats::Player;

/// How often pings, standings and timeouts are seen to.
const ROUND_PERIOD: Duration = Duration::from_millis(250);
/// How long a connection may take to say who it is.
const GREETING_TIME: Duration = Duration::from_secs(10);

/// The last to join a match must have time to send its bot, and then to have it compiled.
const COUNTDOWN: Duration = Duration::from_secs(3);
const LONGEST_COUNTDOWN: Duration = Duration::from_secs(60);

/// Names a connection. The host chooses it, and never uses one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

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

/// An answer that waits for a batch to reach the disk.
enum Promise {
    Seat {
        connection: ConnectionId,
        token: String,
        tick: u64,
    },
    /// For a session of a seat.
    Answer {
        seat: Seat,
        session: u64,
        answer: Own,
    },
    Farewell {
        connection: ConnectionId,
    },
}

/// The figures that the metrics report.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    pub connections: usize,
    pub players: usize,
    pub script_bytes: u64,
    pub log_bytes: u64,
    pub unloads: u64,
    pub slowest_round_trip_ms: u32,
}

/// A live world and everyone in it.
pub struct Hub {
    game: Match,
    workers: ThreadPool,
    journal: Journal,
    gauges: Gauges,
    limits: Limits,
    trusted: bool,
    snapshot_ticks: u64,

    origin: Instant,
    clock: Clock,
    /// Whether the clock starts by itself once every seat is claimed.
    starts_when_full: bool,
    full_since: Option<Instant>,
    /// The ticks that the clock has handed out and that are not yet played, and when the first was due.
    owed: (u32, Instant),
    round_at: Instant,
    standings_at: Instant,

    connections: BTreeMap<ConnectionId, Connection>,
    /// With the operator, at the level's seat.
    players: BTreeMap<Seat, Player>,
    promises: Vec<(u64, Promise)>,
    /// The addresses that have lately taken seats.
    joins: BTreeMap<IpAddr, Allowance>,
    /// Numbers sessions and compilations. It starts at random, so that no earlier run used them.
    serial: u64,
    unloads: u64,
    weather: Option<Cue>,
    delay: Option<Delay>,
    /// When the live feed and the delayed one last sent a snapshot.
    snapshot_sent_at: [Option<Instant>; 2],
    outputs: Vec<Output>,
}

impl Hub {
    pub(crate) fn new(
        game: Match,
        mut journal: Journal,
        gauges: Gauges,
        weather: Option<Cue>,
        options: &Options,
        now: Instant,
    ) -> Result<Self, ServerError> {
        let (mut clock, is_awaiting) = (
            Clock::new(options.rate, now),
            !journal.ledger().unclaimed.is_empty() && game.world().tick() == 0,
        );
        if options.paused || is_awaiting {
            clock.apply(&Meta::Pause, now);
        }
        let ledger = journal.edit_ledger();
        ledger.invite_only = options.invite_only.unwrap_or(ledger.invite_only);
        let operator = Player::new(&game, Seat::LEVEL);
        Ok(Self {
            workers: ThreadPool::new(options.threads).map_err(ServerError::System)?,
            journal,
            gauges,
            limits: options.limits.clone(),
            trusted: options.trusted,
            snapshot_ticks: options.snapshot_ticks,
            origin: now,
            clock,
            starts_when_full: is_awaiting && !options.paused,
            full_since: None,
            owed: (0, now),
            round_at: now,
            standings_at: now,
            connections: BTreeMap::new(),
            players: [(Seat::LEVEL, operator)].into(),
            promises: Vec::new(),
            joins: BTreeMap::new(),
            serial: crate::ledger::random()? >> 1,
            unloads: 0,
            weather,
            delay: options.spectator_delay.map(|ticks| Delay::new(&game, ticks)),
            snapshot_sent_at: [None; 2],
            outputs: Vec::new(),
            game,
        })
    }

    /// What must be on the disk before anyone is let in.
    pub(crate) fn first_batch(&mut self) -> Batch {
        self.snapshot();
        self.journal.take_batch(self.origin)
    }

    /// The match.
    pub fn game(&self) -> &Match {
        &self.game
    }

    pub(crate) fn is_invite_only(&self) -> bool {
        self.journal.ledger().invite_only
    }

    /// The result so far. The log names the seats that a level was built with before anyone has them.
    pub(crate) fn summary(&self) -> Summary {
        let mut summary = self.game.summary();
        for (standing, seat) in summary.players.iter_mut().zip(1..) {
            if let Some(account) = self.journal.ledger().seats.get(&seat) {
                standing.name.clone_from(&account.name);
            }
        }
        summary
    }

    /// How many seats have a player, and how many the clock waits for.
    pub(crate) fn head_count(&self) -> (usize, usize) {
        let ledger = self.journal.ledger();
        (ledger.seats.len(), if self.starts_when_full { ledger.unclaimed.len() } else { 0 })
    }

    pub(crate) fn census(&self) -> Census {
        let round_trips = self.connections.values().map(Connection::round_trip_ms);
        Census {
            connections: self.connections.len(),
            players: self.head_count().0,
            script_bytes: self.gauges.total_bytes(),
            log_bytes: self.journal.log_bytes,
            unloads: self.unloads,
            slowest_round_trip_ms: round_trips.max().unwrap_or_default(),
        }
    }

    /// A connection has opened, from an address unless it is from this machine.
    pub fn connect(&mut self, id: ConnectionId, address: Option<IpAddr>, now: Instant) {
        self.connections.insert(id, Connection::new(address, self.limits.requests_per_second, now));
    }

    /// A connection has gone. Its seat plays on.
    pub fn disconnect(&mut self, id: ConnectionId) {
        self.connections.remove(&id);
    }

    /// The batch with this number is on the disk.
    pub fn stored(&mut self, number: u64, now: Instant) {
        self.journal.stored = number;
        self.keep_promises(now);
    }

    /// When [`Hub::advance`] next has something to do, if nothing comes in.
    pub fn wake_at(&self) -> Instant {
        let tick_at = if self.owed.0 > 0 { Some(self.owed.1) } else { self.clock.next_at() };
        tick_at.map_or(self.round_at, |tick_at| tick_at.min(self.round_at))
    }

    /// Does what is due, with at most one tick. If it plays one, it says when that was due.
    pub fn advance(&mut self, now: Instant) -> Result<Option<Instant>, ServerError> {
        if self.owed.0 == 0 {
            let due_at = self.clock.next_at().filter(|_| !self.clock.is_paused());
            self.owed = (self.clock.due(now), due_at.unwrap_or(now));
        }
        let period = Duration::from_secs(1) / self.clock.rate();
        let played = (self.owed.0 > 0 && !self.game.is_over()).then_some(self.owed.1.min(now));
        if let Some(due_at) = played {
            self.owed =
                (self.owed.0 - 1, if self.clock.is_paused() { now } else { due_at + period });
            self.play(now)?;
        }
        if now >= self.round_at {
            self.round_at = now + ROUND_PERIOD;
            self.make_round(now);
        }
        // What was done since the last tick is in the log only after the next. But a paused world
        // may have no next, so there the ledger alone vouches for a join or an upload.
        let is_still = self.clock.is_paused() && self.owed.0 == 0;
        let wait = if is_still { ROUND_PERIOD } else { period };
        if (played.is_some() || is_still) && self.journal.is_due(now, wait) {
            self.outputs.push(Output::Store(self.journal.take_batch(now)));
        }
        // Only now, since an unloading starts the next tick's log, and a snapshot cannot follow that.
        if played.is_some() && !self.game.is_over() {
            self.police(now)?;
            self.refocus(now);
        }
        if self.journal.log_bytes >= self.limits.log_bytes {
            return Err(ServerError::LogFull(self.limits.log_bytes >> 20));
        }
        Ok(played)
    }

    fn play(&mut self, now: Instant) -> Result<(), ServerError> {
        for player in self.players.values_mut() {
            player.console.before_tick(&mut self.game);
        }
        self.game.step_with(&mut self.workers)?;
        self.journal.record(&self.game, |seat, bytes| {
            self.players.entry(seat).and_modify(|player| player.debts.charge(bytes));
        });
        self.broadcast(now);
        self.keep_promises(now);
        if self.journal.is_snapshot_due(self.game.world().tick(), self.snapshot_ticks) {
            self.snapshot();
        }
        Ok(())
    }

    fn snapshot(&mut self) {
        match self.journal.snapshot(&mut self.game, self.weather.as_ref()) {
            Ok(()) | Err(SnapshotError::MidTick) => {}
            Err(error) => self.note(format!("no snapshot was taken: {error}")),
        }
    }

    /// Ends the log, and says goodbye to everyone. After a failure it plays and saves no more.
    pub fn stop(&mut self, failed: bool, now: Instant) -> Result<(), ServerError> {
        let is_running = !failed && !self.game.is_over();
        // What was confirmed since the last tick reaches the log only with one more.
        let played = if is_running && !self.clock.is_paused() { self.play(now) } else { Ok(()) };
        if is_running && played.is_ok() {
            self.snapshot();
        }
        self.outputs.push(Output::Store(self.journal.take_last_batch(now)));
        let (cause, text) = match self.game.world().outcome() {
            _ if failed || played.is_err() => (Cause::Stopping, "the server has failed".into()),
            _ if !self.game.is_over() => (Cause::Stopping, "the server is stopping".into()),
            Some(end) if !end.text.is_empty() => {
                (Cause::Over, format!("the match is over: {}", end.text))
            }
            _ => (Cause::Over, "the match is over".into()),
        };
        self.send_standings();
        self.connections.values_mut().for_each(|connection| connection.close(cause, &text));
        played
    }

    /// Takes what it has to ask of its host.
    pub fn outputs(&mut self) -> Vec<Output> {
        let mut outputs = std::mem::take(&mut self.outputs);
        self.connections.retain(|&id, connection| {
            outputs.extend(connection.take_packets().into_iter().map(|it| Output::Send(id, it)));
            let Stage::Closed(cause) = connection.stage else { return true };
            outputs.push(Output::Close(id, cause));
            false
        });
        outputs
    }

    fn make_round(&mut self, now: Instant) {
        let (server_ms, idle) = (self.server_ms(now), self.limits.idle);
        for connection in self.connections.values_mut() {
            if connection.stage == Stage::Greeting && now > connection.opened_at + GREETING_TIME {
                connection.close(Cause::Idle, "no greeting came");
            } else if connection.unanswered(server_ms) > idle {
                connection
                    .close(Cause::Idle, format!("no ping was answered for {} s", idle.as_secs()));
            } else if connection.is_open() {
                connection.ping(now, server_ms);
            }
        }
        if now >= self.standings_at {
            self.standings_at = now + Duration::from_secs(1);
            self.send_standings();
        }
        self.joins.retain(|_, allowance| !allowance.is_full(now));
        if let Some(since) = self.full_since.filter(|_| self.starts_when_full) {
            let is_loading = self.players.values().any(|player| player.uploads.is_under_way());
            if now >= since + if is_loading { LONGEST_COUNTDOWN } else { COUNTDOWN } {
                self.set_clock(&Meta::Resume, now);
            }
        }
        self.expire_uploads(now);
        self.start_lockstep(now);
    }

    fn set_clock(&mut self, meta: &Meta, now: Instant) {
        let before = self.clock_message();
        self.clock.apply(meta, now);
        if matches!(meta, Meta::Pause | Meta::Resume) {
            (self.owed.0, self.starts_when_full) = (0, false);
        }
        let message = self.clock_message();
        if message != before {
            self.deliver(None, &message);
            let text = match self.clock.is_paused() {
                true => "the world is paused".into(),
                false => format!("the world runs at {} ticks a second", self.clock.rate()),
            };
            self.open_connections().for_each(|connection| connection.tell(&text));
        }
    }

    /// Sends a connection the confirmations that are ripe. The operator's wait for its `step`.
    fn confirm(&mut self, id: Option<ConnectionId>) {
        let is_stepping =
            self.clock.is_paused() && (self.owed.0 > 0 || self.clock.next_at().is_some());
        let chosen = id.map_or(ConnectionId(0)..=ConnectionId(u64::MAX), |id| id..=id);
        for (_, connection) in self.connections.range_mut(chosen) {
            if !is_stepping || connection.seat() != Some(Seat::LEVEL) {
                connection.confirm(self.journal.stored);
            }
        }
    }

    fn clock_message(&self) -> Message {
        Message::Scene(Scene::Clock { rate: self.clock.rate(), paused: self.clock.is_paused() })
    }

    fn open_connections(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.connections.values_mut().filter(|connection| connection.is_open())
    }

    fn server_ms(&self, now: Instant) -> u64 {
        now.saturating_duration_since(self.origin).as_millis() as u64
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn note(&mut self, text: String) {
        let text = format!("[{}] {}", self.game.world().tick(), Printable(&text));
        self.outputs.push(Output::Note(text));
    }
}
