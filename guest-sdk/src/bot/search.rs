//! Searches of the remembered map: A*, the nearest or best tile, and distance fields.

use std::ops::ControlFlow;

use glam::IVec2;
use orebit_abi::{Op, Terrain, Tile};

use super::board::KnownTile;
use super::field::{Field, MAX_STEP_POINTS};
use super::game::Game;
use super::robot::Robot;
use super::route::Goal;
use crate::Place;

/// Entities more steps than this from the start will have moved on by the time it matters.
const CROWD_STEPS: u32 = 3;

/// A tile that a search has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached {
    /// Where it is.
    pub at: IVec2,
    /// The tile as last seen, or `None` if it never was.
    pub tile: Option<Tile>,
    /// The action points to get onto it, digging and tolls included.
    pub cost: u32,
}

impl Reached {
    /// The ore last seen in it, or 0.
    #[inline]
    pub fn ore(&self) -> u32 {
        self.tile.map_or(0, |tile| tile.ore)
    }
}

/// A search of the remembered map, from [`Robot::search`]. It counts action points as that robot
/// would spend them on stepping and digging, goes round walls, bases and nearby entities, and
/// breaks ties at random.
///
/// It costs about 1,000 fuel for each tile that it visits.
///
/// ```
/// use orebit_sdk::prelude::*;
///
/// /// The most ore for the walk, among the 500 nearest tiles.
/// fn vein(bot: &Robot) -> Option<IVec2> {
///     let worth = |tile: Reached| (tile.ore() > 0).then(|| tile.ore() / (tile.cost + 5));
///     bot.search().effort(500).best(worth).map(|tile| tile.at)
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a search does nothing until it is asked for a result"]
pub struct Search<'a> {
    game: &'a Game,
    start: IVec2,
    step: u32,
    /// The hardness that one action wears off. With 0, rock is as wall.
    dig: u32,
    mine_points: u32,
    unknown: Option<u32>,
    crowd: u32,
    effort: u32,
    within: u32,
    /// What A* expects of each step still to go, in halves of a step's points.
    greed: u32,
}

/// How far A* got.
pub(super) enum Way {
    /// To the goal. The tiles are listed last first, without the start.
    Whole(Vec<IVec2>),
    /// To the tile nearest the goal, when its effort ran out.
    Part(Vec<IVec2>),
    /// Everywhere that it could.
    None,
}

impl Robot {
    /// Starts to describe a search from where the robot stands, with its present load.
    pub fn search(&self) -> Search<'_> {
        let kind = self.kind();
        let mine_points = self.game.rules().mine_points;
        Search {
            game: &self.game,
            start: self.at(),
            step: self.step_points().max(1),
            dig: if self.can(Op::Mine) { kind.dig } else { 0 },
            mine_points,
            unknown: Some(1),
            crowd: 4,
            effort: 8192,
            within: u32::MAX,
            greed: 2,
        }
    }
}

impl Search<'_> {
    /// Starts from another tile.
    pub fn from(self, start: IVec2) -> Self {
        Self { start, ..self }
    }

    /// Counts steps as for a robot that is over half loaded.
    pub fn loaded(self) -> Self {
        Self { step: self.game.rules().loaded_move_points.max(1), ..self }
    }

    /// Counts steps as for a robot that is at most half loaded.
    pub fn unloaded(self) -> Self {
        Self { step: self.game.rules().move_points.max(1), ..self }
    }

    /// Keeps to the floor.
    pub fn without_digging(self) -> Self {
        Self { dig: 0, ..self }
    }

    /// Sets the extra points for a tile never seen, or with `None` keeps off them. It starts at 1.
    pub fn unknown(self, points: impl Into<Option<u32>>) -> Self {
        Self { unknown: points.into().map(|points| points.min(MAX_STEP_POINTS)), ..self }
    }

    /// Sets the extra points for a tile near the start with an entity on it. It starts at 4.
    pub fn crowd(self, points: u32) -> Self {
        Self { crowd: points.min(MAX_STEP_POINTS), ..self }
    }

    /// Sets the most tiles to visit, which bounds the fuel. It starts at 8,192.
    pub fn effort(self, tiles: u32) -> Self {
        Self { effort: tiles, ..self }
    }

    /// Leaves out tiles that cost more than so many points to reach.
    pub fn within(self, points: u32) -> Self {
        Self { within: points, ..self }
    }

    /// Makes A* visit far fewer tiles, for a path that may cost up to half as much again.
    pub(super) fn hasty(self) -> Self {
        Self { greed: 3, ..self }
    }

    /// The points to enter a spot, leaving aside entities that can move.
    #[inline(always)]
    pub(super) fn points(&self, spot: &KnownTile) -> Option<u32> {
        let extra = match spot.tile.terrain() {
            _ if spot.fixed => return None,
            Terrain::Floor if spot.known => 0,
            Terrain::Floor => self.unknown?,
            Terrain::Rock if self.dig > 0 => {
                u32::from(spot.tile.hardness).max(1).div_ceil(self.dig) * self.mine_points
            }
            _ => return None,
        };
        Some(self.step + extra + u32::from(spot.toll))
    }

    /// Visits tiles in order of their cost plus `estimate`. Says whether it ran out of effort.
    #[inline(always)]
    fn spread(
        &self,
        field: &mut Field,
        estimate: impl Fn(IVec2) -> u32,
        mut visit: impl FnMut(IVec2, u32) -> ControlFlow<()>,
    ) -> bool {
        // Whichever way is tried first wins ties, so each search draws its own order.
        let ways =
            self.game.rng().dirs().map(|dir| (dir, IVec2::from(dir.offset()), dir.opposite()));
        // Copies, which the compiler knows that no write to the field can change.
        let this = *self;
        let shape = self.game.board().map.shape;
        let mut visited = 0;
        while visited < this.effort {
            let Some((at, cost, came)) = field.take() else { break };
            visited += 1;
            if visit(at, cost).is_break() {
                break;
            }
            let board = this.game.0.board.borrow();
            for &(dir, offset, back) in &ways {
                if came == Some(dir) {
                    continue;
                }
                let next = at + offset;
                let Some(address) = shape.address(next) else { continue };
                let mark = field.claim(address, next);
                let known = field.known_cost(mark);
                // About half the neighbours have a way already that no step from here can beat.
                if known <= cost + this.step {
                    continue;
                }
                let spot = board.map.at(address);
                let Some(mut points) = this.points(spot) else { continue };
                if spot.who != 0 && next.steps_to(this.start) <= CROWD_STEPS {
                    points += this.crowd;
                }
                let cost = cost + points.min(MAX_STEP_POINTS);
                if cost < known && cost <= this.within {
                    field.offer(mark, next, cost, cost + estimate(next), Some(back));
                }
            }
        }
        self.game.count_searched(visited);
        visited == self.effort
    }

    /// Lends out the game's working memory, holding only the start.
    fn with_field<T>(&self, rank: u32, work: impl FnOnce(&mut Field) -> T) -> T {
        let mut field =
            self.game.0.spare_field.take().unwrap_or_else(|| Field::new(self.game.size()));
        field.restart(rank);
        field.start_from(self.start, rank);
        let result = work(&mut field);
        self.game.0.spare_field.set(Some(field));
        result
    }

    /// Shows `visit` each tile, cheapest first and from the start itself, until it breaks.
    pub fn each(self, mut visit: impl FnMut(Reached) -> ControlFlow<()>) {
        self.flood(&mut visit);
    }

    /// Not generic, so that a module holds one copy however many searches it makes.
    /// Says whether it ran out of effort.
    pub(super) fn flood(&self, visit: &mut dyn FnMut(Reached) -> ControlFlow<()>) -> bool {
        let visit = |at, cost| visit(Reached { at, tile: self.game.tile(at), cost });
        self.with_field(0, |field| self.spread(field, |_| 0, visit))
    }

    /// The cheapest tile to reach that suits.
    pub fn nearest(self, mut suits: impl FnMut(Reached) -> bool) -> Option<Reached> {
        let mut found = None;
        self.each(|tile| {
            found = suits(tile).then_some(tile);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// The tile of the highest worth, and the cheapest to reach among equals. It visits all that
    /// it may, so bound it with [`effort`](Self::effort) or [`within`](Self::within).
    pub fn best<W: Ord>(self, mut worth: impl FnMut(Reached) -> Option<W>) -> Option<Reached> {
        let mut found = None;
        let mut most = None;
        self.each(|tile| {
            let worth = worth(tile);
            if worth > most {
                found = Some(tile);
                most = worth;
            }
            ControlFlow::Continue(())
        });
        found
    }

    /// The cheapest path to a goal, by A*: every tile after the start.
    pub fn path_to(self, goal: impl Into<Goal>) -> Option<Vec<IVec2>> {
        let Way::Whole(mut tiles) = self.way_to(goal.into()) else { return None };
        tiles.reverse();
        Some(tiles)
    }

    pub(super) fn way_to(&self, goal: Goal) -> Way {
        // The plain cases of no way, which would otherwise take the whole effort to find out.
        let inside = goal.at.clamp(IVec2::ZERO, self.game.size() - 1);
        let shut = |at| self.game.board().map.get(at).and_then(|spot| self.points(spot)).is_none();
        let Some(within) = goal.within.checked_sub(inside.steps_to(goal.at)) else {
            return Way::None;
        };
        if within == 0 && inside != self.start && shut(inside) {
            return Way::None;
        }
        let goal = Goal { at: inside, within };
        let estimate = |at| goal.steps_from(at).saturating_mul(self.step * self.greed) / 2;
        self.with_field(estimate(self.start), |field| {
            let mut nearest = (u32::MAX, self.start);
            let tired = self.spread(field, estimate, |at, _| {
                let steps = goal.steps_from(at);
                if steps < nearest.0 {
                    nearest = (steps, at);
                }
                if steps == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let tiles = field.path(nearest.1).take_while(|&at| at != self.start).collect();
            match nearest.0 {
                0 => Way::Whole(tiles),
                _ if tired => Way::Part(tiles),
                _ => Way::None,
            }
        })
    }

    /// The cost of every tile from the nearest of the sources, in place of the start. Entities
    /// that can move are left out. The field also costs 12 bytes of memory a tile, and 20 more
    /// for each tile visited.
    pub fn field(self, sources: impl IntoIterator<Item = IVec2>) -> Field {
        let mut field = Field::new(self.game.size());
        field.restart(0);
        let mut sources: Vec<_> = sources.into_iter().collect();
        self.game.rng().shuffle(&mut sources);
        sources.into_iter().for_each(|at| field.start_from(at, 0));
        self.crowd(0).fill(&mut field);
        field
    }

    fn fill(&self, field: &mut Field) {
        self.spread(field, |_| 0, |_, _| ControlFlow::Continue(()));
    }
}
