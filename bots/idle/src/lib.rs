//! The bot that does nothing.

use orebit_sdk::prelude::*;

/// Gives no orders.
#[derive(Debug)]
pub struct Idle;

impl Bot for Idle {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self
    }

    fn tick(&mut self, _: &Game) {}
}

export_bot!(Idle);
