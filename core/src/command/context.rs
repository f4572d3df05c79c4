//! What the nodes of a running command share, and how they find entities.

use orebit_abi::legal::EntityState;
use orebit_abi::{EntityId, Node, Reason, Seat};

use super::Sender;
use super::refused_sites::RefusedSites;
use super::surroundings::state;
use crate::world::{Handle, World};

/// What the nodes of one running command share.
pub(super) struct Context {
    pub sender: Sender,
    /// What [`EntityId::NEWEST`] stands for.
    pub newest: EntityId,
    pub refused_sites: RefusedSites,
}

impl Context {
    #[inline]
    pub fn resolve(&self, id: EntityId) -> EntityId {
        if id == EntityId::NEWEST { self.newest } else { id }
    }

    /// Any living entity.
    #[inline]
    pub fn find(&self, world: &World, id: EntityId) -> Result<Handle, Reason> {
        world.entities.find(self.resolve(id)).ok_or(Reason::NoTarget)
    }

    /// The node's entity, if it is the sender's.
    #[inline(always)]
    pub fn actor<'a>(
        &self,
        world: &'a World,
        node: &Node,
    ) -> Result<(Handle, EntityState<'a>), Reason> {
        match self.find(world, node.entity) {
            Ok(handle) if handle.owner() == self.sender.seat() => {
                Ok((handle, state(world, handle)))
            }
            _ => Err(Reason::NoActor),
        }
    }

    /// The node's target, if the sender knew of it as the tick began. A hidden one and a dead one
    /// are alike, so that ids cannot be used to probe the fog.
    pub fn target(&self, world: &World, node: &Node) -> Option<Handle> {
        let seat = self.sender.seat();
        let target = self.find(world, EntityId(node.target)).ok()?;
        let known = [Seat::LEVEL, target.owner()].contains(&seat)
            || world.sight.sees(seat, world.entities[target].body.start());
        known.then_some(target)
    }
}

/// A payload that has passed the check for text.
pub(super) fn text(payload: &[u8]) -> &str {
    str::from_utf8(payload).unwrap_or_default()
}
