//! The feed for clients that simulate the world themselves: a snapshot, and then each tick's inputs.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_core::{Match, Record, World};
use orebit_protocol::wire::{self, Input, Message, Scene, Sync};
use orebit_protocol::{Cue, Scope, SyncMode};

use super::Hub;
use super::connection::{Connection, Stage};

/// A snapshot costs a good part of a tick, so those who arrive close together share one.
const SNAPSHOT_PERIOD: Duration = Duration::from_secs(1);

/// One tick, as lockstep clients hear of it.
#[derive(Clone)]
struct Moment {
    tick: u64,
    inputs: Vec<Input>,
    cues: Vec<Cue>,
}

impl Moment {
    fn encode(self) -> Bytes {
        let (Self { tick, inputs, cues }, mut out) = (self, Vec::new());
        wire::encode(&Message::Sync(Sync::Relay(inputs)), &mut out);
        wire::encode(&Message::Scene(Scene::Time { tick }), &mut out);
        for cue in cues {
            wire::encode(&Message::Scene(Scene::Cue(Scope::Local, cue)), &mut out);
        }
        out.into()
    }
}

/// A second world that trails the real one, so that a spectator's snapshot is as old as its feed.
pub(super) struct Delay {
    ticks: usize,
    world: World,
    /// How many inputs of the first moment the world began with.
    applied: usize,
    moments: VecDeque<Moment>,
    /// Whether the world has fallen its whole way behind.
    pub is_ripe: bool,
}

impl Delay {
    pub fn new(game: &Match, ticks: u32) -> Self {
        let (world, applied) = (game.world().clone(), inputs_since_tick(game));
        Self {
            ticks: ticks as usize,
            world,
            applied,
            moments: VecDeque::new(),
            is_ripe: ticks == 0,
        }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks as u32
    }

    /// The next moment that is old enough. Once the match is over, all are.
    fn release(&mut self, is_over: bool) -> Option<Moment> {
        let is_due = is_over || self.moments.len() > self.ticks;
        let moment = self.moments.pop_front_if(|_| is_due)?;
        for input in moment.inputs.iter().skip(std::mem::take(&mut self.applied)) {
            let agrees = input.apply(&mut self.world);
            assert!(agrees, "the same inputs gave another world on tick {}", moment.tick);
        }
        self.is_ripe = true;
        Some(moment)
    }
}

/// How many of the next tick's inputs the match's world has had already.
fn inputs_since_tick(game: &Match) -> usize {
    match game.log().records.last() {
        Some(Record::Step(_) | Record::Finish(_)) => 0,
        _ => Input::all_of(game.log()).count(),
    }
}

/// Whether it follows the delayed feed, or else the live one, if it is in lockstep.
fn is_delayed(connection: &Connection) -> Option<bool> {
    let follows = connection.is_open() && connection.sync == SyncMode::Lockstep;
    follows.then_some(connection.stage == Stage::Spectating)
}

impl Hub {
    /// Relays the tick that has just been played.
    pub(super) fn relay(&mut self, cues: &[Cue]) {
        let is_live = |connection| is_delayed(connection) == Some(false);
        if self.delay.is_none() && !self.connections.values().any(is_live) {
            return;
        }
        let (tick, inputs) = (self.game.world().tick(), Input::all_of(self.game.log()).collect());
        let moment = Moment { tick, inputs, cues: cues.into() };
        self.publish(false, || moment.clone().encode());
        let is_over = self.game.is_over();
        if let Some(delay) = &mut self.delay {
            delay.moments.push_back(moment);
        }
        while let Some(moment) = self.delay.as_mut().and_then(|delay| delay.release(is_over)) {
            self.publish(true, || moment.encode());
        }
    }

    fn publish(&mut self, delayed: bool, encode: impl FnOnce() -> Bytes) {
        let audience = self.connections.values_mut();
        let mut audience =
            audience.filter(|it| it.in_step && is_delayed(it) == Some(delayed)).peekable();
        if audience.peek().is_some() {
            let bytes = encode();
            audience.for_each(|connection| connection.send_shared(&bytes));
        }
    }

    /// Gives a snapshot to those who wait for one.
    pub(super) fn start_lockstep(&mut self, now: Instant) {
        for delayed in [false, true] {
            let last = &mut self.snapshot_sent_at[usize::from(delayed)];
            if last.is_some_and(|last| now < last + SNAPSHOT_PERIOD) {
                continue;
            }
            let waiting = self.connections.values_mut();
            let mut waiting =
                waiting.filter(|it| !it.in_step && is_delayed(it) == Some(delayed)).peekable();
            let (world, applied) = match &self.delay {
                _ if waiting.peek().is_none() => continue,
                _ if !delayed => (self.game.world(), inputs_since_tick(&self.game)),
                Some(delay) if delay.is_ripe => (&delay.world, delay.applied),
                _ => continue,
            };
            let (snapshot, mut out) =
                (Sync::Snapshot { world: world.snapshot(), applied: applied as u32 }, Vec::new());
            wire::encode(&Message::Sync(snapshot), &mut out);
            wire::encode(&Message::Scene(Scene::Time { tick: world.tick() }), &mut out);
            let bytes = Bytes::from(out);
            for connection in waiting {
                connection.send_shared(&bytes);
                connection.in_step = true;
            }
            *last = Some(now);
        }
    }
}
