//! A small, crowded match for the targets to start from.

use std::sync::LazyLock;

use orebit_core::abi::*;
use orebit_core::{Call, Entrant, Fault, Match, Plan, Script, Sender, Stop, World, list_levels};

pub static BUILTINS: LazyLock<Vec<LevelSpec>> =
    LazyLock::new(|| list_levels(&mut *orebit_levels::link()).unwrap());

/// The level, or a bot that walks, mines, calls a native function, and faults on tick 3.
pub struct Cast;

fn spec() -> LevelSpec {
    LevelSpec::new("fuzz", "", 0..=2)
}

pub fn rules() -> Rules {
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
            Entry::Levels => {
                call.reply(&LevelSpec::encode_pack(vec![spec()]));
                return Ok(());
            }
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
                let marks = [
                    Command::name(EntityId::NEWEST, "last"),
                    Node::set_status(EntityId::NEWEST, StatusId(0), Some(4)).into(),
                    Node::set_value(Seat(1), ValueId(0), 7).into(),
                    Command::briefing(None, "mine"),
                ];
                Command::bundle(spawns.chain([tiles]).chain(marks))
            }
            Entry::Resolve => Node::refuse(0, RefusalId(0)).into(),
            Entry::Tick => {
                call.native(b"find", &[]);
                let Ok(seen) = Observation::parse(call.observation_v2()) else { return Ok(()) };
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
        call.submit(0, command.bytes());
        Ok(())
    }

    fn reset(&mut self) {}

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }
}

/// The match, with tick 0 played.
pub fn start() -> Match {
    start_with(|| Box::new(Cast))
}

/// The match, with other bots.
pub fn start_with(bot: impl Fn() -> Box<dyn Script>) -> Match {
    let players = ["one", "two"].map(|name| Entrant::new(name, bot()).param("a", "b"));
    Match::start(Plan::new(&spec(), 1), Box::new(Cast), players.into()).unwrap()
}

/// Plays a few ticks in which every entity tries every action, and then finishes.
pub fn play_every_action(world: &mut World) {
    for _ in 0..4 {
        let entities: Vec<_> = world.entities().copied().collect();
        for player in world.players().map(|it| it.seat).collect::<Vec<_>>() {
            let pairs = entities.iter().zip(entities.iter().cycle().skip(1));
            let own = pairs.filter(|(entity, _)| entity.owner == player);
            let orders = Command::bundle(own.map(|(it, other)| every_action(it.id, other.id)));
            let _ = world.submit(Sender::Script(player), Queue::Tick, orders.nodes());
        }
        world.step();
    }
    world.finish();
}

fn every_action(id: EntityId, other: EntityId) -> Command {
    Command::bundle([
        Node::attack(id, other),
        Node::transfer(id, other, 9),
        Node::build(id, KindId(0), None),
        Node::act(id, VerbId(0), other, None, 1),
        Node::mine(id, None),
        Node::swap(id, Dir::East),
        Node::go(id, Dir::South),
    ])
}
