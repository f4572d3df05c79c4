//! What a match is asked to be, checked against what the level offers.

use std::sync::Arc;

use orebit_abi::{Entry, LevelSpec, Printable, SettingSpec, is_name};

use super::MatchError;
use crate::script::{Call, Script};

/// Asks a pack for its levels.
pub fn list_levels(pack: &mut dyn Script) -> Result<Vec<LevelSpec>, MatchError> {
    let mut call = Call::worldless();
    let result = pack.run(Entry::Levels, &mut call);
    pack.reset();
    result.map_err(|stop| MatchError::of_level(0, stop))?;
    let levels = LevelSpec::decode_pack(&call.reply).ok().filter(|levels| !levels.is_empty());
    let levels = levels.ok_or_else(|| MatchError::BadLevel("the pack lists no levels".into()))?;
    check_names("level", levels.iter().map(|level| &level.name))?;
    for level in &levels {
        check_names("setting", level.settings.iter().map(|setting| &setting.name))?;
        check_names("function", level.functions.iter().map(|function| &function.name))?;
        for setting in &level.settings {
            check_names("choice", setting.choices.iter())?;
        }
    }
    Ok(levels)
}

/// Names are typed in any letter case, so they must differ in more than that.
fn check_names<'a>(what: &str, names: impl Iterator<Item = &'a String>) -> Result<(), MatchError> {
    let mut seen = std::collections::BTreeSet::new();
    for name in names {
        if !is_name(name) {
            let shown = Printable(&name[..name.floor_char_boundary(80)]);
            return Err(MatchError::BadLevel(format!(
                "the {what} name `{shown}` is not one word of up to 64 bytes"
            )));
        }
        if !seen.insert(name.to_ascii_lowercase()) {
            return Err(MatchError::BadLevel(format!("two {what}s are named `{name}`")));
        }
    }
    Ok(())
}

/// Why a level cannot be played as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The level has no such setting.
    #[error("level `{level}` has no setting `{}`; {}", Printable(name), list_settings(valid))]
    #[non_exhaustive]
    UnknownSetting {
        /// The level's name.
        level: String,
        /// What was asked for.
        name: String,
        /// The settings that it has.
        valid: Vec<String>,
    },
    /// The value is not one that the setting takes.
    #[error("setting `{name}` must be {expected}, not `{}`", Printable(value))]
    #[non_exhaustive]
    BadValue {
        /// The setting's name.
        name: String,
        /// What was given.
        value: String,
        /// What it takes, in words.
        expected: String,
    },
    /// A map was given to a level that takes none.
    #[error("level `{0}` takes no map")]
    TakesNoMap(String),
    /// The map is past [`Plan::MAX_MAP_BYTES`].
    #[error("a map may take at most {} MiB", Plan::MAX_MAP_BYTES >> 20)]
    MapTooLarge,
    /// There are too many players.
    #[error("too many players: level `{level}` takes at most {most}, not {given}")]
    #[non_exhaustive]
    TooManyPlayers {
        /// The level's name.
        level: String,
        /// The most that it takes.
        most: u16,
        /// How many were given.
        given: usize,
    },
    /// There are too few players.
    #[error("too few players: level `{level}` needs at least {least}, not {given}")]
    #[non_exhaustive]
    TooFewPlayers {
        /// The level's name.
        level: String,
        /// The fewest that it takes.
        least: u16,
        /// How many were given.
        given: usize,
    },
}

fn list_settings(names: &[String]) -> String {
    if names.is_empty() {
        "it has none".into()
    } else {
        format!("its settings are {}", names.join(", "))
    }
}

/// A level, its settings and a seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(crate) level: LevelSpec,
    pub(crate) seed: u64,
    pub(crate) settings: Vec<(String, i64)>,
    pub(crate) ticks: Option<u64>,
    pub(crate) map: Option<Arc<str>>,
}

impl Plan {
    /// The most bytes in a map's text.
    pub const MAX_MAP_BYTES: usize = 2 << 20;

    /// The level with its default settings.
    pub fn new(level: &LevelSpec, seed: u64) -> Self {
        let settings = level.settings.iter().map(|spec| (spec.name.clone(), spec.default));
        Self { level: level.clone(), seed, settings: settings.collect(), ticks: None, map: None }
    }

    /// Changes a setting, given as a user types it.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, PlanError> {
        let (name, value, specs) = (name.trim(), value.trim(), &self.level.settings);
        let Some(place) = specs.iter().position(|spec| spec.name.eq_ignore_ascii_case(name)) else {
            let valid = specs.iter().map(|spec| spec.name.clone()).collect();
            return Err(PlanError::UnknownSetting {
                level: self.level.name,
                name: name.into(),
                valid,
            });
        };
        self.settings[place].1 = parse(&specs[place], value)?;
        Ok(self)
    }

    /// Sets the last tick, in place of the level's own. 0 means no set end.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks: Some(ticks), ..self }
    }

    /// Gives the level a map drawn as text. The level reads it as the match starts.
    pub fn with_map(self, text: &str) -> Result<Self, PlanError> {
        if !self.level.takes_map {
            return Err(PlanError::TakesNoMap(self.level.name));
        }
        if text.len() > Self::MAX_MAP_BYTES {
            return Err(PlanError::MapTooLarge);
        }
        Ok(Self { map: Some(text.into()), ..self })
    }

    /// The map that it gives the level, if any.
    pub fn map(&self) -> Option<&str> {
        self.map.as_deref()
    }

    /// The same plan with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The level.
    pub fn level(&self) -> &LevelSpec {
        &self.level
    }

    /// The value of each setting.
    pub fn settings(&self) -> &[(String, i64)] {
        &self.settings
    }

    /// Whether the level can start with this many players.
    pub fn check_players(&self, given: usize) -> Result<(), PlanError> {
        let (level, least, most) =
            (self.level.name.clone(), self.level.min_players, self.level.max_players);
        if given > most.into() {
            Err(PlanError::TooManyPlayers { level, most, given })
        } else if given < least.into() {
            Err(PlanError::TooFewPlayers { level, least, given })
        } else {
            Ok(())
        }
    }
}

fn parse(spec: &SettingSpec, value: &str) -> Result<i64, PlanError> {
    let (parsed, expected) = if spec.choices.is_empty() {
        (value.parse().ok(), format!("a whole number from {} to {}", spec.min, spec.max))
    } else {
        let place = spec.choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
        (place.map(|place| place as i64), format!("one of {}", spec.choices.join(", ")))
    };
    let bad = || PlanError::BadValue { name: spec.name.clone(), value: value.into(), expected };
    parsed.filter(|number| (spec.min..=spec.max).contains(number)).ok_or_else(bad)
}
