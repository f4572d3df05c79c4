//! What a script is shown of the world.

use bytemuck::{Pod, Zeroable};

use crate::codes::codes;
use crate::{Attribute, EntityId, Event, Failure, KindId, Malformed, Pos, Seat, StatusId, ValueId};

codes! {
    /// What a tile is made of.
    #[non_exhaustive]
    pub enum Terrain {
        /// Can be walked on.
        Floor = 0 => "floor",
        /// Wears down to floor when mined.
        Rock = 1 => "rock",
        /// Can be neither entered nor mined.
        Wall = 2 => "wall",
    }
}

impl Terrain {
    /// This terrain's bit in [`Rules::blocks_sight`](crate::Rules::blocks_sight) and
    /// [`Rules::blocks_shots`](crate::Rules::blocks_shots).
    #[inline]
    pub const fn bit(self) -> u32 {
        1 << self as u8
    }
}

/// One square of the map. The default is bare floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Tile {
    /// A [`Terrain`]'s code.
    pub terrain: u8,
    /// How much digging rock takes before it is floor.
    pub hardness: u8,
    /// Means what the level says. The core only stores it.
    pub tag: u16,
    /// The ore in the tile, or on it.
    pub ore: u32,
}

impl Tile {
    /// Bare floor.
    pub const FLOOR: Self = Self { terrain: Terrain::Floor as u8, hardness: 0, tag: 0, ore: 0 };
    /// A wall.
    pub const WALL: Self = Self { terrain: Terrain::Wall as u8, ..Self::FLOOR };

    /// Rock without ore.
    pub const fn rock(hardness: u8) -> Self {
        Self { terrain: Terrain::Rock as u8, hardness, ..Self::FLOOR }
    }

    /// This tile, holding `ore`.
    pub const fn with_ore(self, ore: u32) -> Self {
        Self { ore, ..self }
    }

    /// This tile, tagged.
    pub const fn with_tag(self, tag: u16) -> Self {
        Self { tag, ..self }
    }

    /// What the tile is made of. An unknown code reads as a wall.
    #[inline]
    pub fn terrain(self) -> Terrain {
        Terrain::from_code(self.terrain).unwrap_or(Terrain::Wall)
    }
}

/// A tile that changed in sight, or came into sight. A later record replaces an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TileRecord {
    /// Where it is.
    pub at: Pos,
    /// What it is now.
    pub tile: Tile,
}

/// A living entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct EntityRecord {
    /// Its id.
    pub id: EntityId,
    /// Where it stands.
    pub at: Pos,
    /// Whose it is.
    pub owner: Seat,
    /// Its row in the rules.
    pub kind: KindId,
    /// [`Self::HOME`], or 0.
    pub flags: u8,
    /// The damage that it can still take.
    pub health: u32,
    /// The ore that it carries.
    pub cargo: u32,
    /// The level's own numbers. A bot reads the private ones as 0.
    pub attributes: [i32; Attribute::COUNT],
}

impl EntityRecord {
    /// The flag of a home base, or of anything else that cannot be hurt.
    pub const HOME: u8 = 1;

    /// Whether it has the [`Self::HOME`] flag.
    #[inline]
    pub fn is_home(&self) -> bool {
        self.flags & Self::HOME != 0
    }
}

/// One seat's standing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct PlayerRecord {
    /// What the level has awarded, plus the bank if [`Rules::bank_scores`](crate::Rules::bank_scores).
    pub score: i64,
    /// The ore that it can spend. A bot reads a rival's as 0.
    pub bank: i64,
    /// Whose standing this is.
    pub seat: Seat,
    /// 1 while the player is in the match, or else 0.
    pub present: u8,
    /// Zero.
    pub reserved: [u8; 5],
}

/// One status that an entity has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct StatusRecord {
    /// Who has it.
    pub entity: EntityId,
    /// The last tick on which it holds, or [`Self::FOR_GOOD`].
    pub last_tick: u64,
    /// Its row in the rules.
    pub status: StatusId,
    /// Zero.
    pub reserved: [u8; 7],
}

impl StatusRecord {
    /// The last tick of a status that stays until the level takes it away.
    pub const FOR_GOOD: u64 = u64::MAX;

    /// For how many ticks it holds from `tick` on, that one included, or `u64::MAX` if for good.
    pub fn ticks_left(&self, tick: u64) -> u64 {
        self.last_tick.checked_add(1).map_or(u64::MAX, |end| end.saturating_sub(tick))
    }
}

/// One of the level's values. A value with no record is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ValueRecord {
    /// The number.
    pub value: i64,
    /// Whose it is, or [`Seat::LEVEL`] if it is the world's.
    pub seat: Seat,
    /// Its row in the rules.
    pub id: ValueId,
    /// Zero.
    pub reserved: [u8; 5],
}

/// What `orebit_v2` adds to an observation of a world of revision 2. It comes after the tiles, at
/// the next multiple of 8 bytes, and its two lists follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ObservationTail {
    /// How many [`StatusRecord`]s follow.
    pub statuses: u32,
    /// How many [`ValueRecord`]s follow.
    pub values: u32,
}

/// The start of an observation. Its five lists follow, in the order of their counts here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ObservationHeader {
    /// The tick being decided. The world shown is as the tick before left it.
    pub tick: u64,
    /// The fuel that this call can burn without being late.
    pub budget: u64,
    /// Whose observation this is.
    pub seat: Seat,
    /// Any of [`Self::FULL`], [`Self::TIME_UP`], [`Self::ENDED`] and [`Self::HAS_TAIL`].
    pub flags: u16,
    /// How many commands wait in the script's tick queue.
    pub queued: u32,
    /// How many [`PlayerRecord`]s follow.
    pub players: u32,
    /// How many [`EntityRecord`]s follow.
    pub entities: u32,
    /// How many [`Event`]s follow.
    pub events: u32,
    /// How many [`Failure`]s follow.
    pub failures: u32,
    /// How many [`TileRecord`]s follow.
    pub tiles: u32,
    /// How many of the entities, from the first, are the observer's own.
    pub own: u32,
}

impl ObservationHeader {
    /// The flag of an instance's first observation, which holds every tile in sight.
    pub const FULL: u16 = 1;
    /// The flag of a match whose last tick has been played. Only `orebit_v2` gives it.
    pub const TIME_UP: u16 = 2;
    /// The flag of a match that an `end` command has ended. Only `orebit_v2` gives it.
    pub const ENDED: u16 = 4;
    /// The flag of an observation that has an [`ObservationTail`].
    pub const HAS_TAIL: u16 = 8;
}

/// An observation, read in place.
///
/// A level is sent no entities or tiles: it sees them all, and asks with a [`Query`](crate::Query).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observation<'a> {
    /// The tick, the observer and the counts.
    pub header: &'a ObservationHeader,
    /// Each seat's standing, in order from seat 1.
    pub players: &'a [PlayerRecord],
    /// The observer's entities, in a steady order; then the others in sight, by id.
    pub entities: &'a [EntityRecord],
    /// What happened in sight since the last call, in order.
    pub events: &'a [Event],
    /// The script's nodes that failed since the last call.
    pub failures: &'a [Failure],
    /// The tiles that changed in sight, or came into sight, since the last call.
    pub tiles: &'a [TileRecord],
    /// The statuses of the entities shown, by entity and then by row.
    pub statuses: &'a [StatusRecord],
    /// The level's values that the observer may read and that are not 0, by seat and then by row.
    pub values: &'a [ValueRecord],
}

impl<'a> Observation<'a> {
    /// Finds the lists in a buffer that is aligned to 8 bytes. Nothing is copied.
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self, Malformed> {
        fn take<'a, T: Pod>(bytes: &mut &'a [u8], count: u32) -> Result<&'a [T], Malformed> {
            let len = (count as usize).checked_mul(size_of::<T>()).ok_or(Malformed)?;
            bytemuck::try_cast_slice(bytes.split_off(..len).ok_or(Malformed)?).or(Err(Malformed))
        }
        let header: &ObservationHeader = &take(&mut bytes, 1)?[0];
        let mut seen = Self {
            header,
            players: take(&mut bytes, header.players)?,
            entities: take(&mut bytes, header.entities)?,
            events: take(&mut bytes, header.events)?,
            failures: take(&mut bytes, header.failures)?,
            tiles: take(&mut bytes, header.tiles)?,
            statuses: &[],
            values: &[],
        };
        if header.flags & ObservationHeader::HAS_TAIL != 0 {
            take::<u32>(&mut bytes, header.tiles % 2)?;
            let tail: &ObservationTail = &take(&mut bytes, 1)?[0];
            seen.statuses = take(&mut bytes, tail.statuses)?;
            seen.values = take(&mut bytes, tail.values)?;
        }
        Ok(seen)
    }

    /// The statuses of one of the entities shown.
    pub fn statuses_of(&self, entity: EntityId) -> &'a [StatusRecord] {
        let rest = &self.statuses[self.statuses.partition_point(|it| it.entity < entity)..];
        &rest[..rest.partition_point(|it| it.entity == entity)]
    }

    /// One of a seat's values, or with [`Seat::LEVEL`] one of the world's. A hidden one reads as 0.
    pub fn value(&self, seat: Seat, id: ValueId) -> i64 {
        let place = self.values.binary_search_by_key(&(seat, id), |it| (it.seat, it.id));
        place.map_or(0, |place| self.values[place].value)
    }
}
