//! Commands in words, safe for a terminal.

use orebit_abi::{Attribute, EntityId, Node, Op, Printable, Rules};

use super::context::text;
use super::table::{self, Class};

/// Each node of a command with its index and payload, in order, up to the first that is not whole.
pub fn walk(nodes: &[Node]) -> impl Iterator<Item = (usize, &Node, &[u8])> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let index = next;
        table::read(nodes, &mut next).map(|(node, _, payload)| (index, node, payload))
    })
}

/// One node in words, without its children: `move #… north`.
pub fn describe_node(rules: &Rules, node: &Node, payload: &[u8]) -> String {
    let Some(op) = node.op() else { return format!("unknown op {}", node.op) };
    let &Node { entity, value, at, size, target: seat, .. } = node;
    let row = usize::from(node.index);
    let target = EntityId(node.target);
    let said = Printable(text(payload));
    let named =
        |name: Option<&String>| name.map_or(row.to_string(), |name| Printable(name).to_string());
    let kind = || named(rules.kinds.get(row).map(|kind| &kind.name));
    let verb = || named(rules.verbs.get(row).map(|verb| &verb.name));
    let dir = node.dir().map_or(String::new(), |dir| format!(" {dir}"));
    match op {
        Op::Move | Op::Swap | Op::Mine => format!("{op} {entity}{dir}"),
        Op::Transfer if value == i32::MAX => format!("{op} {entity} {target}"),
        Op::Transfer => format!("{op} {entity} {target} {value}"),
        Op::Attack => format!("{op} {entity} {target}"),
        Op::Build => format!("{op} {entity} {}{dir}", kind()),
        Op::Act => {
            let aim = if target == EntityId::NONE { dir } else { format!(" {target}") };
            format!("{op} {entity} {}{aim} {value}", verb())
        }
        Op::Aim => format!("{op} {entity} {} at {at} {value}", verb()),
        Op::Hurt | Op::Heal => format!("{op} {entity} {value}"),
        Op::SetStatus => {
            let status = named(rules.statuses.get(row).map(|status| &status.name));
            match value {
                ..0 => format!("{op} {entity} {status} for good"),
                0 => format!("{op} {entity} {status} off"),
                _ => format!("{op} {entity} {status} for {value}"),
            }
        }
        Op::SetKind => format!("{op} {entity} {}", kind()),
        Op::SetValue => {
            let name = named(rules.values.get(row).map(|spec| &spec.name));
            let whose = if value == 0 { String::new() } else { format!(" of seat {value}") };
            format!("{op} {name}{whose} {}", node.target.cast_signed())
        }
        Op::Refuse => {
            format!("{op} act {value}: {}", named(rules.refusals.get(row).map(|it| &it.name)))
        }
        Op::SetTiles => format!("{op} {}×{} at {at}", size.x, size.y),
        Op::Spawn => format!("{op} {} at {at} for seat {seat}", kind()),
        Op::Despawn | Op::Select | Op::Follow => format!("{op} {entity}"),
        Op::SetAttribute => match Attribute(node.index as u8) {
            Attribute::HEALTH => format!("{op} {entity} health {value}"),
            Attribute::CARGO => format!("{op} {entity} cargo {value}"),
            _ => format!(
                "{op} {entity} {} {value}",
                named(rules.attributes.get(row).map(|spec| &spec.name))
            ),
        },
        Op::Name => format!("{op} {entity} {said}"),
        Op::Teleport => format!("{op} {entity} to {at}"),
        Op::Score => {
            format!("{op} seat {seat}{} {value:+}", if node.mode == 0 { "" } else { " bank" })
        }
        Op::Briefing | Op::End | Op::Echo | Op::Cue => format!("{op} \"{said}\""),
        Op::Step | Op::Rate | Op::Repeat => format!("{op} {value}"),
        _ => op.to_string(),
    }
}

/// A whole command in words, on one line: `bundle { move #… north; echo "done" }`.
pub fn describe(rules: &Rules, nodes: &[Node]) -> String {
    let mut words = String::new();
    let mut open = Vec::<u32>::new();
    for (_, node, payload) in walk(nodes) {
        words += &describe_node(rules, node, payload);
        if let Some(left) = open.last_mut() {
            *left -= 1;
        }
        if let Some(spec) = table::spec(node).filter(|spec| spec.class == Class::Composite) {
            words += " {";
            open.push(spec.children(node));
        }
        while open.pop_if(|left| *left == 0).is_some() {
            words += " }";
        }
        if !open.is_empty() {
            words += if words.ends_with('{') { " " } else { "; " };
        }
    }
    words
}
