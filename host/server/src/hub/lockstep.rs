//! A feed for clients that simulate the world themselves: a snapshot, and then each tick's inputs.

use std::time::{Duration, Instant};

use bytes::Bytes;
use orebit_core::{Match, Record, World};
use orebit_protocol::wire::{self, Input, Message, Scene, Sync};
use orebit_protocol::{Cue, Scope};

use super::connection::Connection;

/// A snapshot costs a good part of a tick, so those who arrive close together share one.
const SNAPSHOT_PERIOD: Duration = Duration::from_secs(1);

/// One tick, as lockstep clients hear of it.
pub(super) struct RelayedTick {
    pub tick: u64,
    pub inputs: Vec<Input>,
    cues: Vec<Cue>,
}

impl RelayedTick {
    /// The tick that has just been played.
    pub fn latest(game: &Match, cues: Vec<Cue>) -> Self {
        Self { tick: game.world().tick(), inputs: Input::all_of(game.log()).collect(), cues }
    }

    /// Sends the same bytes to all of `audience` that have had their snapshot.
    pub fn publish<'a>(&self, audience: impl Iterator<Item = &'a mut Connection>) {
        let mut bytes = None;
        for connection in audience.filter(|it| it.has_snapshot()) {
            connection.send_shared(bytes.get_or_insert_with(|| {
                let mut out = Vec::new();
                wire::encode(&Message::Sync(Sync::Relay(self.inputs.clone())), &mut out);
                wire::encode(&Message::Scene(Scene::Time { tick: self.tick }), &mut out);
                for cue in &self.cues {
                    wire::encode(&Message::Scene(Scene::Cue(Scope::Local, cue.clone())), &mut out);
                }
                Bytes::from(out)
            }));
        }
    }
}

/// Gives one world's snapshot to those who wait for it.
#[derive(Default)]
pub(super) struct SnapshotSender {
    sent_at: Option<Instant>,
}

impl SnapshotSender {
    /// `applied` is how many of the next tick's inputs the world has had already.
    pub fn send<'a>(
        &mut self,
        world: &World,
        applied: usize,
        audience: impl Iterator<Item = &'a mut Connection>,
        now: Instant,
    ) {
        if self.sent_at.is_some_and(|last| now < last + SNAPSHOT_PERIOD) {
            return;
        }
        let mut bytes = None;
        for connection in audience.filter(|it| !it.has_snapshot()) {
            connection.show_snapshot(bytes.get_or_insert_with(|| {
                let snapshot = Sync::Snapshot { world: world.snapshot(), applied: applied as u32 };
                let mut out = Vec::new();
                wire::encode(&Message::Sync(snapshot), &mut out);
                wire::encode(&Message::Scene(Scene::Time { tick: world.tick() }), &mut out);
                Bytes::from(out)
            }));
            self.sent_at = Some(now);
        }
    }
}

/// How many of the next tick's inputs the match's world has had already.
pub(super) fn inputs_since_tick(game: &Match) -> usize {
    match game.log().records.last() {
        Some(Record::Step(_) | Record::Finish(_)) => 0,
        _ => Input::all_of(game.log()).count(),
    }
}
