//! The forward model: the real rules, run on what the bot knows.

use std::collections::BTreeMap;

use glam::IVec2;
use orebit_abi::{Command, EntityId, Failure, Rejection, Seat, Tile};
use orebit_core::{SeatView, Sketch};

use super::entity::Entity;
use super::game::Game;
use super::order::Order;

/// A copy of part of the world, to try orders on. It needs the SDK's `forward` feature.
///
/// It runs the core's own rules, with the game's places and ids. It knows only what the bot does:
/// tiles never seen and all outside its square are wall, rivals have empty banks, and nobody acts
/// unless ordered to here. The level does not run, and the order of turns is its own.
///
/// A clone costs a copy of the square. A step costs about 3,000 fuel, and as much for each order.
///
/// ```
/// use orebit_sdk::prelude::*;
///
/// fn wins_duel(bot: &Robot, foe: &Entity) -> bool {
///     let mut future = bot.game().forecast(bot.at(), 4);
///     for _ in 0..10 {
///         future.order(Order::attack(bot.id(), foe.id));
///         future.order_as(foe.owner, Order::attack(foe.id, bot.id()));
///         future.step().ok();
///     }
///     future.entity(bot.id()).is_some() && future.entity(foe.id).is_none()
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Forecast {
    sketch: Sketch,
    seat: Seat,
    /// Each seat's orders for the next step.
    orders: BTreeMap<Seat, Vec<Order>>,
}

impl Game {
    /// A [`Forecast`] of the square within `radius` tiles of `centre`, as the tick began and with
    /// none of its orders. The radius is cut to 256. It costs about 100,000 fuel, and 500 a tile.
    pub fn forecast(&self, centre: IVec2, radius: u32) -> Forecast {
        let centre = centre.clamp(IVec2::ZERO, self.size() - 1);
        let reach = radius.min(256) as i32;
        let seat = self.seat();
        let board = self.0.board.borrow();
        let sketch = self.observe(|seen| {
            let view = SeatView {
                rules: self.rules(),
                seat,
                bank: seen.players[seat.index() - 1].bank,
                entities: seen.entities,
                statuses: seen.statuses,
                next_tick: self.tick(),
                tile: &|at| board.unguessed(at),
            };
            Sketch::new(view, centre - reach, centre + reach, self.rng().next_u64())
        });
        let sketch = sketch.expect("the game's rules were checked");
        Forecast { sketch, seat, orders: BTreeMap::new() }
    }
}

impl Forecast {
    /// Adds one of the player's own orders to the next step.
    pub fn order(&mut self, order: Order) {
        self.order_as(self.seat, order);
    }

    /// Adds an order of a rival's, or of the level's, to the next step.
    pub fn order_as(&mut self, seat: Seat, order: Order) {
        self.orders.entry(seat).or_default().push(order);
    }

    /// Plays one tick with the orders given since the last. A seat's bundle that the rules do not
    /// take is left out, and the first such refusal is returned.
    pub fn step(&mut self) -> Result<(), Rejection> {
        let mut result = Ok(());
        for (seat, orders) in std::mem::take(&mut self.orders) {
            result = result.and(self.sketch.order(seat, Command::bundle(orders).nodes()));
        }
        self.sketch.step();
        result
    }

    /// An entity, if it is alive and in the square.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.sketch.entity(id).as_ref().map(Entity::from)
    }

    /// Every living entity in the square.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.sketch.entities().map(|record| Entity::from(&record))
    }

    /// A tile.
    pub fn tile(&self, at: IVec2) -> Tile {
        self.sketch.tile(at)
    }

    /// The ore that the player can spend.
    pub fn bank(&self) -> i64 {
        self.sketch.bank()
    }

    /// The player's orders that failed in the last step.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        self.sketch.failures()
    }
}
