//! Every game number of `expedition` that `mining` does not have.

use orebit_sdk::level::{
    Appearance, EventKind, Kind, KindId, Op, Rules, ValueId, ValueSpec, Visibility,
};

use crate::mining::rules::{BASE, BOT};
use crate::mining::{self, Strata};

pub const DRILL: KindId = KindId(2);

pub const STRIKE_TICK: ValueId = ValueId(0);
pub const STRIKE_X: ValueId = ValueId(1);
pub const STRIKE_Y: ValueId = ValueId(2);
pub const STRIKE_ORE: ValueId = ValueId(3);
pub const ORE_TO_COME: ValueId = ValueId(4);
pub const HOME_ORE: ValueId = ValueId(5);
pub const MIDDLE_ORE: ValueId = ValueId(6);
pub const HARDNESS: ValueId = ValueId(7);

pub const SIZE: u32 = 56;
pub const TICKS: u64 = 600;

/// Rich by the homes, and poor in the middle.
pub const BASIN: Strata =
    Strata { home_grade: 800, middle_grade: 300, home_rock: 1, middle_rock: 1 };
/// Poor by the homes, and rich in the middle.
pub const LODE: Strata =
    Strata { home_grade: 300, middle_grade: 1600, home_rock: 2, middle_rock: 3 };
/// Even ore, in hard rock.
pub const GRANITE: Strata =
    Strata { home_grade: 700, middle_grade: 700, home_rock: 8, middle_rock: 8 };

pub fn rules(players: u16) -> Rules {
    let mut rules = mining::rules::rules(SIZE);
    rules.revision = 2;
    rules.ticks = TICKS;
    rules.level_events = EventKind::Died.bit();
    rules.max_players = players.into();
    rules.kinds[usize::from(BOT.0)].cost_step = 100;
    let base = &mut rules.kinds[usize::from(BASE.0)];
    base.health = 120;
    base.allow_building(DRILL);
    // It takes the place of the creatures.
    rules.kinds[usize::from(DRILL.0)] = drill();
    let public = |name| ValueSpec::of_world(name, Visibility::Public);
    rules.values = vec![
        public("strike-tick").shown(),
        public("strike-x").shown(),
        public("strike-y").shown(),
        public("strike-ore").shown(),
        public("ore-to-come").shown(),
        public("home-ore"),
        public("middle-ore"),
        public("hardness"),
    ];
    rules
}

fn drill() -> Kind {
    let picture = "
        .######.
        .#++++#.
        .######.
        ..oooo..
        ..####..
        ...oo...
        ...##...
        ...#....";
    let mut drill = Kind::new("drill", 'd');
    drill.appearance = Appearance::picture(picture).expect("it is a picture");
    drill.unit = true;
    drill.health = 40;
    drill.points = 4;
    drill.cargo = 1000;
    drill.dig = 4;
    drill.cost = 2800;
    drill.cost_step = 400;
    drill.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer]);
    drill
}
