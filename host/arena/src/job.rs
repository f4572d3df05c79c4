//! One game's inputs and its result. These types are stored and sent as JSON, so they only gain
//! fields, which are left out at their defaults.

use std::fmt;

use orebit_core::abi::LevelSpec;
use orebit_core::{Plan, PlanError};
use orebit_runtime::{Bot, METER_VERSION, Program};
use serde::{Deserialize, Serialize};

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

/// The revisions of the core, the ABI and the meter, which together decide a result.
pub(crate) fn revision() -> String {
    format!("{}.{}.{METER_VERSION}", orebit_core::REVISION, orebit_core::abi::VERSION)
}

/// What all the games of a tournament share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub revision: String,
    pub pack: Digest,
    pub level: String,
    /// Every setting, as a user would type it.
    pub settings: Vec<(String, String)>,
    pub ticks: Option<u64>,
}

impl Terms {
    pub fn new(pack: &Program, plan: &Plan, ticks: Option<u64>) -> Self {
        let specs = &plan.level().settings;
        let settings = plan.settings().iter().zip(specs).map(|((name, value), spec)| {
            let choice = usize::try_from(*value).ok().and_then(|place| spec.choices.get(place));
            (name.clone(), choice.cloned().unwrap_or_else(|| value.to_string()))
        });
        let pack = Digest::of_program(pack);
        let level = plan.level().name.clone();
        Self { revision: revision(), pack, level, settings: settings.collect(), ticks }
    }

    pub fn plan(&self, spec: &LevelSpec, seed: u64) -> Result<Plan, PlanError> {
        let plan = self.ticks.into_iter().fold(Plan::new(spec, seed), Plan::ticks);
        self.settings.iter().try_fold(plan, |plan, (name, value)| plan.set(name, value))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    pub module: Digest,
    pub params: Vec<(String, String)>,
}

impl Player {
    pub fn of(bot: &Bot) -> Self {
        let module = Digest::of_program(&bot.program);
        Self { name: bot.name.clone(), module, params: bot.params.clone() }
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
    pub fn key(&self) -> Digest {
        Digest::of(to_json(self).as_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub score: i64,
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
    }
}
