//! The board as the shared checks of [`orebit_abi::legal`] read it.

use glam::IVec2;
use orebit_abi::legal::{EntityState, Ground, Surroundings};
use orebit_abi::{Abilities, KindId, Pos, Rules, Seat, Terrain, Tile};

use super::board::{Board, KnownTile, RobotState, Turn};
use super::entity::Entity;
use crate::Place;
use crate::geometry::vec;

/// What the player knows. A tile never seen passes for bare floor: the rules have the last word.
pub(super) struct Known<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
}

/// A place on the map or next to it, which needs no clamping.
#[inline(always)]
pub(super) fn narrow(at: IVec2) -> Pos {
    Pos { x: at.x as i16, y: at.y as i16 }
}

/// Inlined, so that a check loads only the fields that it reads.
#[inline(always)]
fn state(rules: &Rules, entity: Entity, abilities: Abilities, turn: Turn) -> EntityState<'_> {
    EntityState {
        id: entity.id,
        owner: entity.owner,
        kind: &rules.kinds[usize::from(entity.kind.0)],
        abilities,
        is_home: entity.is_home,
        at: narrow(entity.at),
        start: narrow(turn.start),
        cargo: entity.cargo,
        received: turn.received,
        points: turn.points,
        attacked: turn.attacked,
        newborn: false,
    }
}

/// One of the player's entities.
#[inline(always)]
pub(super) fn own_state<'a>(rules: &'a Rules, robot: &RobotState) -> EntityState<'a> {
    state(rules, robot.entity.get(), robot.abilities.get(), robot.turn.get())
}

impl<'a> Known<'a> {
    /// An entity that the player cannot order in this tick, as though its owner left it alone.
    pub fn idle_state(&self, entity: Entity) -> EntityState<'a> {
        let allies = &self.board.allies;
        if let Ok(place) = allies.binary_search_by_key(&entity.id, |ally| ally.id) {
            return state(self.rules, entity, allies[place].abilities, allies[place].turn);
        }
        let abilities = self.rules.kinds[usize::from(entity.kind.0)].abilities();
        state(self.rules, entity, abilities, Turn { start: entity.at, ..Turn::default() })
    }
}

impl Surroundings for Known<'_> {
    #[inline(always)]
    fn rules(&self) -> &Rules {
        self.rules
    }

    #[inline(always)]
    fn tile(&self, at: Pos) -> Option<Tile> {
        self.board.map.get(vec(at)).map(|spot| spot.tile)
    }

    #[inline(always)]
    fn ground(&self, at: Pos) -> Ground {
        match self.board.map.get(vec(at)).filter(|spot| spot.tile.terrain() == Terrain::Floor) {
            None => Ground::Blocked,
            Some(KnownTile { who: 0, .. }) => Ground::Free,
            Some(_) => Ground::Occupied,
        }
    }

    #[inline(always)]
    fn occupant(&self, at: Pos) -> Option<EntityState<'_>> {
        let at = vec(at);
        if let Some(robot) = self.board.own_at(at) {
            return Some(own_state(self.rules, robot));
        }
        if let Some(&entity) = self.board.unbuilt.iter().find(|entity| entity.at == at) {
            return Some(EntityState { newborn: true, ..self.idle_state(entity) });
        }
        self.board.entity_at(at).map(|entity| self.idle_state(entity))
    }

    fn has_spaced_entity(&self, at: Pos, steps: u32) -> bool {
        let fleet = self.board.fleet.iter().map(|robot| robot.entity.get());
        let rest = self.board.others.iter().chain(&self.board.unbuilt).copied();
        fleet.chain(rest).any(|entity| {
            let kind = &self.rules.kinds[usize::from(entity.kind.0)];
            kind.spacing > 0 && kind.solid && entity.at.steps_to(vec(at)) <= steps
        })
    }

    fn bank(&self, _: Seat) -> i64 {
        self.board.bank
    }

    fn count(&self, _: Seat, kind: KindId) -> u32 {
        self.board.counts[usize::from(kind.0)]
    }

    fn fleet(&self, _: Seat) -> u32 {
        let counts = self.rules.kinds.iter().zip(&self.board.counts);
        counts.filter(|(kind, _)| kind.unit).map(|(_, count)| count).sum()
    }

    /// The fog may hide more entities than these.
    fn has_capacity(&self, _: Seat) -> bool {
        let own: u32 = self.board.counts.iter().sum();
        own + (self.board.others.len() as u32) < self.rules.max_entities
    }
}
