//! Entities, as a level finds, makes and changes them.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;

use glam::IVec2;
use orebit_abi::{
    Attribute, Command, EntityId, EntityRecord, KindId, Node, Query, QueryKind, Rules, Seat,
    StatusId, StatusRecord, Variant,
};

use super::orders::{Line, Orders};
use crate::Entity;
use crate::geometry::pos;
use crate::sys::{self, Buffer};

impl Entity {
    /// An attribute's value. One that was never set is 0.
    pub fn get(&self, attribute: Attribute) -> i32 {
        match attribute {
            Attribute::HEALTH => self.health as i32,
            Attribute::CARGO => self.cargo as i32,
            Attribute(row) => self.attributes.get(usize::from(row)).copied().unwrap_or(0),
        }
    }
}

/// Every entity in the world. Each read costs one host call, and more for what it finds.
#[derive(Debug)]
pub struct Entities {
    pub(super) rules: Rc<Rules>,
    orders: Orders,
    answer: RefCell<Buffer>,
}

impl Entities {
    pub(super) fn new(orders: Orders) -> Self {
        Self { rules: Rc::default(), orders, answer: RefCell::default() }
    }

    fn ask<T>(&self, kind: QueryKind, query: Query, read: impl FnOnce(&[u8]) -> T) -> T {
        let answer = &mut *self.answer.borrow_mut();
        sys::query(&Query { kind: kind as u8, ..query }, answer);
        read(answer.bytes())
    }

    fn list(&self, kind: QueryKind, query: Query) -> Vec<Entity> {
        self.ask(kind, query, |bytes| {
            bytemuck::cast_slice(bytes).iter().map(Entity::from).collect()
        })
    }

    /// An entity, unless it is dead.
    pub fn get(&self, entity: EntityId) -> Option<Entity> {
        self.ask(QueryKind::Entity, Query { entity, ..Query::default() }, |bytes| {
            bytemuck::cast_slice(bytes).first().map(Entity::from)
        })
    }

    /// The solid entity on a tile.
    pub fn at(&self, at: IVec2) -> Option<Entity> {
        let solid = |entity: &Entity| self.rules.kinds[usize::from(entity.kind.0)].solid;
        self.within(at, IVec2::ONE).into_iter().find(solid)
    }

    /// Those in a rectangle, which may hang off the map. Their order means nothing.
    pub fn within(&self, at: IVec2, size: IVec2) -> Vec<Entity> {
        let from = at.max(IVec2::ZERO);
        let map = glam::uvec2(self.rules.width, self.rules.height).as_ivec2();
        let size = at.saturating_add(size).min(map).saturating_sub(from);
        if size.min_element() <= 0 {
            return Vec::new();
        }
        self.list(QueryKind::Within, Query { at: pos(from), size: pos(size), ..Query::default() })
    }

    /// Those at most `steps` from a place, as if on open ground.
    pub fn near(&self, at: IVec2, steps: u32) -> Vec<Entity> {
        let reach = steps.min(i16::MAX as u32) as i32;
        let mut found = self.within(at - reach, IVec2::splat(2 * reach + 1));
        found.retain(|entity| entity.at.manhattan_distance(at) <= steps);
        found
    }

    /// All that a player has, or with [`Seat::LEVEL`] all that the level has.
    pub fn owned_by(&self, owner: Seat) -> Vec<Entity> {
        self.list(QueryKind::Owned, Query { owner, ..Query::default() })
    }

    /// The entity with a name. The replay logs each answer, so keep the id rather than ask again.
    pub fn named(&self, name: &str) -> Option<Entity> {
        match sys::native("find-object", &[Variant::Text(name.into())]) {
            Variant::Entity(id) => self.get(id),
            _ => None,
        }
    }

    /// An entity's name, if it has one.
    pub fn name_of(&self, entity: EntityId) -> Option<String> {
        self.ask(QueryKind::Name, Query { entity, ..Query::default() }, |bytes| {
            (!bytes.is_empty()).then(|| String::from_utf8_lossy(bytes).into())
        })
    }

    /// An entity's statuses, by row.
    pub fn statuses(&self, entity: EntityId) -> Vec<StatusRecord> {
        let query = Query { entity, ..Query::default() };
        self.ask(QueryKind::Statuses, query, |bytes| bytemuck::cast_slice(bytes).to_vec())
    }

    /// Whether an entity has a status.
    pub fn has_status(&self, entity: EntityId, status: StatusId) -> bool {
        self.statuses(entity).iter().any(|held| held.status == status)
    }

    /// Makes an entity, owned by the level unless the [`Spawn`] says otherwise.
    ///
    /// It has no id until the tick has run. Find it then by its name, its place, or the label in
    /// its `Spawned` event.
    #[track_caller]
    pub fn spawn(&self, kind: KindId, at: IVec2) -> Spawn<'_> {
        let node = Node::spawn(kind, Seat::LEVEL, pos(at), 0, 0);
        Spawn { orders: &self.orders, line: Location::caller(), node, details: Vec::new() }
    }

    /// Removes an entity, and its cargo with it.
    #[track_caller]
    pub fn despawn(&self, entity: EntityId) {
        self.orders.push(&[Node::despawn(entity)]);
    }

    /// Sets an attribute: one of the level's, [`Attribute::HEALTH`] or [`Attribute::CARGO`].
    #[track_caller]
    pub fn set(&self, entity: EntityId, attribute: Attribute, value: i32) {
        self.set_by(entity, attribute, value, EntityId::NONE);
    }

    /// The same, naming the entity that is the cause.
    #[track_caller]
    pub fn set_by(&self, entity: EntityId, attribute: Attribute, value: i32, cause: EntityId) {
        self.orders.push(&[Node::set_attribute(entity, attribute, value, cause)]);
    }

    /// Does damage as the tick ends, as an attack by `cause` would. The cause can be
    /// [`EntityId::NONE`].
    #[track_caller]
    pub fn hurt(&self, entity: EntityId, damage: u32, cause: EntityId) {
        self.orders.push(&[Node::hurt(entity, damage, cause)]);
    }

    /// Gives health as the tick ends, just before damage lands, and up to that of the kind.
    #[track_caller]
    pub fn heal(&self, entity: EntityId, health: u32, cause: EntityId) {
        self.orders.push(&[Node::heal(entity, health, cause)]);
    }

    /// Gives an entity a status for the players' next so many turns, in place of any time that it
    /// had left of it. From `animate` the first is this tick's, and from elsewhere the next's.
    #[track_caller]
    pub fn give_status(&self, entity: EntityId, status: StatusId, ticks: u32) {
        self.orders.push(&[Node::set_status(entity, status, Some(ticks))]);
    }

    /// Gives an entity a status until it is taken away.
    #[track_caller]
    pub fn give_status_for_good(&self, entity: EntityId, status: StatusId) {
        self.orders.push(&[Node::set_status(entity, status, None)]);
    }

    /// Takes a status away, if the entity has it.
    #[track_caller]
    pub fn remove_status(&self, entity: EntityId, status: StatusId) {
        self.give_status(entity, status, 0);
    }

    /// Makes an entity one of another kind. It keeps its id, attributes and statuses, and as much
    /// health and cargo as the kind has room for. The rest of the cargo is dropped.
    #[track_caller]
    pub fn set_kind(&self, entity: EntityId, kind: KindId) {
        self.orders.push(&[Node::set_kind(entity, kind)]);
    }

    /// Puts an entity somewhere else.
    #[track_caller]
    pub fn teleport(&self, entity: EntityId, to: IVec2) {
        self.orders.push(&[Node::teleport(entity, pos(to))]);
    }

    /// Gives an entity a name that no other has, or with `""` takes its name away.
    #[track_caller]
    pub fn rename(&self, entity: EntityId, name: &str) {
        self.orders.push(Command::name(entity, name).nodes());
    }
}

/// An entity about to be made. The order is given at the end of the statement, and is all or nothing.
#[derive(Debug)]
pub struct Spawn<'a> {
    orders: &'a Orders,
    line: Line,
    node: Node,
    details: Vec<Command>,
}

impl Spawn<'_> {
    /// Gives it to a player.
    pub fn owner(mut self, seat: Seat) -> Self {
        self.node.target = seat.0.into();
        self
    }

    /// Makes it a home base, which cannot be hurt.
    pub fn home(mut self) -> Self {
        self.node.mode |= EntityRecord::HOME;
        self
    }

    /// Sets the `value` of its `Spawned` event, which only the level can read.
    pub fn label(mut self, label: i32) -> Self {
        self.node.value = label;
        self
    }

    /// Gives it a one-word name that no other entity has.
    pub fn named(mut self, name: &str) -> Self {
        self.details.push(Command::name(EntityId::NEWEST, name));
        self
    }

    /// Sets one of its attributes.
    pub fn with(mut self, attribute: Attribute, value: i32) -> Self {
        let node = Node::set_attribute(EntityId::NEWEST, attribute, value, EntityId::NONE);
        self.details.push(node.into());
        self
    }

    /// Gives it a status for so many ticks, or with `None` for good.
    pub fn with_status(mut self, status: StatusId, ticks: impl Into<Option<u32>>) -> Self {
        self.details.push(Node::set_status(EntityId::NEWEST, status, ticks.into()).into());
        self
    }
}

impl Drop for Spawn<'_> {
    fn drop(&mut self) {
        if self.details.is_empty() {
            return self.orders.push_from(self.line, &[self.node]);
        }
        let all = Command::atomic([self.node.into()].into_iter().chain(self.details.drain(..)));
        self.orders.push_from(self.line, all.nodes());
    }
}
