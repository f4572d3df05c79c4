//! Cover: terrain that hides entities within the cells that a player sees.

use orebit_abi::{EntityId, Pos, Seat, is_line_clear};

use super::World;

/// Which entities of other sides each side sees, in order. It is empty unless there is cover.
///
/// Like the rest of sight it is worked out as a tick ends, so digging through cover in an `atomic`
/// that fails has scouted nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Spotted {
    now: Vec<(Seat, EntityId)>,
    /// As the latest tick began.
    before: Vec<(Seat, EntityId)>,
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
            self.spotted.now.binary_search(&(self.sight.side_of(seat), entity)).is_ok()
        } else {
            self.sight.sees(seat, at)
        }
    }

    /// In a world with cover: whether a player saw another side's entity as the latest tick began.
    pub(crate) fn had_in_sight(&self, seat: Seat, entity: EntityId) -> bool {
        self.spotted.before.binary_search(&(self.sight.side_of(seat), entity)).is_ok()
    }

    /// Whether a player would see an entity that stood on a tile of the map.
    #[inline]
    pub(crate) fn can_spot(&self, seat: Seat, at: Pos) -> bool {
        self.sight.sees(seat, at) && !self.is_covered(self.sight.side_of(seat), at)
    }

    /// Whether cover hides a tile from each of a side's entities that see its cell.
    #[inline]
    pub(crate) fn is_covered(&self, side: Seat, at: Pos) -> bool {
        self.has_cover() && !self.has_line_to(self.lookouts(side, self.sight.cell_of(at)), at)
    }

    /// Where those of a side's entities stand that see a cell.
    fn lookouts(&self, side: Seat, cell: u32) -> impl Iterator<Item = Pos> {
        let cells = self.sight.cells_around(cell);
        let near = cells.flat_map(|cell| self.sight.residents(&self.entities, cell));
        near.filter(move |&handle| {
            self.entities[handle].residence.sees && self.sight.side_of(handle.owner()) == side
        })
        .map(|handle| self.entities.record(handle).at)
    }

    fn has_line_to(&self, mut lookouts: impl Iterator<Item = Pos>, to: Pos) -> bool {
        let blocks = |at| {
            let tile = self.grid.index(at).map(|index| self.grid.get(index));
            tile.is_some_and(|tile| tile.terrain().bit() & self.rules.blocks_sight != 0)
        };
        lookouts.any(|from| is_line_clear(from, to, blocks))
    }

    /// Works out who sees whom, once the cells' sight is up to date.
    pub(super) fn spot(&mut self) {
        if !self.has_cover() {
            return;
        }
        let mut spotted = std::mem::take(&mut self.spotted.before);
        spotted.clear();
        let mut lookouts = Vec::new();
        for (side, cell) in self.sight.all_watches() {
            lookouts.clear();
            let residents = self.sight.residents(&self.entities, cell);
            for handle in residents.filter(|it| self.sight.side_of(it.owner()) != side) {
                if lookouts.is_empty() {
                    lookouts.extend(self.lookouts(side, cell));
                }
                let entity = self.entities.record(handle);
                if self.has_line_to(lookouts.iter().copied(), entity.at) {
                    spotted.push((side, entity.id));
                }
            }
        }
        spotted.sort_unstable();
        self.spotted.before = std::mem::replace(&mut self.spotted.now, spotted);
    }
}
