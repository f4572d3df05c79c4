//! Which entity has which status, and until when.

use std::collections::{BTreeMap, BTreeSet};

use orebit_abi::{Abilities, EntityId, EntityRecord, StatusId, StatusRecord};

use super::World;
use super::hash::{self, Part};

#[derive(Clone, Debug, Default)]
pub(super) struct Statuses {
    last_ticks: BTreeMap<(EntityId, StatusId), u64>,
    /// The same by last tick, so that a quiet tick does not look through them.
    by_end: BTreeSet<(u64, EntityId, StatusId)>,
    hash: u64,
}

impl Statuses {
    /// Gives an entity a status up to a tick, or takes it away, and returns its old last tick.
    pub fn replace(&mut self, entity: EntityId, id: StatusId, last: Option<u64>) -> Option<u64> {
        let old = self.last_ticks.remove(&(entity, id));
        if let Some(old) = old {
            self.by_end.remove(&(old, entity, id));
            self.hash = self.hash.wrapping_sub(status_hash(entity, id, old));
        }
        if let Some(last) = last {
            self.last_ticks.insert((entity, id), last);
            self.by_end.insert((last, entity, id));
            self.hash = self.hash.wrapping_add(status_hash(entity, id, last));
        }
        old
    }

    /// Drops those that hold no longer than `tick`.
    pub fn expire(&mut self, tick: u64) {
        while let Some(&(_, entity, id)) = self.by_end.first().filter(|first| first.0 <= tick) {
            self.replace(entity, id, None);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.last_ticks.is_empty()
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn hash_from_scratch(&self) -> u64 {
        let all = self.last_ticks.iter();
        hash::sum(all.map(|(&(entity, id), &last)| status_hash(entity, id, last)))
    }
}

fn status_hash(entity: EntityId, id: StatusId, last_tick: u64) -> u64 {
    hash::of_record(Part::Status, [entity.0, 1 + u64::from(id.0), last_tick])
}

fn record((&(entity, status), &last_tick): (&(EntityId, StatusId), &u64)) -> StatusRecord {
    StatusRecord { entity, last_tick, status, reserved: [0; 7] }
}

impl World {
    /// Every entity's statuses, by entity and then by row.
    pub fn statuses(&self) -> impl Iterator<Item = StatusRecord> {
        self.statuses.last_ticks.iter().map(record)
    }

    /// One entity's statuses, by row.
    pub fn statuses_of(&self, entity: EntityId) -> impl Iterator<Item = StatusRecord> {
        let rows = (entity, StatusId(0))..=(entity, StatusId(u8::MAX));
        self.statuses.last_ticks.range(rows).map(record)
    }

    /// The statuses of some entities, by entity and then by row.
    pub(crate) fn statuses_among(&self, entities: &[EntityRecord]) -> Vec<StatusRecord> {
        if self.statuses.is_empty() {
            return Vec::new();
        }
        let mut found: Vec<_> = entities.iter().flat_map(|it| self.statuses_of(it.id)).collect();
        found.sort_by_key(|status| status.entity);
        found
    }

    /// What one of its entities can do, with its statuses.
    #[inline(always)]
    pub fn abilities(&self, entity: &EntityRecord) -> Abilities {
        if self.statuses.is_empty() {
            return self.kind(entity.kind).abilities();
        }
        self.abilities_with_statuses(entity)
    }

    #[inline(never)]
    fn abilities_with_statuses(&self, entity: &EntityRecord) -> Abilities {
        let statuses = self.statuses_of(entity.id).map(|it| it.status);
        self.rules.abilities(self.kind(entity.kind), statuses)
    }
}
