//! Rules as tagged integers, which is how they are sent and stored, and their checks.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::{
    AttributeSpec, Kind, RefusalSpec, Rules, Sprite, Status, Team, TileTag, ValueSpec, Verb,
    Visibility,
};
use crate::{Attribute, is_name};

/// One number of the rules. A number with no record has its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct RuleRecord {
    /// 0 for the rules' own numbers. From 1: kinds, verbs, attributes, teams, statuses, values,
    /// refusals and tile tags.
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
    Sprite: value => Sprite::ALL[value as usize];
    Visibility: value => Visibility::ALL[value as usize];
}

/// `None` is -1.
impl Number for Option<u32> {
    fn widen(&self) -> i64 {
        self.map_or(-1, i64::from)
    }

    fn narrow(value: i64) -> Self {
        value.try_into().ok()
    }
}

/// A struct whose numbers have tags.
pub(super) trait Table: Default {
    /// The last tag that the first revision has. Up to it, a number is written even at its default.
    /// Later ones are not, so that the rules of an older game keep their bytes and their hash.
    const LAST_FIRST_TAG: u32;

    fn numbers(&self, each: &mut dyn FnMut(u32, i64));
    fn set(&mut self, record: RuleRecord) -> Result<(), RulesError>;
}

/// A named row of one of the rules' lists.
pub(super) trait Row: Table {
    const TABLE: u16;
    /// What a row is called.
    const WHAT: &str;
    const MOST: usize;

    fn name(&self) -> &str;
    fn name_mut(&mut self) -> &mut String;
}

/// Declares the rules' lists, and what is done with each of them.
macro_rules! lists {
    ($($table:literal $field:ident: $type:ty, $what:literal, $most:expr;)*) => {
        $(impl Row for $type {
            const TABLE: u16 = $table;
            const WHAT: &str = $what;
            const MOST: usize = $most;

            fn name(&self) -> &str {
                &self.name
            }

            fn name_mut(&mut self) -> &mut String {
                &mut self.name
            }
        })*

        /// The lists being read.
        #[derive(Default)]
        struct Lists {
            $($field: Rows<$type>,)*
        }

        impl Lists {
            fn add(&mut self, record: RuleRecord) -> Result<(), RulesError> {
                match record.table {
                    $($table => self.$field.add(record),)*
                    _ => Err(RulesError::Unknown(record)),
                }
            }

            fn finish(self, rules: &mut Rules) -> Result<(), RulesError> {
                $(rules.$field = self.$field.finish()?;)*
                Ok(())
            }
        }

        fn encode_lists(rules: &Rules, out: &mut Vec<RuleRecord>) {
            $(encode_rows(&rules.$field, out);)*
        }
    };
}

lists! {
    1 kinds: Kind, "kind", 32;
    2 verbs: Verb, "verb", 32;
    3 attributes: AttributeSpec, "attribute", Attribute::COUNT;
    4 teams: Team, "team", 32;
    5 statuses: Status, "status", 32;
    6 values: ValueSpec, "value", 256;
    7 refusals: RefusalSpec, "refusal", 128;
    8 tile_tags: TileTag, "tile tag", 256;
}

impl RuleRecord {
    fn is_of_first_revision(&self) -> bool {
        let last_tags = [
            Rules::LAST_FIRST_TAG,
            Kind::LAST_FIRST_TAG,
            Verb::LAST_FIRST_TAG,
            AttributeSpec::LAST_FIRST_TAG,
        ];
        last_tags.get(usize::from(self.table)).is_some_and(|&last| self.tag <= last)
            && (self.table, self.tag) != (0, 0)
    }
}

#[inline(never)]
fn in_range(name: &str, value: i64, range: RangeInclusive<i64>) -> Result<i64, RulesError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (min, max) = range.into_inner();
    Err(RulesError::Invalid(format!("`{name}` is {value}, but must be from {min} to {max}")))
}

/// A number's tag, name and range. As code, these would be a fifth of a small guest.
type Field = (u32, &'static str, RangeInclusive<i64>);

/// Fails if a record is one of the fields, and out of its range.
#[inline(never)]
pub(super) fn check_field(fields: &[Field], record: RuleRecord) -> Result<(), RulesError> {
    match fields.iter().find(|(tag, ..)| *tag == record.tag) {
        Some((_, name, range)) => in_range(name, record.value, range.clone()).map(drop),
        None => Ok(()),
    }
}

/// Declares a struct whose numbers each have a tag, a default and a range. A field named after
/// `with` is a table too, whose tags are its own.
macro_rules! table {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(, first revision up to $last:literal)? $(, with $inner:ident)? {
            $($(#[$other_doc:meta])* $other:ident: $other_type:ty),*;
            $($(#[$doc:meta])* $tag:literal $field:ident: $type:ty = $default:expr, $range:expr;)*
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

        impl $crate::rules::records::Table for $name {
            const LAST_FIRST_TAG: u32 = 0 $(+ $last)?;

            #[allow(unused_variables, reason = "a table can have no numbers")]
            fn numbers(&self, each: &mut dyn FnMut(u32, i64)) {
                $(if $tag <= Self::LAST_FIRST_TAG || self.$field != $default {
                    each($tag, $crate::rules::records::Number::widen(&self.$field));
                })*
                $(self.$inner.numbers(each);)?
            }

            fn set(&mut self, record: $crate::RuleRecord) -> Result<(), $crate::RulesError> {
                let fields = const { &[$(($tag, stringify!($field), $range)),*] };
                $crate::rules::records::check_field(fields, record)?;
                $(if record.tag == $tag {
                    self.$field = $crate::rules::records::Number::narrow(record.value);
                    return Ok(());
                })*
                let unknown = Err($crate::RulesError::Unknown(record));
                unknown$(.or_else(|_| self.$inner.set(record)))?
            }
        }
    };
}

pub(super) use table;

fn encode_rows<T: Row>(rows: &[T], out: &mut Vec<RuleRecord>) {
    let table = T::TABLE;
    for (row, item) in (0..=u16::MAX).zip(rows) {
        // A row whose numbers are all left out would vanish without a name, and so pass its check.
        let name = if item.name().is_empty() { "\0" } else { item.name() };
        for piece in name.as_bytes().chunks(8) {
            let mut word = [0; 8];
            word[..piece.len()].copy_from_slice(piece);
            out.push(RuleRecord { table, row, tag: 0, value: i64::from_le_bytes(word) });
        }
        item.numbers(&mut |tag, value| out.push(RuleRecord { table, row, tag, value }));
    }
}

/// A list being read. Names are kept as bytes, since a character can span two records.
#[derive(Default)]
struct Rows<T> {
    items: Vec<T>,
    names: Vec<Vec<u8>>,
}

// What does not depend on the type is kept out of here, since every guest holds a copy for each.
impl<T: Row> Rows<T> {
    fn add(&mut self, record: RuleRecord) -> Result<(), RulesError> {
        add_to_names(&mut self.names, T::WHAT, T::MOST, record)?;
        while self.items.len() < self.names.len() {
            self.items.push(T::default());
        }
        if record.tag == 0 {
            return Ok(());
        }
        let set = self.items[usize::from(record.row)].set(record);
        set.map_err(|error| in_row(T::WHAT, record.row, error))
    }

    fn finish(mut self) -> Result<Vec<T>, RulesError> {
        let mut names = check_names(self.names, T::WHAT, T::TABLE == RefusalSpec::TABLE)?;
        for (item, name) in self.items.iter_mut().zip(&mut names) {
            core::mem::swap(item.name_mut(), name);
        }
        Ok(self.items)
    }
}

/// Makes room for a record's row, and adds to the row's name if that is what it holds.
#[inline(never)]
fn add_to_names(
    names: &mut Vec<Vec<u8>>,
    what: &str,
    most: usize,
    record: RuleRecord,
) -> Result<(), RulesError> {
    let row = usize::from(record.row);
    if row >= most {
        return Err(RulesError::Invalid(format!("there can be at most {most} {}", plural(what))));
    }
    if row >= names.len() {
        names.resize(row + 1, Vec::new());
    }
    if record.tag == 0 {
        names[row].extend(record.value.to_le_bytes().iter().filter(|&&byte| byte != 0));
    }
    Ok(())
}

#[inline(never)]
fn in_row(what: &str, row: u16, error: RulesError) -> RulesError {
    match error {
        RulesError::Invalid(text) => RulesError::Invalid(format!("{what} {row}: {text}")),
        unknown => unknown,
    }
}

#[inline(never)]
fn check_names(
    names: Vec<Vec<u8>>,
    what: &str,
    are_phrases: bool,
) -> Result<Vec<String>, RulesError> {
    let is_valid = if are_phrases { is_phrase } else { is_name };
    let needs = if are_phrases { "a few words on one line," } else { "a one-word name" };
    let mut done = Vec::<String>::with_capacity(names.len());
    for (row, name) in names.into_iter().enumerate() {
        let Some(name) = String::from_utf8(name).ok().filter(|name| is_valid(name)) else {
            let text = format!("{what} {row} needs {needs} of up to 64 bytes");
            return Err(RulesError::Invalid(text));
        };
        if done.contains(&name) {
            return Err(RulesError::Invalid(format!("two {} are named `{name}`", plural(what))));
        }
        done.push(name);
    }
    Ok(done)
}

fn plural(what: &str) -> String {
    format!("{what}{}", if what.ends_with('s') { "es" } else { "s" })
}

fn is_phrase(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.chars().all(|c| matches!(c, ' '..='~' | '\u{a1}'..))
}

impl Rules {
    /// The rules as [`RuleRecord`]s.
    pub fn encode(&self) -> Vec<u8> {
        bytemuck::cast_slice(&self.records()).into()
    }

    /// Those of the [`RuleRecord`]s that the first revision has, for a reader that knows no others.
    #[doc(hidden)]
    pub fn encode_first_revision(&self) -> Vec<u8> {
        let mut records = self.records();
        records.retain(RuleRecord::is_of_first_revision);
        bytemuck::cast_slice(&records).into()
    }

    fn records(&self) -> Vec<RuleRecord> {
        let mut out = Vec::new();
        self.numbers(&mut |tag, value| out.push(RuleRecord { table: 0, row: 0, tag, value }));
        encode_lists(self, &mut out);
        out
    }

    /// Reads and checks rules, for a host: a rule that it does not know is an error.
    pub fn decode(bytes: &[u8]) -> Result<Self, RulesError> {
        let rules = Self::read(bytes, false)?;
        in_range("revision", rules.revision.into(), 1..=Self::LATEST_REVISION.into())?;
        if rules.revision == 1 && !rules.records().iter().all(RuleRecord::is_of_first_revision) {
            let text = "they use what the second revision adds, so set `revision` to 2";
            return Err(RulesError::Invalid(text.into()));
        }
        rules.check_teams()?;
        if rules.blocks_sight != 0 && rules.cell > Self::MAX_CELL_WITH_COVER {
            let most = Self::MAX_CELL_WITH_COVER;
            return Err(RulesError::Invalid(format!(
                "with `blocks_sight`, `cell` is at most {most}"
            )));
        }
        Ok(rules)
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
        let mut lists = Lists::default();
        for record in records {
            let record: RuleRecord = bytemuck::pod_read_unaligned(record);
            let result = if record.table == 0 { rules.set(record) } else { lists.add(record) };
            // A later release may also widen the range of a rule of the second revision.
            if !skip_unknown || record.is_of_first_revision() {
                result?;
            }
        }
        lists.finish(&mut rules)?;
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
