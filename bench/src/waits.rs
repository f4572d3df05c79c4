//! What users wait for when they play, beside the first release.

use std::fs;
use std::path::Path;

use anyhow::ensure;

use crate::process::REFERENCE;
use crate::release::{Release, output_of};
use crate::table::{Table, Target, seconds_of, take_turns};

const SEEDS: u64 = 8;
/// `compare` of equal bots stops no sooner, so both releases play as many.
const GAMES: u32 = 36;

/// The seconds that a release takes to play and save a match, as a whole process.
fn run(release: &Release, folder: &Path, words: &str, seed: u64) -> anyhow::Result<f64> {
    // To replace a file would wait for the disk.
    fs::remove_file(folder.join("m.orb")).ok();
    let mut command = release.command(folder, &format!("run {words} --out m.orb --seed {seed}"));
    seconds_of(|| output_of(&mut command))
}

/// [`run`], with nothing compiled.
fn run_cold(release: &Release, folder: &Path, words: &str, seed: u64) -> anyhow::Result<f64> {
    fs::remove_dir_all(folder.join("cache"))?;
    run(release, folder, words, seed)
}

pub fn matches(table: &mut Table) -> anyhow::Result<()> {
    let (releases, folder) = (Release::both()?, tempfile::tempdir()?);
    let folder = folder.path();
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

    let miners = each(80, &|it, round| run(it, folder, "miner miner", 1 + round % SEEDS))?;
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
        Ok(printed.trim().parse()?)
    })?;
    table.speed_row("The reference match, in process", in_process, " ms", 1.5);
    let whole = each(100, &|it, _| run(it, folder, REFERENCE, 1))?;
    table.speed_row("The same as a whole process", whole, " ms", 1.5);
    let cold = each(9, &|it, _| run_cold(it, folder, "foreman raider", 1))?;
    table.speed_row("`run foreman raider`, with nothing compiled", cold, " ms", 2.5);
    Ok(())
}

/// Matches that the first release cannot play.
pub fn new_matches(table: &mut Table) -> anyhow::Result<()> {
    let (release, folder) = (Release::current()?, tempfile::tempdir()?);
    let folder = folder.path();
    output_of(&mut release.command(folder, "new starter --lang js"))?;
    for words in [
        "champion champion --level expedition",
        "captain captain --level flags",
        "starter/bot.js miner",
    ] {
        let mut seeds = (1..=SEEDS).cycle();
        let mut seed = || seeds.next().unwrap_or(1);
        let [warm] =
            take_turns(3 * SEEDS as usize, [&mut || run(&release, folder, words, seed())])?;
        let [cold] = take_turns(3, [&mut || run_cold(&release, folder, words, seed())])?;
        table.row(&format!("`run {words}`"), warm * 1e3, " ms", Target::None);
        table.row("The same with nothing compiled", cold * 1e3, " ms", Target::None);
    }
    Ok(())
}
