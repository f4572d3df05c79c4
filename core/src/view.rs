//! What each seat is told: the fog is applied here, and nowhere else.

use orebit_abi::{
    Attribute, EntityId, EntityRecord, Event, EventKind, Failure, Pos, Seat, TileRecord,
};

use crate::command::Sender;
use crate::world::World;

/// A seat hears no more of others in a tick once it has this many events, plus so many a bot.
const MAX_EVENTS: usize = 16_384;
const EVENTS_PER_UNIT: usize = 32;
/// Few players see more of others' entities than this.
const USUAL_OTHERS: usize = 120;

/// What one seat has been told since it last looked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct News {
    /// What happened in its sight, or to its entities.
    pub events: Vec<Event>,
    /// Its script's nodes that failed.
    pub failures: Vec<Failure>,
    /// The tiles that changed in its sight, or came into it.
    pub tiles: Vec<TileRecord>,
}

impl News {
    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.failures.clear();
        self.tiles.clear();
    }

    pub(crate) fn append(&mut self, later: &Self) {
        self.events.extend_from_slice(&later.events);
        self.failures.extend_from_slice(&later.failures);
        self.tiles.extend_from_slice(&later.tiles);
    }
}

impl World {
    /// Fills `news` with what the latest tick showed each seat, the level first. It costs what
    /// was seen, however many seats did not see it.
    pub fn report(&self, news: &mut Vec<News>) {
        news.resize_with(self.players.len(), News::default);
        news.iter_mut().for_each(News::clear);
        for event in self.events() {
            self.route(event, news);
        }
        for (place, &(sender, failure)) in self.failures().iter().enumerate() {
            let was_shown = sender == Sender::Level && place < self.resolved_failures;
            if !sender.is_outside() && !was_shown {
                news[sender.seat().index()].failures.push(failure);
            }
        }
        if !self.changed_tiles.is_empty() {
            self.report_changed_tiles(news);
        }
        for &(side, cell) in &self.sight.entered {
            for seat in self.seats_of(side) {
                self.list_cell(cell, &mut news[seat.index()].tiles);
            }
        }
    }

    /// What the level's `resolve` is shown of a tick so far. It has every act, which it names by
    /// their order.
    pub(crate) fn news_for_resolve(&self) -> News {
        let wanted = self.rules().level_events | EventKind::Acted.bit();
        let is_wanted = |event: &&Event| event.kind().is_some_and(|kind| wanted & kind.bit() != 0);
        let own = self.failures().iter().filter(|(sender, _)| *sender == Sender::Level);
        News {
            events: self.events().iter().filter(is_wanted).copied().collect(),
            failures: own.map(|&(_, failure)| failure).collect(),
            tiles: Vec::new(),
        }
    }

    #[inline]
    fn seats_of(&self, side: Seat) -> impl Iterator<Item = Seat> {
        self.sight.seats_of(side, self.players.len())
    }

    fn report_changed_tiles(&self, news: &mut [News]) {
        let mut entered = self.sight.entered.clone();
        entered.sort_unstable();
        for &index in &self.changed_tiles {
            let (at, tile) = (self.grid.place(index as usize), self.grid.get(index as usize));
            let cell = self.sight.cell_of(at);
            // A newcomer is sent the whole cell. One more record would show that someone else,
            // perhaps hidden, was watching it.
            let watchers = self.sight.watchers(cell);
            for side in watchers.filter(|&side| entered.binary_search(&(side, cell)).is_err()) {
                for seat in self.seats_of(side) {
                    news[seat.index()].tiles.push(TileRecord { at, tile });
                }
            }
        }
    }

    #[inline]
    fn route(&self, event: &Event, news: &mut [News]) {
        let Some(kind) = event.kind() else { return };
        if self.rules().level_events & kind.bit() != 0 {
            news[0].events.push(*event);
        }
        match kind {
            EventKind::TilesSet => {}
            EventKind::AttributeChanged if !self.is_public(Attribute(event.index)) => {}
            EventKind::Briefed | EventKind::Scored if event.owner != Seat::LEVEL => {
                news[event.owner.index()].events.push(*event);
            }
            EventKind::Scored => {}
            EventKind::Joined | EventKind::Left | EventKind::Ended | EventKind::Briefed => {
                (1..news.len() as u16)
                    .for_each(|seat| self.tell_bystander(Seat(seat), event, news));
            }
            // The label is the level's own.
            EventKind::Spawned => self.tell_witnesses(&Event { value: 0, ..*event }, news),
            _ => self.tell_witnesses(event, news),
        }
    }

    /// Tells an entity's side of an event, and whoever else sees where it happened.
    #[inline(always)]
    fn tell_witnesses(&self, event: &Event, news: &mut [News]) {
        let own_side = self.sight.side_of(event.owner);
        if event.owner != Seat::LEVEL {
            let told = if self.has_cover() { &self.censor_for_owner(*event) } else { event };
            news[event.owner.index()].events.push(*told);
            for ally in self.seats_of(own_side).filter(|&seat| seat != event.owner) {
                self.tell_bystander(ally, told, news);
            }
        }
        let cell = self.sight.cell_of(event.at);
        for side in self.sight.watchers(cell).filter(|&side| side != own_side) {
            if self.is_covered(side, event.at) {
                continue;
            }
            let is_plain = event.other == EntityId::NONE
                && self.sight.cell_of(event.place) == cell
                && !self.has_cover();
            let told = if is_plain { event } else { &self.censor(side, *event) };
            for seat in self.seats_of(side) {
                self.tell_bystander(seat, told, news);
            }
        }
    }

    /// Blanks what an event says of things that a seat does not see.
    #[inline(never)]
    fn censor(&self, seat: Seat, mut event: Event) -> Event {
        if event.kind() == Some(EventKind::Built) {
            // The price would give away the size of a fleet.
            event.change = 0;
        }
        let sees_place = self.can_spot(seat, event.place);
        if event.other != EntityId::NONE
            && !self.entity(event.other).map_or(sees_place, |other| self.knows(seat, other))
        {
            event.other = EntityId::NONE;
        }
        Event { place: if sees_place { event.place } else { event.at }, ..event }
    }

    /// Blanks what an event says to its own side of an entity that stayed behind cover all tick:
    /// one that stood on a tile that was aimed at, or that struck from hiding.
    #[inline(never)]
    fn censor_for_owner(&self, event: Event) -> Event {
        let seat = event.owner;
        let owner = self.entities.owner_of(event.other);
        if event.other == EntityId::NONE
            || owner.is_some_and(|owner| self.rules().are_allies(seat, owner))
            || self.has_in_sight(seat, event.other, event.place)
            || self.had_in_sight(seat, event.other)
        {
            return event;
        }
        let place = if event.kind() == Some(EventKind::Acted) { event.place } else { event.at };
        Event { other: EntityId::NONE, place, ..event }
    }

    /// One event can have a thousand witnesses, so what each hears of others is bounded.
    #[inline]
    fn tell_bystander(&self, seat: Seat, event: &Event, news: &mut [News]) {
        let events = &mut news[seat.index()].events;
        if events.len() < MAX_EVENTS
            || events.len() < MAX_EVENTS + EVENTS_PER_UNIT * self.fleet(seat) as usize
        {
            events.push(*event);
        }
    }

    pub(crate) fn is_public(&self, attribute: Attribute) -> bool {
        self.rules().attributes.get(usize::from(attribute.0)).is_none_or(|spec| spec.public)
    }

    fn list_cell(&self, cell: u32, tiles: &mut Vec<TileRecord>) {
        let (first, size) = self.sight.extent(cell, self.size());
        for y in first.y..first.y + size.y {
            let row = (y * self.size().x) as usize;
            tiles.extend((first.x..first.x + size.x).map(|x| TileRecord {
                at: Pos { x: x as i16, y: y as i16 },
                tile: self.grid.get(row + x as usize),
            }));
        }
    }

    /// The cells that a player sees now, in order, as their columns and rows. A cell's side is
    /// [`Rules::cell`](orebit_abi::Rules::cell) tiles.
    pub fn cells_seen(&self, seat: Seat) -> Vec<Pos> {
        let mut cells: Vec<Pos> =
            self.sight.cells_seen(seat).map(|cell| self.sight.place_of(cell)).collect();
        cells.sort_unstable();
        cells
    }

    /// Every tile that a player sees now.
    pub fn tiles_seen(&self, seat: Seat) -> Vec<TileRecord> {
        let mut cells: Vec<u32> = self.sight.cells_seen(seat).collect();
        cells.sort_unstable();
        let mut tiles = Vec::new();
        cells.into_iter().for_each(|cell| self.list_cell(cell, &mut tiles));
        tiles
    }

    /// Appends the entities that a player is shown: its own, and then by id its allies' and the
    /// others in sight, without their private attributes. Returns how many are its own.
    pub fn entities_seen(&self, seat: Seat, seen: &mut Vec<EntityRecord>) -> usize {
        let start = seen.len();
        if let Some(pool) = self.entities.pools.get(seat.index()) {
            pool.copy_to(seen);
        }
        let own = seen.len() - start;
        seen.extend(self.others_seen(seat));
        for (index, _) in
            self.rules().attributes.iter().enumerate().filter(|(_, spec)| !spec.public)
        {
            seen[start..].iter_mut().for_each(|entity| entity.attributes[index] = 0);
        }
        own
    }

    /// A player's allies' entities, and the others in its sight, by id.
    fn others_seen(&self, seat: Seat) -> Vec<&EntityRecord> {
        let side = self.sight.side_of(seat);
        let is_stranger = |owner: Seat| self.sight.side_of(owner) != side;
        let is_seen = |entity: &&EntityRecord| self.has_in_sight(seat, entity.id, entity.at);
        let own_slots = self.slots_of(seat);
        let other_slots = self.entities.used as usize - own_slots;
        let cells = self.sight.cells_seen(seat);
        let mut others = Vec::<&EntityRecord>::with_capacity(other_slots.min(USUAL_OTHERS));
        // Walk whichever is shorter: everyone else's slots, or the cells in sight.
        if other_slots <= cells.len() + own_slots {
            let pools = self.entities.pools.iter().zip((0..).map(Seat));
            for (pool, _) in pools.filter(|&(_, owner)| is_stranger(owner)) {
                others.extend(pool.records().filter(is_seen));
            }
        } else {
            for cell in cells.filter(|&cell| !self.sight.holds_only(seat, cell)) {
                let residents = self.sight.residents(&self.entities, cell);
                let strangers = residents.filter(|handle| is_stranger(handle.owner()));
                let records = strangers.map(|handle| self.entities.record(handle));
                others.extend(records.filter(|entity| !self.has_cover() || is_seen(entity)));
            }
        }
        for ally in self.seats_of(side).filter(|&ally| ally != seat) {
            others.extend(self.owned_by(ally));
        }
        others.sort_unstable_by_key(|entity| entity.id);
        others
    }
}
