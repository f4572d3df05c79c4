//! Meeting the strikes of `expedition`, whose places are only roughly foretold.

use orebit_sdk::abi::ValueId;
use orebit_sdk::prelude::*;

use crate::style::Style;
use crate::survey::Survey;
use crate::worker::{Job, Worker};

/// Where scouts stand, from the middle of a rumour. Together they see all of its ground.
const POSTS: [IVec2; 4] = [ivec2(4, 4), ivec2(-4, -4), ivec2(4, -4), ivec2(-4, 4)];
/// How long after a strike a scout still goes to look.
const LATE_TICKS: u64 = 30;

#[derive(Debug)]
pub struct Scouts {
    tick: ValueId,
    x: ValueId,
    y: ValueId,
    to_come: ValueId,
    /// The strike that the party is for.
    rumour: Option<Rumour>,
    sent: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Rumour {
    tick: u64,
    near: IVec2,
}

impl Scouts {
    /// None, on a level with no strikes.
    pub fn new(game: &Game) -> Option<Self> {
        let named = |name| game.rules().value_named(name);
        Some(Self {
            tick: named("strike-tick")?,
            x: named("strike-x")?,
            y: named("strike-y")?,
            to_come: named("ore-to-come")?,
            rumour: None,
            sent: 0,
        })
    }

    pub fn ore_to_come(&self, game: &Game) -> i64 {
        game.value(self.to_come)
    }

    /// Sends each of the party when it must leave, and stands them down when the strike is found.
    pub fn send(&mut self, game: &Game, style: &Style, survey: &mut Survey, crew: &mut [Worker]) {
        let tick = game.value(self.tick) as u64;
        if tick > game.tick() && self.rumour.is_none_or(|old| old.tick != tick) {
            let near = ivec2(game.value(self.x) as i32, game.value(self.y) as i32);
            log!("a strike is due near {near} on tick {tick}");
            self.rumour = Some(Rumour { tick, near });
            self.sent = 0;
        }
        let Some(rumour) = self.rumour else { return };
        draw::label(rumour.near, "strike?", draw::BLUE);
        if let Some(at) = rumour.sighting(game) {
            log!("the strike is at {at}");
            let party = crew.iter_mut().filter(|it| matches!(it.job, Job::Scout { .. }));
            party.for_each(|scout| scout.job = Job::Rest { until: game.tick() + 1 });
            survey.refresh();
            self.rumour = None;
            return;
        }
        let wanted = (crew.len() * style.party as usize).div_ceil(100).saturating_sub(self.sent);
        let ticks_away = |worker: &Worker| {
            let points = worker.bot.at().steps_to(rumour.near) * 3 / 2;
            u64::from(points / worker.bot.kind().points.max(1) + style.early)
        };
        let mut free: Vec<_> = (crew.iter_mut())
            .filter(|it| !matches!(it.job, Job::Scout { .. } | Job::Build { .. }))
            .collect();
        free.sort_by_key(|worker| ticks_away(worker));
        for worker in free.into_iter().take(wanted) {
            if game.tick() + ticks_away(worker) < rumour.tick {
                continue;
            }
            if worker.bot.step_points() > game.rules().move_points {
                worker.send_to_bank(survey);
                continue;
            }
            // The posts are filled from the side that faces the middle, which favours no seat.
            let facing = (game.size() - 1 - 2 * rumour.near).signum();
            let post = rumour.near + POSTS[self.sent % POSTS.len()] * facing;
            let post = post.clamp(IVec2::ZERO, game.size() - 1);
            worker.assign(Job::Scout { post, until: rumour.tick + LATE_TICKS }, survey);
            self.sent += 1;
        }
    }
}

impl Rumour {
    /// A tile of the strike, if one has just come into sight. Its tag is the strike's tick.
    fn sighting(self, game: &Game) -> Option<IVec2> {
        game.observe(|seen| {
            let struck = seen.tiles.iter().find(|record| u64::from(record.tile.tag) == self.tick);
            struck.map(|record| record.at.xy().into())
        })
    }
}
