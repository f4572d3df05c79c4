//! One game's inputs and its result. These types are stored and sent as JSON, so they only gain
//! fields, which are left out at their defaults.

use std::fmt;

use orebit_core::Plan;
use orebit_core::abi::LevelSpec;
use orebit_runtime::{Bot, Level, Program};
use serde::{Deserialize, Serialize};

use crate::revision::Revision;

/// The revision of the interface that came with maps, demo bots and sides of several seats. A job
/// that has any of them asks for it, whatever its modules import, and so reaches no older worker.
const SECOND_INTERFACE: u32 = 2;

/// A BLAKE3 hash in hexadecimal, and so safe in a file's name or a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Digest(blake3::Hash);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes))
    }

    pub fn of_program(program: &Program) -> Self {
        Self(program.code().hash().into())
    }

    pub fn random() -> Result<Self, getrandom::Error> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map(|()| Self(bytes.into()))
    }

    /// The secret that a typed seed stands for.
    pub fn of_seed(seed: u64) -> Self {
        Self(blake3::derive_key("orebit arena seed 1", &seed.to_le_bytes()).into())
    }

    /// A game's seed, which gives away nothing of this secret or of any other seed.
    pub fn derive_seed(&self, purpose: &impl Serialize) -> u64 {
        let hash = blake3::keyed_hash(self.0.as_bytes(), to_json(purpose).as_bytes());
        u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = blake3::HexError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        blake3::Hash::from_hex(text).map(Self)
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// What all the games of a tournament share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The lowest that the level needs, and in a job the lowest that the whole game needs.
    pub revision: Revision,
    pub pack: Digest,
    pub level: String,
    /// Every setting, as a user would type it.
    pub settings: Vec<(String, String)>,
    pub ticks: Option<u64>,
    /// The hash of the map's text, which is stored and sent apart, as a module is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<Digest>,
    /// The meter that the level runs under.
    #[serde(default, skip_serializing_if = "Needed::is_first")]
    pub meter: Needed,
}

impl Terms {
    /// The world's revision is the first, until a rehearsal has shown the rules.
    pub fn new(level: &Level, plan: &Plan, ticks: Option<u64>) -> Self {
        let specs = &plan.level().settings;
        let settings = plan.settings().iter().zip(specs).map(|((name, value), spec)| {
            let choice = usize::try_from(*value).ok().and_then(|place| spec.choices.get(place));
            (name.clone(), choice.cloned().unwrap_or_else(|| value.to_string()))
        });
        let is_later = |spec: &LevelSpec| spec.takes_map || !spec.demo_bots.is_empty();
        let listed = if level.pack.iter().any(is_later) { SECOND_INTERFACE } else { 1 };
        let interface = level.program.info().interface.max(listed);
        Self {
            revision: Revision { interface, ..Revision::FIRST },
            meter: Needed::meter_of(&level.program),
            pack: Digest::of_program(&level.program),
            level: plan.level().name.clone(),
            settings: settings.collect(),
            ticks,
            map: plan.map().map(|map| Digest::of(map.as_bytes())),
        }
    }
}

/// The revision of the guest interface or of the meter that a module needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Needed(pub u32);

impl Needed {
    pub fn interface_of(program: &Program) -> Self {
        Self(program.info().interface)
    }

    pub fn meter_of(program: &Program) -> Self {
        Self(program.info().meter)
    }

    pub fn is_first(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Needed {
    fn default() -> Self {
        Self(1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    pub module: Digest,
    pub params: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Needed::is_first")]
    pub interface: Needed,
    #[serde(default, skip_serializing_if = "Needed::is_first")]
    pub meter: Needed,
}

impl Player {
    pub fn of(bot: &Bot) -> Self {
        let module = Digest::of_program(&bot.program);
        let (interface, meter) =
            (Needed::interface_of(&bot.program), Needed::meter_of(&bot.program));
        Self { name: bot.name.clone(), module, params: bot.params.clone(), interface, meter }
    }
}

/// All that decides a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub terms: Terms,
    pub seed: u64,
    pub seats: Vec<Player>,
}

impl Job {
    /// Each job has a revision of its own, so a newcomer changes no other pairing's keys.
    pub fn new(terms: &Terms, seed: u64, seats: Vec<Player>) -> Self {
        let mut job = Self { terms: terms.clone(), seed, seats };
        let shared = (job.names().len() < job.seats.len()).then_some(SECOND_INTERFACE);
        let needs = job.seats.iter().map(|player| player.interface.0).chain(shared);
        job.terms.revision = needs.fold(terms.revision, Revision::with_interface);
        let meters = job.seats.iter().map(|player| player.meter.0).chain([terms.meter.0]);
        job.terms.revision = meters.fold(job.terms.revision, Revision::with_meter);
        job
    }

    pub fn key(&self) -> Digest {
        Digest::of(to_json(self).as_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub score: i64,
    /// That of the seat's side.
    pub rank: u32,
    pub fuel: u64,
    pub faults: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unloaded: Option<Unloaded>,
}

/// When and why a seat's bot was put out of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unloaded {
    /// The last tick that it played.
    pub tick: u64,
    pub by: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Limit {
    /// The time limit of the game, in milliseconds.
    Clock(u64),
    /// The seat's share of the log.
    Log,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub(crate) enum Outcome {
    Finished {
        hash: String,
        seats: Vec<Score>,
    },
    /// It is worth playing again only under a longer limit.
    Unfinished {
        reason: String,
        limit_ms: u64,
    },
}

impl Outcome {
    /// The time limit that it depends on, if a longer one could give another outcome.
    pub fn limit_ms(&self) -> Option<u64> {
        match self {
            Self::Unfinished { limit_ms, .. } => Some(*limit_ms),
            Self::Finished { seats, .. } => seats.iter().find_map(|seat| match seat.unloaded?.by {
                Limit::Clock(limit_ms) => Some(limit_ms),
                Limit::Log => None,
            }),
        }
    }

    /// Of two outcomes of one job, the one with more of this is kept.
    pub fn certainty(&self) -> (bool, u64) {
        (matches!(self, Self::Finished { .. }), self.limit_ms().unwrap_or(u64::MAX))
    }
}

/// A game that has been played.
#[derive(Debug)]
pub(crate) struct GameResult {
    pub key: Digest,
    pub outcome: Outcome,
    pub replay: Option<Vec<u8>>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_the_hash_of_the_frozen_form() {
        let zero = "0".repeat(64);
        let text = format!(
            r#"{{"terms":{{"revision":"1.1.1","pack":"{zero}","level":"mining","settings":[["size","16"]],"ticks":null}},"seed":18446744073709551615,"seats":[{{"name":"a","module":"{zero}","params":[["k","v"]]}}]}}"#
        );
        let job: Job = serde_json::from_str(&text).unwrap();
        assert_eq!(job.key(), Digest::of(text.as_bytes()));

        let needs = |seats| Job::new(&job.terms, 0, seats).terms.revision.to_string();
        let old = || job.seats[0].clone();
        let other = |interface| Player { name: "b".into(), interface: Needed(interface), ..old() };
        assert_eq!(needs(vec![old(), other(1)]), "1.1.1");
        assert_eq!(needs(vec![old(), other(2)]), "1.2.1");
        assert_eq!(needs(vec![old(), other(1), old(), other(1)]), "1.2.1");
    }
}
