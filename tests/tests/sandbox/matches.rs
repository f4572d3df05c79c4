//! Whole matches of the built-in level and bots are the same however their scripts are run.

use std::path::Path;
use std::{fs, thread};

use orebit_core::{Entrant, Job, Match, Plan, ReplayWriter, Workers, list_levels};
use orebit_runtime::{METER_VERSION, ThreadPool};

use crate::stage::{ENGINES, Engine};

const BOTS: [&str; 4] = ["miner", "wanderer", "foreman", "raider"];

fn builtin(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../host/runtime/builtins");
    fs::read(folder.join(name).with_extension("wasm")).unwrap()
}

/// Gives each call a new thread, and hands the jobs back in reverse.
struct Scattered;

impl Workers for Scattered {
    fn run(&mut self, jobs: &mut Vec<Job>) {
        thread::scope(|scope| jobs.iter_mut().for_each(|job| drop(scope.spawn(|| job.run()))));
        jobs.reverse();
    }
}

/// A replay holds every command, each call's fuel and fault, and each tick's hash.
fn replay(engine: Engine, workers: &mut dyn Workers, seed: u64) -> Vec<u8> {
    let mut pack = engine(&builtin("levels"));
    let levels = list_levels(&mut *pack).unwrap();
    let mining = levels.iter().find(|level| level.name == "mining").unwrap();
    let players = BOTS.map(|name| Entrant::new(name, engine(&builtin(name))));
    let mut game = Match::start(Plan::new(mining, seed).ticks(200), pack, players.into()).unwrap();
    let mut writer = ReplayWriter::new(game.header(), METER_VERSION, false);
    writer.record(game.log());
    while !game.is_over() {
        game.step_with(workers).unwrap();
        writer.record(game.log());
    }
    assert!(game.summary().players.iter().all(|player| player.actions > 100 && player.fuel > 0));
    writer.finish()
}

#[test]
fn engines_and_threads_give_the_same_replay() {
    let [(_, usual), others @ ..] = ENGINES;
    let expected = replay(usual, &mut (), 7);
    assert!(replay(usual, &mut (), 8) != expected);
    assert!(replay(usual, &mut Scattered, 7) == expected, "a thread for each call");
    let mut pool = ThreadPool::new(3).unwrap().sharing_from(0);
    assert!(replay(usual, &mut pool, 7) == expected, "a pool of threads");
    for (name, engine) in others {
        assert!(replay(engine, &mut (), 7) == expected, "{name}");
    }
}
