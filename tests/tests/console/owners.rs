//! Whose each bot is, on a map with no colours.

use orebit_abi::{Kind, KindId, Node, Pos, Queue, Rules, Seat};
use orebit_core::{IVec2, Sender, World};
use orebit_runtime::Picture;

/// The row and the legend of a map of one row, with a bot of each of these seats.
fn draw(seats: &[u16], columns: i32) -> (String, String) {
    let mut bot = Kind::new("bot", 'b');
    bot.unit = true;
    let mut rules = Rules::default();
    rules.width = seats.len() as u32;
    rules.height = 1;
    rules.kinds.push(bot);
    let mut world = World::new(&rules, 1).unwrap();
    (1..=12).for_each(|seat| world.join(Seat(seat)).unwrap());
    for (&seat, x) in seats.iter().zip(0..) {
        let spawn = Node::spawn(KindId(0), Seat(seat), Pos::new(x, 0), 0, 0);
        world.submit(Sender::Level, Queue::Tick, &[spawn]).unwrap();
    }
    world.step();
    let (rows, legend) = Picture::whole(&world, IVec2::new(columns, 1)).draw();
    (rows[0].iter().map(|glyph| glyph.symbol).collect(), legend)
}

#[test]
fn a_seat_past_9_gets_a_letter_that_nothing_else_has() {
    let (row, legend) = draw(&[1, 9, 12, 10, 0], 5);
    assert_eq!(row, "19cab");
    assert_eq!(legend, "1-9 a seat's robots  a seat 10's robots  c seat 12's robots  b bot");
}

#[test]
fn a_character_with_bots_of_two_seats_is_given_to_neither() {
    let (row, legend) = draw(&[1, 1, 1, 2, 2, 0], 3);
    assert_eq!(row, "1&2");
    assert_eq!(legend, "1-9 a seat's robots  & robots of several seats");
}
