//! Where a robot is going, and by which way.

use glam::IVec2;

use crate::Place;

/// Where a walk ends. A place converts into the goal of standing on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// The place.
    pub at: IVec2,
    /// How many steps short of it will do.
    pub within: u32,
}

/// The goal of standing on a tile or next to it: near enough to mine it, or to hand ore to it.
pub fn beside(at: IVec2) -> Goal {
    Goal { at, within: 1 }
}

impl From<IVec2> for Goal {
    fn from(at: IVec2) -> Self {
        Self { at, within: 0 }
    }
}

impl Goal {
    /// The goal of coming within so many steps of a place.
    #[inline]
    pub const fn near(at: IVec2, within: u32) -> Self {
        Self { at, within }
    }

    /// The steps still to go from a place, on open ground.
    #[inline]
    pub fn steps_from(self, at: IVec2) -> u32 {
        at.steps_to(self.at).saturating_sub(self.within)
    }
}

/// A robot's path, kept between ticks.
#[derive(Debug, Default)]
pub(super) struct Route {
    pub goal: Goal,
    /// The tiles to come, last first, each with the points that it was expected to cost.
    pub steps: Vec<(IVec2, u32)>,
    pub doublings: u32,
    pub no_way_until: u64,
    /// Whether the roads have been asked for the way.
    pub tried_roads: bool,
    /// The latest tick on which the robot was following it.
    pub followed: u64,
    /// How many times in a row the robot has found its next tile taken.
    pub waits: u32,
}

impl Route {
    /// Starts afresh for another goal. The steps keep their memory.
    pub fn turn_to(&mut self, goal: Goal) {
        self.goal = goal;
        self.steps.clear();
        self.doublings = 0;
        self.no_way_until = 0;
        self.tried_roads = false;
    }
}
