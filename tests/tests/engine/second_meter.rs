//! The frozen replays whose scripts run under the second revision of the meter.

use orebit_core::abi::Seat;
use orebit_core::{Match, Playback, Record, Replay, Rerun};
use orebit_runtime::{Bot, Level, Recorder, open_replay, recorded_program};
use orebit_sandbox::javascript_module;
use orebit_tests::golden;

use crate::SANDBOX;

#[test]
fn the_log_names_the_meter_of_each_script() {
    let replay = open_replay(&golden::path("system.orb")).unwrap();
    let (mut playback, mut meters) = (Playback::new(&replay).unwrap(), Vec::new());
    while playback.step().unwrap() {
        meters.extend(playback.log().records.iter().filter_map(|record| match record {
            Record::Load(seat, script) => Some(("load", seat.0, script.meter)),
            Record::Fork(seat, script) => Some(("fork", seat.0, script.meter)),
            _ => None,
        }));
    }
    let loads = [("load", 0, 1), ("load", 1, 2), ("load", 2, 1), ("load", 3, 1)];
    assert_eq!(meters, [&loads[..], &[("fork", 3, 2)]].concat());
}

#[test]
#[ignore = "it writes frozen files, which must not change once they have been released"]
fn record_the_frozen_system_calls() {
    let file = |name: &str| golden::path(name).display().to_string();
    let bot = |name: &str| Bot::load(&SANDBOX, &file(name)).unwrap().entrant();
    let level = Level::load(&SANDBOX, &file("modules/level.wasm")).unwrap();
    let entrants = ["system.wat", "modules/bot.wasm", "modules/bot.wasm"].map(bot);
    let game = Match::start(level.plan(5).ticks(20), level.script(), entrants.into()).unwrap();
    let replay = Replay::open(recorded(game)).unwrap();

    let find = |_, script: &_| Ok(recorded_program(&SANDBOX, &replay, script)?.script());
    let mut fork = Rerun::fork(&replay, find, 10, Seat(3), bot("system.wat")).unwrap();
    let mut recorder = Recorder::start(fork.game(), Vec::new(), true).unwrap();
    while fork.step(&mut ()).unwrap() {
        recorder.record(fork.game()).unwrap();
    }
    golden::record("system.orb", recorder.finish().unwrap());
}

#[test]
#[ignore = "it writes frozen files, which must not change once they have been released"]
fn record_the_frozen_javascript() {
    let source = std::fs::read(golden::path("bot.js")).unwrap();
    let bot = |name: &str| {
        let program = SANDBOX.load(&javascript_module(&format!("{name}.js"), &source)).unwrap();
        Bot::new(name, program).entrant()
    };
    let level = Level::load(&SANDBOX, &golden::path("modules/level.wasm").display().to_string());
    let level = level.unwrap();
    let entrants = vec![bot("bot"), bot("twin")];
    let game = Match::start(level.plan(5).ticks(24), level.script(), entrants).unwrap();
    golden::record("javascript.orb", recorded(game));
}

fn recorded(mut game: Match) -> Vec<u8> {
    let mut recorder = Recorder::start(&game, Vec::new(), true).unwrap();
    while !game.is_over() {
        game.step().unwrap();
        recorder.record(&game).unwrap();
    }
    recorder.finish().unwrap()
}
