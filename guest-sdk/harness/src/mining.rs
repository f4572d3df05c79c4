//! The `mining` level's rules, and the symbols for drawing its maps.

use orebit_sdk::abi::{Kind, KindId, Op, Rules, Seat, Tile};
use orebit_sdk::level::Legend;

const BOT: KindId = KindId(0);
const BASE: KindId = KindId(1);
const CREATURE: KindId = KindId(2);

/// The rules of the `mining` level, which a [`Scenario`](crate::Scenario) starts with.
pub fn mining_rules() -> Rules {
    let mut kinds = [("bot", 'b'), ("base", 'B'), ("creature", 'c')].map(|(n, c)| Kind::new(n, c));
    let [bot, base, creature] = &mut kinds;
    bot.unit = true;
    bot.health = 100;
    bot.points = 2;
    bot.cargo = 1000;
    bot.damage = 10;
    bot.cost = 500;
    bot.cost_step = 50;
    bot.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer, Op::Attack]);
    bot.allow_building(BASE);
    base.banks = true;
    base.health = 300;
    base.points = 1;
    base.aura = 10;
    base.cost = 2000;
    base.cost_step = 500;
    base.spacing = 8;
    base.allow_building(BOT);
    creature.sees = false;
    creature.health = 40;
    creature.points = 1;
    creature.damage = 10;
    creature.allow(&[Op::Move, Op::Attack]);
    let mut rules = Rules::default();
    rules.kinds = kinds.into();
    rules
}

/// The symbols that a [`Scenario`](crate::Scenario) starts with.
///
/// | Symbol | Stands for |
/// |---|---|
/// | `.` `#` | floor; wall |
/// | `%` `*` | rock of hardness 2; the same with 400 ore |
/// | `$`, `1` to `9` | floor with 400 ore; with 100 to 900 |
/// | `b` `B` `O` | your bot; your home base; your outpost |
/// | `r` `R` | the rival's bot; its home base |
/// | `c` | a creature, which stands still |
pub fn mining_legend() -> Legend {
    let ore = |legend: Legend, (symbol, hundreds): (char, u32)| {
        legend.tile(symbol, Tile::FLOOR.with_ore(100 * hundreds))
    };
    ('1'..='9')
        .zip(1..)
        .fold(Legend::default(), ore)
        .entity('b', BOT, Seat(1))
        .home('B', BASE, Seat(1))
        .entity('O', BASE, Seat(1))
        .entity('r', BOT, Seat(2))
        .home('R', BASE, Seat(2))
        .entity('c', CREATURE, Seat::LEVEL)
}
