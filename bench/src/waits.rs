//! What users wait for when they play, beside the first release.

use std::fs;

use anyhow::{Context, ensure};

use crate::process::REFERENCE;
use crate::release::{Release, output_of};
use crate::table::{Table, Target, race, seconds_of, take_turns};

const SEEDS: u64 = 8;
/// `compare` of equal bots stops no sooner, so both releases play as many.
const GAMES: u32 = 36;

/// The words of a match that takes the next of some seeds each time.
fn seeded(words: &str, seeds: u64) -> impl FnMut() -> String {
    let mut seeds = (1..=seeds).cycle();
    move || format!("run {words} --out m.orb --seed {}", seeds.next().unwrap_or(1))
}

pub fn matches(table: &mut Table) -> anyhow::Result<()> {
    let (releases, folder) = (Release::both()?, tempfile::tempdir()?);
    let folder = folder.path();
    let run = |release: &Release, words: &str| {
        // To replace a file would wait for the disk.
        fs::remove_file(folder.join("m.orb")).ok();
        seconds_of(|| output_of(&mut release.command(folder, words)))
    };
    let each = |rounds: usize, measure: &dyn Fn(&Release, u64) -> anyhow::Result<f64>| {
        let [mut first, mut current] = releases.each_ref().map(|release| {
            let mut round = 0;
            move || {
                round += 1;
                measure(release, round)
            }
        });
        take_turns(rounds, [&mut first, &mut current]).map(|times| times.map(|time| time * 1e3))
    };

    let miners = each(80, &|it, round| {
        run(it, &format!("run miner miner --out m.orb --seed {}", 1 + round % SEEDS))
    })?;
    table.speed_row("`run miner miner`, on seeds 1 to 8", miners, " ms", 2.5);
    let compared = each(9, &|it, _| {
        let mut compare =
            it.command(folder, &format!("compare miner miner --seed 1 --games {GAMES} --json"));
        seconds_of(|| {
            let report: serde_json::Value = serde_json::from_str(&output_of(&mut compare)?)?;
            ensure!(report["games"] == GAMES, "`compare` stopped early: {report}");
            Ok(())
        })
    })?;
    table.speed_row(&format!("`compare miner miner`, {GAMES} games"), compared, " ms", 2.5);
    let in_process = each(40, &|it, _| {
        let printed =
            output_of(it.probe().args(["play", "wanderer", "7", "bots=50", "creatures=0"]))?;
        Ok(printed.split(' ').next().context("the probe printed nothing")?.parse()?)
    })?;
    table.speed_row("The reference match, in process", in_process, " ms", 1.5);
    let whole = each(100, &|it, _| run(it, &format!("run {REFERENCE} --out m.orb --seed 1")))?;
    table.speed_row("The same as a whole process", whole, " ms", 1.5);
    let cold = each(9, &|it, _| {
        fs::remove_dir_all(folder.join("cache"))?;
        run(it, "run foreman raider --out m.orb --seed 1")
    })?;
    table.speed_row("`run foreman raider`, with nothing compiled", cold, " ms", 2.5);
    Ok(())
}

/// Matches that the first release cannot play.
pub fn new_matches(table: &mut Table) -> anyhow::Result<()> {
    let (release, folder) = (Release::current()?, tempfile::tempdir()?);
    let orebit = |words: &str| {
        fs::remove_file(folder.path().join("m.orb")).ok();
        output_of(&mut release.command(folder.path(), words)).map(drop)
    };
    orebit("new starter --lang js")?;
    for words in [
        "champion champion --level expedition",
        "captain captain --level flags",
        "starter/bot.js miner",
    ] {
        let mut next = seeded(words, SEEDS);
        let [warm] = race(3 * SEEDS as usize, [&mut || orebit(&next())])?;
        let [cold] = take_turns(
            3,
            [&mut || {
                fs::remove_dir_all(folder.path().join("cache"))?;
                seconds_of(|| orebit(&next()))
            }],
        )?;
        table.row(&format!("`run {words}`"), warm * 1e3, " ms", Target::None);
        table.row("The same with nothing compiled", cold * 1e3, " ms", Target::None);
    }
    Ok(())
}
