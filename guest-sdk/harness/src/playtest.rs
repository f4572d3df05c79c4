//! A match on an author's own level.

use std::fmt;

use orebit_core::{Entrant, Match, MatchError, Plan, Script, list_levels};
use orebit_sdk::{Bot, link_bot};

use crate::Run;

/// Makes a fresh script: a pack's `link`, or [`link_bot`].
pub(crate) type Link = fn() -> Box<dyn Script>;

#[derive(Clone)]
pub(crate) struct Player {
    pub link: Option<Link>,
    params: Vec<(String, String)>,
}

/// A match to test a level in, with the level and its bots linked natively.
///
/// ```no_run
/// use orebit_harness::Playtest;
///
/// # fn link() -> Box<dyn orebit_sdk::sys::Script> { unimplemented!() }
/// fn test<Solution: orebit_sdk::Bot>() {
///     let playtest = Playtest::new(link).set("goal", 500).bot::<Solution>().idle_player();
///     assert_eq!(playtest.start().run_to_end().players[0].rank, 1);
///     playtest.assert_deterministic(10);
/// }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Playtest {
    pub(crate) pack: Link,
    level: Option<String>,
    settings: Vec<(String, String)>,
    map: Option<String>,
    ticks: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) players: Vec<Player>,
}

impl Playtest {
    /// The first level of a pack, with its default settings, seed 0 and no players. `link` is the
    /// function that [`export_levels!`](orebit_sdk::export_levels) writes.
    pub fn new(link: fn() -> Box<dyn Script>) -> Self {
        Self {
            pack: link,
            level: None,
            settings: Vec::new(),
            map: None,
            ticks: None,
            seed: 0,
            players: Vec::new(),
        }
    }

    /// Chooses another level of the pack.
    pub fn level(self, name: &str) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Changes a setting, as `--set` does.
    pub fn set(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.settings.push((name.into(), value.to_string()));
        self
    }

    /// Gives the level a map, as `--map` does.
    pub fn map(self, text: &str) -> Self {
        Self { map: Some(text.into()), ..self }
    }

    /// Sets the last tick, in place of the level's own.
    pub fn ticks(self, last: u64) -> Self {
        Self { ticks: Some(last), ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Puts a bot in the next seat.
    pub fn bot<B: Bot>(mut self) -> Self {
        self.players.push(Player { link: Some(link_bot::<B>), params: Vec::new() });
        self
    }

    /// Gives a parameter to the bot that was seated last.
    ///
    /// # Panics
    /// If nobody has been seated.
    #[track_caller]
    pub fn param(mut self, name: &str, value: impl fmt::Display) -> Self {
        let player = self.players.last_mut().expect("seat a bot before giving it a parameter");
        player.params.push((name.into(), value.to_string()));
        self
    }

    /// Puts a player with no bot in the next seat. [`Run::order`] can give its orders.
    pub fn idle_player(mut self) -> Self {
        self.players.push(Player { link: None, params: Vec::new() });
        self
    }

    /// Builds the world, with tick 1 still to play.
    ///
    /// # Panics
    /// If the level faults, or refuses its settings, its map or its players.
    #[track_caller]
    pub fn start(&self) -> Run {
        match self.start_match(self.seed) {
            Ok(game) => Run::of_level(game),
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn start_match(&self, seed: u64) -> Result<Match, MatchError> {
        let mut pack = (self.pack)();
        let levels = list_levels(&mut *pack)?;
        let name = self.level.as_ref().unwrap_or(&levels[0].name);
        let spec = levels.iter().find(|spec| spec.name == *name);
        let spec =
            spec.ok_or_else(|| MatchError::Refused(format!("the pack has no level `{name}`")))?;
        let mut plan = Plan::new(spec, seed);
        for (name, value) in &self.settings {
            plan = plan.set(name, value)?;
        }
        if let Some(map) = &self.map {
            plan = plan.with_map(map)?;
        }
        if let Some(ticks) = self.ticks {
            plan = plan.ticks(ticks);
        }
        Match::start(plan, pack, self.players.iter().map(Player::entrant).collect())
    }
}

impl Player {
    fn entrant(&self) -> Entrant {
        let entrant =
            self.link.map_or(Entrant::unscripted("idle"), |link| Entrant::new("bot", link()));
        self.params.iter().fold(entrant, |entrant, (name, value)| entrant.param(name, value))
    }
}

impl fmt::Debug for Playtest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playtest")
            .field("level", &self.level)
            .field("settings", &self.settings)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
