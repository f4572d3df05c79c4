//! All that reaches the world from outside: players joining and leaving, commands, and ticks.

use orebit_abi::{Command, EventKind, Node, Queue, Rejection, Seat};

use super::queue::CommandQueue;
use super::{Phase, World};
use crate::command::{self, MetaEvent, Sender};
use crate::seat_times::SeatTimes;

const BYTES_PER_ENTITY: u64 = 128;
const BYTES_PER_TILE: u64 = 16;

/// How much more a queue can take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub commands: usize,
    pub nodes: usize,
}

impl Room {
    /// For all the commands of one call of `resolve`.
    pub const FOR_RESOLVE: Self = Self { commands: 1024, nodes: Command::MAX_BYTES / Node::BYTES };

    pub(super) fn less(self, queue: &CommandQueue) -> Self {
        let commands = self.commands.saturating_sub(queue.len());
        Self { commands, nodes: self.nodes.saturating_sub(queue.node_count()) }
    }

    pub fn admit(self, command: &[Node]) -> Result<(), Rejection> {
        if self.commands == 0 || command.len() > self.nodes.min(Command::MAX_BYTES / Node::BYTES) {
            return Err(Rejection::QueueFull);
        }
        Ok(())
    }
}

/// Why a seat cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeatError {
    /// The rules have no such seat.
    #[error("there is no seat {seat}: seats run from 1 to {most}")]
    #[non_exhaustive]
    NoSuchSeat {
        /// The seat asked for.
        seat: Seat,
        /// The highest seat.
        most: u32,
    },
    /// A player has it.
    #[error("seat {0} is taken")]
    Taken(Seat),
    /// No player has it.
    #[error("seat {0} is empty")]
    Empty(Seat),
}

/// A logged change to a world. Playback, a re-run and a client in lockstep all take these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    /// A player takes a seat. The name is for the log, and is no part of the world.
    Join(Seat, &'a str),
    /// A player leaves.
    Leave(Seat),
    /// A command enters a tick queue.
    Submit(Sender, &'a [Node]),
    /// A tick queue is emptied.
    Clear(Sender),
    /// The level's `resolve` gives a command, which runs in the coming tick after the players'.
    Resolve(&'a [Node]),
    /// A tick is played, and must leave this hash.
    Step(u64),
    /// The level's closing commands run, and must leave this hash.
    Finish(u64),
}

/// Why an input did not go as it did when it was logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// The seat cannot be taken or left.
    #[error(transparent)]
    Seat(#[from] SeatError),
    /// The command is refused.
    #[error("a command of {0} is refused: {1}")]
    Refused(Sender, Rejection),
    /// The match is over, or has yet to start.
    #[error("the match is not running")]
    NotRunning,
    /// The tick was played, and left the first hash in place of the second.
    #[error("the state hash is {0:016x}, but the replay has {1:016x}")]
    Hash(u64, u64),
}

impl World {
    /// Does what a log says was done, and checks that it goes the same way.
    #[doc(hidden)]
    pub fn apply(&mut self, input: Input<'_>) -> Result<(), InputError> {
        match (input, self.phase) {
            (Input::Join(seat, _), _) => self.join(seat)?,
            (Input::Leave(seat), _) => self.leave(seat)?,
            (Input::Submit(sender, command), _) => self
                .submit(sender, Queue::Tick, command)
                .map_err(|rejection| InputError::Refused(sender, rejection))?,
            (Input::Clear(sender), _) => self.clear(sender, Queue::Tick),
            (Input::Resolve(command), _) => self
                .add_resolution(command)
                .map_err(|rejection| InputError::Refused(Sender::Level, rejection))?,
            (Input::Step(_), Phase::Preparing | Phase::Running) => self.step(),
            (Input::Finish(_), Phase::Running | Phase::Closing) => self.finish(),
            (Input::Step(_) | Input::Finish(_), _) => return Err(InputError::NotRunning),
        }
        match input {
            Input::Step(logged) | Input::Finish(logged) if logged != self.hash() => {
                Err(InputError::Hash(self.hash(), logged))
            }
            _ => Ok(()),
        }
    }

    /// Seats a player. A seat that is taken again keeps its bank and entities.
    pub fn join(&mut self, seat: Seat) -> Result<(), SeatError> {
        let most = self.rules.max_players;
        if !(1..=most).contains(&seat.0.into()) {
            return Err(SeatError::NoSuchSeat { seat, most });
        }
        if self.is_present(seat) {
            return Err(SeatError::Taken(seat));
        }
        if self.players.len() <= seat.index() {
            self.players.resize_with(seat.index() + 1, Default::default);
            self.entities.pools.resize_with(seat.index() + 1, Default::default);
        }
        self.players[seat.index()].present = true;
        self.arrivals.push((seat, EventKind::Joined));
        Ok(())
    }

    /// Unseats a player, and empties its queues. What becomes of its entities is the level's affair.
    pub fn leave(&mut self, seat: Seat) -> Result<(), SeatError> {
        if seat == Seat::LEVEL || !self.is_present(seat) {
            return Err(SeatError::Empty(seat));
        }
        let player = &mut self.players[seat.index()];
        player.present = false;
        player.queues.iter_mut().for_each(CommandQueue::clear);
        self.instant.retain(|(sender, _)| sender.seat() != seat);
        self.arrivals.push((seat, EventKind::Left));
        Ok(())
    }

    /// Checks a command, and queues it.
    pub fn submit(
        &mut self,
        sender: Sender,
        queue: Queue,
        command: &[Node],
    ) -> Result<(), Rejection> {
        self.admit(sender, queue, command)?;
        command::check_in_revision(self.rules.revision, sender, queue, command)?;
        self.push(sender, queue, command);
        Ok(())
    }

    /// Queues a command that has passed [`command::check`].
    pub(crate) fn submit_checked(
        &mut self,
        sender: Sender,
        queue: Queue,
        command: &[Node],
    ) -> Result<(), Rejection> {
        self.admit(sender, queue, command)?;
        self.push(sender, queue, command);
        Ok(())
    }

    fn admit(&self, sender: Sender, queue: Queue, command: &[Node]) -> Result<(), Rejection> {
        if self.tick_queue(sender).is_none() || self.phase == Phase::Finished {
            return Err(Rejection::Absent);
        }
        match queue {
            Queue::Tick => self.room(sender),
            Queue::Instant => {
                let waiting = self.instant.iter().find(|(other, _)| *other == sender);
                waiting
                    .map_or(self.capacity(sender), |(_, queue)| self.capacity(sender).less(queue))
            }
        }
        .admit(command)
    }

    fn push(&mut self, sender: Sender, queue: Queue, command: &[Node]) {
        match queue {
            Queue::Tick => self.tick_queue_mut(sender).push(command),
            Queue::Instant => match self.instant.iter_mut().find(|(other, _)| *other == sender) {
                Some((_, waiting)) => waiting.push(command),
                None => self.instant.push_mut((sender, CommandQueue::default())).1.push(command),
            },
        }
    }

    /// Empties one of a sender's queues.
    pub fn clear(&mut self, sender: Sender, queue: Queue) {
        match queue {
            Queue::Tick if self.tick_queue(sender).is_some() => self.tick_queue_mut(sender).clear(),
            Queue::Tick => {}
            Queue::Instant => self.instant.retain(|(other, _)| *other != sender),
        }
    }

    /// Runs everything in the instant queues, without a tick. The state and its hash are untouched.
    pub fn drain_instant(&mut self) -> Vec<MetaEvent> {
        let start = self.meta.len();
        self.run_instant(&mut SeatTimes::default());
        self.meta.split_off(start)
    }

    pub(super) fn run_instant(&mut self, times: &mut SeatTimes) {
        for (sender, queue) in std::mem::take(&mut self.instant) {
            times.time(sender.seat(), || {
                for command in queue.iter() {
                    command::execute(self, sender, command);
                }
            });
        }
    }

    /// The commands in a sender's tick queue, next first.
    pub fn queued(&self, sender: Sender) -> impl Iterator<Item = &[Node]> {
        self.tick_queue(sender).into_iter().flat_map(CommandQueue::iter)
    }

    /// How many commands wait in a sender's tick queue.
    pub fn queue_len(&self, sender: Sender) -> usize {
        self.tick_queue(sender).map_or(0, CommandQueue::len)
    }

    fn tick_queue(&self, sender: Sender) -> Option<&CommandQueue> {
        let player = self.players.get(sender.seat().index())?;
        (player.present && sender.is_valid()).then(|| &player.queues[sender.slot()])
    }

    pub(super) fn tick_queue_mut(&mut self, sender: Sender) -> &mut CommandQueue {
        &mut self.players[sender.seat().index()].queues[sender.slot()]
    }

    /// What a sender's queue can take when empty.
    pub(crate) fn capacity(&self, sender: Sender) -> Room {
        let (entities, tiles) = match sender.seat() {
            Seat::LEVEL => (self.entities.alive, self.grid.area()),
            seat => (self.fleet(seat), 0),
        };
        let extra = u64::from(entities) * BYTES_PER_ENTITY + tiles as u64 * BYTES_PER_TILE;
        let nodes = (u64::from(self.rules.queue_bytes) + extra) / Node::BYTES as u64;
        Room { commands: self.rules.queue_commands as usize, nodes: nodes as usize }
    }

    /// What a sender's tick queue can still take.
    pub(crate) fn room(&self, sender: Sender) -> Room {
        let none = Room { commands: 0, nodes: 0 };
        self.tick_queue(sender).map_or(none, |queue| self.capacity(sender).less(queue))
    }
}
