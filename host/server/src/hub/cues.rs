//! The weather and the animations that scripts ask for, and who sees them.

use std::collections::BTreeMap;

use orebit_core::abi::{CueKind, EntityId, EntityRecord, Seat};
use orebit_core::{IVec2, Meta, MetaEvent, World};
use orebit_protocol::wire::{Message, Scene};
use orebit_protocol::{Cue, Scope};

use super::connection::Connection;

/// The most animations that are passed on from one tick, and from one player in it.
const MAX_CUES: usize = 256;
const MAX_CUES_PER_PLAYER: usize = 4;

/// A cue for those who see where it plays.
pub(super) struct LocalCue {
    pub cue: Cue,
    /// The entity that it plays on, whose place it would give away.
    entity: Option<EntityRecord>,
}

impl LocalCue {
    pub fn on_tile(cue: Cue) -> Self {
        Self { cue, entity: None }
    }

    /// Cover hides it as it does an event.
    fn is_seen_by(&self, seat: Seat, world: &World) -> bool {
        let (x, y) = self.cue.at;
        match &self.entity {
            Some(entity) => world.knows(seat, entity),
            None => world.witnesses(seat, IVec2::new(x.into(), y.into())),
        }
    }

    /// Shows it to those of `audience` whose seats see it.
    pub fn play<'a>(&self, world: &World, audience: impl Iterator<Item = &'a mut Connection>) {
        let message = Message::Scene(Scene::Cue(Scope::Local, self.cue.clone()));
        for connection in audience {
            if connection.seat().is_some_and(|seat| self.is_seen_by(seat, world)) {
                connection.send(&message);
            }
        }
    }
}

/// The weather that the level or the operator started in the latest tick.
pub(crate) fn weather_of(world: &World) -> Option<Cue> {
    let (name, strength) = world.meta().iter().rev().find_map(MetaEvent::weather)?;
    Some(Cue::weather(name, strength))
}

/// The animation that a meta command asks for, if its sender sees where that is.
pub(super) fn animation_of(world: &World, sender: Seat, meta: &Meta) -> Option<LocalCue> {
    let Meta::Cue { kind: CueKind::Animation, name, entity, at, strength, .. } = meta else {
        return None;
    };
    let entity = if *entity == EntityId::NONE { None } else { Some(*world.entity(*entity)?) };
    let at = entity.map_or(*at, |entity| entity.at);
    let cue = LocalCue { cue: Cue::animation(name, (at.x, at.y), *strength), entity };
    cue.is_seen_by(sender, world).then_some(cue)
}

/// The animations of the latest tick.
pub(super) fn animations_of(world: &World) -> Vec<LocalCue> {
    let mut counts = BTreeMap::<Seat, usize>::new();
    let cues = world.meta().iter().filter_map(|event| {
        let seat = event.sender.seat();
        let cue = animation_of(world, seat, &event.meta)?;
        let count = counts.entry(seat).or_default();
        *count += 1;
        (seat == Seat::LEVEL || *count <= MAX_CUES_PER_PLAYER).then_some(cue)
    });
    cues.take(MAX_CUES).collect()
}
