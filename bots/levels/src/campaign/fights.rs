//! Hunting creatures, and being hunted.

use orebit_sdk::creature::{Creatures, Death, Instinct, Mind, Personality, Species, SpeciesId};
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{
    Kind, KindId, Op, Rules, Seat, Setting, Settings, Spec, TextMap, Tile, Verdict, World,
};

use super::{BASE, BOT, Lesson, Outcome, PLAYER, Stage, drawn, legend};

const CREATURE: KindId = KindId(2);

/// Rules for a map on which `c` marks a lair.
fn arena(map: &mut TextMap, text: &str, health: u32, ticks: u64) -> Result<Rules, String> {
    let mut rules = drawn(map, text, legend().tile('c', Tile::FLOOR), ticks)?;
    let mut creature = Kind::new("creature", 'c');
    creature.health = health;
    creature.points = 1;
    creature.damage = 10;
    creature.allow(&[Op::Move, Op::Attack]);
    rules.kinds.push(creature);
    rules.level_events = Creatures::EVENTS;
    Ok(rules)
}

fn wiped_out(world: &World) -> Option<Outcome> {
    let alive = world.entities.owned_by(PLAYER).iter().any(|entity| entity.kind == BOT);
    (!alive).then_some((Verdict::Lost, "Every bot was destroyed."))
}

#[derive(Default)]
pub struct Hunt {
    map: TextMap,
    creatures: Creatures,
}

impl Lesson for Hunt {
    const BRIEFING: &str = "Destroy all four creatures within 250 ticks. They flee once hurt, bite \
        when cornered, and heal in their sleep. An attack reaches a tile next to where the bot \
        began the tick, and leaves it a point to move with.";

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("hunt", "Campaign 8: chase down creatures that flee.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let map = "
            ######################
            #b.....##.......c....#
            #b.....##..##........#
            #..........##...###..#
            #..###...........c#..#
            #..#c.....####.......#
            #..#......####....c..#
            #....................#
            ######################";
        let rules = arena(&mut self.map, map, 80, 250)?;
        let mut prey = Species::new(CREATURE);
        prey.personality = Personality::CAUTIOUS;
        prey.returns_after = None;
        let prey = self.creatures.add_species(prey, Instinct);
        for (n, lair) in (1..).zip(self.map.places('c')) {
            self.creatures.add(prey, format!("skulker-{n}"), lair);
        }
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.map.build(world, IVec2::ZERO);
        self.creatures.prepare(world);
    }

    fn resume(&mut self, world: &World) {
        self.creatures.resume(world);
    }

    fn animate(&mut self, world: &World) {
        self.creatures.animate(world);
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        let cleared = world.entities.owned_by(Seat::LEVEL).is_empty();
        wiped_out(world).or(cleared.then_some((Verdict::Won, "The cave is clear.")))
    }
}

const WAVE: Setting<u32> = Setting::integer("wave", "The creatures that each wave adds.", 2, 1..=8);
const WAVE_TICKS: u64 = 50;
/// Waves stop growing here, however long the match is made.
const MOST_WAVES: u64 = 20;
const BOUNTY: i32 = 150;

#[derive(Default)]
pub struct LastStand {
    map: TextMap,
    creatures: Creatures,
    horde: Option<SpeciesId>,
    mustered: usize,
}

/// A mind that differs from instinct in one reflex.
struct Horde;

impl Mind for Horde {
    fn on_die(&mut self, world: &World, _: &Death<'_>) {
        world.players.grant(PLAYER, BOUNTY);
    }
}

impl LastStand {
    /// Brings the spawn table up to the waves that have begun.
    fn muster(&mut self, world: &World) {
        let Some(horde) = self.horde else { return };
        let waves = (world.environment.tick() / WAVE_TICKS + 1).min(MOST_WAVES);
        while self.mustered < waves as usize * world.settings.get(WAVE) as usize {
            let lairs: Vec<_> = self.map.places('c').collect();
            let lair = lairs[self.mustered % lairs.len()];
            self.mustered += 1;
            self.creatures.add(horde, format!("ravager-{}", self.mustered), lair);
        }
    }
}

impl Lesson for LastStand {
    const BRIEFING: &str = "Keep at least one bot alive for 300 ticks. A wave of creatures comes \
        every 50 ticks, and the dead return. Each kill pays 150 ore, and your base builds a bot for \
        500. Fight together: a creature bites only one bot at a time.";
    const TIME_UP: Outcome = (Verdict::Won, "You held out.");

    fn spec() -> Spec<Stage<Self>> {
        Spec::new("last-stand", "Campaign 9: survive waves of creatures.").setting(WAVE)
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let map = "
            #####################
            #c.................c#
            #...##.........##...#
            #...#.....b.....#...#
            #........bBb........#
            #...#.....b.....#...#
            #...##.........##...#
            #c.................c#
            #####################";
        let mut rules = arena(&mut self.map, map, 40, 300)?;
        rules.kinds[usize::from(BASE.0)].allow_building(BOT);
        let mut horde = Species::new(CREATURE);
        horde.personality = Personality::SAVAGE;
        horde.returns_after = Some(30);
        // They sense the whole cave even in their sleep, and hunt all over it.
        horde.senses = 64;
        horde.territory = 32;
        horde.rhythm.asleep = 8;
        self.horde = Some(self.creatures.add_species(horde, Horde));
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.map.build(world, IVec2::ZERO);
    }

    fn resume(&mut self, world: &World) {
        self.muster(world);
        self.creatures.resume(world);
    }

    fn animate(&mut self, world: &World) {
        self.muster(world);
        self.creatures.animate(world);
    }

    fn outcome(&self, world: &World) -> Option<Outcome> {
        wiped_out(world)
    }
}
