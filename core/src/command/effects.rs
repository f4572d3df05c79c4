//! What the level and the operator can do to one entity's health, abilities and kind.

use orebit_abi::legal::{self, ensure};
use orebit_abi::{EntityId, EventKind, KindId, Node, Op, Reason, StatusId, StatusRecord};

use super::context::Context;
use super::surroundings::Whole;
use crate::world::{Hit, World};

pub(super) fn hurt_or_heal(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let target = world.entities.record(context.find(world, node.entity)?);
    ensure(world.can_be_hurt(target), Reason::WrongTarget)?;
    let by = context.resolve(EntityId(node.target));
    let from = world.entities.find(by).map_or(target.at, |by| world.entities[by].body.start());

    let hit = Hit { target: target.id, by, from, amount: node.value as u32 };
    if node.op == Op::Heal as u8 { &mut world.heals } else { &mut world.hits }.push(hit);
    Ok(())
}

pub(super) fn set_status(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let handle = context.find(world, node.entity)?;
    ensure(usize::from(node.index) < world.rules().statuses.len(), Reason::Unknown)?;
    let last_tick = match node.value {
        ..0 => Some(StatusRecord::FOR_GOOD),
        0 => None,
        turns => Some(world.next_turn().saturating_add(turns as u64 - 1)),
    };

    let status = StatusId(node.index as u8);
    world.set_status(world.entities.record(handle).id, status, last_tick);
    let event = world.emit(EventKind::StatusSet, handle);
    event.index = status.0;
    event.value = node.value;
    Ok(())
}

pub(super) fn set_kind(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let handle = context.find(world, node.entity)?;
    let record = *world.entities.record(handle);
    let new = world.rules().kinds.get(usize::from(node.index)).ok_or(Reason::Unknown)?;
    let old = world.kind(record.kind);
    if new.solid && !old.solid {
        legal::stand(&Whole(world), new, record.at)?;
    }
    let health = if old.health == 0 { new.health } else { record.health.min(new.health) };
    let cargo = record.cargo.min(new.cargo);

    world.spill(record.at, record.cargo - cargo);
    world.change_kind(handle, KindId(node.index as u8));
    let changed = &mut world.edit(handle).record;
    changed.health = health;
    changed.cargo = cargo;
    world.emit(EventKind::KindChanged, handle).index = record.kind.0;
    Ok(())
}
