//! Plays a replay from its first tick to its last, to check it and to chart it.

use crate::checkpoints::Checkpoints;
use crate::gaps::Gaps;
use crate::history::History;
use crate::parts::Parts;
use crate::playback::{Stop, ViewerPlayback, Weather};
use crate::statistics::CheckedStatistics;

const MAX_WEATHER_CHANGES: usize = 16_384;

#[derive(Default)]
pub struct Checker {
    pub playback: Option<ViewerPlayback>,
    /// The latest tick that has passed, and its hash.
    pub checked: Option<(u64, u64)>,
    /// Why the tick after that does not.
    pub problem: Option<String>,
    pub history: History,
    pub statistics: CheckedStatistics,
    /// Each with its tick. No keyframe has the weather.
    weather_changes: Vec<(u64, Weather)>,
}

impl Checker {
    /// The tick that it plays next, unless it has ended.
    pub fn next_tick(&self, parts: &Parts) -> Option<u64> {
        let next = self.checked.map_or(parts.extent.first, |(tick, _)| tick + 1);
        (self.problem.is_none() && next <= parts.extent.last).then_some(next)
    }

    /// Checks one more tick, and says whether it could.
    pub fn step(
        &mut self,
        parts: &mut Parts,
        gaps: &mut Gaps,
        checkpoints: &mut Checkpoints,
    ) -> bool {
        let Some(tick) = self.next_tick(parts) else { return false };
        let stepped = match &mut self.playback {
            Some(playback) => playback.step(parts),
            none => ViewerPlayback::start(parts, tick).map(|first| *none = Some(first)),
        };
        match stepped {
            Ok(()) => self.count(parts, checkpoints),
            Err(Stop::Missing(_)) => self.problem = gaps.with(tick).map(|gap| gap.cause.clone()),
            Err(Stop::AtKeyframe(gap)) => {
                self.problem = Some(gap.cause);
                if let Err(Stop::Broken(gap)) = ViewerPlayback::start(parts, tick) {
                    gaps.add(gap);
                }
            }
            Err(Stop::Broken(gap)) => {
                self.problem = Some(gap.cause.clone());
                gaps.add(gap);
            }
        }
        self.checked.is_some_and(|(checked, _)| checked == tick)
    }

    fn count(&mut self, parts: &Parts, checkpoints: &mut Checkpoints) {
        let Some(playback) = &self.playback else { return };
        let tick = playback.tick();
        self.checked = Some((tick, playback.world().hash()));
        self.history.count(&playback.inner, parts.ticks());
        self.statistics.count(&playback.inner);
        checkpoints.offer(playback, parts);
        if let Some(weather) = &playback.weather
            && self.weather_changes.len() < MAX_WEATHER_CHANGES
            && self.weather_changes.last().is_none_or(|(_, last)| last != weather)
        {
            self.weather_changes.push((tick, weather.clone()));
        }
    }

    /// The weather after a tick, if there was any and it is known.
    pub fn weather_at(&self, tick: u64) -> Option<&Weather> {
        let count = self.weather_changes.partition_point(|&(changed, _)| changed <= tick);
        let is_known = tick <= self.checked?.0 && count < MAX_WEATHER_CHANGES;
        self.weather_changes[..count].last().filter(|_| is_known).map(|(_, weather)| weather)
    }
}
