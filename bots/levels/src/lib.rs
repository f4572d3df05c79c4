//! Orebit's built-in levels, as one pack. Without the feature `all`, the pack has only `mining`.

#[cfg(feature = "all")]
mod campaign;
#[cfg(feature = "all")]
mod expedition;
#[cfg(feature = "all")]
mod flags;
#[cfg(feature = "all")]
mod frontier;
mod geology;
mod mining;
mod revision;

#[cfg(feature = "all")]
use campaign::{
    Crates, FirstOre, FirstSteps, Gravity, Hunt, LastStand, Ledge, Maze, Outpost, Pistons, Stage,
    Tower, Undermine, Workforce,
};

#[cfg(not(feature = "all"))]
orebit_sdk::export_levels!(mining::Mining);

#[cfg(feature = "all")]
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
