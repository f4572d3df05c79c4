//! Orebit's built-in levels, as one pack.

mod campaign;
mod frontier;
mod geology;
mod mining;

use campaign::{
    Crates, FirstOre, FirstSteps, Hunt, LastStand, Maze, Outpost, Pistons, Stage, Workforce,
};

orebit_sdk::export_levels!(
    mining::Mining,
    frontier::Frontier,
    Stage<FirstSteps>,
    Stage<FirstOre>,
    Stage<Maze>,
    Stage<Workforce>,
    Stage<Outpost>,
    Stage<Pistons>,
    Stage<Crates>,
    Stage<Hunt>,
    Stage<LastStand>,
);
