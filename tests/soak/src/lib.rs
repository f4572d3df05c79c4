//! A level that writes a map of noise on every tick, so that its log grows as fast as a log can.

use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{EventKind, Kind, KindId, Level, Op, Rules, Settings, Spec, Tile, World};

const SIDE: i32 = 128;
const ROBOTS: i32 = 20;

#[derive(Default)]
struct Churn;

impl Level for Churn {
    fn spec() -> Spec<Self> {
        Spec::new("churn", "A map of noise, new on every tick.").players(0..=8)
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let mut robot = Kind::new("robot", 'b');
        (robot.unit, robot.solid, robot.points) = (true, false, 2);
        robot.allow(&[Op::Move]);
        let mut rules = Rules::default();
        (rules.width, rules.height, rules.ticks) = (SIDE as u32, SIDE as u32, 0);
        rules.level_events = EventKind::Joined.bit();
        rules.kinds = vec![robot];
        Ok(rules)
    }

    fn prepare(&mut self, _: &World) {}

    fn animate(&mut self, world: &World) {
        for joined in world.events() {
            for x in 0..ROBOTS {
                world.entities.spawn(KindId(0), IVec2::new(x, 0)).owner(joined.owner);
            }
        }
        let mut rng = world.rng(0);
        world.grid.generate(|_| {
            let bits = rng.next_u64();
            Tile::FLOOR.with_ore(bits as u32).with_tag((bits >> 32) as u16)
        });
    }
}

orebit_sdk::export_levels!(Churn);
