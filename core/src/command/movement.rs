//! `move` and `swap`.

use orebit_abi::{EventKind, Node, Reason, legal};

use super::context::Context;
use super::surroundings::Whole;
use crate::world::World;

pub(super) fn go(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, actor) = context.actor(world, node)?;
    let from = actor.at;
    let to = actor.aim(node.dir());
    let points = legal::go(&Whole(world), &actor, to)?;

    // First, since reading a record straight after writing part of it stalls the processor.
    let event = world.emit(EventKind::Moved, handle);
    event.at = to;
    event.place = from;
    world.relocate(handle, to, points);
    Ok(())
}

pub(super) fn swap(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, actor) = context.actor(world, node)?;
    let from = actor.at;
    let to = actor.aim(node.dir());
    let (points, ally_points) = legal::swap(&Whole(world), &actor, to)?;
    let ally = world.grid.occupant_at(to).ok_or(Reason::NoTarget)?;
    let steps = [(handle, from, to, points), (ally, to, from, ally_points)];

    for (handle, from, to, points) in steps {
        let body = world.edit(handle);
        body.record.at = to;
        body.turn.points_spent += points;
        world.set_occupant(to, Some(handle));
        world.emit(EventKind::Moved, handle).place = from;
    }
    Ok(())
}
