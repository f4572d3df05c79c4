//! Foresees a client's own moves, by playing them in a small world that is built from its view.
//!
//! That is the core's own code, so nothing here knows a rule. It is only ever shown: the server
//! is sent orders, never their results.

use std::collections::BTreeMap;

use orebit_core::abi::{
    Attribute, Command, EntityId, EventKind, Node, Op, Pos, Queue, Rules, Seat, Tile,
};
use orebit_core::{IVec2, Sender, World, walk};

use super::view::View;

/// The most ticks that are foreseen. What is further off would mostly be wrong.
const MAX_TICKS: usize = 8;
/// Orders that range over more tiles than this are left to the server.
const MAX_TILES: i32 = 256 * 256;
const ME: Seat = Seat(1);

/// Where the seat's entities will stand after these orders, for those that they move.
pub(super) fn predict<'a>(
    rules: &Rules,
    view: &View,
    seat: Seat,
    orders: impl Iterator<Item = &'a Command>,
) -> Option<BTreeMap<EntityId, Pos>> {
    let orders: Vec<&Command> = orders.take(MAX_TICKS).collect();
    let is_step = |node: &&Node| matches!(node.op(), Some(Op::Move | Op::Swap));
    let nodes = orders.iter().flat_map(|order| walk(order.nodes())).map(|(_, node, _)| node);
    let steps = nodes.filter(is_step).filter_map(|node| view.entities.get(&node.entity));
    let places: Vec<IVec2> = steps.map(|entity| entity.at.xy().into()).collect();
    let reach = places.len().min(4 * MAX_TICKS) as i32 + 1;
    let origin = places.iter().copied().reduce(IVec2::min)? - reach;
    let size = places.iter().copied().reduce(IVec2::max)? + reach + 1 - origin;
    if size.element_product() > MAX_TILES {
        return None;
    }

    let (mut world, ids) = sketch(rules, view, seat, origin, size)?;
    for order in orders {
        let mut nodes = order.nodes().to_vec();
        for (index, node, _) in walk(order.nodes()) {
            let local = |id: EntityId| ids.get(&id).copied().unwrap_or(id);
            nodes[index].entity = local(node.entity);
            nodes[index].target = local(EntityId(node.target)).0;
        }
        // The server will refuse what this refuses.
        world.submit(Sender::Console(ME), Queue::Tick, &nodes).ok();
        world.step();
        world.clear(Sender::Console(ME), Queue::Tick);
    }
    let moved = ids.iter().filter_map(|(id, &local)| {
        let at = IVec2::from(world.entity(local)?.at.xy()) + origin;
        Some((*id, Pos::new(at.x, at.y))).filter(|&(_, at)| at != view.entities[id].at)
    });
    Some(moved.collect())
}

/// A rectangle of the view as a world, with walls for the unseen, and its id for each entity.
fn sketch(
    rules: &Rules,
    view: &View,
    seat: Seat,
    origin: IVec2,
    size: IVec2,
) -> Option<(World, BTreeMap<EntityId, EntityId>)> {
    let mut rules = rules.clone();
    (rules.width, rules.height, rules.ticks) = (size.x as u32, size.y as u32, 0);
    (rules.max_players, rules.queue_bytes) = (1, 64 << 20);
    let mut world = World::new(&rules, 0).ok()?;
    world.join(ME).ok()?;

    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| origin + IVec2::new(x, y)));
    let seen = |at| view.tile(at).filter(|&(_, seen)| seen).map_or(Tile::WALL, |(tile, _)| tile);
    let tiles: Vec<Tile> = places.map(seen).collect();
    let mut parts = vec![Command::set_tiles(Pos::default(), Pos::new(size.x, size.y), &tiles)];
    let mut originals = Vec::new();
    for entity in view.entities.values() {
        let at = IVec2::from(entity.at.xy()) - origin;
        if at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all() {
            let owner = if entity.owner == seat { ME } else { Seat::LEVEL };
            let (at, label) = (Pos::new(at.x, at.y), originals.len() as i32);
            let (newest, cargo) = (EntityId::NEWEST, entity.cargo as i32);
            parts.push(Node::spawn(entity.kind, owner, at, entity.flags, label).into());
            parts.push(Node::set_attribute(newest, Attribute::CARGO, cargo, EntityId::NONE).into());
            originals.push(entity.id);
        }
    }
    world.submit(Sender::Level, Queue::Tick, Command::bundle(parts).nodes()).ok()?;
    world.step();
    let spawned = world.events().iter().filter(|event| event.kind() == Some(EventKind::Spawned));
    let ids = spawned.map(|event| (originals[event.value as usize], event.entity)).collect();
    Some((world, ids))
}
