//! Small worlds, drawn as text.
//!
//! `#` is wall, `%` rock, `$` floor with 100 ore and `.` bare floor. `a` to `d` are seat 1's bots
//! and `x` to `z` seat 2's; `A` and `X` are their home bases. `m` and `n` are seat 3's bots, and
//! `M` its base.

use std::collections::BTreeMap;

use orebit_core::abi::*;
use orebit_core::{Input, News, Sender, World};

pub const BOT: KindId = KindId(0);
pub const BASE: KindId = KindId(1);
pub const PLATE: KindId = KindId(2);
pub const PUSH: VerbId = VerbId(0);
pub const THROW: VerbId = VerbId(1);
pub const THROW_COST: u32 = 5;
pub const STUNNED: StatusId = StatusId(0);
pub const SLOW: StatusId = StatusId(1);
pub const ARMED: StatusId = StatusId(2);
pub const ROUND: ValueId = ValueId(0);
pub const PLAN: ValueId = ValueId(1);
pub const KEYS: ValueId = ValueId(2);
pub const TOO_HEAVY: RefusalId = RefusalId(1);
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

/// Adds what the second revision has, but for teams and cover.
pub fn revise(rules: &mut Rules) {
    rules.revision = 2;
    rules.resolves = true;
    let mut throw = Verb::new("throw");
    throw.range = 2;
    throw.cost = THROW_COST;
    rules.verbs.push(throw);
    rules.statuses = vec![
        Status::new("stunned").forbid_all(),
        Status::new("slow").with_points(1).forbid_verb(PUSH),
        Status::new("armed").with_points(3).allow_verb(THROW),
    ];
    rules.values = vec![
        ValueSpec::of_world("round", Visibility::Public),
        ValueSpec::of_world("plan", Visibility::Private),
        ValueSpec::of_seats("keys", Visibility::Team),
    ];
    rules.refusals = vec![RefusalSpec::new("not now"), RefusalSpec::new("it is too heavy")];
}

/// Sets seats 1 and 3 against seat 2.
pub fn with_teams(rules: &mut Rules) {
    rules.teams = vec![Team::new("odd", &[1]), Team::new("even", &[2])];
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
        Self::build(map, seed, |_| {})
    }

    /// A world of the second revision.
    pub fn revised(map: &str, change: impl FnOnce(&mut Rules)) -> Self {
        Self::build(map, 1, |rules| {
            revise(rules);
            change(rules);
        })
    }

    fn build(map: &str, seed: u64, change: impl FnOnce(&mut Rules)) -> Self {
        let rows: Vec<&str> = map.split_whitespace().collect();
        let mut rules = rules(rows[0].len(), rows.len());
        change(&mut rules);
        let mut world = World::new(&rules, seed).unwrap();
        let mut setup = Vec::new();
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, x) in row.chars().zip(0..) {
                let at = Pos::new(x, y);
                let seat = match symbol.to_ascii_lowercase() {
                    'm' | 'n' => Seat(3),
                    'x'.. => Seat(2),
                    _ => Seat(1),
                };
                let tile = |tile| Command::set_tiles(at, Pos::new(1, 1), &[tile]);
                setup.push(match symbol {
                    '.' => continue,
                    '#' => tile(Tile::WALL),
                    '%' => tile(Tile::rock(2)),
                    '$' => tile(Tile::FLOOR.with_ore(100)),
                    'A' | 'M' | 'X' => {
                        Node::spawn(BASE, seat, at, EntityRecord::HOME, symbol as i32).into()
                    }
                    _ => Node::spawn(BOT, seat, at, 0, symbol as i32).into(),
                });
            }
        }
        let seats = if map.contains(['m', 'n', 'M']) { 3 } else { 2 };
        (1..=seats).for_each(|seat| world.join(Seat(seat)).unwrap());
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

    /// Gives the level's answer for the coming tick.
    #[track_caller]
    pub fn resolve(&mut self, nodes: &[Node]) -> &mut Self {
        self.world.apply(Input::Resolve(Command::bundle(nodes.to_vec()).nodes())).unwrap();
        self
    }

    /// What the latest tick showed a seat.
    pub fn news(&self, seat: u16) -> News {
        let mut news = Vec::new();
        self.world.report(&mut news);
        news.swap_remove(seat.into())
    }

    /// The symbols of the entities that a seat is shown, in alphabetical order.
    pub fn seen_by(&self, seat: u16) -> String {
        let mut seen = Vec::new();
        self.world.entities_seen(Seat(seat), &mut seen);
        let shown = self.ids.iter().filter(|(_, id)| seen.iter().any(|it| it.id == **id));
        shown.map(|(symbol, _)| *symbol).collect()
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
