//! The default level: whoever banks the most ore wins.

mod drawn;
mod map;
pub mod rules;

use drawn::DrawnMap;
pub use map::{Layout, Strata};
use orebit_sdk::creature::{Creatures, Instinct};
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{Level, Rules, Setting, Settings, Spec, World};
use rules::{BOT, CREATURES, STARTING_BANK, STARTING_BOTS, STRATA};

use crate::revision::REVISION;

const MOST_CREATURES: u32 = 20_000;
/// The level holds the order that spawns each bot, and then the event.
const LEVEL_BYTES_PER_BOT: u32 = 256;
/// A script that uses the SDK holds each bot's records, its orders and the tiles that it sees.
const PLAYER_BYTES_PER_BOT: u32 = 640;
const PAGE_BYTES: u32 = 64 << 10;

const SIZE: Setting<u32> =
    Setting::integer("size", "The map's side, in tiles, unless one is given.", 64, 16..=4096);
const BOTS: Setting<u32> =
    Setting::integer("bots", "Each player's robots at the start.", STARTING_BOTS, 0..=200_000);
const CREATURE_COUNT: Setting<u32> = Setting::integer(
    "creatures",
    "How many guard the middle. Rounded up to share evenly between 2 or 4 players. A map that is given has its own.",
    CREATURES,
    0..=MOST_CREATURES,
);

const BRIEFING: &str = "Bank more ore than anyone else before time runs out. Your home base banks \
    what bots transfer to it, and builds more bots; a bot can build an outpost. Veins are poor near \
    home and rich in the middle, where creatures guard them.";

#[derive(Default)]
pub struct Mining {
    layout: Layout,
    /// In place of the layout, if the user gave a map.
    drawn: Option<DrawnMap>,
    creatures: Creatures,
}

impl Level for Mining {
    fn spec() -> Spec<Self> {
        Spec::new("mining", "Bank the most ore, on a symmetric map that is rich in the middle.")
            .players(1..=4)
            .setting(SIZE)
            .setting(BOTS)
            .setting(CREATURE_COUNT)
            .setting(REVISION)
            .takes_map()
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        let bots = settings.get(BOTS);
        let players = u32::from(settings.players());
        let mut rules = rules::rules(settings.get(SIZE));
        let lairs = match settings.map() {
            Some(text) => {
                let drawn = self.drawn.insert(DrawnMap::new(text, settings.players(), bots)?);
                rules.width = drawn.map.size().x as u32;
                rules.height = drawn.map.size().y as u32;
                drawn.lairs.clone()
            }
            None => self.lay_out(settings)?,
        };
        rules.revision = settings.get(REVISION);
        rules.max_players = players;
        let creatures = lairs.len() as u32;
        if creatures > 0 {
            rules.level_events = Creatures::EVENTS;
            let guards = self.creatures.add_species(rules::guard(), Instinct);
            for (lair, n) in lairs.into_iter().zip(1..) {
                self.creatures.add(guards, format!("guard-{n}"), lair);
            }
        }
        // The queue's allowance for entities counts only those that exist already.
        let spawn_bytes = 32 * bots * players + 256 * creatures;
        rules.queue_bytes = rules.queue_bytes.max(spawn_bytes + (64 << 10));
        let pages = (LEVEL_BYTES_PER_BOT * bots * players).div_ceil(PAGE_BYTES);
        rules.level_memory_pages = rules.level_memory_pages.max(pages);
        rules.memory_pages =
            rules.memory_pages.max((PLAYER_BYTES_PER_BOT * bots).div_ceil(PAGE_BYTES));
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        match &self.drawn {
            Some(drawn) => drawn.map.build(world, IVec2::ZERO),
            None => self.layout.dig(&world.grid, STRATA, world.rng(0)),
        }
        for (quarter, seat) in world.players.seats().enumerate() {
            let spawn_bot = |at| drop(world.entities.spawn(BOT, at).owner(seat));
            if let Some(drawn) = &self.drawn {
                drawn.bots[quarter].iter().copied().for_each(spawn_bot);
            } else {
                self.layout.settle(world, quarter, seat);
            }
            if STARTING_BANK != 0 {
                world.players.grant(seat, STARTING_BANK);
            }
        }
        self.creatures.prepare(world);
        world.environment.brief(BRIEFING);
    }

    fn resume(&mut self, world: &World) {
        self.creatures.resume(world);
    }

    fn animate(&mut self, world: &World) {
        self.creatures.animate(world);
    }
}

impl Mining {
    /// Plans the level's own map, and gives its creatures' lairs.
    fn lay_out(&mut self, settings: &Settings) -> Result<Vec<IVec2>, String> {
        let size = settings.get(SIZE);
        let bots = settings.get(BOTS);
        let asked = settings.get(CREATURE_COUNT);
        fit("bots", bots, size, Layout::most_bots)?;
        fit("creatures", asked, size, |size| 4 * Layout::most_lairs(size))?;
        let players = u32::from(settings.players());
        let creatures = if players % 2 == 0 { asked.next_multiple_of(players) } else { asked };
        self.layout = Layout::new(size, bots, creatures.div_ceil(4));
        let lair = |n: usize| self.layout.mirror(self.layout.lairs[n / 4], n % 4);
        Ok((0..creatures as usize).map(lair).collect())
    }
}

/// Refuses a count that is more than `most` gives for the map, and names a size that would do.
fn fit(setting: &str, count: u32, size: u32, most: fn(u32) -> u32) -> Result<(), String> {
    if count <= most(size) {
        return Ok(());
    }
    let enough = (size..).find(|&size| count <= most(size)).unwrap_or(size);
    Err(format!(
        "{setting}={count} does not fit a map of size {size}, which takes at most {}: \
         lower it, or set size={enough} or more",
        most(size)
    ))
}
