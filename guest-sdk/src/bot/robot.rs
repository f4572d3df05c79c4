//! A handle to one of the player's entities, and how the game hands them out.

use std::fmt;
use std::rc::Rc;

use glam::IVec2;
use orebit_abi::{EntityId, Kind};

use super::board::RobotState;
use super::entity::Entity;
use super::game::Game;
use crate::Place;

/// One of the player's bots or bases. The handle stays good from tick to tick, and a clone is
/// another handle to the same entity.
///
/// An action is checked at once against the rules and the orders already given in this tick. If
/// it cannot work, it returns the [`Reason`](orebit_abi::Reason) and nothing is sent. If it can,
/// the robot reads as though it had happened. It may still fail when a rival gets there first:
/// [`Game::failures`] then says so on the next tick.
///
/// | | Within this tick | In a task, over many ticks |
/// |---|---|---|
/// | Move | [`go`](Self::go), [`swap`](Self::swap), [`head_for`](Self::head_for), [`explore`](Self::explore) | [`walk_to`](Self::walk_to) |
/// | Mine | [`mine`](Self::mine), [`mine_nearby`](Self::mine_nearby), [`gather`](Self::gather) | [`mine_until_full`](Self::mine_until_full), [`mine_down_to`](Self::mine_down_to) |
/// | Hand over | [`transfer`](Self::transfer), [`give`](Self::give), [`deliver`](Self::deliver) | [`bank_cargo`](Self::bank_cargo) |
/// | Other | [`attack`](Self::attack), [`build`](Self::build), [`build_at`](Self::build_at), [`act`](Self::act) | [`keep_trying`](Self::keep_trying) |
///
/// Reading costs a few dozen fuel, and a plain action about 800.
#[derive(Clone)]
pub struct Robot {
    pub(super) game: Game,
    pub(super) state: Rc<RobotState>,
}

impl Robot {
    fn new(game: &Game, robot: &Rc<RobotState>) -> Self {
        Self { game: game.clone(), state: robot.clone() }
    }

    /// The game that it is in.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// A copy of all that is known of it.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.state.entity.get()
    }

    /// Its id, for life.
    #[inline]
    pub fn id(&self) -> EntityId {
        self.entity().id
    }

    /// Its kind's numbers.
    #[inline]
    pub fn kind(&self) -> &Kind {
        self.game.kind(self.entity().kind)
    }

    /// Whether it lives. A dead robot reads as it last did, and all its actions fail.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.state.alive.get()
    }

    /// Where it stands.
    #[inline]
    pub fn at(&self) -> IVec2 {
        self.entity().at
    }

    /// The damage that it can still take.
    #[inline]
    pub fn health(&self) -> u32 {
        self.entity().health
    }

    /// The ore that it carries.
    #[inline]
    pub fn cargo(&self) -> u32 {
        self.entity().cargo
    }

    /// How much more ore it can carry.
    #[inline]
    pub fn room(&self) -> u32 {
        self.kind().cargo.saturating_sub(self.cargo())
    }

    /// Whether it has no room for more ore.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.room() == 0
    }

    /// The action points that it has left in this tick.
    #[inline]
    pub fn points(&self) -> u32 {
        self.state.turn.get().points
    }

    /// The action points that a step costs it with its present load.
    #[inline]
    pub fn step_points(&self) -> u32 {
        self.game.rules().step_points(self.kind(), self.cargo())
    }

    /// The player's base that is fewest steps away on open ground. About 150 fuel a base.
    pub fn nearest_base(&self) -> Option<Robot> {
        self.game.bases().min_by_key(|base| base.at().steps_to(self.at()))
    }

    /// Marks a tile as this robot's, or none, so that the rest of the fleet can choose others. A
    /// robot has one claim, which ends with its life or when it finds no way there. The rules know
    /// nothing of claims.
    pub fn claim(&self, at: impl Into<Option<IVec2>>) {
        let at = at.into().filter(|_| self.is_alive());
        self.game.board().claim(&self.state, at);
    }

    /// The tile that it has claimed.
    pub fn claimed(&self) -> Option<IVec2> {
        self.state.claim.get()
    }

    /// Whether another of the player's robots has claimed a tile, or lately found no way to it.
    #[inline]
    pub fn is_taken(&self, at: IVec2) -> bool {
        let own = u8::from(self.claimed() == Some(at));
        self.game.board().map.get(at).is_some_and(|spot| spot.claims > own)
    }
}

impl Game {
    /// Everything that this player owns, in a steady order. About 100 fuel an entity.
    pub fn fleet(&self) -> impl Iterator<Item = Robot> + use<> {
        self.fleet_where(|_| true)
    }

    /// This player's bots, in a steady order. About 100 fuel for each entity of the player's.
    pub fn bots(&self) -> impl Iterator<Item = Robot> + use<> {
        self.fleet_where(|kind| kind.unit)
    }

    /// This player's bases: all that bank ore, in a steady order. About 100 fuel each.
    pub fn bases(&self) -> impl Iterator<Item = Robot> + use<> {
        let game = self.clone();
        (0..).map_while(move |index| {
            let board = game.board();
            Some(Robot::new(&game, &board.fleet[*board.bases.get(index)?]))
        })
    }

    fn fleet_where<F: Fn(&Kind) -> bool>(&self, keep: F) -> impl Iterator<Item = Robot> + use<F> {
        let game = self.clone();
        let mut next = 0;
        std::iter::from_fn(move || {
            let board = game.board();
            loop {
                let robot = board.fleet.get(next)?;
                next += 1;
                if keep(game.kind(robot.entity.get().kind)) {
                    return Some(Robot::new(&game, robot));
                }
            }
        })
    }

    /// One of this player's living entities. About 15 fuel for each entity of the player's.
    pub fn robot(&self, id: EntityId) -> Option<Robot> {
        let board = self.board();
        let robot = board.fleet.iter().find(|robot| robot.entity.get().id == id)?;
        Some(Robot::new(self, robot))
    }

    /// This player's solid entity on a tile.
    pub fn robot_at(&self, at: IVec2) -> Option<Robot> {
        self.board().own_at(at).map(|robot| Robot::new(self, robot))
    }
}

impl PartialEq for Robot {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Robot {}

impl fmt::Debug for Robot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entity().fmt(f)
    }
}

/// Its kind and place, as in `bot at (3, 4)`.
impl fmt::Display for Robot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at ({}, {})", self.kind().name, self.at().x, self.at().y)
    }
}
