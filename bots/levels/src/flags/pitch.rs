//! The map of a game of `flags`: its halves, its stands and where its runners start.

use orebit_sdk::Place;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{Grid, Legend, MapError, Terrain, TextMap, Tile};

use super::rules::{Colours, MIDDLE, TEAMS, WALL, WATER};

const DEFAULT: &str = "
    #################################
    #.......#...............#.......#
    #.r.....#....#.....#....#.....b.#
    #............#.....#............#
    #....##......#..~..#......##....#
    #.r..#..........~..........#..b.#
    #........###.........###........#
    #...............#...............#
    #...R....~~.....#.....~~....B...#
    #...............#...............#
    #........###.........###........#
    #.r..#..........~..........#..b.#
    #....##......#..~..#......##....#
    #............#.....#............#
    #.r.....#....#.....#....#.....b.#
    #.......#...............#.......#
    #################################";

const MOST_RUNNERS: usize = 32;

/// One team's places.
#[derive(Default)]
pub struct Camp {
    pub stand: IVec2,
    pub starts: Vec<IVec2>,
}

#[derive(Default)]
pub struct Pitch {
    map: TextMap,
    /// In the order of [`TEAMS`].
    pub camps: [Camp; 2],
}

impl Pitch {
    /// Reads a user's map, or else the level's own.
    pub fn new(text: Option<&str>, players: u16) -> Result<Self, MapError> {
        let symbols = TEAMS.iter().flat_map(|team| [team.symbols.0, team.symbols.1]);
        let legend = symbols.fold(Legend::empty(), |legend, it| legend.tile(it, Tile::FLOOR));
        let legend = legend.tile('.', Tile::FLOOR).tile('#', WALL).tile('~', WATER);
        let map = TextMap::parse(text.unwrap_or(DEFAULT), &legend)?;
        let camps = [read_camp(&map, &TEAMS[0], players)?, read_camp(&map, &TEAMS[1], players)?];
        Ok(Self { map, camps })
    }

    pub fn size(&self) -> IVec2 {
        self.map.size()
    }

    /// Which team's half a tile is in: the one whose stand is nearer, if either's is.
    pub fn half_of(&self, at: IVec2) -> Option<usize> {
        let [first, second] = self.camps.each_ref().map(|camp| camp.stand.steps_to(at));
        (first != second).then_some((second < first).into())
    }

    pub fn lay(&self, grid: &Grid) {
        grid.generate(|at| {
            let tile = self.map.tiles()[(at.y * self.size().x + at.x) as usize];
            match (tile.terrain(), self.half_of(at)) {
                (Terrain::Floor, Some(team)) => tile.with_tag(TEAMS[team].ground),
                (Terrain::Floor, None) => MIDDLE,
                _ => tile,
            }
        });
    }
}

fn read_camp(map: &TextMap, team: &Colours, players: u16) -> Result<Camp, MapError> {
    let name = team.name;
    let (stand, start) = team.symbols;
    let stand = map.only_place(stand, &format!("the {name} stand"))?;
    let starts: Vec<IVec2> = map.places(start).collect();
    let seats = team.seats.iter().filter(|&&seat| seat <= players).count();
    if starts.len() < seats {
        let problem =
            format!("{name} has {seats} player(s), so it needs as many `{start}` for runners");
        return Err(map.error_at(stand, problem));
    }
    if let Some(&extra) = starts.get(MOST_RUNNERS) {
        return Err(map.error_at(extra, format!("a team has at most {MOST_RUNNERS} runners")));
    }
    Ok(Camp { stand, starts })
}
