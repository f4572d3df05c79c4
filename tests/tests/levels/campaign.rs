use orebit_bot_idle::Idle;
use orebit_bot_solutions::Solutions;
use orebit_core::abi::{Command, Dir, Node, Queue, Seat, Variant, VerbId, Verdict};
use orebit_core::{Entrant, Match, Sender, list_levels};

use crate::{PLAYER, bot, draw, play, seats, start};

fn lessons() -> Vec<String> {
    let levels = list_levels(&mut *orebit_levels::link()).unwrap();
    assert_eq!(levels[0].name, "mining");
    let lessons = levels.into_iter().filter(|level| level.summary.starts_with("Campaign"));
    let lessons: Vec<_> = lessons.map(|level| level.name).collect();
    assert_eq!(lessons.len(), 12);
    lessons
}

fn assert_ends(mut game: Match, verdict: Verdict) {
    assert!(!game.world().briefing(PLAYER).is_empty());
    play(&mut game, 1000);
    let summary = game.summary();
    let context = format!("{summary:?}{}", draw(game.world()));
    assert_eq!(summary.outcome.map(|outcome| outcome.verdict), Some(verdict), "{context}");
    assert_eq!(summary.players[0].fault_count, 0, "{context}");
}

fn order(game: &mut Match, command: impl Into<Command>) {
    game.submit(Sender::Console(PLAYER), Queue::Tick, command.into().nodes()).unwrap();
}

#[test]
fn the_solutions_win_every_level() {
    for level in lessons() {
        for seed in 0..12 {
            assert_ends(start(&level, seed, "", vec![bot::<Solutions>()]), Verdict::Won);
        }
    }
}

#[test]
fn idle_loses_every_level() {
    for level in lessons() {
        for seed in 0..12 {
            assert_ends(start(&level, seed, "", vec![bot::<Idle>()]), Verdict::Lost);
        }
    }
}

#[test]
fn no_level_is_won_by_stopping_early() {
    for level in lessons() {
        let mut game = start(&level, 1, "", vec![bot::<Idle>()]);
        game.step().unwrap();
        game.finish().unwrap();
        let outcome = game.summary().outcome.unwrap();
        assert!(outcome.verdict == Verdict::Lost && outcome.text.contains("stopped"), "{level}");
    }
}

#[test]
fn the_solutions_win_under_other_settings() {
    let cases = [
        ("crates", "room=hall"),
        ("crates", "room=cellar"),
        ("crates", "room=vault"),
        ("maze", "fog=false"),
        ("last-stand", "wave=1"),
    ];
    for (level, settings) in cases {
        assert_ends(start(level, 1, settings, vec![bot::<Solutions>()]), Verdict::Won);
    }
}

#[test]
fn every_level_can_still_be_won_after_its_script_restarts() {
    for level in lessons() {
        let mut game = start(&level, 2, "", vec![bot::<Solutions>()]);
        play(&mut game, 4);
        game.load(Seat::LEVEL, Entrant::new("levels", orebit_levels::link())).unwrap();
        assert_ends(game, Verdict::Won);
    }
}

#[test]
fn mining_alone_does_not_win_the_lessons_on_building() {
    for level in ["workforce", "outpost"] {
        let hauler = bot::<orebit_bot_miner::Miner>().param("fleet", "0");
        assert_ends(start(level, 1, "", vec![hauler]), Verdict::Lost);
    }
}

#[test]
fn pistons_move_on_every_tick_and_crush_a_bot_that_stands_in_them() {
    let mut game = start("pistons", 1, "", seats(1));
    let id = game.world().owned_by(PLAYER).next().unwrap().id;
    while game.world().entity(id).unwrap().at.x < 2 {
        let tiles = |game: &Match| draw(game.world()).replace('b', ".");
        let before = tiles(&game);
        order(&mut game, Node::go(id, Dir::East));
        play(&mut game, 1);
        assert_ne!(tiles(&game), before);
    }
    play(&mut game, 5);
    assert_eq!(game.world().outcome().unwrap().text, "The bot was destroyed.");
}

#[test]
fn a_crate_slides_until_it_is_blocked_and_reset_brings_it_back() {
    let mut game = start("crates", 1, "room=hall", seats(1));
    let (fresh, id) = (draw(game.world()), game.world().owned_by(PLAYER).next().unwrap().id);
    assert_eq!(game.call_level("plates-left", &[]), Ok(Variant::Integer(2)));
    for _ in 0..6 {
        order(&mut game, Node::go(id, Dir::East));
        order(&mut game, Node::act(id, VerbId(0), Default::default(), Some(Dir::East), 0));
    }
    play(&mut game, 13);
    assert_eq!(draw(game.world()).lines().nth(3), Some("#.....bo#"));
    assert_eq!(game.call_level("plates-left", &[]), Ok(Variant::Integer(1)));

    game.call_level("reset", &[]).unwrap();
    play(&mut game, 2);
    assert_eq!(draw(game.world()), fresh);
}
