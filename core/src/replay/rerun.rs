//! Re-run: plays the scripts again, and checks that they do all that the replay says. A fork is a
//! re-run in which another bot takes over a seat.

use orebit_abi::{LevelSpec, Queue, Seat};

use super::compare::log_difference;
use super::error::{ReplayError, damaged, mismatch};
use super::reader::{Cursor, Replay};
use super::roll::Roll;
use crate::game::{Entrant, Match, MatchError, Plan, Workers, list_levels};
use crate::log::{Header, Record, ScriptRef, TickLog};
use crate::script::{HostError, Natives, Script};
use crate::world::Phase;

type Find<'a> = Box<dyn FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError> + 'a>;

/// A match that takes its outside inputs from a replay.
pub struct Rerun<'a> {
    game: Match,
    cursor: Cursor,
    recorded: TickLog,
    find: Find<'a>,
    /// The seat that another bot takes over, and the last tick before it does.
    fork: Option<(Seat, u64)>,
}

impl<'a> Rerun<'a> {
    /// Starts before tick 0. `find` gives a fresh script for each that the log names.
    pub fn new(
        replay: &Replay,
        find: impl FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError> + 'a,
    ) -> Result<Self, ReplayError> {
        Self::start(replay, Box::new(find), None)
    }

    /// A re-run up to tick `at`, after which `entrant` plays `seat`. Until then it is shown the
    /// seat's observations with its commands discarded, so it starts with a memory.
    pub fn fork(
        replay: &Replay,
        find: impl FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError> + 'a,
        at: u64,
        seat: Seat,
        entrant: Entrant,
    ) -> Result<Self, ReplayError> {
        replay.check_tick(at)?;
        let mut rerun = Self::start(replay, Box::new(find), Some((seat, at)))?;
        rerun.game.add_understudy(seat, entrant)?;
        Ok(rerun)
    }

    /// Starts at a match that was restored from a snapshot of one of the replay's ticks.
    pub fn resume(
        replay: &Replay,
        game: Match,
        find: impl FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError> + 'a,
    ) -> Result<Self, ReplayError> {
        let (world, mut recorded) = (game.world(), TickLog::default());
        let cursor = Cursor::after(replay, world.tick(), &mut recorded)?;
        if game.header() != replay.header()
            || recorded.records.last() != Some(&Record::Step(world.hash()))
        {
            return Err(mismatch(world.tick(), "the snapshot is of another match"));
        }
        Ok(Self { game, cursor, recorded, find: Box::new(find), fork: None })
    }

    fn start(
        replay: &Replay,
        mut find: Find<'a>,
        fork: Option<(Seat, u64)>,
    ) -> Result<Self, ReplayError> {
        let stands = |tick, seat| fork.is_none_or(|(forked, at)| seat != forked || tick <= at);
        let (header, Roll { level, forks }) = (replay.header(), Roll::read(replay, fork, stands)?);
        let reference = level.ok_or_else(|| damaged("it names no level"))?;
        let mut pack = find(Seat::LEVEL, &reference).map_err(MatchError::from)?;
        let plan = Plan {
            level: level_of(&mut *pack, header)?,
            seed: header.seed,
            settings: header.settings.clone(),
            ticks: Some(header.rules.ticks),
        };
        let mut game = Match::configure(plan, pack, header.players, Natives::default())?;
        if game.header().rules != header.rules {
            return Err(mismatch(0, "the level gives other rules than the replay has"));
        }
        for (seat, script) in forks {
            game.add_understudy(seat, entrant(&mut find, seat, &script)?)?;
        }
        Ok(Self { game, cursor: Cursor::new(replay), recorded: TickLog::default(), find, fork })
    }

    /// The match. Its log, after each step, can be recorded like any other's.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// The match, to be played on without the replay.
    pub fn into_game(self) -> Match {
        self.game
    }

    /// Plays the next tick, and says whether there was one. Up to a fork, it checks the commands,
    /// fuel, faults and hash against the replay's.
    pub fn step(&mut self, workers: &mut dyn Workers) -> Result<bool, ReplayError> {
        let tick = self.game.world().next_tick();
        let forked = self.fork.filter(|&(_, at)| tick > at).map(|(seat, _)| seat);
        if forked.is_some() && self.game.is_over() {
            return Ok(false);
        }
        if let Some((seat, _)) = self.fork.filter(|&(_, at)| at.checked_add(1) == Some(tick)) {
            self.game.promote(seat)?;
        }
        // Recorded results describe the recorded world, so a fork that has parted from it asks anew.
        let same_world = self
            .recorded
            .records
            .last()
            .is_none_or(|last| *last == Record::Step(self.game.world().hash()));
        if !self.cursor.read(&mut self.recorded)? {
            // A fork plays on to the rules' last tick, even if the replay's match ended sooner.
            let goes_on = forked.is_some() && self.game.world().rules().ticks != 0;
            return Ok(goes_on && self.game.step_with(workers).map(|()| true)?);
        }
        let Self { game, recorded, find, .. } = self;
        game.advance(|game| {
            let seats = game.world().players().len() as u16;
            for seat in (0..=seats).filter(|_| same_world) {
                game.expect_results(Seat(seat), recorded);
            }
            follow(game, recorded, find, forked, workers)
        })
        .map_err(|error| match error {
            MatchError::Host(_) => error.into(),
            _ if forked.is_some() => error.into(),
            _ => mismatch(tick, format!("the re-run stops: {error}")),
        })?;
        match log_difference(game.world(), game.log(), recorded).filter(|_| forked.is_none()) {
            Some(what) => Err(mismatch(tick, what)),
            None => Ok(true),
        }
    }
}

/// The spec of the level that a replay names.
pub(super) fn level_of(pack: &mut dyn Script, header: &Header) -> Result<LevelSpec, ReplayError> {
    let level = list_levels(pack)?.into_iter().find(|level| level.name == header.level);
    level.ok_or_else(|| mismatch(0, format!("the pack has no level `{}`", header.level)))
}

fn entrant(find: &mut Find<'_>, seat: Seat, script: &ScriptRef) -> Result<Entrant, MatchError> {
    Ok(Entrant::recorded(script, find(seat, script)?))
}

/// Does to the match what was done to the recorded one from outside, in one tick.
fn follow(
    game: &mut Match,
    recorded: &TickLog,
    find: &mut Find<'_>,
    forked: Option<Seat>,
    workers: &mut dyn Workers,
) -> Result<(), MatchError> {
    // The match loaded its level as it was configured.
    for record in recorded.records.iter().skip((recorded.tick == 0).into()) {
        match record {
            Record::Load(seat, _) | Record::Fork(seat, _) | Record::Unload(seat)
                if Some(*seat) == forked => {}
            Record::Join(seat, name) => {
                game.join(*seat, Entrant::unscripted(name))?;
                game.expect_results(*seat, recorded);
            }
            Record::Leave(seat) => game.leave(*seat)?,
            Record::Load(seat, script) => game.load(*seat, entrant(find, *seat, script)?)?,
            Record::Unload(seat) => game.load(*seat, Entrant::unscripted(""))?,
            Record::Fork(seat, _) => game.promote(*seat)?,
            Record::Request(request) => drop(game.request(request.clone())?),
            // A refusal shows as a difference between the logs.
            Record::Submit(sender, range) => {
                game.submit(*sender, Queue::Tick, recorded.command(range)).unwrap_or(())
            }
            Record::Clear(sender) => game.clear(*sender, Queue::Tick),
            Record::Step(_) => {
                game.play_tick(workers)?;
                if forked.is_some() && game.world().phase() == Phase::Closing {
                    return game.play_finish();
                }
            }
            Record::Finish(_) if forked.is_none() || game.world().rules().ticks == 0 => {
                game.play_finish()?
            }
            _ => {}
        }
    }
    Ok(())
}
