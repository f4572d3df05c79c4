//! The weather and the animations that scripts ask for, and who sees them.

use std::collections::BTreeMap;

use orebit_core::abi::{CueKind, EntityId, Seat};
use orebit_core::{IVec2, Meta, MetaEvent, World};
use orebit_protocol::wire::{Message, Scene};
use orebit_protocol::{Cue, Scope};

use super::connection::Connection;

/// The most animations that are passed on from one tick, and from one player in it.
const MAX_CUES: usize = 256;
const MAX_CUES_PER_PLAYER: usize = 4;

/// The weather that the level or the operator started in the latest tick.
pub(crate) fn weather_of(world: &World) -> Option<Cue> {
    let (name, strength) = world.meta().iter().rev().find_map(MetaEvent::weather)?;
    Some(Cue::weather(name, strength))
}

/// The animation that a meta command asks for, if its sender sees where that is.
pub(super) fn animation_of(world: &World, sender: Seat, meta: &Meta) -> Option<Cue> {
    let Meta::Cue { kind: CueKind::Animation, name, entity, at, strength, .. } = meta else {
        return None;
    };
    let at = if *entity == EntityId::NONE { *at } else { world.entity(*entity)?.at };
    world.sees(sender, at.xy().into()).then(|| Cue::animation(name, (at.x, at.y), *strength))
}

/// The animations of the latest tick.
pub(super) fn animations_of(world: &World) -> Vec<Cue> {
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

/// Shows a cue to those of `audience` whose seats see its place.
pub(super) fn play_nearby<'a>(
    cue: &Cue,
    world: &World,
    audience: impl Iterator<Item = &'a mut Connection>,
) {
    let at = IVec2::new(cue.at.0.into(), cue.at.1.into());
    let message = Message::Scene(Scene::Cue(Scope::Local, cue.clone()));
    for connection in audience.filter(|it| it.seat().is_some_and(|seat| world.sees(seat, at))) {
        connection.send(&message);
    }
}
