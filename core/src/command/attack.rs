//! `attack`.

use orebit_abi::{Node, Op, Reason};

use super::context::Context;
use crate::world::{Hit, World};

pub(super) fn attack(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let actor = context.actor(world, node, Op::Attack)?;
    if actor.body.turn.attacked {
        return Err(Reason::AlreadyAttacked);
    }
    let points = actor.afford(world.rules().attack_points)?;
    let target = context.target(world, node)?;
    if target.handle.owner() == actor.handle.owner() || !world.can_be_hurt(&target.body.record) {
        return Err(Reason::WrongTarget);
    }
    // By where both began the tick, so that who moves first cannot matter.
    let from = actor.body.start();
    if from.distance(target.body.start()) > actor.kind.range {
        return Err(Reason::OutOfRange);
    }
    let (handle, by, damage) = (actor.handle, actor.body.record.id, actor.kind.damage);

    world.hits.push(Hit { target: target.body.record.id, by, from, damage });
    let turn = &mut world.edit(handle).turn;
    turn.attacked = true;
    turn.points_spent += points;
    Ok(())
}
