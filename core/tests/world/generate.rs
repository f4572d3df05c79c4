//! Generated worlds and command trees, valid and invalid.

use orebit_core::abi::*;
use orebit_core::{Sender, World};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::scripts::Tape;
use crate::stage::{self, BASE, BOT, PLATE};

pub const SIZE: Pos = Pos { x: 14, y: 6 };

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
    spawns: Vec<(KindId, u16, i32, i32)>,
    pub ticks: Vec<Vec<(Sender, Tree)>>,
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
];

pub fn tree(ops: &'static [Op]) -> impl Strategy<Value = Tree> {
    let place = (-1..=i32::from(SIZE.x), -1..=i32::from(SIZE.y));
    let value = prop_oneof![8 => 0..120, 1 => any::<i32>()];
    let leaf = (prop::sample::select(ops), any::<[u8; 3]>(), place, value)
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
    let tile = prop_oneof![
        5 => Just(Tile::FLOOR),
        5 => (1..300u32).prop_map(|ore| Tile::FLOOR.with_ore(ore)),
        1 => (0..3u8, 0..50u32).prop_map(|(hardness, ore)| Tile::rock(hardness).with_ore(ore)),
        1 => Just(Tile::WALL),
    ];
    let kind = prop::sample::select(&[BOT, BOT, BOT, BOT, BASE, PLATE][..]);
    let spawns = vec((kind, 0..3u16, 0..i32::from(SIZE.x), 0..i32::from(SIZE.y)), 4..40);
    let player = prop::sample::select(&[stage::ONE, stage::TWO, Sender::Console(Seat(1))][..]);
    let send = prop_oneof![3 => (player, command(ACTIONS, broken)), 1 => (Just(Sender::Level), command(directions, broken))];
    (
        any::<u64>(),
        vec(tile, SIZE.x as usize * SIZE.y as usize),
        spawns,
        vec(vec(send, 0..4), 1..16),
    )
        .prop_map(|(seed, tiles, spawns, ticks)| Scenario { seed, tiles, spawns, ticks })
}

/// Picks entities and places from the columns that start at `west`.
pub struct Picker<'a> {
    pub world: &'a World,
    pub sender: Sender,
    pub west: i32,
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
                self.leaf(op, pick.map(usize::from), Pos::new(self.west + at.0, at.1), value)
            }
            Tree::Broken(tree, ..) => self.command(tree),
        }
    }

    fn leaf(&self, op: Op, [first, second, small]: [usize; 3], at: Pos, value: i32) -> Command {
        let columns = self.west..self.west + i32::from(SIZE.x);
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
        let (dir, aim, seat) =
            (Dir::ALL[small % 4], Dir::from_code(small as u8 % 5), Seat(small as u16 % 4));
        let kind = KindId(second as u8 % 4);
        match op {
            Op::Move => Node::go(id, dir).into(),
            Op::Swap => Node::swap(id, dir).into(),
            Op::Mine => Node::mine(id, aim).into(),
            Op::Transfer => Node::transfer(id, target, value as u32).into(),
            Op::Attack => Node::attack(id, target).into(),
            Op::Build => Node::build(id, KindId(second as u8 % 2), aim).into(),
            Op::Act => Node::act(id, stage::PUSH, target, aim, value).into(),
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
            Op::Name => Command::name(id, ["", "ada", "bob"][small % 3]),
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
        (rules.ticks, rules.max_players, rules.cell) =
            (self.ticks.len() as u64, 3, 2 + self.seed as u32 % 3);
        rules
    }

    /// The command that makes its world, from column `west`.
    pub fn setup(&self, west: i32) -> Command {
        let spawns = self.spawns.iter().flat_map(|&(kind, seat, x, y)| {
            [
                Node::spawn(kind, Seat(seat), Pos::new(west + x, y), 0, 0),
                stage::load(EntityId::NEWEST, x * y),
            ]
        });
        let grants = [1, 2].map(|seat| Node::grant(Seat(seat), 1000));
        let tiles = Command::set_tiles(Pos::new(west, 0), SIZE, &self.tiles);
        Command::bundle([tiles, Command::bundle(spawns), Command::bundle(grants)])
    }

    /// Plays it on a bare world, with `after` at the end of each tick. Gives all that was sent.
    pub fn play(&self, mut after: impl FnMut(&mut World)) -> Tape {
        let mut world = World::new(&self.rules(), self.seed).unwrap();
        (1..=2).for_each(|seat| world.join(Seat(seat)).unwrap());
        let mut tape = vec![vec![(Sender::Level, self.setup(0).nodes().to_vec())]];
        for tick in 0..=self.ticks.len() {
            if let Some(sends) = tick.checked_sub(1).map(|tick| &self.ticks[tick]) {
                tape.push(
                    sends
                        .iter()
                        .map(|&(sender, ref tree)| {
                            (sender, Picker { world: &world, sender, west: 0 }.nodes(tree))
                        })
                        .collect(),
                );
            }
            for (sender, nodes) in &tape[tick] {
                world.submit(*sender, Queue::Tick, nodes).ok();
            }
            world.step();
            after(&mut world);
        }
        tape
    }
}
