//! The world as the shared checks of [`orebit_abi::legal`] read it.

use orebit_abi::legal::{EntityState, Ground, Surroundings};
use orebit_abi::{KindId, Pos, Rules, Seat, Tile};

use crate::world::{Handle, World};

/// The whole world, with no fog.
pub(super) struct Whole<'a>(pub &'a World);

/// A living entity. Inlined, so that a check loads only the fields that it reads.
#[inline(always)]
pub(super) fn state(world: &World, handle: Handle) -> EntityState<'_> {
    let body = &world.entities[handle].body;
    let kind = world.kind(body.record.kind);
    let abilities = world.abilities(&body.record);
    EntityState {
        id: body.record.id,
        owner: body.record.owner,
        kind,
        abilities,
        is_home: body.record.is_home(),
        at: body.record.at,
        start: body.start(),
        cargo: body.record.cargo,
        received: body.turn.received,
        points: abilities.points().saturating_sub(body.turn.points_spent.into()),
        attacked: body.turn.attacked,
        newborn: body.turn.newborn,
    }
}

impl Surroundings for Whole<'_> {
    #[inline]
    fn rules(&self) -> &Rules {
        self.0.rules()
    }

    #[inline]
    fn tile(&self, at: Pos) -> Option<Tile> {
        self.0.grid.index(at).map(|index| self.0.grid.get(index))
    }

    #[inline]
    fn ground(&self, at: Pos) -> Ground {
        match self.0.grid.floor(at) {
            None => Ground::Blocked,
            Some(index) if self.0.grid.occupant(index).is_some() => Ground::Occupied,
            Some(_) => Ground::Free,
        }
    }

    #[inline]
    fn occupant(&self, at: Pos) -> Option<EntityState<'_>> {
        self.0.grid.occupant_at(at).map(|handle| state(self.0, handle))
    }

    fn has_spaced_entity(&self, at: Pos, steps: u32) -> bool {
        let mut near = self.0.grid.occupants_near(at, steps as usize);
        near.any(|handle| self.0.kind(self.0.entities.record(handle).kind).spacing > 0)
    }

    fn bank(&self, seat: Seat) -> i64 {
        self.0.players[seat.index()].purse.bank
    }

    fn count(&self, seat: Seat, kind: KindId) -> u32 {
        self.0.entities.pools[seat.index()].by_kind[usize::from(kind.0)]
    }

    fn fleet(&self, seat: Seat) -> u32 {
        self.0.fleet(seat)
    }

    fn has_capacity(&self, seat: Seat) -> bool {
        self.0.check_capacity(seat).is_ok()
    }
}
