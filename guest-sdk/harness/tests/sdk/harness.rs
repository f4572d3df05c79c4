//! The harness itself, as a bot's author uses it.

use orebit_harness::Scenario;
use orebit_sdk::prelude::*;

#[expect(dead_code, reason = "the example has a `main`")]
#[path = "../../examples/small_miner.rs"]
mod small_miner;

use small_miner::SmallMiner;

#[test]
fn a_working_miner_fits_in_40_lines() {
    assert!(include_str!("../../examples/small_miner.rs").lines().count() <= 40);
    let map = "
        B.b%%%%%%%%%%%%99
        ...%%%%%%%%%%%%9*
    ";
    let mut run = Scenario::new(map).param("return_at", 600).start::<SmallMiner>();
    run.run_until(120, |run| run.bots().len() > 1);
    assert_eq!(run.failures(), []);
}

#[test]
fn a_map_reads_the_same_however_it_was_typed() {
    for typed in [
        "Bb%\n.9r",
        "\u{feff}Bb%\r\n.9r\r\n",
        "\n\n    Bb%  \n\n\t.9r\n   ",
        "\u{feff}\r\n  Bb%\r\n  \r\n  .9r",
    ] {
        let run = Scenario::new(typed).start::<SmallMiner>();
        assert_eq!(run.map(), "Bb%\n.9r");
        run.assert_map(typed);
    }
}

#[test]
fn a_rival_plays_seat_2() {
    let mut run = Scenario::new("b#Rr.9").rival::<SmallMiner>().drive(|_| {});
    run.run(8);
    run.assert_map("b#R.r1");
}

#[test]
fn two_runs_keep_their_own_closures() {
    let [mut east, mut west] = [Dir::East, Dir::West].map(|dir| {
        Scenario::new("..b..").drive(move |game| game.bots().for_each(|bot| bot.go(dir).unwrap()))
    });
    for _ in 0..2 {
        east.step();
        west.step();
    }
    assert_eq!([east.map(), west.map()], ["....b", "b...."]);
}

#[test]
#[should_panic = "map line 2, column 3: this row has 2 tiles, but the first has 3"]
fn a_ragged_map_says_where() {
    Scenario::new("Bb.\n..").start::<SmallMiner>();
}

#[test]
#[should_panic = "the bot panicked on tick 3: three"]
fn a_panic_fails_the_test_with_its_tick() {
    Scenario::new("b").drive(|game| assert!(game.tick() != 3, "three")).run(5);
}

#[test]
#[should_panic = "no parameter `retrun_at`; the parameters and their defaults are return_at=900"]
fn a_mistyped_parameter_is_refused() {
    Scenario::new("b").param("retrun_at", 5).start::<SmallMiner>().step();
}

#[test]
#[should_panic = "expected\n.b\nbut found, after tick 0, with 0 in the bank:\nb."]
fn a_wrong_map_is_shown() {
    Scenario::new("b.").start::<SmallMiner>().assert_map(".b");
}

#[test]
#[should_panic = "the condition still does not hold after tick 4"]
fn a_condition_that_never_holds_fails() {
    Scenario::new("b.").start::<SmallMiner>().run_until(4, |run| run.bank() > 0);
}
