//! A tournament: the draw says which games there are, and whatever the database lacks is played.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use orebit_runtime::Program;

use crate::admission::{Entrant, Gate};
use crate::entries::Entry;
use crate::error::{ArenaError, Event, Listener, Result};
use crate::executor::{Executor, GameThreads};
use crate::game::{ReadyGame, Stage};
use crate::job::{Digest, GameResult, Job, Player};
use crate::nats::{Coordinator, Nats};
use crate::results::{Forfeit, Results};
use crate::schedule::{self, Pairing};
use crate::setup::{Format, Setup};
use crate::store::{Store, StoredGame};

const MAX_ENTRANTS: usize = 1024;
const MAX_GAMES: u128 = 1_000_000;

/// Where to play. It changes no result.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Hosts<'a> {
    /// On this many threads.
    Threads(usize),
    /// On the workers of a NATS server.
    Workers(&'a Nats),
}

/// A tournament's database, open.
pub struct Tournament {
    pub(crate) store: Store,
    pub(crate) setup: Setup,
    /// Those who play, by name.
    field: Vec<Player>,
    /// Where the bot of each came from.
    sources: Vec<String>,
    forfeits: Vec<Forfeit>,
}

impl Tournament {
    /// Opens a tournament to read its results. Its database may be read-only.
    pub fn open(path: &Path) -> Result<Self> {
        Self::load(path, Store::open_to_read)
    }

    fn load(path: &Path, open: fn(&Path) -> Result<Store>) -> Result<Self> {
        let empty = || ArenaError::file(path, "there is no tournament here: name some bots");
        let store = path.exists().then(|| open(path)).ok_or_else(empty)??;
        let setup = store.setup()?.ok_or_else(empty)?;
        let entrants = store.entrants()?;
        Self::new(setup, &entrants, || Ok(store))
    }

    /// Starts or resumes a tournament, and plays every game that it lacks.
    pub fn play(
        path: &Path,
        stage: &Stage,
        format: &Format,
        entries: &[Entry],
        gate: &Gate<'_>,
        hosts: Hosts<'_>,
        listener: Listener<'_>,
    ) -> Result<Self> {
        // A mistake in the arguments leaves no file behind.
        let store = path.exists().then(|| Store::open(path)).transpose()?;
        let stored = store.as_ref().map(Store::setup).transpose()?.flatten();
        stored.iter().try_for_each(|stored| stored.check_playable(path))?;
        let asked = stage;
        let stage = &match store.as_ref().zip(stored.as_ref()) {
            Some((store, stored)) => gate.stage_for_resume(store, &stored.terms, asked)?,
            None => asked.clone(),
        };
        let mut setup = Setup::resolve(path, stored, stage, format)?;
        let mut entries = entries.to_vec();
        let challenger = format.gauntlet.as_ref().map(|bot| Entry::find_or_add(&mut entries, bot));
        let challenger = challenger.transpose()?;
        // The size depends on there being one, and its name is known only once it is admitted.
        setup.gauntlet.clone_from(&format.gauntlet);
        check_size(&setup, entries.len())?;
        let seats = setup.seats().count();
        let mut roster = gate.admit_all(&entries, store.as_ref(), stage, seats, listener)?;
        setup.gauntlet = challenger.map(|place| roster[place].0.name.clone());
        roster.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name));
        let (entrants, programs): (Vec<_>, Vec<_>) = roster.into_iter().unzip();
        for Forfeit { name, reason, .. } in forfeits(&entrants) {
            listener(Event::Warning(format!("`{name}` forfeits: {reason}")));
        }
        if stage.terms.pack != asked.terms.pack {
            listener(Event::Note("playing on the stored build of the level".into()));
        }
        if stage.terms.map != asked.terms.map {
            listener(Event::Note("playing on the stored map".into()));
        }
        let programs: Vec<_> = programs.into_iter().flatten().collect();
        Self::new(setup, &entrants, || store.map_or_else(|| Store::open(path), Ok))?
            .play_on(stage, &entrants, &programs, hosts, listener)
    }

    /// Plays every game that a tournament lacks, with the level and the bots that its database holds.
    pub fn resume(
        path: &Path,
        time_limit: Duration,
        format: &Format,
        gate: &Gate<'_>,
        hosts: Hosts<'_>,
        listener: Listener<'_>,
    ) -> Result<Self> {
        let Self { store, setup, field, .. } = Self::load(path, Store::open)?;
        setup.check_playable(path)?;
        let stage = gate.stored_stage(&store, &setup.terms, time_limit)?;
        let mut setup = Setup::resolve(path, Some(setup), &stage, format)?;
        setup.gauntlet = format.gauntlet.clone().or(setup.gauntlet);
        let entrants = store.entrants()?;
        let programs = field.iter().map(|player| gate.stored_program(&store, player.module));
        let programs = programs.collect::<Result<Vec<_>>>()?;
        Self::new(setup, &entrants, || Ok(store))?
            .play_on(&stage, &entrants, &programs, hosts, listener)
    }

    fn play_on(
        self,
        stage: &Stage,
        entrants: &[Entrant],
        programs: &[Program],
        hosts: Hosts<'_>,
        listener: Listener<'_>,
    ) -> Result<Self> {
        if let Some(earlier) = self.store.setup()?.filter(|it| it.games > self.setup.games) {
            let (earlier, now) = (earlier.games, self.setup.games);
            let warning = format!("only {now} of each pairing's {earlier} games now count");
            listener(Event::Warning(format!("{warning}; --games {earlier} brings back the rest")));
        }
        let modules = programs.iter().chain([&stage.pack]);
        self.store.enter(&self.setup, entrants, modules, stage.map.as_deref())?;
        let executor: Box<dyn Executor> = match hosts {
            Hosts::Threads(count) => Box::new(GameThreads::start(count)?),
            Hosts::Workers(nats) => Box::new(Coordinator::new(nats, self.setup.id, listener)),
        };
        self.play_rounds(stage, programs, executor, listener)?;
        Ok(self)
    }

    fn new(
        setup: Setup,
        entrants: &[Entrant],
        store: impl FnOnce() -> Result<Store>,
    ) -> Result<Self> {
        let field: Vec<_> = entrants.iter().filter_map(Entrant::player).collect();
        if let Some(name) = &setup.gauntlet
            && field.iter().all(|player| player.name != *name)
        {
            let cause =
                format!("the gauntlet needs `{name}`, and no entrant of that name can play");
            return Err(ArenaError::Input(cause));
        }
        check_size(&setup, field.len())?;
        let playing = entrants.iter().filter(|entrant| entrant.player().is_some());
        let sources = playing.map(|entrant| entrant.source.clone()).collect();
        Ok(Self { store: store()?, setup, field, sources, forfeits: forfeits(entrants) })
    }

    /// The results so far.
    pub fn results(&self) -> Result<Results> {
        let mut results =
            Results::start(&self.setup.terms.level, &self.field, self.forfeits.clone());
        results.seats = self.setup.seats().to_string();
        results.gauntlet.clone_from(&self.setup.gauntlet);
        for (standing, source) in results.standings.iter_mut().zip(&self.sources) {
            standing.source.clone_from(source);
        }
        self.each_game(|job, places, stored| {
            results.count(job, places, stored);
            Ok(())
        })?;
        Ok(results.rank(self.setup.rounds.is_some()))
    }

    /// Visits the games in the order of the draw, one in memory at a time.
    pub(crate) fn each_game(
        &self,
        mut visit: impl FnMut(&Job, &[usize], Option<&StoredGame>) -> Result<()>,
    ) -> Result<()> {
        for round in self.rounds() {
            for (job, places) in
                schedule::games(&self.setup, &self.field, round, &self.pairings(round)?)
            {
                visit(&job, &places, self.store.game(job.key())?.as_ref())?;
            }
        }
        Ok(())
    }

    /// A round robin is round 0.
    fn rounds(&self) -> std::ops::RangeInclusive<u32> {
        self.setup.rounds.map_or(0..=0, |last| 1..=last)
    }

    fn pairings(&self, round: u32) -> Result<Vec<Pairing>> {
        let place =
            |name: &String| self.field.binary_search_by(|player| player.name.cmp(name)).ok();
        if round == 0 {
            return Ok(match self.setup.gauntlet.as_ref().and_then(place) {
                Some(place) => schedule::gauntlet(self.field.len(), self.setup.players, place),
                None => schedule::round_robin(self.field.len(), self.setup.players),
            });
        }
        let named = self.store.pairings(round)?;
        if named.iter().any(|names| names.len() != self.setup.players) {
            return Err(self.store.damaged("a pairing has the wrong size"));
        }
        Ok(named.iter().filter_map(|names| names.iter().map(place).collect()).collect())
    }

    /// Pairings are stored before they are played, so a newcomer disturbs none of them.
    fn pair_the_rest(&self, round: u32, so_far: &Results) -> Result<()> {
        let ratings: Vec<_> = so_far.standings.iter().map(|standing| standing.rating).collect();
        let meetings = |a: usize, b: usize| so_far.standings[a].against[b].meetings();
        let new =
            schedule::by_rating(&ratings, meetings, &self.pairings(round)?, self.setup.players);
        let mut named = self.store.pairings(round)?;
        let name = |&place: &usize| self.field[place].name.clone();
        named.extend(new.iter().map(|pairing| pairing.iter().map(name).collect()));
        self.store.set_pairings(round, &named)
    }

    fn play_rounds(
        &self,
        stage: &Stage,
        programs: &[Program],
        mut executor: Box<dyn Executor + '_>,
        listener: Listener<'_>,
    ) -> Result<()> {
        let total = game_count(&self.setup, self.field.len()) as u64;
        let mut games = GamesInFlight {
            store: &self.store,
            listener,
            in_flight: HashMap::new(),
            played: 0,
            found: 0,
            total,
        };
        let mut so_far = Results::start("", &self.field, Vec::new());
        for round in self.rounds() {
            if round > 0 {
                self.pair_the_rest(round, &so_far)?;
            }
            let pairings = self.pairings(round)?;
            for (job, places) in schedule::games(&self.setup, &self.field, round, &pairings) {
                let key = job.key();
                let settled = self.store.game(key)?.is_some_and(|stored| {
                    stored.outcome.limit_ms().is_none_or(|limit_ms| limit_ms >= stage.limit_ms())
                });
                if settled {
                    games.found += 1;
                    continue;
                }
                while games.in_flight.len() >= executor.capacity() {
                    executor.collect(&mut |played| games.store_result(played))?;
                }
                games.in_flight.insert(key, job.clone());
                let programs = places.iter().map(|&place| programs[place].clone()).collect();
                executor.submit(ReadyGame {
                    job,
                    stage: stage.clone(),
                    programs,
                    recorded: true,
                })?;
            }
            while !games.in_flight.is_empty() {
                executor.collect(&mut |played| games.store_result(played))?;
            }
            if round > 0 {
                for (job, places) in schedule::games(&self.setup, &self.field, round, &pairings) {
                    so_far.count(&job, &places, self.store.game(job.key())?.as_ref());
                }
            }
        }
        executor.close(&mut |played| games.store_result(played))?;
        let GamesInFlight { played, found, .. } = games;
        listener(Event::Note(format!(
            "games played now: {played}; found in the database: {found}"
        )));
        Ok(())
    }
}

/// The games that have been handed out, and the count of those that are stored.
struct GamesInFlight<'a> {
    store: &'a Store,
    listener: Listener<'a>,
    in_flight: HashMap<Digest, Job>,
    played: u64,
    found: u64,
    total: u64,
}

impl GamesInFlight<'_> {
    fn store_result(&mut self, played: GameResult) -> Result<()> {
        if let Some(job) = self.in_flight.remove(&played.key) {
            self.store.put(&job, &played)?;
            self.played += 1;
            let done = self.played + self.found;
            (self.listener)(Event::Progress { done, total: self.total.max(done) });
            return Ok(());
        }
        let (Some(first), Some(job)) = (self.store.game(played.key)?, self.store.job(played.key)?)
        else {
            return Ok(());
        };
        let (old, new) = (&first.outcome, &played.outcome);
        if new.certainty() > old.certainty() {
            return self.store.put(&job, &played);
        }
        // Machines differ in speed, so only outcomes that no clock had a part in must agree.
        if new.limit_ms().is_some() || new == old {
            return Ok(());
        }
        (self.listener)(Event::Warning(format!("desync: game {} has two results", played.key)));
        self.store.put_desync(&played)
    }
}

fn forfeits(entrants: &[Entrant]) -> Vec<Forfeit> {
    entrants.iter().filter_map(Entrant::as_forfeit).collect()
}

fn game_count(setup: &Setup, field: usize) -> u128 {
    let field = field as u128;
    let players = setup.players as u128;
    let ways_to_choose = |chosen: u128, among: u128| {
        (0..chosen).fold(1, |ways, taken| ways * (among - taken) / (taken + 1))
    };
    let pairings = match setup.rounds {
        Some(rounds) => u128::from(rounds) * field.div_ceil(players),
        None if setup.gauntlet.is_some() => ways_to_choose(players - 1, field - 1),
        None => ways_to_choose(players, field),
    };
    pairings * u128::from(setup.games)
}

fn check_size(setup: &Setup, field: usize) -> Result<()> {
    let players = setup.players;
    Err(ArenaError::Input(if field < players {
        format!("games of {players} need at least {players} valid entrants, not {field}")
    } else if field > MAX_ENTRANTS {
        format!("a tournament takes at most {MAX_ENTRANTS} entrants, not {field}")
    } else if game_count(setup, field) == 0 {
        "a tournament needs at least one round, of at least one game".into()
    } else if game_count(setup, field) > MAX_GAMES {
        let games = game_count(setup, field);
        format!(
            "that makes {games} games, and the most is {MAX_GAMES}: lower --games, or play a few --rounds"
        )
    } else {
        return Ok(());
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Limit, Outcome, Score, Terms, Unloaded};
    use crate::revision::Revision;

    fn finished(hash: &str, clock_ms: Option<u64>) -> Outcome {
        let unloaded = clock_ms.map(|ms| Unloaded { tick: 1, by: Limit::Clock(ms) });
        let seat = Score { score: 0, rank: 1, fuel: 0, faults: 0, unloaded };
        Outcome::Finished { hash: hash.into(), seats: vec![seat] }
    }

    /// Which of two results of one job is kept, with its replay, and whether they are a desync.
    fn kept(outcomes: [Outcome; 2]) -> (u8, bool) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("t")).unwrap();
        let terms = Terms {
            meter: Default::default(),
            revision: Revision::FIRST,
            pack: Digest::of(b""),
            level: "mining".into(),
            settings: Vec::new(),
            ticks: None,
            map: None,
        };
        let job = Job { terms, seed: 0, seats: Vec::new() };
        let key = job.key();
        let in_flight = [(key, job)].into();
        let mut games = GamesInFlight {
            store: &store,
            listener: &drop,
            in_flight,
            played: 0,
            found: 0,
            total: 1,
        };
        for (outcome, number) in outcomes.iter().cloned().zip(0..) {
            games.store_result(GameResult { key, outcome, replay: Some(vec![number]) }).unwrap();
        }
        let (game, number) =
            (store.game(key).unwrap().unwrap(), store.replay(key).unwrap().unwrap()[0]);
        assert_eq!(game.outcome, outcomes[usize::from(number)]);
        (number, game.desync.is_some())
    }

    #[test]
    fn two_results_that_differ_only_by_the_clock_are_no_desync() {
        let unfinished = Outcome::Unfinished { reason: String::new(), limit_ms: 9 };
        assert_eq!(kept([finished("a", Some(5)), finished("b", Some(5))]), (0, false));
        assert_eq!(kept([finished("a", Some(5)), finished("b", Some(6))]), (1, false));
        assert_eq!(kept([finished("a", Some(5)), finished("b", None)]), (1, false));
        assert_eq!(kept([finished("a", None), finished("b", Some(5))]), (0, false));
        assert_eq!(kept([unfinished.clone(), finished("b", Some(5))]), (1, false));
        assert_eq!(kept([finished("a", Some(5)), unfinished]), (0, false));
        assert_eq!(kept([finished("a", None), finished("a", None)]), (0, false));
        assert_eq!(kept([finished("a", None), finished("b", None)]), (0, true));
    }
}
