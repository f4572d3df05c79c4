//! The level's answer within a tick.

use std::sync::{Arc, Mutex};

use orebit_core::abi::*;
use orebit_core::*;

use crate::scripts::*;
use crate::stage::*;

fn stage() -> (Stage, EntityId) {
    let mut stage = Stage::revised("a....x", |rules| rules.kinds[0].allow_verb(THROW));
    stage.arrange(&[Node::grant(Seat(1), 20)]);
    let [a] = stage.ids("a");
    (stage, a)
}

fn throw(bot: EntityId, value: i32) -> Node {
    Node::act(bot, THROW, EntityId::NONE, None, value)
}

#[test]
fn a_refused_act_costs_nothing_is_seen_by_nobody_and_gives_the_levels_reason() {
    let (mut stage, a) = stage();
    stage.resolve(&[Node::refuse(1, TOO_HEAVY)]).play(&[throw(a, 10), throw(a, 11)]);
    assert_eq!(stage.bank(), 20 - i64::from(THROW_COST));
    for seat in [1, 2] {
        assert_eq!(stage.news(seat).events.iter().map(|it| it.value).collect::<Vec<_>>(), [10]);
    }
    let [failure] = stage.news(1).failures[..] else { panic!() };
    assert_eq!((failure.entity, failure.node, failure.op()), (a, 2, Some(Op::Act)));
    assert_eq!((failure.reason(), failure.refusal()), (Some(Reason::Refused), Some(TOO_HEAVY)));
    assert_eq!(stage.world.rules().explain(&failure), "it is too heavy");
}

#[test]
fn composites_take_an_act_as_a_success_and_an_undone_one_has_no_number() {
    let (mut stage, a) = stage();
    let undone = Command::atomic([throw(a, 1), Node::go(a, Dir::West)]);
    let branch = Command::branch(throw(a, 2), Node::go(a, Dir::East), Command::echo(""));
    stage.send(
        ONE,
        Command::repeat(2, Command::branch(undone, Command::echo(""), Command::atomic([branch]))),
    );
    let failed = stage.resolve(&[Node::refuse(0, TOO_HEAVY)]).step();
    assert_eq!(failed, [Reason::Blocked, Reason::Refused]);
    assert_eq!((stage.draw(), stage.bank(), stage.world.queue_len(ONE)), (".a...x".into(), 20, 1));
}

#[test]
fn an_act_can_be_refused_once_in_resolve_and_for_a_known_reason() {
    let (mut stage, a) = stage();
    stage.send(Sender::Level, Node::refuse(0, TOO_HEAVY));
    stage.resolve(
        &[(0, RefusalId(2)), (1, TOO_HEAVY), (0, TOO_HEAVY), (0, TOO_HEAVY)]
            .map(|(act, why)| Node::refuse(act, why)),
    );
    use Reason::*;
    assert_eq!(stage.play(&[throw(a, 0)]), [NotAllowed, Unknown, NoTarget, NoTarget, Refused]);
    assert_eq!(stage.bank(), 20);
}

#[test]
fn a_place_that_the_level_takes_an_entity_from_in_the_same_tick_is_not_scouted() {
    let mut stage = Stage::revised("...a............", |_| {});
    let [a] = stage.ids("a");
    stage.resolve(&[Node::teleport(a, Pos::new(3, 0))]).play(&[Node::go(a, Dir::East)]);
    assert_eq!(stage.news(1).tiles, []);
}

/// What a level was shown in one call.
#[derive(Debug, PartialEq)]
struct Shown {
    entry: Entry,
    tick: u64,
    events: Vec<EventKind>,
    failures: usize,
    /// The health of each entity in the cell that the bot steps into.
    found: Vec<u32>,
}

/// A level that fails one order in each call, and that also clears its queue in `resolve`.
fn watching_level(resolves: bool, shown: Arc<Mutex<Vec<Shown>>>) -> Box<dyn Script> {
    let mut rules = rules(16, 1);
    revise(&mut rules);
    rules.resolves = resolves;
    rules.level_events = EventKind::Moved.bit() | EventKind::Damaged.bit();
    script(move |entry, tick, call| {
        match entry {
            Entry::Levels => call.reply(&LevelSpec::encode_pack(vec![spec()])),
            Entry::Configure => call.reply(&rules.encode()),
            Entry::Prepare => {
                let spawns = [(1, 3), (2, 5)]
                    .map(|(seat, x)| Node::spawn(BOT, Seat(seat), Pos::new(x, 0), 0, 0));
                call.submit(0, Command::bundle(spawns).bytes());
            }
            _ => {
                let query = Query {
                    at: Pos::new(4, 0),
                    size: Pos::new(4, 1),
                    kind: QueryKind::Within as u8,
                    ..Query::default()
                };
                let records = call
                    .query(&query)
                    .unwrap()
                    .0
                    .chunks(48)
                    .map(bytemuck::pod_read_unaligned::<EntityRecord>);
                let records: Vec<_> = records.collect();
                let seen = Observation::parse(call.observation_v2()).unwrap();
                let events = seen.events.iter().filter_map(Event::kind).collect();
                let mut found: Vec<_> = records.iter().map(|it| it.health).collect();
                found.sort_unstable();
                shown.lock().unwrap().push(Shown {
                    entry,
                    tick,
                    events,
                    failures: seen.failures.len(),
                    found,
                });
                if entry == Entry::Resolve {
                    call.clear(0);
                    let rival = records.iter().find(|it| it.owner == Seat(2)).unwrap();
                    call.submit(0, Command::from(Node::hurt(rival.id, 3, EntityId::NONE)).bytes());
                }
                call.submit(0, Command::repeat(9, Node::despawn(EntityId(1))).bytes());
                if entry == Entry::Animate && tick == 1 {
                    call.submit(0, Command::echo("waits for tick 2").bytes());
                }
            }
        }
        Ok(())
    })
}

fn stepper() -> Box<dyn Script> {
    script(|entry, tick, call| {
        if (entry, tick) == (Entry::Tick, 1) {
            let id = Observation::parse(call.observation()).unwrap().entities[0].id;
            call.submit(
                0,
                Command::bundle([
                    Node::go(id, Dir::East),
                    Node::act(id, PUSH, EntityId::NONE, None, 0),
                ])
                .bytes(),
            );
        }
        Ok(())
    })
}

fn watched_match(resolves: bool) -> (Vec<Shown>, Vec<u8>, Vec<u64>) {
    let shown = Arc::default();
    let players = vec![Entrant::new("stepper", stepper()), Entrant::unscripted("rival")];
    let level = watching_level(resolves, Arc::clone(&shown));
    let (bytes, hashes) =
        record(&mut Match::start(Plan::new(&spec(), 1).ticks(2), level, players).unwrap(), |_| {});
    (std::mem::take(&mut *shown.lock().unwrap()), bytes, hashes)
}

#[test]
fn resolve_sees_the_tick_so_far_and_its_orders_are_logged() {
    use EventKind::*;
    let (shown, bytes, hashes) = watched_match(true);
    let call = |entry, tick, events: &[_], failures, found: &[_]| Shown {
        entry,
        tick,
        events: events.into(),
        failures,
        found: found.into(),
    };
    let expected = [
        call(Entry::Animate, 1, &[], 0, &[20]),
        call(Entry::Resolve, 1, &[Moved, Acted], 1, &[20, 20]),
        call(Entry::Animate, 2, &[Moved, Damaged], 1, &[17, 20]),
        // The command that waited in the queue ran, though `resolve` had called `clear`.
        call(Entry::Resolve, 2, &[], 0, &[17, 20]),
        call(Entry::Finish, 3, &[Damaged], 1, &[14, 20]),
    ];
    assert_eq!(shown, expected);
    assert_eq!(replayed_hashes(&bytes), Ok(hashes));
    let find =
        |seat| if seat == Seat::LEVEL { watching_level(true, Arc::default()) } else { stepper() };
    assert!(rerun(&bytes, find).is_ok());
}

#[test]
fn a_level_that_does_not_resolve_is_not_called_and_can_give_no_answer() {
    assert!(watched_match(false).0.iter().all(|shown| shown.entry != Entry::Resolve));
    let mut world = Stage::revised("a", |rules| rules.resolves = false).world;
    assert!(world.apply(Input::Resolve(Command::echo("").nodes())).is_err());
}

#[test]
fn a_fault_in_resolve_leaves_a_whole_world() {
    let mut level = watching_level(true, Arc::default());
    let faulty = script(move |entry, _, call| match entry {
        Entry::Resolve => Err(Fault::new(FaultKind::Panic, "no").into()),
        _ => level.run(entry, call),
    });
    let players = vec![Entrant::new("stepper", stepper()), Entrant::unscripted("rival")];
    let mut game = Match::start(Plan::new(&spec(), 1), faulty, players).unwrap();
    assert!(game.step().is_err());
    let restored = World::restore(&game.world().snapshot()).unwrap();
    assert_eq!((restored.tick(), restored.hash()), (1, game.world().hash()));
}
