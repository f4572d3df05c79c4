//! What nearly every bot needs: `use orebit_sdk::prelude::*;`.

pub use glam::{IVec2, ivec2};
pub use orebit_abi::{
    Dir, EntityId, EventKind, KindId, Reason, Seat, StatusId, Terrain, Tile, ValueId, VerbId,
};

pub use crate::{
    Aim, Bot, Entity, Field, Game, Goal, Order, Params, Place, Reached, Rng, Robot, Tasks, beside,
    draw, export_bot, fuel_left, log, race,
};
