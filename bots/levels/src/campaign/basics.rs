//! Walking, mining, building bots and building a base.

use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{Legend, Rules, Settings, Spec, TextMap, Tile, Verdict, World};

use super::{BASE, BOT, Lesson, Outcome, PLAYER, Stage, drawn, legend, reach_the_exit};

fn bank(world: &World, ore: i64) -> Option<Outcome> {
    (world.players.bank(PLAYER) >= ore).then_some((Verdict::Won, "The ore is in the bank."))
}

fn rich_legend() -> Legend {
    legend().tile('$', Tile::FLOOR.with_ore(2000))
}

#[derive(Default)]
pub struct FirstSteps(TextMap);

impl Lesson for FirstSteps {
    const BRIEFING: &str = "Walk your bot to the exit, the tile with tag 1, within 30 ticks. The \
        tunnel runs east and then south.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("first-steps", "Campaign 1: walk a robot to the exit.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let map = "
            ##########
            #b.......#
            ########.#
            ########.#
            ########>#
            ##########";
        drawn(&mut self.0, map, legend(), 30)
    }

    fn prepare(&mut self, world: &World) {
        self.0.build(world, IVec2::ZERO);
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        reach_the_exit(world)
    }
}

#[derive(Default)]
pub struct FirstOre(TextMap);

impl Lesson for FirstOre {
    const BRIEFING: &str = "Bank 1,000 ore within 100 ticks. Dig through the rock to the vein, \
        mine it, then stand next to your base and transfer the load to it.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("first-ore", "Campaign 2: dig to a vein, mine it and bank the ore.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let map = "
            ############
            #....%%%%*%#
            #.Bb...%%**#
            #....%%%***#
            ############";
        drawn(&mut self.0, map, legend(), 100)
    }

    fn prepare(&mut self, world: &World) {
        self.0.build(world, IVec2::ZERO);
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        bank(world, 1000)
    }
}

#[derive(Default)]
pub struct Workforce(TextMap);

impl Lesson for Workforce {
    const BRIEFING: &str = "Have 15,000 ore in the bank within 120 ticks. One bot cannot carry that \
        much: your base builds more for 500 each, and you start with 2,000.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("workforce", "Campaign 4: build a fleet, and keep it out of its own way.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let map = "
            #######################
            #$$$.....%%%%%.....$$$#
            #$$.................$$#
            #$....##.......##....$#
            #.....#.........#.....#
            #%%........Bb.......%%#
            #.....#.........#.....#
            #$....##.......##....$#
            #$$.................$$#
            #$$$.....%%%%%.....$$$#
            #######################";
        let mut rules = drawn(&mut self.0, map, rich_legend(), 120)?;
        rules.kinds[usize::from(BASE.0)].allow_building(BOT);
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.0.build(world, IVec2::ZERO);
        world.players.grant(PLAYER, 2000);
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        bank(world, 15_000)
    }
}

#[derive(Default)]
pub struct Outpost(TextMap);

impl Lesson for Outpost {
    const BRIEFING: &str = "Have 8,000 ore in the bank within 150 ticks. The ore is too far away \
        to haul home: have a bot build a base beside it, with the 2,000 that you start with.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("outpost", "Campaign 5: build a base where the ore is.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let map = "
            ################################################
            #....%%%%%%%%%%%%%%........%%%%%%%%%%%%.....$$$#
            #..b................%%%%%%...................$$#
            #.B......%%%%%%%%...........%%%%%%%%.........$$#
            #..b.....%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%......$$#
            #....%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%.....$$$#
            ################################################";
        let mut rules = drawn(&mut self.0, map, rich_legend(), 150)?;
        rules.kinds[usize::from(BOT.0)].allow_building(BASE);
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.0.build(world, IVec2::ZERO);
        world.players.grant(PLAYER, 2000);
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        bank(world, 8000)
    }
}
