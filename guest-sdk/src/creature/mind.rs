//! What a creature does on each breath, and when something happens to it.

use glam::IVec2;
use orebit_abi::{Attribute, EntityId};

use super::Creature;
use crate::level::World;

/// One of a living creature's attributes has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Which one: [`Attribute::HEALTH`] for a blow.
    pub attribute: Attribute,
    /// Who caused it, if anyone.
    pub by: Option<EntityId>,
    /// By how much. A blow's is negative.
    pub amount: i32,
    /// What it is now.
    pub value: i32,
    /// Where a blow was struck from. For any other change, where the creature stood.
    pub from: IVec2,
}

/// A creature has died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death<'a> {
    /// The name that it will return with.
    pub name: &'a str,
    /// Where it fell.
    pub at: IVec2,
    /// Who hit it hardest in its last tick, if anyone.
    pub killer: Option<EntityId>,
}

/// The thinking and the reflexes of one species. Each method's default is the usual behaviour.
///
/// One mind serves the whole species. The three reflexes of mood run once, just after the mood
/// begins, and may change it again, which sets off no further reflex.
pub trait Mind {
    /// Runs on each breath.
    fn think(&mut self, me: &mut Creature<'_>) {
        me.act_on_instinct();
    }

    /// Runs in the tick after an attribute changes, breath or no breath, unless that killed it.
    fn on_attribute_changed(&mut self, me: &mut Creature<'_>, change: &Change) {
        me.react(change);
    }

    /// Runs in the tick after it dies.
    fn on_die(&mut self, _world: &World, _death: &Death<'_>) {}

    /// Runs when it starts to flee, or turns to flee from another.
    fn on_escape(&mut self, _me: &mut Creature<'_>, _threat: EntityId) {}

    /// Runs when it starts to follow, or turns to another.
    fn on_follow(&mut self, _me: &mut Creature<'_>, _target: EntityId) {}

    /// Runs when it falls asleep.
    fn on_sleep(&mut self, _me: &mut Creature<'_>) {}
}

/// The mind that overrides nothing: it guards its territory as its personality bids.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instinct;

impl Mind for Instinct {}
