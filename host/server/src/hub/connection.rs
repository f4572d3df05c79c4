//! One connection: its two streams, its limits on rate, and what it has been shown.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_core::Match;
use orebit_core::abi::{EntityId, PlayerRecord, Seat};
use orebit_protocol::wire::{
    self, Decoder, Interface, Message, Own, Request, Scene, WINDOW, Watch,
};
use orebit_protocol::{Cause, RateLimit, Standing, SyncMode, TeamStanding, Wait};

use super::denial::{Denial, breach, refuse};
use super::history::Confirmation;
use super::interest::{Interest, SeatSituation};
use super::level_state::ShownValues;
use super::pings::Pings;
use crate::registry::{SeatRegistry, Voided};

/// How long a connection may take to say who it is.
const GREETING_TIME: Duration = Duration::from_secs(10);
/// A client's own burst is one window, and a stall in the network can bunch up another.
const REQUEST_BURST: u32 = 4 * WINDOW as u32;
const CHAT_BURST: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has not said who it is.
    Greeting,
    /// Its new seat is on its way to the disk.
    Seating,
    /// A player, or with the level's seat the operator.
    Seated(Seat),
    Spectating,
    /// It has given up its seat, and the batch that says so is on its way to the disk.
    Leaving {
        batch: u64,
    },
    Closed(Cause),
}

#[derive(Debug)]
pub(super) struct Connection {
    stage: Stage,
    sync: SyncMode,
    /// The address that its limits count under, unless it is this machine.
    address: Option<IpAddr>,
    opened_at: Instant,

    decoder: Decoder,
    requests_per_second: u32,
    requests: RateLimit<Instant>,
    chats: RateLimit<Instant>,
    /// When its last request came.
    heard_at: Instant,
    pings: Pings,
    /// The latest tick that it says that it has.
    confirmed_tick: u64,

    shown: Shown,
    wants_logs: bool,
    /// The confirmations that it is owed, in order.
    owed: VecDeque<Confirmation>,
    packets: Vec<Bytes>,
    out: Vec<u8>,
}

/// What a client was last told, to tell it only of changes.
#[derive(Debug, Default)]
struct Shown {
    interest: Interest,
    values: ShownValues,
    /// In lockstep, whether it has had its snapshot.
    snapshot: bool,
    briefing: String,
    standings: Vec<Standing>,
    teams: Vec<TeamStanding>,
    focus: (EntityId, EntityId),
    wait: Option<Wait>,
}

impl Connection {
    pub fn new(
        address: Option<IpAddr>,
        requests_per_second: u32,
        pings: Pings,
        now: Instant,
    ) -> Self {
        let second = Duration::from_secs(1);
        Self {
            stage: Stage::Greeting,
            sync: SyncMode::Verified,
            address,
            opened_at: now,
            decoder: Decoder::of_requests(),
            requests_per_second,
            requests: RateLimit::new(second / requests_per_second.max(1), REQUEST_BURST, now),
            chats: RateLimit::new(second, CHAT_BURST, now),
            heard_at: now,
            pings,
            confirmed_tick: 0,
            shown: Shown::default(),
            wants_logs: false,
            owed: VecDeque::new(),
            packets: Vec::new(),
            out: Vec::new(),
        }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn set_stage(&mut self, stage: Stage) {
        self.stage = stage;
    }

    /// Whether it has been welcomed, and not closed.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Seated(_) | Stage::Spectating)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.stage, Stage::Closed(_))
    }

    pub fn seat(&self) -> Option<Seat> {
        if let Stage::Seated(seat) = self.stage { Some(seat) } else { None }
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.address
    }

    pub fn set_sync(&mut self, sync: SyncMode) {
        self.sync = sync;
    }

    pub fn sync(&self) -> SyncMode {
        self.sync
    }

    /// The version of the protocol that it speaks.
    pub fn version(&self) -> u32 {
        self.decoder.version()
    }

    /// Whether its version has the rules, commands and events of a revision of the world.
    pub fn knows_revision(&self, revision: u32) -> bool {
        revision < 2 || self.version() >= 2
    }

    pub fn is_lockstep(&self) -> bool {
        self.sync == SyncMode::Lockstep
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.decoder.push(bytes);
    }

    pub fn next_request(&mut self) -> Result<Option<Request>, Denial> {
        self.decoder.pop().map_err(|error| Denial::Breach(error.to_string()))
    }

    pub fn count_request(&mut self, now: Instant) -> Result<(), Denial> {
        self.heard_at = now;
        if self.requests.take(now) {
            return Ok(());
        }
        let limit = self.requests_per_second;
        Err(Denial::Breach(format!("the client is past the limit of {limit} requests a second")))
    }

    /// Says whether it may talk now.
    pub fn count_chat(&mut self, now: Instant) -> bool {
        self.chats.take(now)
    }

    /// Closes it if it has been silent for too long, and else pings it.
    pub fn keep_alive(&mut self, idle: Duration, now: Instant) {
        if self.stage == Stage::Greeting && now > self.opened_at + GREETING_TIME {
            self.close(Cause::Idle, "no greeting came");
        } else if self.pings.silence(now) > idle {
            self.close(Cause::Idle, format!("no ping was answered for {} s", idle.as_secs()));
        } else if self.is_open()
            && let Some(ping) = self.pings.ping(now)
        {
            self.send(&Message::Interface(ping));
        }
    }

    pub fn pong(
        &mut self,
        sent_ms: u64,
        client_ms: u64,
        tick: u64,
        now: Instant,
    ) -> Result<(), Denial> {
        if !self.pings.pong(sent_ms, client_ms, now) {
            return breach("it answers no ping");
        }
        self.confirmed_tick = tick;
        Ok(())
    }

    pub fn round_trip_ms(&self) -> u32 {
        self.pings.round_trip_ms()
    }

    /// How it is doing, for the operator.
    pub fn health(&self, tick: u64, now: Instant) -> String {
        format!(
            "ping {} ms, idle {} s, confirmed tick {} of {tick}",
            self.round_trip_ms(),
            now.saturating_duration_since(self.heard_at).as_secs(),
            self.confirmed_tick,
        )
    }

    pub fn watch(&mut self, watch: Watch) -> Result<(), Denial> {
        if watch.entities.len() > wire::MAX_WATCHED {
            return refuse(format!("a watch list holds at most {} entities", wire::MAX_WATCHED));
        }
        self.shown.interest.watch(watch.entities.into_iter().map(Into::into).collect(), watch.only);
        self.wants_logs = watch.logs;
        Ok(())
    }

    /// Brings a seat's view up to date between ticks.
    pub fn refresh(&mut self, game: &Match, registry: &SeatRegistry) {
        let player = game.world().players().find(|it| Some(it.seat) == self.seat());
        self.show_world(game, registry, player, false);
    }

    /// Sends it the tick that has just been played. `players` are the world's.
    pub fn show_tick(&mut self, game: &Match, registry: &SeatRegistry, players: &[PlayerRecord]) {
        if let Some(seat) = self.seat().filter(|_| self.wants_logs)
            && !game.notes(seat).lines.is_empty()
        {
            let lines = game.notes(seat).lines.clone();
            self.send_own(match self.version() {
                1 => Own::Log(lines),
                _ => Own::TickLog { tick: game.world().tick(), lines },
            });
        }
        let player = self.seat().and_then(|seat| players.get(seat.index().checked_sub(1)?));
        self.show_world(game, registry, player.copied(), true);
    }

    fn show_world(
        &mut self,
        game: &Match,
        registry: &SeatRegistry,
        player: Option<PlayerRecord>,
        ticked: bool,
    ) {
        let world = game.world();
        let Some(seat) = self.seat() else { return };
        let is_outdated = !self.knows_revision(world.rules().revision);
        self.show_briefing(world.briefing(seat));
        if self.is_lockstep() {
            // Its ticks come with the relay, but `Done` waits for the end of one.
            if ticked || !self.shown.snapshot {
                return;
            }
        } else if let Some(player) = player {
            let view = SeatSituation {
                world,
                seat,
                news: game.news(seat).filter(|_| ticked),
                // The level's closing commands come after the last news.
                is_stale: game.is_over(),
                is_outdated,
                bank_and_score: (player.bank, player.score),
                registry,
            };
            self.shown.interest.update(&view, &mut self.out);
        }
        if !self.is_lockstep() && !is_outdated {
            self.shown.values.update(world, seat, &mut self.out);
        }
        self.send(&Message::Scene(Scene::Time { tick: world.tick() }));
    }

    pub fn show_briefing(&mut self, briefing: &str) {
        if self.shown.briefing != briefing {
            self.shown.briefing = briefing.into();
            self.send(&Message::Scene(Scene::Briefing(briefing.into())));
        }
    }

    /// Whether it has been shown that there is such a seat.
    pub fn knows(&self, seat: Seat) -> bool {
        self.is_lockstep() || self.shown.interest.knows(seat)
    }

    pub fn show_standings<'a>(&mut self, rows: impl Iterator<Item = &'a Standing> + Clone) {
        if !rows.clone().eq(&self.shown.standings) {
            self.shown.standings = rows.cloned().collect();
            self.send(&Message::Interface(Interface::Standings(self.shown.standings.clone())));
        }
    }

    pub fn show_teams(&mut self, teams: &[TeamStanding]) {
        if self.version() >= 2 && self.shown.teams != teams {
            self.shown.teams = teams.into();
            self.send(&Message::Interface(Interface::Teams(teams.into())));
        }
    }

    pub fn show_wait(&mut self, wait: Option<Wait>) {
        if self.version() >= 2 && self.shown.wait != wait {
            self.shown.wait = wait;
            self.send(&Message::Scene(Scene::Waiting(wait)));
        }
    }

    pub fn selected(&self) -> EntityId {
        self.shown.focus.0
    }

    pub fn show_focus(&mut self, selected: EntityId, followed: EntityId) {
        if self.shown.focus != (selected, followed) {
            self.shown.focus = (selected, followed);
            self.send_own(Own::Focus { selected: selected.into(), followed: followed.into() });
        }
    }

    pub fn has_snapshot(&self) -> bool {
        self.shown.snapshot
    }

    pub fn show_snapshot(&mut self, bytes: &Bytes) {
        self.send_shared(bytes);
        self.shown.snapshot = true;
    }

    pub fn owe(&mut self, confirmation: Confirmation) {
        self.owed.push_back(confirmation);
    }

    /// Sends what waited for the batches that are on the disk. The operator's confirmations also
    /// wait for its `step` to be played.
    pub fn release(&mut self, stored: u64, is_stepping: bool) {
        match self.stage {
            Stage::Seated(Seat::LEVEL) if is_stepping => return,
            Stage::Leaving { batch } if batch <= stored => {
                self.close(Cause::Left, Voided::Left.text());
            }
            _ => {}
        }
        while let Some(it) = self.owed.pop_front_if(|it| it.batch <= stored) {
            self.send_own(Own::Confirmed { number: it.number, verdict: it.verdict });
        }
    }

    pub fn send(&mut self, message: &Message) {
        if !self.is_closed() {
            wire::encode(message, &mut self.out);
        }
    }

    pub fn send_own(&mut self, own: Own) {
        self.send(&Message::Own(own));
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.send(&Message::Interface(Interface::Notice(text.into())));
    }

    /// Sends messages that were encoded once for many connections.
    pub fn send_shared(&mut self, bytes: &Bytes) {
        self.close_packet();
        self.packets.push(bytes.clone());
    }

    pub fn close(&mut self, cause: Cause, text: impl Into<String>) {
        if !self.is_closed() {
            self.send(&Message::Interface(Interface::Goodbye(cause, text.into())));
            self.stage = Stage::Closed(cause);
        }
    }

    pub fn quit(&mut self) {
        self.close(Cause::Quit, "goodbye");
    }

    pub fn take_packets(&mut self) -> Vec<Bytes> {
        self.close_packet();
        std::mem::take(&mut self.packets)
    }

    fn close_packet(&mut self) {
        if !self.out.is_empty() {
            self.packets.push(Bytes::copy_from_slice(&self.out));
            self.out.clear();
            self.out.shrink_to(wire::MAX_REQUEST_BYTES);
        }
    }
}
