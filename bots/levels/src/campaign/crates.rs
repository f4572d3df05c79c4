//! A level that adds a verb of its own: the core charges for `push`, and this file says what it does.

use orebit_sdk::Rng;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{
    EventKind, Kind, KindId, Rules, Seat, Setting, Settings, Spec, Terrain, TextMap, Variant, Verb,
    VerbId, Verdict, World,
};

use super::{BOT, Lesson, Outcome, Stage, drawn, legend};

const CRATE: KindId = KindId(2);
const PUSH: VerbId = VerbId(0);

const ROOMS: [&str; 3] = [
    "
    #########
    #.......#
    #.b.o..>#
    #...#...#
    #..o#.>.#
    #.......#
    #########",
    "
    #########
    #>..#...#
    #...#.o.#
    #.......#
    ##.##o#.#
    #>...b..#
    #########",
    "
    ########
    #..#...#
    #.o..o.#
    #.#>>#.#
    #.o.>..#
    #..b...#
    ########",
];

const ROOM: Setting<Option<usize>> = Setting::choice(
    "room",
    "Which puzzle. With `any`, the seed chooses.",
    &[("any", None), ("hall", Some(0)), ("cellar", Some(1)), ("vault", Some(2))],
);

#[derive(Default)]
pub struct Crates {
    room: TextMap,
    /// Whether the next tick starts the room afresh.
    resetting: bool,
}

impl Crates {
    fn bare_plates(&self, world: &World) -> usize {
        let covered = |plate| world.entities.at(plate).is_some_and(|on| on.kind == CRATE);
        self.room.places('>').filter(|&plate| !covered(plate)).count()
    }
}

impl Lesson for Crates {
    const BRIEFING: &str = "Put a crate on every plate, the tiles with tag 1, within 200 ticks. \
        Use the verb `push` in the direction of a crate next to you: as the next tick begins it \
        slides one tile, if that is free. Nothing pulls.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::<Stage<Self>>::new("crates", "Campaign 7: push crates onto plates, with a new verb.")
            .setting(ROOM)
            .function("plates-left", "How many plates have no crate.", &[], |level, world, _| {
                Variant::Integer(level.lesson.bare_plates(world) as i64)
            })
            .function("reset", "Puts the crates and the robot back.", &[], |level, _, _| {
                level.lesson.resetting = true;
                Variant::Nil
            })
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        let any = Rng::new(settings.seed()).below(ROOMS.len() as u32) as usize;
        let room = ROOMS[settings.get(ROOM).unwrap_or(any)];
        let legend = legend().entity('o', CRATE, Seat::LEVEL);
        let mut rules = drawn(&mut self.room, room, legend, 200)?;
        let bot = &mut rules.kinds[usize::from(BOT.0)];
        // One action a tick, so a push is answered before the bot does anything else.
        bot.points = 1;
        bot.allow_verb(PUSH);
        rules.kinds.push(Kind::new("crate", 'o'));
        rules.verbs.push(Verb::new("push"));
        rules.level_events = EventKind::Acted.bit();
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.room.build(world, IVec2::ZERO);
    }

    fn animate(&mut self, world: &World) {
        if std::mem::take(&mut self.resetting) {
            for entity in world.entities.within(IVec2::ZERO, world.grid.size()) {
                world.entities.despawn(entity.id);
            }
            return self.prepare(world);
        }
        for push in world.events() {
            let Some(pushed) = world.entities.get(push.other) else { continue };
            let to = pushed.at * 2 - IVec2::from(push.at.xy());
            let floor = world.grid.get(to).terrain() == Terrain::Floor;
            if pushed.kind == CRATE && floor && world.entities.at(to).is_none() {
                world.entities.teleport(pushed.id, to);
            }
        }
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        (self.bare_plates(world) == 0).then_some((Verdict::Won, "Every plate has its crate."))
    }
}
