//! `act` and `aim`: a verb that the level defines. The core only charges for it, and reports it.
//! `refuse` is how the level takes one back.

use orebit_abi::legal::{self, Target, ensure};
use orebit_abi::{EntityId, EventKind, Node, Op, Reason, RefusalId, VerbId};

use super::context::Context;
use super::surroundings::Whole;
use crate::world::{Act, World};

pub(super) fn act(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, actor) = context.actor(world, node)?;
    let (target, other) = if node.target == EntityId::NONE.0 {
        let place = if node.op == Op::Aim as u8 { node.at } else { actor.aim(node.dir()) };
        (Target::Tile(place), world.occupant(place.xy().into()).filter(|_| place != actor.at))
    } else {
        let other = context.target(world, node).map(|handle| world.entities.record(handle));
        (Target::Entity(other.map(|other| other.at)), other)
    };
    let other = other.map_or(EntityId::NONE, |other| other.id);
    let verb = VerbId(node.index as u8);
    let (cost, place) = legal::act(&Whole(world), &actor, verb, target)?;

    if world.rules().resolves {
        world.acts.push(Act {
            event: world.events().len(),
            sender: context.sender,
            cost,
            failure: context.failure(world, node, Reason::Refused),
            refusal: None,
        });
    }
    world.edit(handle).turn.points_spent += cost.points;
    world.edit_purse(handle.owner()).bank -= cost.ore;
    let event = world.emit(EventKind::Acted, handle);
    event.other = other;
    event.place = place;
    event.index = verb.0;
    event.value = node.value;
    Ok(())
}

pub(super) fn refuse(
    world: &mut World,
    _: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    ensure(world.is_resolving(), Reason::NotAllowed)?;
    ensure(usize::from(node.index) < world.rules().refusals.len(), Reason::Unknown)?;
    let number = node.value as usize;
    let standing = world.acts.get(number).filter(|act| act.refusal.is_none());
    let &Act { event, sender, cost, .. } = standing.ok_or(Reason::NoTarget)?;

    world.refuse_act(number, RefusalId(node.index as u8));
    if let Some(actor) = world.entities.find(world.events()[event].entity) {
        world.edit(actor).turn.points_spent -= cost.points;
    }
    let purse = world.edit_purse(sender.seat());
    purse.bank = purse.bank.saturating_add(cost.ore);
    Ok(())
}
