//! Which ore a robot goes for: that with the least toil, its walk included.

use std::ops::ControlFlow;

use orebit_sdk::prelude::*;

use crate::style::Style;
use crate::survey::{LOT, Survey};

/// How many places to stand are searched for. Walks to ore beyond them are estimated.
const NEAR_TILES: u32 = 28;
/// The points that a hurt robot would pay to keep away from rivals.
const TIMID_POINTS: u32 = 30;

/// A tile that a robot could mine next.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub at: IVec2,
    pub ore: u32,
    /// The points to get beside it, and from there to a base with a load.
    pub walk: u32,
    pub haul: u32,
    /// The ore that the walk would bring, from the tile and those round it.
    pub take: u32,
    pub toil: u32,
}

struct Chooser<'a> {
    bot: &'a Robot,
    style: &'a Style,
    survey: &'a Survey,
    room: u32,
    /// The points that it has left in the match.
    points_left: u64,
    is_timid: bool,
    best: Option<Choice>,
    least_toil: u32,
}

/// The best unclaimed ore for a robot.
pub fn choose(bot: &Robot, style: &Style, survey: &Survey) -> Option<Choice> {
    let mut chooser = Chooser {
        bot,
        style,
        survey,
        room: bot.room().min(survey.quota.unwrap_or(u32::MAX)).max(1),
        points_left: bot.game().ticks_left().saturating_mul(bot.kind().points.into()),
        is_timid: bot.health() <= style.reserve || bot.kind().damage == 0,
        best: None,
        least_toil: u32::MAX,
    };
    let searched = chooser.look_near();
    chooser.look_far(searched);
    chooser.best
}

impl Chooser<'_> {
    /// Weighs the ore beside each of the nearest tiles. Gives the points to the farthest of them.
    fn look_near(&mut self) -> u32 {
        let Self { bot, survey, .. } = *self;
        let least = survey.least();
        let floor = survey.veins.first().map_or(0, |vein| vein.toil);
        let mut searched = 0;
        bot.search().effort(NEAR_TILES).each(|stand| {
            searched = stand.cost;
            if floor + stand.cost * LOT / self.room >= self.least_toil {
                return ControlFlow::Break(());
            }
            for at in stand.at.neighbours() {
                let ore = bot.game().ore(at);
                if ore >= least {
                    let haul = survey.haul(stand.at).unwrap_or(0);
                    self.weigh(at, ore, survey.toil(at, ore, haul), stand.cost, stand.cost, haul);
                }
            }
            ControlFlow::Continue(())
        });
        searched
    }

    /// Weighs the survey's veins, none of which is nearer than the tiles that were searched.
    fn look_far(&mut self, searched: u32) {
        let Self { bot, survey, style, .. } = *self;
        let here = bot.at();
        let step = bot.step_points();
        let dig = bot.kind().dig.max(1);
        for vein in &survey.veins {
            if vein.toil >= self.least_toil {
                break;
            }
            let walk = (here.steps_to(vein.at) * step * 5 / 4 + vein.burial / dig).max(searched);
            // The way out from the vein's own base comes with every load. The rest is walked once.
            let usual = walk.min(searched.max(vein.haul / 2 + vein.burial / dig));
            let migrate = if survey.quota.is_some() { 100 } else { style.migrate };
            let charged = usual + (walk - usual) * migrate / 100;
            if vein.toil + charged * LOT / self.room < self.least_toil {
                let ore = bot.game().tile(vein.at).map_or(vein.ore, |tile| tile.ore);
                if ore >= survey.least() {
                    let toil = survey.toil(vein.at, ore, vein.haul);
                    self.weigh(vein.at, ore, toil, walk, charged, vein.haul);
                }
            }
        }
    }

    /// Keeps a tile if it is the best so far, with `charged` of its `walk` counted.
    fn weigh(&mut self, at: IVec2, ore: u32, toil: u32, walk: u32, charged: u32, haul: u32) {
        let patch = self.survey.patch(at);
        let take = (ore / 2 + patch.ore / (2 + 2 * patch.workers)).clamp(1, self.room);
        let mut points = charged + self.style.crowd * patch.workers.min(charged / 2);
        if self.survey.quota.is_some() {
            // A small load bears the whole of its way back, though at a light robot's speed.
            points += haul.saturating_sub(self.survey.haul(self.bot.at()).unwrap_or(0)) / 2;
        }
        let rivals = patch.rivals(self.bot.game().tick());
        points += self.style.fear * rivals.saturating_sub(patch.workers);
        if self.is_timid && rivals > 0 {
            points += TIMID_POINTS;
        }
        let toil = toil.saturating_add(points.saturating_mul(LOT) / take);
        if toil < self.least_toil
            && u64::from(walk + haul + 6) < self.points_left
            && !self.bot.is_taken(at)
            && self.survey.is_clear_of_bases(at)
            && self.bot.game().robot_at(at).is_none_or(|own| own.kind().unit)
        {
            self.least_toil = toil;
            self.best = Some(Choice { at, ore, walk, haul, take, toil });
        }
    }
}
