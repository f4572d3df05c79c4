//! The part of the world that the server has shown a client, kept up by deltas.

use std::collections::BTreeMap;

use orebit_core::IVec2;
use orebit_core::abi::{
    EntityId, EntityRecord, Pos, Rules, Seat, StatusRecord, Terrain, Tile, ValueId, ValueRecord,
};

use crate::error::{ProtocolError, require};
use crate::wire::{self, Change};

/// Cells as a host keeps them from one client to the next.
type Ground = Vec<(wire::Place, Vec<wire::Tile>)>;

#[derive(Debug)]
struct Cell {
    /// Row by row. A cell at the map's edge can be narrower or shorter than the others.
    tiles: Vec<Tile>,
    seen: bool,
}

#[derive(Debug)]
pub(super) struct View {
    map: IVec2,
    side: i32,
    kinds: usize,
    status_rows: usize,
    value_rows: usize,
    max_players: u32,
    max_entities: usize,
    cells: BTreeMap<Pos, Cell>,
    pub entities: BTreeMap<EntityId, EntityRecord>,
    /// Of those entities.
    pub statuses: BTreeMap<EntityId, Vec<StatusRecord>>,
    /// Only those that are not 0.
    pub values: BTreeMap<(Seat, ValueId), ValueRecord>,
}

impl View {
    pub fn new(rules: &Rules) -> Self {
        Self {
            map: IVec2::new(rules.width as i32, rules.height as i32),
            side: rules.cell as i32,
            kinds: rules.kinds.len(),
            status_rows: rules.statuses.len(),
            value_rows: rules.values.len(),
            max_players: rules.max_players,
            max_entities: rules.max_entities as usize,
            cells: BTreeMap::new(),
            entities: BTreeMap::new(),
            statuses: BTreeMap::new(),
            values: BTreeMap::new(),
        }
    }

    fn is_on_map(&self, at: IVec2) -> bool {
        at.cmpge(IVec2::ZERO).all() && at.cmplt(self.map).all()
    }

    fn size_of(&self, cell: IVec2) -> IVec2 {
        (self.map - cell * self.side).min(IVec2::splat(self.side))
    }

    /// A tile's cell, and its place in that.
    fn locate(&self, at: IVec2) -> Option<(Pos, usize)> {
        let cell = at / self.side;
        let inside = at % self.side;
        let index = || (inside.y * self.size_of(cell).x + inside.x) as usize;
        self.is_on_map(at).then(|| (Pos::new(cell.x, cell.y), index()))
    }

    /// The tile as it was last seen, and whether it is in sight now.
    pub fn tile(&self, at: IVec2) -> Option<(Tile, bool)> {
        let (cell, index) = self.locate(at)?;
        self.cells.get(&cell).map(|cell| (cell.tiles[index], cell.seen))
    }

    /// Keeps only the memory of the tiles, since a new connection starts from nothing.
    pub fn forget_sight(&mut self) {
        self.cells.values_mut().for_each(|cell| cell.seen = false);
        self.entities.clear();
        self.statuses.clear();
        self.values.clear();
    }

    pub fn encode_ground(&self) -> Vec<u8> {
        let cells = self
            .cells
            .iter()
            .map(|(&at, cell)| (at.into(), cell.tiles.iter().map(|&tile| tile.into()).collect()));
        postcard::to_extend(&Ground::from_iter(cells), Vec::new()).expect("every list has a length")
    }

    pub fn recall_ground(&mut self, bytes: &[u8]) -> Result<(), ProtocolError> {
        let ground = postcard::from_bytes::<Ground>(bytes);
        for (place, tiles) in ground.or(Err(ProtocolError::Malformed("it cannot be decoded")))? {
            let tiles = self.read_cell(place, &tiles)?;
            self.cells.entry(place.into()).or_insert(Cell { tiles, seen: false });
        }
        Ok(())
    }

    fn read_cell(
        &self,
        place: wire::Place,
        tiles: &[wire::Tile],
    ) -> Result<Vec<Tile>, ProtocolError> {
        let cell = IVec2::from(Pos::from(place).xy());
        let fits = self.is_on_map(cell * self.side)
            && self.size_of(cell).element_product() as usize == tiles.len();
        require(fits, "a cell does not fit the map")?;
        tiles.iter().map(read_tile).collect()
    }

    pub fn update_ground(&mut self, view: &wire::View) -> Result<(), ProtocolError> {
        for &place in &view.left {
            let cell = self.cells.get_mut(&place.into()).filter(|cell| cell.seen);
            cell.ok_or(ProtocolError::Malformed("a cell leaves that was not in view"))?.seen =
                false;
        }
        for (place, tiles) in &view.entered {
            let tiles = self.read_cell(*place, tiles)?;
            let old = self.cells.insert((*place).into(), Cell { tiles, seen: true });
            require(old.is_none_or(|old| !old.seen), "a cell enters that was in view")?;
        }
        for (place, tile) in &view.tiles {
            let slot = self.locate(Pos::from(*place).xy().into()).and_then(|(cell, index)| {
                self.cells.get_mut(&cell).filter(|cell| cell.seen)?.tiles.get_mut(index)
            });
            *slot.ok_or(ProtocolError::Malformed("a tile changes out of view"))? = read_tile(tile)?;
        }
        Ok(())
    }

    /// Replaces all of an entity's statuses.
    pub fn set_statuses(
        &mut self,
        id: EntityId,
        statuses: &[wire::Status],
    ) -> Result<(), ProtocolError> {
        require(self.entities.contains_key(&id), "an entity changes that is not in view")?;
        let fits = statuses.is_sorted_by(|a, b| a.0 < b.0)
            && statuses.iter().all(|status| usize::from(status.0) < self.status_rows);
        require(fits, "a status breaks the rules")?;
        self.statuses.insert(id, statuses.iter().map(|status| status.on(id)).collect());
        Ok(())
    }

    pub fn set_value(&mut self, record: ValueRecord) -> Result<(), ProtocolError> {
        let ValueRecord { seat, id, value, .. } = record;
        let fits = usize::from(id.0) < self.value_rows && u32::from(seat.0) <= self.max_players;
        require(fits, "a value breaks the rules")?;
        match value {
            0 => self.values.remove(&(seat, id)),
            _ => self.values.insert((seat, id), record),
        };
        Ok(())
    }

    /// Gives the entity's id, and its record before the change.
    pub fn change(
        &mut self,
        change: Change,
    ) -> Result<(EntityId, Option<EntityRecord>), ProtocolError> {
        let known = |id: wire::Id| {
            let found = self.entities.get(&id.into()).copied();
            found.ok_or(ProtocolError::Malformed("an entity changes that is not in view"))
        };
        let new = match change {
            Change::Whole(entity) => entity.into(),
            Change::Moved(id, at) => EntityRecord { at: at.into(), ..known(id)? },
            Change::Changed { id, at, health, cargo } => {
                EntityRecord { at: at.into(), health, cargo, ..known(id)? }
            }
            Change::Gone(id) => {
                let id = known(id)?.id;
                self.statuses.remove(&id);
                return Ok((id, self.entities.remove(&id)));
            }
        };
        let fits = self.is_on_map(new.at.xy().into()) && usize::from(new.kind.0) < self.kinds;
        // For a moment, a tick's newcomers stand beside those that they replace.
        require(
            fits && self.entities.len() <= 2 * self.max_entities,
            "an entity breaks the rules",
        )?;
        Ok((new.id, self.entities.insert(new.id, new)))
    }
}

fn read_tile(&tile: &wire::Tile) -> Result<Tile, ProtocolError> {
    require(Terrain::from_code(tile.0).is_some(), "a tile has an unknown terrain")?;
    Ok(tile.into())
}
