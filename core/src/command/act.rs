//! `act`: a verb that the level defines. The core only charges for it, and reports it.

use orebit_abi::legal::{self, Target};
use orebit_abi::{EntityId, EventKind, Node, Reason, VerbId};

use super::context::Context;
use super::surroundings::Whole;
use crate::world::World;

pub(super) fn act(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, actor) = context.actor(world, node)?;
    let (target, other) = if node.target == EntityId::NONE.0 {
        let place = actor.aim(node.dir());
        (Target::Tile(place), world.occupant(place.xy().into()).filter(|_| place != actor.at))
    } else {
        let other = context.target(world, node).map(|handle| world.entities.record(handle));
        (Target::Entity(other.map(|other| other.at)), other)
    };
    let other = other.map_or(EntityId::NONE, |other| other.id);
    let verb = VerbId(node.index as u8);
    let (cost, place) = legal::act(&Whole(world), &actor, verb, target)?;

    world.edit(handle).turn.points_spent += cost.points;
    world.edit_purse(handle.owner()).bank -= cost.ore;
    let event = world.emit(EventKind::Acted, handle);
    event.other = other;
    event.place = place;
    event.index = verb.0;
    event.value = node.value;
    Ok(())
}
