//! Every game number of `mining`.

use orebit_sdk::creature::{Personality, Rhythm, Species};
use orebit_sdk::level::{Kind, KindId, Op, Rules};

use super::Strata;

pub const BOT: KindId = KindId(0);
pub const BASE: KindId = KindId(1);
pub const CREATURE: KindId = KindId(2);

pub const TICKS: u64 = 500;
pub const STARTING_BOTS: u32 = 3;
pub const STARTING_BANK: i32 = 0;

/// The ore in a full vein as far out as the homes, or farther.
pub const POOR_GRADE: u32 = 400;
/// The ore in a full vein at the very middle.
pub const RICH_GRADE: u32 = 4500;
/// The map has one vein for this many tiles.
pub const TILES_PER_VEIN: i32 = 60;
/// The hardness of plain rock as far out as the homes.
pub const SOFT_ROCK: u32 = 2;
/// The hardness of plain rock at the very middle.
pub const HARD_ROCK: u32 = 5;

pub const STRATA: Strata = Strata {
    home_grade: POOR_GRADE,
    middle_grade: RICH_GRADE,
    home_rock: SOFT_ROCK,
    middle_rock: HARD_ROCK,
};

/// How many creatures the whole map has, unless set.
pub const CREATURES: u32 = 8;

/// The rules for a square map.
pub fn rules(size: u32) -> Rules {
    let mut bot = Kind::new("bot", 'b');
    bot.unit = true;
    bot.health = 100;
    bot.points = 2;
    bot.cargo = 1000;
    bot.damage = 10;
    bot.cost = 500;
    bot.cost_step = 50;
    bot.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer, Op::Attack]);
    bot.allow_building(BASE);

    let mut base = Kind::new("base", 'B');
    base.banks = true;
    base.health = 300;
    base.points = 1;
    base.aura = 10;
    base.cost = 2000;
    base.cost_step = 500;
    base.spacing = 8;
    base.allow_building(BOT);

    let mut creature = Kind::new("creature", 'c');
    creature.sees = false;
    creature.health = 40;
    creature.points = 1;
    creature.damage = 10;
    creature.allow(&[Op::Move, Op::Attack]);

    let mut rules = Rules::default();
    rules.width = size;
    rules.height = size;
    rules.ticks = TICKS;
    rules.kinds = vec![bot, base, creature];
    rules
}

/// How the creatures behave. Their health and damage are in [`rules`].
pub fn guard() -> Species {
    let mut guard = Species::new(CREATURE);
    guard.personality = Personality::STEADY;
    guard.rhythm = Rhythm::new(2, 4, 8);
    guard.senses = 4;
    guard.territory = 5;
    guard.healing = 5;
    guard.returns_after = Some(100);
    guard
}
