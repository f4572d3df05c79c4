//! Rules as tagged integers, which is how they are sent and stored, and their checks.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::{AttributeSpec, Kind, Rules, Verb};
use crate::{Attribute, is_name};

/// One number of the rules. A number with no record has its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct RuleRecord {
    /// 0 for the rules' own numbers, 1 for kinds, 2 for verbs and 3 for attributes.
    pub table: u16,
    /// The row of that table. Rows come in order.
    pub row: u16,
    /// Which number it is. Tag 0 adds up to eight bytes to the row's name.
    pub tag: u32,
    /// The number.
    pub value: i64,
}

/// Why rules cannot be played by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// A record has a table or tag that this release does not know.
    Unknown(RuleRecord),
    /// Something is out of range or malformed, as the text says.
    Invalid(String),
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(RuleRecord { table, tag, .. }) => {
                write!(f, "rule {tag} of table {table} needs a newer release of Orebit")
            }
            Self::Invalid(text) => f.write_str(text),
        }
    }
}

impl core::error::Error for RulesError {}

pub(super) trait Number: Sized {
    fn widen(&self) -> i64;
    /// `value` has passed its field's range.
    fn narrow(value: i64) -> Self;
}

macro_rules! number {
    ($($type:ty: $value:ident => $narrow:expr;)*) => {$(
        impl Number for $type {
            fn widen(&self) -> i64 {
                *self as i64
            }

            fn narrow($value: i64) -> Self {
                $narrow
            }
        }
    )*};
}

number! {
    u32: value => value as u32;
    u64: value => value as u64;
    bool: value => value != 0;
    char: value => char::from(value as u8);
}

/// A struct whose numbers have tags.
pub(super) trait Table: Default {
    fn numbers(&self, each: &mut dyn FnMut(u32, i64));
    fn set(&mut self, record: RuleRecord) -> Result<(), RulesError>;
}

/// A named row of one of the rules' lists.
pub(super) trait Row: Table {
    fn name(&self) -> &str;
    fn rename(&mut self, name: String);
}

macro_rules! row {
    ($($type:ty),*) => {$(
        impl Row for $type {
            fn name(&self) -> &str {
                &self.name
            }

            fn rename(&mut self, name: String) {
                self.name = name;
            }
        }
    )*};
}

row!(Kind, Verb, AttributeSpec);

pub(super) fn in_range(name: &str, value: i64, min: i64, max: i64) -> Result<i64, RulesError> {
    if (min..=max).contains(&value) {
        return Ok(value);
    }
    Err(RulesError::Invalid(format!("`{name}` is {value}, but must be from {min} to {max}")))
}

/// Declares a struct whose numbers each have a tag, a default and a range.
macro_rules! table {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$other_doc:meta])* $other:ident: $other_type:ty),*;
            $($(#[$doc:meta])* $tag:literal $field:ident: $type:ty = $default:expr, $min:literal..=$max:expr;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$other_doc])* pub $other: $other_type,)*
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nTag ", $tag, "; `", stringify!($default), "` by default.")]
                pub $field: $type,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($other: Default::default(),)* $($field: $default,)* }
            }
        }

        impl records::Table for $name {
            fn numbers(&self, each: &mut dyn FnMut(u32, i64)) {
                $(each($tag, records::Number::widen(&self.$field));)*
            }

            #[allow(unused_parens, clippy::useless_conversion)]
            fn set(&mut self, record: RuleRecord) -> Result<(), RulesError> {
                match record.tag {
                    $($tag => {
                        let name = stringify!($field);
                        let max = i64::from($max);
                        let value = records::in_range(name, record.value, $min, max)?;
                        self.$field = records::Number::narrow(value);
                    })*
                    _ => return Err(RulesError::Unknown(record)),
                }
                Ok(())
            }
        }
    };
}

pub(super) use table;

const MAX_ROWS: usize = 32;

fn encode_rows(table: u16, rows: &[impl Row], out: &mut Vec<RuleRecord>) {
    for (row, item) in (0..=u16::MAX).zip(rows) {
        for piece in item.name().as_bytes().chunks(8) {
            let mut word = [0; 8];
            word[..piece.len()].copy_from_slice(piece);
            out.push(RuleRecord { table, row, tag: 0, value: i64::from_le_bytes(word) });
        }
        item.numbers(&mut |tag, value| out.push(RuleRecord { table, row, tag, value }));
    }
}

/// A list being read. Names are kept as bytes, since a character can span two records.
struct Rows<T> {
    what: &'static str,
    most: usize,
    rows: Vec<(T, Vec<u8>)>,
}

impl<T: Row> Rows<T> {
    fn new(what: &'static str, most: usize) -> Self {
        Self { what, most, rows: Vec::new() }
    }

    fn add(&mut self, record: RuleRecord) -> Result<(), RulesError> {
        let what = self.what;
        let row = usize::from(record.row);
        if row >= self.most {
            return Err(RulesError::Invalid(format!("there can be at most {} {what}s", self.most)));
        }
        if row >= self.rows.len() {
            self.rows.resize_with(row + 1, Default::default);
        }
        let (item, name) = &mut self.rows[row];
        if record.tag == 0 {
            name.extend(record.value.to_le_bytes().iter().filter(|&&byte| byte != 0));
            return Ok(());
        }
        item.set(record).map_err(|error| match error {
            RulesError::Invalid(text) => RulesError::Invalid(format!("{what} {row}: {text}")),
            unknown => unknown,
        })
    }

    fn finish(self) -> Result<Vec<T>, RulesError> {
        let what = self.what;
        let mut done = Vec::<T>::new();
        for (row, (mut item, name)) in self.rows.into_iter().enumerate() {
            let name =
                String::from_utf8(name).ok().filter(|name| is_name(name)).ok_or_else(|| {
                    RulesError::Invalid(format!(
                        "{what} {row} needs a one-word name of up to 64 bytes"
                    ))
                })?;
            if done.iter().any(|other| other.name() == name) {
                return Err(RulesError::Invalid(format!("two {what}s are named `{name}`")));
            }
            item.rename(name);
            done.push(item);
        }
        Ok(done)
    }
}

impl Rules {
    /// The rules as [`RuleRecord`]s.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.numbers(&mut |tag, value| out.push(RuleRecord { table: 0, row: 0, tag, value }));
        encode_rows(1, &self.kinds, &mut out);
        encode_rows(2, &self.verbs, &mut out);
        encode_rows(3, &self.attributes, &mut out);
        bytemuck::cast_slice(&out).into()
    }

    /// Reads and checks rules, for a host: a rule that it does not know is an error.
    pub fn decode(bytes: &[u8]) -> Result<Self, RulesError> {
        Self::read(bytes, false)
    }

    /// Reads and checks rules, for a guest: it passes over rules from later releases.
    pub fn decode_known(bytes: &[u8]) -> Result<Self, RulesError> {
        Self::read(bytes, true)
    }

    /// Checks every number's range, and every name.
    pub fn check(&self) -> Result<(), RulesError> {
        Self::decode(&self.encode()).map(drop)
    }

    fn read(bytes: &[u8], skip_unknown: bool) -> Result<Self, RulesError> {
        let (records, []) = bytes.as_chunks::<{ size_of::<RuleRecord>() }>() else {
            return Err(RulesError::Invalid("the rules end in the middle of a record".into()));
        };
        let mut rules = Self::default();
        let mut kinds = Rows::new("kind", MAX_ROWS);
        let mut verbs = Rows::new("verb", MAX_ROWS);
        let mut attributes = Rows::new("attribute", Attribute::COUNT);
        for record in records {
            let record: RuleRecord = bytemuck::pod_read_unaligned(record);
            let result = match record.table {
                0 => rules.set(record),
                1 => kinds.add(record),
                2 => verbs.add(record),
                3 => attributes.add(record),
                _ => Err(RulesError::Unknown(record)),
            };
            if !(skip_unknown && matches!(result, Err(RulesError::Unknown(_)))) {
                result?;
            }
        }
        rules.kinds = kinds.finish()?;
        rules.verbs = verbs.finish()?;
        rules.attributes = attributes.finish()?;
        rules.check_ranges()?;
        Ok(rules)
    }

    /// Whatever is in range must be in sight, or an attack could probe the fog.
    fn check_ranges(&self) -> Result<(), RulesError> {
        let kinds = self.kinds.iter().map(|kind| (&kind.name, kind.range));
        let verbs = self.verbs.iter().map(|verb| (&verb.name, verb.range));
        match kinds.chain(verbs).find(|&(_, range)| range > self.cell) {
            None => Ok(()),
            Some((name, range)) => Err(RulesError::Invalid(format!(
                "`{name}` has range {range}, which is more than a cell's side of {}",
                self.cell
            ))),
        }
    }
}
