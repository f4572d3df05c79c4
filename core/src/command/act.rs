//! `act`: a verb that the level defines. The core only charges for it, and reports it.

use orebit_abi::{EntityId, EventKind, Node, Op, Reason, VerbId};

use super::context::{Context, check_funds};
use crate::world::World;

pub(super) fn act(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let actor = context.actor(world, node, Op::Act)?;
    let verb = world.rules().verbs.get(usize::from(node.index)).ok_or(Reason::Unknown)?;
    if !actor.kind.can_use(VerbId(node.index as u8)) {
        return Err(Reason::NotAllowed);
    }
    let (handle, points, price) = (actor.handle, actor.afford(verb.points)?, i64::from(verb.cost));
    check_funds(world, handle.owner(), price)?;
    let (other, place) = if node.target == EntityId::NONE.0 {
        let place = actor.aim(node);
        world.grid.index(place).ok_or(Reason::Blocked)?;
        let occupant = world.occupant(place.xy().into()).filter(|_| place != actor.at());
        (occupant.map_or(EntityId::NONE, |occupant| occupant.id), place)
    } else {
        let target = context.target(world, node)?;
        (target.body.record.id, target.at())
    };
    if actor.at().distance(place) > verb.range {
        return Err(Reason::OutOfRange);
    }

    world.edit(handle).turn.points_spent += points;
    world.edit_purse(handle.owner()).bank -= price;
    let event = world.emit(EventKind::Acted, handle);
    (event.other, event.place, event.index, event.value) =
        (other, place, node.index as u8, node.value);
    Ok(())
}
