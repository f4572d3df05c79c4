//! Tournaments, as whole processes.

use orebit_bench::{Workload, play, record};

use crate::process::{REFERENCE, peak_mib};
use crate::table::{Table, Target, race};

/// Plays a new tournament under GNU time, and gives its peak memory in MiB.
fn tournament(words: &str) -> anyhow::Result<f64> {
    peak_mib(&format!("tournament --db t.db {words}"))
}

pub fn tournaments(table: &mut Table) -> anyhow::Result<()> {
    const GAMES: usize = 200;
    let reference = Workload::reference()?;
    let on = |threads| tournament(&format!("{REFERENCE} --games {GAMES} --threads {threads}"));
    let [bare, recorded, one, two] = race(
        3,
        [
            &mut || (0..GAMES).try_for_each(|_| play(reference.start()?).map(drop)),
            &mut || {
                (0..GAMES).try_for_each(|_| record(reference.start()?, false, &mut ()).map(drop))
            },
            &mut || on(1).map(drop),
            &mut || on(2).map(drop),
        ],
    )?;
    table.row("Tournament games on two threads, against one", one / two, "×", Target::AtLeast(1.8));
    table.row("A tournament game, against a bare match", one / bare, "×", Target::AtMost(1.1));
    table.row("The same, against a recorded match", one / recorded, "×", Target::None);
    let peak =
        |games| tournament(&format!("wanderer miner --ticks 50 --threads 2 --games {games}"));
    let growth = peak(10_000)? / peak(1000)?;
    table.row("Peak memory of 10,000 games, against 1,000", growth, "×", Target::AtMost(1.1));
    Ok(())
}
