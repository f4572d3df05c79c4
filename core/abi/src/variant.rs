//! Loosely typed values, for native functions and other rare traffic.
//!
//! A variant is 16 bytes: its type's code (`u32`), its text's length (`u32`) and its value
//! (`i64`). Text follows, padded with zeros to a multiple of 16. A list is one after another.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::codes::codes;
use crate::{EntityId, Printable};

codes! {
    /// The type of a [`Variant`].
    #[non_exhaustive]
    pub enum VariantType {
        /// No value.
        Nil = 0 => "nil",
        /// 0 or 1.
        Bool = 1 => "bool",
        /// A signed 64-bit number.
        Integer = 2 => "integer",
        /// `x` in the low half of the value, and `y` in the high half.
        Vector = 3 => "vector",
        /// An entity's id.
        Entity = 4 => "entity",
        /// UTF-8.
        Text = 5 => "text",
        /// UTF-8 that says why a call failed.
        Error = 6 => "error",
    }
}

/// An argument or a result of a native function, or of a function that a level publishes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// No value.
    #[default]
    Nil,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A place or an offset, as `x` and `y`.
    Vector(i32, i32),
    /// An entity.
    Entity(EntityId),
    /// Text.
    Text(String),
    /// Why a call failed.
    Error(String),
}

/// Bytes that do not hold the record they should.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed;

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the record is malformed")
    }
}

impl core::error::Error for Malformed {}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    code: u32,
    text_len: u32,
    value: i64,
}

const HEAD_BYTES: usize = size_of::<Head>();

impl Variant {
    /// The value's type.
    pub fn type_of(&self) -> VariantType {
        self.parts().0
    }

    fn parts(&self) -> (VariantType, i64, &str) {
        match self {
            Self::Nil => (VariantType::Nil, 0, ""),
            Self::Bool(value) => (VariantType::Bool, i64::from(*value), ""),
            Self::Integer(value) => (VariantType::Integer, *value, ""),
            Self::Vector(x, y) => {
                (VariantType::Vector, i64::from(*y) << 32 | i64::from(*x as u32), "")
            }
            Self::Entity(id) => (VariantType::Entity, id.0 as i64, ""),
            Self::Text(text) => (VariantType::Text, 0, text),
            Self::Error(text) => (VariantType::Error, 0, text),
        }
    }

    /// The bytes of a list of variants.
    pub fn encode(list: &[Self]) -> Vec<u8> {
        let mut out = Vec::new();
        for variant in list {
            let (code, value, text) = variant.parts();
            let head = Head { code: code as u32, text_len: text.len() as u32, value };
            out.extend_from_slice(bytemuck::bytes_of(&head));
            out.extend_from_slice(text.as_bytes());
            out.resize(out.len().next_multiple_of(HEAD_BYTES), 0);
        }
        out
    }

    /// Reads a list of variants.
    pub fn decode(mut bytes: &[u8]) -> Result<Vec<Self>, Malformed> {
        let mut list = Vec::new();
        while !bytes.is_empty() {
            list.push(Self::take(&mut bytes).ok_or(Malformed)?);
        }
        Ok(list)
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let head: Head = bytemuck::pod_read_unaligned(bytes.split_off(..HEAD_BYTES)?);
        let len = head.text_len as usize;
        let padded = bytes.split_off(..len.checked_next_multiple_of(HEAD_BYTES)?)?;
        let text = str::from_utf8(&padded[..len]).ok()?;
        Some(match VariantType::from_code(head.code.try_into().ok()?)? {
            VariantType::Nil => Self::Nil,
            VariantType::Bool => Self::Bool(head.value != 0),
            VariantType::Integer => Self::Integer(head.value),
            VariantType::Vector => Self::Vector(head.value as i32, (head.value >> 32) as i32),
            VariantType::Entity => Self::Entity(EntityId(head.value as u64)),
            VariantType::Text => Self::Text(text.into()),
            VariantType::Error => Self::Error(text.into()),
        })
    }
}

/// Safe for a terminal: text is shown through [`Printable`].
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Vector(x, y) => write!(f, "({x}, {y})"),
            Self::Entity(id) => id.fmt(f),
            Self::Text(text) => Printable(text).fmt(f),
            Self::Error(text) => write!(f, "error: {}", Printable(text)),
        }
    }
}
