//! Three puzzles seen from the side. The core knows no gravity: `resolve` lets things fall.

use std::marker::PhantomData;

use orebit_sdk::Place;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{
    Act, Appearance, Dir, Entity, EventKind, Kind, KindId, Legend, Op, RefusalId, RefusalSpec,
    Rules, Seat, Settings, Spec, Sprite, Terrain, TextMap, Tile, TileTag, Verb, VerbId, Verdict,
    World,
};

use super::{BOT, GOAL, Lesson, Outcome, PLAYER, Stage, drawn};

const BLOCK: KindId = KindId(1);
const PUSH: VerbId = VerbId(0);
const CLIMB: VerbId = VerbId(1);

const SIDEWAYS_ONLY: RefusalId = RefusalId(0);
const NO_BLOCK: RefusalId = RefusalId(1);
const NO_LEDGE: RefusalId = RefusalId(2);
const NO_ROOM: RefusalId = RefusalId(3);

const LADDER: Tile = Tile::FLOOR.with_tag(2);
const EARTH: Tile = Tile::rock(1).with_tag(3);
const STONE: Tile = Tile::WALL.with_tag(4);
const SKY: u32 = 0x1d2b45;

/// One of the puzzles.
pub trait Room: Default + 'static {
    const NAME: &str;
    const SUMMARY: &str;
    const MAP: &str;
}

#[derive(Default)]
pub struct Ledge;

impl Room for Ledge {
    const NAME: &str = "ledge";
    const SUMMARY: &str = "Campaign 10: seen from the side, fill a pit with falling blocks.";
    const MAP: &str = "
        ###############
        #.............#
        #.b..o.o.....>#
        #########.#####
        #########.#####
        #########.#####
        ###############";
}

#[derive(Default)]
pub struct Undermine;

impl Room for Undermine {
    const NAME: &str = "undermine";
    const SUMMARY: &str = "Campaign 11: dig away what holds the blocks up.";
    const MAP: &str = "
        ################
        #####o##########
        #####o##########
        #####o.........#
        #b...%........>#
        #####.######.###
        #####.######.###
        ################";
}

#[derive(Default)]
pub struct Tower;

impl Room for Tower {
    const NAME: &str = "tower";
    const SUMMARY: &str = "Campaign 12: bring a block down from the loft, and climb out on it.";
    const MAP: &str = "
        ###############
        #.........#####
        #..o..o...#####
        #H######%######
        #H...........>#
        #H..........###
        #H.b........###
        ###############";
}

#[derive(Default)]
pub struct Gravity<R> {
    map: TextMap,
    room: PhantomData<R>,
}

impl<R: Room> Lesson for Gravity<R> {
    const BRIEFING: &str = "This is seen from the side, and south is down. Reach the door, the tile \
        with tag 1, within 150 ticks. You and the blocks fall in the tick when your support goes, \
        and a block that falls on you is the end. `push` slides a block east or west, and `climb` \
        takes you up a step of one tile. Ladders, with tag 2, hold you. `mine` digs earth away.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new(R::NAME, R::SUMMARY)
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let legend = Legend::empty()
            .tile('.', Tile::FLOOR)
            .tile('#', STONE)
            .tile('%', EARTH)
            .tile('H', LADDER)
            .tile('>', GOAL)
            .entity('b', BOT, PLAYER)
            .entity('o', BLOCK, Seat::LEVEL);
        let mut rules = drawn(&mut self.map, R::MAP, legend, 150)?;
        rules.revision = 2;
        rules.resolves = true;
        rules.level_events = EventKind::Mined.bit();
        rules.mine_points = 1;
        rules.kinds = kinds();
        rules.verbs = vec![Verb::new("push"), Verb::new("climb")];
        rules.refusals = vec![
            RefusalSpec::new("it goes only east or west"),
            RefusalSpec::new("there is no block there"),
            RefusalSpec::new("there is nothing there to climb"),
            RefusalSpec::new("there is no room"),
        ];
        rules.tile_tags = tile_tags();
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.map.build(world, IVec2::ZERO);
    }

    fn resolve(&mut self, world: &World) {
        // Earth that has been dug is floor, and must not look like earth any more.
        for dug in world.events().iter().filter(|event| event.kind() == Some(EventKind::Mined)) {
            world.grid.set(dug.place.xy().into(), Tile::FLOOR);
        }
        let things = world.entities.within(IVec2::ZERO, world.grid.size());
        let mut scene = Scene { world, things };
        for act in world.acts() {
            if let Err(reason) = scene.answer(&act) {
                world.refuse(&act, reason);
            }
        }
        scene.settle();
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        match world.entities.owned_by(PLAYER).first() {
            None => Some((Verdict::Lost, "A block fell on the climber.")),
            Some(climber) => (world.grid.get(climber.at).tag == GOAL.tag)
                .then_some((Verdict::Won, "The climber reached the door.")),
        }
    }
}

/// The entities, where the orders given so far will have put them.
struct Scene<'a> {
    world: &'a World,
    things: Vec<Entity>,
}

impl Scene<'_> {
    fn thing_at(&self, at: IVec2) -> Option<usize> {
        self.things.iter().position(|thing| thing.at == at)
    }

    fn is_free(&self, at: IVec2) -> bool {
        self.world.grid.get(at).terrain() == Terrain::Floor && self.thing_at(at).is_none()
    }

    fn put(&mut self, thing: usize, at: IVec2) {
        self.things[thing].at = at;
        self.world.entities.teleport(self.things[thing].id, at);
    }

    fn answer(&mut self, act: &Act) -> Result<(), RefusalId> {
        let way = act.from.dir_to(act.place).filter(|way| matches!(way, Dir::East | Dir::West));
        let way = way.ok_or(SIDEWAYS_ONLY)?;
        let (thing, passes, to) = if act.verb == PUSH {
            let block = self.thing_at(act.place).filter(|&it| self.things[it].kind == BLOCK);
            (block.ok_or(NO_BLOCK)?, act.place.step(way), act.place.step(way))
        } else {
            let climber = self.thing_at(act.from).filter(|_| !self.is_free(act.place));
            (climber.ok_or(NO_LEDGE)?, act.from.step(Dir::North), act.place.step(Dir::North))
        };
        if !self.is_free(passes) || !self.is_free(to) {
            return Err(NO_ROOM);
        }
        self.put(thing, to);
        Ok(())
    }

    /// Lets everything fall, the lowest first.
    fn settle(&mut self) {
        self.things.sort_by_key(|thing| (-thing.at.y, thing.at.x));
        for index in 0..self.things.len() {
            let thing = self.things[index];
            let is_ladder = |at| self.world.grid.get(at).tag == LADDER.tag;
            let holds_on =
                |at: IVec2| thing.kind == BOT && (is_ladder(at) || is_ladder(at.step(Dir::South)));
            let mut at = thing.at;
            while self.is_free(at.step(Dir::South)) && !holds_on(at) {
                at = at.step(Dir::South);
            }
            if at == thing.at {
                continue;
            }
            self.put(index, at);
            let below = self.thing_at(at.step(Dir::South)).map(|below| self.things[below]);
            if let Some(climber) = below.filter(|below| below.kind == BOT) {
                self.world.entities.hurt(climber.id, climber.health, thing.id);
            }
        }
    }
}

fn kinds() -> Vec<Kind> {
    let mut climber = Kind::new("climber", 'b');
    climber.appearance = Appearance::sprite(Sprite::Person);
    climber.unit = true;
    climber.health = 1;
    // One action a tick, so that nothing is done in mid-air.
    climber.points = 1;
    climber.allow(&[Op::Move, Op::Mine]);
    climber.allow_verb(PUSH);
    climber.allow_verb(CLIMB);
    let mut block = Kind::new("block", 'o');
    block.appearance = Appearance::sprite(Sprite::Crate).coloured(0xd9a05b);
    vec![climber, block]
}

fn tile_tags() -> Vec<TileTag> {
    let look = |sprite, colour| Appearance::sprite(sprite).coloured(colour);
    vec![
        TileTag::new("air", 0, '.', Appearance::default()).on(SKY),
        TileTag::new("door", GOAL.tag, '>', look(Sprite::Door, 0x5fd38d)).on(SKY),
        TileTag::new("ladder", LADDER.tag, 'H', look(Sprite::Ladder, 0xc9a46a)).on(SKY),
        TileTag::new("earth", EARTH.tag, '%', look(Sprite::Block, 0x8a5a36)).on(SKY),
        TileTag::new("stone", STONE.tag, '#', look(Sprite::Bricks, 0x6f7480)),
    ]
}
