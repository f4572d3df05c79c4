//! Statuses: how one entity's abilities come to differ from its kind's.

use alloc::string::String;

use super::records::table;
use super::{Kind, Rules, action_bit};
use crate::{Op, StatusId, VerbId};

table! {
    /// A change to one entity's points and actions, which a level gives for a time or for good.
    ///
    /// An entity can have several at once. What any forbids is forbidden, and of those that set
    /// its points, the last in the rules counts.
    ///
    /// ```
    /// use orebit_abi::{Status, VerbId};
    ///
    /// let stunned = Status::new("stunned").forbid_all();
    /// let reloading = Status::new("reloading").forbid_verb(VerbId(0));
    /// let slow = Status::new("slow").with_points(1);
    /// ```
    pub struct Status {
        /// What it is called. Must pass [`is_name`](crate::is_name).
        name: String;
        /// The entity's action points for each tick, in place of its kind's.
        1 points: Option<u32> = None, -1..=255;
        /// The actions that it gains, as bits `1 << op`.
        2 allowed_actions: u32 = 0, 0..=255;
        /// The actions that it loses, as bits `1 << op`.
        3 forbidden_actions: u32 = 0, 0..=255;
        /// The verbs that it gains, as bits `1 << verb`.
        4 allowed_verbs: u32 = 0, 0..=0xffff_ffff;
        /// The verbs that it loses, as bits `1 << verb`.
        5 forbidden_verbs: u32 = 0, 0..=0xffff_ffff;
    }
}

fn action_bits(actions: &[Op]) -> u32 {
    actions.iter().fold(0, |bits, &op| bits | action_bit(op))
}

fn verb_bit(verb: VerbId) -> u32 {
    1u32.unbounded_shl(verb.0.into())
}

impl Status {
    /// A status that changes nothing. It can still serve as a mark, or as a timer.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Sets the entity's action points for each tick.
    pub fn with_points(self, points: u32) -> Self {
        Self { points: Some(points), ..self }
    }

    /// Lets the entity take these actions too.
    pub fn allow(self, actions: &[Op]) -> Self {
        Self { allowed_actions: self.allowed_actions | action_bits(actions), ..self }
    }

    /// Lets the entity use a verb too.
    pub fn allow_verb(self, verb: VerbId) -> Self {
        Self { allowed_verbs: self.allowed_verbs | verb_bit(verb), ..self }.allow(&[Op::Act])
    }

    /// Takes these actions away.
    pub fn forbid(self, actions: &[Op]) -> Self {
        Self { forbidden_actions: self.forbidden_actions | action_bits(actions), ..self }
    }

    /// Takes a verb away.
    pub fn forbid_verb(self, verb: VerbId) -> Self {
        Self { forbidden_verbs: self.forbidden_verbs | verb_bit(verb), ..self }
    }

    /// Takes every action away.
    pub fn forbid_all(self) -> Self {
        Self { forbidden_actions: u8::MAX.into(), ..self }
    }
}

/// What one entity can do: what its kind can, as its statuses change that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    points: u32,
    actions: u32,
    verbs: u32,
}

impl Abilities {
    /// Its action points for each tick.
    #[inline]
    pub fn points(self) -> u32 {
        self.points
    }

    /// Whether it may take an action.
    #[inline]
    pub fn can(self, op: Op) -> bool {
        self.actions & action_bit(op) != 0
    }

    /// Whether it may use a verb.
    #[inline]
    pub fn can_use(self, verb: VerbId) -> bool {
        self.can(Op::Act) && self.verbs & verb_bit(verb) != 0
    }
}

impl Kind {
    /// What an entity of this kind can do, if it has no status.
    #[inline]
    pub fn abilities(&self) -> Abilities {
        Abilities { points: self.points, actions: self.actions, verbs: self.verbs }
    }
}

impl Rules {
    /// What an entity of a kind can do with these statuses, which come in the order of their rows.
    pub fn abilities(&self, kind: &Kind, statuses: impl Iterator<Item = StatusId>) -> Abilities {
        let mut able = kind.abilities();
        let mut lost = Abilities::default();
        for status in statuses.filter_map(|id| self.statuses.get(usize::from(id.0))) {
            able.points = status.points.unwrap_or(able.points);
            able.actions |= status.allowed_actions;
            able.verbs |= status.allowed_verbs;
            lost.actions |= status.forbidden_actions;
            lost.verbs |= status.forbidden_verbs;
        }
        Abilities { actions: able.actions & !lost.actions, verbs: able.verbs & !lost.verbs, ..able }
    }
}
