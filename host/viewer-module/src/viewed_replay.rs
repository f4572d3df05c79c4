//! One replay being viewed. It is played twice over: once from the start, to check and chart it, and
//! again from a checkpoint or a keyframe, to the tick that is shown.

use std::error::Error;
use std::sync::Arc;

use orebit_core::Replay;
use orebit_core::abi::{EntityId, Seat};
use serde::Serialize;

use crate::checker::Checker;
use crate::checkpoints::Checkpoints;
use crate::entity_log::{self, EntityLog};
use crate::gaps::Gaps;
use crate::history::History;
use crate::parts::Parts;
use crate::playback::{Stop, ViewerPlayback, Weather};
use crate::seat_survey::SeatSurvey;
use crate::view::View;

/// From this near, playing on through a keyframe beats starting at it, which loses the echoes.
const PLAY_THROUGH_TICKS: u64 = 256;

pub struct ViewedReplay {
    pub parts: Parts,
    pub gaps: Gaps,
    pub checker: Checker,
    /// Of the seat whose sight the page shows.
    pub seat_survey: Option<SeatSurvey>,
    checkpoints: Checkpoints,
    shown: Option<ViewerPlayback>,
    /// Whether `shown` can be played on from. It cannot once a tick has failed in it.
    is_shown_sound: bool,
    /// The tick whose part the latest seek waits for.
    awaited: Option<u64>,
    pub entity_log: Option<EntityLog>,
}

/// For each purpose, a tick whose part the page should fetch.
#[derive(Serialize)]
pub struct Wants {
    seek: Option<u64>,
    play: Option<u64>,
    check: Option<u64>,
}

impl ViewedReplay {
    pub fn new(parts: Parts) -> Self {
        Self {
            checkpoints: Checkpoints::new(parts.ticks()),
            parts,
            gaps: Gaps::default(),
            checker: Checker::default(),
            seat_survey: None,
            shown: None,
            is_shown_sound: false,
            awaited: None,
            entity_log: None,
        }
    }

    /// Of a file with an index, damage is found as it is reached, and spoils only its own part.
    pub fn open(file: Vec<u8>) -> Result<Self, Box<dyn Error>> {
        Ok(Self::new(Parts::all_of(Replay::open_from(Arc::new(file))?)?))
    }

    fn whole(&self) -> Result<&Replay, &'static str> {
        self.parts.whole().ok_or("the page has only parts of the replay")
    }

    /// The replay's bytes. If it must be `ended`, one that is cut off ends with its latest tick.
    pub fn file(&self, ended: bool) -> Result<Vec<u8>, Box<dyn Error>> {
        let replay = self.whole()?;
        if !ended || replay.check_whole().is_ok() {
            return Ok(replay.bytes().into());
        }
        let mut file = Vec::new();
        replay.cut(self.parts.ticks(), true, &mut file)?;
        Ok(file)
    }

    /// Adds the chunks that a live match has written since.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
        let longer = Replay::open([self.whole()?.bytes(), bytes].concat())?;
        let ends = longer.check_whole().is_ok() && longer.last_tick() == self.parts.extent.last;
        self.parts = Parts::all_of(longer.clone())?;
        if ends {
            // The match's finish is part of its last tick, which may have been played without it.
            self.checker = Checker::default();
            self.checkpoints = Checkpoints::new(self.parts.ticks());
            self.is_shown_sound = false;
            self.seat_survey = self.seat_survey.as_ref().map(|it| SeatSurvey::new(it.seat));
            self.entity_log = self.entity_log.as_ref().map(|it| EntityLog::new(it.id, it.seat));
        }
        let playbacks = self.checker.playback.iter_mut().chain(&mut self.shown);
        let playbacks =
            playbacks.chain(self.seat_survey.iter_mut().flat_map(|it| &mut it.playback));
        for playback in playbacks.chain(self.checkpoints.iter_mut()) {
            playback.inner.follow(&longer);
        }
        Ok(())
    }

    /// Takes a part that the page has fetched, which should have these ticks.
    pub fn add_part(&mut self, first: u64, last: u64, file: Vec<u8>) -> Result<(), Box<dyn Error>> {
        let part = Replay::open(file)?;
        if (part.first_tick(), part.last_tick()) != (first, last) {
            return Err("the replay is damaged: its index is not that of its chunks".into());
        }
        self.parts.add(part);
        Ok(())
    }

    pub fn wants(&mut self) -> Wants {
        let shown = self.shown.as_ref().map(ViewerPlayback::tick);
        let seats_next =
            self.seat_survey.as_ref().and_then(|it| it.next_tick(&self.parts, &self.checker));
        let surveyed_next = seats_next.or(self.checker.next_tick(&self.parts));
        let wants = [
            self.awaited.filter(|&tick| self.parts.with(tick).is_none()),
            shown.and_then(|tick| self.parts.missing_from(tick)),
            surveyed_next.and_then(|tick| self.parts.missing_from(tick)),
        ];
        let [seek, play, check] = wants.map(|it| it.filter(|&tick| self.gaps.with(tick).is_none()));
        Wants { seek, play, check }
    }

    /// Checks up to `ticks` more ticks. A player's `seat` is first taken through those that have been.
    pub fn survey(&mut self, ticks: u32, seat: Seat) {
        if self.survey_of(seat).is_none() {
            self.seat_survey = (seat != Seat::LEVEL).then(|| SeatSurvey::new(seat));
        }
        let Self { parts, gaps, checker, checkpoints, seat_survey, .. } = self;
        for _ in 0..ticks {
            let behind = seat_survey.as_mut().filter(|it| it.next_tick(parts, checker).is_some());
            let has_stepped = match behind {
                Some(survey) => survey.step(parts, checker),
                None => checker.step(parts, gaps, checkpoints),
            };
            if !has_stepped {
                return;
            }
        }
    }

    fn survey_of(&self, seat: Seat) -> Option<&SeatSurvey> {
        self.seat_survey.as_ref().filter(|survey| survey.seat == seat)
    }

    /// What a seat knows of the ticks surveyed so far.
    pub fn history(&self, seat: Seat) -> Result<&History, &'static str> {
        if seat == Seat::LEVEL {
            return Ok(&self.checker.history);
        }
        self.survey_of(seat).map(|survey| &survey.history).ok_or("that seat is not being surveyed")
    }

    /// What a seat knows on the tick shown.
    pub fn view(&self, seat: Seat) -> Result<View<'_>, &'static str> {
        Ok(View::new(self.shown()?, seat).remembering(self.survey_of(seat).map(|it| &it.memory)))
    }

    pub fn shown(&self) -> Result<&ViewerPlayback, &'static str> {
        self.shown.as_ref().ok_or("no tick is shown yet")
    }

    /// The weather at the tick shown, as far as it is known.
    pub fn weather(&self) -> Option<&Weather> {
        let shown = self.shown.as_ref()?;
        shown.weather.as_ref().or_else(|| self.checker.weather_at(shown.keyframe?))
    }

    /// Plays up to `ticks` ticks towards showing `tick`, or the nearest that can be played, and says
    /// whether it has arrived.
    pub fn seek(&mut self, tick: u64, ticks: u32) -> Result<bool, String> {
        self.awaited = None;
        loop {
            let goal = self.gaps.nearest_outside(tick, self.parts.ticks())?;
            match self.play_towards(goal, ticks) {
                Ok(arrived) => return Ok(arrived),
                Err(Stop::Missing(tick)) if self.gaps.with(tick).is_none() => {
                    self.awaited = Some(tick);
                    return Ok(false);
                }
                // A gap lies between the tick shown and the goal, so it must start after that.
                Err(Stop::Missing(_)) if self.is_shown_sound => {}
                Err(Stop::Missing(tick)) => return Err(format!("tick {tick} cannot be reached")),
                Err(Stop::AtKeyframe(gap) | Stop::Broken(gap)) => self.gaps.add(gap),
            }
            self.is_shown_sound = false;
        }
    }

    fn play_towards(&mut self, goal: u64, ticks: u32) -> Result<bool, Stop> {
        let logged_ticks = if self.entity_log.is_some() { entity_log::TICKS } else { 0 };
        let earliest = self.parts.extent.first.max(self.gaps.end_before(goal));
        let first = goal.saturating_sub(logged_ticks).max(earliest);
        let start = self.better_start(first, goal)?;
        let shown = match (start, &mut self.shown) {
            (Some(start), shown) => shown.insert(start),
            (None, shown) => shown.as_mut().ok_or(Stop::Missing(first))?,
        };
        self.is_shown_sound = true;
        let stop = goal.min(shown.tick() + u64::from(ticks));
        loop {
            if let Some(entity_log) = &mut self.entity_log
                && shown.tick() >= first
            {
                entity_log.write(shown);
            }
            self.checkpoints.offer_nearby(shown, goal);
            if shown.tick() >= stop {
                return Ok(shown.tick() == goal);
            }
            match shown.step(&mut self.parts) {
                // The checker reports a keyframe that the ticks before it do not lead to.
                Err(Stop::AtKeyframe(gap)) => {
                    *shown = ViewerPlayback::start(&mut self.parts, gap.first)?;
                }
                stepped => stepped?,
            }
        }
    }

    /// A playback from which to play the ticks from `first` to `goal`, unless the one shown will do.
    fn better_start(&mut self, first: u64, goal: u64) -> Result<Option<ViewerPlayback>, Stop> {
        let is_usable = |&tick: &u64| {
            let is_logged = self.entity_log.as_ref().is_none_or(|log| log.covers(first, tick));
            self.is_shown_sound && tick <= if is_logged { goal } else { first }
        };
        let shown = self.shown.as_ref().map(ViewerPlayback::tick).filter(is_usable);
        if shown.is_some_and(|tick| tick >= first) {
            return Ok(None);
        }
        let part = self.parts.with(first).ok_or(Stop::Missing(first))?;
        let part_start = *part.ticks_of_part_with(first).start();
        // A checkpoint that resumes straight after a keyframe was saved in the part before.
        let is_in_part = |&tick: &u64| tick > part_start || part_start == self.parts.extent.first;
        match self.checkpoints.before(first).filter(is_in_part) {
            Some(tick) if shown >= Some(tick) => Ok(None),
            Some(tick) => self.checkpoints.resume(tick, &mut self.parts).map(Some),
            None if shown >= Some(part_start.saturating_sub(PLAY_THROUGH_TICKS)) => Ok(None),
            None => ViewerPlayback::start(&mut self.parts, part_start).map(Some),
        }
    }

    /// Chooses the entity whose log the next seek writes, as a seat knows it.
    pub fn watch(&mut self, id: Option<EntityId>, seat: Seat) {
        self.entity_log = id.map(|id| EntityLog::new(id, seat));
    }
}
