//! Small values that name things: entities, seats, places and directions.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::codes::codes;

/// Names one entity for its whole life, and no other afterwards.
///
/// The bits are scrambled: neither their value nor their order means anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct EntityId(pub u64);

impl EntityId {
    /// No entity.
    pub const NONE: Self = Self(0);
    /// In a command: the entity that the same command's latest spawn or build made.
    pub const NEWEST: Self = Self(u64::MAX);
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:016x}", self.0)
    }
}

/// An owner: a player, counted from 1, or the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Seat(pub u16);

impl Seat {
    /// The level, which owns creatures and props.
    pub const LEVEL: Self = Self(0);

    /// The seat's place in a table that starts with the level.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A row of [`Rules::kinds`](crate::Rules::kinds).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct KindId(pub u8);

/// A row of [`Rules::verbs`](crate::Rules::verbs).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct VerbId(pub u8);

/// A row of [`Rules::teams`](crate::Rules::teams).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct TeamId(pub u8);

/// A row of [`Rules::statuses`](crate::Rules::statuses).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct StatusId(pub u8);

/// A row of [`Rules::values`](crate::Rules::values).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ValueId(pub u8);

/// A row of [`Rules::refusals`](crate::Rules::refusals).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct RefusalId(pub u8);

/// A row of [`Rules::attributes`](crate::Rules::attributes), or a number that every entity has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Attribute(pub u8);

impl Attribute {
    /// How many attributes a level can define.
    pub const COUNT: usize = 6;
    /// The entity's health. At zero it dies as the tick ends.
    pub const HEALTH: Self = Self(254);
    /// The ore that the entity carries.
    pub const CARGO: Self = Self(255);
}

/// A tile's place. `x` grows to the east and `y` to the south, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Pos {
    /// The column.
    pub x: i16,
    /// The row.
    pub y: i16,
}

impl Pos {
    /// Coordinates too large for the record are clamped, so they stay off every map.
    #[inline]
    pub fn new(x: i32, y: i32) -> Self {
        let narrow = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { x: narrow(x), y: narrow(y) }
    }

    /// The coordinates, widened. `IVec2::from` takes them.
    #[inline]
    pub const fn xy(self) -> (i32, i32) {
        (self.x as i32, self.y as i32)
    }

    /// The number of four-way steps to `other` on open ground.
    #[inline]
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) as u32 + self.y.abs_diff(other.y) as u32
    }

    /// The neighbour in a direction.
    #[inline]
    pub const fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.offset();
        Self { x: self.x.saturating_add(dx as i16), y: self.y.saturating_add(dy as i16) }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

codes! {
    /// One of the four ways to step. In a record, 0 means no direction.
    pub enum Dir {
        /// Towards smaller `y`.
        North = 1 => "north",
        /// Towards larger `x`.
        East = 2 => "east",
        /// Towards larger `y`.
        South = 3 => "south",
        /// Towards smaller `x`.
        West = 4 => "west",
    }
}

impl Dir {
    /// The direction that a person means by `north`, `n` or `up`, and so on, in any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        let spellings = [["n", "up"], ["e", "right"], ["s", "down"], ["w", "left"]];
        let is_word = |spelling: &str| spelling.eq_ignore_ascii_case(word);
        let mut all = Self::ALL.iter().zip(spellings);
        all.find(|(dir, short)| is_word(dir.name()) || short.iter().copied().any(is_word))
            .map(|(&dir, _)| dir)
    }

    /// How one step this way changes `x` and `y`.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        // A table, because a random direction would defeat the branch predictor.
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize - 1]
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }
}
