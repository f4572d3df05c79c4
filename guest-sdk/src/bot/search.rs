//! Searches of the remembered map: A*, the nearest or best tile, and distance fields.

use std::ops::ControlFlow;

use glam::IVec2;
use orebit_abi::{Op, Tile};

use super::field::Field;
use super::frontier::MAX_STEP_POINTS;
use super::game::Game;
use super::robot::Robot;
use super::route::Goal;
use super::spread::{Prices, Spread, Target};
use crate::Place;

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
/// It costs about 300 fuel for each tile that it visits, and [`path_to`](Self::path_to) about 550.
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
    prices: Prices,
    crowd: u32,
    effort: u32,
    within: u32,
    /// What A* expects of each step still to go, in halves of a step's points.
    greed: u32,
}

/// How far A* got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// To the goal.
    Whole,
    /// To the tile nearest the goal, when its effort ran out.
    Part,
    /// Everywhere that it could.
    None,
}

impl Robot {
    /// Starts to describe a search from where the robot stands, with its present load.
    #[inline]
    pub fn search(&self) -> Search<'_> {
        Search {
            game: &self.game,
            start: self.at(),
            prices: self.prices(),
            crowd: 4,
            effort: 8192,
            within: u32::MAX,
            greed: 2,
        }
    }

    #[inline(always)]
    pub(super) fn prices(&self) -> Prices {
        Prices {
            step: self.step_points().max(1),
            dig: if self.can(Op::Mine) { self.kind().dig } else { 0 },
            mine: self.game.rules().mine_points,
            unknown: Some(1),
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
        let step = self.game.rules().loaded_move_points.max(1);
        Self { prices: Prices { step, ..self.prices }, ..self }
    }

    /// Counts steps as for a robot that is at most half loaded.
    pub fn unloaded(self) -> Self {
        let step = self.game.rules().move_points.max(1);
        Self { prices: Prices { step, ..self.prices }, ..self }
    }

    /// Keeps to the floor.
    pub fn without_digging(self) -> Self {
        Self { prices: Prices { dig: 0, ..self.prices }, ..self }
    }

    /// Sets the extra points for a tile never seen, or with `None` keeps off them. It starts at 1.
    pub fn unknown(self, points: impl Into<Option<u32>>) -> Self {
        let unknown = points.into().map(|points| points.min(MAX_STEP_POINTS));
        Self { prices: Prices { unknown, ..self.prices }, ..self }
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

    #[inline(always)]
    fn spread(&self) -> Spread<'_> {
        let &Self { game, start, prices, crowd, effort, within, .. } = self;
        Spread { game, start, prices, crowd, effort, within }
    }

    /// Lends out the game's working memory, blank.
    #[inline(always)]
    fn with_field<T>(&self, work: impl FnOnce(&mut Field) -> T) -> T {
        let spare = self.game.0.spare_field.take();
        let mut field = spare.unwrap_or_else(|| Field::new(self.game.size()).into());
        field.restart();
        let result = work(&mut field);
        self.game.0.spare_field.set(Some(field));
        result
    }

    /// Shows `visit` each tile, cheapest first and from the start itself, until it breaks.
    pub fn each(self, visit: impl FnMut(Reached) -> ControlFlow<()>) {
        self.flood(visit);
    }

    /// Says whether it ran out of effort.
    #[inline(always)]
    pub(super) fn flood(&self, visit: impl FnMut(Reached) -> ControlFlow<()>) -> bool {
        self.with_field(|field| self.spread().run(field, &[self.start], (), visit))
    }

    /// The cheapest tile to reach that suits.
    pub fn nearest(self, mut suits: impl FnMut(Reached) -> bool) -> Option<Reached> {
        let mut found = None;
        self.each(|tile| {
            if !suits(tile) {
                return ControlFlow::Continue(());
            }
            found = Some(tile);
            ControlFlow::Break(())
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
        let mut steps = Vec::new();
        let way = self.way_to(goal.into(), &mut steps);
        (way == Way::Whole).then(|| steps.iter().rev().map(|&(at, _)| at).collect())
    }

    /// Adds the way's tiles to `steps`, last first and without the start, each with its points.
    pub(super) fn way_to(&self, goal: Goal, steps: &mut Vec<(IVec2, u32)>) -> Way {
        // The plain cases of no way, which would otherwise take the whole effort to find out.
        let inside = goal.at.clamp(IVec2::ZERO, self.game.size() - 1);
        let shut = |at| self.game.board().map.get(at).and_then(|it| self.prices.of(it)).is_none();
        let Some(within) = goal.within.checked_sub(inside.steps_to(goal.at)) else {
            return Way::None;
        };
        if within == 0 && inside != self.start && shut(inside) {
            return Way::None;
        }
        let goal = Goal { at: inside, within };
        let target = Target { goal, halves: self.prices.step * self.greed };
        self.with_field(|field| {
            let mut nearest = (u32::MAX, self.start);
            let tired = self.spread().run(field, &[self.start], target, |tile| {
                let steps = target.steps_from(tile.at);
                if steps < nearest.0 {
                    nearest = (steps, tile.at);
                }
                if steps == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let way = match nearest.0 {
                0 => Way::Whole,
                _ if tired => Way::Part,
                _ => return Way::None,
            };
            field.trace(nearest.1, steps);
            way
        })
    }

    /// The cost of every tile from the nearest of the sources, in place of the start. Entities
    /// that can move are left out. The field also costs 8 bytes of memory a tile.
    pub fn field(self, sources: impl IntoIterator<Item = IVec2>) -> Field {
        self.crowd(0).fill(sources.into_iter().collect())
    }

    fn fill(&self, mut sources: Vec<IVec2>) -> Field {
        let mut field = Field::new(self.game.size());
        self.game.rng().shuffle(&mut sources);
        self.spread().run(&mut field, &sources, (), |_| ControlFlow::Continue(()));
        field
    }
}
