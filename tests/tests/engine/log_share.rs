//! A seat's share of the log is far above what a real bot needs.

use std::time::Duration;

use orebit_core::Match;
use orebit_runtime::{Bot, Level, Referee, Runner, SeatLimits};

use crate::SANDBOX;

#[test]
fn no_built_in_owes_a_thousandth_of_what_a_tournament_allows() {
    let level = Level::load(&SANDBOX, "mining").unwrap();
    let bots =
        ["wanderer", "miner", "foreman", "raider"].map(|it| Bot::load(&SANDBOX, it).unwrap());
    let plan = level.plan(1).set("bots", "30").unwrap();
    let game = Match::start(plan, level.script(), bots.iter().map(Bot::entrant).collect()).unwrap();
    let mut runner = Runner::start(game, Some(std::io::sink()), false).unwrap();
    let mut referee = Referee::new(SeatLimits {
        time_per_tick: Duration::ZERO,
        seat_time: Duration::MAX,
        total_time: Duration::MAX,
        log_bytes: 1 << 10,
    });
    let mut logged = 0;
    while runner.step().unwrap() {
        assert_eq!(referee.judge(&mut runner), [], "tick {}", runner.game().world().tick());
        logged += runner.added_by(orebit_core::abi::Seat(3));
    }
    assert!(logged > 10 << 10, "only {logged} bytes were counted");
}
