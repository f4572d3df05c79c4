//! Orebit's built-in levels, as one pack.

mod campaign;
mod expedition;
mod flags;
mod frontier;
mod geology;
mod mining;
mod revision;

use campaign::{
    Crates, FirstOre, FirstSteps, Gravity, Hunt, LastStand, Ledge, Maze, Outpost, Pistons, Stage,
    Tower, Undermine, Workforce,
};

orebit_sdk::export_levels!(
    mining::Mining,
    frontier::Frontier,
    flags::Flags,
    expedition::Expedition,
    Stage<FirstSteps>,
    Stage<FirstOre>,
    Stage<Maze>,
    Stage<Workforce>,
    Stage<Outpost>,
    Stage<Pistons>,
    Stage<Crates>,
    Stage<Hunt>,
    Stage<LastStand>,
    Stage<Gravity<Ledge>>,
    Stage<Gravity<Undermine>>,
    Stage<Gravity<Tower>>,
);
