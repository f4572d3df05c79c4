//! The map as an export has told it so far, so that only changes are told again.

use orebit_core::World;
use orebit_core::abi::{self, Event, EventKind, Pos, TileRecord};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::view::Viewpoint;

#[derive(Serialize)]
pub(super) struct Tile {
    x: i16,
    y: i16,
    terrain: &'static str,
    hardness: u8,
    ore: u32,
    tag: u16,
}

pub(super) struct KnownMap {
    width: usize,
    /// By rows, with `None` for what has never been seen.
    tiles: Vec<Option<abi::Tile>>,
}

impl KnownMap {
    pub fn start(world: &World, viewpoint: &Viewpoint) -> Self {
        let (width, height) = world.size().into();
        let mut map = Self { width: width as usize, tiles: vec![None; (width * height) as usize] };
        let enter = |record| {
            map.enter(record);
        };
        match viewpoint.tiles() {
            Some(seen) => seen.iter().copied().for_each(enter),
            None => {
                tiles_in(world, Pos::new(0, 0), Pos::new(width - 1, height - 1)).for_each(enter)
            }
        }
        map
    }

    /// Takes in the latest tick, and gives the tiles that are new or have changed.
    pub fn update(&mut self, world: &World, viewpoint: &Viewpoint) -> Vec<Tile> {
        let enter = |record| self.enter(record);
        match viewpoint.tiles() {
            Some(seen) => seen.iter().copied().filter_map(enter).collect(),
            None => {
                let areas = world.events().iter().filter_map(area_touched);
                let touched = areas.flat_map(|(first, last)| tiles_in(world, first, last));
                touched.filter_map(enter).collect()
            }
        }
    }

    fn enter(&mut self, TileRecord { at, tile }: TileRecord) -> Option<Tile> {
        let old = self.tiles[at.y as usize * self.width + at.x as usize].replace(tile);
        let abi::Tile { hardness, ore, tag, .. } = tile;
        let terrain = tile.terrain().name();
        (old != Some(tile)).then_some(Tile { x: at.x, y: at.y, terrain, hardness, ore, tag })
    }

    pub fn layers(&self) -> Layers<'_> {
        Layers(self)
    }
}

/// The corners of the tiles that an event may have changed. The core lists changed tiles only where
/// a player sees them.
fn area_touched(event: &Event) -> Option<(Pos, Pos)> {
    match event.kind()? {
        EventKind::TilesSet => Some((event.at, event.place)),
        EventKind::Mined => Some((event.place, event.place)),
        EventKind::Died | EventKind::KindChanged => Some((event.at, event.at)),
        _ => None,
    }
}

fn tiles_in(world: &World, first: Pos, last: Pos) -> impl Iterator<Item = TileRecord> {
    let places =
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Pos { x, y }));
    places.filter_map(|at| Some(TileRecord { at, tile: world.tile(at.xy().into())? }))
}

/// The map as a grid for each field of a tile.
pub(super) struct Layers<'a>(&'a KnownMap);

impl Serialize for Layers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let map = self.0;
        let mut layers = serializer.serialize_struct("Map", 6)?;
        layers.serialize_field("width", &map.width)?;
        layers.serialize_field("height", &(map.tiles.len() / map.width))?;
        layers.serialize_field("terrain", &Layer(map, |tile| tile.terrain().name()))?;
        layers.serialize_field("hardness", &Layer(map, |tile| tile.hardness))?;
        layers.serialize_field("ore", &Layer(map, |tile| tile.ore))?;
        layers.serialize_field("tag", &Layer(map, |tile| tile.tag))?;
        layers.end()
    }
}

/// One field of every tile. It is made a row at a time, since a map can have 16 million.
struct Layer<'a, T>(&'a KnownMap, fn(abi::Tile) -> T);

impl<T: Serialize> Serialize for Layer<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(map, field) = self;
        let rows = map.tiles.chunks(map.width);
        serializer.collect_seq(rows.map(|row| Vec::from_iter(row.iter().map(|it| it.map(field)))))
    }
}
