//! What is told at the very edge of sight. Seat 1's bot in column 0 sees as far as column 7.

use orebit_core::abi::Dir::*;
use orebit_core::abi::*;
use orebit_core::{News, Sender};

use crate::stage::*;

fn news(stage: &Stage) -> News {
    let mut news = Vec::new();
    stage.world.report(&mut news);
    news.swap_remove(1)
}

#[test]
fn a_rival_in_sight_does_not_give_away_the_base_that_it_banks_at() {
    for (map, shown) in [("a......xX", false), ("a.....xX.", true)] {
        let mut stage = Stage::new(map);
        let [x, home] = stage.ids("xX");
        stage.arrange(&[load(x, 5)]);
        stage.send(TWO, Node::transfer(x, home, 5)).step();
        let event = news(&stage).events[0];
        let expected = if shown { (home, stage.get(home).at) } else { (EntityId::NONE, event.at) };
        assert_eq!((event.other, event.place), expected);
    }
}

#[test]
fn a_bystander_is_told_neither_a_price_nor_a_label() {
    let mut stage = Stage::new("a.X.");
    stage.arrange(&[Node::grant(Seat(2), 50), Node::spawn(PLATE, Seat(1), Pos::new(0, 0), 0, 77)]);
    assert!(
        news(&stage)
            .events
            .iter()
            .map(|event| (event.kind(), event.value))
            .eq([(Some(EventKind::Spawned), 0)])
    );
    stage.send(TWO, Node::build(stage.ids::<1>("X")[0], BOT, None)).step();
    assert_eq!((stage.events(EventKind::Built)[0].change, news(&stage).events[0].change), (50, 0));
}

#[test]
fn coming_upon_a_changed_tile_does_not_show_who_else_was_watching() {
    let tiles = ["...a.............", "...a...........x."].map(|map| {
        let mut stage = Stage::new(map);
        let [a] = stage.ids("a");
        stage
            .send(Sender::Level, Command::set_tiles(Pos::new(9, 0), Pos::new(1, 1), &[Tile::WALL]));
        stage.play(&[Node::go(a, East)]);
        news(&stage).tiles
    });
    assert_eq!((tiles[0].len(), &tiles[0]), (4, &tiles[1]));
}

#[test]
fn a_seat_hears_a_bounded_number_of_others_events_and_all_of_its_own() {
    let mut stage = Stage::new("ax");
    let [a, x] = stage.ids("ax");
    let stay = |entity, column| Node::teleport(entity, Pos::new(column, 0));
    stage.arrange(&[vec![stay(x, 1); 20_000], vec![stay(a, 0)]].concat());
    let events = news(&stage).events;
    assert_eq!((events.len(), events.last().unwrap().entity), (16_384 + 32 + 1, a));
}
