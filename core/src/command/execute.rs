//! Runs a checked command. Composites use a small stack of their own, so nothing recurses.

use orebit_abi::{Command, EntityId, Node, Op, Reason};

use super::Sender;
use super::context::Context;
use super::table::{self, Class, Spec};
use super::work;
use crate::world::{Mark, World};

#[derive(Clone, Copy)]
enum Open {
    /// A bundle, or the one run of a `repeat` in this tick.
    Bundle {
        all_succeeded: bool,
    },
    Atomic {
        mark: Mark,
        newest: EntityId,
    },
    /// A branch whose test is running.
    Test,
    /// A branch whose chosen side is running.
    Side,
}

/// An open composite, and how many of its children have not started.
#[derive(Clone, Copy)]
struct Frame {
    open: Open,
    left: u32,
}

/// Runs as much of a command as `work_left` pays for, and says whether all of it succeeded.
pub(crate) fn execute_within(
    world: &mut World,
    sender: Sender,
    nodes: &[Node],
    work_left: &mut u64,
) -> bool {
    let paid = work::pay(nodes, work_left);
    let succeeded = execute(world, sender, &nodes[..paid]);
    let Some(unpaid) = nodes.get(paid) else { return succeeded };
    let context = Context { node: paid as u32, ..Context::new(sender) };
    world.failures.push((sender, context.failure(world, unpaid, Reason::TooMuchWork)));
    false
}

/// Runs one command for one tick, and says whether it succeeded. If its nodes stop short, each
/// `atomic` that they leave open is undone.
pub(crate) fn execute(world: &mut World, sender: Sender, nodes: &[Node]) -> bool {
    let mut context = Context::new(sender);
    let mut stack = [Frame { open: Open::Side, left: 0 }; Command::MAX_DEPTH];
    let mut depth = 0;
    let mut next = 0;
    let mut attempts = 0;
    let succeeded = 'command: loop {
        context.node = next as u32;
        let Some((node, spec, payload)) = table::read(nodes, &mut next) else { break false };
        let mut succeeded = true;
        if spec.class != Class::Composite {
            succeeded = run(world, &mut context, (node, spec, payload));
            // A fleet's bundle is nearly all that ever runs, so its actions skip the general case.
            if let Some(Frame { open: Open::Bundle { all_succeeded }, left }) =
                stack[..depth].last_mut()
            {
                let rest = &nodes[next..];
                let first = next;
                for node in &rest[..rest.len().min(*left as usize)] {
                    let Some(spec) = table::spec(node).filter(|it| it.class == Class::Action)
                    else {
                        break;
                    };
                    context.node = next as u32;
                    *all_succeeded &= run(world, &mut context, (node, spec, &[]));
                    next += 1;
                }
                attempts += (next - first) as u32;
                *left -= (next - first) as u32;
            }
            attempts += u32::from(spec.class == Class::Action);
        } else if let Some(left) = spec.children(node).checked_sub(1) {
            let open = match node.op() {
                Some(Op::Atomic) => {
                    Open::Atomic { mark: world.open_atomic(), newest: context.newest }
                }
                Some(Op::Branch) => Open::Test,
                _ => Open::Bundle { all_succeeded: true },
            };
            stack[depth] = Frame { open, left };
            depth += 1;
            continue;
        }
        // Hand the result up until a composite has another child to run.
        while let Some(Frame { open, left }) = stack[..depth].last_mut() {
            let goes_on = match open {
                Open::Bundle { all_succeeded } => {
                    *all_succeeded &= succeeded;
                    succeeded = *all_succeeded;
                    *left > 0
                }
                Open::Atomic { .. } if succeeded && *left > 0 => true,
                Open::Atomic { mark, newest } => {
                    world.close_atomic(*mark, succeeded);
                    if !succeeded {
                        context.newest = *newest;
                        context.refused_sites.roll_back(world);
                    }
                    false
                }
                Open::Test => {
                    if !succeeded {
                        skip(nodes, &mut next, 1);
                        *left -= 1;
                    }
                    *open = Open::Side;
                    true
                }
                Open::Side => false,
            };
            if goes_on {
                *left -= 1;
                continue 'command;
            }
            skip(nodes, &mut next, *left);
            depth -= 1;
        }
        break succeeded;
    };
    for frame in stack[..depth].iter().rev() {
        if let Open::Atomic { mark, .. } = frame.open {
            world.close_atomic(mark, false);
        }
    }
    if let Sender::Script(seat) = sender {
        world.players[seat.index()].attempts += attempts;
    }
    succeeded
}

/// Runs a node that is not a composite, and says whether it succeeded.
#[inline(always)]
fn run(
    world: &mut World,
    context: &mut Context,
    (node, spec, payload): (&Node, &Spec, &[u8]),
) -> bool {
    let result = (spec.run)(world, context, node, payload);
    if let Err(reason) = result {
        world.failures.push((context.sender, context.failure(world, node, reason)));
    }
    result.is_ok()
}

/// Moves past whole subtrees.
fn skip(nodes: &[Node], next: &mut usize, mut subtrees: u32) {
    while subtrees > 0
        && let Some((node, spec, _)) = table::read(nodes, next)
    {
        subtrees = subtrees - 1 + spec.children(node);
    }
}
