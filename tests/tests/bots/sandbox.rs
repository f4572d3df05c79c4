//! The built-in bots' modules, metered. `OREBIT_SEEDS` sets how many seeds each rung plays.

use orebit_core::abi::Entry;
use orebit_core::{Match, Record, Summary};
use orebit_ladder::{RUNGS, plan, play};
use orebit_runtime::{Bot, Sandbox, SandboxOptions};

fn sandbox() -> Sandbox {
    let mut options = SandboxOptions::default();
    options.cache = Some(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("bots-cache"));
    Sandbox::new(options).unwrap()
}

/// The result, and the most fuel that each seat burned in one tick.
fn play_sandboxed(bots: [&Bot; 2], seed: u64) -> (Summary, [u64; 2]) {
    let players = bots.map(Bot::entrant).into();
    let mut game = Match::start(plan(seed).unwrap(), orebit_levels::link(), players).unwrap();
    let mut peaks = [0; 3];
    while !game.is_over() {
        game.step().unwrap();
        for record in &game.log().records {
            if let &Record::Call { seat, entry: Entry::Tick, fuel, .. } = record {
                peaks[seat.index()] = fuel.max(peaks[seat.index()]);
            }
        }
    }
    (game.summary(), [peaks[1], peaks[2]])
}

#[test]
fn the_ladder_is_never_late_and_plays_as_it_does_natively() {
    let seeds = std::env::var("OREBIT_SEEDS").map_or(1, |seeds| seeds.parse().expect("a count"));
    let sandbox = sandbox();
    for rung in RUNGS {
        let bots = rung.map(|name| Bot::load(&sandbox, name).unwrap());
        let (mut wins, mut scores, mut fuel, mut peak) = (0, [0; 2], 0, 0);
        for (seed, side) in (1..=seeds).flat_map(|seed| [(seed, 0), (seed, 1)]) {
            let (summary, peaks) = play_sandboxed([&bots[side], &bots[1 - side]], seed);
            for player in &summary.players {
                let trouble = (player.late_calls, &player.faults[..]);
                assert_eq!(trouble, (0, &[][..]), "{} on seed {seed}", player.name);
            }
            if seed == 1 {
                let native = play(plan(seed).unwrap(), &[rung[side], rung[1 - side]]).unwrap();
                assert_eq!(summary.hash, native.hash, "{rung:?}: are the modules stale?");
            }
            let [upper, lower] = [side, 1 - side].map(|seat| &summary.players[seat]);
            wins += u64::from(upper.rank < lower.rank);
            scores = [scores[0] + upper.score, scores[1] + lower.score];
            (fuel, peak) = (fuel + upper.fuel / summary.ticks, peak.max(peaks[side]));
        }
        let (games, scores) = (2 * seeds, scores.map(|sum| sum / (2 * seeds) as i64));
        let mean = fuel / games;
        println!("{rung:?}: won {wins} of {games}; scores {scores:?}; fuel {mean}, at most {peak}");
    }
}

#[test]
fn the_miner_thinks_cheaply() {
    let miner = Bot::load(&sandbox(), "miner").unwrap();
    let games = [1, 2, 3, 4].map(|seed| play_sandboxed([&miner, &miner], seed).0);
    let fuel: u64 = games.iter().flat_map(|game| &game.players).map(|player| player.fuel).sum();
    let bot_ticks: u64 = games.iter().map(|game| game.bot_ticks).sum();
    assert!(fuel <= 4000 * bot_ticks, "{} fuel a bot-tick", fuel / bot_ticks);
}
