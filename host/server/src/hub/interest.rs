//! Tells one client what has changed in its seat's sight. The core applies the fog, so nothing
//! hidden can get in here, and the cost follows what the seat sees, not what the world holds.

use std::collections::BTreeSet;

use orebit_core::abi::{EntityId, EntityRecord, Event, EventKind, Pos, Seat};
use orebit_core::{IVec2, News, World};
use orebit_protocol::wire::{self, Change, Interface, Message, Own, Sync, View};

use super::level_state::ShownStatuses;
use crate::registry::SeatRegistry;

/// Events are only for show, so a storm of them is cut short.
const MAX_EVENTS: usize = 4096;

/// What the client has been told. Every list is sorted.
#[derive(Debug, Default)]
pub(super) struct Interest {
    cells: Vec<Pos>,
    own: Vec<EntityRecord>,
    others: Vec<EntityRecord>,
    statuses: ShownStatuses,
    bank_and_score: (i64, i64),
    /// The seats whose names it has.
    named: BTreeSet<Seat>,
    watched: Vec<EntityId>,
    /// Whether it wants no more than its own entities and those that it watches.
    only_watched: bool,
}

/// What a seat is shown besides the world.
pub(super) struct SeatSituation<'a> {
    pub world: &'a World,
    pub seat: Seat,
    /// The latest tick's news, unless the client has had its chance to hear it.
    pub news: Option<&'a News>,
    /// Whether tiles may have changed without news of it.
    pub is_stale: bool,
    /// Whether the client knows only the events and records of the world's first revision.
    pub is_outdated: bool,
    pub bank_and_score: (i64, i64),
    pub registry: &'a SeatRegistry,
}

impl Interest {
    /// Any id is taken, and only sight decides what is sent. So the answer tells nothing.
    pub fn watch(&mut self, mut entities: Vec<EntityId>, only: bool) {
        entities.sort_unstable();
        self.watched = entities;
        self.only_watched = only;
    }

    /// Whether it has been told a seat's name.
    pub fn knows(&self, seat: Seat) -> bool {
        self.named.contains(&seat)
    }

    /// Appends the messages that bring the client up to date.
    pub fn update(&mut self, sight: &SeatSituation<'_>, out: &mut Vec<u8>) {
        let mut own = Vec::with_capacity(self.own.len() + self.others.len() + 8);
        let count = sight.world.entities_seen(sight.seat, &mut own);
        let mut others = own.split_off(count);
        own.sort_unstable_by_key(|entity| entity.id);
        others.retain(|entity| !self.only_watched || self.is_watched(entity.id));

        let changes = changes_between(&self.own, &own);
        if !changes.is_empty() || self.bank_and_score != sight.bank_and_score {
            let (bank, score) = sight.bank_and_score;
            wire::encode(&Message::Own(Own::Fleet { bank, score, changes }), out);
        }
        let mut view = View { changes: changes_between(&self.others, &others), ..View::default() };
        self.introduce(sight, &view.changes, out);
        self.update_ground(sight, &mut view);
        let events = sight.news.iter().flat_map(|news| &news.events);
        let events = events.filter(|event| !sight.is_outdated || event.is_of_first_revision());
        let events = events.filter(|event| self.wants(sight.seat, event)).take(MAX_EVENTS);
        view.events.extend(events.map(wire::Event::from));
        if view != View::default() {
            wire::encode(&Message::Sync(Sync::View(view)), out);
        }
        if !sight.is_outdated {
            self.statuses.update(sight.world, own.iter().chain(&others), out);
        }
        self.own = own;
        self.others = others;
        self.bank_and_score = sight.bank_and_score;
    }

    fn is_watched(&self, id: EntityId) -> bool {
        self.watched.binary_search(&id).is_ok()
    }

    fn wants(&self, seat: Seat, event: &Event) -> bool {
        match event.kind() {
            // These reach every seat, so they would grow with the whole world.
            None | Some(EventKind::Joined | EventKind::Left | EventKind::Briefed) => false,
            _ if self.is_watched(event.entity) => true,
            // A change of place says as much.
            Some(EventKind::Moved) => false,
            _ => !self.only_watched || event.owner == seat,
        }
    }

    /// Names the players whose entities it sees for the first time.
    fn introduce(&mut self, sight: &SeatSituation<'_>, changes: &[Change], out: &mut Vec<u8>) {
        let owners = changes.iter().filter_map(|change| match change {
            Change::Whole(entity) => Some(Seat(entity.owner)),
            _ => None,
        });
        let strangers = owners.filter(|&owner| self.named.insert(owner));
        let named = |seat: Seat| Some((seat.0, sight.registry.seats.get(&seat.0)?.name.clone()));
        let names: Vec<_> = strangers.filter_map(named).collect();
        if !names.is_empty() {
            wire::encode(&Message::Interface(Interface::Names(names)), out);
        }
    }

    fn update_ground(&mut self, sight: &SeatSituation<'_>, view: &mut View) {
        let SeatSituation { world, is_stale, .. } = *sight;
        let side = world.rules().cell as i16;
        let cells = if self.only_watched { Vec::new() } else { world.cells_seen(sight.seat) };
        let kept: &[Pos] = if is_stale { &[] } else { &self.cells };
        let left = without(&self.cells, if is_stale { &[] } else { &cells });
        view.left.extend(left.map(wire::Place::from));
        view.entered.extend(without(&cells, kept).map(|cell| (cell.into(), tiles_of(world, cell))));
        let stays =
            |cell: &Pos| cells.binary_search(cell).is_ok() && kept.binary_search(cell).is_ok();
        let changed = sight.news.iter().flat_map(|news| &news.tiles);
        // Most are of cells that have just come into sight, and those come one after another.
        let mut latest = None;
        let changed = changed.filter(|it| {
            let cell = Pos { x: it.at.x / side, y: it.at.y / side };
            latest.take_if(|(other, _)| *other != cell);
            latest.get_or_insert_with(|| (cell, stays(&cell))).1
        });
        view.tiles.extend(changed.map(|record| (record.at.into(), record.tile.into())));
        self.cells = cells;
    }
}

/// The cells of one sorted list that are not in another.
fn without(cells: &[Pos], others: &[Pos]) -> impl Iterator<Item = Pos> {
    let mut others = others.iter().peekable();
    cells.iter().copied().filter(move |cell| {
        while others.next_if(|&other| other < cell).is_some() {}
        others.peek() != Some(&cell)
    })
}

fn tiles_of(world: &World, cell: Pos) -> Vec<wire::Tile> {
    let side = world.rules().cell as i32;
    let corner = IVec2::from(cell.xy()) * side;
    let mut tiles = Vec::with_capacity((side * side) as usize);
    for y in 0..side {
        let row = (0..side).filter_map(|x| world.tile(corner + IVec2::new(x, y)));
        tiles.extend(row.map(wire::Tile::from));
    }
    tiles
}

fn changes_between(old: &[EntityRecord], new: &[EntityRecord]) -> Vec<Change> {
    let mut changes = Vec::with_capacity(new.len());
    let mut old = old.iter().peekable();
    for entity in new {
        while let Some(gone) = old.next_if(|old| old.id < entity.id) {
            changes.push(Change::Gone(gone.id.into()));
        }
        changes.extend(match old.next_if(|old| old.id == entity.id) {
            Some(old) => Change::between(old, entity),
            None => Some(Change::Whole(entity.into())),
        });
    }
    changes.extend(old.map(|gone| Change::Gone(gone.id.into())));
    changes
}
