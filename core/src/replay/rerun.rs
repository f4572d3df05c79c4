//! Re-run: plays the scripts again, and checks that they do all that the replay says. A fork is a
//! re-run in which another bot takes over a seat.

use orebit_abi::{LevelSpec, Seat};

use super::compare::log_difference;
use super::cursor::Cursor;
use super::error::{ReplayError, damaged, mismatch};
use super::reader::Replay;
use super::script_index::ScriptIndex;
use crate::game::{Entrant, Match, MatchError, Plan, Workers, list_levels};
use crate::log::{Header, Record, ScriptChange, ScriptRef, TickLog};
use crate::script::{HostError, Natives, Script};
use crate::world::{Input, Phase};

type Find<'a> = Box<dyn FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError> + 'a>;

/// A match that takes its outside inputs from a replay.
pub struct Rerun<'a> {
    game: Match,
    cursor: Cursor,
    recorded: TickLog,
    scripts: Scripts<'a>,
    /// The seat that another bot takes over, and the last tick before it does.
    fork: Option<(Seat, u64)>,
}

/// Where a re-run's scripts come from.
struct Scripts<'a> {
    find: Find<'a>,
    /// The bots that take over seats which nobody has joined yet, in order.
    understudies: Vec<(Seat, Entrant)>,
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
        entrant.check()?;
        rerun.scripts.understudies.push((seat, entrant));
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
        let scripts = Scripts { find: Box::new(find), understudies: Vec::new() };
        Ok(Self { game, cursor, recorded, scripts, fork: None })
    }

    fn start(
        replay: &Replay,
        mut find: Find<'a>,
        fork: Option<(Seat, u64)>,
    ) -> Result<Self, ReplayError> {
        let stands = |tick, seat| fork.is_none_or(|(forked, at)| seat != forked || tick <= at);
        let header = replay.header();
        let index = ScriptIndex::read(replay, stands)?;
        if let Some((seat, at)) = fork {
            index.check_seat(seat, at)?;
        }
        let reference = index.first_level.ok_or_else(|| damaged("it names no level"))?;
        let mut pack = find(Seat::LEVEL, &reference).map_err(MatchError::from)?;
        pack.use_meter(reference.meter);
        let plan = Plan {
            level: level_of(&mut *pack, header)?,
            seed: header.seed,
            settings: header.settings.clone(),
            ticks: Some(header.rules.ticks),
            map: header.map.clone(),
        };
        let game = Match::configure(plan, pack, header.players, Natives::default())?;
        if game.header().rules != header.rules {
            return Err(mismatch(0, "the level gives other rules than the replay has"));
        }
        let mut scripts = Scripts { find, understudies: Vec::new() };
        for (seat, script) in index.forks {
            let entrant = scripts.entrant(seat, &script)?;
            scripts.understudies.push((seat, entrant));
        }
        Ok(Self { game, cursor: Cursor::new(replay), recorded: TickLog::default(), scripts, fork })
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
        let Self { game, recorded, scripts, .. } = self;
        game.advance(|game| {
            let seats = game.world().players().len() as u16;
            for seat in (0..=seats).filter(|_| same_world) {
                game.expect_results(Seat(seat), recorded);
            }
            follow(game, recorded, scripts, forked, workers)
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

impl Scripts<'_> {
    fn entrant(&mut self, seat: Seat, script: &ScriptRef) -> Result<Entrant, MatchError> {
        let entrant = Entrant::recorded(script, (self.find)(seat, script)?);
        entrant.check().map(|()| entrant)
    }

    fn change(
        &mut self,
        game: &mut Match,
        seat: Seat,
        change: ScriptChange<'_>,
    ) -> Result<(), MatchError> {
        match change {
            ScriptChange::Load(script) => game.load(seat, self.entrant(seat, script)?),
            ScriptChange::Fork(_) => game.promote(seat),
            ScriptChange::Unload => game.load(seat, Entrant::unscripted("")),
            // The script faults again, so the match restarts it by itself.
            ScriptChange::Restart => Ok(()),
        }
    }
}

/// Does to the match what was done to the recorded one from outside, in one tick. What the scripts
/// did, they do again.
fn follow(
    game: &mut Match,
    recorded: &TickLog,
    scripts: &mut Scripts<'_>,
    forked: Option<Seat>,
    workers: &mut dyn Workers,
) -> Result<(), MatchError> {
    // The match loaded its level as it was configured.
    for record in recorded.records.iter().skip((recorded.tick == 0).into()) {
        match recorded.input(record) {
            Some(input @ Input::Join(seat, _)) => {
                game.apply(input)?;
                game.expect_results(seat, recorded);
                for (_, entrant) in scripts.understudies.extract_if(.., |(to, _)| *to == seat) {
                    game.add_understudy(seat, entrant);
                }
            }
            Some(input @ Input::Leave(_)) => game.apply(input)?,
            Some(input @ (Input::Submit(sender, _) | Input::Clear(sender))) => {
                // A refusal shows as a difference between the logs.
                sender.is_outside().then(|| game.apply(input));
            }
            Some(Input::Resolve(_)) => {}
            Some(Input::Step(_)) => {
                game.play_tick(workers)?;
                if forked.is_some() && game.world().phase() == Phase::Closing {
                    return game.play_finish();
                }
            }
            Some(Input::Finish(_)) if forked.is_some() && game.world().rules().ticks != 0 => {}
            Some(Input::Finish(_)) => game.play_finish()?,
            None => match (record, record.script_change()) {
                (Record::Request(request), _) => drop(game.request(request.clone())?),
                (_, Some((seat, change))) if Some(seat) != forked => {
                    scripts.change(game, seat, change)?;
                }
                _ => {}
            },
        }
    }
    Ok(())
}
