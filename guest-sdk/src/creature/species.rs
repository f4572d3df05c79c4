//! The numbers that set one sort of creature apart.

use orebit_abi::{KindId, Op, Rules};

use super::{Judges, Mood};

/// The weights behind a creature's decisions, each from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Personality {
    /// Its will to fight, weighed by the health that it has left. At 0 it never attacks.
    pub aggression: u32,
    /// Its will to flee, weighed by the health that it has lost. It also shuns the strong.
    pub caution: u32,
    /// The chance in 100 that it stays up for another calm breath.
    pub restlessness: u32,
}

impl Personality {
    /// Takes on anything, and fights to the death.
    pub const SAVAGE: Self = Self { aggression: 100, caution: 0, restlessness: 85 };
    /// Fights until under a quarter of its health is left.
    pub const STEADY: Self = Self { aggression: 60, caution: 20, restlessness: 75 };
    /// Picks only on its like, and flees with under 70% of its health.
    pub const CAUTIOUS: Self = Self { aggression: 30, caution: 70, restlessness: 75 };

    /// A personality with these weights.
    pub const fn new(aggression: u32, caution: u32, restlessness: u32) -> Self {
        Self { aggression, caution, restlessness }
    }

    /// Whether it would rather fight than flee, with `health` left of `full`.
    pub fn fights_on(self, health: u32, full: u32) -> bool {
        let left = u64::from(health);
        let lost = u64::from(full.saturating_sub(health));
        self.aggression > 0 && u64::from(self.aggression) * left >= u64::from(self.caution) * lost
    }
}

/// The ticks from one breath to the next. A creature thinks, and acts, only when it breathes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rhythm {
    /// While it follows or escapes.
    pub fighting: u32,
    /// While it is up and calm.
    pub idle: u32,
    /// While it sleeps. A blow wakes it at once.
    pub asleep: u32,
}

impl Rhythm {
    /// A rhythm with these gaps.
    pub const fn new(fighting: u32, idle: u32, asleep: u32) -> Self {
        Self { fighting, idle, asleep }
    }

    pub(super) fn period(self, mood: Mood) -> u64 {
        let ticks = match mood {
            Mood::Asleep => self.asleep,
            Mood::Idle => self.idle,
            Mood::Following(_) | Mood::Escaping(_) => self.fighting,
        };
        ticks.max(1).into()
    }
}

/// How a creature keeps up with what it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pursuit {
    /// Straight at it, with A* round whatever is in the way.
    Line,
    /// Through the places where it has been, in order.
    Trail,
    /// At the offset from it that the creature had when it began: an escort.
    InStep,
}

/// A sort of creature. Start from [`Species::new`], and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Species {
    /// Its row in the rules, which gives its health, damage and range. The kind must be able to
    /// move and, unless its aggression is 0, to attack, with the action points for either.
    pub kind: KindId,
    /// What it wants. [`Personality::STEADY`] by default.
    pub personality: Personality,
    /// How often it thinks. By default every tick in a fight, every 4 idle and every 32 asleep.
    pub rhythm: Rhythm,
    /// How many steps away it notices others, through rock too. Half as far asleep. 6 by default.
    pub senses: u32,
    /// How many steps from its lair it hunts. It wanders half as far. 8 by default.
    pub territory: u32,
    /// How it follows. [`Pursuit::Line`] by default.
    pub pursuit: Pursuit,
    /// The health that it regains with each breath asleep. 5 by default.
    pub healing: u32,
    /// The ticks from its death to its return, or `None` to stay dead. 100 by default.
    pub returns_after: Option<u32>,
    /// How it rates targets, threats and places.
    pub judges: Judges,
}

impl Species {
    /// The defaults, for a kind.
    pub fn new(kind: KindId) -> Self {
        Self {
            kind,
            personality: Personality::STEADY,
            rhythm: Rhythm { fighting: 1, idle: 4, asleep: 32 },
            senses: 6,
            territory: 8,
            pursuit: Pursuit::Line,
            healing: 5,
            returns_after: Some(100),
            judges: Judges::default(),
        }
    }

    /// Panics if its kind cannot do what its instincts will order. Those orders are attempts, so
    /// it would otherwise stand still with no word of why.
    #[track_caller]
    pub(super) fn check(&self, rules: &Rules) {
        let Some(kind) = rules.kinds.get(usize::from(self.kind.0)) else {
            panic!("a species has kind {}, which `rules.kinds` lacks", self.kind.0)
        };
        let name = &kind.name;
        let points = kind.points;
        let attack = (self.personality.aggression > 0).then_some((Op::Attack, rules.attack_points));
        for (op, cost) in [(Op::Move, rules.step_points(kind, 0))].into_iter().chain(attack) {
            assert!(
                kind.can(op),
                "the creature kind `{name}` cannot {op}: give it `.allow(&[Op::Move, Op::Attack])`"
            );
            assert!(
                points >= cost,
                "the creature kind `{name}` needs {cost} action point(s) to {op}, but its `points` is {points}"
            );
        }
    }
}
