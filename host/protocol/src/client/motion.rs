//! Where to draw entities between ticks. Ticks arrive in fits and starts, and are shown evenly.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use orebit_core::abi::{EntityId, EntityRecord, Pos};

/// Up to this many ticks behind, the picture runs at the world's pace, which evens out jitter.
const JITTER_TICKS: f64 = 2.0;
/// Each further tick of lag makes it run this much faster.
const SPEED_UP_PER_TICK: f64 = 0.5;
/// Further behind than this, it jumps.
const MAX_LAG: usize = 40;
/// A longer move in one tick is a teleport, and is not drawn as a slide.
const MAX_SLIDE_TILES: u32 = 8;
/// A predicted entity covers this part of the way to its place in a second, and at least a tile.
const STEER_RATE: f64 = 15.0;
/// Further from its place than this, it was teleported.
const MAX_STEER_TILES: f64 = 32.0;

type Point = [f64; 2];

/// An entity, and where to draw it now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shown {
    /// The entity, at its confirmed place or its predicted one.
    pub entity: EntityRecord,
    /// Its column and row on the screen, which trail that place.
    pub at: [f64; 2],
}

#[derive(Debug, Default)]
pub(super) struct Motion {
    /// For each tick that has not been shown whole, oldest first: where those that moved began it.
    ticks: VecDeque<BTreeMap<EntityId, Pos>>,
    /// How much of the oldest has been shown, from 0 to 1.
    part: f64,
    /// The entities that are drawn by prediction, and where.
    steered: BTreeMap<EntityId, Point>,
    drawn_at: Option<Duration>,
}

impl Motion {
    pub fn push(&mut self, starts: BTreeMap<EntityId, Pos>) {
        self.ticks.push_back(starts);
        if self.ticks.len() > MAX_LAG {
            self.ticks.drain(..self.ticks.len() - 1);
            self.part = 0.0;
        }
    }

    /// How many ticks the picture is behind the latest.
    pub fn lag(&self) -> f64 {
        self.ticks.len() as f64 - self.part
    }

    /// Moves the picture on to `now`, in a world of `rate` ticks a second.
    pub fn draw<'a>(
        &mut self,
        now: Duration,
        rate: u32,
        entities: impl Iterator<Item = &'a EntityRecord>,
        predicted: &BTreeMap<EntityId, Pos>,
    ) -> Vec<Shown> {
        let Some(last) = self.drawn_at.replace(now) else {
            // The first picture has nothing to follow on from.
            self.ticks.clear();
            return self.draw(now, rate, entities, predicted);
        };
        let seconds = now.saturating_sub(last).as_secs_f64();
        let speed = 1.0 + SPEED_UP_PER_TICK * (self.lag() - JITTER_TICKS).max(0.0);
        self.part += seconds * f64::from(rate) * speed;
        let whole = (self.part as usize).min(self.ticks.len());
        self.ticks.drain(..whole);
        self.part = if self.ticks.is_empty() { 0.0 } else { self.part - whole as f64 };

        let steered = std::mem::take(&mut self.steered);
        let show = |entity: &EntityRecord| {
            let trailing = self.trailing(entity);
            let goal = predicted.get(&entity.id);
            let entity = EntityRecord { at: goal.copied().unwrap_or(entity.at), ..*entity };
            let Some(from) = steered.get(&entity.id).copied().or(goal.map(|_| trailing)) else {
                return Shown { entity, at: trailing };
            };
            let at = steer(from, point(entity.at), seconds);
            // It is handed back only where the two agree, or it would jump.
            if goal.is_some() || at != trailing {
                self.steered.insert(entity.id, at);
            }
            Shown { entity, at }
        };
        entities.map(show).collect()
    }

    /// Where an entity was, at the moment that the picture has reached.
    fn trailing(&self, entity: &EntityRecord) -> Point {
        let start_of = |tick: usize| {
            let mut later = self.ticks.iter().skip(tick);
            later.find_map(|starts| starts.get(&entity.id).copied()).unwrap_or(entity.at)
        };
        let from = start_of(0);
        let to = start_of(1);
        let part = if from.distance(to) > MAX_SLIDE_TILES { 1.0 } else { self.part };
        between(point(from), point(to), part)
    }
}

fn point(at: Pos) -> Point {
    [at.x.into(), at.y.into()]
}

fn between(from: Point, to: Point, part: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
}

fn steer(from: Point, to: Point, seconds: f64) -> Point {
    let distance = (to[0] - from[0]).hypot(to[1] - from[1]);
    let stride = seconds * STEER_RATE * distance.max(1.0);
    if stride >= distance || distance > MAX_STEER_TILES {
        to
    } else {
        between(from, to, stride / distance)
    }
}
