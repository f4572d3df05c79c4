//! Decides whether nodes are one well-formed command that a sender may send.

use orebit_abi::{Command, Node, Op, Queue, Rejection, Terrain, Tile, is_name};

use super::Sender;
use super::table::{self, Class, Spec, Tail};

/// Checks a command's shape, and the sender's right to it. It needs no world: whether each node
/// can succeed is judged as it runs. A world also rejects the ops that its revision lacks.
pub fn check(sender: Sender, queue: Queue, nodes: &[Node]) -> Result<(), Rejection> {
    check_in_revision(crate::REVISION, sender, queue, nodes)
}

/// [`check`], for a world of one revision.
pub(crate) fn check_in_revision(
    revision: u32,
    sender: Sender,
    queue: Queue,
    nodes: &[Node],
) -> Result<(), Rejection> {
    // For each open composite, the children that its parent has still to come.
    let mut outer = [0; Command::MAX_DEPTH];
    let mut depth = 0;
    let mut next = 0;
    let mut wanted = 1;
    let rights = rights(sender);
    while wanted > 0 {
        let is_root = next == 0;
        let node = nodes.get(next).ok_or(Rejection::Malformed)?;
        let spec = table::spec(node).filter(|spec| u32::from(spec.since) <= revision);
        let spec = spec.ok_or(Rejection::UnknownOp)?;
        check_fields(node, spec)?;
        if rights & spec.class as u8 == 0 {
            return Err(Rejection::Forbidden);
        }
        if queue == Queue::Instant && !is_instant(node, spec.class) {
            return Err(Rejection::NotInstant);
        }
        wanted -= 1;
        if spec.class == Class::Composite {
            if node.op == Op::Repeat as u8 && !is_root {
                return Err(Rejection::RepeatNotAtRoot);
            }
            *outer.get_mut(depth).ok_or(Rejection::TooDeep)? = wanted;
            next += 1;
            depth += 1;
            wanted = spec.children(node);
        } else if spec.tail == Tail::Nothing {
            next += 1;
        } else {
            let start = next + 1;
            let (.., payload) = table::read(nodes, &mut next).ok_or(Rejection::Malformed)?;
            let padding = &bytemuck::cast_slice::<_, u8>(&nodes[start..next])[payload.len()..];
            if !payload_is_valid(node, spec.tail, payload) || padding.iter().any(|&byte| byte != 0)
            {
                return Err(Rejection::BadField);
            }
        }
        while wanted == 0 && depth > 0 {
            depth -= 1;
            wanted = outer[depth];
        }
    }
    if next == nodes.len() { Ok(()) } else { Err(Rejection::Malformed) }
}

/// Who may send what: the classes of command, as bits.
fn rights(sender: Sender) -> u8 {
    let anyone = Class::Action as u8 | Class::Meta as u8 | Class::Composite as u8;
    match sender {
        Sender::Script(_) | Sender::Console(_) => anyone,
        Sender::Level => anyone | Class::Level as u8,
        Sender::Operator => anyone | Class::Level as u8 | Class::Clock as u8,
    }
}

fn is_instant(node: &Node, class: Class) -> bool {
    matches!(class, Class::Meta | Class::Clock) || node.op == Op::Bundle as u8
}

#[inline]
fn check_fields(node: &Node, spec: &Spec) -> Result<(), Rejection> {
    let words: [u64; 4] = bytemuck::cast(*node);
    let stray =
        words.iter().zip(spec.unused).fold(0, |stray, (word, unused)| stray | word & unused);
    let in_range = (spec.modes.0..=spec.modes.1).contains(&node.mode)
        && (spec.values.0..=spec.values.1).contains(&node.value);
    if stray == 0 && in_range { Ok(()) } else { Err(Rejection::BadField) }
}

fn payload_is_valid(node: &Node, tail: Tail, payload: &[u8]) -> bool {
    match tail {
        Tail::Tiles => bytemuck::try_cast_slice::<_, Tile>(payload).is_ok_and(|tiles| {
            let (width, height) = node.size.xy();
            width > 0
                && height > 0
                && [1, (width * height) as usize].contains(&tiles.len())
                && tiles.iter().all(|tile| Terrain::from_code(tile.terrain).is_some())
        }),
        Tail::Name => str::from_utf8(payload).is_ok_and(|name| name.is_empty() || is_name(name)),
        _ => str::from_utf8(payload).is_ok(),
    }
}
