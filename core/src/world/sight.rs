//! Who stands in each cell, and who sees it. All of it is derived from the entities.
//!
//! It is brought up to date only after the players' commands. So while they run it tells what was
//! seen as the tick began, and an `atomic` that fails has scouted nothing.
//!
//! Cells are watched by sides. A side is a team, or a player who has none, and is named by its
//! lowest seat.

use glam::IVec2;
use orebit_abi::{Pos, Rules, Seat};

use super::entities::{Entities, Handle};

/// One side's count of the entities that see one cell.
#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    seat: Seat,
    cell: u32,
    count: u32,
    /// The cell's next watch, or the next free one. 0 ends a list.
    next: u32,
    /// Its place in `Sight::watched`.
    place: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Sight {
    /// The side of a cell, in tiles.
    cell_tiles: i32,
    /// Each seat's side. Empty if there are no teams.
    sides: Vec<Seat>,
    /// The next higher seat of each seat's side, or 0. Empty if there are no teams.
    next_allies: Vec<Seat>,
    /// The map's size in cells.
    size: IVec2,
    /// The cell coordinate of each tile coordinate, to spare a division.
    divided: Vec<i16>,
    first_resident: Vec<u32>,
    /// Whether a cell has held two owners' entities at once, since it was last empty.
    is_mixed: Vec<bool>,
    /// Watches are listed by cell, so that an event costs its audience, not the player count.
    first_watch: Vec<u32>,
    watches: Vec<Watch>,
    first_free_watch: u32,
    /// Each side's watches, in no useful order.
    watched: Vec<Vec<u32>>,
    /// The cells that came into a side's sight in the latest tick.
    pub entered: Vec<(Seat, u32)>,
    leaving: Vec<(Seat, Pos, Option<Pos>)>,
}

fn link_allies(rules: &Rules) -> (Vec<Seat>, Vec<Seat>) {
    let seats = if rules.teams.is_empty() { 0 } else { rules.max_players as u16 + 1 };
    let mut sides: Vec<Seat> = (0..seats).map(Seat).collect();
    let mut next_allies = vec![Seat::LEVEL; seats.into()];
    let mut latest = vec![None; rules.teams.len()];
    for seat in (0..seats).map(Seat) {
        let Some(team) = rules.team_of(seat) else { continue };
        if let Some(ally) = latest[usize::from(team.0)].replace(seat) {
            sides[seat.index()] = sides[ally.index()];
            next_allies[ally.index()] = seat;
        }
    }
    (sides, next_allies)
}

impl Sight {
    pub fn new(rules: &Rules) -> Self {
        let size = IVec2::from([rules.width, rules.height].map(|n| n.div_ceil(rules.cell) as i32));
        let cells = size.element_product() as usize;
        let (sides, next_allies) = link_allies(rules);
        Self {
            cell_tiles: rules.cell as i32,
            sides,
            next_allies,
            size,
            divided: (0..rules.width.max(rules.height)).map(|n| (n / rules.cell) as i16).collect(),
            first_resident: vec![0; cells],
            is_mixed: vec![false; cells],
            first_watch: vec![0; cells],
            watches: vec![Watch::default()],
            first_free_watch: 0,
            watched: Vec::new(),
            entered: Vec::new(),
            leaving: Vec::new(),
        }
    }

    #[inline]
    pub fn side_of(&self, seat: Seat) -> Seat {
        self.sides.get(seat.index()).copied().unwrap_or(seat)
    }

    /// A side's seats, of those below `seats`.
    #[inline]
    pub fn seats_of(&self, side: Seat, seats: usize) -> impl Iterator<Item = Seat> {
        std::iter::successors(Some(side), move |seat| {
            let next = self.next_allies.get(seat.index()).copied();
            next.filter(|next| (1..seats).contains(&next.index()))
        })
    }

    #[inline]
    fn cell_at(&self, tile: Pos) -> Pos {
        Pos { x: self.divided[tile.x as usize], y: self.divided[tile.y as usize] }
    }

    #[inline]
    fn number(&self, (x, y): (i32, i32)) -> u32 {
        (y * self.size.x + x) as u32
    }

    /// The number of the cell that holds a tile of the map.
    #[inline]
    pub fn cell_of(&self, tile: Pos) -> u32 {
        self.number(self.cell_at(tile).xy())
    }

    /// A cell's column and row.
    #[inline]
    pub fn place_of(&self, cell: u32) -> Pos {
        Pos::new(cell as i32 % self.size.x, cell as i32 / self.size.x)
    }

    /// A cell's first tile and its size, on a map of size `map`.
    pub fn extent(&self, cell: u32, map: IVec2) -> (IVec2, IVec2) {
        let first = IVec2::from(self.place_of(cell).xy()) * self.cell_tiles;
        (first, (map - first).min(IVec2::splat(self.cell_tiles)))
    }

    /// The cells that the tiles from `first` to `last` touch. Both are on the map.
    pub fn cells_between(&self, first: Pos, last: Pos) -> impl Iterator<Item = u32> {
        self.cells_from(self.cell_at(first).xy().into(), self.cell_at(last).xy().into())
    }

    /// A cell and its neighbours: those from which it is seen.
    pub fn cells_around(&self, cell: u32) -> impl Iterator<Item = u32> {
        let centre = IVec2::from(self.place_of(cell).xy());
        self.cells_from((centre - 1).max(IVec2::ZERO), (centre + 1).min(self.size - 1))
    }

    fn cells_from(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = u32> {
        (first.y..=last.y).flat_map(move |y| self.number((first.x, y))..=self.number((last.x, y)))
    }

    #[inline]
    pub fn is_watched(&self, cell: u32) -> bool {
        self.first_watch[cell as usize] != 0
    }

    /// The sides that see a cell.
    #[inline]
    pub fn watchers(&self, cell: u32) -> impl Iterator<Item = Seat> {
        let mut next = self.first_watch[cell as usize];
        std::iter::from_fn(move || {
            let watch = self.watches.get(next as usize).filter(|_| next != 0)?;
            next = watch.next;
            Some(watch.seat)
        })
    }

    /// Whether a player sees a tile of the map.
    #[inline(always)]
    pub fn sees(&self, seat: Seat, tile: Pos) -> bool {
        let side = self.side_of(seat);
        self.watchers(self.cell_of(tile)).any(|watcher| watcher == side)
    }

    /// The cells that a player sees. Their order depends on history, so it must not be shown.
    pub fn cells_seen(&self, seat: Seat) -> impl ExactSizeIterator<Item = u32> {
        let watched = self.watched.get(self.side_of(seat).index()).map_or(&[][..], Vec::as_slice);
        watched.iter().map(|&watch| self.watches[watch as usize].cell)
    }

    /// The cells that any side sees, in order.
    pub fn watched_cells(&self) -> Vec<u32> {
        let watches = self.watched.iter().flatten();
        let mut cells: Vec<u32> = watches.map(|&watch| self.watches[watch as usize].cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The entities in a cell. Their order depends on history, so it must not be shown.
    pub fn residents(&self, entities: &Entities, cell: u32) -> impl Iterator<Item = Handle> {
        let first = Handle::unpack(self.first_resident[cell as usize]);
        std::iter::successors(first, |&handle| entities[handle].residence.after)
    }

    /// Whether all of a cell's entities are known to be one owner's, without a look at any.
    #[inline]
    pub fn holds_only(&self, owner: Seat, cell: u32) -> bool {
        let first = Handle::unpack(self.first_resident[cell as usize]);
        first.is_none_or(|first| first.owner() == owner && !self.is_mixed[cell as usize])
    }

    /// Follows a slot that the tick touched. [`Self::finish`] must come after the last one.
    #[inline(always)]
    pub fn follow(&mut self, entities: &mut Entities, rules: &Rules, handle: Handle) {
        let slot = &entities[handle];
        let (old, record) = (slot.residence, &slot.body.record);
        let cell = slot.body.is_alive().then(|| self.cell_at(record.at));
        let sees = cell.is_some()
            && record.owner != Seat::LEVEL
            && rules.kinds[usize::from(record.kind.0)].sees;
        if (cell, sees) == (old.cell, old.sees) {
            return;
        }
        self.rehouse(entities, handle, cell);
        entities[handle].residence.sees = sees;
        let (from, to) = (old.cell.filter(|_| old.sees), cell.filter(|_| sees));
        let side = self.side_of(handle.owner());
        if let Some(to) = to {
            self.each_around(to, from, |sight, cell| sight.watch(side, cell));
        }
        if let Some(from) = from {
            self.leaving.push((side, from, to));
        }
    }

    /// Counts go down last, so a cell that one bot leaves as another comes is never lost.
    pub fn finish(&mut self) {
        while let Some((seat, from, to)) = self.leaving.pop() {
            self.each_around(from, to, |sight, cell| sight.unwatch(seat, cell));
        }
    }

    /// Forgets the cells that came into sight and left it again, as they can if a slot is followed
    /// twice in one tick.
    pub fn forget_glimpses(&mut self) {
        let mut entered = std::mem::take(&mut self.entered);
        entered.retain(|&(side, cell)| self.find(side, cell).0 != 0);
        self.entered = entered;
    }

    fn rehouse(&mut self, entities: &mut Entities, handle: Handle, cell: Option<Pos>) {
        let old = entities[handle].residence;
        if let Some(after) = old.after {
            entities[after].residence.before = old.before;
        }
        if let Some(before) = old.before {
            entities[before].residence.after = old.after;
        } else if let Some(cell) = old.cell {
            let number = self.number(cell.xy());
            self.first_resident[number as usize] = Handle::pack(old.after);
        }
        let after = cell.and_then(|cell| {
            let number = self.number(cell.xy());
            self.is_mixed[number as usize] = !self.holds_only(handle.owner(), number);
            let first = &mut self.first_resident[number as usize];
            Handle::unpack(std::mem::replace(first, Handle::pack(Some(handle))))
        });
        if let Some(after) = after {
            entities[after].residence.before = Some(handle);
        }
        let residence = &mut entities[handle].residence;
        (residence.cell, residence.before, residence.after) = (cell, None, after);
    }

    /// Visits the cells around `centre` that are not also around `except`.
    #[inline]
    fn each_around(&mut self, centre: Pos, except: Option<Pos>, visit: impl Fn(&mut Self, u32)) {
        let centre = IVec2::from(centre.xy());
        let (mut first, mut last) = (centre - 1, centre + 1);
        let mut shared = except.map(|cell| IVec2::from(cell.xy()));
        // One step across a border is the usual case, and leaves just the far row or column.
        if let Some(step) = shared.map(|cell| centre - cell)
            && step.abs().element_sum() == 1
        {
            (first, last, shared) =
                (first + step.max(IVec2::ZERO) * 2, last + step.min(IVec2::ZERO) * 2, None);
        }
        let (first, last) = (first.max(IVec2::ZERO), last.min(self.size - 1));
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                if shared.is_none_or(|cell| (cell - IVec2::new(x, y)).abs().max_element() > 1) {
                    visit(self, self.number((x, y)));
                }
            }
        }
    }

    /// The seat's watch on a cell, or 0, and the watch before it in the cell's list, or 0.
    #[inline]
    fn find(&self, seat: Seat, cell: u32) -> (usize, usize) {
        let (mut before, mut index) = (0, self.first_watch[cell as usize] as usize);
        while index != 0 && self.watches[index].seat != seat {
            (before, index) = (index, self.watches[index].next as usize);
        }
        (index, before)
    }

    #[inline]
    fn watch(&mut self, seat: Seat, cell: u32) {
        let (index, _) = self.find(seat, cell);
        if index != 0 {
            self.watches[index].count += 1;
            return;
        }
        if self.first_free_watch == 0 {
            self.first_free_watch = self.watches.len() as u32;
            self.watches.push(Watch::default());
        }
        if self.watched.len() <= seat.index() {
            self.watched.resize(seat.index() + 1, Vec::new());
        }
        let (index, watched) = (self.first_free_watch, &mut self.watched[seat.index()]);
        let next = std::mem::replace(&mut self.first_watch[cell as usize], index);
        let watch = Watch { seat, cell, count: 1, next, place: watched.len() as u32 };
        self.first_free_watch = std::mem::replace(&mut self.watches[index as usize], watch).next;
        watched.push(index);
        self.entered.push((seat, cell));
    }

    #[inline]
    fn unwatch(&mut self, seat: Seat, cell: u32) {
        let (index, before) = self.find(seat, cell);
        self.watches[index].count -= 1;
        let Watch { count: 0, next, place, .. } = self.watches[index] else { return };
        match before {
            0 => self.first_watch[cell as usize] = next,
            _ => self.watches[before].next = next,
        }
        self.watches[index].next = std::mem::replace(&mut self.first_free_watch, index as u32);
        let watched = &mut self.watched[seat.index()];
        watched.swap_remove(place as usize);
        if let Some(&moved) = watched.get(place as usize) {
            self.watches[moved as usize].place = place;
        }
    }
}
