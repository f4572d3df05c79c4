//! Measures the ladder of built-in bots, the cheap strategies and the seats' fairness.

use std::error::Error;
use std::num::NonZeroU32;
use std::process::ExitCode;

use orebit_ladder::{CHEAP, RUNGS, duel};

const USAGE: &str = "usage: ladder [SEEDS [BOT RIVAL...]], with at least 1 seed";

/// Says whether the game met its targets.
fn measure(args: &[String]) -> Result<bool, Box<dyn Error>> {
    let seeds = args.first().map_or("200", String::as_str).parse().or(Err(USAGE))?;
    let seeds = NonZeroU32::get(seeds);
    let show = |bots: [&str; 2], seeds: u64| {
        duel(bots, 1..seeds + 1).inspect(|tally| println!("{:>8} v {:8} {tally}", bots[0], bots[1]))
    };
    match args {
        [] | [_] => {}
        [_, _] => return Err(USAGE.into()),
        [_, bot, rivals @ ..] => {
            for rival in rivals {
                show([bot, rival], seeds.into())?;
            }
            return Ok(true);
        }
    }
    let mut met = true;
    let rungs = RUNGS.map(|rung| (rung, seeds));
    for (bots, seeds) in
        rungs.into_iter().chain(CHEAP.map(|bot| (["raider", bot], seeds.div_ceil(4))))
    {
        let tally = show(bots, seeds.into())?;
        met &= tally.wins[0] * 100 >= tally.games * 70;
    }
    let [first, second] = show(["miner", "miner"], 10 * u64::from(seeds))?.wins;
    Ok(met && first.min(second) * 100 >= (first + second) * 47)
}

fn main() -> ExitCode {
    match measure(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => {
            eprintln!("a target was missed: 70% for each pairing, and 47 to 53% for each seat");
            ExitCode::from(1)
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
