//! What clients are shown of the world: at their welcome, after each tick, and now and then.

use std::time::{Duration, Instant};

use orebit_core::abi::{PlayerRecord, Seat, is_name};
use orebit_core::{Match, Meta};
use orebit_protocol::wire::{Interface, Message, Own, Progress, Scene, Welcome};
use orebit_protocol::{Cue, Role, Scope, SyncMode};

use super::chat::{deliver, resolve};
use super::clients::Clients;
use super::connection::Connection;
use super::cues::{LocalCue, animations_of, weather_of};
use super::denial::{Denial, refuse};
use super::live_world::LiveWorld;
use super::lockstep::{RelayedTick, SnapshotSender, inputs_since_tick};
use super::pacer::Pacer;
use super::spectators::SpectatorFeed;
use super::standings::send_standings;
use crate::Limits;

const STANDINGS_PERIOD: Duration = Duration::from_secs(1);
/// The most lines that the level can print for everyone in one tick.
const MAX_ECHOES: usize = 16;
const OUTDATED_PREDICTION: &str = "this level has rules that your release of Orebit does not know, \
    so a move that it predicts may be pulled back: upgrade, or play in verified mode";

pub(super) struct Broadcaster {
    weather: Option<Cue>,
    /// For the seats that are in lockstep.
    snapshots: SnapshotSender,
    spectators: Option<SpectatorFeed>,
    standings_at: Instant,
}

impl Broadcaster {
    pub fn new(game: &Match, weather: Option<Cue>, delay_ticks: Option<u32>, now: Instant) -> Self {
        let spectators = delay_ticks.map(|ticks| SpectatorFeed::new(game, weather.clone(), ticks));
        Self { weather, snapshots: SnapshotSender::default(), spectators, standings_at: now }
    }

    pub fn spectators(&self) -> Option<&SpectatorFeed> {
        self.spectators.as_ref()
    }

    pub fn weather(&self) -> Option<Cue> {
        self.weather.clone()
    }

    /// Sends a connection that has just been let in its first messages.
    pub fn welcome(
        &self,
        connection: &mut Connection,
        token: Option<String>,
        progress: Progress,
        live: &LiveWorld,
        pacer: &Pacer,
        limits: &Limits,
    ) {
        let registry = live.registry();
        let role = match connection.seat() {
            Some(Seat::LEVEL) => Role::Operator,
            Some(_) => Role::Player,
            None => Role::Spectator,
        };
        let own = connection.seat().unwrap_or(Seat::LEVEL);
        let feed = self.spectators().filter(|_| role == Role::Spectator);
        let rules = live.game().world().rules();
        let is_outdated = !connection.knows_revision(rules.revision);
        connection.send(&Message::Interface(Interface::Welcome(Welcome {
            version: connection.version(),
            role,
            seat: own.0,
            name: connection.seat().map_or("spectator", |seat| registry.name_of(seat)).into(),
            token,
            level: live.game().header().level.clone(),
            rules: if is_outdated { rules.encode_first_revision() } else { rules.encode() },
            progress,
            requests_per_second: limits.requests_per_second,
            max_upload_bytes: limits.upload_bytes,
            delay_ticks: feed.map_or(0, SpectatorFeed::delay_ticks),
        })));
        connection.send(&pacer.message());
        self.show_wait(connection, live, pacer);
        if let Some(feed) = feed {
            return feed.welcome(connection);
        }
        if connection.version() >= 2 {
            connection.send_own(Own::Started { tick: live.started_tick() });
        }
        if let Some(weather) = self.weather() {
            connection.send(&Message::Scene(Scene::Cue(Scope::Global, weather)));
        }
        let known =
            registry.accounts().filter(|&(seat, _)| seat == own || connection.is_lockstep());
        let names = known.map(|(seat, account)| (seat.0, account.name.clone())).collect();
        connection.send(&Message::Interface(Interface::Names(names)));
        if is_outdated && connection.sync() == SyncMode::Predicted {
            connection.tell(OUTDATED_PREDICTION);
        }
        let awaited = registry.unclaimed.len();
        if awaited > 0 && pacer.starts_when_full() {
            connection.tell(format!("the match starts when {awaited} more player(s) have joined"));
        }
    }

    /// Tells a client why it gets no ticks. A spectator must not learn so that someone has joined.
    pub fn show_wait(&self, connection: &mut Connection, live: &LiveWorld, pacer: &Pacer) {
        connection.show_wait(match connection.seat() {
            Some(_) => pacer.wait(live.registry().unclaimed.len()),
            None => self.spectators().and_then(SpectatorFeed::wait),
        });
    }

    pub fn after_tick(&mut self, live: &LiveWorld, clients: &mut Clients) {
        let world = live.game().world();
        let players: Vec<PlayerRecord> = world.players().collect();
        clients.all_seated().for_each(|it| it.show_tick(live.game(), live.registry(), &players));
        let cues = animations_of(world);
        for cue in &cues {
            // Those in lockstep get them with the relay.
            cue.play(world, clients.all_seated().filter(|it| !it.is_lockstep()));
        }
        let has_audience = self.spectators.is_some() || in_lockstep(clients).next().is_some();
        let cues = cues.into_iter().map(|it| it.cue).collect();
        let relayed = has_audience.then(|| RelayedTick::latest(live.game(), cues));
        relayed.iter().for_each(|relayed| relayed.publish(in_lockstep(clients)));
        if let Some(weather) = weather_of(world) {
            self.play_everywhere(weather, clients);
        }
        let of_level = world.meta().iter().filter(|it| it.sender.seat() == Seat::LEVEL);
        let echoes = of_level.filter_map(|event| match &event.meta {
            Meta::Echo(text) => Some(Message::Interface(Interface::Notice(text.clone()))),
            _ => None,
        });
        echoes.take(MAX_ECHOES).for_each(|echo| clients.announce(echo));
        self.forward_announcements(clients);
        if let Some((feed, relayed)) = self.spectators.as_mut().zip(relayed) {
            feed.push(relayed, live.game().is_over(), clients);
        }
    }

    /// Hands the spectators' feed what the seats have been told.
    pub fn forward_announcements(&mut self, clients: &mut Clients) {
        let announcements = clients.take_announcements();
        if let Some(feed) = &mut self.spectators {
            feed.announce(announcements, clients);
        }
    }

    /// Sends the standings, unless that was done lately.
    pub fn send_due_standings(&mut self, live: &LiveWorld, clients: &mut Clients, now: Instant) {
        if now >= self.standings_at {
            self.standings_at = now + STANDINGS_PERIOD;
            self.send_all_standings(live, clients);
        }
    }

    pub fn send_all_standings(&self, live: &LiveWorld, clients: &mut Clients) {
        send_standings(live, clients);
        self.spectators.iter().for_each(|feed| feed.send_standings(clients));
    }

    /// Gives a snapshot to the seats that wait for one.
    pub fn send_snapshots(&mut self, live: &LiveWorld, clients: &mut Clients, now: Instant) {
        let game = live.game();
        self.snapshots.send(game.world(), inputs_since_tick(game), in_lockstep(clients), now);
    }

    pub fn send_delayed_snapshots(&mut self, clients: &mut Clients, now: Instant) {
        self.spectators.iter_mut().for_each(|feed| feed.send_snapshots(clients, now));
    }

    /// Plays a cue of the operator's.
    pub fn play(
        &mut self,
        scope: Scope,
        cue: Cue,
        live: &LiveWorld,
        clients: &mut Clients,
    ) -> Result<(), Denial> {
        if !is_name(&cue.name) {
            return refuse("the name of a cue is one word of up to 64 bytes");
        }
        match resolve(scope, live.registry(), clients)? {
            (Scope::Local, _) => {
                LocalCue::on_tile(cue).play(live.game().world(), clients.all_seated())
            }
            (Scope::Global, _) => self.play_everywhere(cue, clients),
            (scope, seats) => deliver(seats, Message::Scene(Scene::Cue(scope, cue)), clients),
        }
        Ok(())
    }

    fn play_everywhere(&mut self, cue: Cue, clients: &mut Clients) {
        if cue.is_weather {
            self.weather = Some(cue.clone());
        }
        clients.announce(Message::Scene(Scene::Cue(Scope::Global, cue)));
    }
}

fn in_lockstep(clients: &mut Clients) -> impl Iterator<Item = &mut Connection> {
    clients.all_seated().filter(|connection| connection.is_lockstep())
}

/// Pauses, resumes, steps or paces the world, and tells everyone of a change. Spectators are told
/// at once too, since their feed moves at the same pace.
pub(super) fn set_clock(meta: &Meta, pacer: &mut Pacer, clients: &mut Clients, now: Instant) {
    if pacer.apply(meta, now) {
        let text = match pacer.is_paused() {
            true => "the world is paused".into(),
            false => format!("the world runs at {} ticks a second", pacer.rate()),
        };
        for connection in clients.iter_mut().filter(|it| it.is_open()) {
            connection.send(&pacer.message());
            connection.tell(&text);
        }
    }
}
