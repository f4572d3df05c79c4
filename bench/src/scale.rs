//! How cost grows with the fleet, the map and the length of a match.

use orebit_bench::{Workload, record};
use orebit_core::Match;

use crate::process::{REFERENCE, peak_mib};
use crate::table::{Table, Target, race};

fn steps(game: &mut Match, ticks: u32) -> anyhow::Result<()> {
    Ok((0..ticks).try_for_each(|_| game.step())?)
}

/// The cost of a bot-tick with so many `wanderer`s of so many bots, against two of 500. Every map has
/// 20 to 40 tiles a bot. Each round plays as many bot-ticks of each; the first, with the map's
/// making and the first look at it, is left out.
fn cost_against_a_thousand(players: usize, bots: u32, size: u32) -> anyhow::Result<f64> {
    let start = |players, bots, size| {
        let settings = [("size", size), ("bots", bots), ("creatures", 0)];
        Workload::new(&vec!["wanderer"; players], &settings)?.ticks(0).start()
    };
    let (mut small, mut large) = (start(2, 500, 202)?, start(players, bots, size)?);
    let ticks = 5 * players as u32 * bots / 1000;
    let [few, many] = race(15, [&mut || steps(&mut small, ticks), &mut || steps(&mut large, 5)])?;
    anyhow::ensure!(
        large.summary().players.iter().all(|player| player.fault_count + player.late_calls == 0),
        "the large fleets missed ticks"
    );
    Ok(many / few)
}

/// The rows of one large match: its cost, and the peak memory of `orebit` with these words.
fn fleet_rows(
    table: &mut Table,
    bots: &str,
    cost: f64,
    words: &str,
    most_mib: f64,
) -> anyhow::Result<()> {
    let measure = format!("Cost of a bot-tick with {bots} bots, against 1,000");
    table.row(&measure, cost, "×", Target::AtMost(2.0));
    let measure = format!("Peak memory of a recorded match of {bots} bots");
    table.row(&measure, peak_mib(words)?, " MiB", Target::AtMost(most_mib));
    Ok(())
}

pub fn fleet(table: &mut Table) -> anyhow::Result<()> {
    let words = "run wanderer wanderer --set size=2024 --set bots=50000 --set creatures=0";
    fleet_rows(table, "100,000", cost_against_a_thousand(2, 50_000, 2024)?, words, 512.0)
}

pub fn largest_fleet(table: &mut Table) -> anyhow::Result<()> {
    let words = "run wanderer wanderer wanderer wanderer --set size=4096 --set bots=200000";
    fleet_rows(table, "800,000", cost_against_a_thousand(4, 200_000, 4096)?, words, 2048.0)
}

pub fn quiet(table: &mut Table) -> anyhow::Result<()> {
    let start =
        |size| Workload::new(&["idle"; 2], &[("size", size), ("creatures", 0)])?.ticks(0).start();
    let (mut small, mut large) = (start(64)?, start(4096)?);
    let [near, far] = race(50, [&mut || steps(&mut small, 2000), &mut || steps(&mut large, 2000)])?;
    table.row("A quiet tick on 4096×4096, against 64×64", far / near, "×", Target::AtMost(1.5));
    Ok(())
}

pub fn length(table: &mut Table) -> anyhow::Result<()> {
    let (short, long) = (Workload::reference()?, Workload::reference()?.ticks(5000));
    let play = |work: &Workload| record(work.start()?, true, &mut ()).map(drop);
    let [once, tenfold] = race(25, [&mut || play(&short), &mut || play(&long)])?;
    table.row(
        "A match ten times as long, against the reference",
        tenfold / once,
        "×",
        Target::AtMost(11.0),
    );
    let growth = peak_mib(&format!("run {REFERENCE} --ticks 50000"))?
        / peak_mib(&format!("run {REFERENCE} --ticks 5000"))?;
    table.row(
        "Peak memory while recording 50,000 ticks, against 5,000",
        growth,
        "×",
        Target::AtMost(1.05),
    );
    Ok(())
}
