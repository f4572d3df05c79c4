//! Aiming at tiles, and terrain that blocks sight and shots.

use orebit_core::Sender;
use orebit_core::abi::*;

use crate::stage::*;

fn walls_hide(rules: &mut Rules) {
    rules.blocks_sight = Terrain::Wall.bit();
    rules.kinds[0].range = 4;
    rules.verbs[0].range = 4;
}

/// Whether the segment between two tiles' centres has a point strictly inside a tile.
fn passes_through(to: (i32, i32), tile: (i32, i32)) -> bool {
    let sides = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
        .map(|(dx, dy)| (to.0 * (2 * tile.1 + dy) - to.1 * (2 * tile.0 + dx)).signum());
    let between = |end: i32, at| (end.min(0)..=end.max(0)).contains(&at);
    sides.contains(&1) && sides.contains(&-1) && between(to.0, tile.0) && between(to.1, tile.1)
}

fn square(reach: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
}

#[test]
fn one_tile_blocks_just_the_lines_that_pass_through_it() {
    for (to, tile) in square(9).flat_map(|to| square(9).map(move |tile| (to, tile))) {
        let is_clear = is_line_clear(Pos::default(), Pos::new(to.0, to.1), |at| at.xy() == tile);
        let is_end = [(0, 0), to].contains(&tile);
        assert_eq!(is_clear, is_end || !passes_through(to, tile), "{to:?} {tile:?}");
    }
}

#[test]
fn a_line_is_the_same_in_both_directions_and_in_every_mirror() {
    let blocks = |(x, y): (i32, i32)| (x * 7 + y * 13 + x * y).rem_euclid(4) == 0;
    let mut outcomes = [0, 0];
    for (from, to) in square(4).flat_map(|from| square(4).map(move |to| (from, to))) {
        let plain =
            is_line_clear(Pos::new(from.0, from.1), Pos::new(to.0, to.1), |at| blocks(at.xy()));
        outcomes[usize::from(plain)] += 1;
        for bits in 0..8 {
            let flip = |(x, y): (i32, i32)| (x * (1 - (bits & 1) * 2), y * (1 - (bits & 2)));
            let turn = |(x, y)| if bits & 4 == 0 { (x, y) } else { (y, x) };
            let [a, b] = [from, to].map(|at| turn(flip(at))).map(|(x, y)| Pos::new(x, y));
            let mirrored = |at: Pos| blocks(flip(turn(at.xy())));
            assert_eq!([is_line_clear(a, b, mirrored), is_line_clear(b, a, mirrored)], [plain; 2]);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn no_line_slips_between_two_corners() {
    assert_eq!(Stage::revised("a# #x", walls_hide).seen_by(1), "a");
    assert_eq!(Stage::revised("a# .x", walls_hide).seen_by(1), "ax");
}

#[test]
fn cover_hides_entities_and_their_events_but_not_tiles() {
    let mut stage = Stage::revised("a#x$ .... y...", walls_hide);
    let [a, x] = stage.ids("ax");
    assert_eq!(stage.seen_by(1), "ay");
    stage.send(TWO, Node::mine(x, Some(Dir::East)));
    assert_eq!(stage.play(&[Node::attack(a, x)]), [Reason::NoTarget]);
    let news = stage.news(1);
    assert_eq!((news.events, news.tiles.len()), (vec![], 1));

    // It comes into view, and where it came from stays hidden.
    stage.send(TWO, Command::bundle([Node::go(x, Dir::South), Node::go(x, Dir::South)])).step();
    let moves: Vec<_> = stage.news(1).events.iter().map(|it| (it.at, it.place)).collect();
    assert_eq!(moves, [(Pos::new(2, 2), Pos::new(2, 2))]);
}

#[test]
fn digging_through_cover_in_a_failed_atomic_scouts_nothing() {
    let mut stage = Stage::revised("a%x", |rules| {
        walls_hide(rules);
        rules.blocks_sight = Terrain::Rock.bit();
        rules.kinds[0].dig = 2;
        rules.mine_points = 0;
    });
    let [a, x] = stage.ids("ax");
    let probe = Command::atomic([Node::mine(a, Some(Dir::East)), Node::attack(a, x)]);
    assert_eq!(stage.send(ONE, probe).step(), [Reason::NoTarget]);
    stage.play(&[Node::mine(a, Some(Dir::East))]);
    assert_eq!(stage.seen_by(1), "ax");
}

#[test]
fn neither_a_blind_shot_nor_a_blow_from_hiding_names_a_hidden_entity() {
    let mut stage = Stage::revised("a#x", walls_hide);
    let [a, x] = stage.ids("ax");
    stage.resolve(&[Node::hurt(a, 1, x)]).play(&[Node::aim(a, PUSH, Pos::new(2, 0), 0)]);
    assert!(stage.world.events().iter().all(|event| event.other == x));
    let told: Vec<_> =
        stage.news(1).events.iter().map(|it| (it.kind().unwrap(), it.other, it.place.x)).collect();
    assert_eq!(
        told,
        [(EventKind::Acted, EntityId::NONE, 2), (EventKind::Damaged, EntityId::NONE, 0)]
    );
}

#[test]
fn a_victim_is_told_of_a_killer_that_it_saw() {
    let mut stage = Stage::revised("ax", walls_hide);
    let [a, x] = stage.ids("ax");
    stage.arrange(&[wound(a, 1)]);
    stage.send(TWO, Node::attack(x, a)).step();
    assert_eq!(
        stage.news(1).events.last().map(|it| (it.kind(), it.other)),
        Some((Some(EventKind::Died), x))
    );
}

#[test]
fn terrain_stops_attacks_and_verbs_that_do_not_ignore_it() {
    let mut stage = Stage::revised("a%x", |rules| {
        rules.blocks_shots = Terrain::Rock.bit();
        rules.kinds[0].range = 2;
        rules.kinds[0].allow_verb(THROW);
        rules.verbs[0].range = 2;
        rules.verbs[1].ignores_cover = true;
        rules.verbs[1].cost = 0;
    });
    let [a, x] = stage.ids("ax");
    let aim = |verb, x| Node::aim(a, verb, Pos::new(x, 0), 7);
    let failed = stage.play(&[
        Node::attack(a, x),
        Node::act(a, PUSH, x, None, 0),
        aim(PUSH, 2),
        aim(PUSH, 1),
        aim(THROW, 2),
    ]);
    assert_eq!(failed, [Reason::Blocked; 3]);
    let acts: Vec<_> =
        stage.events(EventKind::Acted).iter().map(|it| (it.place.x, it.other, it.value)).collect();
    assert_eq!(acts, [(1, EntityId::NONE, 7), (2, x, 7)]);
}

#[test]
fn an_aim_must_be_in_range_and_on_the_map() {
    let mut stage = Stage::revised("a..", |_| {});
    let [a] = stage.ids("a");
    let aims = [2, -1, i32::MAX].map(|x| Node::aim(a, PUSH, Pos::new(x, 0), 0));
    assert_eq!(stage.play(&aims), [Reason::OutOfRange, Reason::Blocked, Reason::Blocked]);
}

/// Entity by entity, this would be 450 million lines a tick.
#[test]
fn crowds_on_two_tiles_cost_what_the_tiles_do() {
    let mut stage = Stage::revised("a.#.x", |rules| {
        walls_hide(rules);
        rules.kinds[0].solid = false;
    });
    let crowd = |seat, x| vec![Node::spawn(BOT, Seat(seat), Pos::new(x, 0), 0, 0); 15_000];
    stage.send(Sender::Level, Command::bundle([crowd(1, 1), crowd(2, 3)].concat())).step();
    let mut seen = Vec::new();
    assert_eq!((stage.world.entities_seen(Seat(1), &mut seen), seen.len()), (15_001, 15_001));
}

#[test]
fn cover_needs_small_cells() {
    let mut rules = Stage::revised("a", walls_hide).world.rules().clone();
    rules.cell = Rules::MAX_CELL_WITH_COVER;
    assert_eq!(rules.check(), Ok(()));
    rules.cell += 1;
    assert!(rules.check().unwrap_err().to_string().contains("`cell` is at most 16"));
}
