//! What the nodes of a running command share, and how they find entities.

use orebit_abi::legal::EntityState;
use orebit_abi::{EntityId, Failure, Node, Reason, Seat};

use super::Sender;
use super::refused_sites::RefusedSites;
use super::surroundings::state;
use crate::world::{Handle, World};

/// What the nodes of one running command share.
pub(super) struct Context {
    pub sender: Sender,
    /// What [`EntityId::NEWEST`] stands for.
    pub newest: EntityId,
    /// The running node's index in its command.
    pub node: u32,
    pub refused_sites: RefusedSites,
}

impl Context {
    pub fn new(sender: Sender) -> Self {
        Self { sender, newest: EntityId::NONE, node: 0, refused_sites: RefusedSites::default() }
    }

    #[inline]
    pub fn resolve(&self, id: EntityId) -> EntityId {
        if id == EntityId::NEWEST { self.newest } else { id }
    }

    /// The report of the running node's failure.
    #[inline]
    pub fn failure(&self, world: &World, node: &Node, reason: Reason) -> Failure {
        Failure {
            tick: world.tick(),
            entity: node.entity,
            node: self.node,
            op: node.op,
            reason: reason as u8,
            reserved: [0; 2],
        }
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
        let body = &world.entities[target].body;
        let known = seat == Seat::LEVEL
            || world.rules().are_allies(seat, target.owner())
            || world.has_in_sight(seat, body.record.id, body.start());
        known.then_some(target)
    }
}

/// A payload that has passed the check for text.
pub(super) fn text(payload: &[u8]) -> &str {
    str::from_utf8(payload).unwrap_or_default()
}
