//! A bare level whose every number is known.
//!
//! Seat 1 has the bots `Ada` at (2, 2) and `bob` at (3, 2), and a base at (2, 1). The level's `rat`
//! is at (1, 2). Seat 2's `spy` is far off in the fog. South of `Ada` is rock with ore.

use orebit_abi::{
    Attribute, AttributeSpec, Command, EntityId, Entry, Kind, KindId, LevelSpec, Node, Op, Pos,
    Rules, Seat, Tile, Verb, VerbId,
};
use orebit_core::{Call, Entrant, Match, Natives, Plan, Script, Stop};

/// A script that is linked natively, and keeps nothing between calls.
pub struct Linked<F>(pub F);

impl<F: FnMut(Entry, &mut Call) + Send> Script for Linked<F> {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        (self.0)(entry, call);
        Ok(())
    }

    fn reset(&mut self) {}
}

fn spec() -> LevelSpec {
    LevelSpec::new("yard", "", 0..=2)
}

fn rules() -> Rules {
    let (mut bot, mut base) = (Kind::new("bot", 'b'), Kind::new("base", 'B'));
    (bot.health, bot.points, bot.cargo, bot.damage, bot.unit) = (100, 2, 1000, 20, true);
    bot.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer, Op::Attack, Op::Act]);
    bot.allow_verb(VerbId(0));
    (base.banks, base.points) = (true, 1);
    base.allow(&[Op::Build]);
    base.allow_building(KindId(0));
    let mut rules = Rules::default();
    (rules.width, rules.height, rules.ticks) = (40, 40, 0);
    (rules.kinds, rules.verbs) = (vec![bot, base], vec![Verb::new("wave")]);
    rules.attributes = vec![AttributeSpec::new("mood", true), AttributeSpec::new("secret", false)];
    rules
}

fn prepare() -> Command {
    let cast = [
        ("home", 1, 1, 2, 1),
        ("Ada", 0, 1, 2, 2),
        ("bob", 0, 1, 3, 2),
        ("rat", 0, 0, 1, 2),
        ("spy", 0, 2, 35, 35),
    ];
    let spawns = cast.map(|(name, kind, seat, x, y)| {
        let set = |index, value| {
            Node::set_attribute(EntityId::NEWEST, Attribute(index), value, EntityId::NONE)
        };
        let spawn = Node::spawn(KindId(kind), Seat(seat), Pos::new(x, y), 0, 0);
        let name = Command::name(EntityId::NEWEST, name);
        Command::bundle([spawn.into(), name, set(0, 5).into(), set(1, 77).into()])
    });
    let vein = Command::set_tiles(Pos::new(2, 3), Pos::new(1, 1), &[Tile::rock(9).with_ore(400)]);
    Command::bundle(spawns.into_iter().chain([vein]))
}

pub fn level() -> Box<dyn Script> {
    Box::new(Linked(|entry, call: &mut Call| match entry {
        Entry::Levels => call.reply(&LevelSpec::encode_pack(vec![spec()])),
        Entry::Configure => call.reply(&rules().encode()),
        Entry::Prepare => assert_eq!(call.submit(0, prepare().bytes()), 0),
        _ => {}
    }))
}

pub fn start(first: Entrant, natives: Natives) -> Match {
    let players = vec![first, Entrant::unscripted("rival")];
    Match::start_with(Plan::new(&spec(), 1), level(), players, natives).unwrap()
}

pub fn unscripted() -> Match {
    start(Entrant::unscripted("player"), Natives::default())
}

pub fn id(game: &Match, name: &str) -> EntityId {
    game.world().named(name).unwrap().id
}
