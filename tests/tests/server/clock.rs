//! What a restart keeps of the clock.

use orebit_protocol::SyncMode::Verified;
use orebit_runtime::Level;

use crate::sim::{OPERATOR, SANDBOX, Sim, ms};

/// How many ticks are played in the next two seconds.
fn ticks_played(sim: &mut Sim) -> u64 {
    let before = sim.world().tick();
    sim.run(ms(2000));
    sim.world().tick() - before
}

fn match_for_two(seed: u64) -> Sim {
    Sim::new(seed, |options| {
        options.plan.level = Some(Level::load(&SANDBOX, "mining").unwrap());
        options.plan.players = Some(2);
    })
}

#[test]
fn a_paused_world_stays_on_its_tick_through_stops_and_crashes_until_it_is_resumed() {
    for line in ["pause", "step 3"] {
        let mut sim = Sim::new(60, |_| {});
        sim.run(ms(330));
        sim.line(OPERATOR, line);
        sim.restart();
        assert!(sim.opening.paused, "{line}");
        let tick = sim.world().tick();
        assert_eq!(ticks_played(&mut sim), 0, "{line}");
        sim.stop();
        std::fs::remove_file(sim.options.data.join("snapshot")).unwrap();
        sim.restart();
        assert_eq!((ticks_played(&mut sim), sim.world().tick()), (0, tick), "{line}");
        assert!(sim.client(OPERATOR).is_paused());

        sim.line(OPERATOR, "resume");
        sim.restart();
        assert_eq!(ticks_played(&mut sim), 40, "{line}");
    }
}

#[test]
fn a_pause_is_confirmed_only_once_the_disk_has_it_and_its_tick() {
    let mut sim = Sim::new(61, |_| {});
    sim.disk_time = ms(700);
    sim.run(ms(330));
    sim.line(OPERATOR, "pause");
    let tick = sim.world().tick();
    sim.restart();
    assert_eq!((ticks_played(&mut sim), sim.world().tick()), (0, tick));
}

#[test]
fn a_world_that_was_started_paused_waits_for_the_operator_without_the_option_too() {
    let mut sim = Sim::new(62, |options| options.paused = true);
    sim.options.paused = false;
    sim.restart();
    assert_eq!(ticks_played(&mut sim), 0);
    sim.line(OPERATOR, "resume");
    sim.options.paused = true;
    sim.restart();
    assert_eq!(ticks_played(&mut sim), 0);
}

#[test]
fn the_operators_rate_lasts_until_the_server_is_given_another() {
    let mut sim = Sim::new(63, |_| {});
    sim.line(OPERATOR, "rate 5");
    for (given, kept) in [(20, 5), (20, 5), (10, 10), (20, 20)] {
        sim.options.rate = given;
        sim.restart();
        assert_eq!((sim.opening.rate, ticks_played(&mut sim)), (kept, 2 * u64::from(kept)));
    }
}

#[test]
fn a_wait_for_players_and_its_countdown_carry_on_after_a_crash() {
    let mut sim = match_for_two(64);
    sim.join("ada", Verified);
    sim.restart();
    assert_eq!((sim.opening.paused, sim.opening.awaited), (false, 1));
    sim.join("bob", Verified);
    sim.restart();
    assert_eq!(ticks_played(&mut sim), 0);
    assert!(ticks_played(&mut sim) > 0);
}

#[test]
fn a_match_that_the_operator_holds_back_does_not_start_by_itself_after_a_crash() {
    let mut sim = match_for_two(65);
    sim.line(OPERATOR, "pause");
    sim.restart();
    sim.join("ada", Verified);
    sim.join("bob", Verified);
    sim.run(ms(10_000));
    assert_eq!(sim.world().tick(), 0);
}
