//! Orders as values, their composites, and the bundle that a tick's orders leave in.

use glam::IVec2;
use orebit_abi::{Command, Dir, EntityId, KindId, Node, Op, Queue, VerbId};

use crate::geometry::pos;
use crate::sys;

/// An action or a composite of them, for [`Game::order`](crate::Game::order). Only the rules
/// check it, as it runs, which lets it react within a tick to what a rival did first.
///
/// A plain action costs a few fuel to make. A composite costs an allocation, and a copy of its
/// parts.
///
/// ```
/// use orebit_sdk::prelude::*;
///
/// fn advance(game: &Game, left: &Robot, right: &Robot) {
///     let abreast = Order::atomic([left, right].map(|bot| Order::go(bot.id(), Dir::East)));
///     game.order(abreast.or_else(Order::mine(left.id(), Dir::East)));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "an order does nothing until it is given to `Game::order`"]
pub struct Order(Tree);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Tree {
    Leaf(Node),
    Whole(Command),
}

/// An order that holds the head of the queue, for [`Game::enqueue`](crate::Game::enqueue). The
/// rules let nothing enclose a repeat, so it is not an [`Order`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a repeat does nothing until it is given to `Game::enqueue`"]
pub struct Repeat(Command);

/// What a level's verb is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The robot's own tile.
    Here,
    /// The next tile.
    Towards(Dir),
    /// An entity within the verb's range.
    At(EntityId),
    /// A tile within the verb's range, in a world of revision 2.
    Tile(IVec2),
}

impl From<IVec2> for Aim {
    fn from(at: IVec2) -> Self {
        Self::Tile(at)
    }
}

impl From<Dir> for Aim {
    fn from(dir: Dir) -> Self {
        Self::Towards(dir)
    }
}

impl From<EntityId> for Aim {
    fn from(target: EntityId) -> Self {
        Self::At(target)
    }
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        match order.0 {
            Tree::Leaf(node) => node.into(),
            Tree::Whole(command) => command,
        }
    }
}

impl From<Repeat> for Command {
    fn from(repeat: Repeat) -> Self {
        repeat.0
    }
}

impl Order {
    /// As [`Robot::go`](crate::Robot::go).
    #[inline]
    pub fn go(robot: EntityId, dir: Dir) -> Self {
        Self(Tree::Leaf(Node::go(robot, dir)))
    }

    /// As [`Robot::swap`](crate::Robot::swap).
    #[inline]
    pub fn swap(robot: EntityId, dir: Dir) -> Self {
        Self(Tree::Leaf(Node::swap(robot, dir)))
    }

    /// Mines the next tile, or with `None` the one underfoot.
    #[inline]
    pub fn mine(robot: EntityId, dir: impl Into<Option<Dir>>) -> Self {
        Self(Tree::Leaf(Node::mine(robot, dir.into())))
    }

    /// As [`Robot::transfer`](crate::Robot::transfer).
    #[inline]
    pub fn transfer(robot: EntityId, to: EntityId, amount: u32) -> Self {
        Self(Tree::Leaf(Node::transfer(robot, to, amount)))
    }

    /// As [`Robot::attack`](crate::Robot::attack).
    #[inline]
    pub fn attack(robot: EntityId, target: EntityId) -> Self {
        Self(Tree::Leaf(Node::attack(robot, target)))
    }

    /// Builds on the next tile, or with `None` on the nearest free one.
    #[inline]
    pub fn build(robot: EntityId, kind: KindId, dir: impl Into<Option<Dir>>) -> Self {
        Self(Tree::Leaf(Node::build(robot, kind, dir.into())))
    }

    /// As [`Robot::act`](crate::Robot::act).
    pub fn act(robot: EntityId, verb: VerbId, aim: impl Into<Aim>, value: i32) -> Self {
        let (target, dir) = match aim.into() {
            Aim::Here => (EntityId::NONE, None),
            Aim::Towards(dir) => (EntityId::NONE, Some(dir)),
            Aim::At(target) => (target, None),
            Aim::Tile(at) => return Self(Tree::Leaf(Node::aim(robot, verb, pos(at), value))),
        };
        Self(Tree::Leaf(Node::act(robot, verb, target, dir, value)))
    }

    /// Prints a line for whoever watches the match. It always succeeds.
    pub fn echo(text: &str) -> Self {
        let kept = &text[..text.floor_char_boundary(Command::MAX_TEXT_BYTES)];
        Self(Tree::Whole(Command::echo(kept)))
    }

    /// Does nothing, and succeeds.
    pub fn nothing() -> Self {
        Self(Tree::Leaf(Node::new(Op::Bundle)))
    }

    /// Runs every order in turn, whatever becomes of each, and succeeds if all do.
    pub fn bundle(orders: impl IntoIterator<Item = Self>) -> Self {
        Self(Tree::Whole(Command::bundle(orders)))
    }

    /// Runs all of the orders or, if one fails, none.
    pub fn atomic(orders: impl IntoIterator<Item = Self>) -> Self {
        Self(Tree::Whole(Command::atomic(orders)))
    }

    /// Runs this order, and after it `then` if it succeeded or `otherwise` if not.
    pub fn branch(self, then: Self, otherwise: Self) -> Self {
        Self(Tree::Whole(Command::branch(self, then, otherwise)))
    }

    /// Runs `otherwise` only if this order fails.
    pub fn or_else(self, otherwise: Self) -> Self {
        self.branch(Self::nothing(), otherwise)
    }

    /// Runs this order on each of so many ticks, or until it fails.
    pub fn repeat(self, ticks: u32) -> Repeat {
        Repeat(Command::repeat(ticks, self))
    }
}

#[derive(Debug)]
pub(super) struct Outbox {
    /// A bundle's head, and the tick's orders.
    bundle: Vec<Node>,
    later: Vec<Command>,
    clear: bool,
}

impl Default for Outbox {
    fn default() -> Self {
        Self { bundle: vec![Node::new(Op::Bundle)], later: Vec::new(), clear: false }
    }
}

impl Outbox {
    #[inline]
    pub fn add(&mut self, order: Order) {
        self.bundle[0].value += 1;
        match order.0 {
            Tree::Leaf(node) => self.bundle.push(node),
            Tree::Whole(command) => self.bundle.extend_from_slice(command.nodes()),
        }
    }

    pub fn enqueue(&mut self, command: Command) {
        self.later.push(command);
    }

    pub fn clear_queue(&mut self) {
        self.later.clear();
        self.clear = true;
    }

    pub fn send(&mut self, backlog: bool) {
        let ordered = self.bundle.len() > 1;
        // Behind a backlog the orders would run late, in a world that they were not made for.
        if (std::mem::take(&mut self.clear) || ordered) && backlog {
            sys::clear(Queue::Tick);
        }
        let now = ordered.then_some(&self.bundle[..]);
        for nodes in now.into_iter().chain(self.later.iter().map(Command::nodes)) {
            if let Err(rejection) = sys::submit(Queue::Tick, nodes) {
                crate::log!("the host refused a command: {rejection}");
            }
        }
        self.bundle.truncate(1);
        self.bundle[0].value = 0;
        self.later.clear();
    }
}
