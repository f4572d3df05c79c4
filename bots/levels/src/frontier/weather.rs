//! The weather, which lives in two attributes of one entity and so outlasts the script.

use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::{Attribute, Entity, KindId, Seat, Terrain, World};

use super::in_turn;
use super::plots::{Plots, SIDE};
use crate::mining::rules::BOT;

pub const SKY: KindId = KindId(4);
const SKY_AT: IVec2 = IVec2::ZERO;
/// Which weather it is, as a place in [`Weather::ALL`].
const WEATHER: Attribute = Attribute(0);
/// The low 32 bits of the tick on which it changes.
const UNTIL: Attribute = Attribute(1);

const SPELL_TICKS: std::ops::Range<i32> = 200..600;
/// Each seat feels the weather once in this many ticks, and not all on the same one.
const ROUND_TICKS: u64 = 32;
const RAIN_HEALTH: u32 = 5;
const METEOR_ORE: u32 = 800;
const STREAM: u64 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Weather {
    Clear,
    /// Mends bots.
    Rain,
    /// Drops ore on each player's plot.
    Meteors,
}

impl Weather {
    pub const ALL: [Self; 3] = [Self::Clear, Self::Rain, Self::Meteors];

    pub fn name(self) -> &'static str {
        ["clear", "rain", "meteors"][self as usize]
    }

    pub fn now(world: &World) -> Self {
        sky(world).as_ref().map_or(Self::Clear, Self::of)
    }

    fn of(sky: &Entity) -> Self {
        Self::ALL.get(sky.get(WEATHER) as usize).copied().unwrap_or(Self::Clear)
    }

    /// Tells those who watch.
    pub fn show(self, world: &World) {
        world.environment.weather(self.name(), (self != Self::Clear).into());
    }
}

fn sky(world: &World) -> Option<Entity> {
    world.entities.within(SKY_AT, IVec2::ONE).into_iter().find(|entity| entity.kind == SKY)
}

/// Makes a clear sky.
pub fn prepare(world: &World) {
    let until = (world.environment.tick() as i32).wrapping_add(SPELL_TICKS.start);
    world.entities.spawn(SKY, SKY_AT).named("sky").with(UNTIL, until);
    Weather::Clear.show(world);
}

/// Changes the weather when its time is up or another is `ordered`, and lets it act.
pub fn animate(world: &World, plots: &Plots, ordered: Option<Weather>) {
    let Some(sky) = sky(world) else {
        // An operator has moved it or removed it.
        return match world.entities.named("sky") {
            Some(stray) if stray.kind == SKY => world.entities.teleport(stray.id, SKY_AT),
            Some(impostor) => world.entities.rename(impostor.id, ""),
            None => prepare(world),
        };
    };
    let tick = world.environment.tick();
    let mut rng = world.rng(STREAM);
    let weather = Weather::of(&sky);
    if ordered.is_some() || (tick as i32).wrapping_sub(sky.get(UNTIL)) >= 0 {
        let another = Weather::ALL[(weather as usize + 1 + rng.below(2) as usize) % 3];
        let next = ordered.unwrap_or(another);
        world.entities.set(sky.id, WEATHER, next as i32);
        world.entities.set(sky.id, UNTIL, (tick as i32).wrapping_add(rng.range(SPELL_TICKS)));
        return next.show(world);
    }
    for seat in in_turn(world, ROUND_TICKS) {
        match (weather, plots.centre(seat)) {
            (Weather::Rain, _) => mend(world, seat),
            (Weather::Meteors, Some(centre)) => {
                let mut aside = || rng.range(-SIDE / 2..SIDE / 2);
                strike(world, centre + ivec2(aside(), aside()));
            }
            _ => {}
        }
    }
}

fn mend(world: &World, seat: Seat) {
    let full = world.environment.rules().kinds[usize::from(BOT.0)].health;
    for bot in world.entities.owned_by(seat) {
        if bot.kind == BOT && bot.health < full {
            let health = full.min(bot.health + RAIN_HEALTH);
            world.entities.set(bot.id, Attribute::HEALTH, health as i32);
        }
    }
}

fn strike(world: &World, at: IVec2) {
    let tile = world.grid.get(at);
    if tile.terrain() != Terrain::Wall {
        world.grid.set(at, tile.with_ore(tile.ore.saturating_add(METEOR_ORE)));
        world.environment.effect("meteor", at);
    }
}
