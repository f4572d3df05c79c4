//! A map for `mining` that a user has drawn.

use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{Legend, MapError, Seat, TextMap, Tile};

use super::MOST_CREATURES;
use super::rules::{BASE, HARD_ROCK, RICH_GRADE};
use crate::geology::ring;

/// The symbols of the seats' home bases, from seat 1.
const HOMES: [char; 4] = ['1', '2', '3', '4'];
const LAIR: char = 'c';
/// How far from its base a bot can start.
const MOST_STEPS: i32 = 64;

pub struct DrawnMap {
    pub map: TextMap,
    /// Where each player's bots start, from seat 1.
    pub bots: Vec<Vec<IVec2>>,
    pub lairs: Vec<IVec2>,
}

impl DrawnMap {
    pub fn new(text: &str, players: u16, bots_each: u32) -> Result<Self, MapError> {
        let hard = Tile::rock(HARD_ROCK as u8);
        let mut legend = Legend::default()
            .tile('=', hard)
            .tile('@', hard.with_ore(RICH_GRADE))
            .tile(LAIR, Tile::FLOOR);
        for (symbol, seat) in HOMES.into_iter().zip(1..) {
            legend = match seat <= players {
                true => legend.home(symbol, BASE, Seat(seat)),
                false => legend.tile(symbol, Tile::FLOOR),
            };
        }
        let map = TextMap::parse(text, &legend)?;
        let lairs: Vec<IVec2> = map.places(LAIR).collect();
        if let Some(&extra) = lairs.get(MOST_CREATURES as usize) {
            return Err(map.error_at(extra, format!("a map has at most {MOST_CREATURES} lairs")));
        }
        let mut is_free = vec![false; map.tiles().len()];
        let index = |at: IVec2| (at.y * map.size().x + at.x) as usize;
        map.places('.').chain(map.places('$')).for_each(|at| is_free[index(at)] = true);

        let mut bots = Vec::new();
        for (symbol, seat) in HOMES.into_iter().zip(1..=players) {
            let home = map.only_place(symbol, &format!("the home base of seat {seat}"))?;
            // Seen from the middle, so that seats start alike on a map that is mirrored.
            let inwards = IVec2::select((home * 2).cmplt(map.size()), IVec2::ONE, IVec2::NEG_ONE);
            let around = (1..=MOST_STEPS).flat_map(|steps| ring(IVec2::ZERO, steps));
            let places: Vec<IVec2> = around
                .map(|offset| home + offset * inwards)
                .filter(|at| at.min_element() >= 0 && at.cmplt(map.size()).all())
                .filter(|&at| std::mem::take(&mut is_free[index(at)]))
                .take(bots_each as usize)
                .collect();
            if places.len() < bots_each as usize {
                let problem = format!("there is no floor for {bots_each} robots near this base");
                return Err(map.error_at(home, problem));
            }
            bots.push(places);
        }
        Ok(Self { map, bots, lairs })
    }
}
