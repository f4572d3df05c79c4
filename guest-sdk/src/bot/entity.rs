//! An entity as it was seen.

use glam::IVec2;
use orebit_abi::{Attribute, EntityId, EntityRecord, KindId, Seat};

use crate::geometry::vec;

/// A copy of what is known of an entity. One of your own is ordered through a
/// [`Robot`](crate::Robot).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entity {
    /// Its id, for life.
    pub id: EntityId,
    /// Where it stands.
    pub at: IVec2,
    /// Whose it is: a player's, or [`Seat::LEVEL`]'s.
    pub owner: Seat,
    /// Its row in the rules. [`Game::kind`](crate::Game::kind) gives the numbers.
    pub kind: KindId,
    /// Whether it is a home base, or something else that cannot be hurt.
    pub is_home: bool,
    /// The damage that it can still take.
    pub health: u32,
    /// The ore that it carries.
    pub cargo: u32,
    /// The level's own numbers, in the order of `Rules::attributes`. Private ones read as 0.
    pub attributes: [i32; Attribute::COUNT],
}

impl From<&EntityRecord> for Entity {
    #[inline]
    fn from(record: &EntityRecord) -> Self {
        let &EntityRecord { id, owner, kind, health, cargo, attributes, .. } = record;
        let at = vec(record.at);
        let is_home = record.is_home();
        Self { id, at, owner, kind, is_home, health, cargo, attributes }
    }
}
