//! What a pack says of its levels, and what a script is told before it starts.
//!
//! Each is a list of variants: a record's fields in order, and a list as its length and then its
//! items.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::{Malformed, Seat, Variant, VariantType};

/// One level in a pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelSpec {
    /// What users type to choose it.
    pub name: String,
    /// One line about it.
    pub summary: String,
    /// The fewest players that it starts with.
    pub min_players: u16,
    /// The most players that it takes.
    pub max_players: u16,
    /// What `--set` can change.
    pub settings: Vec<SettingSpec>,
    /// What the host and the console can call.
    pub functions: Vec<FunctionSpec>,
    /// Whether it can be given a map.
    pub takes_map: bool,
    /// The built-in bots that play it when none are named, from seat 1. Each may have parameters,
    /// as a user would type them.
    pub demo_bots: Vec<String>,
}

/// A level's setting: a number in a range, or one of a list of words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingSpec {
    /// What users type before the `=`.
    pub name: String,
    /// One line about it.
    pub help: String,
    /// Its value when not set.
    pub default: i64,
    /// The least value.
    pub min: i64,
    /// The greatest value.
    pub max: i64,
    /// The words for the values from 0, if it is a choice. A switch has `false` and `true`.
    pub choices: Vec<String>,
}

/// A function that takes and returns variants: a native one, or one that a level publishes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionSpec {
    /// What callers ask for.
    pub name: String,
    /// One line about it.
    pub help: String,
    /// Each argument's name and type.
    pub params: Vec<(String, VariantType)>,
}

/// What a script is told before it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The script's seat, or [`Seat::LEVEL`].
    pub seat: Seat,
    /// The seed of the script's own random stream. The match's seed cannot be found from it.
    pub seed: u64,
    /// How many players the match started with.
    pub players: u16,
    /// Whether this instance takes over from another, in a match that is under way.
    pub restarted: bool,
    /// The level's name.
    pub level: String,
    /// The value of each of the level's settings.
    pub settings: Vec<(String, i64)>,
    /// A bot's parameters, as typed.
    pub params: Vec<(String, String)>,
}

type Source = alloc::vec::IntoIter<Variant>;

trait Field: Sized {
    fn put(&self, out: &mut Vec<Variant>);
    fn take(from: &mut Source) -> Option<Self>;
}

macro_rules! scalar {
    ($($type:ty => $variant:ident($value:ident): $put:expr, $take:expr;)*) => {$(
        impl Field for $type {
            fn put(&self, out: &mut Vec<Variant>) {
                let $value = self;
                out.push(Variant::$variant($put));
            }

            fn take(from: &mut Source) -> Option<Self> {
                let Variant::$variant($value) = from.next()? else { return None };
                $take
            }
        }
    )*};
}

scalar! {
    String => Text(v): v.clone(), Some(v);
    bool => Bool(v): *v, Some(v);
    i64 => Integer(v): *v, Some(v);
    u64 => Integer(v): *v as i64, Some(v as u64);
    u16 => Integer(v): (*v).into(), v.try_into().ok();
    Seat => Integer(v): v.0.into(), v.try_into().ok().map(Seat);
    VariantType => Integer(v): *v as i64, VariantType::from_code(v.try_into().ok()?);
}

impl<T: Field> Field for Vec<T> {
    fn put(&self, out: &mut Vec<Variant>) {
        (self.len() as u64).put(out);
        self.iter().for_each(|item| item.put(out));
    }

    fn take(from: &mut Source) -> Option<Self> {
        (0..u64::take(from)?).map(|_| T::take(from)).collect()
    }
}

impl<T: Field> Field for (String, T) {
    fn put(&self, out: &mut Vec<Variant>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(from: &mut Source) -> Option<Self> {
        Some((Field::take(from)?, Field::take(from)?))
    }
}

macro_rules! record {
    ($($type:ident { $($field:ident),* $(; $rest:expr)? })*) => {$(
        impl Field for $type {
            fn put(&self, out: &mut Vec<Variant>) {
                $(self.$field.put(out);)*
            }

            fn take(from: &mut Source) -> Option<Self> {
                Some(Self { $($field: Field::take(from)?,)* $(..$rest)? })
            }
        }
    )*};
}

record! {
    LevelSpec { name, summary, min_players, max_players, settings, functions; Self::default() }
    SettingSpec { name, help, default, min, max, choices }
    FunctionSpec { name, help, params }
    Setup { seat, seed, players, restarted, level, settings, params }
}

fn decode<T>(bytes: &[u8], take: fn(&mut Source) -> Option<T>) -> Result<T, Malformed> {
    let mut from = Variant::decode(bytes)?.into_iter();
    take(&mut from).filter(|_| from.len() == 0).ok_or(Malformed)
}

impl SettingSpec {
    /// A setting that takes any number in a range.
    pub fn new(name: &str, help: &str, default: i64, range: RangeInclusive<i64>) -> Self {
        let (min, max) = range.into_inner();
        Self { name: name.into(), help: help.into(), default, min, max, choices: Vec::new() }
    }
}

impl FunctionSpec {
    /// A function with these arguments.
    pub fn new(name: &str, help: &str, params: &[(&str, VariantType)]) -> Self {
        let params = params.iter().map(|&(name, kind)| (name.into(), kind)).collect();
        Self { name: name.into(), help: help.into(), params }
    }
}

impl LevelSpec {
    /// A level with no settings and no functions.
    pub fn new(name: &str, summary: &str, players: RangeInclusive<u16>) -> Self {
        let name = name.into();
        let summary = summary.into();
        let (min_players, max_players) = players.into_inner();
        Self { name, summary, min_players, max_players, ..Self::default() }
    }

    /// The bytes of a pack's reply to `levels`.
    pub fn encode_pack(levels: Vec<Self>) -> Vec<u8> {
        let mut list = Vec::new();
        levels.put(&mut list);
        // The second revision's fields follow the first's whole list, if any level uses them.
        if levels.iter().any(|level| level.takes_map || !level.demo_bots.is_empty()) {
            for level in &levels {
                level.takes_map.put(&mut list);
                level.demo_bots.put(&mut list);
            }
        }
        Variant::encode(&list)
    }

    /// Reads a pack's reply to `levels`.
    pub fn decode_pack(bytes: &[u8]) -> Result<Vec<Self>, Malformed> {
        decode(bytes, |from| {
            let mut levels = Vec::<Self>::take(from)?;
            if from.len() > 0 {
                for level in &mut levels {
                    level.takes_map = Field::take(from)?;
                    level.demo_bots = Field::take(from)?;
                }
            }
            Some(levels)
        })
    }
}

impl Setup {
    /// The bytes of [`Document::Setup`](crate::Document::Setup).
    pub fn encode(&self) -> Vec<u8> {
        let mut list = Vec::new();
        self.put(&mut list);
        Variant::encode(&list)
    }

    /// Reads [`Document::Setup`](crate::Document::Setup).
    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        decode(bytes, Self::take)
    }
}
