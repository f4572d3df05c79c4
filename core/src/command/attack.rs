//! `attack`.

use orebit_abi::{EventKind, Node, Reason, legal};

use super::context::Context;
use super::surroundings::{Whole, state};
use crate::world::{Hit, World};

pub(super) fn attack(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, actor) = context.actor(world, node)?;
    let target = context.target(world, node).map(|target| state(world, target));
    let points = legal::attack(&Whole(world), &actor, target)?;
    let target = target.ok_or(Reason::NoTarget)?;
    let place = target.start;

    let hit = Hit { target: target.id, by: actor.id, from: actor.start, amount: actor.kind.damage };
    world.hits.push(hit);
    let turn = &mut world.edit(handle).turn;
    turn.attacked = true;
    turn.points_spent += points;
    if world.rules().revision >= 2 {
        let event = world.emit(EventKind::Attacked, handle);
        event.other = hit.target;
        event.place = place;
        event.change = hit.amount as i32;
    }
    Ok(())
}
