//! What `champion` does in set positions, and on levels that it was not made for.

use orebit_bot_champion::Champion;
use orebit_core::abi::Seat;
use orebit_harness::{Playtest, Run, Scenario};
use orebit_ladder::{plan_of, play};

fn rivals(run: &Run) -> u32 {
    run.world().fleet(Seat(2))
}

fn has_logged(run: &Run, words: &str) -> bool {
    run.log().iter().any(|line| line.contains(words))
}

fn expedition(land: &str) -> Run {
    let level = Playtest::new(orebit_levels::link).level("expedition").set("land", land);
    level.seed(1).bot::<Champion>().idle_player().start()
}

#[test]
fn it_hunts_only_with_the_odds_on_its_side() {
    let mut gang = Scenario::new("B.b..\n.b.r.\n..b..").start::<Champion>();
    gang.run_until(15, |run| rivals(run) == 0);

    let mut alone = Scenario::new("B.b..rr\n.....rr").start::<Champion>();
    alone.run(15);
    assert!(alone.world().owned_by(Seat(2)).all(|rival| rival.health == 100));
}

#[test]
fn with_no_temper_it_leaves_the_peaceful_alone() {
    let mut run = Scenario::new("B.b..\n.b.r.\n..b..").param("temper", 0).start::<Champion>();
    run.run(15);
    assert_eq!(run.world().owned_by(Seat(2)).map(|rival| rival.health).sum::<u32>(), 100);
}

#[test]
fn it_ends_a_match_with_empty_holds() {
    let mut run = Scenario::new("Bb.....99\n.......99").ticks(30).start::<Champion>();
    run.run_to_end();
    assert!(run.bank() > 0 && run.bots().iter().all(|bot| bot.cargo == 0), "{}", run.map());
}

#[test]
fn the_land_chooses_its_opening() {
    for (land, opening) in [("lode", "rush"), ("basin", "swarm"), ("granite", "drills")] {
        let mut run = expedition(land);
        run.step();
        assert!(has_logged(&run, &format!("opening: {opening}")), "{land}: {:?}", run.log());
    }
}

#[test]
fn it_finds_a_strike_from_its_rumour() {
    expedition("basin").run_until(290, |run| has_logged(run, "the strike is at"));
}

#[test]
fn it_plays_any_level_without_a_fault() {
    let levels =
        ["mining,size=16", "mining,bots=0", "mining,bots=300", "frontier,size=96", "flags"];
    for level in levels {
        play(plan_of(level, 2).unwrap().ticks(60), &["champion"; 2]).unwrap();
    }
    for level in ["first-steps", "maze", "workforce", "last-stand", "ledge"] {
        play(plan_of(level, 2).unwrap().ticks(60), &["champion"]).unwrap();
    }
}
