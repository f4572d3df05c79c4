//! What a tick reports: things that happened, and commands that failed.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::codes::{Decoded, codes};
use crate::{EntityId, KindId, Op, Pos, RefusalId, Seat};

codes! {
    /// What an [`Event`] tells of. Each value lists the fields it sets beyond `entity`,
    /// `entity_kind`, `owner` and `at`, which describe the entity that it is about.
    #[non_exhaustive]
    pub enum EventKind {
        /// It stepped or swapped from `place`.
        Moved = 1 => "moved",
        /// It mined the tile `place` for `change` ore, and now carries `value`.
        Mined = 2 => "mined",
        /// It handed `change` ore to `other` at `place`, and now carries `value`.
        Transferred = 3 => "transferred",
        /// It banked `change` ore in the base `other` at `place`, and now carries `value`.
        Banked = 4 => "banked",
        /// It lost `change` health to `other`, which began the tick at `place`; `value` is left.
        Damaged = 5 => "damaged",
        /// It died, hit hardest by `other` if by anyone, and spilled `value` ore.
        Died = 6 => "died",
        /// It was built by `other` for `change` ore.
        Built = 7 => "built",
        /// It used verb `index` with `value` on the tile `place`, and on `other` if that was its
        /// target or stands there.
        Acted = 8 => "acted",
        /// The level made it. `value` is the level's label, which bots read as 0.
        Spawned = 9 => "spawned",
        /// The level removed it.
        Despawned = 10 => "despawned",
        /// Its attribute `index` moved by `change` to `value`, because of `other`.
        AttributeChanged = 11 => "attribute changed",
        /// The level put it here.
        Teleported = 12 => "teleported",
        /// No entity: the level wrote the tiles from `at` to `place`. Bots get tile records instead.
        TilesSet = 13 => "tiles set",
        /// No entity: the level moved the score of `owner` by `change`; its bank if `index` is 1.
        Scored = 14 => "scored",
        /// No entity: `owner` has a new briefing, or all do if that is 0.
        Briefed = 15 => "briefed",
        /// No entity: `owner` joined.
        Joined = 16 => "joined",
        /// No entity: `owner` left.
        Left = 17 => "left",
        /// No entity: the level ended the match with verdict `index` and winner `owner`.
        Ended = 18 => "ended",
        /// It struck at `other`, which began the tick at `place`, for `change` damage that lands as
        /// the tick ends. Revision 2.
        Attacked = 19 => "attacked",
        /// It gained `change` health from `other`, which began the tick at `place`, and now has
        /// `value`. Revision 2.
        Healed = 20 => "healed",
        /// The level gave it status `index` for `value` ticks, or for good if that is -1, or took
        /// the status away if it is 0. Revision 2.
        StatusSet = 21 => "status set",
        /// The level changed its kind from `index`. Revision 2.
        KindChanged = 22 => "kind changed",
    }
}

impl EventKind {
    /// This kind's bit in [`Rules::level_events`](crate::Rules::level_events).
    #[inline]
    pub const fn bit(self) -> u32 {
        1 << self as u8
    }
}

/// Something that happened in a tick. [`EventKind`] gives the fields their meaning.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    /// When it happened.
    pub tick: u64,
    /// The entity that it is about.
    pub entity: EntityId,
    /// A second entity: the cause, or the object.
    pub other: EntityId,
    /// Where `entity` stood afterwards.
    pub at: Pos,
    /// A second place.
    pub place: Pos,
    /// A number as it stands afterwards.
    pub value: i32,
    /// How much changed.
    pub change: i32,
    /// An [`EventKind`]'s code.
    pub kind: u8,
    /// A verb, an attribute or a verdict.
    pub index: u8,
    /// The owner of `entity`.
    pub owner: Seat,
    /// The kind of `entity`.
    pub entity_kind: KindId,
    /// Zero.
    pub reserved: [u8; 3],
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Event")
            .field("tick", &self.tick)
            .field("kind", &Decoded(self.kind(), self.kind))
            .field("entity", &self.entity)
            .field("entity_kind", &self.entity_kind)
            .field("owner", &self.owner)
            .field("at", &self.at)
            .field("other", &self.other)
            .field("place", &self.place)
            .field("value", &self.value)
            .field("change", &self.change)
            .field("index", &self.index)
            .finish()
    }
}

impl Event {
    /// What happened, unless this build does not know the code.
    #[inline]
    pub fn kind(&self) -> Option<EventKind> {
        EventKind::from_code(self.kind)
    }

    /// Whether the first guest interface and the first network protocol have its kind.
    #[doc(hidden)]
    #[inline]
    pub fn is_of_first_revision(&self) -> bool {
        self.kind <= EventKind::Ended as u8
    }
}

codes! {
    /// Why a node failed. A failed node changes nothing and costs nothing.
    #[non_exhaustive]
    pub enum Reason {
        /// The entity is dead, or is not the sender's.
        NoActor = 1 => "no such entity of yours",
        /// The entity's kind lacks this action, verb or blueprint.
        NotAllowed = 2 => "its kind cannot do that",
        /// The entity, or the ally it deals with, has too few action points left.
        NoPoints = 3 => "too few action points",
        /// Rock, wall or the map's edge is in the way.
        Blocked = 4 => "blocked",
        /// A solid entity stands on the tile.
        Occupied = 5 => "tile occupied",
        /// The target is dead or hidden. The two are not told apart.
        NoTarget = 6 => "no such target in sight",
        /// The target is in sight, but too far away.
        OutOfRange = 7 => "out of range",
        /// An ally was needed and this is none, or the reverse, or it cannot be hurt.
        WrongTarget = 8 => "not a valid target",
        /// The miner or the receiver has no room for ore.
        Full = 9 => "cargo full",
        /// The tile has no ore, or the giver has none that it may hand on in this tick.
        NoOre = 10 => "no ore",
        /// The entity has attacked in this tick.
        AlreadyAttacked = 11 => "already attacked",
        /// The bank holds less than the price.
        CannotAfford = 12 => "too little in the bank",
        /// No free tile is within reach of the builder.
        NoRoom = 13 => "no free tile nearby",
        /// Another base is nearer than the kind's spacing.
        TooClose = 14 => "too close to a base",
        /// The fleet or the world is at its limit, or the tick has written too many tiles.
        LimitReached = 15 => "limit reached",
        /// Another entity has the name.
        NameTaken = 16 => "name taken",
        /// The rules have no such kind, verb or attribute, or nobody has had that seat.
        Unknown = 17 => "no such kind, verb, attribute or seat",
        /// One of the entity's statuses forbids it. Revision 2.
        Prevented = 18 => "a status prevents that",
        /// The seat's commands have used up their work for this tick, so this node and all after
        /// it were left out. Revision 2.
        TooMuchWork = 19 => "too much work for one tick",
        /// The level took the act back. [`Failure::refusal`] says why. Revision 2.
        Refused = 128 => "refused by the level",
    }
}

/// A node that failed, reported to its sender alone.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Failure {
    /// When it failed.
    pub tick: u64,
    /// The node's `entity`.
    pub entity: EntityId,
    /// The node's index in its command: its byte offset over [`Node::BYTES`](crate::Node::BYTES).
    pub node: u32,
    /// An [`Op`]'s code.
    pub op: u8,
    /// A [`Reason`]'s code. That of [`Reason::Refused`] has the level's [`RefusalId`] added.
    pub reason: u8,
    /// Zero.
    pub reserved: [u8; 2],
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Failure")
            .field("tick", &self.tick)
            .field("entity", &self.entity)
            .field("node", &self.node)
            .field("op", &Decoded(self.op(), self.op))
            .field("reason", &Decoded(self.reason(), self.reason))
            .finish()
    }
}

impl Failure {
    /// What was tried, unless this build does not know the code.
    pub fn op(&self) -> Option<Op> {
        Op::from_code(self.op)
    }

    /// Why it failed, unless this build does not know the code.
    pub fn reason(&self) -> Option<Reason> {
        Reason::from_code(self.reason.min(Reason::Refused as u8))
    }

    /// The level's own reason, if the level refused it.
    /// [`Rules::explain`](crate::Rules::explain) gives any failure's reason in words.
    pub fn refusal(&self) -> Option<RefusalId> {
        self.reason.checked_sub(Reason::Refused as u8).map(RefusalId)
    }

    /// The same failure, with the nearest reason that the first guest interface has.
    #[doc(hidden)]
    pub fn in_first_revision(self) -> Self {
        let reason = match self.reason() {
            Some(Reason::Prevented | Reason::Refused) => Reason::NotAllowed,
            Some(Reason::TooMuchWork) => Reason::LimitReached,
            _ => return self,
        };
        Self { reason: reason as u8, ..self }
    }
}
