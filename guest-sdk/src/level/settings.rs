//! Typed settings: declared once as constants, and read back through the same constants.

use std::ops::RangeInclusive;

use orebit_abi::{SettingSpec, Setup};

/// Something that `--set NAME=VALUE` can change, read as a `T`.
///
/// ```
/// use orebit_sdk::level::Setting;
///
/// const SIZE: Setting<u32> = Setting::integer("size", "The map's side.", 32, 8..=256);
/// const DARK: Setting<bool> = Setting::switch("dark", "Whether sight is short.", false);
/// const ORE: Setting<u32> = Setting::choice("ore", "How rich.", &[("lean", 50), ("rich", 900)]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Setting<T: 'static> {
    name: &'static str,
    help: &'static str,
    default: i64,
    values: Values<T>,
}

#[derive(Clone, Copy, Debug)]
enum Values<T: 'static> {
    Range { min: i64, max: i64, narrow: fn(i64) -> T },
    Choices(&'static [(&'static str, T)]),
}

impl Setting<u32> {
    /// A whole number in a range. The host refuses any other before the level sees it.
    pub const fn integer(
        name: &'static str,
        help: &'static str,
        default: u32,
        range: RangeInclusive<u32>,
    ) -> Self {
        let min = *range.start() as i64;
        let max = *range.end() as i64;
        let default = default as i64;
        assert!(min <= default && default <= max, "a setting's default must lie in its range");
        Self { name, help, default, values: Values::Range { min, max, narrow: |n| n as u32 } }
    }
}

impl Setting<i64> {
    /// A whole number that may be negative or large.
    pub const fn signed(
        name: &'static str,
        help: &'static str,
        default: i64,
        range: RangeInclusive<i64>,
    ) -> Self {
        let min = *range.start();
        let max = *range.end();
        assert!(min <= default && default <= max, "a setting's default must lie in its range");
        Self { name, help, default, values: Values::Range { min, max, narrow: |n| n } }
    }
}

impl Setting<bool> {
    /// On or off.
    pub const fn switch(name: &'static str, help: &'static str, default: bool) -> Self {
        let values = Values::Choices(&[("false", false), ("true", true)]);
        Self { name, help, default: default as i64, values }
    }
}

impl<T> Setting<T> {
    /// One of a list of words, each standing for a value. The first is the default.
    pub const fn choice(
        name: &'static str,
        help: &'static str,
        choices: &'static [(&'static str, T)],
    ) -> Self {
        assert!(!choices.is_empty(), "a choice needs at least one word");
        Self { name, help, default: 0, values: Values::Choices(choices) }
    }

    pub(super) fn spec(&self) -> SettingSpec {
        let (min, max, choices) = match self.values {
            Values::Range { min, max, .. } => (min, max, Vec::new()),
            Values::Choices(all) => {
                (0, all.len() as i64 - 1, all.iter().map(|&(word, _)| word.into()).collect())
            }
        };
        let mut spec = SettingSpec::new(self.name, self.help, self.default, min..=max);
        spec.choices = choices;
        spec
    }
}

/// What the match was started with.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(super) setup: Setup,
    pub(super) map: Option<String>,
}

impl Settings {
    /// A setting's value.
    ///
    /// # Panics
    /// If the level's [`Spec`](super::Spec) does not list the setting.
    #[track_caller]
    pub fn get<T: Clone>(&self, setting: Setting<T>) -> T {
        let Some(&(_, value)) = self.setup.settings.iter().find(|(name, _)| name == setting.name)
        else {
            panic!("the level's spec does not list `{}`: add it with `.setting(...)`", setting.name)
        };
        match setting.values {
            Values::Range { narrow, .. } => narrow(value),
            Values::Choices(all) => all[value as usize].1.clone(),
        }
    }

    /// The text of the map that `--map` gave, if the level [takes one](super::Spec::takes_map).
    /// [`TextMap::parse`](super::TextMap::parse) reads it.
    pub fn map(&self) -> Option<&str> {
        self.map.as_deref()
    }

    /// How many players the match started with.
    pub fn players(&self) -> u16 {
        self.setup.players
    }

    /// The seed of the level's own random stream. It is the same after a restart.
    pub fn seed(&self) -> u64 {
        self.setup.seed
    }
}
