//! `mine` and `transfer`: the two ways in which ore changes hands.

use orebit_abi::legal::{self, Mining, Transfer};
use orebit_abi::{EventKind, Node, Reason};

use super::context::Context;
use super::surroundings::{Whole, state};
use crate::world::World;

pub(super) fn mine(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, actor) = context.actor(world, node)?;
    let at = actor.aim(node.dir());
    let Mining { points, taken, tile } = legal::mine(&Whole(world), &actor, at)?;
    let index = world.grid.index(at).ok_or(Reason::Blocked)?;
    let cargo = actor.cargo + taken;

    world.set_tile(at, index, tile);
    let body = world.edit(handle);
    body.turn.points_spent += points;
    body.record.cargo = cargo;
    let event = world.emit(EventKind::Mined, handle);
    event.place = at;
    event.change = taken as i32;
    event.value = cargo as i32;
    Ok(())
}

pub(super) fn transfer(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (giver, actor) = context.actor(world, node)?;
    let taker = context.target(world, node);
    let target = taker.map(|taker| state(world, taker));
    let Transfer { points, amount, taker_points } =
        legal::transfer(world.rules(), &actor, target, node.value as u32)?;
    let taker = taker.ok_or(Reason::NoTarget)?;
    let other = *world.entities.record(taker);
    let left = actor.cargo - amount;

    let body = world.edit(giver);
    body.turn.points_spent += points;
    body.record.cargo = left;
    let kind = if let Some(points) = taker_points {
        let body = world.edit(taker);
        body.turn.points_spent += points;
        body.turn.received = body.turn.received.saturating_add(amount);
        body.record.cargo += amount;
        EventKind::Transferred
    } else {
        let purse = world.edit_purse(taker.owner());
        purse.bank = purse.bank.saturating_add(amount.into());
        EventKind::Banked
    };
    let event = world.emit(kind, giver);
    event.other = other.id;
    event.place = other.at;
    event.change = amount as i32;
    event.value = left as i32;
    Ok(())
}
