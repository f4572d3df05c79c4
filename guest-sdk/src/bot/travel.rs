//! Walking a path from tick to tick: digging, planning again, and getting past the fleet.

use glam::IVec2;
use orebit_abi::legal::ensure;
use orebit_abi::{Dir, Op, Reason, Terrain, Tile};

use super::robot::Robot;
use super::route::{Goal, Route, beside};
use super::search::{Search, Way};
use crate::Place;

/// The tiles that a first try at a path may visit. Each try that falls short doubles it.
const FIRST_EFFORT: u32 = 1024;
const MOST_DOUBLINGS: u32 = 6;
/// How many steps ahead a robot notices that its path has become dearer.
const LOOK_AHEAD: usize = 4;
/// A way round someone rejoins the path after so many steps, and may visit so many tiles. A robot
/// that has waited longer than this plans its whole path again.
const DETOUR_STEPS: usize = 4;
const DETOUR_EFFORT: u32 = 12;
const DETOUR_WAITS: u32 = 5;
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
    /// between ticks. Following the path costs about 700 fuel a step. A new goal or an obstacle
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
            route.turn_to(goal);
        }
        route.followed = self.game.tick();
        let mut planned = false;
        while goal.steps_from(self.at()) > 0 {
            let step_points = self.step_points();
            if self.points() < step_points || !self.can(Op::Move) {
                let most_points = self.kind().points.max(self.state.abilities.get().points());
                ensure(most_points >= step_points, Reason::NotAllowed)?;
                self.ready(Op::Move, step_points.min(self.game.rules().mine_points))?;
            }
            route.steps.pop_if(|(at, _)| *at == self.at());
            let ahead = route.steps.last().and_then(|&(next, _)| self.at().dir_to(next));
            let Some(dir) = ahead.filter(|_| planned || self.looks_clear(route, step_points))
            else {
                self.plan(route)?;
                planned = true;
                continue;
            };
            match self.step(dir) {
                Ok(()) => {
                    route.steps.pop();
                    route.waits = 0;
                }
                Err(Reason::Occupied) => self.get_past(route, dir, &mut planned)?,
                Err(reason) => self.dig_through(route, dir, reason)?,
            }
        }
        route.steps.clear();
        route.waits = 0;
        Ok(())
    }

    /// Whether the path ahead is no dearer than when it was planned. Tolls come and go with each
    /// tick. Without them, it is enough to check each tile once, as it comes within `LOOK_AHEAD`.
    /// Bare floor needs no check at all, since a step onto it fails if it has changed.
    #[inline(always)]
    fn looks_clear(&self, route: &Route, step_points: u32) -> bool {
        let ahead = &route.steps[route.steps.len().saturating_sub(LOOK_AHEAD)..];
        if self.game.board().has_tolls {
            return ahead.iter().all(|&step| self.is_as_planned(step));
        }
        ahead[0].1 == step_points || self.is_as_planned(ahead[0])
    }

    #[inline(never)]
    fn is_as_planned(&self, (at, planned): (IVec2, u32)) -> bool {
        let now = self.game.board().map.get(at).and_then(|spot| self.prices().of(spot));
        now.is_some_and(|now| now <= planned)
    }

    /// Answers a step that failed, other than for someone in the way.
    #[inline(never)]
    fn dig_through(&self, route: &mut Route, dir: Dir, reason: Reason) -> Result<(), Reason> {
        let next = self.at().step(dir);
        if !route.steps.last().is_some_and(|&step| self.is_as_planned(step)) {
            route.steps.clear();
            return Ok(());
        }
        ensure(self.game.tile(next).map(Tile::terrain) == Some(Terrain::Rock), reason)?;
        self.mine(next)
    }

    /// Goes round whoever is on the next tile, swaps with it, or waits.
    #[inline(never)]
    fn get_past(&self, route: &mut Route, dir: Dir, planned: &mut bool) -> Result<(), Reason> {
        let next = self.at().step(dir);
        let ally = self.game.robot_at(next);
        let its_next = ally.as_ref().and_then(Robot::next_tile);
        let head_on = its_next == Some(self.at());
        let passing = its_next.is_some() && !head_on && route.waits == 0;
        // One in a queue looks for a way round only now and then.
        let is_due = its_next.is_none() || route.waits % 3 == 2;
        if !head_on && !passing && is_due && !*planned {
            *planned = true;
            let is_patient = route.waits <= DETOUR_WAITS;
            if is_patient && self.make_detour(route) {
                return Ok(());
            }
            // An ally can be swapped with, which is better than a long way round.
            if !is_patient || ally.as_ref().is_none_or(|ally| !ally.can(Op::Move)) {
                return self.plan(route);
            }
        }
        // Two robots sent to one tile would otherwise swap each other off it for ever.
        let settled = next == route.goal.at && !head_on && route.waits < 3;
        // So would two in a queue, if the one behind did not give the other time to move.
        let queuing = its_next.is_some() && !head_on && route.waits < 6;
        if queuing || settled || self.swap(dir).is_err() {
            route.waits += 1;
            return Err(Reason::Occupied);
        }
        if let Some(ally) = ally.filter(|_| its_next.is_some()) {
            // Its path goes on from the tile that it has just left, or from the one it is now on.
            let steps = &mut ally.state.route.borrow_mut().steps;
            if head_on {
                steps.pop();
            } else {
                steps.push((next, ally.step_points()));
            }
        }
        route.steps.pop();
        route.waits = 0;
        Ok(())
    }

    /// A search for a way through the traffic. The longer the robot has waited, the longer the way
    /// round that it will take.
    fn wayfinder(&self, route: &Route) -> Search<'_> {
        self.search().hasty().crowd(3 + 3 * route.waits.min(100))
    }

    /// Plans only the path's next few steps again, and keeps the rest. Says whether it could.
    fn make_detour(&self, route: &mut Route) -> bool {
        if self.cut_other_corner(route) {
            return true;
        }
        let rejoin = route.steps.len().saturating_sub(DETOUR_STEPS);
        let goal = if rejoin == 0 { route.goal } else { route.steps[rejoin].0.into() };
        let old = route.steps.len();
        let way = self.wayfinder(route).effort(DETOUR_EFFORT).way_to(goal, &mut route.steps);
        route.steps.drain(if way == Way::Whole { rejoin..old } else { old..route.steps.len() });
        way == Way::Whole
    }

    /// Where the path's next two steps turn a corner, has it take the other way round, if that is
    /// free and no dearer. It is the commonest detour, and needs no search.
    fn cut_other_corner(&self, route: &mut Route) -> bool {
        let (after, next) = match &mut route.steps[..] {
            [.., (after, _), next] => (*after, next),
            [next] if route.goal.within == 1 => (route.goal.at, next),
            _ => return false,
        };
        let corner = self.at().wrapping_add(after).wrapping_sub(next.0);
        let is_free = self.game.board().map.get(corner).is_some_and(|spot| spot.who == 0);
        let suits = is_free
            && corner.steps_to(self.at()) == 1
            && corner.steps_to(after) == 1
            && self.is_as_planned((corner, self.step_points()));
        if suits {
            *next = (corner, self.step_points());
        }
        suits
    }

    #[inline(never)]
    fn plan(&self, route: &mut Route) -> Result<(), Reason> {
        route.steps.clear();
        ensure(self.game.tick() >= route.no_way_until, Reason::Blocked)?;
        self.game.may_search()?;
        let trip = self.trip_to(route.goal);
        // Only a first plan, since the roads would give the same answer again.
        if let Some(trip) = trip.filter(|_| !std::mem::replace(&mut route.tried_roads, true))
            && self.take_road(trip, route.goal, &mut route.steps)
        {
            let first = route.steps.last().map_or(route.goal.at, |&(at, _)| at);
            if first.steps_to(self.at()) <= 1 || self.make_detour(route) {
                return Ok(());
            }
            route.steps.clear();
        }
        let before = self.game.tiles_searched();
        let search = self.wayfinder(route).effort(FIRST_EFFORT << route.doublings);
        let way = search.way_to(route.goal, &mut route.steps);
        if trip.is_some() {
            self.game.0.roads.borrow_mut().missed += self.game.tiles_searched() - before;
        }
        match way {
            Way::Whole => {}
            Way::Part if route.doublings < MOST_DOUBLINGS || !route.steps.is_empty() => {
                route.doublings = MOST_DOUBLINGS.min(route.doublings + 1);
            }
            _ => {
                route.no_way_until = self.game.tick() + REST_TICKS;
                if self.claimed() == Some(route.goal.at) {
                    self.claim(None);
                    self.game.board().shun(route.goal.at, self.game.tick() + SHUN_TICKS);
                }
                return Err(Reason::Blocked);
            }
        }
        Ok(())
    }

    /// Takes as its path the way to beside a tile that its search has just reached.
    pub(super) fn keep_searched_way(&self, at: IVec2) {
        let Some(field) = self.game.0.spare_field.take() else { return };
        let route = &mut *self.state.route.borrow_mut();
        route.turn_to(beside(at));
        if let Some(back) = field.downhill(at) {
            field.trace(at.step(back), &mut route.steps);
        }
        self.game.0.spare_field.set(Some(field));
    }

    /// The goal that it is on its way to.
    #[inline]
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
