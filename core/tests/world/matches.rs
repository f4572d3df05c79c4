//! The match loop: lateness, faults, outside inputs, forks and shadows.

use std::sync::atomic::{AtomicU64, Ordering};

use orebit_core::abi::*;
use orebit_core::*;

use crate::scripts::*;
use crate::stage::{self, BOT};

const BUDGET: u64 = 10_020_000;

pub fn level() -> Box<dyn Script> {
    let spawns =
        [1, 2].map(|seat| Node::spawn(BOT, Seat(seat), Pos::new(0, i32::from(seat) - 1), 0, 0));
    let tape = vec![vec![(Sender::Level, Command::bundle(spawns).nodes().into())]];
    taped(&stage::rules(700, 2), &tape, Sender::Level, Seen::default())
}

/// Steps east on every call, after `also`.
pub fn walker(
    mut also: impl FnMut(Entry, u64, &mut Call) -> Result<(), Stop> + Send + 'static,
) -> Box<dyn Script> {
    script(move |entry, tick, call| {
        if let (Entry::Tick, Some(bot)) =
            (entry, Observation::parse(call.observation()).unwrap().entities.first())
        {
            call.submit(0, Command::from(Node::go(bot.id, Dir::East)).bytes());
        }
        also(entry, tick, call)
    })
}

pub fn steady() -> Box<dyn Script> {
    walker(|_, _, _| Ok(()))
}

pub fn start(first: Box<dyn Script>, ticks: u64) -> Match {
    let players = vec![Entrant::new("first", first), Entrant::new("second", steady())];
    Match::start(Plan::new(&spec(), 1).ticks(ticks), level(), players).unwrap()
}

fn scripts_of(first: impl Fn() -> Box<dyn Script>) -> impl FnMut(Seat) -> Box<dyn Script> {
    move |seat| {
        [level, steady]
            .get(seat.index() / 2)
            .filter(|_| seat != Seat(1))
            .map_or_else(&first, |make| make())
    }
}

/// Seat 1's column after each tick.
fn columns(game: &mut Match) -> Vec<i16> {
    let step = |game: &mut Match| {
        game.step().ok().map(|()| game.world().owned_by(Seat(1)).next().unwrap().at.x)
    };
    std::iter::from_fn(|| step(game)).collect()
}

fn slow() -> Box<dyn Script> {
    walker(|entry, tick, call| {
        let fuel = [0, BUDGET, BUDGET + 1, 0, 3 * BUDGET].get(tick as usize).copied().unwrap_or(0);
        call.set_fuel_used(if entry == Entry::Init { 9 * BUDGET } else { fuel });
        let seen = Observation::parse(call.observation()).unwrap();
        call.log(format!("{tick}: {} events", seen.events.len()).as_bytes());
        Ok(())
    })
}

fn faulty() -> Box<dyn Script> {
    walker(|_, tick, _| if tick == 3 { Err(Fault::panic(b"oops").into()) } else { Ok(()) })
}

#[test]
fn a_call_that_burns_k_budgets_is_applied_k_less_one_ticks_late() {
    let mut game = start(slow(), 8);
    assert_eq!(columns(&mut game), [1, 1, 2, 2, 2, 3, 4, 5]);
    let standing = &game.summary().players[0];
    assert_eq!((standing.late_calls, standing.fuel), (2, 14 * BUDGET + 1));
}

#[test]
fn a_late_script_is_told_all_that_it_missed() {
    let mut game = start(slow(), 8);
    let mut lines = Vec::new();
    while game.step().is_ok() {
        lines.extend(game.notes(Seat(1)).lines.last().cloned());
    }
    assert_eq!(lines, ["1: 4 events", "2: 2 events", "4: 3 events", "7: 4 events", "8: 2 events"]);
}

#[test]
fn a_fault_drops_the_call_costs_the_cap_and_restarts_ten_ticks_later() {
    let seen = Seen::default();
    let calls = seen.clone();
    let mut inner = faulty();
    let spy = script(move |entry, _, call| {
        if entry == Entry::Init {
            calls.lock().unwrap().push(call.observation().into());
        }
        inner.run(entry, call)
    });
    let mut game = start(spy, 14);
    assert_eq!(columns(&mut game), [1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4]);
    let summary = game.summary();
    let FaultReport { tick, fault, .. } = &summary.players[0].faults[0];
    assert_eq!(
        (*tick, fault.kind, &*fault.message, summary.players[0].fuel),
        (3, FaultKind::Panic, "oops", 10 * BUDGET)
    );
    let header = |bytes: &Vec<u8>| {
        bytemuck::pod_read_unaligned::<ObservationHeader>(&bytes[..size_of::<ObservationHeader>()])
    };
    let starts: Vec<_> = seen
        .lock()
        .unwrap()
        .iter()
        .map(header)
        .map(|header| (header.tick, header.flags, header.tiles))
        .collect();
    assert_eq!(starts, [(1, ObservationHeader::FULL, 16), (13, ObservationHeader::FULL, 16)]);
    assert_eq!(game.world().owned_by(Seat(2)).next().unwrap().at.x, 14);
}

#[test]
fn a_levels_fault_or_a_hosts_failure_ends_the_match_with_an_error() {
    let mut inner = level();
    let broken = script(move |entry, tick, call| {
        if tick == 2 { Err(Fault::panic(b"bad map").into()) } else { inner.run(entry, call) }
    });
    let mut game = Match::start(Plan::new(&spec(), 1), broken, Vec::new()).unwrap();
    let errors = [(); 3].map(|()| game.step().err().map(|error| error.to_string()));
    assert_eq!(
        errors,
        [
            None,
            Some("the level faulted on tick 2 (panic): bad map".into()),
            Some("the match is over".into())
        ]
    );

    let mut game = start(script(|_, _, _| Err(Stop::Host(HostError("out of memory".into())))), 5);
    assert_eq!(game.step(), Err(HostError("out of memory".into()).into()));
    assert!(game.is_over() && game.summary().players[0].faults.is_empty());
}

#[test]
fn tied_players_share_a_rank_and_a_named_winner_comes_first() {
    let ranks = |command: Command| {
        let mut game = start(steady(), 1);
        game.join(Seat(3), Entrant::unscripted("third")).unwrap();
        game.submit(Sender::Operator, Queue::Tick, command.nodes()).unwrap();
        game.step().unwrap();
        game.summary().players.iter().map(|player| player.rank).collect::<Vec<_>>()
    };
    let scores = Command::bundle([Node::score(Seat(1), 5), Node::score(Seat(3), 5)]);
    assert_eq!(ranks(scores.clone()), [1, 3, 1]);
    assert_eq!(
        ranks(Command::bundle([scores, Command::end(Verdict::Won, Some(Seat(2)), "")])),
        [2, 1, 2]
    );
}

#[test]
fn a_nondeterministic_script_is_caught_by_a_rerun_and_by_a_diff() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let moody = || {
        walker(|_, tick, call| {
            if tick == 5 && CALLS.fetch_add(1, Ordering::Relaxed) > 0 {
                call.clear(0);
            }
            Ok(())
        })
    };
    let [(first, hashes), (second, other_hashes)] =
        [(); 2].map(|()| record(&mut start(moody(), 9), |_| {}));
    assert!(hashes[..5] == other_hashes[..5] && hashes[5] != other_hashes[5]);
    let Err(ReplayError::Mismatch(mismatch)) = rerun(&first, scripts_of(moody)) else {
        panic!("it was not caught")
    };
    assert!(
        mismatch.tick == 5 && mismatch.what.starts_with("seat 1 gives nothing more against `move"),
        "{mismatch}"
    );
    let split =
        compare(&Replay::open(first).unwrap(), &Replay::open(second).unwrap()).unwrap().unwrap();
    assert!(
        split.tick == 5 && split.state.unwrap().1.ends_with("position is (5, 0) against (4, 0)")
    );
}

#[test]
fn a_rerun_checks_fuel_and_faults_too() {
    let (bytes, _) = record(&mut start(steady(), 5), |_| {});
    let hungry = || {
        walker(|_, tick, call| {
            call.set_fuel_used(u64::from(tick == 4));
            Ok(())
        })
    };
    let error = rerun(&bytes, scripts_of(hungry)).unwrap_err().to_string();
    assert_eq!(
        error,
        "tick 4: the re-run has seat 1 burning 1 fuel in `tick`, but the replay has seat 1 burning 0 fuel in `tick`"
    );
    let (bytes, _) = record(&mut start(faulty(), 5), |_| {});
    let trapping = || {
        walker(
            |_, tick, _| {
                if tick == 3 { Err(Fault::new(FaultKind::Trap, "").into()) } else { Ok(()) }
            },
        )
    };
    assert!(
        rerun(&bytes, scripts_of(trapping))
            .unwrap_err()
            .to_string()
            .contains("a trap fault of seat 1")
    );
}

#[test]
fn joins_leaves_swaps_and_an_early_finish_replay_and_rerun() {
    let mut game = start(faulty(), 0);
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    for tick in 1..=20 {
        writer.record(game.log());
        match tick {
            2 => game.join(Seat(3), Entrant::new("third", steady()).param("a", "1")).unwrap(),
            4 => game
                .submit(
                    Sender::Console(Seat(2)),
                    Queue::Tick,
                    Command::repeat(9, Command::echo("hi")).nodes(),
                )
                .unwrap(),
            5 => game.clear(Sender::Console(Seat(2)), Queue::Tick),
            6 => game.load(Seat(2), Entrant::new("again", steady())).unwrap(),
            7 => game.load(Seat::LEVEL, Entrant::new("test", level())).unwrap(),
            8 => game.load(Seat(2), Entrant::unscripted("")).unwrap(),
            9 => game.leave(Seat(3)).unwrap(),
            _ => {}
        }
        game.step().unwrap();
    }
    writer.record(game.log());
    game.submit(Sender::Operator, Queue::Tick, &[Node::score(Seat(1), 1)]).unwrap();
    game.finish().unwrap();
    writer.record(game.log());
    let bytes = writer.finish();
    let mut playback = Playback::new(&Replay::open(bytes.clone()).unwrap()).unwrap();
    playback.play_to(20).unwrap();
    assert_eq!(playback.summary(), game.summary());
    assert_eq!(rerun(&bytes, scripts_of(faulty)), Ok(game.summary()));
}

fn fork(bytes: &[u8], old: fn() -> Box<dyn Script>, at: u64, new: Box<dyn Script>) -> Vec<u8> {
    let replay = Replay::open(bytes.into()).unwrap();
    let mut find = scripts_of(old);
    let mut rerun =
        Rerun::fork(&replay, |seat, _| Ok(find(seat)), at, Seat(1), Entrant::new("new", new))
            .unwrap();
    let mut writer = ReplayWriter::new(replay.header(), 1, true);
    while rerun.step(&mut ()).unwrap() {
        writer.record(rerun.game().log());
    }
    writer.finish()
}

#[test]
fn a_fork_with_the_same_bot_gives_the_same_hashes_even_while_it_is_late_or_down() {
    for bot in [slow, faulty] {
        let (bytes, hashes) = record(&mut start(bot(), 16), |_| {});
        for at in 0..=16 {
            let forked = fork(&bytes, bot, at, bot());
            assert_eq!(replayed_hashes(&forked).as_ref(), Ok(&hashes), "at {at}");
            assert!(rerun(&forked, scripts_of(bot)).is_ok(), "at {at}");
        }
    }
}

#[test]
fn a_forked_bot_has_seen_the_past_but_has_not_touched_it() {
    let (bytes, hashes) = record(&mut start(steady(), 9), |_| {});
    let seen = Seen::default();
    let forked = replayed_hashes(&fork(
        &bytes,
        steady,
        5,
        taped(&Rules::default(), &Vec::new(), stage::ONE, seen.clone()),
    ))
    .unwrap();
    assert!(forked[..=5] == hashes[..=5] && forked[6] != hashes[6] && forked.len() == hashes.len());
    assert_eq!(seen.lock().unwrap().len(), 9);
}

#[test]
fn a_shadow_is_shown_just_what_the_recorded_script_was() {
    let mut game = start(slow(), 8);
    let mut lines = Vec::new();
    let (bytes, _) = record(&mut game, |game| lines.push(game.notes(Seat(1)).lines.clone()));
    let watch = |bot: fn() -> Box<dyn Script>| {
        let mut shadow = Shadow::new(&Replay::open(bytes.clone()).unwrap(), Seat(1), |_| {
            Ok(Entrant::new("", bot()))
        })
        .unwrap();
        std::iter::from_fn(|| shadow.step().unwrap()).collect::<Vec<_>>()
    };
    assert!(watch(slow).into_iter().map(|tick| tick.notes.lines).take(8).eq(lines));
    assert!(
        watch(steady).iter().all(|tick| tick.difference.is_none()),
        "a faster bot with the same orders agrees"
    );
    let first = watch(|| script(|_, _, _| Ok(())))
        .into_iter()
        .find(|tick| tick.difference.is_some())
        .unwrap();
    assert_eq!((first.tick, &*first.difference.unwrap().0), (1, "nothing more"));
}

#[test]
fn settings_are_typed_in_any_case_and_errors_say_what_is_valid() {
    let mut level = spec();
    let mut fog = SettingSpec::new("fog", "", 0, 0..=1);
    fog.choices = vec!["false".into(), "true".into()];
    level.settings = vec![SettingSpec::new("size", "", 8, 4..=16), fog];
    let plan = Plan::new(&level, 1);
    let set = |name, value| {
        plan.clone()
            .set(name, value)
            .map(|plan| plan.settings().to_vec())
            .map_err(|error| error.to_string())
    };
    assert_eq!(set(" FOG", "True "), Ok(vec![("size".into(), 8), ("fog".into(), 1)]));
    assert_eq!(
        set("size", "17"),
        Err("setting `size` must be a whole number from 4 to 16, not `17`".into())
    );
    assert_eq!(
        set("fog", "thick"),
        Err("setting `fog` must be one of false, true, not `thick`".into())
    );
    assert_eq!(
        set("sise", "4"),
        Err("level `test` has no setting `sise`; its settings are size, fog".into())
    );
}

#[test]
fn a_fork_that_has_parted_gets_its_own_answers_from_native_functions() {
    fn checked(mut bot: Box<dyn Script>) -> Box<dyn Script> {
        script(move |entry, _, call| {
            let me = Observation::parse(call.observation()).unwrap().entities[0];
            call.native(b"get-object-pos", &Variant::encode(&[Variant::Entity(me.id)]));
            let answer = Variant::decode(call.read(Document::Result as i32).unwrap()).unwrap();
            assert_eq!(answer, [Variant::Vector(me.at.x.into(), me.at.y.into())]);
            bot.run(entry, call)
        })
    }
    let still = || checked(script(|_, _, _| Ok(())));
    let (bytes, hashes) = record(&mut start(still(), 9), |_| {});
    assert_ne!(replayed_hashes(&fork(&bytes, still, 2, checked(steady()))).unwrap()[9], hashes[9]);
}

#[test]
fn a_fork_of_a_reloaded_seat_with_the_same_bot_gives_the_same_hashes() {
    /// Rests on its third call since `init`, and on every third after.
    fn counting() -> Box<dyn Script> {
        let mut calls = 0;
        walker(move |entry, _, call| {
            calls = if entry == Entry::Init { 0 } else { calls + 1 };
            if calls % 3 == 0 {
                call.clear(0);
            }
            Ok(())
        })
    }
    let (bytes, hashes) = record(&mut start(counting(), 12), |game| {
        if game.world().tick() == 4 {
            game.load(Seat(1), Entrant::new("first", counting())).unwrap();
        }
    });
    assert_eq!(replayed_hashes(&fork(&bytes, counting, 7, counting())), Ok(hashes));
}

#[test]
fn a_forks_new_bot_is_not_blamed_for_the_old_ones_faults() {
    let (bytes, _) = record(&mut start(faulty(), 9), |_| {});
    let mut playback =
        Playback::new(&Replay::open(fork(&bytes, faulty, 5, steady())).unwrap()).unwrap();
    playback.play_to(9).unwrap();
    let Standing { name, fuel, faults, .. } = &playback.summary().players[0];
    assert_eq!((&**name, *fuel, faults.len()), ("new", 0, 0));
}

#[test]
fn what_the_level_removes_as_it_finishes_was_still_alive_for_the_last_tick() {
    let mut inner = level();
    let tidy = script(move |entry, _, call| {
        if entry == Entry::Finish {
            let owned = Query { kind: QueryKind::Owned as u8, owner: Seat(1), ..Query::default() };
            let bot: EntityRecord = bytemuck::pod_read_unaligned(call.query(&owned).unwrap().0);
            call.submit(0, Command::from(Node::despawn(bot.id)).bytes());
        }
        inner.run(entry, call)
    });
    let players = ["first", "second"].map(Entrant::unscripted);
    let mut game = Match::start(Plan::new(&spec(), 1).ticks(3), tidy, players.into()).unwrap();
    let mut playback = Playback::new(&Replay::open(record(&mut game, |_| {}).0).unwrap()).unwrap();
    playback.play_to(3).unwrap();
    assert_eq!((game.summary().bot_ticks, playback.summary()), (6, game.summary()));
}

#[test]
fn a_native_functions_error_repeats_little_of_what_it_was_given() {
    let noisy = script(|_, _, call| {
        call.native(&[b'x'; 4000], &[]);
        assert!(call.read(Document::Result as i32).unwrap().len() <= 128);
        Ok(())
    });
    let mut game = start(noisy, 1);
    game.step().unwrap();
    assert!(game.log().records.iter().any(|record| matches!(record, Record::Native(..))));
}
