//! The heuristics that a creature's searches are made of.

use glam::IVec2;

use super::Creature;
use crate::Place;
use crate::level::Entity;

/// How a creature rates what is around it. Each search tries every candidate with one of these,
/// and draws lots between equals. Replace any of them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Judges {
    /// How good a player's entity is to hunt, or `None` to leave it alone. By default near and
    /// weak is good, and it leaves what is outside its territory or too strong for its caution.
    pub target: fn(&Creature<'_>, &Entity) -> Option<i64>,
    /// How much a player's entity is to be feared, or `None` if it is harmless. By default its
    /// strength over its distance.
    pub threat: fn(&Creature<'_>, &Entity) -> Option<i64>,
    /// How dangerous a place is to flee to. By default the sum of every threat as felt from there,
    /// and more for a dead end.
    pub danger: fn(&Creature<'_>, IVec2) -> i64,
    /// How much it would like to wander onto a neighbouring tile, as a share of the draw. By
    /// default it tends to keep going, and stays near its lair.
    pub stroll: fn(&Creature<'_>, IVec2) -> u32,
}

impl Default for Judges {
    fn default() -> Self {
        Self { target, threat, danger, stroll }
    }
}

fn target(me: &Creature<'_>, other: &Entity) -> Option<i64> {
    let wants = me.species.personality;
    let percent_of_mine =
        me.strength_of(other).saturating_mul(100) / me.strength_of(&me.body).max(1);
    let dread = percent_of_mine.saturating_mul(wants.caution.into());
    let near_home = other.at.steps_to(me.lair()) <= me.species.territory;
    let steps = i64::from(other.at.steps_to(me.body.at));
    (near_home && dread <= 400 * i64::from(wants.aggression))
        .then(|| -steps * 100 - percent_of_mine.min(100_000))
}

fn felt(me: &Creature<'_>, other: &Entity, from: IVec2) -> i64 {
    me.strength_of(other).saturating_mul(16) / i64::from(other.at.steps_to(from).max(1))
}

fn threat(me: &Creature<'_>, other: &Entity) -> Option<i64> {
    Some(felt(me, other, me.body.at)).filter(|&fear| fear > 0)
}

fn danger(me: &Creature<'_>, at: IVec2) -> i64 {
    let fear = me.strangers().map(|other| felt(me, other, at)).fold(0, i64::saturating_add);
    let ways_on = at.neighbours().into_iter().filter(|&next| me.is_free(next)).count();
    if ways_on == 0 { fear.saturating_mul(2) } else { fear }
}

fn stroll(me: &Creature<'_>, to: IVec2) -> u32 {
    match to.steps_to(me.lair()) <= me.species.territory / 2 {
        false => 0,
        true if me.heading().is_some_and(|dir| me.body.at.step(dir) == to) => 4,
        true => 1,
    }
}
