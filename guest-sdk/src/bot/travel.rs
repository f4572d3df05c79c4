//! Walking a path from tick to tick: digging, planning again, and getting past the fleet.

use glam::IVec2;
use orebit_abi::legal::ensure;
use orebit_abi::{Dir, Op, Reason, Terrain};

use super::robot::Robot;
use super::route::{Goal, Route};
use super::search::Way;
use crate::Place;

/// The tiles that a first try at a path may visit. Each try that falls short doubles it.
const FIRST_EFFORT: u32 = 1024;
const MOST_DOUBLINGS: u32 = 6;
/// How many steps ahead a robot notices that its path has become dearer.
const LOOK_AHEAD: usize = 4;
/// How long a goal with no way to it is left alone.
const REST_TICKS: u64 = 4;
/// How long the fleet keeps off a claim with no way to it.
const SHUN_TICKS: u64 = 64;

impl Robot {
    /// Spends this tick's points on getting to a goal, and succeeds once there. On the way it
    /// fails with `NoPoints`, or with `Occupied` while it waits for someone to pass, so `?` holds
    /// back whatever should happen on arrival. `Blocked` means that there is no way.
    ///
    /// It digs where that is quicker, goes round or swaps with the fleet, and keeps its path
    /// between ticks. Following the path costs about 1,700 fuel a step. A new goal or an obstacle
    /// costs an A* [`Search`](crate::Search), which gives up the very best path for speed. Once the
    /// tick's searches have burned about a third of the budget, it waits for the next tick.
    ///
    /// ```
    /// use orebit_sdk::prelude::*;
    ///
    /// fn work(bot: &Robot, vein: IVec2) -> Result<(), Reason> {
    ///     bot.head_for(beside(vein))?;
    ///     bot.mine(vein)
    /// }
    /// ```
    pub fn head_for(&self, goal: impl Into<Goal>) -> Result<(), Reason> {
        self.follow(goal.into())
    }

    fn follow(&self, goal: Goal) -> Result<(), Reason> {
        ensure(self.is_alive(), Reason::NoActor)?;
        let route = &mut *self.state.route.borrow_mut();
        if route.goal != goal {
            *route = Route { goal, waits: route.waits, ..Route::default() };
        }
        route.followed = self.game.tick();
        let mut planned = false;
        while goal.steps_from(self.at()) > 0 {
            let most_points = self.kind().points.max(self.state.abilities.get().points());
            ensure(most_points >= self.step_points(), Reason::NotAllowed)?;
            self.ready(Op::Move, self.step_points().min(self.game.rules().mine_points))?;
            let Some(dir) = self.next_dir(route) else {
                self.plan(route)?;
                planned = true;
                continue;
            };
            let next = self.at().step(dir);
            if self.game.tile(next).is_some_and(|tile| tile.terrain() == Terrain::Rock) {
                self.mine(next)?;
                continue;
            }
            match self.go(dir) {
                Err(Reason::Occupied) => {}
                moved => {
                    moved?;
                    route.waits = 0;
                    continue;
                }
            }
            let ally = self.game.robot_at(next);
            let its_next = ally.as_ref().and_then(Robot::next_tile);
            let head_on = its_next == Some(self.at());
            let passing = its_next.is_some() && !head_on && route.waits == 0;
            if !head_on && !passing && !planned {
                route.steps.clear();
                continue;
            }
            // Two robots sent to one tile would otherwise swap each other off it for ever.
            let settled = next == goal.at && !head_on && route.waits < 3;
            // So would two in a queue, if the one behind did not give the other time to move.
            let queuing = its_next.is_some() && !head_on && route.waits < 6;
            if queuing || settled || self.swap(dir).is_err() {
                route.waits += 1;
                return Err(Reason::Occupied);
            }
            route.waits = 0;
        }
        route.steps.clear();
        route.waits = 0;
        Ok(())
    }

    /// The way to the path's next tile, unless the path needs planning again.
    fn next_dir(&self, route: &mut Route) -> Option<Dir> {
        route.steps.pop_if(|(at, _)| *at == self.at());
        let search = self.search();
        let board = self.game.board();
        let as_planned = |&(at, planned): &(IVec2, u32)| {
            board.map.get(at).and_then(|spot| search.points(spot)).is_some_and(|now| now <= planned)
        };
        let sound = route.steps.iter().rev().take(LOOK_AHEAD).all(as_planned);
        self.at().dir_to(route.steps.last()?.0).filter(|_| sound)
    }

    fn plan(&self, route: &mut Route) -> Result<(), Reason> {
        route.steps.clear();
        ensure(self.game.tick() >= route.no_way_until, Reason::Blocked)?;
        self.game.may_search()?;
        // The longer it has waited, the longer the way round that it will take.
        let search = self.search().hasty().crowd(3 + 3 * route.waits.min(100));
        let tiles = match search.effort(FIRST_EFFORT << route.doublings).way_to(route.goal) {
            Way::Whole(tiles) => tiles,
            Way::Part(tiles) if route.doublings < MOST_DOUBLINGS || !tiles.is_empty() => {
                route.doublings = MOST_DOUBLINGS.min(route.doublings + 1);
                tiles
            }
            _ => {
                route.no_way_until = self.game.tick() + REST_TICKS;
                if self.claimed() == Some(route.goal.at) {
                    self.claim(None);
                    self.game.board().shun(route.goal.at, self.game.tick() + SHUN_TICKS);
                }
                return Err(Reason::Blocked);
            }
        };
        let board = self.game.board();
        let points = |at| board.map.get(at).and_then(|spot| search.points(spot)).unwrap_or(0);
        route.steps.extend(tiles.into_iter().map(|at| (at, points(at))));
        Ok(())
    }

    /// The goal that it is on its way to.
    pub(super) fn bound_for(&self) -> Option<Goal> {
        self.next_tile().map(|_| self.state.route.borrow().goal)
    }

    /// The tile that it means to step onto next, if it is on its way somewhere.
    fn next_tile(&self) -> Option<IVec2> {
        let route = self.state.route.borrow();
        let ahead = route.steps.iter().rev().map(|&(at, _)| at).find(|&at| at != self.at());
        ahead.filter(|_| route.followed + 1 >= self.game.tick())
    }

    /// Where it stands, and then the rest of the path that [`head_for`](Self::head_for) last
    /// chose, as [`draw::path`](crate::draw::path) takes them. It costs a copy of the path.
    pub fn route(&self) -> Vec<IVec2> {
        let route = self.state.route.borrow();
        let ahead = route.steps.iter().rev().map(|&(at, _)| at).filter(|&at| at != self.at());
        [self.at()].into_iter().chain(ahead).collect()
    }
}
