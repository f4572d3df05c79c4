//! What is put down to each seat: its time, its totals, and what was done for it from outside.

use std::cell::Cell;
use std::time::Duration;

use orebit_core::abi::*;
use orebit_core::*;

use crate::matches::{level, start, steady, walker};
use crate::scripts::*;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

const MS: Duration = Duration::from_millis(1);

/// Makes each piece of work that is timed take a millisecond.
fn stopwatch() -> Duration {
    NOW.replace(NOW.get() + MS)
}

#[test]
fn calls_and_commands_are_timed_against_their_own_seats_and_change_no_hash() {
    let slow = walker(|_, _, _| {
        NOW.set(NOW.get() + 100 * MS);
        Ok(())
    });
    let (mut timed, mut plain) = (start(slow, 9), start(steady(), 9));
    let echo = Command::echo("hi");
    for game in [&mut timed, &mut plain] {
        game.step().unwrap();
        game.load(Seat(2), Entrant::unscripted("")).unwrap();
        let repeated = Command::repeat(2, echo.clone());
        game.submit(Sender::Console(Seat(2)), Queue::Tick, repeated.nodes()).unwrap();
        game.submit(Sender::Console(Seat(2)), Queue::Instant, echo.nodes()).unwrap();
    }
    timed.time_seats(stopwatch);
    // The level's call; seat 1's call and its command; seat 2's commands, which need no script.
    for expected in [[1, 102, 2], [1, 102, 1], [1, 102, 0]] {
        timed.step().unwrap();
        plain.step().unwrap();
        assert_eq!([0, 1, 2].map(|seat| timed.take_time(Seat(seat)).as_millis()), expected);
        assert_eq!(timed.world().hash(), plain.world().hash());
    }
}

fn costly() -> Box<dyn Script> {
    walker(|_, tick, call| {
        call.set_fuel_used(1000);
        if tick == 2 { Err(Stop::Fault(Fault::new(FaultKind::Trap, "no"))) } else { Ok(()) }
    })
}

#[test]
fn a_seat_keeps_its_totals_only_for_the_same_name() {
    let rejoined_as = |name: &str| {
        let mut game = start(costly(), 6);
        let (bytes, _) = record(&mut game, |game| match game.world().tick() {
            3 => game.leave(Seat(1)).unwrap(),
            4 => game.join(Seat(1), Entrant::new(name, steady())).unwrap(),
            _ => {}
        });
        let mut playback = Playback::new(&Replay::open(bytes).unwrap()).unwrap();
        playback.play_to(6).unwrap();
        assert_eq!(playback.summary(), game.summary());
        game.summary().players.remove(0)
    };
    let same = rejoined_as("first");
    assert!(same.fuel > 1000);
    assert_eq!((same.fault_count, same.faults.len(), same.actions), (1, 1, 3));
    let other = rejoined_as("newcomer");
    assert_eq!((&*other.name, other.fuel, other.fault_count), ("newcomer", 0, 0));
    assert_eq!((other.faults.len(), other.actions), (0, 2));
}

/// The commands and the script changes of each seat that had any.
fn interventions(between: impl FnMut(&mut Match)) -> Vec<(u16, u64, u64)> {
    let (bytes, _) = record(&mut start(costly(), 150), between);
    let seats = Replay::open(bytes).unwrap().interventions().unwrap();
    seats.iter().map(|(seat, done)| (seat.0, done.commands, done.script_changes)).collect()
}

#[test]
fn faults_restarts_and_first_scripts_are_no_interventions() {
    let found = interventions(|game| match game.world().tick() {
        1 | 3 => game.join(Seat(3), Entrant::unscripted("third")).unwrap(),
        2 => game.leave(Seat(3)).unwrap(),
        5 => game.load(Seat(3), Entrant::new("late", steady())).unwrap(),
        _ => {}
    });
    assert_eq!(found, []);
}

#[test]
fn every_way_into_a_match_from_outside_is_counted() {
    let echo = Command::echo("hi");
    let found = interventions(|game| match game.world().tick() {
        1 => game.join(Seat(3), Entrant::new("third", steady())).unwrap(),
        2 | 3 => game.submit(Sender::Console(Seat(1)), Queue::Tick, echo.nodes()).unwrap(),
        4 => game.submit(Sender::Operator, Queue::Tick, &[Node::score(Seat(1), 1)]).unwrap(),
        5 => game.load(Seat::LEVEL, Entrant::new("test", level())).unwrap(),
        6 => game.load(Seat(2), Entrant::unscripted("")).unwrap(),
        7 => game.load(Seat(2), Entrant::new("again", steady())).unwrap(),
        8 => game.leave(Seat(3)).unwrap(),
        _ => {}
    });
    assert_eq!(found, [(0, 1, 1), (1, 2, 0), (2, 0, 2), (3, 0, 1)]);
}
