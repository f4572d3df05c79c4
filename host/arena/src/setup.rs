//! What decides a tournament's games, and what may differ when it is resumed.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{ArenaError, Result};
use crate::game::Stage;
use crate::job::{Digest, Terms};
use crate::revision::Revision;
use crate::seats::Seats;

/// The shape of a tournament. What is left out is as the database has it, or else the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// Seats in each game: 2, the default, or 4. A level with teams takes any of its numbers, and
    /// by default fills the seats that its teams name.
    pub players: Option<usize>,
    /// Who fills each of those seats. By default each team has an entrant, or else each seat has.
    pub seats: Option<Seats>,
    /// Games for each pairing: 8 by default.
    pub games: Option<u32>,
    /// Rounds paired by rating. The default is a round robin.
    pub rounds: Option<u32>,
    /// The one entrant that plays all the others, who do not play each other: its name, or a bot as
    /// a user types it, which is entered if it is not yet. Only [`Tournament::resume`](crate::Tournament::resume)
    /// takes the database's.
    pub gauntlet: Option<String>,
    /// What the secret behind every seed is made from. The default is a random secret.
    pub seed: Option<u64>,
}

/// What, with the entrants, decides every game of a tournament.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// Tells its messages from those of other tournaments on one server.
    pub id: Digest,
    pub secret: Digest,
    pub terms: Terms,
    /// How many entrants meet in a game.
    pub players: usize,
    /// `None` if they have one seat each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seats: Option<Seats>,
    pub games: u32,
    /// `None` for a round robin.
    pub rounds: Option<u32>,
    /// The name of the entrant that is in every pairing of a round robin, if one is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<String>,
}

impl Setup {
    /// The setup to play under. Only the numbers of games and rounds may differ from the stored ones.
    pub fn resolve(
        path: &Path,
        stored: Option<Self>,
        stage: &Stage,
        format: &Format,
    ) -> Result<Self> {
        if let Some((players, seats)) = format.players.zip(format.seats.as_ref())
            && players != seats.count()
        {
            return Err(ArenaError::Input(format!(
                "--seats {seats} fills {} seats, and --players asks for {players}: leave out \
                --players",
                seats.count()
            )));
        }
        let rounds = format.rounds.or(stored.as_ref().and_then(|old| old.rounds));
        if format.gauntlet.is_some() && rounds.is_some() {
            let cause = "a gauntlet has no rounds: leave out --gauntlet or --rounds, and give \
                another --db if this tournament began with --rounds";
            return Err(ArenaError::Input(cause.into()));
        }
        let Some(old) = stored else { return Self::new(stage, format) };
        if let Some(began) = old.difference(&stage.terms, format) {
            let cause =
                format!("this tournament began {began}: resume it that way, or give another --db");
            return Err(ArenaError::file(path, cause));
        }
        let games = format.games.unwrap_or(old.games);
        Ok(Self { games, rounds, ..old })
    }

    fn new(stage: &Stage, format: &Format) -> Result<Self> {
        let random = || Digest::random().map_err(ArenaError::host);
        let seats = format.seats.clone().map_or_else(|| stage.default_seats(format.players), Ok)?;
        Ok(Self {
            id: random()?,
            secret: format.seed.map(Digest::of_seed).map_or_else(random, Ok)?,
            terms: stage.terms_for(&seats)?,
            players: seats.side_count(),
            seats: Some(seats).filter(Seats::are_shared),
            games: format.games.unwrap_or(8),
            rounds: format.rounds,
            gauntlet: None,
        })
    }

    /// Whether its seats make sense, as those of a stranger's database may not.
    pub fn is_sound(&self) -> bool {
        (2..=4).contains(&self.players) && self.seats().side_count() == self.players
    }

    pub fn seats(&self) -> Seats {
        let one_each = || Seats::of(0..self.players).expect("a game has 2 to 4 entrants");
        self.seats.clone().unwrap_or_else(one_each)
    }

    /// Fails if a later release began it, under rules that this one lacks.
    pub fn check_playable(&self, path: &Path) -> Result<()> {
        if self.terms.revision.is_playable() {
            return Ok(());
        }
        let cause = format!(
            "it needs a newer release of Orebit: it has revision {} of the rules, and this release \
            plays up to {}",
            self.terms.revision,
            Revision::OWN
        );
        Err(ArenaError::file(path, cause))
    }

    /// How it began, if that is not what is now asked for.
    fn difference(&self, is: &Terms, format: &Format) -> Option<String> {
        let was = &self.terms;
        let seats = self.seats();
        let other_seats = format.seats.as_ref().is_some_and(|asked| *asked != seats);
        let other_players = format.players.is_some_and(|asked| asked != seats.count());
        let setting = was.settings.iter().find(|one| !is.settings.contains(one));
        Some(if was.level != is.level {
            format!("on level `{}`", was.level)
        } else if was.pack != is.pack {
            format!("on another build of level `{}`, which --resume plays on", was.level)
        } else if let Some((name, value)) = setting {
            format!("with --set {name}={value}")
        } else if was.ticks != is.ticks {
            was.ticks.map_or("without --ticks".into(), |ticks| format!("with --ticks {ticks}"))
        } else if was.map != is.map && was.map.is_some() {
            "on another map, which it plays on if --map is left out".into()
        } else if was.map != is.map {
            "without --map".into()
        } else if other_seats || (other_players && seats.are_shared()) {
            format!("with --seats {seats}")
        } else if other_players {
            format!("with --players {}", self.players)
        } else if format.seed.is_some_and(|seed| Digest::of_seed(seed) != self.secret) {
            "with another --seed, or none".into()
        } else if self.rounds.is_none() && format.rounds.is_some() {
            "without --rounds".into()
        } else {
            return None;
        })
    }
}
