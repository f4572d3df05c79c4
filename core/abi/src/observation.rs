//! What a script is shown of the world.

use bytemuck::{Pod, Zeroable};

use crate::codes::codes;
use crate::{Attribute, EntityId, Event, Failure, KindId, Malformed, Pos, Seat};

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
    /// The bank plus the level's adjustments.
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
    /// [`Self::FULL`], or 0.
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
}

impl<'a> Observation<'a> {
    /// Finds the lists in a buffer that is aligned to 8 bytes. Nothing is copied.
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self, Malformed> {
        fn take<'a, T: Pod>(bytes: &mut &'a [u8], count: u32) -> Result<&'a [T], Malformed> {
            let len = (count as usize).checked_mul(size_of::<T>()).ok_or(Malformed)?;
            bytemuck::try_cast_slice(bytes.split_off(..len).ok_or(Malformed)?).or(Err(Malformed))
        }
        let header: &ObservationHeader = &take(&mut bytes, 1)?[0];
        Ok(Self {
            header,
            players: take(&mut bytes, header.players)?,
            entities: take(&mut bytes, header.entities)?,
            events: take(&mut bytes, header.events)?,
            failures: take(&mut bytes, header.failures)?,
            tiles: take(&mut bytes, header.tiles)?,
        })
    }
}
