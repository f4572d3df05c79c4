//! Commands: who may send what, and what each one does.

mod act;
mod attack;
mod build;
mod check;
mod context;
mod describe;
mod effects;
mod execute;
mod level;
mod meta;
mod mining;
mod movement;
mod refused_sites;
mod surroundings;
mod table;
mod work;

use std::fmt;

use orebit_abi::Seat;

pub use check::check;
pub(crate) use check::check_in_revision;
pub use describe::{describe, describe_node, walk};
pub(crate) use execute::{execute, execute_within};
pub use meta::{Meta, MetaEvent};

/// Whoever submits a command. Each has a tick queue and an instant queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Sender {
    /// The level's script.
    Level,
    /// Whoever runs the match. It may do what the level may, and work the clock.
    Operator,
    /// A player's script.
    Script(Seat),
    /// A player's console or network client.
    Console(Seat),
}

impl Sender {
    /// The seat whose entities it orders.
    #[inline]
    pub fn seat(self) -> Seat {
        match self {
            Self::Level | Self::Operator => Seat::LEVEL,
            Self::Script(seat) | Self::Console(seat) => seat,
        }
    }

    /// The script of a player, or of the level.
    pub fn script_of(seat: Seat) -> Self {
        if seat == Seat::LEVEL { Self::Level } else { Self::Script(seat) }
    }

    /// The console of a player, or the operator.
    pub fn console_of(seat: Seat) -> Self {
        if seat == Seat::LEVEL { Self::Operator } else { Self::Console(seat) }
    }

    /// Whether it is a person or a program outside the match, and not one of its scripts.
    pub fn is_outside(self) -> bool {
        matches!(self, Self::Operator | Self::Console(_))
    }

    /// Which of its seat's two tick queues it has.
    pub(crate) fn slot(self) -> usize {
        self.is_outside().into()
    }

    pub(crate) fn is_valid(self) -> bool {
        !matches!(self, Self::Script(Seat::LEVEL) | Self::Console(Seat::LEVEL))
    }
}

impl fmt::Display for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => f.write_str("the level"),
            Self::Operator => f.write_str("the operator"),
            Self::Script(seat) => write!(f, "seat {seat}"),
            Self::Console(seat) => write!(f, "seat {seat}'s console"),
        }
    }
}
