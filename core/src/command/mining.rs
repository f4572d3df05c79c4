//! `mine` and `transfer`: the two ways in which ore changes hands.

use orebit_abi::{EventKind, Node, Op, Reason, Terrain};

use super::context::{Context, Found};
use crate::world::World;

fn room(entity: Found<'_>) -> u32 {
    entity.kind.cargo - entity.body.record.cargo
}

pub(super) fn mine(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let actor = context.actor(world, node, Op::Mine)?;
    let (handle, at) = (actor.handle, actor.aim(node));
    let points = actor.afford(world.rules().mine_points)?;
    let index = world.grid.index(at).ok_or(Reason::Blocked)?;
    let mut tile = world.grid.get(index);
    let taken = world.rules().mine_yield(tile.ore).min(room(actor));
    match tile.terrain() {
        Terrain::Floor if tile.ore == 0 => return Err(Reason::NoOre),
        Terrain::Floor if taken == 0 => return Err(Reason::Full),
        Terrain::Floor => {}
        Terrain::Rock => {
            tile.hardness = tile.hardness.saturating_sub(actor.kind.dig as u8);
            if tile.hardness == 0 {
                tile.terrain = Terrain::Floor as u8;
            }
        }
        _ => return Err(Reason::Blocked),
    }
    tile.ore -= taken;

    world.set_tile(at, index, tile);
    let body = world.edit(handle);
    body.turn.points_spent += points;
    body.record.cargo += taken;
    let cargo = body.record.cargo;
    let event = world.emit(EventKind::Mined, handle);
    (event.place, event.change, event.value) = (at, taken as i32, cargo as i32);
    Ok(())
}

pub(super) fn transfer(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let giver = context.actor(world, node, Op::Transfer)?;
    let points = giver.afford(world.rules().transfer_points)?;
    let taker = context.target(world, node)?;
    if taker.handle.owner() != giver.handle.owner() || taker.handle == giver.handle {
        return Err(Reason::WrongTarget);
    }
    if giver.at().distance(taker.at()) > 1 {
        return Err(Reason::OutOfRange);
    }
    // Ore that arrived in this tick stays, or a chain of bots would bank it from any distance.
    let free = giver.body.record.cargo.saturating_sub(giver.body.turn.received);
    let offered = free.min(node.value as u32);
    let (amount, taker_points) = match (offered, taker.kind.banks, room(taker)) {
        (0, ..) => return Err(Reason::NoOre),
        (_, true, _) => (offered, None),
        (_, false, 0) => return Err(Reason::Full),
        (_, false, room) => (offered.min(room), Some(taker.afford(world.rules().receive_points)?)),
    };
    let (giver, taker, other, place) =
        (giver.handle, taker.handle, taker.body.record.id, taker.at());

    let body = world.edit(giver);
    body.turn.points_spent += points;
    body.record.cargo -= amount;
    let left = body.record.cargo;
    let kind = if let Some(points) = taker_points {
        let body = world.edit(taker);
        body.turn.points_spent += points;
        body.turn.received = body.turn.received.saturating_add(amount);
        body.record.cargo += amount;
        EventKind::Transferred
    } else {
        let purse = world.edit_purse(giver.owner());
        purse.bank = purse.bank.saturating_add(amount.into());
        EventKind::Banked
    };
    let event = world.emit(kind, giver);
    (event.other, event.place, event.change, event.value) =
        (other, place, amount as i32, left as i32);
    Ok(())
}
