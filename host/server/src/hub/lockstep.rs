//! The feeds for clients that simulate the world themselves: a snapshot, and then each tick's inputs.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_core::{Match, Record, World};
use orebit_protocol::wire::{self, Input, Message, Scene, Sync};
use orebit_protocol::{Cue, Scope};

use super::clients::Clients;
use super::connection::{Connection, Stage};

/// A snapshot costs a good part of a tick, so those who arrive close together share one.
const SNAPSHOT_PERIOD: Duration = Duration::from_secs(1);

/// One tick, as lockstep clients hear of it.
struct RelayedTick {
    tick: u64,
    inputs: Vec<Input>,
    cues: Vec<Cue>,
}

/// Sends the same bytes to every connection that `is_for` picks.
struct Feed {
    is_for: fn(&Connection) -> bool,
    snapshot_sent_at: Option<Instant>,
}

impl Feed {
    fn publish(&self, relayed: &RelayedTick, clients: &mut Clients) {
        let mut bytes = None;
        for connection in clients.open().filter(|it| (self.is_for)(it) && it.has_snapshot()) {
            connection.send_shared(bytes.get_or_insert_with(|| {
                let mut out = Vec::new();
                wire::encode(&Message::Sync(Sync::Relay(relayed.inputs.clone())), &mut out);
                wire::encode(&Message::Scene(Scene::Time { tick: relayed.tick }), &mut out);
                for cue in &relayed.cues {
                    wire::encode(&Message::Scene(Scene::Cue(Scope::Local, cue.clone())), &mut out);
                }
                Bytes::from(out)
            }));
        }
    }

    /// `applied` is how many of the next tick's inputs the world has had already.
    fn send_snapshot(
        &mut self,
        world: &World,
        applied: usize,
        clients: &mut Clients,
        now: Instant,
    ) {
        if self.snapshot_sent_at.is_some_and(|last| now < last + SNAPSHOT_PERIOD) {
            return;
        }
        let mut bytes = None;
        for connection in clients.open().filter(|it| (self.is_for)(it) && !it.has_snapshot()) {
            connection.show_snapshot(bytes.get_or_insert_with(|| {
                let snapshot = Sync::Snapshot { world: world.snapshot(), applied: applied as u32 };
                let mut out = Vec::new();
                wire::encode(&Message::Sync(snapshot), &mut out);
                wire::encode(&Message::Scene(Scene::Time { tick: world.tick() }), &mut out);
                Bytes::from(out)
            }));
            self.snapshot_sent_at = Some(now);
        }
    }
}

/// The spectators' feed. It has a second world that trails the real one, so that a spectator's
/// snapshot is as old as its ticks.
pub(super) struct DelayedFeed {
    feed: Feed,
    ticks: u32,
    world: World,
    /// How many inputs of the first held tick the world began with.
    applied: usize,
    held: VecDeque<RelayedTick>,
    has_started: bool,
}

impl DelayedFeed {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether its world has fallen the whole way behind.
    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// Takes a tick, and sends those that are old enough. Once the match is over, all are.
    fn push(&mut self, latest: RelayedTick, is_over: bool, clients: &mut Clients) {
        self.held.push_back(latest);
        let kept = if is_over { 0 } else { self.ticks as usize };
        for relayed in self.held.drain(..self.held.len().saturating_sub(kept)) {
            for input in relayed.inputs.iter().skip(std::mem::take(&mut self.applied)) {
                let agrees = input.apply(&mut self.world);
                assert!(agrees, "the same inputs gave another world on tick {}", relayed.tick);
            }
            self.has_started = true;
            self.feed.publish(&relayed, clients);
        }
    }
}

pub(super) struct Lockstep {
    live: Feed,
    delayed: Option<DelayedFeed>,
}

impl Lockstep {
    pub fn new(game: &Match, spectator_delay: Option<u32>) -> Self {
        let is_player = |it: &Connection| it.is_lockstep() && it.seat().is_some();
        let is_spectator = |it: &Connection| it.stage() == Stage::Spectating;
        let delayed = spectator_delay.map(|ticks| DelayedFeed {
            feed: Feed { is_for: is_spectator, snapshot_sent_at: None },
            ticks,
            world: game.world().clone(),
            applied: inputs_since_tick(game),
            held: VecDeque::new(),
            has_started: ticks == 0,
        });
        Self { live: Feed { is_for: is_player, snapshot_sent_at: None }, delayed }
    }

    pub fn delayed(&self) -> Option<&DelayedFeed> {
        self.delayed.as_ref()
    }

    /// Relays the tick that has just been played.
    pub fn relay(&mut self, game: &Match, cues: Vec<Cue>, clients: &mut Clients) {
        if self.delayed.is_none() && !clients.iter().any(self.live.is_for) {
            return;
        }
        let inputs = Input::all_of(game.log()).collect();
        let relayed = RelayedTick { tick: game.world().tick(), inputs, cues };
        self.live.publish(&relayed, clients);
        if let Some(delayed) = &mut self.delayed {
            delayed.push(relayed, game.is_over(), clients);
        }
    }

    /// Gives a snapshot to those who wait for one.
    pub fn send_snapshots(&mut self, game: &Match, clients: &mut Clients, now: Instant) {
        self.live.send_snapshot(game.world(), inputs_since_tick(game), clients, now);
        if let Some(delayed) = self.delayed.as_mut().filter(|it| it.has_started) {
            delayed.feed.send_snapshot(&delayed.world, delayed.applied, clients, now);
        }
    }
}

/// How many of the next tick's inputs the match's world has had already.
fn inputs_since_tick(game: &Match) -> usize {
    match game.log().records.last() {
        Some(Record::Step(_) | Record::Finish(_)) => 0,
        _ => Input::all_of(game.log()).count(),
    }
}
