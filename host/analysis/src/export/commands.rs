//! The commands that entered the queues in a tick, as one flat list of their nodes.

use orebit_core::abi::{Dir, EntityId, Node, Op, Rules, Verdict};
use orebit_core::{Sender, TickLog, walk};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::names::{Id, Table, account_name, sender_name};
use super::view::View;

pub(super) struct CommandNode<'a> {
    rules: &'a Rules,
    sender: Sender,
    /// Its place in its command. 0 starts the next command.
    index: usize,
    node: &'a Node,
    payload: &'a [u8],
}

pub(super) fn of<'a>(rules: &'a Rules, log: &'a TickLog, view: &View<'_>) -> Vec<CommandNode<'a>> {
    let commands = log.submits().filter(|(sender, _)| view.may_read(sender.seat()));
    let nodes = commands.flat_map(|(sender, command)| {
        walk(command).map(move |(index, node, payload)| CommandNode {
            rules,
            sender,
            index,
            node,
            payload,
        })
    });
    nodes.collect()
}

/// One of the fields that an op reads.
#[derive(Clone, Copy)]
enum Field {
    Entity,
    Target,
    Direction,
    Value,
    Place,
    Size,
    /// The seat that it is for, in `target`.
    Owner,
    Text,
    /// The row of a table that `index` names, under a key.
    Row(&'static str, Table),
    Children,
    Account,
    Verdict,
    /// The seat and the number of `set-value`, which has them the other way round.
    Assignment,
}

fn fields_of(op: Op) -> &'static [Field] {
    use Field::{Children, Direction, Entity, Owner, Place, Row, Size, Target, Text, Value};
    const KIND: Field = Row("kind", Table::Kinds);
    const VERB: Field = Row("verb", Table::Verbs);
    match op {
        Op::Move | Op::Swap | Op::Mine => &[Entity, Direction],
        Op::Transfer | Op::Hurt | Op::Heal => &[Entity, Target, Value],
        Op::Attack => &[Entity, Target],
        Op::Build => &[Entity, KIND, Direction],
        Op::Act => &[Entity, VERB, Target, Direction, Value],
        Op::Aim => &[Entity, VERB, Place, Value],
        Op::SetTiles => &[Place, Size],
        Op::Spawn => &[KIND, Owner, Place, Value],
        Op::Despawn | Op::Select | Op::Follow => &[Entity],
        Op::SetAttribute => &[Entity, Row("attribute", Table::Attributes), Target, Value],
        Op::Name => &[Entity, Text],
        Op::Teleport => &[Entity, Place],
        Op::Score => &[Owner, Field::Account, Value],
        Op::Briefing => &[Owner, Text],
        Op::End => &[Field::Verdict, Owner, Text],
        Op::SetStatus => &[Entity, Row("status", Table::Statuses), Value],
        Op::SetKind => &[Entity, KIND],
        Op::SetValue => &[Row("name", Table::Values), Field::Assignment],
        Op::Refuse => &[Row("reason", Table::Refusals), Value],
        Op::Echo => &[Text],
        Op::Cue => &[Entity, Place, Text],
        Op::Step | Op::Rate => &[Value],
        Op::Bundle | Op::Atomic | Op::Branch => &[Children],
        Op::Repeat => &[Children, Value],
        _ => &[],
    }
}

impl CommandNode<'_> {
    fn write<M: SerializeMap>(&self, field: Field, out: &mut M) -> Result<(), M::Error> {
        let node = self.node;
        match field {
            Field::Entity => out.serialize_entry("entity", &Id(node.entity)),
            Field::Target => out.serialize_entry("target", &Id(EntityId(node.target))),
            Field::Direction => out.serialize_entry("direction", &node.dir().map(Dir::name)),
            Field::Value => out.serialize_entry("value", &node.value),
            Field::Place => {
                out.serialize_entry("x", &node.at.x)?;
                out.serialize_entry("y", &node.at.y)
            }
            Field::Size => {
                out.serialize_entry("width", &node.size.x)?;
                out.serialize_entry("height", &node.size.y)
            }
            Field::Owner => out.serialize_entry("owner", &node.target),
            Field::Text => out.serialize_entry("text", &String::from_utf8_lossy(self.payload)),
            Field::Row(key, table) => out.serialize_entry(key, &table.name(self.rules, node.index)),
            Field::Children => {
                let count = match node.op() {
                    Some(Op::Branch) => 3,
                    Some(Op::Repeat) => 1,
                    _ => node.value,
                };
                out.serialize_entry("children", &count)
            }
            Field::Account => out.serialize_entry("name", account_name(node.mode)),
            Field::Verdict => {
                out.serialize_entry("verdict", &Verdict::from_code(node.mode).map(Verdict::name))
            }
            Field::Assignment => {
                out.serialize_entry("owner", &node.value)?;
                out.serialize_entry("value", &node.target.cast_signed())
            }
        }
    }
}

impl Serialize for CommandNode<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let op = self.node.op();
        let mut out = serializer.serialize_map(None)?;
        out.serialize_entry("seat", &self.sender.seat().0)?;
        out.serialize_entry("sender", sender_name(self.sender))?;
        out.serialize_entry("node", &self.index)?;
        out.serialize_entry("op", &op.map(Op::name))?;
        op.map_or(&[][..], fields_of).iter().try_for_each(|&field| self.write(field, &mut out))?;
        out.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_op_that_reads_a_field_has_one() {
        let bare = Op::ALL.iter().filter(|&&op| fields_of(op).is_empty());
        assert_eq!(Vec::from_iter(bare), [&Op::Pause, &Op::Resume]);
    }
}
