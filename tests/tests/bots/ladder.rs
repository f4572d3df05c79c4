//! A small version of what the `ladder` program measures.

use orebit_core::{Match, World};
use orebit_ladder::{CHEAP, RUNGS, duel, entrant, plan, play};

#[test]
fn each_rung_beats_the_one_below() {
    for rung in RUNGS {
        let tally = duel("mining", rung, 1..6).unwrap();
        assert!(tally.wins[0] >= 7, "{rung:?}: {tally}");
    }
}

#[test]
fn each_cheap_strategy_loses_to_the_raider() {
    for cheap in CHEAP {
        let tally = duel("mining", ["raider", cheap], 1..2).unwrap();
        assert_eq!(tally.wins, [2, 0], "{cheap}: {tally}");
    }
}

#[test]
fn the_champion_beats_the_outpost_rush_which_beats_the_raider() {
    for pairing in [["champion", "outpost-rush"], ["outpost-rush", "raider"]] {
        let tally = duel("mining", pairing, 1..4).unwrap();
        assert!(tally.wins[0] >= 4, "{pairing:?}: {tally}");
    }
}

#[test]
fn skill_decides_an_expedition() {
    for rival in CHEAP.into_iter().chain(["foreman"]) {
        let tally = duel("expedition", ["champion", rival], 1..2).unwrap();
        assert_eq!(tally.wins, [2, 0], "{rival}: {tally}");
    }
}

/// Forty games show only a gross bias, but that is what a compass tie-break gives.
#[test]
fn both_seats_win_mirror_matches() {
    let first_wins = |&seed: &u64| {
        let players = play(plan(seed).unwrap().ticks(120), &["miner,fleet=0"; 2]).unwrap().players;
        players[0].score > players[1].score
    };
    let wins = (0..40).filter(first_wins).count();
    assert!((10..=30).contains(&wins), "seat 1 won {wins} of 40");
}

#[test]
fn the_bots_earn_on_odd_settings() {
    for settings in
        [&[("size", "17"), ("creatures", "0")][..], &[("size", "301")], &[("bots", "1")]]
    {
        let mut plan = plan(3).unwrap().ticks(150);
        for (name, value) in settings {
            plan = plan.set(name, value).unwrap();
        }
        let bots = ["miner,fleet=0", "foreman,fleet=0", "raider,fleet=0", "champion,fleet=0"];
        let summary = play(plan, &bots).unwrap();
        assert!(summary.players.iter().all(|player| player.score > 0), "{settings:?}: {summary:?}");
    }
    let summary = play(plan(3).unwrap().set("bots", "0").unwrap(), &["miner", "raider"]).unwrap();
    assert_eq!(summary.bot_ticks, 0);
}

fn start(bot: &str) -> Match {
    Match::start(plan(1).unwrap(), orebit_levels::link(), vec![entrant(bot).unwrap()]).unwrap()
}

#[test]
fn the_wanderer_orders_every_bot_on_every_tick() {
    let summary = play(plan(1).unwrap().ticks(50), &["wanderer", "idle"]).unwrap();
    let [wanderer, idle] = &summary.players[..] else { panic!("two players") };
    assert_eq!((wanderer.actions, wanderer.fleet, idle.actions), (150, 3, 0));
}

#[test]
fn the_foreman_builds_outposts() {
    let mut game = start("foreman,outposts=2");
    let bases = |world: &World| world.entities().filter(|e| e.kind.0 == 1).count();
    (0..250).for_each(|_| game.step().unwrap());
    assert_eq!(bases(game.world()), 3);
}

#[test]
fn the_harness_has_the_rules_of_mining() {
    let (mut real, copy) = (start("idle").world().rules().clone(), orebit_harness::mining_rules());
    // These two serve the level's own script and seats.
    (real.level_events, real.max_players) = (copy.level_events, copy.max_players);
    assert_eq!(real, copy);
}
