//! `attack`.

use orebit_abi::{Node, Reason, legal};

use super::context::Context;
use super::surroundings::state;
use crate::world::{Hit, World};

pub(super) fn attack(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, actor) = context.actor(world, node)?;
    let target = context.target(world, node).map(|target| state(world, target));
    let points = legal::attack(world.rules(), &actor, target)?;
    let target = target.ok_or(Reason::NoTarget)?.id;

    let hit = Hit { target, by: actor.id, from: actor.start, damage: actor.kind.damage };
    world.hits.push(hit);
    let turn = &mut world.edit(handle).turn;
    turn.attacked = true;
    turn.points_spent += points;
    Ok(())
}
