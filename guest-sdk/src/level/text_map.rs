//! Maps drawn as text.

use std::collections::BTreeMap;
use std::fmt;

use glam::{IVec2, ivec2};
use orebit_abi::{KindId, Seat, Tile};

use super::World;

/// The longest side of any map.
const MAX_SIDE: usize = 4096;

/// What each symbol of a [`TextMap`] stands for: a tile, and perhaps an entity on it.
///
/// The default knows `.` floor, `#` wall, `%` rock of hardness 2, `*` the same rock with 400 ore,
/// and `$` floor with 400 ore. Any of them can be given another meaning.
#[derive(Clone, Debug)]
#[must_use]
pub struct Legend(BTreeMap<char, Meaning>);

#[derive(Clone, Copy, Debug, Default)]
struct Meaning {
    tile: Tile,
    entity: Option<(KindId, Seat, bool)>,
}

impl Default for Legend {
    fn default() -> Self {
        Self::empty()
            .tile('.', Tile::FLOOR)
            .tile('#', Tile::WALL)
            .tile('%', Tile::rock(2))
            .tile('*', Tile::rock(2).with_ore(400))
            .tile('$', Tile::FLOOR.with_ore(400))
    }
}

impl Legend {
    /// A legend that knows no symbol.
    pub fn empty() -> Self {
        Self(BTreeMap::new())
    }

    /// Makes `symbol` a tile.
    pub fn tile(mut self, symbol: char, tile: Tile) -> Self {
        self.0.entry(symbol).or_default().tile = tile;
        self
    }

    /// Makes `symbol` an entity. It stands on floor, unless the symbol is given a tile too.
    pub fn entity(mut self, symbol: char, kind: KindId, owner: Seat) -> Self {
        self.0.entry(symbol).or_default().entity = Some((kind, owner, false));
        self
    }

    /// Makes `symbol` a home base, which cannot be hurt.
    pub fn home(mut self, symbol: char, kind: KindId, owner: Seat) -> Self {
        self.0.entry(symbol).or_default().entity = Some((kind, owner, true));
        self
    }

    /// The symbol nearest in meaning to a tile, or to an entity on it: its kind, its owner, and
    /// whether it is a home base. A tile's symbol has the same terrain.
    ///
    /// It is for the test harness, and not part of the promise.
    #[doc(hidden)]
    pub fn symbol(&self, tile: Tile, entity: Option<(KindId, Seat, bool)>) -> Option<char> {
        let fits = |m: &Meaning| m.entity == entity && m.tile.terrain == tile.terrain;
        let distance = |Tile { tag, ore, hardness, .. }: Tile| {
            let kind_of_tile = (tag != tile.tag, (ore == 0) != (tile.ore == 0));
            (kind_of_tile, ore.abs_diff(tile.ore), hardness.abs_diff(tile.hardness))
        };
        let fitting = self.0.iter().filter(|(_, meaning)| fits(meaning));
        fitting.min_by_key(|(_, meaning)| distance(meaning.tile)).map(|(&symbol, _)| symbol)
    }
}

/// An entity that a [`TextMap`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Where it stands.
    pub at: IVec2,
    /// Its row in the rules.
    pub kind: KindId,
    /// Whose it is.
    pub owner: Seat,
    /// Whether it is a home base.
    pub home: bool,
}

/// A map drawn with one symbol to a tile.
///
/// Blank lines, the space around each row, line ends and a byte-order mark mean nothing, so a map
/// can be indented in source or kept in a file.
///
/// ```
/// use orebit_sdk::glam::ivec2;
/// use orebit_sdk::level::{KindId, Legend, Seat, TextMap, Tile};
///
/// let legend = Legend::default().entity('b', KindId(0), Seat(1)).tile('>', Tile::FLOOR.with_tag(1));
/// let map = TextMap::parse("b.%*\n..#>", &legend)?;
/// assert_eq!(map.size(), ivec2(4, 2));
/// assert_eq!(map.places('>').collect::<Vec<_>>(), [ivec2(3, 1)]);
/// # Ok::<(), orebit_sdk::level::MapError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextMap {
    size: IVec2,
    /// Where each row starts in the text.
    starts: RowStarts,
    symbols: Vec<char>,
    tiles: Vec<Tile>,
    entities: Vec<Placement>,
}

/// The line and the column of each row's first tile. Two maps are equal wherever they were drawn.
#[derive(Clone, Debug, Default, Eq)]
struct RowStarts(Vec<(usize, usize)>);

impl PartialEq for RowStarts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Why text is not a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapError {
    /// The line of the text, from 1.
    pub line: usize,
    /// The character of that line, from 1, indentation included.
    pub column: usize,
    /// What is wrong there.
    pub problem: String,
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "map line {}, column {}: {}", self.line, self.column, self.problem)
    }
}

impl std::error::Error for MapError {}

/// So that `?` works in [`Level::configure`](super::Level::configure).
impl From<MapError> for String {
    fn from(error: MapError) -> Self {
        error.to_string()
    }
}

impl TextMap {
    /// Reads a map. Every row must be as long as the first, and every symbol in the legend.
    pub fn parse(text: &str, legend: &Legend) -> Result<Self, MapError> {
        let mut map = Self::default();
        for (line, whole) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            // A map that is joined from several files has a mark from each.
            let whole = whole.trim_start_matches('\u{feff}');
            let indent = whole.chars().take_while(|c| c.is_whitespace()).count();
            map.add_row(whole.trim(), legend).map_err(|(offset, problem)| MapError {
                line,
                column: indent + offset + 1,
                problem,
            })?;
            map.starts.0.resize(map.size.y as usize, (line, indent + 1));
        }
        if map.tiles.is_empty() {
            return Err(MapError { line: 1, column: 1, problem: "the map has no rows".into() });
        }
        Ok(map)
    }

    /// An error has its offset in the row.
    fn add_row(&mut self, row: &str, legend: &Legend) -> Result<(), (usize, String)> {
        let mut len = 0;
        for symbol in row.chars() {
            if len == MAX_SIDE || self.size.y as usize == MAX_SIDE {
                return Err((len, format!("a map is at most {MAX_SIDE} tiles each way")));
            }
            let Some(meaning) = legend.0.get(&symbol) else {
                let known: String = legend.0.keys().flat_map(|&known| [' ', known]).collect();
                return Err((len, format!("{symbol:?} is not in the legend, which has{known}")));
            };
            self.symbols.push(symbol);
            self.tiles.push(meaning.tile);
            if let Some((kind, owner, home)) = meaning.entity {
                let at = ivec2(len as i32, self.size.y);
                self.entities.push(Placement { at, kind, owner, home });
            }
            len += 1;
        }
        let width = self.size.x as usize;
        match len {
            0 => {}
            _ if width == 0 || len == width => self.size = ivec2(len as i32, self.size.y + 1),
            _ => {
                let problem = format!("this row has {len} tiles, but the first has {width}");
                return Err((len.min(width), problem));
            }
        }
        Ok(())
    }

    /// An error that points to where a tile is drawn, for a level's own checks of a map.
    pub fn error_at(&self, at: IVec2, problem: impl Into<String>) -> MapError {
        let (line, first) = self.starts.0.get(at.y as usize).copied().unwrap_or((1, 1));
        MapError { line, column: first + at.x.max(0) as usize, problem: problem.into() }
    }

    /// The width and the height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Every entity, in reading order.
    pub fn entities(&self) -> &[Placement] {
        &self.entities
    }

    /// Where a symbol is drawn, in reading order.
    pub fn places(&self, symbol: char) -> impl Iterator<Item = IVec2> {
        let drawn = (0..).zip(&self.symbols).filter(move |&(_, &drawn)| drawn == symbol);
        drawn.map(|(index, _)| ivec2(index % self.size.x, index / self.size.x))
    }

    /// The one place where a symbol is drawn. `what` says what it stands for, for the error.
    pub fn only_place(&self, symbol: char, what: &str) -> Result<IVec2, MapError> {
        let mut places = self.places(symbol);
        match (places.next(), places.next()) {
            (Some(at), None) => Ok(at),
            (_, Some(at)) => Err(self.error_at(at, format!("a second `{symbol}`, for {what}"))),
            _ => Err(self.error_at(IVec2::ZERO, format!("the map has no `{symbol}`, for {what}"))),
        }
    }

    /// Writes the tiles and spawns the entities, with the map's north-west corner at `origin`.
    #[track_caller]
    pub fn build(&self, world: &World, origin: IVec2) {
        world.grid.write(origin, self.size.x, &self.tiles);
        for entity in &self.entities {
            let spawn = world.entities.spawn(entity.kind, origin + entity.at).owner(entity.owner);
            drop(if entity.home { spawn.home() } else { spawn });
        }
    }
}
