//! A large world with no end, which players join and leave.
//!
//! All that it must not forget is in the world or follows from the seed, so a fresh instance of
//! the script carries on where the last one stopped.

mod land;
mod plots;
mod regrowth;
mod weather;
mod wildlife;

use std::collections::BTreeSet;

use land::Land;
use orebit_sdk::creature::Creatures;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{
    AttributeSpec, EventKind, Kind, Level, Mistake, Rules, Seat, Setting, Settings, Spec, Variant,
    VariantType, World,
};
use orebit_sdk::{Rng, log};
use plots::Plots;
use regrowth::Regrowth;
use weather::Weather;

use crate::mining::rules::{self, BOT, CREATURE, STARTING_BOTS};
use crate::revision::REVISION;

const SIZE: Setting<u32> = Setting::integer(
    "size",
    "The map's side, in tiles. Each player needs a plot of 24 by 24.",
    768,
    48..=2048,
);
const BOTS: Setting<u32> =
    Setting::integer("bots", "Each player's robots on joining.", STARTING_BOTS, 0..=200);
const WILDLIFE: Setting<u32> =
    Setting::integer("wildlife", "Creatures for every 100 plots.", 100, 0..=300);

/// A rush of players is settled over several ticks, so that it cannot overfill the queue.
const SPAWNS_PER_TICK: u32 = 8192;
/// Each seat is looked at once in this many ticks, to see whether it is stranded.
const RESCUE_TICKS: u64 = 256;

const BRIEFING: &str = "Bank ore for as long as you like. Your plot is poor at its centre and rich \
    at its edges, where creatures live; killing one pays. On your plot and the eight round it, \
    mined veins fill again within 768 ticks, so go back and look. Rain mends bots, and meteors \
    bring extra ore. If you have no bot and cannot afford one, you are given one within 256 ticks. \
    If you leave, your bots and bases go.";

/// The players whose turn it is, when each has one turn in `period` ticks.
fn in_turn(world: &World, period: u64) -> impl Iterator<Item = Seat> {
    (world.environment.tick() % period..=world.environment.rules().max_players.into())
        .step_by(period as usize)
        .map(|seat| Seat(seat as u16))
        .filter(|&seat| world.players.is_present(seat))
}

#[derive(Default)]
pub struct Frontier {
    plots: Plots,
    lairs: Vec<IVec2>,
    regrowth: Regrowth,
    creatures: Creatures,
    /// The seats whose entities may not match whether they are present.
    unsettled: BTreeSet<Seat>,
    ordered: Option<Weather>,
}

impl Level for Frontier {
    fn spec() -> Spec<Self> {
        let name = [("name", VariantType::Text)];
        let seat = [("seat", VariantType::Integer)];
        Spec::new("frontier", "A large world with weather and no end, to join and leave at will.")
            .players(0..=1024)
            .setting(SIZE)
            .setting(BOTS)
            .setting(WILDLIFE)
            .setting(REVISION)
            .function("weather", "The weather now.", &[], |_, world, _| {
                Variant::Text(Weather::now(world).name().into())
            })
            .function("set-weather", "Starts clear, rain or meteors.", &name, Self::set_weather)
            .function("plot", "The centre of a seat's plot.", &seat, Self::plot)
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        let size = settings.get(SIZE);
        let players = settings.players();
        self.plots = Plots::new(size);
        let plots = self.plots.count();
        if plots < players.into() {
            return Err(format!(
                "a map of size {size} has plots for {plots} players, not {players}: raise size"
            ));
        }
        self.lairs = self.plots.lairs(&mut Rng::new(settings.seed()));
        self.lairs.truncate((plots * settings.get(WILDLIFE) / 100) as usize);
        self.creatures = wildlife::table(&self.lairs);

        let mut rules = rules::rules(size);
        rules.revision = settings.get(REVISION);
        rules.ticks = 0;
        rules.max_players = plots.min(1024);
        let mut stalker = rules.kinds[usize::from(CREATURE.0)].clone();
        stalker.name = "stalker".into();
        stalker.look = 'C';
        stalker.health *= 2;
        let mut sky = Kind::new("sky", '~');
        sky.solid = false;
        sky.sees = false;
        rules.kinds.extend([stalker, sky]);
        rules.attributes = ["weather", "until"].map(|name| AttributeSpec::new(name, false)).into();
        rules.level_events = Creatures::EVENTS | EventKind::Joined.bit() | EventKind::Left.bit();
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        let land = Land::new(world, &self.plots, &self.lairs);
        world.grid.generate(|at| land.tile(at));
        self.regrowth = Regrowth::new(world, &self.plots, &land);
        weather::prepare(world);
        self.unsettled.extend(world.players.seats());
        self.settle(world);
        self.creatures.prepare(world);
        world.environment.brief(BRIEFING);
    }

    fn resume(&mut self, world: &World) {
        let land = Land::new(world, &self.plots, &self.lairs);
        self.regrowth = Regrowth::new(world, &self.plots, &land);
        // Anyone may have come or gone while no script was there to hear of it.
        self.unsettled.extend((1..=world.environment.rules().max_players as u16).map(Seat));
        self.creatures.resume(world);
        Weather::now(world).show(world);
    }

    fn animate(&mut self, world: &World) {
        for event in world.events() {
            if matches!(event.kind(), Some(EventKind::Joined | EventKind::Left)) {
                self.unsettled.insert(event.owner);
            }
        }
        // Settling comes after these two, since it may dig out a tile that they have just written.
        self.regrowth.animate(world);
        weather::animate(world, &self.plots, self.ordered.take());
        self.settle(world);
        self.rescue(world);
        self.creatures.animate(world);
    }

    /// A world that many share should not end over one order.
    fn failed(&mut self, _: &World, mistake: &Mistake) {
        log!("{mistake}");
    }
}

impl Frontier {
    /// Gives a home to those who have come, and clears away what belongs to those who have gone.
    fn settle(&mut self, world: &World) {
        let bots = world.settings.get(BOTS);
        let mut homes_left = SPAWNS_PER_TICK / (1 + bots);
        self.unsettled.retain(|&seat| {
            let owned = world.entities.owned_by(seat);
            if !world.players.is_present(seat) {
                owned.iter().for_each(|entity| world.entities.despawn(entity.id));
            } else if !owned.iter().any(|entity| entity.is_home) {
                let Some(left) = homes_left.checked_sub(1) else { return true };
                homes_left = left;
                return !self.plots.settle(world, seat, bots);
            }
            false
        });
    }

    /// Gives a bot to those who have none and cannot build one. The turns follow from the tick, so
    /// there is no timer for a restart to lose.
    fn rescue(&self, world: &World) {
        for seat in in_turn(world, RESCUE_TICKS) {
            let price = world.environment.rules().kinds[usize::from(BOT.0)].price(0);
            if world.players.bank(seat) >= price {
                continue;
            }
            // A seat with no home is being settled, and gets its bots that way.
            let owned = world.entities.owned_by(seat);
            if owned.iter().any(|it| it.is_home) && owned.iter().all(|it| it.kind != BOT) {
                self.plots.send_bot(world, seat);
            }
        }
    }

    fn set_weather(&mut self, _: &World, args: &[Variant]) -> Variant {
        let [Variant::Text(name)] = args else { return Variant::Nil };
        match Weather::ALL.into_iter().find(|weather| weather.name().eq_ignore_ascii_case(name)) {
            Some(weather) => self.ordered = Some(weather),
            None => return Variant::Error(format!("`{name}` is not clear, rain or meteors")),
        }
        Variant::Nil
    }

    fn plot(&mut self, world: &World, args: &[Variant]) -> Variant {
        let &[Variant::Integer(seat)] = args else { return Variant::Nil };
        let seats = world.environment.rules().max_players;
        let known = u16::try_from(seat).ok().filter(|&seat| u32::from(seat) <= seats);
        match known.and_then(|seat| self.plots.centre(Seat(seat))) {
            Some(at) => Variant::Vector(at.x, at.y),
            None => Variant::Error(format!("there is no seat {seat}: seats go from 1 to {seats}")),
        }
    }
}
