//! Statuses, kinds, damage, healing, values and scores, as a level sets them.

use orebit_core::abi::*;
use orebit_core::*;

use crate::stage::*;

/// How many steps east a bot manages on each of the next ticks, when it tries three.
fn paces(stage: &mut Stage, bot: EntityId, ticks: usize) -> Vec<usize> {
    (0..ticks).map(|_| 3 - stage.play(&[Node::go(bot, Dir::East); 3]).len()).collect()
}

#[test]
fn a_status_lasts_for_as_many_of_the_players_turns_whenever_it_is_given() {
    let mut stage = Stage::revised("a....................", |_| {});
    let [a] = stage.ids("a");
    let stun = Node::set_status(a, STUNNED, Some(2));
    stage.send(Sender::Level, stun);
    assert_eq!(paces(&mut stage, a, 3), [0, 0, 2]);
    stage.resolve(&[stun]);
    assert_eq!(paces(&mut stage, a, 4), [2, 0, 0, 2]);
    assert_eq!(stage.world.statuses().count(), 0);
}

#[test]
fn statuses_overlap_and_each_ends_by_itself() {
    let mut stage = Stage::revised("a....................", |_| {});
    let [a] = stage.ids("a");
    let all = [(SLOW, None), (ARMED, Some(3)), (STUNNED, Some(1))];
    stage.resolve(&all.map(|(status, ticks)| Node::set_status(a, status, ticks))).step();
    assert_eq!(paces(&mut stage, a, 5), [0, 3, 3, 1, 1]);
    stage.arrange(&[Node::set_status(a, SLOW, Some(0))]);
    assert_eq!(paces(&mut stage, a, 1), [2]);
}

#[test]
fn a_status_gives_and_takes_verbs() {
    let mut stage = Stage::revised("a", |_| {});
    let [a] = stage.ids("a");
    let both = [PUSH, THROW].map(|verb| Node::act(a, verb, EntityId::NONE, None, 0));
    assert_eq!(stage.play(&both), [Reason::NotAllowed]);
    let statuses = [SLOW, ARMED].map(|status| Node::set_status(a, status, None));
    stage.arrange(&[statuses[0], statuses[1], Node::grant(Seat(1), 9)]);
    assert_eq!(stage.play(&both), [Reason::Prevented]);
}

#[test]
fn statuses_go_with_their_entity() {
    let hash = |status: bool| {
        let mut stage = Stage::revised("a", |_| {});
        let [a] = stage.ids("a");
        stage.arrange(&[Node::set_status(a, SLOW, (!status).then_some(0))]);
        let before = stage.world.hash();
        stage.arrange(&[Node::despawn(a)]);
        (before, stage.world.hash())
    };
    assert_ne!(hash(true).0, hash(false).0);
    assert_eq!(hash(true).1, hash(false).1);
}

#[test]
fn a_new_kind_brings_its_abilities_and_keeps_what_it_has_room_for() {
    let mut stage = Stage::revised("a.x", |_| {});
    let [a, x] = stage.ids("ax");
    stage.arrange(&[load(a, 30), Node::set_kind(a, PLATE)]);
    assert_eq!(
        (stage.draw(), stage.world.fleet(Seat(1)), stage.get(a).health),
        ("$.x".into(), 0, 0)
    );
    assert_eq!(stage.events(EventKind::KindChanged)[0].index, BOT.0);
    assert_eq!(stage.seen_by(1), "a");

    stage.arrange(&[Node::teleport(x, Pos::new(0, 0))]);
    assert_eq!(stage.send(Sender::Level, Node::set_kind(a, BASE)).step(), [Reason::Occupied]);
    stage.arrange(&[Node::teleport(x, Pos::new(1, 0)), Node::set_kind(a, BASE)]);
    assert_eq!([a, x].map(|id| stage.get(id).health), [30, 16]);
}

#[test]
fn a_hit_on_what_has_since_become_unhurtable_does_nothing() {
    let mut stage = Stage::revised("ax", |_| {});
    let [a, x] = stage.ids("ax");
    stage.resolve(&[Node::set_kind(x, PLATE)]).play(&[Node::attack(a, x)]);
    assert_eq!((stage.get(x).kind, stage.events(EventKind::Damaged)), (PLATE, vec![]));
}

#[test]
fn the_levels_damage_gives_the_events_of_an_attack() {
    let fight = |by_level: bool| {
        let mut stage = Stage::revised("ax", |_| {});
        let [a, x] = stage.ids("ax");
        stage.arrange(&[wound(x, 10), load(x, 7)]);
        if by_level {
            stage.resolve(&[Node::hurt(x, 10, a)])
        } else {
            stage.send(ONE, Node::attack(a, x))
        };
        stage.step();
        (
            [EventKind::Damaged, EventKind::Died].map(|kind| stage.events(kind)[0]),
            stage.world.hash(),
        )
    };
    assert_eq!(fight(true), fight(false));
}

#[test]
fn healing_lands_before_damage_and_stops_at_full_health() {
    let mut stage = Stage::revised("ax.A", |_| {});
    let [a, x, home] = stage.ids("axA");
    stage.arrange(&[wound(x, 5)]);
    stage.resolve(&[Node::heal(x, 100, a), Node::heal(a, 1, x), Node::heal(home, 1, a)]);
    assert_eq!(stage.play(&[Node::attack(a, x)]), [Reason::WrongTarget]);
    let healed: Vec<_> = stage
        .events(EventKind::Healed)
        .iter()
        .map(|it| (it.entity, it.other, it.change, it.value))
        .collect();
    assert_eq!(healed, [(x, a, 15, 20)]);
    assert_eq!(stage.get(x).health, 10);
}

#[test]
fn values_are_hashed_saved_and_shown_only_to_those_who_may_read_them() {
    let mut stage = Stage::revised("a.m.x", with_teams);
    let mut plain = stage.world.clone();
    plain.step();
    let set = Node::set_value;
    stage.arrange(&[
        set(Seat::LEVEL, ROUND, -1),
        set(Seat::LEVEL, PLAN, i64::MIN),
        set(Seat(3), KEYS, 4),
    ]);
    assert_eq!(stage.world.difference(&plain).unwrap(), "the level: round is -1 against 0");
    assert_ne!(stage.world.hash(), plain.hash());
    let restored = World::restore(&stage.world.snapshot()).unwrap();
    let read = |seat| restored.values_seen(Seat(seat)).map(|it| it.value).collect::<Vec<_>>();
    assert_eq!([0, 1, 2].map(read), [vec![-1, i64::MIN, 4], vec![-1, 4], vec![-1]]);

    let wrong = [
        set(Seat(1), ROUND, 1),
        set(Seat::LEVEL, KEYS, 1),
        set(Seat(9), KEYS, 1),
        set(Seat(1), ValueId(3), 1),
    ];
    let failed = stage.send(Sender::Level, Command::bundle(wrong)).step();
    assert_eq!(
        failed,
        [Reason::WrongTarget, Reason::WrongTarget, Reason::Unknown, Reason::Unknown]
    );
}

#[test]
fn the_score_can_leave_the_bank_out() {
    for (bank_scores, score) in [(true, 57), (false, 7)] {
        let mut stage = Stage::revised("a", |rules| rules.bank_scores = bank_scores);
        stage.arrange(&[Node::grant(Seat(1), 50), Node::score(Seat(1), 7)]);
        assert_eq!(stage.world.players().next().map(|it| (it.score, it.bank)), Some((score, 50)));
    }
}
