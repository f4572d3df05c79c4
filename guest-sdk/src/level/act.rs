//! A use of one of the level's verbs.

use glam::IVec2;
use orebit_abi::{EntityId, Event, Seat, VerbId};

use crate::geometry::vec;

/// One use of a verb, from [`World::acts`](super::World::acts). The core has checked and charged it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Act {
    /// Which verb it is.
    pub verb: VerbId,
    /// Who used it.
    pub actor: EntityId,
    /// Whose the actor is.
    pub owner: Seat,
    /// Where the actor stood at the time.
    pub from: IVec2,
    /// The tile that it fell on.
    pub place: IVec2,
    /// Its target, or else the solid entity that stood on that tile at the time.
    pub target: Option<EntityId>,
    /// The number that the player gave with it.
    pub value: i32,
    /// Its place among its tick's acts.
    pub(super) number: u32,
}

impl Act {
    pub(super) fn new(event: &Event, number: u32) -> Self {
        Self {
            verb: VerbId(event.index),
            actor: event.entity,
            owner: event.owner,
            from: vec(event.at),
            place: vec(event.place),
            target: Some(event.other).filter(|&other| other != EntityId::NONE),
            value: event.value,
            number,
        }
    }
}
