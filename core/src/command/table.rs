//! The one table of commands: each op's class, shape and code.

use orebit_abi::{Command, Node, Op, Reason};

use super::context::Context;
use super::{act, attack, build, effects, level, meta, mining, movement};
use crate::world::World;

/// Decides who may send an op.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Action = 1,
    Level = 2,
    Meta = 4,
    Clock = 8,
    Composite = 16,
}

/// What follows a node, and so what its `value` counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tail {
    Nothing,
    Text,
    Name,
    Tiles,
    Children,
    FixedChildren(u32),
}

/// Runs a node, given its payload. A failure has changed nothing.
pub(super) type Run = fn(&mut World, &mut Context, &Node, &[u8]) -> Result<(), Reason>;

#[derive(Clone, Copy)]
pub(super) struct Spec {
    pub class: Class,
    pub tail: Tail,
    /// The first revision of the world that has it.
    pub since: u8,
    /// The bits of the node that must be zero, so that later revisions can give them a meaning.
    pub unused: [u64; 4],
    pub modes: (u8, u8),
    pub values: (i32, i32),
    pub run: Run,
}

impl Spec {
    #[inline]
    pub fn payload_bytes(&self, node: &Node) -> usize {
        match self.tail {
            Tail::Text | Tail::Name | Tail::Tiles => node.value as usize,
            _ => 0,
        }
    }

    #[inline]
    pub fn children(&self, node: &Node) -> u32 {
        match self.tail {
            Tail::Children => node.value as u32,
            Tail::FixedChildren(count) => count,
            _ => 0,
        }
    }
}

// The fields that an op reads, beyond `op`, `mode` and `value`.
const INDEX: u8 = 1;
const WIDE_INDEX: u8 = 2;
const ENTITY: u8 = 4;
const TARGET: u8 = 8;
const SEAT: u8 = 16;
const AT: u8 = 32;
const SIZE: u8 = 64;

// The ranges of `mode` and of `value`.
const NO_MODE: (u8, u8) = (0, 0);
const DIR: (u8, u8) = (1, 4);
const DIR_OR_HERE: (u8, u8) = (0, 4);
const ZERO: (i32, i32) = (0, 0);
const ANY: (i32, i32) = (i32::MIN, i32::MAX);
const COUNT: (i32, i32) = (0, i32::MAX);
const TICKS_OR_FOR_GOOD: (i32, i32) = (-1, i32::MAX);
const ANY_SEAT: (i32, i32) = (0, u16::MAX as i32);
const POSITIVE: (i32, i32) = (1, i32::MAX);
const TEXT: (i32, i32) = (0, Command::MAX_TEXT_BYTES as i32);

const fn row(
    class: Class,
    tail: Tail,
    fields: u8,
    modes: (u8, u8),
    values: (i32, i32),
    run: Run,
) -> Spec {
    const fn bits(fields: u8, field: u8, mask: u64) -> u64 {
        if fields & field == 0 { 0 } else { mask }
    }
    // The executor relies on it, to run a bundle's actions in a row.
    assert!(!matches!(class, Class::Action) || matches!(tail, Tail::Nothing));
    let unused = [
        !(0xffff_ffff_0000_ffff
            | bits(fields, INDEX, 0xff << 16)
            | bits(fields, WIDE_INDEX, 0xffff << 16)),
        !bits(fields, ENTITY, u64::MAX),
        !(bits(fields, TARGET, u64::MAX) | bits(fields, SEAT, 0xffff)),
        !(bits(fields, AT, 0xffff_ffff) | bits(fields, SIZE, 0xffff_ffff << 32)),
    ];
    Spec { class, tail, since: 1, unused, modes, values, run }
}

const fn second(spec: Spec) -> Spec {
    Spec { since: 2, ..spec }
}

#[rustfmt::skip]
const fn spec_of(op: Op) -> Option<Spec> {
    use Class::{Action, Clock, Composite, Level, Meta};
    use Tail::{Children, FixedChildren, Name, Nothing, Text, Tiles};
    // The executor runs a composite's children itself.
    const NOTHING: Run = |_, _, _, _| Ok(());
    Some(match op {
        Op::Move => row(Action, Nothing, ENTITY, DIR, ZERO, movement::go),
        Op::Swap => row(Action, Nothing, ENTITY, DIR, ZERO, movement::swap),
        Op::Mine => row(Action, Nothing, ENTITY, DIR_OR_HERE, ZERO, mining::mine),
        Op::Transfer => row(Action, Nothing, ENTITY | TARGET, NO_MODE, COUNT, mining::transfer),
        Op::Attack => row(Action, Nothing, ENTITY | TARGET, NO_MODE, ZERO, attack::attack),
        Op::Build => row(Action, Nothing, ENTITY | INDEX, DIR_OR_HERE, ZERO, build::build),
        Op::Act => row(Action, Nothing, ENTITY | TARGET | INDEX, DIR_OR_HERE, ANY, act::act),
        Op::Aim => second(row(Action, Nothing, ENTITY | INDEX | AT, NO_MODE, ANY, act::act)),
        Op::SetTiles => row(Level, Tiles, AT | SIZE, NO_MODE, POSITIVE, level::set_tiles),
        Op::Spawn => row(Level, Nothing, INDEX | SEAT | AT, (0, 1), ANY, level::spawn),
        Op::Despawn => row(Level, Nothing, ENTITY, NO_MODE, ZERO, level::despawn),
        Op::SetAttribute => row(Level, Nothing, ENTITY | TARGET | INDEX, NO_MODE, ANY, level::set_attribute),
        Op::Name => row(Level, Name, ENTITY, NO_MODE, COUNT, level::name),
        Op::Teleport => row(Level, Nothing, ENTITY | AT, NO_MODE, ZERO, level::teleport),
        Op::Score => row(Level, Nothing, SEAT, (0, 1), ANY, level::score),
        Op::Briefing => row(Level, Text, SEAT, NO_MODE, TEXT, level::briefing),
        Op::End => row(Level, Text, SEAT, (0, 2), TEXT, level::end),
        Op::Hurt | Op::Heal => second(row(Level, Nothing, ENTITY | TARGET, NO_MODE, COUNT, effects::hurt_or_heal)),
        Op::SetStatus => second(row(Level, Nothing, ENTITY | INDEX, NO_MODE, TICKS_OR_FOR_GOOD, effects::set_status)),
        Op::SetKind => second(row(Level, Nothing, ENTITY | INDEX, NO_MODE, ZERO, effects::set_kind)),
        Op::SetValue => second(row(Level, Nothing, TARGET | INDEX, NO_MODE, ANY_SEAT, level::set_value)),
        Op::Refuse => second(row(Level, Nothing, INDEX, NO_MODE, COUNT, act::refuse)),
        Op::Echo => row(Meta, Text, 0, NO_MODE, TEXT, meta::report),
        Op::Select | Op::Follow => row(Meta, Nothing, ENTITY, NO_MODE, ZERO, meta::report),
        Op::Cue => row(Meta, Name, ENTITY | AT | WIDE_INDEX, (0, 1), POSITIVE, meta::report),
        Op::Pause | Op::Resume => row(Clock, Nothing, 0, NO_MODE, ZERO, meta::report),
        Op::Step | Op::Rate => row(Clock, Nothing, 0, NO_MODE, POSITIVE, meta::report),
        Op::Bundle | Op::Atomic => row(Composite, Children, 0, NO_MODE, COUNT, NOTHING),
        Op::Branch => row(Composite, FixedChildren(3), 0, NO_MODE, ZERO, NOTHING),
        Op::Repeat => row(Composite, FixedChildren(1), 0, NO_MODE, POSITIVE, NOTHING),
        _ => return None,
    })
}

static TABLE: [Option<Spec>; 256] = {
    let mut table = [None; 256];
    let mut index = 0;
    while index < Op::ALL.len() {
        table[Op::ALL[index] as usize] = spec_of(Op::ALL[index]);
        index += 1;
    }
    table
};

#[inline]
pub(super) fn spec(node: &Node) -> Option<&'static Spec> {
    TABLE[usize::from(node.op)].as_ref()
}

/// Reads the node at `next` and its payload, and moves past both.
#[inline]
pub(super) fn read<'a>(
    nodes: &'a [Node],
    next: &mut usize,
) -> Option<(&'a Node, &'static Spec, &'a [u8])> {
    let (node, rest) = nodes.get(*next..)?.split_first()?;
    let spec = spec(node)?;
    let len = spec.payload_bytes(node);
    let payload = bytemuck::cast_slice(rest).get(..len)?;
    *next += 1 + len.div_ceil(Node::BYTES);
    Some((node, spec, payload))
}
