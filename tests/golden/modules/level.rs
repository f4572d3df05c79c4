//! `yard`: a small level that uses every part of a pack's interface.

use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::*;
use orebit_sdk::{draw, fuel_left, log, native};

const BOT: KindId = KindId(0);
const BASE: KindId = KindId(1);
const BELL: KindId = KindId(2);
const RING: VerbId = VerbId(0);
const RUNG: Attribute = Attribute(0);
const SECRET: Attribute = Attribute(1);

const BANK: Setting<u32> = Setting::integer("bank", "A newcomer's ore.", 300, 0..=1000);

const HOMES: [IVec2; 6] =
    [ivec2(2, 2), ivec2(17, 9), ivec2(17, 2), ivec2(2, 9), ivec2(9, 1), ivec2(10, 10)];

#[derive(Default)]
struct Yard {
    rings: i32,
}

impl Level for Yard {
    fn spec() -> Spec<Self> {
        Spec::new("yard", "Mine, fight and ring the bell.").players(1..=6).setting(BANK).function(
            "gift",
            "pays every player",
            &[("ore", VariantType::Integer)],
            |yard, world, args| {
                let [Variant::Integer(ore)] = args else { return Variant::Nil };
                world.players.seats().for_each(|seat| world.players.grant(seat, *ore as i32));
                Variant::Integer(yard.rings.into())
            },
        )
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let mut bot = Kind::new("bot", 'b');
        (bot.unit, bot.points, bot.cargo, bot.health, bot.damage) = (true, 2, 200, 30, 10);
        (bot.cost, bot.cost_step) = (40, 10);
        bot.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer, Op::Attack]);
        bot.allow_building(BASE);
        bot.allow_verb(RING);
        let mut base = Kind::new("base", 'B');
        (base.banks, base.points, base.health, base.aura) = (true, 1, 60, 5);
        (base.cost, base.spacing) = (150, 4);
        base.allow_building(BOT);

        let mut rules = Rules::default();
        (rules.width, rules.height, rules.ticks, rules.max_fleet) = (20, 12, 300, 5);
        (rules.fuel_per_tick, rules.level_events) = (400_000, u32::MAX);
        rules.kinds = vec![bot, base, Kind::new("bell-of-the-yard", '!')];
        rules.verbs = vec![Verb::new("ring")];
        rules.attributes =
            vec![AttributeSpec::new("rung", true), AttributeSpec::new("secret", false)];
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        let mut rng = world.rng(0);
        world.grid.generate(|at| {
            let is_yard = HOMES.iter().chain([&ivec2(9, 5)]).any(|home| (*home - at).abs().max_element() < 2);
            let ore = rng.below(400) as u32;
            match rng.below(12) {
                _ if is_yard => Tile::FLOOR,
                0 => Tile::WALL,
                1 | 2 => Tile { terrain: Terrain::Rock as u8, hardness: 2, tag: 7, ore },
                _ => Tile { ore, ..Tile::FLOOR },
            }
        });
        world.entities.spawn(BELL, ivec2(9, 5)).named("bell").label(9).with(SECRET, 42);
        world.environment.brief("Bank ore, and ring the bell.");
        world.environment.weather("rain", 2);
    }

    fn animate(&mut self, world: &World) {
        let (tick, bell) = (world.environment.tick(), world.entities.named("bell"));
        world.attempt(|| {
            for seat in (1..=6).map(Seat) {
                let (own, home) = (world.entities.owned_by(seat), HOMES[seat.index() - 1]);
                if !world.players.is_present(seat) {
                    own.iter().for_each(|entity| world.entities.despawn(entity.id));
                } else if own.is_empty() {
                    world.entities.spawn(BASE, home).owner(seat).home();
                    world.entities.spawn(BOT, home + IVec2::X).owner(seat);
                    world.entities.spawn(BOT, home + IVec2::ONE).owner(seat);
                    world.players.grant(seat, world.settings.get(BANK) as i32);
                    world.players.brief(seat, &format!("Seat {seat}: your base is at {home}."));
                }
            }
            for event in world.events().iter().filter(|it| it.kind() == Some(EventKind::Acted)) {
                self.rings += 1;
                world.players.add_score(event.owner, 5);
                world.entities.set_by(event.entity, RUNG, self.rings, event.other);
                world.environment.effect("chime", ivec2(9, 5));
            }
            if let Some(bell) = bell.filter(|_| tick % 25 == 0) {
                let to = ivec2(9 + (tick / 25 % 2) as i32, 5);
                let below = world.grid.get(to + ivec2(0, 2));
                world.entities.teleport(bell.id, to);
                world.grid.set(to + ivec2(0, 2), Tile { ore: below.ore + 50, ..below });
                world.environment.echo("The bell moves.");
                draw::label(to, "bell", draw::YELLOW);
                let (name, near) = (world.entities.name_of(bell.id), world.entities.near(to, 3));
                log!("{name:?}: {} near, {} fuel left", near.len(), fuel_left());
                native("animate-object", &[Variant::Entity(bell.id), Variant::Text("swing".into())]).ok();
            }
        });
    }

    fn finish(&mut self, world: &World) {
        let best = world.players.seats().max_by_key(|&seat| world.players.score(seat));
        world.attempt(|| world.environment.end(Verdict::Won, best, "The yard closes."));
    }
}

orebit_sdk::export_levels!(Yard);
