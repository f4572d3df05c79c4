//! A failed order, in words.

use std::fmt;
use std::panic::Location;

use glam::IVec2;
use orebit_abi::{EntityId, Failure, Node, Op, Reason};

use super::orders::Line;
use crate::geometry::vec;

/// An order of the level's that failed. It prints as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// What the core reported.
    pub failure: Failure,
    /// The line that gave the order, if it can be told.
    pub line: Option<&'static Location<'static>>,
    /// The node that failed and a few after it, or none if it cannot be told.
    nodes: Vec<Node>,
    /// The map's size.
    map: IVec2,
}

impl Mistake {
    pub(super) fn new(failure: Failure, line: Option<Line>, nodes: &[Node], map: IVec2) -> Self {
        Self { failure, line, nodes: nodes.into(), map }
    }

    /// The name that the order gives to an entity.
    fn name(&self) -> Option<&str> {
        let mut nodes = &self.nodes[..];
        if self.failure.op() == Some(Op::Spawn) {
            let mut details = nodes.iter().skip(1).take_while(|it| it.entity == EntityId::NEWEST);
            nodes = &nodes[1 + details.position(is_name)?..];
        }
        let (node, payload) = nodes.split_first().filter(|(node, _)| is_name(node))?;
        str::from_utf8(bytemuck::cast_slice(payload).get(..node.value as usize)?).ok()
    }

    /// The place that the order names.
    fn place(&self) -> Option<IVec2> {
        let has_one = matches!(self.failure.op()?, Op::SetTiles | Op::Spawn | Op::Teleport);
        self.nodes.first().filter(|_| has_one).map(|node| vec(node.at))
    }
}

fn is_name(node: &Node) -> bool {
    node.op() == Some(Op::Name)
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let op = self.failure.op();
        let reason = self.failure.reason();
        write!(f, "the level's `{}`", op.map_or("command", Op::name))?;
        if let Some(name) = self.name() {
            write!(f, " of `{name}`")?;
        }
        if let (Some(Op::SetTiles), Some(node)) = (op, self.nodes.first()) {
            write!(f, " of {} by {} tiles", node.size.x, node.size.y)?;
        }
        if let Some(at) = self.place() {
            write!(f, " at ({}, {})", at.x, at.y)?;
        }
        if let Some(line) = self.line {
            write!(f, " from {line}")?;
        }
        let words = reason.map_or("no known reason", Reason::name);
        write!(f, " failed on tick {}: {words}", self.failure.tick)?;

        let on_map = |at: IVec2| at.cmpge(IVec2::ZERO).all() && at.cmplt(self.map).all();
        // Only the edge can stop tiles from being written.
        let inside = if op == Some(Op::SetTiles) { Some(false) } else { self.place().map(on_map) };
        match inside.filter(|_| reason == Some(Reason::Blocked)) {
            Some(true) => f.write_str(" by rock or wall"),
            Some(false) => write!(
                f,
                " by the map's edge, as `rules.width` is {} and `rules.height` is {}",
                self.map.x, self.map.y
            ),
            None => Ok(()),
        }
    }
}
