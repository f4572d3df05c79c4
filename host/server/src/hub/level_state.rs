//! Tells one client what has changed of the statuses and values that the level keeps.

use std::collections::BTreeMap;

use orebit_core::World;
use orebit_core::abi::{EntityId, EntityRecord, Seat, ValueRecord};
use orebit_protocol::wire::{self, Message, Sync};

/// The statuses that the client has been told, of the entities that have any.
#[derive(Debug, Default)]
pub(super) struct ShownStatuses(BTreeMap<EntityId, Vec<wire::Status>>);

impl ShownStatuses {
    /// The client forgets by itself the statuses of an entity that is no longer `in_view`.
    pub fn update<'a>(
        &mut self,
        world: &World,
        in_view: impl Iterator<Item = &'a EntityRecord>,
        out: &mut Vec<u8>,
    ) {
        if world.rules().statuses.is_empty() {
            return;
        }
        let mut old = std::mem::take(&mut self.0);
        let mut changed = Vec::new();
        for &EntityRecord { id, .. } in in_view {
            let now: Vec<wire::Status> = world.statuses_of(id).map(Into::into).collect();
            if old.remove(&id).unwrap_or_default() != now {
                changed.push((id.into(), now.clone()));
            }
            if !now.is_empty() {
                self.0.insert(id, now);
            }
        }
        if !changed.is_empty() {
            wire::encode(&Message::Sync(Sync::Statuses(changed)), out);
        }
    }
}

/// The values that the client has been told, by seat and then by row. None is 0.
#[derive(Debug, Default)]
pub(super) struct ShownValues(Vec<ValueRecord>);

impl ShownValues {
    pub fn update(&mut self, world: &World, reader: Seat, out: &mut Vec<u8>) {
        let now: Vec<ValueRecord> = world.values_seen(reader).collect();
        if now == self.0 {
            return;
        }
        let set = now.iter().copied().filter(|it| find(&self.0, it) != Some(it.value));
        let cleared = self.0.iter().filter(|it| find(&now, it).is_none());
        let cleared = cleared.map(|&it| ValueRecord { value: 0, ..it });
        let changed = set.chain(cleared).map(Into::into).collect();
        wire::encode(&Message::Sync(Sync::Values(changed)), out);
        self.0 = now;
    }
}

/// What a sorted list has for the same seat and row.
fn find(values: &[ValueRecord], like: &ValueRecord) -> Option<i64> {
    let place = values.binary_search_by_key(&(like.seat, like.id), |it| (it.seat, it.id));
    place.ok().map(|place| values[place].value)
}
