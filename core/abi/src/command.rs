//! Builds whole commands: nodes with payloads, and trees of them.

use alloc::vec;
use alloc::vec::Vec;

use crate::codes::codes;
use crate::{EntityId, Node, Op, Pos, Seat, Tile};

codes! {
    /// How a match ended.
    #[non_exhaustive]
    pub enum Verdict {
        /// It ran its course, and the scores decide.
        Finished = 0 => "finished",
        /// The goal was met: by the winner if one is named, or else by all.
        Won = 1 => "won",
        /// The goal was missed.
        Lost = 2 => "lost",
    }
}

codes! {
    /// What a cue asks a viewer to show.
    #[non_exhaustive]
    pub enum CueKind {
        /// A short effect on an entity or a tile.
        Animation = 0 => "animation",
        /// The sky over the whole map, until the next such cue.
        Weather = 1 => "weather",
    }
}

/// A whole command: one tree of [`Node`]s, in pre-order.
///
/// ```
/// use orebit_abi::{Command, Dir, EntityId, Node};
///
/// let bot = EntityId(7);
/// let step_or_dig = Command::branch(
///     Node::go(bot, Dir::East),
///     Command::echo("moved"),
///     Node::mine(bot, Some(Dir::East)),
/// );
/// assert_eq!(Command::repeat(20, step_or_dig).nodes().len(), 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command(Vec<Node>);

impl From<Node> for Command {
    fn from(node: Node) -> Self {
        Self(vec![node])
    }
}

impl Command {
    /// The most composites that may enclose one node.
    pub const MAX_DEPTH: usize = 16;
    /// The most bytes in one command, whatever room its queue has.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The most bytes in a briefing, an echo or an outcome's text.
    pub const MAX_TEXT_BYTES: usize = 4096;

    /// The command that [`Command::bytes`] gave, unless they are not whole nodes. Whether the nodes
    /// make sense is judged when it is submitted.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (nodes, []) = bytes.as_chunks::<{ Node::BYTES }>() else { return None };
        Some(Self(nodes.iter().copied().map(bytemuck::cast).collect()))
    }

    /// The nodes, payloads included.
    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    /// The bytes that `submit` takes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    fn with_payload(head: Node, payload: &[u8]) -> Self {
        let mut nodes = vec![Node::default(); 1 + payload.len().div_ceil(Node::BYTES)];
        nodes[0] = Node { value: i32::try_from(payload.len()).unwrap_or(i32::MAX), ..head };
        bytemuck::cast_slice_mut(&mut nodes[1..])[..payload.len()].copy_from_slice(payload);
        Self(nodes)
    }

    fn group(op: Op, children: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut nodes = vec![Node::new(op)];
        for child in children {
            nodes[0].value += 1;
            nodes.extend(child.into().0);
        }
        Self(nodes)
    }

    /// See [`Op::Bundle`]. With no children it does nothing, and succeeds.
    pub fn bundle(children: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::group(Op::Bundle, children)
    }

    /// See [`Op::Atomic`].
    pub fn atomic(children: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::group(Op::Atomic, children)
    }

    /// See [`Op::Branch`]. It succeeds if the side that it takes does.
    pub fn branch(
        test: impl Into<Self>,
        then: impl Into<Self>,
        otherwise: impl Into<Self>,
    ) -> Self {
        Self(
            [vec![Node::new(Op::Branch)], test.into().0, then.into().0, otherwise.into().0]
                .concat(),
        )
    }

    /// See [`Op::Repeat`].
    pub fn repeat(ticks: u32, child: impl Into<Self>) -> Self {
        Self([vec![Node::counted(Op::Repeat, ticks)], child.into().0].concat())
    }

    /// Writes a rectangle of tiles, given row by row, or fills it if given one tile.
    pub fn set_tiles(at: Pos, size: Pos, tiles: &[Tile]) -> Self {
        Self::with_payload(
            Node { at, size, ..Node::new(Op::SetTiles) },
            bytemuck::cast_slice(tiles),
        )
    }

    /// See [`Op::Name`]. A name must pass [`is_name`](crate::is_name).
    pub fn name(entity: EntityId, name: &str) -> Self {
        Self::with_payload(Node { entity, ..Node::new(Op::Name) }, name.as_bytes())
    }

    /// Sets one seat's briefing, or the one for all who have none of their own.
    pub fn briefing(seat: Option<Seat>, text: &str) -> Self {
        let target = seat.unwrap_or_default().0.into();
        Self::with_payload(Node { target, ..Node::new(Op::Briefing) }, text.as_bytes())
    }

    /// Ends the match with this tick. A winner ranks first, whatever the scores.
    pub fn end(verdict: Verdict, winner: Option<Seat>, text: &str) -> Self {
        let mode = verdict as u8;
        let target = winner.unwrap_or_default().0.into();
        Self::with_payload(Node { mode, target, ..Node::new(Op::End) }, text.as_bytes())
    }

    /// See [`Op::Echo`].
    pub fn echo(text: &str) -> Self {
        Self::with_payload(Node::new(Op::Echo), text.as_bytes())
    }

    /// See [`Op::Cue`].
    pub fn cue(kind: CueKind, name: &str, entity: EntityId, at: Pos, strength: u16) -> Self {
        let head = Node { mode: kind as u8, entity, at, index: strength, ..Node::new(Op::Cue) };
        Self::with_payload(head, name.as_bytes())
    }
}
