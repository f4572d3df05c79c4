//! The worlds of the second revision that these tests play in.

use orebit_core::abi::{
    Command, EventKind, Kind, KindId, LevelSpec, Node, Op, Pos, Rules, Seat, Status, StatusId,
    Team, Terrain, Tile, ValueId, ValueSpec, Visibility,
};
use orebit_runtime::Level;
use orebit_server::Options;

use crate::sim::SANDBOX;

/// `flags` without an end.
pub fn flags(options: &mut Options, players: u16) {
    options.plan.level = Some(Level::load(&SANDBOX, "flags").unwrap());
    options.plan.settings = vec![("captures".into(), "1000".into())];
    options.plan.players = Some(players);
    options.plan.ticks = Some(0);
}

pub const SCOUT: KindId = KindId(0);
/// It sees nothing.
pub const STONE: KindId = KindId(1);

pub const STUNNED: StatusId = StatusId(0);
pub const SLOW: StatusId = StatusId(1);

pub const SECRET: ValueId = ValueId(0);
pub const PLAN: ValueId = ValueId(1);
pub const KILLS: ValueId = ValueId(2);
/// The world's. `resolve` sets it to 1 on every tick.
pub const RESOLVED: ValueId = ValueId(3);

fn field_rules() -> Rules {
    let mut scout = Kind::new("scout", 's');
    scout.unit = true;
    scout.health = 50;
    scout.points = 3;
    scout.damage = 5;
    scout.allow(&[Op::Move, Op::Swap, Op::Attack]);
    let mut stone = Kind::new("stone", 'o');
    stone.sees = false;

    let mut rules = Rules::default();
    rules.revision = 2;
    rules.resolves = true;
    rules.width = 36;
    rules.height = 36;
    rules.ticks = 0;
    rules.bank_scores = false;
    rules.level_events = EventKind::Joined.bit();
    rules.blocks_sight = Terrain::Wall.bit() | Terrain::Rock.bit();
    rules.kinds = vec![scout, stone];
    rules.teams = vec![Team::new("odd", &[1]), Team::new("even", &[2])];
    rules.statuses = vec![Status::new("stunned").forbid_all(), Status::new("slow").with_points(1)];
    rules.values = vec![
        ValueSpec::of_seats("secret", Visibility::Private),
        ValueSpec::of_seats("plan", Visibility::Team),
        ValueSpec::of_seats("kills", Visibility::Public),
        ValueSpec::of_world("resolved", Visibility::Public),
    ];
    rules
}

/// A bare field for the operator to fill, with the odd seats against the even. It has four seats,
/// and a wall from (10, 0) to (10, 19).
pub fn field(options: &mut Options) {
    field_that_spins(options, 1);
}

/// The same, with a `resolve` that goes round a loop so many times.
pub fn field_that_spins(options: &mut Options, rounds: u32) {
    let specs = LevelSpec::encode_pack(vec![LevelSpec::new("field", "", 0..=4)]);
    let wall = Command::set_tiles(Pos::new(10, 0), Pos::new(1, 20), &[Tile::WALL]);
    let answer = Command::from(Node::set_value(Seat::LEVEL, RESOLVED, 1));
    let parts = [&specs, &field_rules().encode(), wall.bytes(), answer.bytes()];
    let escaped = |bytes: &[u8]| String::from_iter(bytes.iter().map(|it| format!("\\{it:02x}")));
    let start = |part: usize| format!("(i32.const {})", part << 13);
    let data = (0..4).map(|part| format!(r#"(data {} "{}")"#, start(part), escaped(parts[part])));
    let data = String::from_iter(data);
    let [specs, rules, wall, answer] =
        [0, 1, 2, 3].map(|part| format!("{} (i32.const {})", start(part), parts[part].len()));
    let pack = format!(
        r#"(module
        (import "orebit_v2" "reply" (func $reply (param i32 i32)))
        (import "orebit_v2" "submit" (func $submit (param i32 i32 i32) (result i32)))
        (memory (export "memory") 1) {data}
        (func (export "levels") (call $reply {specs}))
        (func (export "configure") (call $reply {rules}))
        (func (export "prepare") (drop (call $submit (i32.const 0) {wall})))
        (func (export "animate"))
        (func (export "finish"))
        (func (export "resolve") (local $round i32)
            (loop (br_if 0 (i32.lt_u
                (local.tee $round (i32.add (local.get $round) (i32.const 1)))
                (i32.const {rounds}))))
            (drop (call $submit (i32.const 0) {answer}))))"#
    );
    let path = options.data.with_file_name("field.wat");
    std::fs::write(&path, pack).unwrap();
    options.plan.level = Some(Level::load(&SANDBOX, path.to_str().unwrap()).unwrap());
    options.plan.settings.clear();
}
