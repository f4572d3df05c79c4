//! The level's own numbers, which the world keeps for it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use orebit_abi::{Node, Seat, ValueId, ValueRecord};

use super::orders::Orders;

/// The numbers that [`Rules::values`](super::Rules::values) names. They are hashed, and a restarted
/// level finds them as they were.
///
/// Reads cost no host call. Unlike other reads, they show what this call has set.
#[derive(Debug)]
pub struct Values {
    /// By seat and then by row.
    pub(super) records: Vec<ValueRecord>,
    /// What the orders that have not been sent yet will set.
    pub(super) unsent: RefCell<BTreeMap<(Seat, ValueId), i64>>,
    orders: Orders,
}

impl Values {
    pub(super) fn new(orders: Orders) -> Self {
        Self { records: Vec::new(), unsent: RefCell::default(), orders }
    }

    /// One of the world's values.
    pub fn get(&self, id: ValueId) -> i64 {
        self.of(Seat::LEVEL, id)
    }

    /// One of a seat's values.
    pub fn of(&self, seat: Seat, id: ValueId) -> i64 {
        self.unsent.borrow().get(&(seat, id)).copied().unwrap_or_else(|| {
            let place = self.records.binary_search_by_key(&(seat, id), |it| (it.seat, it.id));
            place.map_or(0, |place| self.records[place].value)
        })
    }

    /// Sets one of the world's values.
    #[track_caller]
    pub fn set(&self, id: ValueId, value: i64) {
        self.set_for(Seat::LEVEL, id, value);
    }

    /// Sets one of a seat's values.
    #[track_caller]
    pub fn set_for(&self, seat: Seat, id: ValueId, value: i64) {
        self.unsent.borrow_mut().insert((seat, id), value);
        self.orders.push(&[Node::set_value(seat, id, value)]);
    }

    /// Adds to one of a seat's values, or with [`Seat::LEVEL`] to one of the world's.
    #[track_caller]
    pub fn add(&self, seat: Seat, id: ValueId, change: i64) {
        self.set_for(seat, id, self.of(seat, id).saturating_add(change));
    }
}
