//! The checks that many commands share: whose entity it is, and whether it can act or be reached.

use orebit_abi::{EntityId, Kind, Node, Op, Pos, Reason, Seat};

use super::Sender;
use crate::world::{Body, Handle, World};

/// What the nodes of one running command share.
pub(super) struct Context {
    pub sender: Sender,
    /// What [`EntityId::NEWEST`] stands for.
    pub newest: EntityId,
}

/// A living entity, found by its id.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub handle: Handle,
    pub body: &'a Body,
    pub kind: &'a Kind,
}

impl<'a> Found<'a> {
    #[inline]
    pub fn new(world: &'a World, handle: Handle) -> Self {
        let body = &world.entities[handle].body;
        Self { handle, body, kind: world.kind(body.record.kind) }
    }

    #[inline]
    pub fn at(self) -> Pos {
        self.body.record.at
    }

    /// The tile that a node's direction aims at, or the one underfoot.
    #[inline]
    pub fn aim(self, node: &Node) -> Pos {
        node.dir().map_or(self.at(), |dir| self.at().step(dir))
    }

    /// `points`, if it has that many left.
    #[inline]
    pub fn afford(self, points: u32) -> Result<u8, Reason> {
        let turn = self.body.turn;
        if turn.newborn || u32::from(turn.points_spent) + points > self.kind.points {
            return Err(Reason::NoPoints);
        }
        Ok(points as u8)
    }
}

impl Context {
    #[inline]
    pub fn resolve(&self, id: EntityId) -> EntityId {
        if id == EntityId::NEWEST { self.newest } else { id }
    }

    /// Any living entity.
    #[inline]
    pub fn find<'a>(&self, world: &'a World, id: EntityId) -> Result<Found<'a>, Reason> {
        let handle = world.entities.find(self.resolve(id)).ok_or(Reason::NoTarget)?;
        Ok(Found::new(world, handle))
    }

    /// The node's entity, if it is the sender's and its kind has the action.
    #[inline]
    pub fn actor<'a>(&self, world: &'a World, node: &Node, op: Op) -> Result<Found<'a>, Reason> {
        let found = self.find(world, node.entity).ok();
        let actor = found
            .filter(|found| found.handle.owner() == self.sender.seat())
            .ok_or(Reason::NoActor)?;
        if actor.kind.can(op) { Ok(actor) } else { Err(Reason::NotAllowed) }
    }

    /// The node's target, if the sender knew of it as the tick began. A hidden one and a dead one
    /// fail alike, so that ids cannot be used to probe the fog.
    pub fn target<'a>(&self, world: &'a World, node: &Node) -> Result<Found<'a>, Reason> {
        let (seat, target) = (self.sender.seat(), self.find(world, EntityId(node.target))?);
        let known = [Seat::LEVEL, target.handle.owner()].contains(&seat)
            || world.sight.sees(seat, target.body.start());
        if known { Ok(target) } else { Err(Reason::NoTarget) }
    }
}

/// Whether an entity of this kind can step onto a tile, or be built on it.
#[inline]
pub(super) fn check_ground(world: &World, kind: &Kind, at: Pos) -> Result<(), Reason> {
    let index = world.grid.floor(at).ok_or(Reason::Blocked)?;
    if kind.solid && world.grid.occupant(index).is_some() { Err(Reason::Occupied) } else { Ok(()) }
}

pub(super) fn check_funds(world: &World, seat: Seat, price: i64) -> Result<(), Reason> {
    if world.players[seat.index()].purse.bank < price { Err(Reason::CannotAfford) } else { Ok(()) }
}

/// A payload that has passed the check for text.
pub(super) fn text(payload: &[u8]) -> &str {
    str::from_utf8(payload).unwrap_or_default()
}
