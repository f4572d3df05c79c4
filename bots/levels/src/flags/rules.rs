//! Every game number of `flags`, and how it looks.

use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{
    Appearance, Kind, KindId, Op, RefusalId, RefusalSpec, Rules, Sprite, Status, StatusId, Team,
    Terrain, Tile, TileTag, ValueId, ValueSpec, Verb, VerbId, Visibility,
};

pub const RUNNER: KindId = KindId(0);
pub const GHOST: KindId = KindId(1);
pub const STAND: KindId = KindId(2);

pub const TAG: VerbId = VerbId(0);
pub const STUN: VerbId = VerbId(1);

pub const CARRYING: StatusId = StatusId(0);
pub const STUNNED: StatusId = StatusId(1);
pub const RELOADING: StatusId = StatusId(2);
pub const RETURNING: StatusId = StatusId(3);

pub const TAGS: ValueId = ValueId(0);
pub const GOAL: ValueId = ValueId(1);

pub const NOT_A_RIVAL: RefusalId = RefusalId(0);
pub const NOT_YOUR_HALF: RefusalId = RefusalId(1);
pub const ALREADY_TAGGED: RefusalId = RefusalId(2);
pub const ONE_SHOT: RefusalId = RefusalId(3);
pub const AT_A_WALL: RefusalId = RefusalId(4);

pub const TICKS: u64 = 600;
pub const STUN_TICKS: u32 = 4;
pub const RELOAD_TICKS: u32 = 10;
pub const RETURN_TICKS: u32 = 12;

pub const MIDDLE: Tile = Tile::FLOOR.with_tag(3);
pub const WALL: Tile = Tile::WALL.with_tag(4);
/// Nobody can dig, so rock stops only feet.
pub const WATER: Tile = Tile::rock(1).with_tag(5);

/// What one team has of its own.
pub struct Colours {
    pub name: &'static str,
    /// The seats in it, if they are taken.
    pub seats: [u16; 2],
    pub colour: u32,
    /// The colour of its half.
    pub turf: u32,
    /// The tag of its half's floor.
    pub ground: u16,
    /// A map's symbols for its stand, and for where its runners start.
    pub symbols: (char, char),
    pub flag: KindId,
    /// Where its flag is.
    pub flag_x: ValueId,
    pub flag_y: ValueId,
    /// The id of the rival who has its flag, or 0.
    pub thief: ValueId,
}

pub const TEAMS: [Colours; 2] = [
    Colours {
        name: "red",
        seats: [1, 3],
        colour: 0xf2555a,
        turf: 0x3d2b2d,
        ground: 1,
        symbols: ('R', 'r'),
        flag: KindId(3),
        flag_x: ValueId(2),
        flag_y: ValueId(3),
        thief: ValueId(4),
    },
    Colours {
        name: "blue",
        seats: [2, 4],
        colour: 0x4d9fff,
        turf: 0x263447,
        ground: 2,
        symbols: ('B', 'b'),
        flag: KindId(4),
        flag_x: ValueId(5),
        flag_y: ValueId(6),
        thief: ValueId(7),
    },
];

pub fn rules(size: IVec2, players: u16) -> Rules {
    let mut rules = Rules::default();
    rules.revision = 2;
    rules.resolves = true;
    rules.width = size.x as u32;
    rules.height = size.y as u32;
    rules.ticks = TICKS;
    rules.max_players = players.into();
    rules.cell = 6;
    rules.bank_scores = false;
    rules.blocks_sight = Terrain::Wall.bit();
    rules.blocks_shots = Terrain::Wall.bit();
    rules.kinds = kinds();
    rules.verbs = vec![Verb::new("tag"), Verb::new("stun")];
    rules.verbs[usize::from(STUN.0)].range = 5;
    rules.statuses = vec![
        Status::new("carrying").with_points(2).forbid(&[Op::Act]),
        Status::new("stunned").forbid_all(),
        Status::new("reloading").forbid_verb(STUN),
        Status::new("returning"),
    ];
    rules.refusals = vec![
        RefusalSpec::new("only a rival runner can be tagged"),
        RefusalSpec::new("it is not on your half"),
        RefusalSpec::new("it has been tagged already"),
        RefusalSpec::new("one stun at a time"),
        RefusalSpec::new("that is a wall"),
    ];
    rules.values = vec![
        ValueSpec::of_seats("tags", Visibility::Public).shown(),
        ValueSpec::of_world("captures-to-win", Visibility::Public).shown(),
    ];
    for team in &TEAMS {
        add_team(&mut rules, team);
    }
    let plain = Appearance::default();
    let bricks = Appearance::sprite(Sprite::Bricks).coloured(0x8b8d98);
    rules.tile_tags.extend([
        TileTag::new("middle", MIDDLE.tag, ':', plain).on(0x3a3a40),
        TileTag::new("wall", WALL.tag, '#', bricks),
        TileTag::new("water", WATER.tag, '~', waves()).on(0x12495e),
    ]);
    rules
}

fn add_team(rules: &mut Rules, team: &Colours) {
    let name = team.name;
    rules.teams.push(Team::new(name, &team.seats).coloured(team.colour));
    let flag = Appearance::sprite(Sprite::Flag).coloured(team.colour);
    rules.kinds.push(marker(&format!("{name}-flag"), 'F', flag));
    rules.values.extend([
        ValueSpec::of_world(&format!("{name}-flag-x"), Visibility::Public),
        ValueSpec::of_world(&format!("{name}-flag-y"), Visibility::Public),
        ValueSpec::of_world(&format!("{name}-thief"), Visibility::Private),
    ]);
    let half = TileTag::new(&format!("{name}-half"), team.ground, '.', Appearance::default());
    rules.tile_tags.push(half.on(team.turf));
}

fn kinds() -> Vec<Kind> {
    let mut runner = Kind::new("runner", 'r');
    runner.appearance = Appearance::sprite(Sprite::Person);
    runner.unit = true;
    runner.health = 1;
    runner.points = 3;
    runner.allow(&[Op::Move, Op::Swap]);
    runner.allow_verb(TAG);
    runner.allow_verb(STUN);

    let ghost = marker("ghost", 'g', Appearance::sprite(Sprite::Ghost));
    let mut stand = marker("stand", 'S', Appearance::sprite(Sprite::Ring));
    stand.sees = true;
    vec![runner, ghost, stand]
}

/// A kind that is in nobody's way, and sees nothing.
fn marker(name: &str, look: char, appearance: Appearance) -> Kind {
    let mut kind = Kind::new(name, look);
    kind.appearance = appearance;
    kind.solid = false;
    kind.sees = false;
    kind
}

fn waves() -> Appearance {
    let picture = "
        ........
        .##.....
        #..#....
        ........
        ........
        .....##.
        ....#..#
        ........";
    Appearance::picture(picture).expect("it is a picture").coloured(0x3fa7c9)
}
