//! One step of a command, and the constructors for those without a payload.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::codes::{Decoded, codes};
use crate::{Attribute, Dir, EntityId, KindId, Pos, RefusalId, Seat, StatusId, ValueId, VerbId};

codes! {
    /// What a [`Node`] does. Each value lists the fields it reads; the others must be zero.
    #[non_exhaustive]
    pub enum Op {
        /// `entity` steps in direction `mode`.
        Move = 1 => "move",
        /// `entity` changes places with the ally in direction `mode`.
        Swap = 2 => "swap",
        /// `entity` mines in direction `mode`, or underfoot.
        Mine = 3 => "mine",
        /// `entity` hands up to `value` ore to the adjacent ally `target`.
        Transfer = 4 => "transfer",
        /// `entity` strikes `target`.
        Attack = 5 => "attack",
        /// `entity` builds kind `index` in direction `mode`, or on the nearest free tile.
        Build = 6 => "build",
        /// `entity` uses verb `index` on `target`, in direction `mode` or in place, with `value`.
        Act = 7 => "act",
        /// `entity` uses verb `index` on the tile `at`, with `value`. For a kind or a status it
        /// counts as [`Op::Act`]. Revision 2.
        Aim = 8 => "aim",
        /// Writes `size` tiles from `at`. The payload, of `value` bytes, is one tile or all.
        SetTiles = 16 => "set-tiles",
        /// Makes kind `index` at `at` for seat `target`, with flags `mode` and label `value`.
        Spawn = 17 => "spawn",
        /// Removes `entity`, and its cargo with it.
        Despawn = 18 => "despawn",
        /// Sets attribute `index` of `entity` to `value`, naming `target` as the cause.
        SetAttribute = 19 => "set-attribute",
        /// Gives `entity` the unique name in the payload of `value` bytes, or none if empty.
        Name = 20 => "name",
        /// Puts `entity` at `at`.
        Teleport = 21 => "teleport",
        /// Adds `value` to the score of seat `target`: to its bank if `mode` is 1.
        Score = 22 => "score",
        /// Sets the briefing of seat `target`, or of all if 0, to the payload of `value` bytes.
        Briefing = 23 => "briefing",
        /// Ends the match with verdict `mode`, winner `target` and a payload of `value` bytes.
        End = 24 => "end",
        /// Does `value` damage to `entity` as the tick ends, naming `target` as the cause.
        /// Revision 2.
        Hurt = 25 => "hurt",
        /// Gives `entity` up to `value` health as the tick ends, naming `target` as the cause.
        /// Revision 2.
        Heal = 26 => "heal",
        /// Gives `entity` status `index` for the players' next `value` turns. With -1 it lasts for
        /// good, and 0 takes it away. Revision 2.
        SetStatus = 27 => "set-status",
        /// Makes `entity` one of kind `index`. Revision 2.
        SetKind = 28 => "set-kind",
        /// Sets value `index` of seat `value`, or of the world if that is 0, to `target` read as a
        /// signed number. Revision 2.
        SetValue = 29 => "set-value",
        /// In `resolve`: takes back the tick's act number `value`, counted from 0, for the reason
        /// `index`. Revision 2.
        Refuse = 30 => "refuse",
        /// Prints the payload of `value` bytes.
        Echo = 32 => "echo",
        /// Selects `entity`, or nothing.
        Select = 33 => "select",
        /// Points the camera at `entity`, or frees it.
        Follow = 34 => "follow",
        /// Plays the cue of kind `mode`, named by the payload of `value` bytes, on `entity` or at
        /// `at`, with strength `index`.
        Cue = 35 => "cue",
        /// Stops the clock.
        Pause = 40 => "pause",
        /// Starts the clock.
        Resume = 41 => "resume",
        /// Plays `value` ticks while paused.
        Step = 42 => "step",
        /// Sets the clock to `value` ticks a second.
        Rate = 43 => "rate",
        /// Runs all `value` children in order, and succeeds if all do.
        Bundle = 48 => "bundle",
        /// Runs all `value` children or none.
        Atomic = 49 => "atomic",
        /// Runs its first child, then the second if that succeeded and the third if not.
        Branch = 50 => "branch",
        /// Runs its one child on each of `value` ticks, or until it fails. Only at the root.
        Repeat = 51 => "repeat",
    }
}

/// One step of a command. A command is a tree of these, flattened in pre-order.
///
/// A payload follows its node, padded with zeros to whole nodes. [`Command`](crate::Command)
/// builds payloads and trees.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// An [`Op`]'s code, which gives the other fields their meaning.
    pub op: u8,
    /// A direction, or a small choice.
    pub mode: u8,
    /// A kind, verb or attribute.
    pub index: u16,
    /// An amount, a count of children, or a payload's length in bytes.
    pub value: i32,
    /// The entity that acts, or is changed.
    pub entity: EntityId,
    /// A second entity's id, or a seat.
    pub target: u64,
    /// A place.
    pub at: Pos,
    /// A width and a height.
    pub size: Pos,
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("op", &Decoded(self.op(), self.op))
            .field("mode", &self.mode)
            .field("index", &self.index)
            .field("value", &self.value)
            .field("entity", &self.entity)
            .field("target", &self.target)
            .field("at", &self.at)
            .field("size", &self.size)
            .finish()
    }
}

impl Node {
    /// A node's size in bytes.
    pub const BYTES: usize = size_of::<Self>();

    /// A node with every other field zero.
    #[inline]
    pub fn new(op: Op) -> Self {
        Self { op: op as u8, ..Self::default() }
    }

    /// What the node does, unless its code is unknown.
    #[inline]
    pub fn op(&self) -> Option<Op> {
        Op::from_code(self.op)
    }

    /// `mode`, read as a direction.
    #[inline]
    pub fn dir(&self) -> Option<Dir> {
        Dir::from_code(self.mode)
    }

    #[inline]
    fn aimed(op: Op, entity: EntityId, dir: Option<Dir>) -> Self {
        Self { entity, mode: dir.map_or(0, |dir| dir as u8), ..Self::new(op) }
    }

    #[inline]
    pub(crate) fn counted(op: Op, count: u32) -> Self {
        Self { value: count.min(i32::MAX as u32) as i32, ..Self::new(op) }
    }

    /// See [`Op::Move`].
    #[inline]
    pub fn go(entity: EntityId, dir: Dir) -> Self {
        Self::aimed(Op::Move, entity, Some(dir))
    }

    /// See [`Op::Swap`].
    #[inline]
    pub fn swap(entity: EntityId, dir: Dir) -> Self {
        Self::aimed(Op::Swap, entity, Some(dir))
    }

    /// See [`Op::Mine`].
    #[inline]
    pub fn mine(entity: EntityId, dir: Option<Dir>) -> Self {
        Self::aimed(Op::Mine, entity, dir)
    }

    /// See [`Op::Transfer`].
    #[inline]
    pub fn transfer(entity: EntityId, to: EntityId, amount: u32) -> Self {
        Self { entity, target: to.0, ..Self::counted(Op::Transfer, amount) }
    }

    /// See [`Op::Attack`].
    #[inline]
    pub fn attack(entity: EntityId, target: EntityId) -> Self {
        Self { entity, target: target.0, ..Self::new(Op::Attack) }
    }

    /// See [`Op::Build`].
    #[inline]
    pub fn build(entity: EntityId, kind: KindId, dir: Option<Dir>) -> Self {
        Self { index: kind.0.into(), ..Self::aimed(Op::Build, entity, dir) }
    }

    /// See [`Op::Act`]. Give a target or a direction, or neither. No target is [`EntityId::NONE`].
    #[inline]
    pub fn act(
        entity: EntityId,
        verb: VerbId,
        target: EntityId,
        dir: Option<Dir>,
        value: i32,
    ) -> Self {
        Self { index: verb.0.into(), target: target.0, value, ..Self::aimed(Op::Act, entity, dir) }
    }

    /// See [`Op::Aim`].
    #[inline]
    pub fn aim(entity: EntityId, verb: VerbId, at: Pos, value: i32) -> Self {
        Self { entity, index: verb.0.into(), at, value, ..Self::new(Op::Aim) }
    }

    /// See [`Op::Spawn`]. `flags` are those of [`EntityRecord`](crate::EntityRecord), and the
    /// level finds `label` again in the `Spawned` event.
    pub fn spawn(kind: KindId, owner: Seat, at: Pos, flags: u8, label: i32) -> Self {
        let index = kind.0.into();
        let target = owner.0.into();
        Self { index, target, at, mode: flags, value: label, ..Self::new(Op::Spawn) }
    }

    /// See [`Op::Despawn`].
    pub fn despawn(entity: EntityId) -> Self {
        Self { entity, ..Self::new(Op::Despawn) }
    }

    /// See [`Op::SetAttribute`].
    pub fn set_attribute(entity: EntityId, attribute: Attribute, value: i32, by: EntityId) -> Self {
        let index = attribute.0.into();
        Self { entity, index, value, target: by.0, ..Self::new(Op::SetAttribute) }
    }

    /// See [`Op::Teleport`].
    pub fn teleport(entity: EntityId, at: Pos) -> Self {
        Self { entity, at, ..Self::new(Op::Teleport) }
    }

    /// Adjusts a score, and leaves the bank alone. See [`Op::Score`].
    pub fn score(seat: Seat, change: i32) -> Self {
        Self { target: seat.0.into(), value: change, ..Self::new(Op::Score) }
    }

    /// Pays into a bank, or takes from it. See [`Op::Score`].
    pub fn grant(seat: Seat, ore: i32) -> Self {
        Self { mode: 1, ..Self::score(seat, ore) }
    }

    /// See [`Op::Hurt`].
    pub fn hurt(entity: EntityId, damage: u32, by: EntityId) -> Self {
        Self { entity, target: by.0, ..Self::counted(Op::Hurt, damage) }
    }

    /// See [`Op::Heal`].
    pub fn heal(entity: EntityId, health: u32, by: EntityId) -> Self {
        Self { entity, target: by.0, ..Self::counted(Op::Heal, health) }
    }

    /// See [`Op::SetStatus`]. With `None` the status lasts for good.
    pub fn set_status(entity: EntityId, status: StatusId, ticks: Option<u32>) -> Self {
        let value = ticks.map_or(-1, |ticks| ticks.min(i32::MAX as u32) as i32);
        Self { entity, index: status.0.into(), value, ..Self::new(Op::SetStatus) }
    }

    /// See [`Op::SetKind`].
    pub fn set_kind(entity: EntityId, kind: KindId) -> Self {
        Self { entity, index: kind.0.into(), ..Self::new(Op::SetKind) }
    }

    /// See [`Op::SetValue`]. [`Seat::LEVEL`] stands for the world.
    pub fn set_value(seat: Seat, id: ValueId, value: i64) -> Self {
        let target = value.cast_unsigned();
        Self { index: id.0.into(), value: seat.0.into(), target, ..Self::new(Op::SetValue) }
    }

    /// See [`Op::Refuse`].
    pub fn refuse(act: u32, reason: RefusalId) -> Self {
        Self { index: reason.0.into(), ..Self::counted(Op::Refuse, act) }
    }

    /// See [`Op::Select`].
    pub fn select(entity: EntityId) -> Self {
        Self { entity, ..Self::new(Op::Select) }
    }

    /// See [`Op::Follow`].
    pub fn follow(entity: EntityId) -> Self {
        Self { entity, ..Self::new(Op::Follow) }
    }

    /// See [`Op::Step`].
    pub fn step(ticks: u32) -> Self {
        Self::counted(Op::Step, ticks)
    }

    /// See [`Op::Rate`].
    pub fn rate(ticks_per_second: u32) -> Self {
        Self::counted(Op::Rate, ticks_per_second)
    }
}
