//! A small, crowded match for the targets to start from.

use orebit_core::abi::{
    AttributeSpec, Command, Dir, Entry, Kind, KindId, LevelSpec, Node, Observation, Pos, Rules,
    Seat, Tile, Verb,
};
use orebit_core::{Call, Entrant, Fault, Match, Plan, Script, Stop};

/// The level, or a bot that walks, mines, calls a native function, and faults on tick 3.
struct Cast;

fn rules() -> Rules {
    let (mut rules, mut bot) = (Rules::default(), Kind::new("bot", 'b'));
    (bot.health, bot.points, bot.cargo, bot.damage, bot.unit) = (4, 4, 50, 2, true);
    (bot.actions, bot.builds, bot.verbs) = (0xfe, 0b11, 1);
    let mut base = Kind::new("base", 'B');
    (base.health, base.banks, base.aura, base.spacing) = (9, true, 1, 2);
    let (mut verb, mut attribute) = (Verb::default(), AttributeSpec::default());
    (verb.name, attribute.name) = ("wave".into(), "mood".into());
    (rules.kinds, rules.verbs, rules.attributes) = (vec![bot, base], vec![verb], vec![attribute]);
    (rules.width, rules.height, rules.ticks, rules.restart_ticks) = (10, 10, 6, 1);
    rules
}

impl Script for Cast {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let command = match entry {
            Entry::Configure => {
                call.reply(&rules().encode());
                return Ok(());
            }
            Entry::Prepare => {
                let ore = [Tile::FLOOR.with_ore(40)];
                let tiles = Command::set_tiles(Pos::new(0, 0), Pos::new(10, 5), &ore);
                let spawns = (0..8).map(|n: u8| {
                    let at = Pos::new((n % 4).into(), (n / 4).into());
                    Node::spawn(KindId(n / 6), Seat((1 + n % 2).into()), at, 0, 0).into()
                });
                Command::bundle(spawns.chain([tiles]))
            }
            Entry::Tick => {
                call.native(b"find", &[]);
                let seen = Observation::parse(call.observation()).unwrap();
                if seen.header.tick == 3 {
                    return Err(Fault::panic(b"oops").with_backtrace(["tick"]).into());
                }
                let orders = seen.entities.iter().map(|entity| entity.id);
                Command::bundle(
                    orders.flat_map(|id| [Node::mine(id, None), Node::go(id, Dir::East)]),
                )
            }
            _ => return Ok(()),
        };
        assert_eq!(call.submit(0, command.bytes()), 0);
        Ok(())
    }

    fn reset(&mut self) {}
}

/// The match, with tick 0 played.
pub fn start() -> Match {
    let level = LevelSpec::new("fuzz", "", 0..=2);
    let players = ["one", "two"].map(|name| Entrant::new(name, Box::new(Cast)).param("a", "b"));
    Match::start(Plan::new(&level, 1), Box::new(Cast), players.into()).unwrap()
}
