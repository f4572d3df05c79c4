//! Orders as values, and forecasts to try them on.

use std::cell::RefCell;
use std::rc::Rc;

use orebit_sdk::abi::{Command, Dir, EntityId, KindId, Seat, VerbId};
use orebit_sdk::glam::IVec2;
use orebit_sdk::{Aim, Forecast, Order, Repeat};

use crate::binding::{Binding, Bound, bindings, wrap};
use crate::convert::{from_script, list, to_script};
use crate::engine::type_error;

/// The members of `Order`.
pub const ORDERS: &[Binding] = bindings! {
    go(robot: EntityId, dir: Dir) => Order::go(robot, dir);
    swap(robot: EntityId, dir: Dir) => Order::swap(robot, dir);
    mine(robot: EntityId, dir: Option<Dir>) => Order::mine(robot, dir);
    transfer(robot: EntityId, to: EntityId, amount: u32) => Order::transfer(robot, to, amount);
    attack(robot: EntityId, target: EntityId) => Order::attack(robot, target);
    build(robot: EntityId, kind: KindId, dir: Option<Dir>) => Order::build(robot, kind, dir);
    act(robot: EntityId, verb: VerbId, aim: Aim, value: Option<i32>) => {
        Order::act(robot, verb, aim, value.unwrap_or(0))
    };
    echo(text: String) => Order::echo(&text);
    nothing() => Order::nothing();
    bundle(orders: Vec<Order>) => Order::bundle(orders);
    atomic(orders: Vec<Order>) => Order::atomic(orders);
};

impl Bound for Order {
    const NAME: &str = "Order";
    const METHODS: &[Binding] = bindings! { order: Order;
        branch(then: Order, otherwise: Order) => order.branch(then, otherwise);
        orElse(otherwise: Order) => order.or_else(otherwise);
        repeat(ticks: u32) => order.repeat(ticks);
    };
}

impl Bound for Repeat {
    const NAME: &str = "Repeat";
    const METHODS: &[Binding] = &[];
}

impl Bound for RefCell<Forecast> {
    const NAME: &str = "Forecast";
    const METHODS: &[Binding] = bindings! { future: Rc<RefCell<Forecast>>;
        order(order: Order) => future.borrow_mut().order(order);
        orderAs(seat: Seat, order: Order) => future.borrow_mut().order_as(seat, order);
        step() => future.borrow_mut().step().map_err(|why| type_error(why.name()));
        entity(id: EntityId) => future.borrow().entity(id);
        entities() => list(future.borrow().entities());
        tile(at: IVec2) => future.borrow().tile(at);
        bank() => future.borrow().bank();
        failures() => list(future.borrow().failures());
        clone() => future.borrow().clone();
    };
}

from_script! {
    Order, "an order", |value| Rc::from_script(value).map(Rc::unwrap_or_clone);
    Command, "an order or a repeat", |value| {
        let repeat = || Rc::<Repeat>::from_script(value).map(Rc::unwrap_or_clone).map(Command::from);
        Order::from_script(value).map(Command::from).or_else(repeat)
    };
    Aim, "null, a direction, a place, an entity or its id", |value| {
        let towards = Option::<Dir>::from_script(value).map(|dir| dir.map_or(Aim::Here, Aim::from));
        towards
            .or_else(|| EntityId::from_script(value).map(Aim::from))
            .or_else(|| IVec2::from_script(value).map(Aim::from))
    };
}

to_script! {
    Order, |order| wrap::<Order>(order);
    Repeat, |repeat| wrap::<Repeat>(repeat);
    Forecast, |future| wrap::<RefCell<Forecast>>(RefCell::new(future));
}
