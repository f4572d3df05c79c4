//! What to expect of ground that nobody has seen.

use orebit_sdk::prelude::*;

/// The lie of the land, which `expedition` publishes and `mining` gives in its rules.
#[derive(Debug)]
pub struct Land {
    /// The ore in a full vein, as far out as the homes and in the very middle.
    pub home_ore: u32,
    pub middle_ore: u32,
    /// The hardness of rock by the homes.
    pub hardness: u32,
}

impl Land {
    pub fn read(game: &Game) -> Self {
        let value = |name, in_mining| {
            let published = game.rules().value_named(name).map(|id| game.value(id));
            published.map_or(in_mining, |value| value.clamp(1, 100_000) as u32)
        };
        Self {
            home_ore: value("home-ore", 400),
            middle_ore: value("middle-ore", 4500),
            hardness: value("hardness", 2),
        }
    }

    /// The ore that a full vein would hold at a place.
    pub fn grade(&self, at: IVec2, size: IVec2) -> u32 {
        let out = (2 * at + 1 - size).abs() * 50 / size;
        let depth = (100 - 2 * out.max_element() - out.min_element()).max(0);
        let rise = self.middle_ore as i32 - self.home_ore as i32;
        self.home_ore.saturating_add_signed(rise * depth * depth / 10_000)
    }
}
