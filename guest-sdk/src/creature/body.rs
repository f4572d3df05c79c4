//! One creature while it thinks: what it senses, and what it decides.

use std::cell::OnceCell;
use std::collections::VecDeque;

use glam::IVec2;
use orebit_abi::{Attribute, Dir, EntityId, Kind, Node, Seat, Tile};

use super::{Change, Species};
use crate::level::{Entity, World};
use crate::{Place, Rng};

/// What a creature is about. It is born asleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// It heals, and notices little.
    #[default]
    Asleep,
    /// It wanders, or walks back to its lair.
    Idle,
    /// It keeps up with an entity, and attacks it if it is a player's.
    Following(EntityId),
    /// It flees from an entity.
    Escaping(EntityId),
}

/// What a creature carries from one breath to the next, and loses when it dies.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub mood: Mood,
    pub heading: Option<Dir>,
    /// Where what it follows has been, oldest first.
    pub trail: VecDeque<IVec2>,
    /// Its place beside what it follows in step.
    pub offset: Option<IVec2>,
    /// The rest of a way round an obstacle, last step first, and where it was making for.
    pub detour: Vec<IVec2>,
    pub detour_goal: IVec2,
}

/// A living creature, for one breath or one reflex.
///
/// It looks at the world only when asked, and then once. Its actions are
/// [attempts](World::attempt).
#[derive(Debug)]
pub struct Creature<'a> {
    /// The world around it.
    pub world: &'a World,
    /// Its entity.
    pub body: Entity,
    /// Its numbers.
    pub species: &'a Species,
    /// The stream that all creatures draw from in this tick.
    pub rng: &'a mut Rng,
    pub(super) name: &'a str,
    pub(super) lair: IVec2,
    pub(super) memory: &'a mut Memory,
    pub(super) nearby: OnceCell<Vec<Entity>>,
    pub(super) ground: OnceCell<Vec<Tile>>,
}

impl Creature<'_> {
    /// Its name in the spawn table and in the world.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Where it is born, and returns to.
    pub fn lair(&self) -> IVec2 {
        self.lair
    }

    /// What it is about.
    pub fn mood(&self) -> Mood {
        self.memory.mood
    }

    /// The way that it last tried to step.
    pub fn heading(&self) -> Option<Dir> {
        self.memory.heading
    }

    /// Changes what it is about, and with that its rhythm.
    pub fn set_mood(&mut self, mood: Mood) {
        if mood != self.memory.mood {
            *self.memory = Memory { mood, heading: self.memory.heading, ..Memory::default() };
        }
    }

    pub(super) fn kind_of(&self, entity: &Entity) -> &Kind {
        &self.world.environment.rules().kinds[usize::from(entity.kind.0)]
    }

    /// An entity's health times the damage that it does in a tick.
    pub fn strength_of(&self, entity: &Entity) -> i64 {
        let kind = self.kind_of(entity);
        i64::from(entity.health) * (i64::from(kind.damage) + i64::from(kind.aura))
    }

    /// Whether its personality has it fight at its present health.
    pub fn is_willing(&self) -> bool {
        self.species.personality.fights_on(self.body.health, self.kind_of(&self.body).health)
    }

    /// Every entity within its waking senses, itself included.
    pub fn nearby(&self) -> &[Entity] {
        self.nearby.get_or_init(|| self.world.entities.near(self.body.at, self.species.senses))
    }

    /// The players' entities that it senses.
    pub fn strangers(&self) -> impl Iterator<Item = &Entity> {
        let reach = self.species.senses >> u32::from(self.mood() == Mood::Asleep);
        let sensed = move |other: &&Entity| other.at.steps_to(self.body.at) <= reach;
        self.nearby().iter().filter(|other| other.owner != Seat::LEVEL).filter(sensed)
    }

    /// The stranger that the `target` judge rates best, of those that can be hurt.
    pub fn choose_target(&mut self) -> Option<Entity> {
        let judge = self.species.judges.target;
        let prey =
            self.strangers().filter(|other| !other.is_home && self.kind_of(other).health > 0);
        let rated = prey.filter_map(|other| Some((judge(self, other)?, *other))).collect();
        best(self.rng, rated)
    }

    /// The stranger that the `threat` judge rates worst.
    pub fn main_threat(&mut self) -> Option<Entity> {
        let judge = self.species.judges.threat;
        let rated = self.strangers().filter_map(|other| Some((judge(self, other)?, *other)));
        let rated = rated.collect();
        best(self.rng, rated)
    }

    /// Strikes an entity if it is a player's and in range, and says whether it was.
    pub fn attack(&self, target: &Entity) -> bool {
        let in_range = target.at.steps_to(self.body.at) <= self.kind_of(&self.body).range;
        let strikes = in_range && target.owner != Seat::LEVEL;
        if strikes {
            self.world.attempt(|| self.world.order(Node::attack(self.body.id, target.id)));
        }
        strikes
    }

    /// The usual reflex to a blow: it turns on whoever struck, or flees, as its personality bids.
    pub fn react(&mut self, change: &Change) {
        if change.attribute != Attribute::HEALTH || change.amount >= 0 {
            return;
        }
        let striker = change.by.and_then(|id| self.world.entities.get(id));
        let hurtable = |other: &Entity| !other.is_home && self.kind_of(other).health > 0;
        self.set_mood(match (self.mood(), striker) {
            (_, Some(other)) if !self.is_willing() || !hurtable(&other) => Mood::Escaping(other.id),
            (Mood::Following(prey), _) if self.strangers().any(|other| other.id == prey) => return,
            (_, Some(other)) if other.owner != Seat::LEVEL => Mood::Following(other.id),
            (Mood::Asleep, _) => Mood::Idle,
            _ => return,
        });
    }

    /// The usual breath: it settles on a mood, and takes one action that suits it.
    pub fn act_on_instinct(&mut self) {
        if self.mood() == Mood::Asleep && self.is_undisturbed() {
            return self.heal();
        }
        let (mood, other) = self.decide();
        self.set_mood(mood);
        match (mood, other) {
            (Mood::Following(_), Some(target)) => {
                if !self.attack(&target) {
                    self.pursue(&target);
                }
            }
            (Mood::Escaping(_), Some(threat)) => self.flee(&threat),
            (Mood::Asleep, _) => self.heal(),
            _ if self.body.at.steps_to(self.lair) > self.species.territory / 2 => {
                // One that is walled out sleeps where it is, rather than search on every breath.
                if !self.approach(self.lair) {
                    self.set_mood(Mood::Asleep);
                }
            }
            _ if self.rng.chance(self.species.personality.restlessness, 100) => self.wander(),
            _ => self.set_mood(Mood::Asleep),
        }
    }

    /// Most breaths are a lone sleeper's, so this looks no farther than a sleeper senses.
    fn is_undisturbed(&self) -> bool {
        let around = self.world.entities.near(self.body.at, self.species.senses / 2);
        around.iter().all(|other| other.owner == Seat::LEVEL)
    }

    /// A mood, and the entity that it is about.
    fn decide(&mut self) -> (Mood, Option<Entity>) {
        let mood = self.mood();
        if !self.is_willing() || matches!(mood, Mood::Escaping(_)) {
            if let Some(threat) = self.main_threat() {
                return (Mood::Escaping(threat.id), Some(threat));
            }
        } else {
            if let Mood::Following(id) = mood
                && let Some(&other) = self.nearby().iter().find(|other| other.id == id)
                && (other.owner == Seat::LEVEL || self.holds_on_to(&other))
            {
                return (mood, Some(other));
            }
            if let Some(target) = self.choose_target() {
                return (Mood::Following(target.id), Some(target));
            }
        }
        (if mood == Mood::Asleep { mood } else { Mood::Idle }, None)
    }

    /// It gives up on prey that has left its territory, or that is out of range when other prey is not.
    fn holds_on_to(&self, prey: &Entity) -> bool {
        let in_range =
            |other: &Entity| other.at.steps_to(self.body.at) <= self.kind_of(&self.body).range;
        in_range(prey)
            || prey.at.steps_to(self.lair) <= self.species.territory
                && !self.strangers().any(in_range)
    }

    fn heal(&self) {
        let full = self.kind_of(&self.body).health;
        let health = self.body.health.saturating_add(self.species.healing).min(full);
        if health > self.body.health {
            // The level's own orders earlier in this tick may have removed it.
            let heal = || self.world.entities.set(self.body.id, Attribute::HEALTH, health as i32);
            self.world.attempt(heal);
        }
    }
}

/// The item with the highest rating. Lots are drawn between equals, so that no side is favoured.
pub(super) fn best<T: Copy>(rng: &mut Rng, mut rated: Vec<(i64, T)>) -> Option<T> {
    let top = rated.iter().map(|&(rating, _)| rating).max()?;
    rated.retain(|&(rating, _)| rating == top);
    rng.pick(&rated).map(|&(_, item)| item)
}
