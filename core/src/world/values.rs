//! The level's own numbers, for the world and for each seat.

use std::collections::BTreeMap;

use orebit_abi::{Seat, ValueId, ValueRecord};

use super::World;
use super::hash::{self, Part};

/// Holds only the values that are not 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    values: BTreeMap<(Seat, ValueId), i64>,
    hash: u64,
}

impl Values {
    /// Sets a value, and returns its old one.
    pub fn replace(&mut self, seat: Seat, id: ValueId, value: i64) -> i64 {
        let old = match value {
            0 => self.values.remove(&(seat, id)),
            _ => self.values.insert((seat, id), value),
        };
        let old = old.unwrap_or(0);
        self.hash = self.hash.wrapping_sub(value_hash(seat, id, old));
        self.hash = self.hash.wrapping_add(value_hash(seat, id, value));
        old
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn hash_from_scratch(&self) -> u64 {
        hash::sum(self.values.iter().map(|(&(seat, id), &value)| value_hash(seat, id, value)))
    }
}

fn value_hash(seat: Seat, id: ValueId, value: i64) -> u64 {
    hash::of_record(Part::Value, [u64::from(seat.0) << 8 | u64::from(id.0), value.cast_unsigned()])
}

impl World {
    /// One of a seat's values, or with [`Seat::LEVEL`] one of the world's.
    pub fn value(&self, seat: Seat, id: ValueId) -> i64 {
        self.values.values.get(&(seat, id)).copied().unwrap_or(0)
    }

    /// The values that a seat may read and that are not 0, by seat and then by row. The level
    /// reads them all.
    pub fn values_seen(&self, reader: Seat) -> impl Iterator<Item = ValueRecord> {
        let all = self.values.values.iter();
        all.map(|(&(seat, id), &value)| ValueRecord { value, seat, id, reserved: [0; 5] })
            .filter(move |record| self.rules.may_read(reader, record))
    }
}
