//! The forward model: the real rules, run on what the bot knows.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{IVec2, ivec2};
use orebit_abi::{
    Attribute, Command, EntityId, EntityRecord, EventKind, Failure, Node, Op, Pos, Queue,
    Rejection, Rules, Seat, Tile,
};
use orebit_core::{Sender, World};

use super::{Entity, Game, Order};
use crate::geometry::{pos, vec};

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
    world: World,
    seat: Seat,
    /// Where the model's north-west corner is in the game.
    origin: IVec2,
    /// The model's ids by the game's, and the reverse. What is built in the model keeps its own.
    inward: Rc<BTreeMap<EntityId, EntityId>>,
    outward: Rc<BTreeMap<EntityId, EntityId>>,
    /// Each seat's bundle for the next step.
    orders: BTreeMap<Seat, Vec<Node>>,
}

impl Game {
    /// A [`Forecast`] of the square within `radius` tiles of `centre`, as the tick began and with
    /// none of its orders. The radius is cut to 256. It costs about 100,000 fuel, and 500 a tile.
    pub fn forecast(&self, centre: IVec2, radius: u32) -> Forecast {
        let (centre, reach) = (centre.clamp(IVec2::ZERO, self.size() - 1), radius.min(256) as i32);
        // The corner lies on a border between cells, so that sight works as in the game.
        let cell = self.rules().cell as i32;
        let origin = (centre - reach).max(IVec2::ZERO) / cell * cell;
        let size = (centre + reach + 1).min(self.size()) - origin;
        let inside = |record: &EntityRecord| {
            let at = vec(record.at) - origin;
            at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all()
        };
        let (entities, outside): (Vec<_>, Vec<_>) =
            self.observe(|seen| seen.entities.iter().copied().partition(inside));

        let mut world = World::new(&self.cropped_rules(size, &outside), self.rng().next_u64())
            .expect("the game's rules were checked");
        for seat in entities.iter().map(|record| record.owner).chain([self.seat()]) {
            // It fails only for the level, and for a seat that has joined already.
            world.join(seat).ok();
        }
        let mut build =
            vec![Command::set_tiles(Pos::default(), pos(size), &self.crop(origin, size))];
        let mut bank = self.players()[self.seat().index() - 1].bank;
        for _ in 0..16 {
            let part = bank.min(i32::MAX.into());
            build.extend((part > 0).then(|| Node::grant(self.seat(), part as i32).into()));
            bank -= part;
        }
        build.extend((0..).zip(&entities).map(|(label, record)| self.spawn(record, origin, label)));
        world.submit(Sender::Level, Queue::Tick, Command::bundle(build).nodes()).ok();
        world.step();

        let spawned = world.events().iter().filter(|e| e.kind() == Some(EventKind::Spawned));
        let pairs = spawned.map(|event| (entities[event.value as usize].id, event.entity));
        let outward = Rc::new(pairs.clone().map(|(game, model)| (model, game)).collect());
        let inward = Rc::new(pairs.collect());
        Forecast { world, seat: self.seat(), origin, inward, outward, orders: BTreeMap::new() }
    }

    fn cropped_rules(&self, size: IVec2, outside: &[EntityRecord]) -> Rules {
        let mut rules = self.rules().clone();
        (rules.width, rules.height, rules.ticks) = (size.x as u32, size.y as u32, 0);
        rules.queue_bytes = Command::MAX_BYTES as u32;
        // What the player owns elsewhere still raises its prices.
        for record in outside.iter().filter(|record| record.owner == self.seat()) {
            let kind = &mut rules.kinds[usize::from(record.kind.0)];
            kind.cost = (kind.cost + kind.cost_step).min(1_000_000_000);
        }
        rules
    }

    fn crop(&self, origin: IVec2, size: IVec2) -> Vec<Tile> {
        let board = self.0.board.borrow();
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| origin + ivec2(x, y)));
        places.map(|at| board.unguessed(at).unwrap_or(Tile::WALL)).collect()
    }

    fn spawn(&self, record: &EntityRecord, origin: IVec2, label: i32) -> Command {
        let at = pos(vec(record.at) - origin);
        let own = (0..self.rules().attributes.len() as u8).map(Attribute).zip(record.attributes);
        let common = [(Attribute::HEALTH, record.health), (Attribute::CARGO, record.cargo)];
        let numbers = common.into_iter().map(|(which, value)| (which, value as i32)).chain(own);
        let set = numbers.filter(|&(_, value)| value != 0).map(|(which, value)| {
            Node::set_attribute(EntityId::NEWEST, which, value, EntityId::NONE)
        });
        let spawn = Node::spawn(record.kind, record.owner, at, record.flags, label);
        Command::bundle([spawn].into_iter().chain(set))
    }
}

fn translate(ids: &BTreeMap<EntityId, EntityId>, id: EntityId) -> EntityId {
    ids.get(&id).copied().unwrap_or(id)
}

impl Forecast {
    /// Adds one of the player's own orders to the next step.
    pub fn order(&mut self, order: Order) {
        self.order_as(self.seat, order);
    }

    /// Adds an order of a rival's, or of the level's, to the next step.
    pub fn order_as(&mut self, seat: Seat, order: Order) {
        let bundle = self.orders.entry(seat).or_insert_with(|| vec![Node::new(Op::Bundle)]);
        bundle[0].value += 1;
        let command = Command::from(order);
        let mut nodes = command.nodes().iter();
        while let Some(node) = nodes.next() {
            let entity = translate(&self.inward, node.entity);
            let target = translate(&self.inward, EntityId(node.target)).0;
            bundle.push(Node { entity, target, ..*node });
            if node.op() == Some(Op::Echo) {
                bundle.extend(nodes.by_ref().take((node.value as usize).div_ceil(Node::BYTES)));
            }
        }
    }

    /// Plays one tick with the orders given since the last. A seat's bundle that the rules do not
    /// take is left out, and the first such refusal is returned.
    pub fn step(&mut self) -> Result<(), Rejection> {
        let mut result = Ok(());
        for (seat, bundle) in std::mem::take(&mut self.orders) {
            result = result.and(self.world.submit(Sender::script_of(seat), Queue::Tick, &bundle));
        }
        self.world.step();
        result
    }

    fn shown(&self, record: &EntityRecord) -> Entity {
        let (id, at) = (translate(&self.outward, record.id), vec(record.at) + self.origin);
        Entity { id, at, ..record.into() }
    }

    /// An entity, if it is alive and in the square.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.world.entity(translate(&self.inward, id)).map(|record| self.shown(record))
    }

    /// Every living entity in the square.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.world.entities().map(|record| self.shown(record))
    }

    /// A tile.
    pub fn tile(&self, at: IVec2) -> Tile {
        self.world.tile(at.saturating_sub(self.origin)).unwrap_or(Tile::WALL)
    }

    /// The ore that the player can spend.
    pub fn bank(&self) -> i64 {
        self.world.players().find(|player| player.seat == self.seat).map_or(0, |me| me.bank)
    }

    /// The player's orders that failed in the last step.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        let own = self.world.failures().iter().filter(|(sender, _)| sender.seat() == self.seat);
        own.map(|&(_, failure)| Failure {
            entity: translate(&self.outward, failure.entity),
            ..failure
        })
    }
}
