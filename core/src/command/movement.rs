//! `move` and `swap`.

use orebit_abi::{EventKind, Node, Op, Reason};

use super::context::{Context, Found, check_ground};
use crate::world::World;

#[inline]
fn step_points(world: &World, mover: Found<'_>) -> Result<u8, Reason> {
    mover.afford(world.rules().step_points(mover.kind, mover.body.record.cargo))
}

pub(super) fn go(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let actor = context.actor(world, node, Op::Move)?;
    let (handle, from, to) = (actor.handle, actor.at(), actor.aim(node));
    let points = step_points(world, actor)?;
    check_ground(world, actor.kind, to)?;

    // First, since reading a record straight after writing part of it stalls the processor.
    let event = world.emit(EventKind::Moved, handle);
    (event.at, event.place) = (to, from);
    world.relocate(handle, to, points);
    Ok(())
}

/// Both pay for their step, or a line of allies would carry a load along for nothing.
pub(super) fn swap(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let actor = context.actor(world, node, Op::Swap)?;
    let (from, to) = (actor.at(), actor.aim(node));
    let points = step_points(world, actor)?;
    let index = world.grid.floor(from).and(world.grid.floor(to)).ok_or(Reason::Blocked)?;
    let ally = Found::new(world, world.grid.occupant(index).ok_or(Reason::NoTarget)?);
    if ally.handle.owner() != actor.handle.owner() || !ally.kind.can(Op::Move) || !actor.kind.solid
    {
        return Err(Reason::WrongTarget);
    }
    let steps =
        [(actor.handle, from, to, points), (ally.handle, to, from, step_points(world, ally)?)];

    for (handle, from, to, points) in steps {
        let body = world.edit(handle);
        body.record.at = to;
        body.turn.points_spent += points;
        world.set_occupant(to, Some(handle));
        world.emit(EventKind::Moved, handle).place = from;
    }
    Ok(())
}
