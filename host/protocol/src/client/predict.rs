//! Foresees a client's own moves, by playing them in a small world that is built from its view.
//!
//! That is the core's own code, so nothing here knows a rule. It is only ever shown: the server
//! is sent orders, never their results.

use std::collections::BTreeMap;

use orebit_core::abi::{Command, EntityId, Node, Op, Pos, Rules, Seat};
use orebit_core::{IVec2, SeatView, Sketch, walk};

use super::view::View;

/// The most ticks that are foreseen. What is further off would mostly be wrong.
const MAX_TICKS: usize = 8;
/// Orders that range over more tiles than this are left to the server.
const MAX_TILES: i32 = 256 * 256;

/// Where the seat's entities will stand after these orders, for those that they move.
pub(super) fn predict<'a>(
    rules: &Rules,
    view: &View,
    seat: Seat,
    bank: i64,
    next_tick: u64,
    orders: impl Iterator<Item = &'a Command>,
) -> Option<BTreeMap<EntityId, Pos>> {
    let orders: Vec<&Command> = orders.take(MAX_TICKS).collect();
    let is_step = |node: &&Node| matches!(node.op(), Some(Op::Move | Op::Swap));
    let nodes = orders.iter().flat_map(|order| walk(order.nodes())).map(|(_, node, _)| node);
    let steps = nodes.filter(is_step).filter_map(|node| view.entities.get(&node.entity));
    let places: Vec<IVec2> = steps.map(|entity| entity.at.xy().into()).collect();
    let reach = places.len().min(4 * MAX_TICKS) as i32 + 1;
    let first = places.iter().copied().reduce(IVec2::min)? - reach;
    let last = places.iter().copied().reduce(IVec2::max)? + reach;
    if (last + 1 - first).element_product() > MAX_TILES {
        return None;
    }

    let entities: Vec<_> = view.entities.values().copied().collect();
    let statuses: Vec<_> = view.statuses.values().flatten().copied().collect();
    // A step onto a tile out of sight is not foreseen, since anyone might stand there.
    let tile = |at| view.tile(at).and_then(|(tile, in_sight)| in_sight.then_some(tile));
    let known = SeatView {
        rules,
        seat,
        bank,
        entities: &entities,
        statuses: &statuses,
        next_tick,
        tile: &tile,
    };
    let mut sketch = Sketch::new(known, first, last, 0).ok()?;
    for order in orders {
        // The server will refuse what this refuses.
        sketch.order(seat, order.nodes()).ok();
        sketch.step();
    }
    let places = sketch.entities().map(|entity| (entity.id, entity.at));
    Some(places.filter(|(id, at)| view.entities.get(id).is_some_and(|now| now.at != *at)).collect())
}
