//! The frontier's map: a plot for each seat, poor at its centre and rich and guarded at its edges.

use orebit_sdk::Rng;
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::{Seat, Terrain, Tile, World};

use crate::geology::ring;
use crate::mining::rules::{BASE, BOT};

/// A plot's side.
pub const SIDE: i32 = 24;
pub const HALF: i32 = SIDE / 2;
/// Where in a plot a lair can be: the middle of two edges, and the corner between them.
const LAIRS: [IVec2; 3] = [ivec2(SIDE - 1, HALF), ivec2(HALF, SIDE - 1), IVec2::splat(SIDE - 1)];

#[derive(Default)]
pub struct Plots {
    /// Each plot's centre, by seat: from the middle of the map outwards, so that even a few are neighbours.
    centres: Vec<IVec2>,
}

impl Plots {
    pub fn new(size: u32) -> Self {
        let across = size as i32 / SIDE;
        let corners = (0..across * across).map(|n| ivec2(n % across, n / across) * SIDE);
        let mut centres: Vec<_> = corners.map(|corner| corner + HALF).collect();
        centres.sort_by_key(|centre| centre.distance_squared(IVec2::splat(size as i32 / 2)));
        Self { centres }
    }

    pub fn count(&self) -> u32 {
        self.centres.len() as u32
    }

    pub fn centres(&self) -> &[IVec2] {
        &self.centres
    }

    pub fn centre(&self, seat: Seat) -> Option<IVec2> {
        self.centres.get(seat.index().checked_sub(1)?).copied()
    }

    /// Every place where a lair can be, in an order drawn by lot.
    pub fn lairs(&self, rng: &mut Rng) -> Vec<IVec2> {
        let around = |&centre: &IVec2| LAIRS.map(|offset| centre - HALF + offset);
        let mut lairs: Vec<_> = self.centres.iter().flat_map(around).collect();
        rng.shuffle(&mut lairs);
        lairs
    }

    /// Gives a seat a home base and up to `bots` bots. Says whether there was room for the base.
    pub fn settle(&self, world: &World, seat: Seat, bots: u32) -> bool {
        let places = self.make_room(world, seat, 1 + bots as usize);
        let Some((&home, rest)) = places.split_first() else { return false };
        world.entities.spawn(BASE, home).owner(seat).home();
        for &at in rest {
            world.entities.spawn(BOT, at).owner(seat);
        }
        true
    }

    /// Gives a seat one more bot, if there is room.
    pub fn send_bot(&self, world: &World, seat: Seat) {
        for at in self.make_room(world, seat, 1) {
            world.entities.spawn(BOT, at).owner(seat);
        }
    }

    /// Digs out up to `count` tiles, the nearest to a plot's centre that nothing stands on.
    fn make_room(&self, world: &World, seat: Seat, count: usize) -> Vec<IVec2> {
        let Some(centre) = self.centre(seat) else { return Vec::new() };
        // These stop short of the lairs and of other plots, so nothing else claims them this tick.
        let reach = HALF - 2;
        let taken = world.entities.near(centre, reach as u32);
        let places = [centre].into_iter().chain((1..=reach).flat_map(|steps| ring(centre, steps)));
        let free = places.filter(|&at| taken.iter().all(|other| other.at != at));
        let free: Vec<_> = free.take(count).collect();
        for &at in &free {
            // In `prepare` the map is not there to read yet.
            let tile = world.grid.get(at);
            if tile.terrain() != Terrain::Floor || world.environment.tick() == 0 {
                world.grid.set(at, Tile::FLOOR.with_ore(tile.ore));
            }
        }
        free
    }
}
