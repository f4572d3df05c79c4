//! What must hold of every world and every command.

use std::collections::BTreeSet;

use orebit_core::abi::*;
use orebit_core::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::generate::*;
use crate::hidden;
use crate::scripts::*;
use crate::stage::{self, ONE};

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// An end is no secret.
const DIRECTIONS_BUT_END: &[Op] = DIRECTIONS.split_last().unwrap().1;

fn any_scenario() -> impl Strategy<Value = Scenario> {
    scenario(DIRECTIONS, 2)
}

/// Everything that a tick gives out.
#[derive(Debug, PartialEq)]
struct Output {
    hash: u64,
    events: Vec<Event>,
    meta: Vec<MetaEvent>,
    news: Vec<News>,
    seen: Vec<EntityRecord>,
    statuses: Vec<StatusRecord>,
}

fn trace(scenario: &Scenario, mut meddle: impl FnMut(&mut World)) -> Vec<Output> {
    let mut trace = Vec::new();
    scenario.play(|world| {
        let mut output = Output {
            hash: world.hash(),
            events: world.events().into(),
            meta: world.meta().into(),
            news: Vec::new(),
            seen: Vec::new(),
            statuses: world.statuses().collect(),
        };
        world.report(&mut output.news);
        world.entities_seen(Seat(1), &mut output.seen);
        trace.push(output);
        meddle(world);
    });
    trace
}

/// Does between ticks what the scenario does from outside the scripts.
fn type_in(scenario: &Scenario, tape: &Tape) -> impl FnMut(&mut Match) {
    |game| {
        let tick = game.world().next_tick();
        match (game.world().is_present(VISITOR), scenario.has_visitor(tick)) {
            (false, true) => game.join(VISITOR, Entrant::unscripted("visitor")).unwrap(),
            (true, false) => game.leave(VISITOR).unwrap(),
            _ => {}
        }
        for (sender, nodes) in tape[tick as usize].iter().filter(|(sender, _)| sender.is_outside())
        {
            game.submit(*sender, Queue::Tick, nodes).ok();
        }
    }
}

fn ore(world: &World) -> i64 {
    let places =
        (0..world.size().y).flat_map(|y| (0..world.size().x).map(move |x| IVec2::new(x, y)));
    let lying = places
        .map(|at| world.tile(at).unwrap().ore)
        .chain(world.entities().map(|entity| entity.cargo));
    lying.map(i64::from).chain(world.players().map(|player| player.bank)).sum()
}

fn is_friend(world: &World, seat: Seat) -> bool {
    world.rules().are_allies(Seat(1), seat)
}

/// Where those of seat 1's team stand that see a tile's cell, by brute force.
fn lookouts(world: &World, at: Pos) -> impl Iterator<Item = Pos> {
    let cell = |at: Pos| IVec2::from(at.xy()) / world.rules().cell as i32;
    let eyes =
        world.entities().filter(|eye| is_friend(world, eye.owner) && eye.kind != stage::PLATE);
    eyes.map(|eye| eye.at).filter(move |&from| (cell(from) - cell(at)).abs().max_element() <= 1)
}

fn can_spot(world: &World, at: Pos) -> bool {
    let blocks = |at: Pos| {
        world.tile(at.xy().into()).unwrap().terrain().bit() & world.rules().blocks_sight != 0
    };
    lookouts(world, at).any(|from| is_line_clear(from, at, blocks))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_same_inputs_give_the_same_ticks(scenario in any_scenario()) {
        prop_assert_eq!(trace(&scenario, |_| {}), trace(&scenario, |_| {}));
    }

    #[test]
    fn a_replay_and_a_rerun_give_the_live_hashes(scenario in any_scenario()) {
        let mut bare = Vec::new();
        let rules = scenario.rules();
        let tape = scenario.play(|world| {
            if world.phase() == Phase::Closing {
                world.finish();
            }
            bare.push(world.hash());
        });
        let mut game = start_taped(&rules, scenario.seed, &tape, &Seen::default());
        let (bytes, live) = record(&mut game, type_in(&scenario, &tape));
        prop_assert_eq!(&live, &bare);
        prop_assert_eq!(replayed_hashes(&bytes), Ok(live));
        let again = rerun(&bytes, |seat| taped(&rules, &tape, Sender::script_of(seat), Seen::default()));
        prop_assert_eq!(again, Ok(game.summary()));
    }

    #[test]
    fn saving_and_restoring_on_every_tick_equals_an_unbroken_run(scenario in any_scenario()) {
        let restored = trace(&scenario, |world| *world = World::restore(&world.snapshot()).unwrap());
        prop_assert_eq!(restored, trace(&scenario, |_| {}));
    }

    #[test]
    fn a_playback_resumed_from_any_checkpoint_plays_the_same_next_tick(scenario in any_scenario()) {
        let tape = scenario.play(|_| {});
        let (bytes, _) = record(&mut start_taped(&scenario.rules(), scenario.seed, &tape, &Seen::default()), type_in(&scenario, &tape));
        let replay = Replay::open(bytes).unwrap();
        let mut playback = Playback::new(&replay).unwrap();
        let mut earlier = None;
        loop {
            let checkpoint = playback.checkpoint(earlier.as_ref());
            let mut resumed = Playback::resume(&replay, &checkpoint).unwrap();
            let more = playback.step().unwrap();
            prop_assert_eq!((resumed.step(), resumed.summary()), (Ok(more), playback.summary()));
            prop_assert_eq!(resumed.world().hash_from_scratch(), playback.world().hash());
            if !more {
                break;
            }
            prop_assert_eq!(resumed.world().events(), playback.world().events());
            earlier = Some(checkpoint);
        }
    }

    #[test]
    fn the_incremental_hash_equals_one_from_scratch(scenario in any_scenario()) {
        scenario.play(|world| assert_eq!(world.hash(), world.hash_from_scratch()));
    }

    #[test]
    fn instant_commands_never_change_the_hash(scenario in any_scenario(), text in ".{0,40}", drain: bool) {
        let meddled = trace(&scenario, |world| {
            let command = Command::bundle([Command::echo(&text), Node::select(EntityId(3)).into()]);
            world.submit(ONE, Queue::Instant, command.nodes()).unwrap();
            world.submit(Sender::Operator, Queue::Instant, &[Node::new(Op::Pause)]).unwrap();
            if drain {
                assert_eq!(world.drain_instant().len(), 3);
            }
            assert_eq!(world.hash(), world.hash_from_scratch());
        });
        let without_meta = |trace: Vec<Output>| -> Vec<Output> {
            trace.into_iter().map(|output| Output { meta: Vec::new(), ..output }).collect()
        };
        prop_assert_eq!(without_meta(meddled), without_meta(trace(&scenario, |_| {})));
    }

    #[test]
    fn a_failed_atomic_leaves_no_trace(
        mut scenario in any_scenario(),
        acts in prop::collection::vec(tree(ACTIONS), 8),
        directions in prop::collection::vec(prop_oneof![9 => tree(DIRECTIONS), 1 => tree(&[Op::End])], 8),
    ) {
        // Even a command that fails uses up its seat's work.
        scenario.choices.iter_mut().for_each(|choices| choices.work = (1_000_000, 0));
        let nothing = || Command::bundle(Vec::<Node>::new());
        let run = |undone: bool| trace(&scenario, |world| {
            // The two queues are otherwise unused, so they are empty again after each tick.
            for (sender, trees) in [(Sender::Operator, &directions), (RESOLVE, &directions), (Sender::Console(Seat(2)), &acts)] {
                let picker = Picker { world, sender, region: WHOLE };
                let body = trees.iter().map(|tree| Command::branch(picker.command(tree), nothing(), nothing()));
                let doomed = Command::atomic(body.chain([Node::go(EntityId::NONE, Dir::East).into()]));
                match sender {
                    _ if !undone => {}
                    RESOLVE => drop(world.apply(Input::Resolve(doomed.nodes()))),
                    _ => world.submit(sender, Queue::Tick, doomed.nodes()).unwrap(),
                }
            }
        });
        // The level is told of its own doomed nodes.
        let untold = |mut trace: Vec<Output>| {
            trace.iter_mut().for_each(|output| output.news[0].failures.clear());
            trace
        };
        prop_assert_eq!(untold(run(true)), untold(run(false)));
    }

    #[test]
    fn ore_is_conserved_but_for_what_building_and_verbs_cost(scenario in scenario(&[Op::Move, Op::Attack, Op::Teleport, Op::Hurt, Op::SetKind], 0)) {
        let mut expected = None;
        scenario.play(|world| {
            let cost = |event: &Event| match event.kind() {
                Some(EventKind::Built) => i64::from(event.change),
                Some(EventKind::Acted) if event.owner != Seat::LEVEL => {
                    world.rules().verbs[usize::from(event.index)].cost.into()
                }
                _ => 0,
            };
            let spent: i64 = world.events().iter().map(cost).sum();
            assert_eq!(ore(world), expected.map_or(ore(world), |before: i64| before - spent));
            expected = Some(ore(world));
        });
    }

    #[test]
    fn no_two_solid_entities_share_a_tile(scenario in any_scenario()) {
        scenario.play(|world| {
            let solid: Vec<_> = world.entities().filter(|entity| entity.kind != stage::PLATE).collect();
            assert!(solid.iter().all(|&entity| world.occupant(entity.at.xy().into()) == Some(entity)));
            let places = (0..world.size().y).flat_map(|y| (0..world.size().x).map(move |x| IVec2::new(x, y)));
            assert_eq!(places.filter_map(|at| world.occupant(at)).count(), solid.len());
        });
    }

    #[test]
    fn sight_and_the_remembered_map_equal_a_brute_force_look(scenario in any_scenario()) {
        let mut remembered = std::collections::BTreeMap::new();
        scenario.play(|world| {
            let mut news = Vec::new();
            let mut seen = Vec::new();
            world.report(&mut news);
            remembered.extend(news[1].tiles.iter().map(|record| (record.at.xy(), record.tile)));
            let sees = |at: IVec2| lookouts(world, Pos::new(at.x, at.y)).next().is_some();
            for at in (0..world.size().y).flat_map(|y| (0..world.size().x).map(move |x| IVec2::new(x, y))) {
                assert_eq!(world.sees(Seat(1), at), sees(at));
                assert!(!sees(at) || remembered.get(&at.into()).copied() == world.tile(at));
            }
            assert!(news[1].tiles.iter().all(|record| sees(record.at.xy().into())));
            world.entities_seen(Seat(1), &mut seen);
            let expected = world.entities().filter(|entity| is_friend(world, entity.owner) || can_spot(world, entity.at));
            assert_eq!(seen.iter().map(|entity| entity.id).collect::<BTreeSet<_>>(), expected.map(|entity| entity.id).collect());
            assert_eq!(seen.len(), world.entities().filter(|entity| world.knows(Seat(1), entity)).count());
        });
    }

    #[test]
    fn an_event_of_anothers_names_only_places_and_entities_in_sight(scenario in any_scenario()) {
        scenario.play(|world| {
            let mut news = Vec::new();
            world.report(&mut news);
            let of_another = |event: &&Event| event.entity != EntityId::NONE && !is_friend(world, event.owner);
            for event in news[1].events.iter().filter(of_another) {
                assert!([event.at, event.place].iter().all(|&at| can_spot(world, at)));
                assert!(world.entity(event.other).is_none_or(|other| world.knows(Seat(1), other)));
            }
        });
    }

    #[test]
    fn what_a_player_cannot_see_leaves_its_observation_the_same(
        open in scenario(DIRECTIONS, 0),
        hidden in [scenario(DIRECTIONS_BUT_END, 0), scenario(DIRECTIONS_BUT_END, 0)],
    ) {
        let [first, second] = hidden.each_ref().map(|hidden| hidden::play_beside(&open, hidden));
        prop_assert_eq!(first.observations, second.observations);
        prop_assert_eq!(first.failures, second.failures);
        prop_assert_ne!(first.hash, second.hash);
    }
}

/// Properties prove little if the generator never reaches a rule.
#[test]
fn the_generator_reaches_every_command_rule_event_and_failure() {
    let mut runner = TestRunner::new(config());
    let mut events = BTreeSet::new();
    let mut reasons = BTreeSet::new();
    let mut ops = BTreeSet::new();
    let mut rules = BTreeSet::new();
    let mut refused = 0;
    for _ in 0..400 {
        let tape = any_scenario().new_tree(&mut runner).unwrap().current().play(|world| {
            let bytes = world.rules().encode();
            let records = bytes.chunks(16).map(bytemuck::pod_read_unaligned::<RuleRecord>);
            rules.extend(records.map(|record| (record.table, record.tag)));
            events.extend(world.events().iter().filter_map(Event::kind));
            reasons.extend(world.failures().iter().filter_map(|(_, failure)| failure.reason()));
        });
        ops.extend(
            tape.iter().flatten().flat_map(|(_, nodes)| walk(nodes)).filter_map(|it| it.1.op()),
        );
        refused += tape
            .iter()
            .flatten()
            .filter(|(sender, nodes)| {
                *sender != RESOLVE && check(*sender, Queue::Tick, nodes).is_err()
            })
            .count();
    }
    assert_eq!(events, EventKind::ALL.iter().copied().collect());
    assert_eq!(reasons, Reason::ALL.iter().copied().collect());
    let changes_the_world = Op::ALL.iter().filter(|&&op| op < Op::Echo || op >= Op::Bundle);
    assert_eq!(changes_the_world.filter(|op| !ops.contains(op)).count(), 0);
    // A rule of the second revision is written only if it is not at its default.
    let second =
        (29..=36).map(|tag| (0, tag)).chain([(2, 4)]).chain((4..=8).map(|table| (table, 0)));
    assert_eq!(second.filter(|rule| !rules.contains(rule)).collect::<Vec<_>>(), []);
    assert!(refused > 50, "{refused}");
}
