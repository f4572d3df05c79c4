//! How a creature picks its next step: wandering, fleeing and three ways to follow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;
use orebit_abi::{Dir, Node, Terrain};

use super::body::best;
use super::{Creature, Pursuit};
use crate::Place;
use crate::level::Entity;

/// How far a creature knows the ground, on each axis. It bounds the cost of a search.
const REACH: i32 = 7;
const SIDE: i32 = 2 * REACH + 1;
const AREA: usize = (SIDE * SIDE) as usize;

/// The most places kept of a trail.
const TRAIL_PLACES: usize = 32;
/// How far a goal can move before a detour to it is planned afresh.
const STALE_STEPS: u32 = 2;

impl Creature<'_> {
    /// A place's index in the square of ground around the creature.
    fn index(&self, at: IVec2) -> Option<usize> {
        let local = at.wrapping_sub(self.body.at - REACH).as_uvec2();
        (local.max_element() < SIDE as u32).then(|| (local.y * SIDE as u32 + local.x) as usize)
    }

    fn is_floor(&self, at: IVec2) -> bool {
        let read = || self.world.grid.read(self.body.at - REACH, IVec2::splat(SIDE));
        self.index(at).is_some_and(|i| self.ground.get_or_init(read)[i].terrain() == Terrain::Floor)
    }

    /// Whether a place within 7 tiles is floor, with no solid entity on it that the creature senses.
    pub fn is_free(&self, at: IVec2) -> bool {
        self.is_floor(at)
            && !self.nearby().iter().any(|other| other.at == at && self.kind_of(other).solid)
    }

    /// Steps one tile.
    pub fn step(&mut self, dir: Dir) {
        self.memory.heading = Some(dir);
        self.world.attempt(|| self.world.order(Node::go(self.body.id, dir)));
    }

    /// The directions that it can step in, each with where it leads.
    fn ways(&self) -> impl Iterator<Item = (Dir, IVec2)> {
        let ways = Dir::ALL.iter().map(|&dir| (dir, self.body.at.step(dir)));
        ways.filter(|&(_, to)| self.is_free(to))
    }

    /// Takes a step drawn by the `stroll` judge. It searches for no path.
    pub fn wander(&mut self) {
        let judge = self.species.judges.stroll;
        let shares: Vec<_> = self.ways().map(|(dir, to)| (dir, judge(self, to))).collect();
        let total = shares.iter().map(|&(_, share)| share).fold(0, u32::saturating_add);
        let mut draw = self.rng.below(total);
        for (dir, share) in shares {
            if draw < share {
                return self.step(dir);
            }
            draw -= share;
        }
    }

    /// Takes the step away from `threat` that the `danger` judge likes best. Cornered, it strikes.
    pub fn flee(&mut self, threat: &Entity) {
        let judge = self.species.judges.danger;
        let gap = threat.at.steps_to(self.body.at);
        let away = self.ways().filter(|&(_, to)| threat.at.steps_to(to) > gap);
        let rated = away.map(|(dir, to)| (judge(self, to).saturating_neg(), dir)).collect();
        match best(self.rng, rated) {
            Some(dir) => self.step(dir),
            None if self.species.personality.aggression > 0 => _ = self.attack(threat),
            None => {}
        }
    }

    /// Takes a step after `target`, by its species' [`Pursuit`].
    pub fn pursue(&mut self, target: &Entity) {
        let here = self.body.at;
        let memory = &mut *self.memory;
        let goal = match self.species.pursuit {
            Pursuit::Line => target.at,
            Pursuit::InStep => target.at + *memory.offset.get_or_insert(here - target.at),
            Pursuit::Trail => {
                let trail = &mut memory.trail;
                if trail.back() != Some(&target.at) {
                    trail.push_back(target.at);
                }
                let passed = trail.iter().rposition(|&at| at == here).map_or(0, |last| last + 1);
                trail.drain(..passed.max(trail.len().saturating_sub(TRAIL_PLACES)));
                trail.front().copied().unwrap_or(target.at)
            }
        };
        if !self.approach(goal) {
            // Something stands on that part of the trail.
            self.memory.trail.pop_front();
        }
    }

    /// Takes a step towards `goal`: straight if it can, or else round the obstacle by A*. Says
    /// whether it found one.
    pub fn approach(&mut self, goal: IVec2) -> bool {
        let here = self.body.at;
        self.memory.detour.pop_if(|next| *next == here);
        let holds = self.memory.detour_goal.steps_to(goal) <= STALE_STEPS;
        let onward = self.memory.detour.last().filter(|&&next| holds && self.is_free(next));
        let dir = onward.and_then(|&next| here.dir_to(next)).or_else(|| {
            self.memory.detour.clear();
            // Closing the longer gap first keeps it near the straight line.
            let nearer = self.ways().filter(|&(_, to)| to.steps_to(goal) < here.steps_to(goal));
            let gap = |to: IVec2| to.as_i64vec2().distance_squared(goal.as_i64vec2());
            let rated = nearer.map(|(dir, to)| (-gap(to), dir)).collect();
            best(self.rng, rated).or_else(|| {
                self.memory.detour = self.search(goal);
                self.memory.detour_goal = goal;
                here.dir_to(*self.memory.detour.last()?)
            })
        });
        dir.map(|dir| self.step(dir)).is_some()
    }

    /// The shortest way to the place nearest `goal` that it can reach, last step first.
    fn search(&mut self, goal: IVec2) -> Vec<IVec2> {
        let start = self.body.at;
        if start.steps_to(goal) <= 1 {
            return Vec::new();
        }
        // For each place, the fewest steps found to it, and the last of them.
        let mut found = [(u32::MAX, Dir::North); AREA];
        found[AREA / 2].0 = 0;
        for other in self.nearby().iter().filter(|other| self.kind_of(other).solid) {
            if let Some(index) = self.index(other.at) {
                found[index].0 = 0;
            }
        }
        // Equal ways are taken in the order found, which is drawn by lot and not by compass.
        let dirs = self.rng.dirs();
        let mut places = vec![(start, 0)];
        let mut nearest = start;
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, number))) = open.pop() {
            let (at, steps) = places[number];
            if at.steps_to(goal) < nearest.steps_to(goal) {
                nearest = at;
            }
            if at.steps_to(goal) <= 1 {
                break;
            }
            for dir in dirs {
                let next = at.step(dir);
                if let Some(index) = self.index(next)
                    && steps + 1 < found[index].0
                    && self.is_floor(next)
                {
                    found[index] = (steps + 1, dir);
                    open.push(Reverse((
                        next.steps_to(goal).saturating_add(steps + 1),
                        places.len(),
                    )));
                    places.push((next, steps + 1));
                }
            }
        }
        let back = |&at: &IVec2| Some(at.step(found[self.index(at)?].1.opposite()));
        std::iter::successors(Some(nearest), back).take_while(|&at| at != start).collect()
    }
}
