//! The map: one array for each field of a tile.

use std::ops::Range;

use orebit_abi::{Pos, Terrain, Tile};

use super::entities::Handle;
use super::hash::{self, Part};

/// Bare floor is all zeros, so the system need not hand over the pages of an untouched area.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: usize,
    height: usize,
    terrain: Vec<u8>,
    hardness: Vec<u8>,
    tag: Vec<u16>,
    ore: Vec<u32>,
    /// The solid entity on each tile. Derived from the entities.
    occupant: Vec<u32>,
    hash: u64,
}

impl Grid {
    pub fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width as usize, height as usize);
        let area = width * height;
        Self {
            width,
            height,
            terrain: vec![0; area],
            hardness: vec![0; area],
            tag: vec![0; area],
            ore: vec![0; area],
            occupant: vec![0; area],
            hash: 0,
        }
    }

    pub fn area(&self) -> usize {
        self.terrain.len()
    }

    /// A tile's place in the arrays, if it is on the map.
    #[inline]
    pub fn index(&self, at: Pos) -> Option<usize> {
        let (x, y) = (usize::from(at.x as u16), usize::from(at.y as u16));
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    pub fn place(&self, index: usize) -> Pos {
        Pos::new((index % self.width) as i32, (index / self.width) as i32)
    }

    /// The indices of each row of a rectangle, if it is not empty and lies on the map.
    pub fn rows(&self, at: Pos, size: Pos) -> Option<impl Iterator<Item = Range<usize>> + use<>> {
        let ((x, y), (width, height)) = (at.xy(), size.xy());
        let first = self.index(at).filter(|_| width > 0 && height > 0)?;
        let last = self.index(Pos::new(x + width - 1, y + height - 1))?;
        Some((first..=last).step_by(self.width).map(move |start| start..start + width as usize))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Tile {
        Tile {
            terrain: self.terrain[index],
            hardness: self.hardness[index],
            tag: self.tag[index],
            ore: self.ore[index],
        }
    }

    /// The index of the floor tile at `at`, if there is one.
    #[inline]
    pub fn floor(&self, at: Pos) -> Option<usize> {
        self.index(at).filter(|&index| self.terrain[index] == Terrain::Floor as u8)
    }

    #[inline]
    pub fn set(&mut self, index: usize, tile: Tile) {
        let old = tile_hash(index, self.get(index));
        self.hash = self.hash.wrapping_sub(old).wrapping_add(tile_hash(index, tile));
        self.terrain[index] = tile.terrain;
        self.hardness[index] = tile.hardness;
        self.tag[index] = tile.tag;
        self.ore[index] = tile.ore;
    }

    #[inline]
    pub fn occupant(&self, index: usize) -> Option<Handle> {
        Handle::unpack(self.occupant[index])
    }

    #[inline]
    pub fn occupant_at(&self, at: Pos) -> Option<Handle> {
        self.occupant(self.index(at)?)
    }

    /// The solid entities within so many steps of a tile of the map.
    pub fn occupants_near(&self, at: Pos, steps: usize) -> impl Iterator<Item = Handle> {
        let (x, y) = (at.x as usize, at.y as usize);
        let rows = y.saturating_sub(steps)..self.height.min(y + steps + 1);
        let tiles = rows.flat_map(move |row| {
            let reach = steps - row.abs_diff(y);
            &self.occupant[row * self.width..]
                [x.saturating_sub(reach)..self.width.min(x + reach + 1)]
        });
        tiles.filter_map(|&occupant| Handle::unpack(occupant))
    }

    #[inline]
    pub fn set_occupant(&mut self, index: usize, occupant: Option<Handle>) {
        self.occupant[index] = Handle::pack(occupant);
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn hash_from_scratch(&self) -> u64 {
        hash::sum((0..self.area()).map(|index| tile_hash(index, self.get(index))))
    }
}

#[inline]
fn tile_hash(index: usize, tile: Tile) -> u64 {
    hash::of_record(Part::Tile, [index as u64, bytemuck::cast(tile)])
}

#[cfg(feature = "store")]
pub(crate) use frozen::FrozenTiles;

/// Copies of a map that share the pages in which they agree.
#[cfg(feature = "store")]
mod frozen {
    use std::sync::Arc;

    use super::Grid;

    const PAGE_TILES: usize = 4096;

    type Pages<T> = Arc<[Arc<[T]>]>;

    #[derive(Clone)]
    pub(crate) struct FrozenTiles {
        terrain: Pages<u8>,
        hardness: Pages<u8>,
        tag: Pages<u16>,
        ore: Pages<u32>,
        hash: u64,
    }

    fn share<T: Copy + PartialEq>(field: &[T], earlier: Option<&Pages<T>>) -> Pages<T> {
        let page = |(index, page): (usize, &[T])| {
            let same = earlier.and_then(|pages| pages.get(index)).filter(|old| ***old == *page);
            same.map_or_else(|| page.into(), Arc::clone)
        };
        field.chunks(PAGE_TILES).enumerate().map(page).collect()
    }

    fn fill<T: Copy>(field: &mut [T], pages: &Pages<T>) {
        field.chunks_mut(PAGE_TILES).zip(&**pages).for_each(|(to, page)| to.copy_from_slice(page));
    }

    impl Grid {
        /// `earlier` is of a map of the same size.
        pub fn freeze(&self, earlier: Option<&FrozenTiles>) -> FrozenTiles {
            match earlier {
                Some(earlier) if earlier.hash == self.hash => earlier.clone(),
                _ => FrozenTiles {
                    terrain: share(&self.terrain, earlier.map(|tiles| &tiles.terrain)),
                    hardness: share(&self.hardness, earlier.map(|tiles| &tiles.hardness)),
                    tag: share(&self.tag, earlier.map(|tiles| &tiles.tag)),
                    ore: share(&self.ore, earlier.map(|tiles| &tiles.ore)),
                    hash: self.hash,
                },
            }
        }

        /// Takes on the tiles of a map of the same size.
        pub fn thaw(&mut self, tiles: &FrozenTiles) {
            fill(&mut self.terrain, &tiles.terrain);
            fill(&mut self.hardness, &tiles.hardness);
            fill(&mut self.tag, &tiles.tag);
            fill(&mut self.ore, &tiles.ore);
            self.hash = tiles.hash;
        }
    }
}
