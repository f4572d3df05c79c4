//! What must hold of every world and every command.

use std::collections::BTreeSet;

use orebit_core::abi::*;
use orebit_core::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::generate::*;
use crate::scripts::*;
use crate::stage::{self, ONE, TWO};

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_scenario() -> impl Strategy<Value = Scenario> {
    scenario(DIRECTIONS, 2)
}

/// Everything that a tick gives out.
type Output = (u64, Vec<Event>, Vec<News>, Vec<EntityRecord>);

fn trace(scenario: &Scenario, mut meddle: impl FnMut(&mut World)) -> Vec<Output> {
    let mut trace = Vec::new();
    scenario.play(|world| {
        let (mut news, mut seen) = (Vec::new(), Vec::new());
        world.report(&mut news);
        world.entities_seen(Seat(1), &mut seen);
        trace.push((world.hash(), world.events().to_vec(), news, seen));
        meddle(world);
    });
    trace
}

fn start(rules: &Rules, seed: u64, tape: &Tape, seen: &Seen) -> Match {
    let players = [(ONE, seen.clone()), (TWO, Seen::default())]
        .map(|(sender, seen)| Entrant::new("bot", taped(rules, tape, sender, seen)));
    Match::start(
        Plan::new(&spec(), seed),
        taped(rules, tape, Sender::Level, Seen::default()),
        players.into(),
    )
    .unwrap()
}

fn type_in(tape: &Tape) -> impl FnMut(&mut Match) {
    |game| {
        for (sender, nodes) in
            tape[game.world().next_tick() as usize].iter().filter(|(sender, _)| sender.is_outside())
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

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_same_inputs_give_the_same_ticks(scenario in any_scenario()) {
        prop_assert_eq!(trace(&scenario, |_| {}), trace(&scenario, |_| {}));
    }

    #[test]
    fn a_replay_and_a_rerun_give_the_live_hashes(scenario in any_scenario()) {
        let (mut bare, rules) = (Vec::new(), scenario.rules());
        let tape = scenario.play(|world| {
            if world.phase() == Phase::Closing {
                world.finish();
            }
            bare.push(world.hash());
        });
        let mut game = start(&rules, scenario.seed, &tape, &Seen::default());
        let (bytes, live) = record(&mut game, type_in(&tape));
        prop_assert_eq!(&live, &bare[..live.len()]);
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
        let (bytes, _) = record(&mut start(&scenario.rules(), scenario.seed, &tape, &Seen::default()), type_in(&tape));
        let replay = Replay::open(bytes).unwrap();
        let (mut playback, mut earlier) = (Playback::new(&replay).unwrap(), None);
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
        prop_assert_eq!(meddled, trace(&scenario, |_| {}));
    }

    #[test]
    fn a_failed_atomic_leaves_no_trace(
        scenario in any_scenario(),
        acts in prop::collection::vec(tree(ACTIONS), 8),
        directions in prop::collection::vec(prop_oneof![9 => tree(DIRECTIONS), 1 => tree(&[Op::End])], 8),
    ) {
        let nothing = || Command::bundle(Vec::<Node>::new());
        let run = |undone: bool| trace(&scenario, |world| {
            // These two queues are otherwise unused, so they are empty again after each tick.
            for (sender, trees) in [(Sender::Operator, &directions), (Sender::Console(Seat(2)), &acts)] {
                let picker = Picker { world, sender, west: 0 };
                let body = trees.iter().map(|tree| Command::branch(picker.command(tree), nothing(), nothing()));
                let doomed = Command::atomic(body.chain([Node::go(EntityId::NONE, Dir::East).into()]));
                if undone {
                    world.submit(sender, Queue::Tick, doomed.nodes()).unwrap();
                }
            }
        });
        prop_assert_eq!(run(true), run(false));
    }

    #[test]
    fn ore_is_conserved_but_for_what_building_costs(scenario in scenario(&[Op::Move, Op::Attack, Op::Teleport], 0)) {
        let mut expected = None;
        scenario.play(|world| {
            let builds = world.events().iter().filter(|event| event.kind() == Some(EventKind::Built));
            let spent: i64 = builds.map(|event| i64::from(event.change)).sum();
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
            let (side, mut news, mut seen) = (world.rules().cell as i32, Vec::new(), Vec::new());
            world.report(&mut news);
            remembered.extend(news[1].tiles.iter().map(|record| (record.at.xy(), record.tile)));
            let sees = |at: IVec2| world.owned_by(Seat(1)).any(|eye| {
                eye.kind != stage::PLATE && (IVec2::from(eye.at.xy()) / side - at / side).abs().max_element() <= 1
            });
            for at in (0..world.size().y).flat_map(|y| (0..world.size().x).map(move |x| IVec2::new(x, y))) {
                assert_eq!(world.sees(Seat(1), at), sees(at));
                assert!(!sees(at) || remembered.get(&at.into()).copied() == world.tile(at));
            }
            assert!(news[1].tiles.iter().all(|record| sees(record.at.xy().into())));
            world.entities_seen(Seat(1), &mut seen);
            let expected = world.entities().filter(|entity| entity.owner == Seat(1) || sees(entity.at.xy().into()));
            assert_eq!(seen.iter().map(|entity| entity.id).collect::<BTreeSet<_>>(), expected.map(|entity| entity.id).collect());
        });
    }

    #[test]
    fn what_a_player_cannot_see_leaves_its_observation_the_same(
        open in scenario(&[Op::Move], 0),
        hidden in [scenario(&[Op::Move], 0), scenario(&[Op::Move], 0)],
    ) {
        let [first, second] = hidden.each_ref().map(|hidden| observations_beside(&open, hidden));
        prop_assert_eq!(first.0, second.0);
        prop_assert_ne!(first.1, second.1);
    }
}

/// Seat 1 plays `open` among seat 2's entities. Far beyond a wall, seat 2 and the level play `hidden`, and
/// it also decides the private attributes of everything. Gives what seat 1 is shown, and the hash.
fn observations_beside(open: &Scenario, hidden: &Scenario) -> (Vec<Vec<u8>>, u64) {
    const FAR: i32 = 32;
    let mut rules = open.rules();
    rules.width = FAR as u32 + SIZE.x as u32;
    // Scores are public, so the hidden side must not move them.
    for kind in &mut rules.kinds {
        (kind.cost, kind.cost_step, kind.banks) = (0, 0, false);
    }
    let wall = Command::set_tiles(
        Pos::new(SIZE.x.into(), 0),
        Pos::new(FAR - i32::from(SIZE.x), SIZE.y.into()),
        &[Tile::WALL],
    );
    let mut far_side = hidden.setup(FAR).nodes().to_vec();
    let spawns: Vec<usize> = walk(&far_side)
        .filter(|(_, node, _)| node.op() == Some(Op::Spawn))
        .map(|(index, ..)| index)
        .collect();
    spawns.into_iter().for_each(|index| far_side[index].target &= 2);
    let tape = vec![vec![
        (Sender::Level, open.setup(0).nodes().into()),
        (Sender::Level, wall.nodes().into()),
        (Sender::Level, far_side),
    ]];
    let seen = Seen::default();
    let mut game = start(&rules, open.seed, &tape, &seen);
    for (sends, secrets) in open.ticks.iter().zip(hidden.ticks.iter().cycle()) {
        let world = game.world();
        let give = |sender, west, sends: &[(Sender, Tree)]| {
            Command::bundle(
                sends
                    .iter()
                    .filter(|(_, tree)| !matches!(tree, Tree::Group(Op::Repeat, _)))
                    .map(|(_, tree)| Picker { world, sender, west }.command(tree)),
            )
        };
        let stamps = world.entities().map(|entity| {
            Node::set_attribute(entity.id, stage::SECRET, hidden.seed as i32, EntityId::NONE)
        });
        let commands = [
            (Sender::Console(Seat(1)), give(ONE, 0, sends)),
            (Sender::Console(Seat(2)), give(TWO, FAR, secrets)),
            (
                Sender::Operator,
                Command::bundle([Command::bundle(stamps), give(Sender::Level, FAR, secrets)]),
            ),
        ];
        for (sender, command) in commands {
            game.submit(sender, Queue::Tick, command.nodes()).unwrap();
        }
        game.step().unwrap();
    }
    let seen = seen.lock().unwrap().clone();
    (seen, game.world().hash())
}

/// Properties prove little if the generator never reaches a rule.
#[test]
fn the_generator_reaches_every_event_and_most_failures() {
    let (mut runner, mut events, mut reasons) =
        (TestRunner::new(config()), BTreeSet::new(), BTreeSet::new());
    let mut refused = 0;
    for _ in 0..200 {
        let tape = any_scenario().new_tree(&mut runner).unwrap().current().play(|world| {
            events.extend(world.events().iter().filter_map(Event::kind));
            reasons.extend(world.failures().iter().filter_map(|(_, failure)| failure.reason()));
        });
        refused += tape
            .iter()
            .flatten()
            .filter(|(sender, nodes)| check(*sender, Queue::Tick, nodes).is_err())
            .count();
    }
    events.extend([EventKind::Left, EventKind::Ended]);
    reasons.extend([Reason::LimitReached, Reason::NoRoom]);
    assert_eq!(
        (events, reasons),
        (EventKind::ALL.iter().copied().collect(), Reason::ALL.iter().copied().collect())
    );
    assert!(refused > 50, "{refused}");
}
