//! What clients are shown of the world: at their welcome, after each tick, and now and then.

use std::time::{Duration, Instant};

use orebit_core::Meta;
use orebit_core::abi::{PlayerRecord, Seat, is_name};
use orebit_protocol::wire::{Interface, Message, Progress, Scene, Welcome};
use orebit_protocol::{Cue, Role, Scope, Standing};

use super::chat::{deliver, resolve};
use super::clients::Clients;
use super::connection::Connection;
use super::cues::{animations_of, play_nearby, weather_of};
use super::denial::{Denial, refuse};
use super::live_world::LiveWorld;
use super::lockstep::Lockstep;
use super::pacer::Pacer;
use crate::Limits;

const STANDINGS_PERIOD: Duration = Duration::from_secs(1);
/// A scoreboard of everyone would grow with the whole world.
const LEADERS: usize = 10;
/// The most lines that the level can print for everyone in one tick.
const MAX_ECHOES: usize = 16;

pub(super) struct Broadcaster {
    weather: Option<Cue>,
    lockstep: Lockstep,
    standings_at: Instant,
}

impl Broadcaster {
    pub fn new(weather: Option<Cue>, lockstep: Lockstep, now: Instant) -> Self {
        Self { weather, lockstep, standings_at: now }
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
        let delayed = self.lockstep.delayed().filter(|_| role == Role::Spectator);
        connection.send(&Message::Interface(Interface::Welcome(Welcome {
            version: orebit_protocol::VERSION,
            role,
            seat: own.0,
            name: connection.seat().map_or("spectator", |seat| registry.name_of(seat)).into(),
            token,
            level: live.game().header().level.clone(),
            rules: live.game().world().rules().encode(),
            progress,
            requests_per_second: limits.requests_per_second,
            max_upload_bytes: limits.upload_bytes,
            delay_ticks: delayed.map_or(0, |feed| feed.ticks()),
        })));
        connection.send(&pacer.message());
        if let Some(weather) = self.weather() {
            connection.send(&Message::Scene(Scene::Cue(Scope::Global, weather)));
        }
        let known =
            registry.accounts().filter(|&(seat, _)| seat == own || connection.is_lockstep());
        let names = known.map(|(seat, account)| (seat.0, account.name.clone())).collect();
        connection.send(&Message::Interface(Interface::Names(names)));
        if let Some(ticks) = delayed.filter(|feed| !feed.has_started()).map(|feed| feed.ticks()) {
            connection.tell(format!("the picture starts once {ticks} ticks have been played"));
        }
        let awaited = registry.unclaimed.len();
        if awaited > 0 && pacer.starts_when_full() {
            connection.tell(format!("the match starts when {awaited} more player(s) have joined"));
        }
    }

    pub fn after_tick(&mut self, live: &LiveWorld, clients: &mut Clients) {
        let world = live.game().world();
        let players: Vec<PlayerRecord> = world.players().collect();
        clients.open().for_each(|it| it.show_tick(live.game(), live.registry(), &players));
        let cues = animations_of(world);
        for cue in &cues {
            // Those in lockstep get them with the relay.
            play_nearby(cue, world, clients.open().filter(|it| !it.is_lockstep()));
        }
        self.lockstep.relay(live.game(), cues, clients);
        if let Some(weather) = weather_of(world) {
            self.play_everywhere(weather, clients);
        }
        let of_level = world.meta().iter().filter(|it| it.sender.seat() == Seat::LEVEL);
        let echoes = of_level.filter_map(|event| match &event.meta {
            Meta::Echo(text) => Some(Message::Interface(Interface::Notice(text.clone()))),
            _ => None,
        });
        echoes.take(MAX_ECHOES).for_each(|echo| clients.send_to_all(&echo));
    }

    /// Sends the standings, unless that was done lately.
    pub fn send_due_standings(&mut self, live: &LiveWorld, clients: &mut Clients, now: Instant) {
        if now >= self.standings_at {
            self.standings_at = now + STANDINGS_PERIOD;
            send_standings(live, clients);
        }
    }

    pub fn send_snapshots(&mut self, live: &LiveWorld, clients: &mut Clients, now: Instant) {
        self.lockstep.send_snapshots(live.game(), clients, now);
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
            (Scope::Local, _) => play_nearby(&cue, live.game().world(), clients.open()),
            (Scope::Global, _) => self.play_everywhere(cue, clients),
            (scope, seats) => deliver(seats, &Message::Scene(Scene::Cue(scope, cue)), clients),
        }
        Ok(())
    }

    fn play_everywhere(&mut self, cue: Cue, clients: &mut Clients) {
        if cue.is_weather {
            self.weather = Some(cue.clone());
        }
        clients.send_to_all(&Message::Scene(Scene::Cue(Scope::Global, cue)));
    }
}

/// Pauses, resumes, steps or paces the world, and tells everyone of a change.
pub(super) fn set_clock(meta: &Meta, pacer: &mut Pacer, clients: &mut Clients, now: Instant) {
    if pacer.apply(meta, now) {
        let text = match pacer.is_paused() {
            true => "the world is paused".into(),
            false => format!("the world runs at {} ticks a second", pacer.rate()),
        };
        clients.send_to_all(&pacer.message());
        clients.send_to_all(&Message::Interface(Interface::Notice(text)));
    }
}

/// Shows each client the leaders, and its own row.
pub(super) fn send_standings(live: &LiveWorld, clients: &mut Clients) {
    let rows = live.game().world().players().filter_map(|player| {
        let mut row = Standing::default();
        row.name.clone_from(&live.registry().seats.get(&player.seat.0)?.name);
        row.seat = player.seat.0;
        row.score = player.score;
        Some(row)
    });
    let mut rows: Vec<Standing> = rows.collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.score));
    for index in 0..rows.len() {
        rows[index].rank = 1 + rows.partition_point(|row| row.score > rows[index].score) as u16;
    }
    let (leaders, rest) = rows.split_at(rows.len().min(LEADERS));
    for connection in clients.open() {
        let own = rest.iter().find(|row| Some(Seat(row.seat)) == connection.seat());
        connection.show_standings(leaders.iter().chain(own));
    }
}
