//! The world as text.

use std::collections::{BTreeMap, BTreeSet};

use orebit_core::abi::{EntityRecord, Kind, Pos, Printable, Seat, Terrain, Tile, TileTag};
use orebit_core::{IVec2, World};

/// Ore from which a tile counts as rich.
const RICH_ORE: u32 = 400;
/// What is out of sight is the first of these that the level draws nothing else with.
const FOG_SYMBOLS: [char; 4] = ['~', '?', '^', '`'];
/// Where bots of several seats share a character, it is the first of these that is free.
const CROWD_SYMBOLS: [char; 4] = ['&', '%', '+', '='];

/// What a character stands for, in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning<'a> {
    Ground(&'a str),
    SeatsBots,
    /// Those of a seat past 9.
    BotsOf(Seat),
    Kind(&'a str),
    Mark(&'a str),
}

/// A character, and what the legend says of it.
type Drawn<'a> = (Glyph, Option<Meaning<'a>>);

/// One character of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// What to print: visible ASCII, or a space.
    pub symbol: char,
    /// Whose entity it shows, if it shows one.
    pub owner: Option<Seat>,
}

/// A part of the map, drawn in characters.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    world: &'a World,
    at: IVec2,
    size: IVec2,
    /// How many tiles across and down one character stands for.
    scale: IVec2,
    viewer: Seat,
    /// Whether floor that has a tag with no look is marked.
    marks_tags: bool,
    selection: Option<Pos>,
}

impl<'a> Picture<'a> {
    /// The whole map, shrunk to at most `most` columns and rows.
    pub fn whole(world: &'a World, most: IVec2) -> Self {
        let scale = (world.size() + most - 1) / most;
        Self {
            world,
            at: IVec2::ZERO,
            size: world.size(),
            scale,
            viewer: Seat::LEVEL,
            marks_tags: false,
            selection: None,
        }
    }

    /// The tiles round `centre`, one to a character, as `viewer` sees them.
    pub fn around(world: &'a World, centre: IVec2, size: IVec2, viewer: Seat) -> Self {
        let size = size.min(world.size());
        let at = (centre - size / 2).clamp(IVec2::ZERO, world.size() - size);
        Self { world, at, size, scale: IVec2::ONE, viewer, marks_tags: false, selection: None }
    }

    /// This picture with the marks that a player needs.
    pub(crate) fn for_console(self, selection: Option<Pos>) -> Self {
        Self { marks_tags: true, selection, ..self }
    }

    /// The tile in its north-west corner.
    pub fn origin(&self) -> IVec2 {
        self.at
    }

    /// How many tiles across and down one character stands for.
    pub fn scale(&self) -> IVec2 {
        self.scale
    }

    /// Its rows, from the north.
    pub fn rows(&self) -> Vec<Vec<Glyph>> {
        self.draw().0
    }

    /// What the characters in its rows mean.
    pub fn legend(&self) -> String {
        self.draw().1
    }

    /// Its rows and its legend, for the cost of one.
    pub fn draw(&self) -> (Vec<Vec<Glyph>>, String) {
        let count = (self.size + self.scale - 1) / self.scale;
        let symbols = Symbols::new(self);
        let mut meanings = BTreeSet::new();
        let mut block = |x, y| {
            let (glyph, meaning) = self.block(self.at + IVec2::new(x, y) * self.scale, &symbols);
            meanings.extend(meaning.map(|meaning| (meaning, glyph.symbol)));
            glyph
        };
        let rows = (0..count.y).map(|y| (0..count.x).map(|x| block(x, y)).collect()).collect();
        (rows, legend(meanings))
    }

    fn block(&self, corner: IVec2, symbols: &Symbols) -> Drawn<'a> {
        let plain = |symbol, meaning| (Glyph { symbol, owner: None }, meaning);
        if self.selection.is_some_and(|at| corner == at.xy().into()) {
            return plain('@', Some(Meaning::Mark("the selection")));
        }
        if !self.world.sees(self.viewer, corner) {
            return plain(symbols.fog, Some(Meaning::Mark("out of sight")));
        }
        if let Some(entity) = self.entity(corner, symbols) {
            return entity;
        }
        if let Some(tag) = self.tile_tag(corner) {
            return plain(tag.look, Some(Meaning::Ground(&tag.name)));
        }
        match ground(self.tiles(corner)) {
            Some((symbol, name)) => plain(symbol, Some(Meaning::Ground(name))),
            None if self.marks_tags && self.tiles(corner).any(|tile| tile.tag != 0) => {
                plain('_', Some(Meaning::Mark("tagged floor")))
            }
            None => plain(' ', None),
        }
    }

    /// The entities in a rectangle that the viewer knows of.
    fn known(&self, corner: IVec2, size: IVec2) -> Vec<&'a EntityRecord> {
        let mut there = self.world.within(corner, size);
        there.retain(|entity| self.world.knows(self.viewer, entity));
        there
    }

    fn kind_of(&self, entity: &EntityRecord) -> &'a Kind {
        &self.world.rules().kinds[usize::from(entity.kind.0)]
    }

    fn is_players_bot(&self, entity: &EntityRecord) -> bool {
        entity.owner != Seat::LEVEL && self.kind_of(entity).unit
    }

    fn entity(&self, corner: IVec2, symbols: &Symbols) -> Option<Drawn<'a>> {
        // Where several share a character: a player's buildings, then its bots, then the level's.
        let prominence = |entity: &&&EntityRecord| {
            let kind = self.kind_of(entity);
            (entity.owner != Seat::LEVEL, kind.solid, !kind.unit)
        };
        let there = self.known(corner, self.scale);
        let entity = there.iter().max_by_key(prominence)?;
        let owner = entity.owner;
        let is_bot = self.is_players_bot(entity);
        if is_bot && there.iter().any(|other| other.owner != owner && self.is_players_bot(other)) {
            let glyph = Glyph { symbol: symbols.crowd, owner: None };
            return Some((glyph, Some(Meaning::Mark("robots of several seats"))));
        }
        let kind = self.kind_of(entity);
        let (symbol, meaning) =
            match (char::from_digit(owner.0.into(), 10), symbols.letters.get(&owner)) {
                (Some(digit), _) if is_bot => (digit, Meaning::SeatsBots),
                (_, Some(&letter)) if is_bot => (letter, Meaning::BotsOf(owner)),
                _ => (kind.look, Meaning::Kind(&kind.name)),
            };
        Some((Glyph { symbol, owner: Some(owner) }, Some(meaning)))
    }

    fn tiles(&self, corner: IVec2) -> impl Iterator<Item = Tile> {
        let places = (0..self.scale.y)
            .flat_map(move |y| (0..self.scale.x).map(move |x| corner + IVec2::new(x, y)));
        places.filter_map(|at| self.world.tile(at))
    }

    /// The commonest tag under a character, if it has a look.
    fn tile_tag(&self, corner: IVec2) -> Option<&'a TileTag> {
        let rules = Some(self.world.rules()).filter(|rules| !rules.tile_tags.is_empty())?;
        let mut counts = BTreeMap::new();
        self.tiles(corner).for_each(|tile| counts.entry(tile.tag).or_insert((0, tile)).0 += 1);
        rules.tile_tag(counts.into_values().max_by_key(|&(count, _)| count)?.1)
    }
}

/// The symbols that a picture chooses, from those that the level draws nothing with.
struct Symbols {
    fog: char,
    crowd: char,
    /// For the seats past 9 that have bots in the picture, while letters last.
    letters: BTreeMap<Seat, char>,
}

impl Symbols {
    fn new(picture: &Picture<'_>) -> Self {
        let rules = picture.world.rules();
        let kinds = rules.kinds.iter().map(|kind| kind.look);
        let looks = kinds.chain(rules.tile_tags.iter().map(|tag| tag.look));
        let is_free = |symbol: &char| looks.clone().all(|look| look != *symbol);
        let first_free =
            |symbols: [char; 4]| symbols.into_iter().find(is_free).unwrap_or(symbols[0]);
        let known = picture.known(picture.at, picture.size).into_iter();
        let owners = known.filter(|it| picture.is_players_bot(it)).map(|bot| bot.owner);
        let seats: BTreeSet<Seat> = owners.filter(|seat| seat.0 > 9).collect();
        Self {
            fog: first_free(FOG_SYMBOLS),
            crowd: first_free(CROWD_SYMBOLS),
            letters: seats.into_iter().zip(('a'..='z').chain('A'..='Z').filter(is_free)).collect(),
        }
    }
}

/// Each symbol once, with all that it stands for.
fn legend(meanings: BTreeSet<(Meaning<'_>, char)>) -> String {
    let mut entries: Vec<(String, Vec<String>)> = Vec::new();
    for (meaning, symbol) in meanings {
        let (symbol, name) = match meaning {
            Meaning::SeatsBots => ("1-9".into(), "a seat's robots".into()),
            Meaning::BotsOf(seat) => (symbol.to_string(), format!("seat {seat}'s robots")),
            Meaning::Ground(name) | Meaning::Kind(name) | Meaning::Mark(name) => {
                (symbol.to_string(), name.to_owned())
            }
        };
        match entries.iter_mut().find(|(known, _)| *known == symbol) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => entries.push((symbol, vec![name])),
        }
    }
    let entry =
        |(symbol, names): &(_, Vec<_>)| format!("{symbol} {}", Printable(&names.join(" or ")));
    entries.iter().map(entry).collect::<Vec<_>>().join("  ")
}

/// The symbol and the name of what most of some tiles are, unless that is bare floor.
fn ground(tiles: impl Iterator<Item = Tile>) -> Option<(char, &'static str)> {
    let mut count = 0;
    let mut ore = 0;
    let mut walls = 0;
    let mut rocks = 0;
    for tile in tiles {
        count += 1;
        ore += u64::from(tile.ore);
        walls += u64::from(tile.terrain() == Terrain::Wall);
        rocks += u64::from(tile.terrain() == Terrain::Rock);
    }
    match ore {
        _ if walls * 2 > count => Some(('#', "wall")),
        _ if ore >= u64::from(RICH_ORE) * count => Some(('*', "rich ore")),
        1.. if ore >= 20 * (count - 1) => Some(('.', "ore")),
        _ if (walls + rocks) * 2 > count => Some((':', "rock")),
        _ => None,
    }
}
