//! What a game tells a bot beyond tiles and entities: teams, statuses, values and cover.

use glam::IVec2;
use orebit_abi::{EntityId, Op, Seat, StatusId, TeamId, ValueId, VerbId, legal};

use super::entity::Entity;
use super::game::Game;
use super::robot::Robot;
use super::surroundings::Known;
use crate::geometry::pos;

impl Game {
    /// This player's team, if the game has teams.
    pub fn team(&self) -> Option<TeamId> {
        self.rules().team_of(self.seat())
    }

    /// Whether a seat is this player's own, or in its team.
    #[inline]
    pub fn is_ally(&self, seat: Seat) -> bool {
        self.rules().are_allies(self.seat(), seat)
    }

    /// Those of [`Game::others`] that belong to the rest of the team. All are in sight.
    pub fn allies(&self) -> impl Iterator<Item = Entity> + use<> {
        let game = self.clone();
        self.others().filter(move |other| game.is_ally(other.owner))
    }

    /// How many more ticks an entity in sight has a status for, this one included. It is 0 if it
    /// does not have it, and `u64::MAX` if it has it for good. A few hundred fuel.
    pub fn status_ticks(&self, entity: EntityId, status: StatusId) -> u64 {
        self.observe(|seen| {
            let held = seen.statuses_of(entity).iter().find(|held| held.status == status);
            held.map_or(0, |held| held.ticks_left(self.tick()))
        })
    }

    /// Whether an entity in sight has a status. `Rules::status_named` finds one.
    pub fn has_status(&self, entity: EntityId, status: StatusId) -> bool {
        self.status_ticks(entity, status) > 0
    }

    /// One of the world's values, or 0 if it is private. `Rules::value_named` finds one.
    pub fn value(&self, id: ValueId) -> i64 {
        self.value_of(Seat::LEVEL, id)
    }

    /// One of a seat's values, or 0 if this player may not read it. A few hundred fuel.
    pub fn value_of(&self, seat: Seat, id: ValueId) -> i64 {
        self.observe(|seen| seen.value(seat, id))
    }

    /// Whether no remembered tile between two places blocks sight. About 100 fuel a tile.
    pub fn has_line_of_sight(&self, from: IVec2, to: IVec2) -> bool {
        self.is_clear(self.rules().blocks_sight, from, to)
    }

    /// Whether no remembered tile between two places blocks shots. About 100 fuel a tile.
    pub fn has_line_of_fire(&self, from: IVec2, to: IVec2) -> bool {
        self.is_clear(self.rules().blocks_shots, from, to)
    }

    fn is_clear(&self, terrains: u32, from: IVec2, to: IVec2) -> bool {
        let known = Known { rules: self.rules(), board: &self.0.board.borrow() };
        legal::is_clear(&known, terrains, pos(from), pos(to))
    }

    /// Whether a rival on a tile would have been in sight as the tick began, cover and all.
    pub fn can_spot(&self, at: IVec2) -> bool {
        let cell = |at: IVec2| at.div_euclid(IVec2::splat(self.rules().cell as i32));
        let is_near = |from| (cell(from) - cell(at)).abs().max_element() <= 1;
        self.sees(at) && self.any_lookout(|from| is_near(from) && self.has_line_of_sight(from, at))
    }
}

impl Robot {
    /// Whether it has a status.
    pub fn has_status(&self, status: StatusId) -> bool {
        self.game.has_status(self.id(), status)
    }

    /// Whether its kind and its statuses let it take an action.
    #[inline]
    pub fn can(&self, action: Op) -> bool {
        self.state.abilities.get().can(action)
    }

    /// Whether its kind and its statuses let it use a verb.
    #[inline]
    pub fn can_use(&self, verb: VerbId) -> bool {
        self.state.abilities.get().can_use(verb)
    }
}
