//! Brings mined ore back, to where the seed put it and up to what it put there.
//!
//! Each tile's turn follows from the tick alone, so neither a restart nor a join moves it.

use std::collections::BTreeMap;

use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::{Seat, Terrain, World};

use super::land::Land;
use super::plots::{HALF, Plots, SIDE};

/// Each plot has one turn in this many ticks, and not all on the same one.
const TURN_TICKS: u64 = 128;
/// A turn refills one row in this many. They are spread out, so that every base has some in sight.
const ROW_SPACING: u64 = 6;

/// The ore of one plot.
struct Deposit {
    corner: IVec2,
    /// The seats of this plot and of the eight round it.
    seats: Vec<Seat>,
    /// What the seed put on each tile.
    rows: Vec<[u16; SIDE as usize]>,
}

#[derive(Default)]
pub struct Regrowth {
    deposits: Vec<Deposit>,
}

impl Regrowth {
    pub fn new(world: &World, plots: &Plots, land: &Land) -> Self {
        let seats = (1..=world.environment.rules().max_players as u16).map(Seat);
        let seat_at: BTreeMap<_, _> =
            plots.centres().iter().map(IVec2::to_array).zip(seats).collect();
        let deposits = plots.centres().iter().filter_map(|&centre| {
            let around = (0..9).map(|n| centre + ivec2(n % 3 - 1, n / 3 - 1) * SIDE);
            let seats: Vec<_> =
                around.filter_map(|at| seat_at.get(&at.to_array()).copied()).collect();
            (!seats.is_empty()).then(|| Deposit::new(land, centre - HALF, seats))
        });
        Self { deposits: deposits.collect() }
    }

    pub fn animate(&self, world: &World) {
        let tick = world.environment.tick();
        let first_row = tick / TURN_TICKS % ROW_SPACING;
        let due =
            self.deposits.iter().skip((tick % TURN_TICKS) as usize).step_by(TURN_TICKS as usize);
        for deposit in due.filter(|deposit| deposit.is_in_use(world)) {
            for row in (first_row as i32..SIDE).step_by(ROW_SPACING as usize) {
                deposit.refill(world, row);
            }
        }
    }
}

impl Deposit {
    fn new(land: &Land, corner: IVec2, seats: Vec<Seat>) -> Self {
        let row = |y| std::array::from_fn(|x| land.tile(corner + ivec2(x as i32, y)).ore as u16);
        Self { corner, seats, rows: (0..SIDE).map(row).collect() }
    }

    /// One who has left keeps its score, so what it mined grows back for whoever comes next.
    fn is_in_use(&self, world: &World) -> bool {
        let players = &world.players;
        self.seats.iter().any(|&seat| players.is_present(seat) || players.score(seat) > 0)
    }

    /// Changes only ore, so that what has been dug stays open and nothing is shut in.
    fn refill(&self, world: &World, row: i32) {
        let start = self.corner + ivec2(0, row);
        let tiles = world.grid.read(start, ivec2(SIDE, 1));
        for (x, (tile, &full)) in tiles.iter().zip(&self.rows[row as usize]).enumerate() {
            if tile.ore < full.into() && tile.terrain() != Terrain::Wall {
                world.grid.set(start + ivec2(x as i32, 0), tile.with_ore(full.into()));
            }
        }
    }
}
