//! Which commands ran in a tick. The log has only those that entered a queue in it, and a failure
//! names only a node's place in its command.

use std::collections::BTreeSet;

use orebit_core::abi::{Failure, Node, Seat};
use orebit_core::{Playback, Record, Sender, World};

/// The command at the head of each tick queue that has any.
#[derive(Default)]
pub struct QueueHeads(Vec<(Sender, Vec<Node>)>);

impl QueueHeads {
    /// Of the seats that are `wanted`.
    pub fn of(world: &World, wanted: impl Fn(Seat) -> bool) -> Self {
        let seats = (0..=world.players().len() as u16).map(Seat).filter(|&seat| wanted(seat));
        let senders = seats.flat_map(|seat| [Sender::script_of(seat), Sender::console_of(seat)]);
        Self(senders.filter_map(|it| Some((it, world.queued(it).next()?.into()))).collect())
    }
}

/// When a command ran, as seen from one tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    AtOnce,
    /// It ran in this tick, and was queued in an earlier one.
    Late,
    /// It was queued in this tick, and has yet to run.
    Waiting,
    /// It was queued in this tick, and what the queue already held is not known.
    Unknown,
}

pub struct Order<'a> {
    pub sender: Sender,
    pub command: &'a [Node],
    pub timing: Timing,
}

pub struct Orders<'a> {
    /// Those that ran in the tick or were queued in it, the oldest first.
    pub list: Vec<Order<'a>>,
    pub failures: Vec<(Sender, Failure)>,
}

impl<'a> Orders<'a> {
    /// Those of the latest tick, of the seats that are `wanted`. `heads` are from before that tick.
    pub fn of(
        playback: &'a Playback,
        heads: Option<&'a QueueHeads>,
        wanted: impl Fn(Seat) -> bool,
    ) -> Self {
        let log = playback.log();
        let order = |sender, command, timing| Order { sender, command, timing };
        let is_known = heads.is_some() || log.tick == 0;
        let queued = if is_known { Timing::Waiting } else { Timing::Unknown };
        let heads = heads.iter().flat_map(|heads| &heads.0);
        let mut list = Vec::from_iter(heads.map(|(sender, it)| order(*sender, it, Timing::Late)));
        let mut has_stepped = false;
        for record in &log.records {
            match record {
                Record::Submit(sender, range) => {
                    list.push(order(*sender, log.command(range), queued))
                }
                Record::Resolve(range) => {
                    list.push(order(Sender::Level, log.command(range), Timing::AtOnce));
                }
                Record::Clear(sender) if !has_stepped => list.retain(|it| it.sender != *sender),
                Record::Leave(seat) if !has_stepped => list.retain(|it| it.sender.seat() != *seat),
                Record::Step(_) if log.tick > 0 => {
                    has_stepped = true;
                    run_heads(&mut list);
                }
                // These run all of the level's commands, and nobody else's.
                Record::Step(_) | Record::Finish(_) => {
                    let own = list.iter_mut().filter(|it| it.sender == Sender::Level);
                    own.for_each(Order::run);
                }
                _ => {}
            }
        }
        list.retain(|order| wanted(order.sender.seat()));
        let failures = playback.world().failures().iter().copied();
        Self { list, failures: failures.filter(|(sender, _)| wanted(sender.seat())).collect() }
    }
}

impl Order<'_> {
    pub fn has_run(&self) -> bool {
        matches!(self.timing, Timing::AtOnce | Timing::Late)
    }

    fn run(&mut self) {
        if self.timing == Timing::Waiting {
            self.timing = Timing::AtOnce;
        }
    }
}

/// A tick runs the first command of each queue. Those of `resolve` are in no queue.
fn run_heads(list: &mut [Order<'_>]) {
    let mut senders = BTreeSet::new();
    for order in list.iter_mut().filter(|order| order.timing != Timing::AtOnce) {
        if senders.insert(order.sender) {
            order.run();
        }
    }
}
