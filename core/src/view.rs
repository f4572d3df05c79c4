//! What each seat is told: the fog is applied here, and nowhere else.

use orebit_abi::{
    Attribute, EntityId, EntityRecord, Event, EventKind, Failure, ObservationHeader, PlayerRecord,
    Pos, Seat, TileRecord,
};

use crate::command::Sender;
use crate::world::World;

/// A seat hears no more of others in a tick once it has this many events, plus so many a bot.
const MAX_EVENTS: usize = 16_384;
const EVENTS_PER_UNIT: usize = 32;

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
        for &(sender, failure) in self.failures().iter().filter(|(sender, _)| !sender.is_outside())
        {
            news[sender.seat().index()].failures.push(failure);
        }
        if !self.changed_tiles.is_empty() {
            self.report_changed_tiles(news);
        }
        for &(seat, cell) in &self.sight.entered {
            self.list_cell(cell, &mut news[seat.index()].tiles);
        }
    }

    fn report_changed_tiles(&self, news: &mut [News]) {
        let mut entered = self.sight.entered.clone();
        entered.sort_unstable();
        for &index in &self.changed_tiles {
            let (at, tile) = (self.grid.place(index as usize), self.grid.get(index as usize));
            let cell = self.sight.cell_of(at);
            // A newcomer is sent the whole cell. One more record would show that someone else,
            // perhaps hidden, was watching it.
            for seat in self
                .sight
                .watchers(cell)
                .filter(|&seat| entered.binary_search(&(seat, cell)).is_err())
            {
                news[seat.index()].tiles.push(TileRecord { at, tile });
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

    /// Tells an entity's owner of an event, and whoever else sees where it happened.
    #[inline]
    fn tell_witnesses(&self, event: &Event, news: &mut [News]) {
        if event.owner != Seat::LEVEL {
            news[event.owner.index()].events.push(*event);
        }
        let cell = self.sight.cell_of(event.at);
        for seat in self.sight.watchers(cell).filter(|&seat| seat != event.owner) {
            if event.other == EntityId::NONE && self.sight.cell_of(event.place) == cell {
                self.tell_bystander(seat, event, news);
            } else {
                self.tell_bystander(seat, &self.censor(seat, *event), news);
            }
        }
    }

    /// Blanks what an event says of things that a seat does not see.
    fn censor(&self, seat: Seat, mut event: Event) -> Event {
        if event.kind() == Some(EventKind::Built) {
            // The price would give away the size of a fleet.
            event.change = 0;
        }
        let sees_place = self.sight.sees(seat, event.place);
        if event.other != EntityId::NONE
            && !self.entity(event.other).map_or(sees_place, |other| self.knows(seat, other))
        {
            event.other = EntityId::NONE;
        }
        Event { place: if sees_place { event.place } else { event.at }, ..event }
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

    /// Appends the entities that a player is shown: its own, and then the others in sight by id,
    /// without their private attributes. Returns how many are its own.
    pub fn entities_seen(&self, seat: Seat, seen: &mut Vec<EntityRecord>) -> usize {
        let start = seen.len();
        seen.extend(self.owned_by(seat));
        let own = seen.len() - start;
        let cells = self.sight.cells_seen(seat);
        // Walk whichever is shorter: everyone else's slots, or the cells in sight.
        if self.entities.used as usize - self.slots_of(seat) <= cells.len() + own {
            for pool in
                self.entities.pools.iter().enumerate().filter(|(owner, _)| *owner != seat.index())
            {
                seen.extend(pool.1.records().filter(|entity| self.sight.sees(seat, entity.at)));
            }
        } else {
            for cell in cells {
                let others = self
                    .sight
                    .residents(&self.entities, cell)
                    .filter(|handle| handle.owner() != seat);
                seen.extend(others.map(|handle| self.entities.record(handle)));
            }
        }
        seen[start + own..].sort_unstable_by_key(|entity| entity.id);
        for (index, _) in
            self.rules().attributes.iter().enumerate().filter(|(_, spec)| !spec.public)
        {
            seen[start..].iter_mut().for_each(|entity| entity.attributes[index] = 0);
        }
        own
    }
}

/// Builds observations in a buffer that is used again on every tick.
#[derive(Debug, Default)]
pub(crate) struct Observer {
    /// In words, so that the records are aligned.
    words: Vec<u64>,
    len: usize,
    entities: Vec<EntityRecord>,
}

impl Observer {
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    /// A `full` observation has every tile in sight, in place of those in the news.
    pub fn observe(&mut self, world: &World, seat: Seat, budget: u64, news: &News, full: bool) {
        let is_level = seat == Seat::LEVEL;
        self.entities.clear();
        let own = if is_level { 0 } else { world.entities_seen(seat, &mut self.entities) };
        let all_tiles = full.then(|| world.tiles_seen(seat));
        let tiles = all_tiles.as_ref().unwrap_or(&news.tiles);
        let header = ObservationHeader {
            tick: world.next_tick(),
            budget,
            seat,
            flags: if full { ObservationHeader::FULL } else { 0 },
            queued: world.queue_len(Sender::script_of(seat)) as u32,
            players: world.players().len() as u32,
            entities: self.entities.len() as u32,
            events: news.events.len() as u32,
            failures: news.failures.len() as u32,
            tiles: tiles.len() as u32,
            own: own as u32,
        };
        self.words.clear();
        self.words.extend_from_slice(bytemuck::cast_slice(&[header]));
        for player in world.players() {
            let bank = if is_level || player.seat == seat { player.bank } else { 0 };
            self.words.extend_from_slice(bytemuck::cast_slice(&[PlayerRecord { bank, ..player }]));
        }
        self.words.extend_from_slice(bytemuck::cast_slice(&self.entities));
        self.words.extend_from_slice(bytemuck::cast_slice(&news.events));
        self.words.extend_from_slice(bytemuck::cast_slice(&news.failures));
        let (start, tiles) = (size_of_val(&*self.words), bytemuck::cast_slice::<_, u8>(tiles));
        self.len = start + tiles.len();
        self.words.resize(self.len.div_ceil(size_of::<u64>()), 0);
        bytemuck::cast_slice_mut(&mut self.words)[start..self.len].copy_from_slice(tiles);
    }
}
