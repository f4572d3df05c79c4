//! All that one seat knows, from its observations.

use orebit_abi::legal::{EntityState, Ground, Surroundings};
use orebit_abi::{
    Abilities, EntityId, EntityRecord, KindId, Observation, Pos, Rules, Seat, Terrain, Tile,
    ValueId,
};

use crate::pixels::{self, CHANNELS, ON, OUTSIDE, Pixel, SIGHT};

/// The sizes that a trainer chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// How many robots take orders.
    pub slots: usize,
    /// How many tiles a window reaches from its robot.
    pub radius: usize,
}

impl Shape {
    /// A window's side, in tiles.
    pub fn side(self) -> usize {
        2 * self.radius + 1
    }

    /// The bytes in a window.
    pub fn window_bytes(self) -> usize {
        self.side() * self.side() * CHANNELS.len()
    }
}

/// An entity in sight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen {
    pub record: EntityRecord,
    pub abilities: Abilities,
    /// As bits `1 << row`.
    pub statuses: u32,
}

/// A seat's remembered map, what it sees now, and which of its robots has which slot.
#[derive(Debug)]
pub struct View {
    pub(crate) rules: Rules,
    pub(crate) seat: Seat,
    pub(crate) shape: Shape,
    /// The tick being decided.
    pub(crate) tick: u64,
    pub(crate) bank: i64,
    pub(crate) score: i64,
    pub(crate) rival_score: i64,
    pub(crate) values: Vec<i64>,
    /// The seat's own come first.
    pub(crate) entities: Vec<Seen>,
    pub(crate) own: usize,
    /// Each slot's robot, as its place among the entities.
    slots: Vec<Option<usize>>,
    counts: Vec<u32>,
    /// By rows. A tile never seen passes for bare floor.
    tiles: Vec<Tile>,
    pixels: Vec<Pixel>,
    /// The solid entity on each tile, counted from 1.
    occupants: Vec<u32>,
    /// In order.
    cells_in_sight: Vec<[u32; 2]>,
}

impl View {
    /// A view that has been shown nothing.
    pub fn new(rules: &Rules, seat: Seat, shape: Shape) -> Self {
        let area = rules.width as usize * rules.height as usize;
        Self {
            rules: rules.clone(),
            seat,
            shape,
            tick: 0,
            bank: 0,
            score: 0,
            rival_score: 0,
            values: Vec::new(),
            entities: Vec::new(),
            own: 0,
            slots: vec![None; shape.slots],
            counts: vec![0; rules.kinds.len()],
            tiles: vec![Tile::FLOOR; area],
            pixels: vec![Pixel::default(); area],
            occupants: vec![0; area],
            cells_in_sight: Vec::new(),
        }
    }

    /// Takes in the seat's next observation.
    pub fn update(&mut self, seen: &Observation<'_>) {
        self.tick = seen.header.tick;
        let own = seen.players.iter().find(|player| player.seat == self.seat);
        (self.bank, self.score) = own.map_or((0, 0), |own| (own.bank, own.score));
        let rivals = seen.players.iter().filter(|it| !self.rules.are_allies(self.seat, it.seat));
        self.rival_score = rivals.map(|rival| rival.score).max().unwrap_or(0);
        self.values.clear();
        for (spec, id) in self.rules.values.iter().zip((0..=u8::MAX).map(ValueId)) {
            self.values.push(seen.value(if spec.per_seat { self.seat } else { Seat::LEVEL }, id));
        }
        for record in seen.tiles {
            if let Some(index) = self.index(record.at) {
                self.tiles[index] = record.tile;
                pixels::paint_tile(&mut self.pixels[index], record.tile);
            }
        }
        self.fill_slots(&seen.entities[..seen.header.own as usize]);
        self.take_in_entities(seen);
        self.mark_sight();
    }

    /// A robot keeps its slot for life. The slot then stays empty for a tick, so that a trainer can
    /// tell one robot's story from the next's.
    fn fill_slots(&mut self, own: &[EntityRecord]) {
        let mut newcomers = own.iter().enumerate().filter(|(_, record)| {
            self.rules.kinds[usize::from(record.kind.0)].points > 0
                && !self
                    .slots
                    .iter()
                    .flatten()
                    .any(|&old| self.entities[old].record.id == record.id)
        });
        let next = |slot: &Option<usize>| match slot {
            Some(old) => own.iter().position(|record| record.id == self.entities[*old].record.id),
            None => newcomers.next().map(|(place, _)| place),
        };
        self.slots = self.slots.iter().map(next).collect();
    }

    fn take_in_entities(&mut self, seen: &Observation<'_>) {
        while let Some(old) = self.entities.pop() {
            if let Some(index) = self.index(old.record.at) {
                self.occupants[index] = 0;
                pixels::clear_entities(&mut self.pixels[index]);
            }
        }
        self.own = seen.header.own as usize;
        self.counts.fill(0);
        for &record in seen.entities {
            let kind = &self.rules.kinds[usize::from(record.kind.0)];
            let held = seen.statuses_of(record.id).iter().map(|held| held.status);
            let abilities = self.rules.abilities(kind, held.clone());
            let statuses = held.fold(0, |bits, it| bits | 1_u32.unbounded_shl(it.0.into()));
            self.entities.push(Seen { record, abilities, statuses });
            self.counts[usize::from(record.kind.0)] += u32::from(record.owner == self.seat);
            let Some(index) = self.index(record.at) else { continue };
            pixels::paint_entity(&mut self.pixels[index], &record, &self.rules, self.seat);
            if kind.solid {
                self.occupants[index] = self.entities.len() as u32;
            }
        }
    }

    /// Each of the team's entities that sees, sees its own cell and the eight round it.
    fn mark_sight(&mut self) {
        let Rules { cell, width, height, .. } = self.rules;
        let near = |at: i16, side: u32| {
            let own = at as u32 / cell;
            own.saturating_sub(1)..(own + 2).min(side.div_ceil(cell))
        };
        let mut cells = Vec::with_capacity(2 * self.cells_in_sight.len());
        for EntityRecord { at, owner, kind, .. } in self.entities.iter().map(|it| it.record) {
            if self.rules.kinds[usize::from(kind.0)].sees && self.rules.are_allies(self.seat, owner)
            {
                near(at.y, height).for_each(|y| cells.extend(near(at.x, width).map(|x| [x, y])));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        let old = std::mem::replace(&mut self.cells_in_sight, cells);
        for (these, others, value) in
            [(&old, &self.cells_in_sight, 0), (&self.cells_in_sight, &old, ON)]
        {
            for &[x, y] in these.iter().filter(|it| others.binary_search(it).is_err()) {
                for row in (y * cell..height.min((y + 1) * cell)).map(|row| row * width) {
                    let tiles =
                        (row + x * cell) as usize..(row + width.min((x + 1) * cell)) as usize;
                    self.pixels[tiles].iter_mut().for_each(|pixel| pixel[SIGHT] = value);
                }
            }
        }
    }

    #[inline]
    fn index(&self, at: Pos) -> Option<usize> {
        let (x, y) = (at.x as u32, at.y as u32);
        (x < self.rules.width && y < self.rules.height).then(|| (y * self.rules.width + x) as usize)
    }

    #[inline]
    pub(crate) fn robot(&self, slot: usize) -> Option<&Seen> {
        self.slots[slot].map(|place| &self.entities[place])
    }

    /// The slot of one of the seat's robots.
    pub fn slot_of(&self, id: EntityId) -> Option<usize> {
        (0..self.slots.len()).find(|&slot| self.robot(slot).is_some_and(|it| it.record.id == id))
    }

    /// Whether a slot has a robot.
    pub fn is_filled(&self, slot: usize) -> bool {
        self.slots[slot].is_some()
    }

    /// The seat's score.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The remembered map, by rows.
    pub fn map(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Writes the square of the map round a slot's robot, or zeros if it has none.
    pub fn write_window(&self, slot: usize, out: &mut [u8]) {
        let Some(robot) = self.robot(slot) else { return out.fill(0) };
        let (radius, side) = (self.shape.radius as i32, self.shape.side());
        let (x, y) = robot.record.at.xy();
        let (left, right) = ((x - radius).max(0), (x + radius + 1).min(self.rules.width as i32));
        let inside = (left - (x - radius)) as usize..(right - (x - radius)) as usize;
        for (row, y) in out.as_chunks_mut().0.chunks_mut(side).zip(y - radius..) {
            let Some(first) = self.index(Pos::new(left, y)) else {
                row.fill(OUTSIDE);
                continue;
            };
            row[..inside.start].fill(OUTSIDE);
            row[inside.clone()].copy_from_slice(&self.pixels[first..][..inside.len()]);
            row[inside.end..].fill(OUTSIDE);
        }
    }

    /// An entity as the checks read it, as the tick begins.
    #[inline]
    pub(crate) fn state(&self, &Seen { record, abilities, .. }: &Seen) -> EntityState<'_> {
        EntityState {
            id: record.id,
            owner: record.owner,
            kind: &self.rules.kinds[usize::from(record.kind.0)],
            abilities,
            is_home: record.is_home(),
            at: record.at,
            start: record.at,
            cargo: record.cargo,
            received: 0,
            points: abilities.points(),
            attacked: false,
            newborn: false,
        }
    }

    /// The entities in sight that are not the team's.
    pub(crate) fn strangers(&self) -> impl Iterator<Item = &Seen> {
        let others = self.entities[self.own..].iter();
        others.filter(|other| !self.rules.are_allies(self.seat, other.record.owner))
    }
}

impl Surroundings for View {
    #[inline]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    fn tile(&self, at: Pos) -> Option<Tile> {
        self.index(at).map(|index| self.tiles[index])
    }

    #[inline]
    fn ground(&self, at: Pos) -> Ground {
        match self.index(at).filter(|&index| self.tiles[index].terrain() == Terrain::Floor) {
            None => Ground::Blocked,
            Some(index) if self.occupants[index] == 0 => Ground::Free,
            Some(_) => Ground::Occupied,
        }
    }

    #[inline]
    fn occupant(&self, at: Pos) -> Option<EntityState<'_>> {
        let place = self.occupants[self.index(at)?].checked_sub(1)?;
        Some(self.state(&self.entities[place as usize]))
    }

    fn has_spaced_entity(&self, at: Pos, steps: u32) -> bool {
        let mut all = self.entities.iter().map(|entity| self.state(entity));
        all.any(|it| it.kind.spacing > 0 && it.kind.solid && it.at.distance(at) <= steps)
    }

    fn bank(&self, _: Seat) -> i64 {
        self.bank
    }

    fn count(&self, _: Seat, kind: KindId) -> u32 {
        self.counts[usize::from(kind.0)]
    }

    fn fleet(&self, _: Seat) -> u32 {
        let counts = self.rules.kinds.iter().zip(&self.counts);
        counts.filter_map(|(kind, count)| kind.unit.then_some(count)).sum()
    }

    fn has_capacity(&self, _: Seat) -> bool {
        (self.entities.len() as u32) < self.rules.max_entities
    }
}
