//! One field from the player's bases, which gives the whole fleet its ways home and out again.

use glam::IVec2;

use super::field::Field;
use super::robot::Robot;
use super::route::Goal;
use crate::Place;

/// The most tiles that the roads cover.
const MOST_TILES: u32 = 4096;
/// The least that searches must have cost the fleet, in tiles, before it has roads.
const FIRST_TOLL: u32 = 256;
/// How long roads are trusted. Digging makes shorter ways, which only a new field finds.
const FRESH_TICKS: u64 = 250;
/// A shorter trip is as cheap to search for, and a search also sees who is in the way.
const SHORTEST_TRIP: u32 = 6;

/// The ways between the bases and the ground that has been seen.
///
/// The field is made once the searches that it would have spared have cost about as much as it
/// does, so a small fleet never pays for one.
#[derive(Debug, Default)]
pub(super) struct Roads {
    pub field: Option<Field>,
    /// The tiles that the field took, and the tick on which it was made.
    pub tiles: u32,
    pub made: u64,
    /// The tiles searched since then, for trips that it could not serve.
    pub missed: u32,
    /// The kind of robot that it was made for.
    pub kind: u8,
}

/// Which end of a trip is at a base.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trip {
    Home,
    Out(IVec2),
}

impl Robot {
    /// What kind of trip a goal makes, if the roads are meant for it.
    pub(super) fn trip_to(&self, goal: Goal) -> Option<Trip> {
        let board = self.game.board();
        if board.has_tolls || goal.within != 1 || goal.steps_from(self.at()) < SHORTEST_TRIP {
            return None;
        }
        board.base_places().find_map(|base| {
            let out = (base.steps_to(self.at()) == 1).then_some(Trip::Out(base));
            if base == goal.at { Some(Trip::Home) } else { out }
        })
    }

    /// Fills `steps` as a search would, if the roads have the way. A way out starts beside the
    /// base, but perhaps on another side than the robot.
    pub(super) fn take_road(&self, trip: Trip, goal: Goal, steps: &mut Vec<(IVec2, u32)>) -> bool {
        let roads = &mut *self.game.0.roads.borrow_mut();
        let is_stale = roads.field.is_some() && self.game.tick() >= roads.made + FRESH_TICKS;
        if is_stale || roads.missed >= FIRST_TOLL.max(roads.tiles / 2) {
            *roads = self.survey_roads();
        }
        let Some(field) = roads.field.as_ref().filter(|_| roads.kind == self.entity().kind.0)
        else {
            return false;
        };
        let (far, base) = match trip {
            Trip::Home => (self.at(), goal.at),
            Trip::Out(base) => (goal.at, base),
        };
        if field.trace(far, steps) != base {
            steps.clear();
            return false;
        }
        // The robot is on the far tile already, or stops beside it.
        steps.remove(0);
        // The roads are priced for a loaded robot.
        let loaded = self.game.rules().loaded_move_points.max(1);
        let step = self.step_points().max(1);
        steps.iter_mut().for_each(|(_, points)| *points = (*points + step).saturating_sub(loaded));
        if matches!(trip, Trip::Home) {
            steps.reverse();
        }
        true
    }

    #[cold]
    fn survey_roads(&self) -> Roads {
        let before = self.game.tiles_searched();
        let search = self.search().loaded().unknown(None).effort(MOST_TILES);
        let field = search.field(self.game.bases().map(|base| base.at()));
        Roads {
            field: Some(field),
            tiles: self.game.tiles_searched() - before,
            made: self.game.tick(),
            missed: 0,
            kind: self.entity().kind.0,
        }
    }
}
