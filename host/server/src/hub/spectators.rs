//! All that spectators are shown of the world and its players.
//!
//! Ticks and announcements wait in one queue. What leaves it builds a second world, with its names
//! and weather, and every answer to a spectator is made from that.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use orebit_core::abi::Seat;
use orebit_core::{Match, World};
use orebit_protocol::wire::{Interface, Message, Scene};
use orebit_protocol::{Cue, Scope, Wait};

use super::chat::team_suffix;
use super::clients::Clients;
use super::connection::Connection;
use super::lockstep::{RelayedTick, SnapshotSender, inputs_since_tick};
use super::standings::show_standings;

/// Later chat is dropped. A paused world would otherwise gather it without end.
const MAX_HELD_CHATS: usize = 16_384;

pub(super) struct SpectatorFeed {
    delay_ticks: u32,
    /// Each tick, with what was announced during it and since the one before.
    held: VecDeque<(RelayedTick, Vec<Message>)>,
    /// What has been announced since the latest tick.
    pending: Vec<Message>,
    held_chats: usize,

    /// Whether `world` has fallen the whole way behind. Until then it is not shown.
    has_started: bool,
    world: World,
    /// How many inputs of the first held tick the world began with.
    applied: usize,
    names: BTreeMap<u16, String>,
    weather: Option<Cue>,
    snapshots: SnapshotSender,
}

impl SpectatorFeed {
    pub fn new(game: &Match, weather: Option<Cue>, delay_ticks: u32) -> Self {
        Self {
            delay_ticks,
            held: VecDeque::new(),
            pending: Vec::from_iter(weather.map(weather_message)),
            held_chats: 0,
            has_started: delay_ticks == 0,
            world: game.world().clone(),
            applied: inputs_since_tick(game),
            names: BTreeMap::new(),
            weather: None,
            snapshots: SnapshotSender::default(),
        }
    }

    pub fn delay_ticks(&self) -> u32 {
        self.delay_ticks
    }

    /// What is left of the delay, until the picture starts.
    pub fn wait(&self) -> Option<Wait> {
        let left = || self.delay_ticks.saturating_sub(self.held.len() as u32).saturating_add(1);
        (!self.has_started).then(|| Wait::Delay(left()))
    }

    /// Takes what has been announced to everyone.
    pub fn announce(&mut self, messages: Vec<Message>, clients: &mut Clients) {
        for message in messages {
            if !is_chat(&message) || self.held_chats < MAX_HELD_CHATS {
                self.held_chats += usize::from(is_chat(&message));
                self.pending.push(message);
            }
        }
        if self.delay_ticks == 0 {
            std::mem::take(&mut self.pending).into_iter().for_each(|it| self.pass_on(it, clients));
        }
    }

    /// Takes a tick, and shows those that are old enough. Once the match is over, all are.
    pub fn push(&mut self, latest: RelayedTick, is_over: bool, clients: &mut Clients) {
        self.held.push_back((latest, std::mem::take(&mut self.pending)));
        let kept = if is_over { 0 } else { self.delay_ticks as usize };
        while self.held.len() > kept
            && let Some((relayed, messages)) = self.held.pop_front()
        {
            for input in relayed.inputs.iter().skip(std::mem::take(&mut self.applied)) {
                let agrees = input.apply(&mut self.world);
                assert!(agrees, "the same inputs gave another world on tick {}", relayed.tick);
            }
            self.has_started = true;
            // A seat is named before its entities are shown.
            let is_name = |it: &Message| matches!(it, Message::Interface(Interface::Names(_)));
            let (names, others): (Vec<_>, Vec<_>) = messages.into_iter().partition(is_name);
            names.into_iter().for_each(|it| self.pass_on(it, clients));
            relayed.publish(clients.spectators());
            others.into_iter().for_each(|it| self.pass_on(it, clients));
            clients.spectators().for_each(|it| it.show_briefing(self.world.briefing(Seat::LEVEL)));
        }
    }

    fn pass_on(&mut self, message: Message, clients: &mut Clients) {
        clients.spectators().for_each(|connection| connection.send(&message));
        self.held_chats -= usize::from(is_chat(&message));
        match message {
            Message::Interface(Interface::Names(names)) => self.names.extend(names),
            Message::Scene(Scene::Cue(_, cue)) if cue.is_weather => self.weather = Some(cue),
            _ => {}
        }
    }

    /// Shows a new spectator how things stand.
    pub fn welcome(&self, connection: &mut Connection) {
        if !self.has_started {
            let ticks = self.delay_ticks;
            return connection
                .tell(format!("the picture starts once {ticks} ticks have been played"));
        }
        if let Some(weather) = self.weather.clone() {
            connection.send(&weather_message(weather));
        }
        let names = self.players().map(|(seat, name)| (seat.0, name.into())).collect();
        connection.send(&Message::Interface(Interface::Names(names)));
        connection.show_briefing(self.world.briefing(Seat::LEVEL));
        show_standings(&self.world, |seat| self.name_of(seat), std::iter::once(connection));
    }

    pub fn send_snapshots(&mut self, clients: &mut Clients, now: Instant) {
        if self.has_started {
            self.snapshots.send(&self.world, self.applied, clients.spectators(), now);
        }
    }

    pub fn send_standings(&self, clients: &mut Clients) {
        if self.has_started {
            show_standings(&self.world, |seat| self.name_of(seat), clients.spectators());
        }
    }

    /// Answers `/who`.
    pub fn who(&self) -> String {
        let rules = self.world.rules();
        let line = |(seat, name)| format!("seat {seat}: {name}{}", team_suffix(rules, seat));
        let lines = Vec::from_iter(self.players().map(line));
        if lines.is_empty() { "nobody has a seat so far".into() } else { lines.join("\n") }
    }

    fn name_of(&self, seat: Seat) -> Option<&str> {
        self.names.get(&seat.0).filter(|_| self.world.is_present(seat)).map(String::as_str)
    }

    fn players(&self) -> impl Iterator<Item = (Seat, &str)> {
        self.names.keys().filter_map(|&seat| Some((Seat(seat), self.name_of(Seat(seat))?)))
    }
}

fn weather_message(weather: Cue) -> Message {
    Message::Scene(Scene::Cue(Scope::Global, weather))
}

fn is_chat(message: &Message) -> bool {
    matches!(message, Message::Interface(Interface::Chat { .. }))
}
