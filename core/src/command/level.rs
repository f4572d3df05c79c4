//! The commands that only the level and the operator may send.

use orebit_abi::{
    Attribute, EntityId, EventKind, Kind, KindId, Node, Pos, Reason, Seat, Tile, ValueId, Verdict,
    legal,
};

use super::context::{Context, text};
use super::surroundings::Whole;
use crate::world::{Hit, Outcome, World};

/// The node's seat: the level's, or one that has had a player.
fn seat(world: &World, node: &Node) -> Result<Seat, Reason> {
    known_seat(world, Seat(node.target as u16))
}

fn known_seat(world: &World, seat: Seat) -> Result<Seat, Reason> {
    if seat.index() < world.players.len() { Ok(seat) } else { Err(Reason::Unknown) }
}

/// What is not solid can lie anywhere on the map, even inside rock.
fn check_place(world: &World, kind: &Kind, at: Pos) -> Result<(), Reason> {
    if kind.solid {
        legal::stand(&Whole(world), kind, at)
    } else {
        world.grid.index(at).map(drop).ok_or(Reason::Blocked)
    }
}

pub(super) fn set_tiles(
    world: &mut World,
    _: &mut Context,
    node: &Node,
    payload: &[u8],
) -> Result<(), Reason> {
    let rows = world.grid.rows(node.at, node.size).ok_or(Reason::Blocked)?;
    let area = node.size.x as usize * node.size.y as usize;
    world.tile_writes_left =
        world.tile_writes_left.checked_sub(area).ok_or(Reason::LimitReached)?;

    let mut tiles = bytemuck::cast_slice::<_, Tile>(payload).iter().cycle();
    for (row, y) in rows.zip(node.at.y..) {
        for ((index, x), &tile) in row.zip(node.at.x..).zip(&mut tiles) {
            world.set_tile(Pos { x, y }, index, tile);
        }
    }
    let event = world.announce(EventKind::TilesSet, Seat::LEVEL);
    event.at = node.at;
    event.place = Pos { x: node.at.x + node.size.x - 1, y: node.at.y + node.size.y - 1 };
    Ok(())
}

pub(super) fn spawn(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    // If this spawn fails, the nodes meant for it must not land on the one before.
    context.newest = EntityId::NONE;
    let kind = world.rules().kinds.get(usize::from(node.index)).ok_or(Reason::Unknown)?;
    let owner = seat(world, node)?;
    check_place(world, kind, node.at)?;
    world.check_capacity(owner)?;

    let handle = world.create(KindId(node.index as u8), owner, node.at, node.mode);
    let event = world.emit(EventKind::Spawned, handle);
    event.value = node.value;
    context.newest = event.entity;
    Ok(())
}

pub(super) fn despawn(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let handle = context.find(world, node.entity)?;
    world.emit(EventKind::Despawned, handle);
    world.destroy(handle);
    Ok(())
}

pub(super) fn set_attribute(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let handle = context.find(world, node.entity)?;
    let mut record = *world.entities.record(handle);
    let attribute = Attribute(node.index as u8);
    let by = context.resolve(EntityId(node.target));
    let (old, new) = match attribute {
        Attribute::HEALTH if !world.can_be_hurt(&record) => return Err(Reason::WrongTarget),
        Attribute::HEALTH => {
            let new = node.value.max(0);
            (std::mem::replace(&mut record.health, new as u32) as i32, new)
        }
        Attribute::CARGO => {
            let new = node.value.clamp(0, world.kind(record.kind).cargo as i32);
            (std::mem::replace(&mut record.cargo, new as u32) as i32, new)
        }
        Attribute(index) if usize::from(index) < world.rules().attributes.len() => {
            (std::mem::replace(&mut record.attributes[usize::from(index)], node.value), node.value)
        }
        Attribute(_) => return Err(Reason::Unknown),
    };
    if old == new {
        return Ok(());
    }

    world.edit(handle).record = record;
    if attribute == Attribute::HEALTH && new == 0 {
        world.hits.push(Hit { target: record.id, by, from: record.at, amount: 0 });
    }
    let event = world.emit(EventKind::AttributeChanged, handle);
    event.other = by;
    event.index = attribute.0;
    event.value = new;
    event.change = new.saturating_sub(old);
    Ok(())
}

pub(super) fn name(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    payload: &[u8],
) -> Result<(), Reason> {
    let id = world.entities.record(context.find(world, node.entity)?).id;
    let name = text(payload);
    if world.named(name).is_some_and(|holder| holder.id != id) {
        return Err(Reason::NameTaken);
    }
    world.set_name(id, Some(name).filter(|name| !name.is_empty()));
    Ok(())
}

pub(super) fn teleport(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let handle = context.find(world, node.entity)?;
    let record = world.entities.record(handle);
    if record.at != node.at {
        check_place(world, world.kind(record.kind), node.at)?;
    }
    world.relocate(handle, node.at, 0);
    world.emit(EventKind::Teleported, handle);
    Ok(())
}

pub(super) fn score(
    world: &mut World,
    _: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let seat = seat(world, node)?;
    let purse = world.edit_purse(seat);
    match node.mode {
        0 => purse.adjustment = purse.adjustment.saturating_add(node.value.into()),
        _ => purse.bank = purse.bank.saturating_add(node.value.into()).max(0),
    }
    let event = world.announce(EventKind::Scored, seat);
    event.index = node.mode;
    event.change = node.value;
    Ok(())
}

pub(super) fn set_value(
    world: &mut World,
    _: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let seat = known_seat(world, Seat(node.value as u16))?;
    let spec = world.rules().values.get(usize::from(node.index)).ok_or(Reason::Unknown)?;
    legal::ensure(spec.per_seat == (seat != Seat::LEVEL), Reason::WrongTarget)?;
    world.set_value(seat, ValueId(node.index as u8), node.target.cast_signed());
    Ok(())
}

pub(super) fn briefing(
    world: &mut World,
    _: &mut Context,
    node: &Node,
    payload: &[u8],
) -> Result<(), Reason> {
    let seat = seat(world, node)?;
    world.set_briefing(seat, text(payload));
    world.announce(EventKind::Briefed, seat);
    Ok(())
}

pub(super) fn end(
    world: &mut World,
    _: &mut Context,
    node: &Node,
    payload: &[u8],
) -> Result<(), Reason> {
    let seat = seat(world, node)?;
    let verdict = Verdict::from_code(node.mode).ok_or(Reason::Unknown)?;
    let winner = (seat != Seat::LEVEL).then_some(seat);
    world.set_outcome(Outcome { verdict, winner, text: text(payload).into() });
    world.announce(EventKind::Ended, seat).index = node.mode;
    Ok(())
}
