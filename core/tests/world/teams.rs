//! Allies: what they share, and what they may do to each other.

use orebit_core::abi::*;
use orebit_core::*;

use crate::stage::*;

#[test]
fn later_seats_repeat_the_teams_pattern() {
    let mut rules = Rules::default();
    rules.revision = 2;
    rules.teams = vec![Team::new("many", &[1, 2]), Team::new("few", &[3])];
    let teams = (0..8).map(|seat| rules.team_of(Seat(seat)).map(|team| team.0));
    assert_eq!(
        teams.collect::<Vec<_>>(),
        [None, Some(0), Some(0), Some(1), Some(0), Some(0), Some(1), Some(0)]
    );
    assert!(!rules.are_allies(Seat::LEVEL, Seat(1)));
    for (seats, problem) in [
        (&[2, 3][..], "seat 2 is in two teams"),
        (&[4], "seat 3 is in no team"),
        (&[], "has no seat"),
    ] {
        rules.teams[1] = Team::new("few", seats);
        assert!(rules.check().unwrap_err().to_string().contains(problem), "{problem}");
    }
}

#[test]
fn allies_share_sight_and_events() {
    let map = "a...................m.x..........y";
    let mut stage = Stage::revised(map, with_teams);
    assert_eq!([1, 2, 3].map(|seat| stage.seen_by(seat)), ["amx", "mxy", "amx"]);
    assert_eq!(stage.news(1).tiles, stage.news(3).tiles);
    let [x] = stage.ids("x");
    stage.send(TWO, Node::go(x, Dir::East)).step();
    assert_eq!(stage.news(1).events, stage.events(EventKind::Moved));
    assert_eq!(Stage::revised(map, |_| {}).seen_by(1), "a");
}

#[test]
fn a_player_who_joins_a_team_sees_what_it_does() {
    let mut stage = Stage::revised("a.x...............y", with_teams);
    stage.world.join(Seat(3)).unwrap();
    stage.step();
    assert_eq!(stage.seen_by(3), "ax");
    assert_eq!(stage.world.tiles_seen(Seat(3)), stage.world.tiles_seen(Seat(1)));
}

#[test]
fn allies_swap_and_transfer_and_a_base_banks_for_its_own_seat() {
    let mut stage = Stage::revised("amM nx.", with_teams);
    let [a, m, n, base] = stage.ids("amnM");
    stage.arrange(&[load(a, 40)]);
    assert_eq!(stage.play(&[Node::transfer(a, n, 10), Node::swap(a, Dir::East)]), []);
    assert_eq!(stage.draw(), "maM nx.");
    assert_eq!(
        stage.play(&[Node::transfer(a, base, 30), Node::swap(a, Dir::South)]),
        [Reason::WrongTarget]
    );
    assert_eq!([a, m, n].map(|id| stage.get(id).cargo), [0, 0, 10]);
    assert_eq!(stage.world.players().map(|it| it.bank).collect::<Vec<_>>(), [0, 0, 30]);
}

#[test]
fn allies_hurt_each_other_only_with_friendly_fire() {
    for (friendly_fire, failures, health) in [(false, 2, [20, 20, 20]), (true, 1, [16, 20, 10])] {
        let mut stage = Stage::revised("Mam .b.", |rules| {
            with_teams(rules);
            rules.friendly_fire = friendly_fire;
        });
        let [a, b, m] = stage.ids("abm");
        let failed = stage.play(&[Node::attack(a, b), Node::attack(a, m)]);
        assert_eq!(failed, [Reason::WrongTarget].repeat(failures));
        assert_eq!([a, b, m].map(|id| stage.get(id).health), health);
    }
}

#[test]
fn teams_rank_by_their_summed_scores_unless_a_member_is_named_the_winner() {
    let mut stage = Stage::revised("a.m.x", with_teams);
    let standings = |stage: &Stage| -> Vec<_> {
        stage
            .world
            .teams()
            .into_iter()
            .map(|it| (it.name, it.seats.len(), it.score, it.rank))
            .collect()
    };
    stage.arrange(&[Node::score(Seat(1), 3), Node::score(Seat(2), 5), Node::score(Seat(3), 4)]);
    assert_eq!(standings(&stage), [("odd".into(), 2, 7, 1), ("even".into(), 1, 5, 2)]);
    stage.arrange(&[Node::score(Seat(2), 9)]);
    stage.send(Sender::Level, Command::end(Verdict::Won, Some(Seat(3)), "")).step();
    assert_eq!(standings(&stage), [("odd".into(), 2, 7, 1), ("even".into(), 1, 14, 2)]);
}
