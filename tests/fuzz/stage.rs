//! A small, crowded match for the targets to start from.

use orebit_core::abi::*;
use orebit_core::{Call, Entrant, Fault, Match, Plan, Script, Stop};

/// The level, or a bot that walks, mines, calls a native function, and faults on tick 3.
struct Cast;

fn rules() -> Rules {
    let mut bot = Kind::new("bot", 'b');
    bot.health = 4;
    bot.points = 4;
    bot.cargo = 50;
    bot.damage = 2;
    bot.unit = true;
    bot.actions = 0xfe;
    bot.builds = 0b11;
    bot.verbs = 1;
    let mut base = Kind::new("base", 'B');
    base.health = 9;
    base.banks = true;
    base.aura = 1;
    base.spacing = 2;
    let mut rules = Rules::default();
    rules.revision = 2;
    rules.resolves = true;
    rules.width = 10;
    rules.height = 10;
    rules.ticks = 6;
    rules.restart_ticks = 1;
    rules.work_per_tick = 1;
    rules.blocks_sight = Terrain::Wall.bit();
    rules.blocks_shots = Terrain::Rock.bit();
    rules.kinds = vec![bot, base];
    rules.verbs = vec![Verb::new("wave")];
    rules.attributes = vec![AttributeSpec::new("mood", false)];
    rules.teams = vec![Team::new("all", &[1])];
    rules.statuses = vec![Status::new("slow").with_points(1)];
    rules.values = vec![ValueSpec::of_seats("keys", Visibility::Team)];
    rules.refusals = vec![RefusalSpec::new("no")];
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
            Entry::Resolve => Node::refuse(0, RefusalId(0)).into(),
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
