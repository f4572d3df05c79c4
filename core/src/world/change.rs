//! The only ways in which a command changes the world. Each can be undone, for `atomic`.

use orebit_abi::{
    EntityId, EntityRecord, Event, EventKind, KindId, Pos, Reason, RefusalId, Seat, StatusId, Tile,
    ValueId,
};

use super::entities::{Body, Handle, SlotUse, Turn};
use super::player::{Briefing, Purse};
use super::{Outcome, World};

#[derive(Clone, Debug)]
enum Undo {
    Body(Handle, Body),
    SlotUse(Seat, SlotUse),
    Occupant(usize, Option<Handle>),
    Name(EntityId, Option<Box<str>>),
    Purse(Seat, Purse),
    Briefing(Seat, Briefing),
    Outcome(Option<Outcome>),
    Status(EntityId, StatusId, Option<u64>),
    Value(Seat, ValueId, i64),
    Refusal(usize),
}

/// Old values, kept only while an `atomic` is open.
#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    open: usize,
    undos: Vec<Undo>,
    /// Apart from the rest because a level writes them in bulk.
    tiles: Vec<(u32, Tile)>,
}

impl Journal {
    #[inline(always)]
    fn keep(&mut self, undo: impl FnOnce() -> Undo) {
        if self.open > 0 {
            std::hint::cold_path();
            self.undos.push(undo());
        }
    }
}

/// The lengths of the tick's lists as an `atomic` opened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    undos: usize,
    tiles: usize,
    changed_tiles: usize,
    events: usize,
    meta: usize,
    hits: usize,
    heals: usize,
    acts: usize,
}

impl World {
    pub(crate) fn open_atomic(&mut self) -> Mark {
        self.journal.open += 1;
        Mark {
            undos: self.journal.undos.len(),
            tiles: self.journal.tiles.len(),
            changed_tiles: self.changed_tiles.len(),
            events: self.events.len(),
            meta: self.meta.len(),
            hits: self.hits.len(),
            heals: self.heals.len(),
            acts: self.acts.len(),
        }
    }

    pub(crate) fn close_atomic(&mut self, mark: Mark, keep: bool) {
        if !keep {
            self.roll_back(mark);
        }
        self.journal.open -= 1;
        if self.journal.open == 0 {
            self.journal.undos.clear();
            self.journal.tiles.clear();
        }
    }

    fn roll_back(&mut self, mark: Mark) {
        for (index, tile) in self.journal.tiles.drain(mark.tiles..).rev() {
            self.grid.set(index as usize, tile);
        }
        for undo in self.journal.undos.drain(mark.undos..).rev() {
            match undo {
                Undo::Body(handle, body) => {
                    let undone = std::mem::replace(&mut self.entities[handle].body, body);
                    for (body, change) in [(undone, -1), (body, 1)] {
                        if body.is_alive() {
                            self.entities.count(&self.rules, &body.record, change);
                        }
                    }
                }
                Undo::SlotUse(owner, slot_use) => self.entities.set_slot_use(owner, slot_use),
                Undo::Occupant(index, occupant) => self.grid.set_occupant(index, occupant),
                Undo::Name(entity, name) => drop(self.names.replace(entity, name)),
                Undo::Purse(seat, purse) => self.players[seat.index()].purse = purse,
                Undo::Briefing(seat, briefing) => self.players[seat.index()].briefing = briefing,
                Undo::Outcome(outcome) => self.outcome = outcome,
                Undo::Status(entity, id, last) => drop(self.statuses.replace(entity, id, last)),
                Undo::Value(seat, id, value) => drop(self.values.replace(seat, id, value)),
                Undo::Refusal(act) => self.acts[act].refusal = None,
            }
        }
        self.changed_tiles.truncate(mark.changed_tiles);
        self.events.truncate(mark.events);
        self.meta.truncate(mark.meta);
        self.hits.truncate(mark.hits);
        self.heals.truncate(mark.heals);
        self.acts.truncate(mark.acts);
    }

    /// An entity to change. Its place is changed through [`Self::relocate`].
    #[inline(always)]
    pub(crate) fn edit(&mut self, handle: Handle) -> &mut Body {
        let body = &mut self.entities[handle].body;
        if !body.turn.touched {
            (body.turn.touched, body.turn.start) = (true, body.record.at);
            self.touched.push(handle);
        }
        self.journal.keep(|| Undo::Body(handle, *body));
        body
    }

    #[inline(always)]
    pub(crate) fn set_occupant(&mut self, at: Pos, occupant: Option<Handle>) {
        if let Some(index) = self.grid.index(at) {
            self.journal.keep(|| Undo::Occupant(index, self.grid.occupant(index)));
            self.grid.set_occupant(index, occupant);
        }
    }

    /// Puts an entity on a tile where it may stand, and charges it.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, handle: Handle, to: Pos, points: u8) {
        let body = self.edit(handle);
        body.turn.points_spent += points;
        let (from, kind) = (std::mem::replace(&mut body.record.at, to), body.record.kind);
        if self.kind(kind).solid {
            self.set_occupant(from, None);
            self.set_occupant(to, Some(handle));
        }
    }

    /// Writes the tile at `at`, whose index is `index`.
    #[inline]
    pub(crate) fn set_tile(&mut self, at: Pos, index: usize, tile: Tile) {
        let old = self.grid.get(index);
        if old == tile {
            return;
        }
        if self.journal.open > 0 {
            self.journal.tiles.push((index as u32, old));
        }
        // Whoever first sees the cell later is sent all of it then.
        if self.sight.is_watched(self.sight.cell_of(at)) {
            self.changed_tiles.push(index as u32);
        }
        self.grid.set(index, tile);
    }

    pub(crate) fn edit_purse(&mut self, seat: Seat) -> &mut Purse {
        let purse = &mut self.players[seat.index()].purse;
        self.journal.keep(|| Undo::Purse(seat, *purse));
        purse
    }

    pub(crate) fn set_briefing(&mut self, seat: Seat, text: &str) {
        let old = std::mem::replace(&mut self.players[seat.index()].briefing, Briefing::new(text));
        self.journal.keep(|| Undo::Briefing(seat, old));
    }

    pub(crate) fn set_name(&mut self, entity: EntityId, name: Option<&str>) {
        let old = self.names.replace(entity, name.map(Box::from));
        self.journal.keep(|| Undo::Name(entity, old));
    }

    pub(crate) fn set_outcome(&mut self, outcome: Outcome) {
        let old = self.outcome.replace(outcome);
        self.journal.keep(|| Undo::Outcome(old));
    }

    /// Gives an entity a status up to a tick, or takes it away.
    pub(crate) fn set_status(&mut self, entity: EntityId, id: StatusId, last_tick: Option<u64>) {
        let old = self.statuses.replace(entity, id, last_tick);
        self.journal.keep(|| Undo::Status(entity, id, old));
    }

    pub(crate) fn set_value(&mut self, seat: Seat, id: ValueId, value: i64) {
        let old = self.values.replace(seat, id, value);
        self.journal.keep(|| Undo::Value(seat, id, old));
    }

    /// Marks one of the tick's acts, which has not been refused yet.
    pub(crate) fn refuse_act(&mut self, act: usize, reason: RefusalId) {
        self.acts[act].refusal = Some(reason);
        self.journal.keep(|| Undo::Refusal(act));
    }

    fn set_slot_use(&mut self, owner: Seat, slot_use: SlotUse) {
        self.journal.keep(|| Undo::SlotUse(owner, self.entities.pools[owner.index()].slot_use));
        self.entities.set_slot_use(owner, slot_use);
    }

    /// Whether `owner` can have one more entity.
    pub(crate) fn check_capacity(&self, owner: Seat) -> Result<(), Reason> {
        let most = self.rules.max_entities;
        let reuses = self.entities.pools[owner.index()].slot_use.first_free != 0;
        // Freed slots stay in their owner's pool, so the slots of all pools need a bound too.
        if self.entities.alive < most && (reuses || self.entities.used < 2 * most) {
            return Ok(());
        }
        Err(Reason::LimitReached)
    }

    /// Makes an entity on a tile where it may stand, once [`Self::check_capacity`] has passed.
    pub(crate) fn create(&mut self, kind: KindId, owner: Seat, at: Pos, flags: u8) -> Handle {
        let SlotUse { used, first_free } = self.entities.pools[owner.index()].slot_use;
        let handle = Handle::new(owner, first_free.checked_sub(1).unwrap_or(used));
        let slot_use = match first_free {
            0 => SlotUse { used: used + 1, first_free },
            _ => SlotUse { used, first_free: self.entities[handle].body.next_free },
        };
        self.set_slot_use(owner, slot_use);
        let mut generation = self.entities[handle].body.generation;
        while [EntityId::NONE, EntityId::NEWEST].contains(&self.entities.id(handle, generation)) {
            generation = generation.wrapping_add(1);
        }
        let (id, health) = (self.entities.id(handle, generation), self.kind(kind).health);
        let record = EntityRecord { id, at, owner, kind, flags, health, ..EntityRecord::default() };
        let turn = Turn { touched: true, newborn: true, start: at, ..Turn::default() };
        *self.edit(handle) = Body { record, generation, next_free: 0, turn };
        self.enlist(handle);
        handle
    }

    /// Enters a new entity in the tables that are derived from the entities.
    pub(super) fn enlist(&mut self, handle: Handle) {
        let record = *self.entities.record(handle);
        self.entities.count(&self.rules, &record, 1);
        if self.kind(record.kind).solid {
            self.set_occupant(record.at, Some(handle));
        }
        if self.kind(record.kind).aura > 0 {
            self.auras.insert(record.id);
        }
    }

    /// The reverse of [`Self::enlist`]. An aura is dropped when it next finds nothing to do.
    fn delist(&mut self, record: &EntityRecord) {
        self.entities.count(&self.rules, record, -1);
        if self.kind(record.kind).solid {
            self.set_occupant(record.at, None);
        }
    }

    /// Gives an entity a kind that may stand where it is.
    pub(crate) fn change_kind(&mut self, handle: Handle, kind: KindId) {
        let record = *self.entities.record(handle);
        self.delist(&record);
        self.edit(handle).record.kind = kind;
        self.enlist(handle);
    }

    pub(crate) fn destroy(&mut self, handle: Handle) {
        let record = *self.entities.record(handle);
        self.delist(&record);
        for status in self.statuses_among(&[record]) {
            self.set_status(record.id, status.status, None);
        }
        self.set_name(record.id, None);
        let slot_use = self.entities.pools[record.owner.index()].slot_use;
        self.set_slot_use(
            record.owner,
            SlotUse { first_free: handle.slot() as u32 + 1, ..slot_use },
        );
        let body = self.edit(handle);
        body.record = EntityRecord::default();
        (body.generation, body.next_free) = (body.generation.wrapping_add(1), slot_use.first_free);
    }

    /// Reports an event with no entity, for the caller to fill in.
    #[inline]
    pub(crate) fn announce(&mut self, kind: EventKind, owner: Seat) -> &mut Event {
        self.events.push_mut(Event { tick: self.tick, kind: kind as u8, owner, ..Event::default() })
    }

    /// Reports an event about an entity as it is now, for the caller to fill in.
    #[inline]
    pub(crate) fn emit(&mut self, kind: EventKind, handle: Handle) -> &mut Event {
        let &EntityRecord { id, at, owner, kind: entity_kind, .. } = self.entities.record(handle);
        let event = self.announce(kind, owner);
        (event.entity, event.entity_kind, event.at, event.place) = (id, entity_kind, at, at);
        event
    }
}
