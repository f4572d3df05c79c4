//! Entities' unique names.

use std::collections::BTreeMap;

use orebit_abi::EntityId;

use super::hash::{self, Part};

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    by_entity: BTreeMap<EntityId, Box<str>>,
    #[expect(clippy::disallowed_types, reason = "only ever looked up, so its order is never seen")]
    by_name: std::collections::HashMap<Box<str>, EntityId>,
    hash: u64,
}

impl Names {
    pub fn of(&self, entity: EntityId) -> Option<&str> {
        self.by_entity.get(&entity).map(|name| &**name)
    }

    pub fn find(&self, name: &str) -> Option<EntityId> {
        self.by_name.get(name).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &str)> {
        self.by_entity.iter().map(|(&entity, name)| (entity, &**name))
    }

    /// Gives an entity a name that is free, or none, and returns its old one.
    pub fn replace(&mut self, entity: EntityId, name: Option<Box<str>>) -> Option<Box<str>> {
        let old = self.by_entity.remove(&entity);
        if let Some(old) = &old {
            self.by_name.remove(old);
            self.hash = self.hash.wrapping_sub(name_hash(entity, old));
        }
        if let Some(name) = name {
            self.hash = self.hash.wrapping_add(name_hash(entity, &name));
            self.by_name.insert(name.clone(), entity);
            self.by_entity.insert(entity, name);
        }
        old
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn hash_from_scratch(&self) -> u64 {
        hash::sum(self.iter().map(|(entity, name)| name_hash(entity, name)))
    }
}

fn name_hash(entity: EntityId, name: &str) -> u64 {
    hash::of_record(Part::Name, [entity.0, hash::of_text(name)])
}
