use orebit_bot_captain::Captain;
use orebit_bot_sprinter::Sprinter;
use orebit_core::abi::{Command, Dir, EntityId, Node, Pos, Reason, Seat, Verdict};
use orebit_core::{Entrant, Summary};
use orebit_harness::{Playtest, Run};

use crate::{play, start};

const RED: Seat = Seat(1);
const BLUE: Seat = Seat(2);

fn flags() -> Playtest {
    Playtest::new(orebit_levels::link).level("flags")
}

/// A game of two people, with each one's first runner.
fn duel(map: &str) -> (Run, EntityId, EntityId) {
    let run = flags().map(map).set("captures", 1).idle_player().idle_player().start();
    let [red, blue] = [RED, BLUE].map(|seat| run.world().owned_by(seat).next().unwrap().id);
    (run, red, blue)
}

fn act(run: &Run, runner: EntityId, verb: &str, target: EntityId) -> Node {
    Node::act(runner, run.world().rules().verb_named(verb).unwrap(), target, None, 0)
}

/// Plays a tick in which a seat gives some orders, and says why any failed.
fn turn(run: &mut Run, seat: Seat, orders: &[Node]) -> Vec<String> {
    run.order(seat, Command::bundle(orders.to_vec()));
    run.step();
    let world = run.world();
    world.failures().iter().map(|(_, failure)| world.rules().explain(failure).into()).collect()
}

#[test]
fn a_carrier_is_slow_and_its_capture_wins_in_the_same_tick() {
    let (mut run, red, _) = duel("R.......r.Bb");
    assert!(turn(&mut run, RED, &[Node::go(red, Dir::East)]).is_empty());
    for _ in 0..4 {
        assert_eq!(run.summary().outcome, None);
        assert_eq!(turn(&mut run, RED, &[Node::go(red, Dir::West); 3]), [Reason::NoPoints.name()]);
    }
    let Summary { outcome, teams, players, .. } = run.summary();
    assert_eq!(outcome.map(|it| (it.verdict, it.winner)), Some((Verdict::Won, Some(RED))));
    assert_eq!((teams[0].score, teams[0].rank, players[1].rank), (1, 1, 2));
}

#[test]
fn a_tag_takes_effect_at_once_sends_the_flag_home_and_lasts_twelve_ticks() {
    let (mut run, red, blue) = duel("R.r........Bb\n.............");
    run.order(Seat::LEVEL, Node::teleport(red, Pos::new(11, 1)));
    run.step();
    turn(&mut run, BLUE, &[Node::go(blue, Dir::South)]);
    let flag_y = run.world().rules().value_named("blue-flag-y").unwrap();
    assert_eq!(run.world().value(Seat::LEVEL, flag_y), 1);

    let tag = act(&run, blue, "tag", red);
    assert_eq!(turn(&mut run, BLUE, &[tag, tag]), ["it has been tagged already"]);
    assert_eq!((run.world().entity(red), run.world().value(Seat::LEVEL, flag_y)), (None, 0));
    let tagged_on = run.tick();
    assert_eq!(run.run_until(20, |run| run.bots().len() == 1), tagged_on + 13);
    assert_eq!(run.bots()[0].at, (2, 0).into());
}

#[test]
fn nobody_can_be_tagged_on_their_own_half() {
    let (mut run, red, blue) = duel("Rrb......B");
    let [by_blue, at_nothing] =
        [act(&run, blue, "tag", red), act(&run, red, "tag", EntityId::NONE)];
    assert_eq!(turn(&mut run, BLUE, &[by_blue]), ["it is not on your half"]);
    assert_eq!(turn(&mut run, RED, &[at_nothing]), ["only a rival runner can be tagged"]);
}

#[test]
fn a_stun_holds_a_rival_for_four_ticks_and_reloads_for_ten() {
    let (mut run, red, blue) = duel("R.r~~~b......B");
    let stun = act(&run, red, "stun", blue);
    assert_eq!(turn(&mut run, RED, &[stun, stun]), ["one stun at a time"]);
    let dither = [Node::go(blue, Dir::East), Node::go(blue, Dir::West)];
    let held = (0..5).map(|_| !turn(&mut run, BLUE, &dither).is_empty());
    assert_eq!(held.collect::<Vec<_>>(), [true, true, true, true, false]);
    let waits = (0..).take_while(|_| !turn(&mut run, RED, &[stun]).is_empty());
    assert_eq!(waits.count(), 5);
}

#[test]
fn a_wall_hides_a_rival_and_stops_a_stun() {
    let (mut run, red, blue) = duel("R.r.#.b......B");
    let verb = run.world().rules().verb_named("stun").unwrap();
    let stuns = [act(&run, red, "stun", blue), Node::aim(red, verb, Pos::new(6, 0), 0)];
    assert_eq!(turn(&mut run, RED, &stuns), [Reason::NoTarget.name(), Reason::Blocked.name()]);
}

#[test]
fn a_stun_cannot_burst_through_a_wall() {
    let (mut run, red, blue) = duel("Rr#b.......B");
    let verb = run.world().rules().verb_named("stun").unwrap();
    let stun = Node::aim(red, verb, Pos::new(2, 0), 0);
    assert_eq!(turn(&mut run, RED, &[stun]), ["that is a wall"]);
    assert!(turn(&mut run, BLUE, &[Node::go(blue, Dir::East)]).is_empty());
}

#[test]
fn captain_beats_sprinter_from_either_side_and_sprinter_beats_nobody() {
    let mut wins = 0;
    for seed in 0..20 {
        let teams = flags().seed(seed);
        let red =
            teams.clone().bot::<Captain>().bot::<Sprinter>().bot::<Captain>().bot::<Sprinter>();
        let blue = teams.bot::<Sprinter>().bot::<Captain>().bot::<Sprinter>().bot::<Captain>();
        for (playtest, rival) in [(red, 1), (blue, 0)] {
            wins += u32::from(playtest.start().run_to_end().teams[rival].rank == 2);
        }
    }
    assert!(wins >= 36, "{wins} of 40");
    let unopposed = flags().bot::<Sprinter>().idle_player().start().run_to_end();
    assert_eq!(unopposed.teams[0].score, 3);
}

#[test]
fn it_is_deterministic_with_its_bots_for_any_number_of_players() {
    let two = flags().ticks(150).bot::<Captain>().bot::<Sprinter>();
    two.assert_deterministic(3);
    two.clone().bot::<Sprinter>().assert_deterministic(3);
    two.bot::<Sprinter>().bot::<Captain>().assert_deterministic(3);
}

#[test]
fn a_restarted_level_plays_on_as_if_nothing_had_happened() {
    let players = || vec![crate::bot::<Captain>(), crate::bot::<Sprinter>()];
    let [mut steady, mut restarted] = [(); 2].map(|()| start("flags", 3, "", players()));
    while !steady.is_over() {
        restarted.load(Seat::LEVEL, Entrant::new("flags", orebit_levels::link())).unwrap();
        play(&mut steady, 1);
        play(&mut restarted, 1);
        assert_eq!(restarted.world().hash(), steady.world().hash());
    }
}

#[test]
fn stopping_early_gives_nobody_the_game() {
    let mut game = start("flags", 1, "", crate::seats(2));
    game.finish().unwrap();
    assert_eq!(game.summary().outcome.unwrap().text, "The game was stopped.");
}
