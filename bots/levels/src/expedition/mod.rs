//! The level for contests: three kinds of land, two kinds of robot, and ore that falls late.
//!
//! All that changes is kept in the world, so the level has nothing to resume or to save.

mod rules;
mod strikes;

use orebit_sdk::Rng;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{Level, Rules, Setting, Settings, Spec, Terrain, World};
use rules::{BASIN, GRANITE, HARDNESS, HOME_ORE, LODE, MIDDLE_ORE, ORE_TO_COME, SIZE};
use strikes::Strike;

use crate::geology::ring;
use crate::mining::rules::{BASE, STARTING_BOTS};
use crate::mining::{Layout, Strata};

const LAND: Setting<Option<Strata>> = Setting::choice(
    "land",
    "Where the ore lies. With `any`, the seed chooses.",
    &[("any", None), ("basin", Some(BASIN)), ("lode", Some(LODE)), ("granite", Some(GRANITE))],
);

const BRIEFING: &str = "Bank more ore than anyone else before time runs out. Bases build robots, and \
    drills, which are twice as fast but cannot fight. A robot can build an outpost, which is frail. \
    A robot or a drill that dies spills its cargo, and comes back beside its home. \
    The values `home-ore`, `middle-ore` and `hardness` say what this land is like. From tick 250, \
    a strike of rich ore falls every 50 ticks, each larger than the last. `strike-tick`, `strike-x` \
    and `strike-y` foretell it 30 ticks ahead, to within 7 tiles on each axis.";

#[derive(Default)]
pub struct Expedition {
    layout: Layout,
    strikes: Vec<Strike>,
}

impl Level for Expedition {
    fn spec() -> Spec<Self> {
        Spec::new("expedition", "Bank the most ore, from varied land and strikes that fall late.")
            .players(1..=4)
            .setting(LAND)
            .demo_bots(&["champion", "champion"])
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        self.layout = Layout::new(SIZE, STARTING_BOTS, 0);
        let quarters = 0..usize::from(settings.players());
        let homes: Vec<_> = quarters.map(|it| self.layout.mirror(self.layout.home, it)).collect();
        self.strikes = strikes::schedule(Rng::new(settings.seed()), &homes);
        Ok(rules::rules(settings.players()))
    }

    fn prepare(&mut self, world: &World) {
        let drawn = [BASIN, LODE, GRANITE][world.rng(1).below(3) as usize];
        let land = world.settings.get(LAND).unwrap_or(drawn);
        self.layout.dig(&world.grid, land, world.rng(0));
        for (quarter, seat) in world.players.seats().enumerate() {
            self.layout.settle(world, quarter, seat);
        }
        world.values.set(HOME_ORE, land.home_grade.into());
        world.values.set(MIDDLE_ORE, land.middle_grade.into());
        world.values.set(HARDNESS, land.home_rock.into());
        world.values.set(ORE_TO_COME, self.strikes.iter().map(Strike::ore).sum());
        world.environment.brief(BRIEFING);
    }

    fn animate(&mut self, world: &World) {
        self.strikes.iter().for_each(|strike| strike.animate(world));
        self.bring_back_the_dead(world);
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }
}

impl Expedition {
    /// Puts each robot that died in the last tick on the free floor nearest to its home.
    fn bring_back_the_dead(&self, world: &World) {
        let mut taken = Vec::new();
        for death in world.events().iter().filter(|event| event.entity_kind != BASE) {
            let quarter = usize::from(death.owner.0 - 1);
            let is_free = |at: &IVec2| {
                world.grid.get(*at).terrain() == Terrain::Floor
                    && world.entities.at(*at).is_none()
                    && !taken.contains(at)
            };
            let around = (1..SIZE as i32).flat_map(|steps| ring(self.layout.home, steps));
            if let Some(at) = around.map(|at| self.layout.mirror(at, quarter)).find(is_free) {
                world.entities.spawn(death.entity_kind, at).owner(death.owner);
                taken.push(at);
            }
        }
    }
}
