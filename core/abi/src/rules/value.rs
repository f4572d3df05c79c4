//! Values: a level's own numbers, for the world and for each seat.

use alloc::string::String;

use super::Rules;
use super::records::table;
use crate::codes::codes;
use crate::{Seat, ValueRecord};

codes! {
    /// Who can read one of a level's values.
    #[non_exhaustive]
    pub enum Visibility {
        /// The level alone.
        Private = 0 => "private",
        /// The seat whose value it is, and its team.
        Team = 1 => "team",
        /// Every player.
        Public = 2 => "public",
    }
}

table! {
    /// A number that a level keeps in the world, where it is hashed and outlasts a restart. It
    /// starts at 0.
    pub struct ValueSpec {
        /// What it is called. Must pass [`is_name`](crate::is_name).
        name: String;
        /// Whether each seat has one. If not, the world has one.
        1 per_seat: bool = false, 0..=1;
        /// Who can read it.
        2 visibility: Visibility = Visibility::Private, 0..=2;
        /// Whether a viewer shows it, beside the scores.
        3 shown: bool = false, 0..=1;
    }
}

impl ValueSpec {
    /// One value for the whole world.
    pub fn of_world(name: &str, visibility: Visibility) -> Self {
        Self { name: name.into(), visibility, ..Self::default() }
    }

    /// One value for each seat.
    pub fn of_seats(name: &str, visibility: Visibility) -> Self {
        Self { per_seat: true, ..Self::of_world(name, visibility) }
    }

    /// This value, shown by viewers.
    pub fn shown(self) -> Self {
        Self { shown: true, ..self }
    }
}

impl Rules {
    /// Whether a player, or the level, may read a value.
    pub fn may_read(&self, reader: Seat, value: &ValueRecord) -> bool {
        let spec = self.values.get(usize::from(value.id.0));
        reader == Seat::LEVEL
            || spec.is_some_and(|spec| match spec.visibility {
                Visibility::Private => false,
                Visibility::Team => self.are_allies(reader, value.seat),
                Visibility::Public => true,
            })
    }
}
