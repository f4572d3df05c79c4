//! Cover: terrain that hides entities within the cells that a player sees.

use orebit_abi::{EntityId, Pos, Rules, Seat, is_line_clear};

use super::World;

const SIDE: usize = Rules::MAX_CELL_WITH_COVER as usize;

/// Some of one cell's tiles: a row of bits for each row of tiles.
type TileSet = [u16; SIDE];

/// Who sees whom. It is empty unless there is cover.
///
/// Like the rest of sight it is worked out as a tick ends, so digging through cover in an `atomic`
/// that fails has scouted nothing. It goes by tile, since any number of entities can share one.
#[derive(Clone, Debug, Default)]
pub(super) struct Spotted {
    now: Sightings,
    /// As the latest tick began.
    before: Sightings,
    /// Each tile from which a side looks, after its side and cell, in order.
    lookouts: Vec<(Seat, u32, Pos)>,
}

#[derive(Clone, Debug, Default)]
struct Sightings {
    /// Where each entity in a watched cell stood, in order.
    places: Vec<(EntityId, Pos)>,
    /// The tiles on which a side saw anybody, by side and cell, in order.
    tiles: Vec<((Seat, u32), TileSet)>,
}

impl World {
    #[inline]
    pub(crate) fn has_cover(&self) -> bool {
        self.rules.blocks_sight != 0
    }

    /// Whether a player saw another side's entity as the latest tick ended. It stood at `at` then.
    #[inline]
    pub(crate) fn has_in_sight(&self, seat: Seat, entity: EntityId, at: Pos) -> bool {
        if self.has_cover() {
            self.is_among(&self.spotted.now, seat, entity)
        } else {
            self.sight.sees(seat, at)
        }
    }

    /// In a world with cover: whether a player saw another side's entity as the latest tick began.
    pub(crate) fn had_in_sight(&self, seat: Seat, entity: EntityId) -> bool {
        self.is_among(&self.spotted.before, seat, entity)
    }

    #[inline(never)]
    fn is_among(&self, sightings: &Sightings, seat: Seat, entity: EntityId) -> bool {
        let Some(&at) = look_up(&sightings.places, entity) else { return false };
        let (row, bit) = self.place_in_cell(at);
        let watch = (self.sight.side_of(seat), self.sight.cell_of(at));
        look_up(&sightings.tiles, watch).is_some_and(|tiles| tiles[row] & bit != 0)
    }

    /// A tile's row and bit in a [`TileSet`].
    fn place_in_cell(&self, at: Pos) -> (usize, u16) {
        let side = self.rules.cell as i16;
        ((at.y % side) as usize, 1 << (at.x % side))
    }

    /// Whether a player would see an entity that stood on a tile of the map.
    #[inline]
    pub(crate) fn can_spot(&self, seat: Seat, at: Pos) -> bool {
        self.sight.sees(seat, at) && !self.is_covered(self.sight.side_of(seat), at)
    }

    /// Whether cover hides a tile from each of a side's entities that see its cell.
    #[inline]
    pub(crate) fn is_covered(&self, side: Seat, at: Pos) -> bool {
        self.has_cover() && !self.has_line_to(side, at)
    }

    #[inline(never)]
    fn has_line_to(&self, side: Seat, to: Pos) -> bool {
        let blocks = |at| {
            let tile = self.grid.index(at).map(|index| self.grid.get(index));
            tile.is_some_and(|tile| tile.terrain().bit() & self.rules.blocks_sight != 0)
        };
        let lookouts = &self.spotted.lookouts;
        self.sight.cells_around(self.sight.cell_of(to)).any(|cell| {
            let first = lookouts.partition_point(|it| (it.0, it.1) < (side, cell));
            let mut here = lookouts[first..].iter().take_while(|it| (it.0, it.1) == (side, cell));
            here.any(|&(.., from)| is_line_clear(from, to, blocks))
        })
    }

    /// Works out who sees whom, once the cells' sight is up to date.
    pub(super) fn spot(&mut self) {
        if !self.has_cover() {
            return;
        }
        let mut found = std::mem::take(&mut self.spotted.before);
        found.places.clear();
        found.tiles.clear();
        let occupied = self.survey(&mut found.places);
        for in_cell in occupied.chunk_by(|one, other| one.0 == other.0) {
            let cell = in_cell[0].0;
            for side in self.sight.watchers(cell) {
                let mut tiles = TileSet::default();
                for &(_, at) in in_cell.iter().filter(|&&(_, at)| self.has_line_to(side, at)) {
                    let (row, bit) = self.place_in_cell(at);
                    tiles[row] |= bit;
                }
                found.tiles.push(((side, cell), tiles));
            }
        }
        found.places.sort_unstable();
        found.tiles.sort_unstable_by_key(|&(watch, _)| watch);
        self.spotted.before = std::mem::replace(&mut self.spotted.now, found);
    }

    /// Lists the lookouts, and the place of each entity in a watched cell. Gives each tile that one
    /// stands on, after its cell, in order.
    fn survey(&mut self, places: &mut Vec<(EntityId, Pos)>) -> Vec<(u32, Pos)> {
        let mut occupied = Vec::new();
        let lookouts = &mut self.spotted.lookouts;
        lookouts.clear();
        for cell in self.sight.watched_cells() {
            for handle in self.sight.residents(&self.entities, cell) {
                let entity = self.entities.record(handle);
                places.push((entity.id, entity.at));
                occupied.push((cell, entity.at));
                if self.entities[handle].residence.sees {
                    lookouts.push((self.sight.side_of(entity.owner), cell, entity.at));
                }
            }
        }
        lookouts.sort_unstable();
        lookouts.dedup();
        occupied.sort_unstable();
        occupied.dedup();
        occupied
    }
}

fn look_up<K: Ord + Copy, V>(sorted: &[(K, V)], key: K) -> Option<&V> {
    sorted.binary_search_by_key(&key, |it| it.0).ok().map(|place| &sorted[place].1)
}
