//! The built-in pack as wasm: its hashes against the native build's, and what it costs in fuel.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use orebit_bot_captain::Captain;
use orebit_bot_miner::Miner;
use orebit_bot_solutions::Solutions;
use orebit_core::abi::{Seat, Verdict};
use orebit_core::{Entrant, Match, list_levels};
use orebit_runtime::{Level, LevelChoice, Sandbox, SandboxOptions};

use crate::{bot, play, seats, start, start_in};

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| {
    let mut options = SandboxOptions::default();
    options.cache = None;
    Sandbox::new(options).unwrap()
});

fn start_wasm(level: &str, seed: u64, settings: &str, players: Vec<Entrant>) -> Match {
    static PACK: LazyLock<Level> = LazyLock::new(|| Level::load(&SANDBOX, "mining").unwrap());
    start_in(PACK.script(), level, seed, settings, players).unwrap()
}

/// The level's fuel up to tick 0, and then in each tick.
fn fuel(level: &str, settings: &str, players: usize, ticks: usize) -> (u64, Vec<u64>) {
    let mut game = start_wasm(level, 1, settings, seats(players));
    let mut totals = vec![game.summary().level_fuel];
    for _ in 0..ticks {
        play(&mut game, 1);
        totals.push(game.summary().level_fuel);
    }
    (totals[0], totals.windows(2).map(|pair| pair[1] - pair[0]).collect())
}

#[test]
fn the_default_levels_own_pack_plays_as_the_whole_pack_does() {
    let alone = LevelChoice::parse("Mining").load_alone(&SANDBOX).unwrap();
    assert_eq!(alone.pack, list_levels(&mut *orebit_levels::link()).unwrap()[..1]);
    for (seed, settings) in (0..).zip(["", "size=45 creatures=20", "revision=2 bots=9"]) {
        let players = || (0..3).map(|_| bot::<Miner>()).collect();
        let mut small = start_in(alone.script(), "mining", seed, settings, players()).unwrap();
        let mut whole = start_wasm("mining", seed, settings, players());
        play(&mut small, 500);
        play(&mut whole, 500);
        assert_eq!(small.world().hash(), whole.world().hash(), "{settings}");
    }
}

#[test]
fn every_level_gives_the_same_hashes_as_wasm_and_linked_natively() {
    let levels = list_levels(&mut *orebit_levels::link()).unwrap();
    let lessons = levels[3..].iter().map(|level| (&level.name[..], "", 0));
    let open = [
        ("mining", "", 2),
        ("mining", "size=45 creatures=20", 4),
        ("frontier", "size=72", 3),
        ("mining", "revision=2", 2),
        ("flags", "", 4),
    ];
    for (seed, (level, settings, miners)) in (0..).zip(lessons.chain(open)) {
        let players = || match miners {
            0 => vec![bot::<Solutions>()],
            _ if level == "flags" => (0..miners).map(|_| bot::<Captain>()).collect(),
            _ => (0..miners).map(|_| bot::<Miner>()).collect(),
        };
        let mut native = start(level, seed, settings, players());
        let mut wasm = start_wasm(level, seed, settings, players());
        for tick in 0..=500 {
            assert_eq!(
                native.world().hash(),
                wasm.world().hash(),
                "{level} {settings}, tick {tick}; if its source has changed, run bots/build"
            );
            play(&mut native, 1);
            play(&mut wasm, 1);
        }
    }
}

/// Linked natively they are unmetered, so only this shows that a player could afford them.
#[test]
fn the_solutions_win_in_the_sandbox_and_are_never_late() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let build = "rustc --quiet --package orebit-bot-solutions --lib --crate-type cdylib \
        --profile guest --target wasm32-unknown-unknown --target-dir";
    let status = Command::new(env!("CARGO")).args(build.split(' ')).arg(target).status().unwrap();
    assert!(status.success());
    let wasm = target.join("wasm32-unknown-unknown/guest/orebit_bot_solutions.wasm");
    let solutions = SANDBOX.load_file(&wasm).unwrap();

    let levels = list_levels(&mut *orebit_levels::link()).unwrap();
    let lessons = levels.iter().filter(|level| level.summary.starts_with("Campaign"));
    let lessons = lessons.map(|level| (&level.name[..], ""));
    let rooms = ["room=hall", "room=cellar", "room=vault"].map(|room| ("crates", room));
    for (level, settings) in lessons.chain(rooms) {
        let player = Entrant::new("solutions", solutions.script());
        let mut game = start_wasm(level, 1, settings, vec![player]);
        play(&mut game, 1000);
        let (summary, verdict) = (game.summary(), game.world().outcome().unwrap().verdict);
        let trouble = summary.players[0].late_calls + summary.players[0].fault_count;
        assert_eq!((verdict, trouble), (Verdict::Won, 0), "{summary:?}");
    }
}

#[test]
fn the_largest_map_fits_the_levels_fuel_and_memory() {
    let mut game = start_wasm("mining", 1, "size=4096 bots=50000 creatures=20000", seats(2));
    play(&mut game, 2);
    assert_eq!(game.world().entities().count(), 120_002);
}

#[test]
fn the_most_lairs_can_be_laid_out_round_the_most_bots_on_the_smallest_map() {
    let game = start_wasm("mining", 1, "size=1266 bots=200000 creatures=20000", seats(1));
    assert_eq!(game.world().entities().count(), 220_001);
}

#[test]
fn the_largest_frontier_can_be_restarted_within_the_levels_fuel_and_memory() {
    let mut game = start_wasm("frontier", 1, "size=2048", seats(2));
    let pack = Level::load(&SANDBOX, "frontier").unwrap();
    game.load(Seat::LEVEL, Entrant::new("levels", pack.script())).unwrap();
    play(&mut game, 2);
    assert_eq!(game.world().tick(), 2);
}

#[test]
fn fuel_of_a_quiet_frontier_follows_its_players_and_not_its_size() {
    let mean = |size: u32, players| {
        // These are one turn for each plot, under the clear sky that a world starts with.
        let (_, ticks) = fuel("frontier", &format!("size={size} wildlife=0"), players, 130);
        ticks[2..].iter().sum::<u64>() / 128
    };
    let (empty, largest, full) = (mean(768, 0), mean(2048, 0), mean(768, 1024));
    println!("a quiet frontier: {empty} fuel a tick, {largest} at size 2048, {full} when full");
    assert!(empty < 8000 && largest < 8000 && full < empty + 120 * 1024);
}

#[test]
fn fuel_of_mining_without_creatures_is_slight() {
    let (start, ticks) = fuel("mining", "bots=50 creatures=0", 2, 10);
    println!("mining without creatures: {start} fuel to start, {} a tick", ticks[9]);
    assert!(start < 1_000_000 && ticks[9] < 1500);
}

#[test]
fn fuel_of_ten_thousand_sleepers_is_slight_and_spread_over_the_ticks() {
    const SLEEPERS: u64 = 10_008;
    const PERIOD: usize = 64;
    let (_, none) = fuel("frontier", "size=1440 wildlife=0", 0, 2);
    let (_, ticks) = fuel("frontier", "size=1440 wildlife=278", 0, 1 + 2 * PERIOD);
    let (first, later) = (ticks[0], &ticks[1..]);
    let mean = later.iter().sum::<u64>() / later.len() as u64;
    let (most, each) = (*later.iter().max().unwrap(), (mean - none[1]) / SLEEPERS);
    println!("no creatures: {} fuel a tick", none[1]);
    println!("{SLEEPERS} sleepers: mean {mean}, most {most}, each {each}; tick 1 {first}");
    assert!(each < 50 && most < mean * 3 / 2);
}

#[test]
fn mining_plays_with_the_most_bots_that_its_settings_take() {
    let wanderer = orebit_runtime::Bot::load(&SANDBOX, "wanderer").unwrap();
    let miner = orebit_runtime::Bot::load(&SANDBOX, "miner").unwrap();
    let players = [&miner, &wanderer, &wanderer, &wanderer].map(|bot| bot.entrant());
    let mut game = start_wasm("mining", 1, "size=1266 bots=200000", players.into());
    play(&mut game, 2);
    let summary = game.summary();
    assert_eq!(summary.bot_ticks, 2 * 800_000);
    assert!(summary.players.iter().all(|it| it.fault_count == 0 && it.actions > 0), "{summary:?}");
}
