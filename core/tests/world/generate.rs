//! Generated worlds and command trees, valid and invalid.

use std::ops::Range;

use orebit_core::abi::*;
use orebit_core::{Input, Phase, Sender, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::Union;

use crate::scripts::{RESOLVE, Tape};
use crate::stage::{self, BASE, BOT, PLATE};

pub const SIZE: Pos = Pos { x: 14, y: 6 };

/// The seat that joins and leaves while a scenario plays.
pub const VISITOR: Seat = Seat(3);

/// The part of a world that a scenario plays in.
#[derive(Clone, Copy)]
pub struct Region {
    /// Its first column.
    pub west: i32,
    /// The seats that its commands name. The first three own what it starts with.
    pub seats: [u16; 4],
}

pub const WHOLE: Region = Region { west: 0, seats: [0, 1, 2, VISITOR.0] };

/// A command whose entities are picked only once there is a world.
#[derive(Clone, Debug)]
pub enum Tree {
    Leaf {
        op: Op,
        pick: [u8; 3],
        at: (i32, i32),
        value: i32,
    },
    Group(Op, Vec<Tree>),
    /// A command with one byte changed, which mostly makes it invalid.
    Broken(Box<Tree>, usize, u8),
}

/// A world to start from, and what is sent on each later tick.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    tiles: Vec<Tile>,
    spawns: Vec<(KindId, usize, i32, i32)>,
    limits: Limits,
    /// What it chooses of the second revision, if it is on that.
    pub choices: Option<Choices>,
    /// The ticks for which the [`VISITOR`] is seated.
    visit: Range<u64>,
    pub ticks: Vec<Vec<(Sender, Tree)>>,
}

#[derive(Clone, Debug)]
struct Limits {
    bank: i32,
    build_reach: u32,
    max_fleet: u32,
    max_entities: u32,
}

#[derive(Clone, Debug)]
pub struct Choices {
    /// The seats of each team.
    teams: &'static [&'static [u16]],
    /// `resolves`, `friendly_fire`, `bank_scores`, and whether `throw` ignores cover.
    switches: [bool; 4],
    /// What blocks sight, and what blocks shots.
    cover: [u32; 2],
    /// For each tick, and for each unit.
    pub work: (u32, u32),
}

fn choices() -> impl Strategy<Value = Choices> {
    const TEAMS: &[&[&[u16]]] = &[&[], &[&[1], &[2]], &[&[1, 2], &[3]], &[&[1]]];
    let often = || prop::bool::weighted(0.8);
    let switches = (often(), any::<bool>(), any::<bool>(), any::<bool>());
    let terrains = || prop::sample::select(&[0, 4, 6, 6, 1][..]);
    let work = prop_oneof![3 => Just((1024, 32)), 1 => (1..30u32, 0..3u32)];
    (prop::sample::select(TEAMS), switches, [terrains(), terrains()], work).prop_map(
        |(teams, switches, cover, work)| Choices { teams, switches: switches.into(), cover, work },
    )
}

pub const ACTIONS: &[Op] = &[
    Op::Move,
    Op::Move,
    Op::Swap,
    Op::Mine,
    Op::Mine,
    Op::Transfer,
    Op::Transfer,
    Op::Attack,
    Op::Attack,
    Op::Build,
    Op::Act,
    Op::Aim,
    Op::Echo,
];
pub const DIRECTIONS: &[Op] = &[
    Op::SetTiles,
    Op::Spawn,
    Op::Despawn,
    Op::SetAttribute,
    Op::Name,
    Op::Teleport,
    Op::Score,
    Op::Briefing,
    Op::Cue,
    Op::Move,
    Op::Hurt,
    Op::Heal,
    Op::SetStatus,
    Op::SetStatus,
    Op::SetKind,
    Op::SetValue,
    Op::Refuse,
    Op::End,
];

pub fn tree(ops: &'static [Op]) -> impl Strategy<Value = Tree> {
    let place = (-1..=i32::from(SIZE.x), -1..=i32::from(SIZE.y));
    let value = prop_oneof![8 => 0..120, 1 => any::<i32>()];
    // An end is rare, so that most games run their course.
    let weighted = ops.iter().map(|&op| (if op == Op::End { 1 } else { 10 }, Just(op)));
    let leaf = (Union::new_weighted(weighted.collect()), any::<[u8; 3]>(), place, value)
        .prop_map(|(op, pick, at, value)| Tree::Leaf { op, pick, at, value });
    leaf.prop_recursive(3, 24, 6, |inner| {
        prop_oneof![
            4 => vec(inner.clone(), 0..8).prop_map(|children| Tree::Group(Op::Bundle, children)),
            2 => vec(inner.clone(), 0..3).prop_map(|children| Tree::Group(Op::Atomic, children)),
            1 => vec(inner, 3).prop_map(|children| Tree::Group(Op::Branch, children)),
        ]
    })
}

fn command(ops: &'static [Op], broken: u32) -> impl Strategy<Value = Tree> {
    prop_oneof![
        10 => vec(tree(ops), 1..6).prop_map(|children| Tree::Group(Op::Bundle, children)),
        1 => tree(ops).prop_map(|child| Tree::Group(Op::Repeat, vec![child])),
        broken => (tree(ops), any::<usize>(), any::<u8>()).prop_map(|(tree, at, byte)| Tree::Broken(tree.into(), at, byte)),
    ]
}

/// The level sends `directions`, and `broken` in 11 commands are damaged.
pub fn scenario(directions: &'static [Op], broken: u32) -> impl Strategy<Value = Scenario> {
    let tile = |walls| {
        prop_oneof![
            5 => Just(Tile::FLOOR),
            5 => (1..300u32).prop_map(|ore| Tile::FLOOR.with_ore(ore)),
            1 => (0..3u8, 0..50u32).prop_map(|(hardness, ore)| Tile::rock(hardness).with_ore(ore)),
            walls => Just(Tile::WALL),
        ]
    };
    let kind = prop::sample::select(&[BOT, BOT, BOT, BOT, BASE, PLATE][..]);
    let spawns = vec((kind, 0..3usize, 0..i32::from(SIZE.x), 0..i32::from(SIZE.y)), 4..40);
    let limit = |low| prop_oneof![1 => low, 3 => Just(1000)];
    let limits =
        (prop_oneof![1 => 0..300, 2 => Just(1000)], 1..5u32, limit(0..12u32), limit(20..40u32))
            .prop_map(|(bank, build_reach, max_fleet, max_entities)| Limits {
                bank,
                build_reach,
                max_fleet,
                max_entities,
            });
    let visit = (1..8u64, 0..8u64).prop_map(|(first, ticks)| first..first + ticks);
    let player = prop_oneof![
        3 => Just(stage::ONE),
        3 => Just(stage::TWO),
        3 => Just(Sender::Console(Seat(1))),
        1 => Just(Sender::Console(VISITOR)),
    ];
    let send = prop_oneof![
        3 => (player, command(ACTIONS, broken)),
        1 => (Just(Sender::Level), command(directions, broken)),
        1 => (Just(RESOLVE), prop_oneof![command(directions, broken), command(&[Op::Refuse], 0)]),
    ];
    // Some maps are so cramped that a builder has no room.
    let area = SIZE.x as usize * SIZE.y as usize;
    let tiles = prop_oneof![3 => vec(tile(1), area), 1 => vec(tile(16), area)];
    let ticks = vec(vec(send, 0..5), 1..16);
    (any::<u64>(), tiles, spawns, limits, prop::option::weighted(0.6, choices()), visit, ticks)
        .prop_map(|(seed, tiles, spawns, limits, choices, visit, ticks)| Scenario {
            choices,
            seed,
            tiles,
            spawns,
            limits,
            visit,
            ticks,
        })
}

/// Picks entities, places and seats from a region.
pub struct Picker<'a> {
    pub world: &'a World,
    pub sender: Sender,
    pub region: Region,
}

impl Picker<'_> {
    pub fn nodes(&self, tree: &Tree) -> Vec<Node> {
        let Tree::Broken(tree, at, byte) = tree else { return self.command(tree).nodes().into() };
        let mut nodes = self.nodes(tree);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut nodes);
        bytes[at % bytes.len()] = *byte;
        nodes
    }

    pub fn command(&self, tree: &Tree) -> Command {
        match tree {
            Tree::Group(op, children) => {
                let children = children.iter().map(|child| self.command(child)).collect::<Vec<_>>();
                match (op, &children[..]) {
                    (Op::Atomic, _) => Command::atomic(children),
                    (Op::Branch, [a, b, c]) => Command::branch(a.clone(), b.clone(), c.clone()),
                    (Op::Repeat, [child]) => Command::repeat(3, child.clone()),
                    _ => Command::bundle(children),
                }
            }
            &Tree::Leaf { op, pick, at, value } => {
                self.leaf(op, pick.map(usize::from), Pos::new(self.region.west + at.0, at.1), value)
            }
            Tree::Broken(tree, ..) => self.command(tree),
        }
    }

    fn leaf(&self, op: Op, [first, second, small]: [usize; 3], at: Pos, value: i32) -> Command {
        let Region { west, seats } = self.region;
        let columns = west..west + i32::from(SIZE.x);
        let mut all: Vec<_> =
            self.world.entities().filter(|entity| columns.contains(&entity.at.x.into())).collect();
        all.sort_by_key(|entity| (entity.at, entity.kind));
        // Mostly the sender's own entities and their neighbours, so that many actions succeed.
        let anyone = first % 8 == 0 || !ACTIONS.contains(&op);
        let own: Vec<_> =
            all.iter().filter(|entity| anyone || entity.owner == self.sender.seat()).collect();
        let actor = own.get(first / 8 % own.len().max(1));
        let near = |entity: &&&EntityRecord| {
            second % 8 == 0 || actor.is_some_and(|actor| actor.at.distance(entity.at) == 1)
        };
        let near: Vec<_> = all.iter().filter(near).collect();
        let target = near
            .get(second / 8 % near.len().max(1))
            .map_or(EntityId(second as u64), |entity| entity.id);
        let id = actor.filter(|_| first != 255).map_or(EntityId::NEWEST, |actor| actor.id);
        let dir = Dir::ALL[small % 4];
        let aim = Dir::from_code(small as u8 % 5);
        let seat = Seat(seats[small % 4]);
        let kind = KindId(second as u8 % 4);
        let verb = VerbId((second % 2).min(self.world.rules().verbs.len() - 1) as u8);
        match op {
            Op::Aim
            | Op::Hurt
            | Op::Heal
            | Op::SetStatus
            | Op::SetKind
            | Op::SetValue
            | Op::Refuse
                if self.world.rules().revision == 1 =>
            {
                Command::echo("")
            }
            Op::Aim => {
                let from = actor.map_or(at, |actor| actor.at);
                Node::aim(id, verb, from.step(dir).step(Dir::ALL[second / 2 % 4]), value).into()
            }
            Op::Hurt => Node::hurt(id, value as u32 % 25, target).into(),
            Op::Heal => Node::heal(id, value as u32, target).into(),
            Op::SetStatus => {
                let ticks = (small % 5 < 4).then_some(small as u32 % 5);
                Node::set_status(id, StatusId(second as u8 % 4), ticks).into()
            }
            Op::SetKind => Node::set_kind(id, kind).into(),
            // What a region to the side sets must stay its own secret.
            Op::SetValue if west > 0 => Node::set_value(seat, stage::KEYS, value.into()).into(),
            Op::SetValue => Node::set_value(seat, ValueId(second as u8 % 4), value.into()).into(),
            Op::Refuse => Node::refuse(first as u32 % 2, RefusalId(second as u8 % 3)).into(),
            Op::Move => Node::go(id, dir).into(),
            Op::Swap => Node::swap(id, dir).into(),
            Op::Mine => Node::mine(id, aim).into(),
            Op::Transfer => Node::transfer(id, target, value as u32).into(),
            Op::Attack => Node::attack(id, target).into(),
            Op::Build => {
                let blueprint =
                    if actor.is_some_and(|actor| actor.kind == BOT) { BASE } else { BOT };
                let kind = if small % 8 == 0 { kind } else { blueprint };
                Node::build(id, kind, aim.filter(|_| value % 2 == 0)).into()
            }
            Op::Act => Node::act(id, verb, target, aim, value).into(),
            Op::SetTiles => Command::set_tiles(
                at,
                Pos::new(1 + small as i32 % 2, 1),
                &[Tile::rock(1).with_ore(value as u32)],
            ),
            Op::Spawn => Node::spawn(kind, seat, at, u8::from(first < 30), value).into(),
            Op::Despawn => Node::despawn(id).into(),
            Op::SetAttribute => {
                let attribute =
                    [stage::MOOD, stage::SECRET, Attribute::HEALTH, Attribute::CARGO, Attribute(4)]
                        [small % 5];
                Node::set_attribute(id, attribute, value, target).into()
            }
            Op::Name if small % 3 == 0 => Command::name(id, ""),
            Op::Name => Command::name(id, &format!("name{west}_{}", small % 3)),
            Op::Teleport => Node::teleport(id, at).into(),
            Op::Score => [Node::score, Node::grant][first % 2](seat, value).into(),
            Op::Briefing => Command::briefing(Some(seat), &value.to_string()),
            Op::End => Command::end(Verdict::Lost, Some(seat), ""),
            Op::Cue => Command::cue(CueKind::Weather, "rain", id, at, 1),
            _ => Command::echo(&value.to_string()),
        }
    }
}

impl Scenario {
    pub fn rules(&self) -> Rules {
        let mut rules = stage::rules(SIZE.x as usize, SIZE.y as usize);
        rules.ticks = self.ticks.len() as u64;
        rules.max_players = 3;
        rules.cell = 2 + self.seed as u32 % 3;
        rules.build_reach = self.limits.build_reach;
        rules.max_fleet = self.limits.max_fleet;
        rules.max_entities = self.limits.max_entities;
        let Some(Choices { teams, switches, cover, work }) = self.choices else { return rules };
        stage::revise(&mut rules);
        let named = teams.iter().zip(["first", "second"]);
        rules.teams = named.map(|(seats, name)| Team::new(name, seats)).collect();
        [rules.resolves, rules.friendly_fire, rules.bank_scores, rules.verbs[1].ignores_cover] =
            switches;
        [rules.blocks_sight, rules.blocks_shots] = cover;
        (rules.work_per_tick, rules.work_per_unit) = work;
        let bot = &mut rules.kinds[usize::from(BOT.0)];
        bot.range = 2;
        bot.allow_verb(stage::THROW);
        bot.appearance = Appearance::sprite(Sprite::Person).coloured(self.seed as u32 >> 8);
        rules.tile_tags = vec![TileTag::new("plain", 0, '.', Appearance::sprite(Sprite::Block))];
        rules
    }

    /// The command that makes its world.
    pub fn setup(&self, Region { west, seats }: Region) -> Command {
        let spawns = self.spawns.iter().flat_map(|&(kind, owner, x, y)| {
            [
                Node::spawn(kind, Seat(seats[owner]), Pos::new(west + x, y), 0, 0),
                stage::load(EntityId::NEWEST, x * y),
            ]
        });
        let grants = [1, 2].map(|owner| Node::grant(Seat(seats[owner]), self.limits.bank));
        let tiles = Command::set_tiles(Pos::new(west, 0), SIZE, &self.tiles);
        Command::bundle([tiles, Command::bundle(spawns), Command::bundle(grants)])
    }

    /// Whether the [`VISITOR`] is seated during a tick.
    pub fn has_visitor(&self, tick: u64) -> bool {
        self.visit.contains(&tick)
    }

    /// Plays it on a bare world, with `after` at the end of each tick. Gives all that was sent.
    pub fn play(&self, mut after: impl FnMut(&mut World)) -> Tape {
        let mut world = World::new(&self.rules(), self.seed).unwrap();
        (1..=2).for_each(|seat| world.join(Seat(seat)).unwrap());
        let mut tape = vec![vec![(Sender::Level, self.setup(WHOLE).nodes().to_vec())]];
        loop {
            let tick = tape.len() - 1;
            match (world.is_present(VISITOR), self.has_visitor(tick as u64)) {
                (false, true) => world.join(VISITOR).unwrap(),
                (true, false) => world.leave(VISITOR).unwrap(),
                _ => {}
            }
            for (sender, nodes) in &tape[tick] {
                match *sender {
                    RESOLVE => drop(world.apply(Input::Resolve(nodes))),
                    sender => drop(world.submit(sender, Queue::Tick, nodes)),
                }
            }
            world.step();
            after(&mut world);
            if world.phase() != Phase::Running {
                return tape;
            }
            let pick = |&(sender, ref tree)| {
                (sender, Picker { world: &world, sender, region: WHOLE }.nodes(tree))
            };
            tape.push(self.ticks[tick].iter().map(pick).collect());
        }
    }
}
