//! Small worlds, drawn as text.
//!
//! `#` is wall, `%` rock, `$` floor with 100 ore and `.` bare floor. `a` to `d` are seat 1's bots
//! and `x` to `z` seat 2's; `A` and `X` are their home bases.

use std::collections::BTreeMap;

use orebit_core::abi::*;
use orebit_core::{Sender, World};

pub const BOT: KindId = KindId(0);
pub const BASE: KindId = KindId(1);
pub const PLATE: KindId = KindId(2);
pub const PUSH: VerbId = VerbId(0);
pub const MOOD: Attribute = Attribute(0);
pub const SECRET: Attribute = Attribute(1);
pub const ONE: Sender = Sender::Script(Seat(1));
pub const TWO: Sender = Sender::Script(Seat(2));

pub fn rules(width: usize, height: usize) -> Rules {
    let mut bot = Kind::new("bot", 'b');
    bot.unit = true;
    bot.health = 20;
    bot.points = 2;
    bot.cargo = 100;
    bot.damage = 10;
    bot.cost = 50;
    bot.cost_step = 10;
    bot.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer, Op::Attack]);
    bot.allow_building(BASE);
    bot.allow_verb(PUSH);
    let mut base = Kind::new("base", 'B');
    base.banks = true;
    base.health = 30;
    base.points = 1;
    base.aura = 4;
    base.cost = 200;
    base.spacing = 4;
    base.allow_building(BOT);
    let mut plate = Kind::new("plate", '_');
    plate.solid = false;
    plate.sees = false;
    let mut rules = Rules::default();
    rules.width = width as u32;
    rules.height = height as u32;
    rules.ticks = 0;
    rules.kinds = vec![bot, base, plate];
    rules.verbs = vec![Verb::new("push")];
    rules.attributes = vec![AttributeSpec::new("mood", true), AttributeSpec::new("secret", false)];
    rules
}

pub struct Stage {
    pub world: World,
    ids: BTreeMap<char, EntityId>,
}

impl Stage {
    pub fn new(map: &str) -> Self {
        Self::seeded(map, 1)
    }

    pub fn seeded(map: &str, seed: u64) -> Self {
        let rows: Vec<&str> = map.split_whitespace().collect();
        let mut world = World::new(&rules(rows[0].len(), rows.len()), seed).unwrap();
        let mut setup = Vec::new();
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, x) in row.chars().zip(0..) {
                let at = Pos::new(x, y);
                let seat = Seat(1 + u16::from(symbol.to_ascii_lowercase() >= 'x'));
                let tile = |tile| Command::set_tiles(at, Pos::new(1, 1), &[tile]);
                setup.push(match symbol {
                    '.' => continue,
                    '#' => tile(Tile::WALL),
                    '%' => tile(Tile::rock(2)),
                    '$' => tile(Tile::FLOOR.with_ore(100)),
                    'A' | 'X' => {
                        Node::spawn(BASE, seat, at, EntityRecord::HOME, symbol as i32).into()
                    }
                    _ => Node::spawn(BOT, seat, at, 0, symbol as i32).into(),
                });
            }
        }
        (1..=2).for_each(|seat| world.join(Seat(seat)).unwrap());
        world.submit(Sender::Level, Queue::Tick, Command::bundle(setup).nodes()).unwrap();
        world.step();
        let spawns = world.events().iter().filter(|event| event.kind() == Some(EventKind::Spawned));
        Self { ids: spawns.map(|event| (event.value as u8 as char, event.entity)).collect(), world }
    }

    pub fn ids<const N: usize>(&self, symbols: &str) -> [EntityId; N] {
        symbols.chars().map(|symbol| self.ids[&symbol]).collect::<Vec<_>>().try_into().unwrap()
    }

    pub fn get(&self, id: EntityId) -> EntityRecord {
        *self.world.entity(id).unwrap()
    }

    pub fn bank(&self) -> i64 {
        self.world.players().next().unwrap().bank
    }

    #[track_caller]
    pub fn send(&mut self, sender: Sender, command: impl Into<Command>) -> &mut Self {
        self.world.submit(sender, Queue::Tick, command.into().nodes()).unwrap();
        self
    }

    /// Plays a tick, and gives the reasons for what failed.
    pub fn step(&mut self) -> Vec<Reason> {
        self.world.step();
        assert_eq!(self.world.hash(), self.world.hash_from_scratch());
        self.world.failures().iter().map(|(_, failure)| failure.reason().unwrap()).collect()
    }

    /// Plays a tick in which seat 1 gives a bundle.
    pub fn play(&mut self, nodes: &[Node]) -> Vec<Reason> {
        self.send(ONE, Command::bundle(nodes.to_vec())).step()
    }

    /// Plays a tick in which the level gives a bundle that must succeed.
    #[track_caller]
    pub fn arrange(&mut self, nodes: &[Node]) {
        assert_eq!(self.send(Sender::Level, Command::bundle(nodes.to_vec())).step(), []);
    }

    pub fn events(&self, kind: EventKind) -> Vec<Event> {
        self.world.events().iter().filter(|event| event.kind() == Some(kind)).copied().collect()
    }

    /// The map, with `+` for an entity that was not drawn at the start.
    pub fn draw(&self) -> String {
        let symbol = |x, y| match (
            self.world.occupant((x, y).into()),
            self.world.tile((x, y).into()).unwrap(),
        ) {
            (Some(entity), _) => {
                self.ids.iter().find(|(_, id)| **id == entity.id).map_or('+', |(symbol, _)| *symbol)
            }
            (None, tile) if tile.ore > 0 => '$',
            (None, tile) => ['.', '%', '#'][tile.terrain() as usize],
        };
        let size = self.world.size();
        (0..size.y)
            .map(|y| (0..size.x).map(|x| symbol(x, y)).collect())
            .collect::<Vec<String>>()
            .join(" ")
    }
}

pub fn load(bot: EntityId, ore: i32) -> Node {
    Node::set_attribute(bot, Attribute::CARGO, ore, EntityId::NONE)
}

pub fn wound(entity: EntityId, health: i32) -> Node {
    Node::set_attribute(entity, Attribute::HEALTH, health, EntityId::NONE)
}
